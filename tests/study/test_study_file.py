from pathlib import Path

import pytest

from phenoloom.workflows.study.plan import read_study
from tests.graph.samples import ECS, values, write

LOAD = '[[load]]\nkind = "genome"\npaths = ["*.tsv"]\n'


@pytest.fixture
def study(tmp_path):
    write(tmp_path / "x.tsv", ["g1", ECS[0]])
    return lambda text: write(tmp_path / "study.toml", text)


def test_paths_start_from_the_data_folder(project, cli, study, tmp_path):
    write(tmp_path / "data [1]" / "y.tsv", ["g2", ECS[0]])
    assert cli("run", study(LOAD + "organism = 511145"), "--data", tmp_path / "data [1]").rows
    assert values(project, "MATCH (g:Gene) RETURN g.key") == ["511145:g2"]


def test_an_options_file_starts_from_the_studys_folder(study, tmp_path):
    (step,) = read_study(study('[[analysis]]\nkind = "enrich"\ngenes_file = "g.txt"')).steps
    assert step.options["genes_file"] == tmp_path / "g.txt"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('[[analysis]]\nkind = "spise"', "Did you mean 'spice'"),
        ('[[analysis]]\nkind = "spice"\ndataset = "x"', "needs `trait`"),
        ('[[analysis]]\nkind = "dense"\norganism = "x"\ndensty = 1', "Did you mean 'density'"),
        ('[[analysis]]\nkind = "dense"\norganism = "x"\nmin_size = "big"', "cannot be 'big'"),
        ('[[analysis]]\nkind = "dense"\norganism = "x"\nquery = "fliP"', "a list, ['fliP']"),
        ('[[load]]\nkind = "go"\npaths = ["go.obo"]', "matches 'go.obo'"),
        ('[[load]]\nkind = "go"', "`paths` or `fetch`"),
        ("[[load]", "not TOML"),
    ],
)
def test_a_bad_step_is_named_by_line_before_anything_runs(project, cli, study, step, words):
    message = cli("run", study(LOAD + step)).stderr
    assert "study.toml" in message and "line 4" in message and words in message
    assert values(project, "MATCH (g:Gene) RETURN g.key") == []


def test_a_step_that_fails_is_named_by_line(cli, study):
    message = cli(
        "run", study(LOAD + '[[analysis]]\nkind = "dense"\norganism = "xx"\nquery = ["g1"]')
    ).stderr
    assert "line 4" in message and "Did you mean 'x'" in message


@pytest.mark.parametrize(("name", "organisms"), [("motility", 24), ("pathways", 30)])
def test_the_examples_are_valid(name, organisms):
    steps = read_study(Path(__file__).parents[2] / "examples" / f"{name}.toml").steps
    assert len(steps[1].fetch) == organisms
