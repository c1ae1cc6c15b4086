"""`spice`, `classify` and `evaluate spice`, from files to results in a real graph."""

import numpy as np
import pandas as pd
import pytest

from phenoloom.analysis.spice.peers import METHODS

FLIP, MOTA, TWIN, MARKER = "COG0001", "COG0002", "COG0003", "COG0004"


def survey(size=120, seed=0):
    """Motility needs FLIP and MOTA. TWIN always goes with FLIP, and MARKER with a habitat."""
    rng = np.random.default_rng(seed)
    ids = pd.Index([f"s{seed}-{number}" for number in range(size)], name="id")
    cogs = [f"COG{number:04}" for number in range(1, 31)]
    counts = pd.DataFrame((rng.random((size, 30)) < 0.7).astype(int), ids, cogs)
    family = np.arange(size) // 10
    counts[TWIN], counts[MARKER] = counts[FLIP], family % 2
    traits = {
        "motility": np.where(counts[FLIP] & counts[MOTA], "yes", "no"),
        "habitat": np.where(family % 2, "soil", "sea"),
        "family": [f"F{number}" for number in family],
        "genus": [f"G{number}" for number in range(size)],
    }
    return counts, pd.DataFrame(traits, ids)


@pytest.fixture
def load(cli, tmp_path):
    def load(kind, name, frame):
        frame.to_csv(path := tmp_path / f"{name}.tsv", sep="\t")
        finished = cli("load", kind, path, *(["--name", name] if kind == "table" else []))
        assert finished.exit_code == 0, finished.stderr

    return load


@pytest.fixture
def loaded(load):
    counts, traits = survey()
    load("table", "cogs", counts)
    load("traits", "traits", traits)


@pytest.mark.usefixtures("loaded")
def test_the_planted_group_is_printed_and_stored(cli, project):
    finished = cli("spice", "cogs", "--trait", "motility")
    first, *others = finished.rows
    assert sorted(first["features"].split(",")) == [FLIP, MOTA]
    assert (first["tied_features"], first["significant"]) == (TWIN, "yes")
    assert (first["p_value"], first["clade_rank"]) == ("0.001", "family")
    assert (first["p_value_finer"], first["finer_rank"]) == ("1", "genus")
    assert {row["significant"] for row in others} == {"no"}
    assert "permuted within each family" in finished.stderr
    assert "told apart" not in finished.stderr
    stored = project.graph.read(
        """
        MATCH (:Run {analysis: 'spice'})-[:FOUND]->(group:FeatureGroup {significant: true})
        MATCH (group)-[link:INCLUDES]->(:Feature)-[:COUNTS]->(cog)<-[:ABOUT]-(group)
        RETURN cog.id AS cog, link.role AS role, link.higher_in AS class ORDER BY cog
        """
    )
    assert [tuple(row.values()) for row in stored] == [
        (FLIP, "member", "yes"),
        (MOTA, "member", "yes"),
        (TWIN, "tied", "yes"),
    ]
    assert cli("spice", "cogs", "--trait", "motility", "--jobs", 1).stdout == finished.stdout
    assert len(project.graph.read("MATCH (run:Run) RETURN run")) == 1
    assert "p (family)" in cli("spice", "cogs", "--trait", "motility", "--format", "table").stdout


@pytest.mark.usefixtures("loaded")
def test_a_trait_that_is_the_lineage_is_said_to_be_so(cli, load):
    finished = cli("spice", "cogs", "--trait", "habitat")
    assert "cannot be told apart" in finished.stderr
    assert {row["significant"] for row in finished.rows} == {"no"}
    first = cli("spice", "cogs", "--trait", "habitat", "--clades", "none").rows[0]
    assert (first["features"], first["significant"], first["clade_rank"]) == (MARKER, "yes", "")

    load("traits", "more", survey()[1].assign(phylum="P")[["phylum"]])
    finished = cli("spice", "cogs", "--trait", "habitat")
    assert "no family has more than one class" in finished.stderr
    assert finished.rows[0]["p_value_finer"] == "1"
    finished = cli(
        "evaluate", "spice", "cogs", "--trait", "habitat", "--method", "t-test", "--jobs", 1
    )
    assert "each family held out whole" in finished.stderr


@pytest.mark.usefixtures("loaded")
@pytest.mark.parametrize(
    "options", [(), ("--method", "paper", "--scorer", "naive-bayes", "--scorer", "cart")]
)
def test_new_samples_are_classified_by_feature_name(cli, load, project, options):
    assert cli("spice", "cogs", "--trait", "motility", "--rounds", 2, *options).rows
    counts, traits = survey(30, seed=1)
    load("table", "new", counts.iloc[:, ::-1].assign(unseen=1))
    assert cli("unload", "traits.tsv").exit_code == 0
    rows = cli("classify", "new").rows
    assert {row["sample"]: row["prediction"] for row in rows} == traits.motility.to_dict()
    assert all("1" in row["groups"].split(",") for row in rows)
    stored = project.graph.read(
        """
        MATCH (sample:Sample)<-[:ABOUT]-(call:Prediction {kind: 'class'}),
              (call)-[:SUPPORTED_BY]->(:FeatureGroup {round: 1})
        RETURN sample.id AS sample, call.value AS value
        """
    )
    assert {row["sample"]: row["value"] for row in stored} == traits.motility.to_dict()


@pytest.mark.usefixtures("loaded")
def test_classify_reports_missing_features_and_refuses_too_many(cli, load):
    assert "There is no spice run yet" in cli("classify", "cogs").stderr
    assert cli("spice", "cogs", "--trait", "motility").rows
    counts, _ = survey(10, seed=1)
    load("table", "fewer", counts.iloc[:, :-3])
    assert "The others count as their training medians" in cli("classify", "fewer").stderr
    load("table", "renamed", counts.add_prefix("x"))
    assert "too few to classify" in cli("classify", "renamed").stderr
    assert "Every sample of cogs has" in cli("classify", "cogs", "--unlabelled").stderr


def test_genomes_and_a_trait_file_are_enough(cli, load, project, tmp_path):
    names = [f"org{number:02}" for number in range(22)]
    (tmp_path / "genomes").mkdir()
    for number, name in enumerate(names):
        kos = ["K00001"] * (1 + 2 * (number % 2)) + ["K00002"] + ["K00003"] * (number % 3)
        lines = [f"{name}_{gene}\t{ko}\n" for gene, ko in enumerate(kos)]
        (tmp_path / "genomes" / f"{name}.tsv").write_text("".join(lines))
    assert cli("load", "genome", tmp_path / "genomes").exit_code == 0
    load(
        "traits",
        "traits",
        pd.DataFrame({"id": names[:20], "gas": ["no", "yes"] * 10}).set_index("id"),
    )

    first = cli("spice", "ko", "--trait", "gas").rows[0]
    assert first["rules"] == "K00001 > 2 -> yes (10 of 10); K00001 <= 2 -> no (10 of 10)"
    assert project.graph.read(
        "MATCH (:FeatureGroup {significant: true})-[:INCLUDES]->(ko:Ortholog) RETURN ko.id AS id"
    ) == [{"id": "K00001"}]
    assert cli("classify", "ko", "--unlabelled").rows
    assert project.graph.read(
        "MATCH (call:Prediction)-[:ABOUT]->(o:Organism) RETURN o.id AS id, call.value AS gas "
        "ORDER BY id"
    ) == [{"id": "org20", "gas": "no"}, {"id": "org21", "gas": "yes"}]
    assert "No loaded gene has a COG" in cli("spice", "cog", "--trait", "gas").stderr


def test_evaluation_scores_every_method_on_the_same_folds(cli, load):
    counts, traits = survey()
    load("table", "cogs", counts.astype(float).mask(np.eye(*counts.shape, 5, dtype=bool)))
    load("traits", "traits", traits)
    command = ("evaluate", "spice", "cogs", "--trait", "motility", "--jobs", 1)
    finished = cli(*command, "--folds", 2, *(f"--method={method}" for method in METHODS))
    accuracy = {row["method"]: float(row["accuracy"]) for row in finished.rows}
    assert tuple(accuracy) == METHODS
    assert accuracy["spice"] > 0.97
    assert min(accuracy.values()) > 0.7
    assert "each family held out whole" in finished.stderr

    (row,) = cli(*command, "--scheme", "632", "--repeats", 3, "--method", "spice").rows
    assert float(row["heidke"]) > 0.9
    quick = (*command, "--folds", 2, "--method", "t-test")
    assert "F1 are of 'yes'" in cli(*quick).stderr
    assert "F1 are of 'no'" in cli(*quick, "--class", "NO").stderr
    ranked = {row["feature"]: row for row in cli(*command, "--rankings").rows}
    assert ranked[FLIP]["group"] == ranked[MOTA]["group"] == "1"
    assert int(ranked[MOTA]["t_test_rank"]) <= 3


def test_a_table_with_nothing_to_find_says_so(cli, load):
    counts, traits = survey()
    load("table", "cogs", counts * 0 + 1)
    load("traits", "traits", traits)
    for format in "table", "tsv":
        finished = cli("spice", "cogs", "--trait", "motility", "--format", format)
        assert finished.exit_code == 0
        assert "there is no group" in finished.stderr
    assert "cannot classify" in cli("classify", "cogs").stderr


@pytest.mark.usefixtures("loaded")
def test_bad_requests_get_one_message(cli, load, project):
    load("traits", "more", survey()[1].assign(alive="yes")[["alive"]])
    for arguments, message in [
        (("cgos", "--trait", "motility"), "Did you mean 'cogs'"),
        (("cogs", "--trait", "motile"), "Did you mean 'motility'"),
        (("cogs", "--trait", "motility", "--clades", "famly"), "Did you mean 'family'"),
        (("cogs", "--trait", "genus"), "120 different values"),
        (("cogs", "--trait", "alive"), "every sample's is 'yes'"),
        (("cogs", "--trait", "motility", "--seed", -1), "seed must be"),
    ]:
        finished = cli("spice", *arguments)
        assert finished.exit_code
        assert message in finished.stderr
    assert not project.graph.read("MATCH (run:Run) RETURN run")
