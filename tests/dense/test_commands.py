"""`dense`, `conserve` and `enrich`, from files to the graph."""

import signal
import subprocess
import sys
import time
from itertools import combinations
from math import comb

import numpy as np
import pytest

from phenoloom.analysis.dense.settings import WORK_LIMIT
from phenoloom.schema.evidence import recombined
from phenoloom.schema.results import Results
from phenoloom.store.runs import get_run, save_run
from phenoloom.workflows import load
from tests.dense.conftest import FLAGELLUM, RIBOSOME, write


def spice_run(project, dataset, features, tied=()):
    """A stored run with a significant group of these features, and another group that is not."""
    results = Results()
    group = {"dataset": dataset, "features": features, "tied_features": list(tied)}
    results.add("FeatureGroup", None, **group, significant=True)
    results.add("FeatureGroup", None, dataset=dataset, features=["COG3005"], significant=False)
    return save_run(project.graph, "spice", {}, results, sources=[])


def test_dense_names_and_stores_modules(study, cli):
    done = cli("dense", "1", "--query", "FLIA", "COG2000", "x39,nothing")
    flagellum, ribosome = done.rows
    assert (flagellum["name"], flagellum["core"]) == ("flagellum assembly", ",".join(FLAGELLUM))
    assert (ribosome["name"], ribosome["query"]) == ("translation and ribosome biogenesis", "rpsA")
    assert "goes by nothing" in done.stderr and "no link from 700 up for x39" in done.stderr
    (stored,) = study.graph.read(
        "MATCH (m:Module {id: $id}) RETURN size(m.links) / 2 AS links, m.proven AS proven, "
        "[(m)-[:HAS_MEMBER]->(g) | g.key] AS genes, [(m)-[:ENRICHED_IN]->(t) | t.id] AS terms",
        id=flagellum["module"],
    )
    assert sorted(stored["genes"]) == [f"1:{gene}" for gene in FLAGELLUM]
    assert sorted(stored["terms"]) == ["GO:0044780", "GO:0048870"]
    assert (stored["links"], stored["proven"]) == (15, True)
    assert get_run(study.graph, None).parameters["work_limit"] == WORK_LIMIT

    listed = cli("dense", "1", "--query", "fliA", "--all", "--enrichment", "0.2")
    expected = {",".join(["fliA", *rest]) for rest in combinations([*FLAGELLUM][1:], 4)}
    assert {row["genes"] for row in listed.rows} == expected
    assert "complete: 5 maximal sets" in listed.stderr

    shown = cli("dense", "1", "--query", "fliA", "--format", "table")
    assert shown.stdout.split()[-1] == ",".join(FLAGELLUM) and "fringe" in shown.stderr
    assert cli("dense", "1", "--query", "x39").rows == []
    limited = cli("dense", "1", "--query", "x3", "--density", "0.5", "--min-size", "3")
    assert [row["size"] for row in limited.rows] == ["3"]


def test_evidence_can_be_left_out_and_links_can_be_physical(study, cli, tmp_path):
    def cores(*options):
        return [row["core"] for row in cli("dense", "3", "--query", "fliA,rpsA", *options).rows]

    assert recombined(np.array([[500, 0], [500, 41]])).tolist() == [739, 41]
    assert cores("--without", "textmining,database") == [",".join(FLAGELLUM)]
    assert cores("--without", "textmining", "neighborhood") == []
    unlinked = cli("dense", "3", "--query", "fliA,rpsA", "--without", "textmining")
    assert "no link from 700 up for rpsA" in unlinked.stderr
    assert cores("--min-score", "901") == [",".join(FLAGELLUM)]

    links = [f"3.{a} 3.{b} 800" for a, b in combinations(RIBOSOME, 2)]
    path = write(
        tmp_path / "3.protein.physical.links.txt", "protein1 protein2 combined_score", *links
    )
    load.load_string(study, [path])
    assert cores("--physical") == [",".join(RIBOSOME)]
    refused = cli("dense", "3", "--query", "fliA", "--physical", "--without", "textmining")
    assert refused.exit_code and "only combined scores" in refused.stderr
    only = cli("conserve", "--trait", "motile", "--query", "COG2000", "--physical")
    assert only.rows[0]["with_trait"] == "1" and "no physical network: 1, 2, 4, 5" in only.stderr


def test_expression_features_seed_the_search_by_alias_or_description(study, cli, tmp_path):
    rows = ["fliB_s_at\tna\t1\t2", "1007_at\trpsC /// x2\t2\t1", "AFFX_at\tcontrol\t1\t3"]
    path = write(tmp_path / "array.gct", "#1.2", "3\t2", "Name\tDescription\ts1\ts2", *rows)
    load.load_table(study, [path], name="array")
    seed = spice_run(study, "array", ["fliB_s_at", "AFFX_at"], tied=["1007_at"])
    assert [row["query"] for row in cli("dense", "3", "--from-run", seed.id).rows] == [
        "fliB",
        "rpsC",
    ]
    run = get_run(study.graph, None, "dense")
    assert run.properties["dropped"] == ["AFFX_at"] and run.parameters["from_run"] == seed.id


def test_conserve_finds_the_flagellum_and_drops_the_ribosome(study, cli, tmp_path):
    table = write(tmp_path / "cogs.csv", "id,COG1000,COG1001,COG2000", "a,1,1,1", "b,0,0,2")
    load.load_table(study, [table], name="cogs")
    spice_run(study, "cogs", ["COG1000", "COG2000"], tied=["COG1001"])
    (row,) = cli("conserve", "--trait", "motile").rows
    assert (row["with_trait"], row["without_trait"], row["name"]) == (
        "3",
        "0",
        "flagellum assembly",
    )
    assert row["orthologs"] == ",".join(FLAGELLUM.values())
    assert row["core"] == ",".join([*FLAGELLUM.values()][:5])
    assert (row["confirms"], row["drops"]) == ("COG1000,COG1001", "COG2000")
    assert float(row["p_value"]) == pytest.approx(1 / comb(5, 3))
    (stored,) = study.graph.read(
        "MATCH (:Run)-[:FOUND]->(c:ConservedModule {id: $id}) "
        "RETURN COUNT { (c)-[:HAS_INSTANCE]->()-[:HAS_MEMBER]->(:Gene) } AS genes, "
        "COUNT { (c)-[:CONFIRMS]->(:Feature) } AS features",
        id=row["module"],
    )
    assert stored == {"genes": 17, "features": 2}
    assert row["members"].split(",")[5:7] == ["1:fliF", "2:fliA"]
    assert cli("conserve", "--trait", "motile", "--jobs", "1").rows == [row]

    both = cli("conserve", "--trait", "motile", "--no-contrast").rows
    assert [row["without_trait"] for row in both] == ["0", "2"]
    # The organism that glides has the flagellum too, and is a class of its own.
    assert cli("conserve", "--trait", "moves", "--class", "Swims").rows == []

    kos = [f"{gene}\tK0000{number}" for number, gene in enumerate(FLAGELLUM)]
    load.load_genome(study, [write(tmp_path / "kos.tsv", *kos)], organism="3")
    assert cli("conserve", "--trait", "motile").rows[0]["orthologs"] == row["orthologs"]
    by_ko = cli("conserve", "--trait", "motile", "--orthologs", "ko", "--quorum", "0.3")
    assert by_ko.rows[0]["core"].startswith("K00000,") and "1, 2, 4, 5 have no KOs" in by_ko.stderr

    enriched = cli("enrich", "--module", row["module"])
    assert {row["term"] for row in enriched.rows} == {"GO:0044780", "GO:0048870"}
    assert "No gene of 2, 3 has a GO term" in enriched.stderr


def test_conserve_knows_a_trait_in_any_case_and_the_words_for_yes(study, cli, tmp_path):
    rows = ["1,+,positive", "2,+,positive", "3,+,positive", "4,-,negative", "5,-,negative"]
    load.load_traits(study, [write(tmp_path / "tests.csv", "id,Agar,drop", *rows)])
    for trait in "agar", "drop":
        (row,) = cli("conserve", "--trait", trait, "--query", "COG1000").rows
        assert (row["with_trait"], row["without_trait"]) == ("3", "0")
    none = cli(
        "conserve", "--trait", "drop", "--class", "negative", "--query", "COG1000", "--no-contrast"
    )
    assert "none is conserved" in none.stderr and "--no-contrast" not in none.stderr


def test_enrich_prints_counts_that_give_its_p_value(study, cli, tmp_path):
    listed = write(tmp_path / "genes.txt", "\ufefffliC\r", "", "fliF", "unheard")
    done = cli("enrich", "1", "fliA", "fliB", "--genes-file", listed, "--alpha", "1")
    best, parent, root = done.rows
    counts = [best[name] for name in ("in_list", "list_size", "in_background", "background_size")]
    assert counts == ["3", "3", "5", "45"] and best["genes"] == "fliA,fliB,fliC"
    assert float(best["p_value"]) == pytest.approx(comb(5, 3) / comb(45, 3))
    assert (parent["name"], root["p_value"]) == ("cell motility", "1")
    assert "called unheard" in done.stderr
    assert cli("enrich", "1", "x1", "x2").rows == cli("enrich", "1", "fliF").rows == []


def test_each_mistake_gets_its_cure(study, cli):
    for command, message in {
        "dense 1": "--query or --from-run",
        "dense 9 --query fliA": "no organism '9'",
        "dense 1 --query nothing --all": "Its ids look like fliA",
        "dense 1 --query fliA --density 0.3": "from 0.5 to 1",
        "dense 1 --query fliA --physical": "protein.physical.links",
        "dense 1 --query fliA --without text-mining": "Did you mean 'textmining'",
        "conserve --trait motile": "Run `phenoloom spice` first",
        "conserve --trait motil": "Did you mean 'motile'",
        "conserve --trait moves": "--class",
        "conserve --trait motile --query K00001": "No protein of any network",
        "conserve --trait motile --quorum 80": "quorum must be",
        "enrich 1": "Give either",
        "enrich 2 fliA": "has a GO term",
        "enrich --module dense-99/1": "names no module",
    }.items():
        done = cli(*command.split())
        assert done.exit_code == 1 and message in done.stderr and not done.stdout, command


@pytest.mark.parametrize(
    "search",
    [
        "for _ in dense_subgraphs(graph, graph, n_jobs=2): pass",
        "dense_modules(graph, graph, work_limit=10**15)",
    ],
)
def test_ctrl_c_stops_a_search_that_would_never_end(search):
    script = (
        "import networkx as nx; from phenoloom import dense_modules, dense_subgraphs\n"
        "small = nx.lollipop_graph(9, 2); list(dense_subgraphs(small, [0])); "
        "dense_modules(small, [0])\n"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"graph = nx.gnp_random_graph(300, 0.6, 0); print(flush=True)\n{search}"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        try:
            process.stdout.readline()
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()
