import pytest

from phenoloom.schema.results import Results, gene
from phenoloom.schema.subgraph import Node
from phenoloom.store.runs import save_run
from tests.graph.samples import ECS, GENES, TERMS, gaf, write


def store_calls(project, confidences):
    """A run that calls some genes, as `predict` would."""
    results = Results(organism="eco")
    for name, confidence in confidences.items():
        about = {"kind": "enzyme", "organism": "eco", "pathway": "00010", "gene": name}
        node = results.add("Prediction", list(about.values()), **about, confidence=confidence)
        results.link(node, "ABOUT", gene("eco", name))
    return save_run(project.graph, "predict", {}, results, sources=[]).id


@pytest.fixture
def run(project, cli, tmp_path):
    genome = write(tmp_path / "eco.tsv", *zip(GENES, ECS, strict=True))
    assert cli("load", "genome", genome).exit_code == 0
    return store_calls(project, {"b0001": 0.9, "b0002": 0.8})


def verdicts(cli, run):
    return {row["gene"]: row["review"] for row in cli("runs", "show", run).rows}


def test_the_latest_review_counts_and_the_rest_are_history(cli, run, monkeypatch):
    assert len(cli("review", "list").rows) == 2
    cli("review", "accept", f"{run}/1", "--by", "first", "--note", "3',5' \"fits\"")
    monkeypatch.setenv("PHENOLOOM_CURATOR", "second")
    cli("review", "reject", f"{run}/1")
    assert verdicts(cli, run) == {"b0001": "rejected", "b0002": ""}
    assert [row["id"] for row in cli("review", "list").rows] == [f"{run}/2"]
    assert [
        (row["curator"], row["verdict"], row["current"], row["note"])
        for row in cli("review", "history", f"{run}/1").rows
    ] == [("second", "rejected", "yes", ""), ("first", "accepted", "no", "3',5' \"fits\"")]
    assert cli("review", "history", f"{run}/2").rows == []
    assert [(row["findings"], row["reviewed"]) for row in cli("runs", "list").rows] == [("2", "1")]


def test_a_review_outlives_its_run_and_a_reload(project, cli, run, tmp_path):
    cli("review", "accept", f"{run}/2", "--by", "curator")
    assert cli("runs", "delete", run).exit_code == 0
    assert cli("runs", "list").rows == []
    changed = write(tmp_path / "eco.tsv", *zip(GENES, reversed(ECS), strict=True))
    assert cli("load", "genome", changed).exit_code == 0
    assert [row["ids"] for row in cli("review", "history").rows] == [""]

    later = store_calls(project, {"b0002": 0.7, "b0003": 0.6})
    assert verdicts(cli, later) == {"b0002": "accepted", "b0003": ""}


def store_findings(project, genes):
    """One finding of each kind that names genes. The large module's is cut short."""
    results = Results(organism="x")
    for kind, *rest in [("enzyme", genes[0]), ("link", *genes[:2]), ("hole", TERMS[0], genes[1])]:
        results.add("Prediction", [kind, "x", "00010", *rest], kind=kind, gene=rest[-1])
    for core in genes[:3], genes:
        module = results.add("Module", ["x", *sorted(core)], core=core)
        results.link(module, "IN_ORGANISM", Node("Organism", "x"))
        for member in core:
            results.link(module, "HAS_MEMBER", gene("x", member), role="core")
    return save_run(project.graph, "predict", {}, results, sources=[]).id


@pytest.mark.parametrize(("keeps_run", "followed"), [(True, 5), (False, 4)])
def test_reviews_follow_their_genes_to_better_ids(project, cli, tmp_path, keeps_run, followed):
    proteins, loci = [f"P{n:05}" for n in range(80)], [f"b{n:04}" for n in range(80, 0, -1)]
    rows = [(*ids, "enables", TERMS[0], "IDA") for ids in zip(proteins, loci, strict=True)]
    assert cli("load", "genome", gaf(tmp_path / "x.gaf", *rows)).rows
    first = store_findings(project, proteins)
    assert cli("review", "accept", *(f"{first}/{n}" for n in range(1, 6)), "--by", "me").rows
    if not keeps_run:
        cli("runs", "delete", first)
    assert cli("load", "genome", write(tmp_path / "x.tsv", *([b, ECS[0]] for b in loci))).rows

    second = store_findings(project, loci)
    assert cli("runs", "list").rows[-1]["reviewed"] == str(followed)
    if keeps_run:
        assert project.query("run-changes", before=first, after=second).empty
        assert list(project.results(first, "hole")["gene"]) == [loci[1]]
        assert list(project.results(first, "module")["core"]) == [loci[:3], loci]

    assert cli("unload", "x.tsv").exit_code == 0
    third = store_findings(project, proteins)
    reviewed = {row["run"]: row["reviewed"] for row in cli("runs", "list").rows}
    assert reviewed[third] == "5"


@pytest.mark.parametrize("has_of_verdict", [True, False], ids=["today", "release 0.1.0"])
def test_a_review_of_a_pathway_is_of_its_verdict(project, cli, run, has_of_verdict):
    def predicted(verdict, confidence):
        results = Results(organism="eco")
        about = {"kind": "pathway", "organism": "eco", "pathway": "00010"}
        results.add(
            "Prediction", [*about.values()], **about, verdict=verdict, confidence=confidence
        )
        return save_run(project.graph, "predict", {}, results, sources=[]).id

    runs = [predicted("absent", 0.01), predicted("present", 0.9)]
    assert [row["verdict"] for row in cli("review", "list").rows] == ["present"]
    cli("review", "accept", f"{runs[1]}/1", "--by", "me")
    if not has_of_verdict:
        project.query("MATCH (review:Review) REMOVE review.of_verdict", write=True)
    cli("runs", "delete", runs.pop())
    runs += predicted("absent", 0.02), predicted("present", 0.8)
    reviews = [project.results(each, "pathway")["review"][0] for each in runs]
    assert reviews == [None, None, "accepted"]
    assert cli("review", "history", f"{runs[1]}/1").rows == []


def test_one_statement_reviews_the_finding_in_every_run(project, cli, run):
    later = store_calls(project, {"b0002": 0.7})
    project.query("review", id=f"{later}/1", verdict="rejected", curator="curator", write=True)
    assert verdicts(cli, run) == {"b0001": "", "b0002": "rejected"}


def test_a_mistake_records_nothing(cli, run):
    assert "--by NAME" in cli("review", "accept", f"{run}/1").stderr
    assert "no finding" in cli("review", "accept", f"{run}/1", f"{run}/9", "--by", "me").stderr
    assert cli("review", "history").rows == []
    assert f"Did you mean '{run}'" in cli("runs", "delete", run, "predict-9").stderr
    assert len(cli("runs", "list").rows) == 1


def test_what_changed_between_two_runs(project, run):
    second = store_calls(project, {"b0001": 0.905, "b0002": 0.6, "b0003": 0.7})
    for before, after, change in (run, second, "added"), (second, run, "removed"):
        changes = project.query("run-changes", before=before, after=after)
        genes = changes["finding"].str[-5:]
        assert dict(zip(genes, changes["change"], strict=True)) == {
            "b0002": "changed",
            "b0003": change,
        }


@pytest.mark.parametrize("kind", ["group", "module", "conserved", "pathway", "link", "hole"])
def test_every_kind_of_finding_can_be_reviewed(curator, kind):
    first, *rest = curator("review", "list", "--kind", kind).rows
    assert curator("review", "reject", first["id"], "--by", "curator").exit_code == 0
    awaiting = curator("review", "list", "--kind", kind).rows
    assert first not in awaiting
    assert all(row in rest for row in awaiting)
