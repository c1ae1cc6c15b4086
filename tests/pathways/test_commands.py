"""The four commands, on files and a real graph."""

import pytest

from phenoloom.workflows.pathways import predict as predict_workflow
from tests.graph.samples import gaf, kgml, links, values, write
from tests.pathways import world

GENOMES = {f"o{number}": world.genome(number) for number in range(8)}
# It has three pathways, and two enzymes of the fourth.
TARGET = {pathway: list(range(8)) for pathway in world.PATHWAYS[:3]} | {"00040": [1, 6]}
TRUTH = {(p, world.gene(p, step)) for p in world.PATHWAYS[:3] for step in range(8)}


def calls(finished):
    return {(row["pathway"], row["gene"]) for row in finished.rows}


def annotations(path, term_of):
    rows = [(gene, gene, "enables", term, "IDA") for gene, term in term_of.items()]
    return gaf(path, *rows)


@pytest.fixture
def load(cli):
    return lambda *arguments: cli("load", *arguments).rows


@pytest.fixture
def known(load, tmp_path):
    load("go", world.ontology_file(tmp_path))
    load("kegg", *world.map_files(tmp_path))
    genomes = GENOMES | {"new": TARGET}
    load("genome", *(world.genome_file(tmp_path, name, steps) for name, steps in genomes.items()))
    rows = [(name, f"G{i // 3}") for i, name in enumerate(genomes)]
    load("traits", write(tmp_path / "traits.tsv", "id\tgenus", *rows))


def test_mine_stores_patterns_as_graphs_that_cypher_matches(known, cli, project):
    rows = cli("mine", "map00010", "--support", 0.7).rows
    assert {(row["pathway"], row["versions"]) for row in rows} == {("00010", "7")}
    best = next(row for row in rows if row["size"] == "3")
    (stored,) = project.graph.read(
        """
        MATCH (:Pathway {id: '00010'})<-[:PATTERN_OF]-(p {canonical: $text})-[:HAS_NODE]->(first)
        MATCH (first)-[:NEXT]->(second)-[:NEXT]->(third)
        RETURN p.id AS id, size(p.organisms) AS organisms,
               [node IN [first, second, third] | [(node)-[:OF_TERM]->(t) | t.id][0]] AS terms
        """,
        text=best["pattern"],
    )
    assert (">".join(stored["terms"]), str(stored["organisms"])) == (
        best["pattern"],
        best["support"],
    )
    (match,) = project.graph.named("match-stored-pattern", pattern=stored["id"], organism="new")
    assert sorted(match["genes"]) == [world.gene("00010", term[-1]) for term in stored["terms"]]


def test_predict_prints_and_stores_its_calls_with_their_evidence(known, cli, project):
    assert calls(cli("predict", "new")) == TRUTH
    stored = values(
        project,
        """
        MATCH (run:Run)-[:FOUND]->(call {kind: 'enzyme'})-[:ABOUT]->(gene),
              (call)-[:PART_OF_PREDICTION]->({verdict: 'present'})-[:OF_PATHWAY]->(pathway)
        WHERE EXISTS {(call)-[:SUPPORTED_BY {similarity: 1.0}]->(:Pattern)-[:HAS_NODE]->()}
          AND size(call.organisms) > 3 AND NOT 'new' IN call.organisms + run.training
        RETURN pathway.id, gene.id
        """,
    )
    assert set(stored) == TRUTH
    joined = cli("predict", "new", "--links", "--pathway", "00020").rows
    assert sorted((row["source"], row["target"]) for row in joined) == [
        (f"p00020s{step}", f"p00020s{step + 1}") for step in range(7)
    ]
    verdicts = cli("predict", "new", "--verdicts").rows
    assert [row["verdict"] for row in verdicts] == ["present", "present", "present", "absent"]
    # The other two scores take two shared enzymes for the pathway.
    assert calls(cli("predict", "new", "--score", "lookup")) > TRUTH
    assert calls(cli("predict", "new", "--score", "paper")) >= TRUTH


def test_nothing_but_terms_and_links_of_the_target_reaches_the_predictor(known, cli, project):
    def printed():
        tables = [], ["--links"], ["--verdicts"]
        return [cli("predict", "new", "--min-confidence", 0, *table).rows for table in tables]

    before = printed()
    for statement in [
        "MATCH (:Organism {id: 'new'})-[:HAS_VERSION]->(version) DETACH DELETE version",
        "MATCH (:Gene {organism: 'new'})-[link:FEEDS]->() REMOVE link.pathways",
        "MATCH (n:Enzyme|Reaction|Compound|Ortholog|Content) DETACH DELETE n",
    ]:
        assert project.graph.execute(f"{statement} RETURN count(*)", {}, write=True)[1][0][0]
    assert printed() == before


def test_evaluate_scores_exactly_what_predict_prints(known, cli, project):
    options = ["--clades", "genus", "--min-confidence", 0.97, "--pathway", "00010"]
    rows = cli("evaluate", "pathways", *options).rows
    assert [row["method"] for row in rows] == ["calibrated", "paper", "lookup"]
    recalls = []
    for name, steps in (GENOMES | {"new": TARGET}).items():
        if len(steps["00010"]) >= 5:
            found = calls(cli("predict", name, "--leave-clade-out", *options))
            recalls.append(len(found) / len(steps["00010"]))
    assert int(rows[0]["tasks"]) == len(recalls)
    assert float(rows[0]["enzyme_recall"]) == pytest.approx(sum(recalls) / len(recalls))


def test_sweeps_are_tabled_and_plotted(known, cli, tmp_path):
    plot = tmp_path / "sweeps.svg"
    sweeps = ["--sweep", "specificity", "--sweep", "relaxation"]
    rows = cli("evaluate", "pathways", "--clades", "genus", *sweeps, "--plot", plot).rows
    paper = {(r["sweep"], r["value"]): r for r in rows if r["method"] == "paper"}
    # The deepest term is five steps from the root.
    assert float(paper["specificity", "5"]["enzyme_recall"]) > 0.8
    assert float(paper["specificity", "6"]["patterns"]) == 0
    assert "Relaxation level" in plot.read_text()


def test_an_annotation_is_picked_and_a_vague_one_still_works(known, load, cli, tmp_path, project):
    vague = {g: world.CLASSES[3] if g[-1] == "3" else world.term(p, g[-1]) for p, g in TRUTH}
    load("genome", annotations(tmp_path / "new.gaf", vague))
    picked = cli("predict", "new", "--annotation", "gaf")
    assert calls(picked) == TRUTH
    assert {r["gene"][-1] for r in picked.rows if r["match"] == "approximate"} == {"3"}
    assert cli("holes", "new", "--annotation", "gaf").rows == []
    assert {row["match"] for row in cli("predict", "new").rows} == {"exact"}
    assert "Its annotations are: ec, gene-ec" in cli("predict", "o1", "--annotation", "gaf").stderr


def test_a_genome_with_only_go_terms_is_predicted(known, load, cli, tmp_path):
    terms = {gene: world.term(pathway, gene[-1]) for pathway, gene in sorted(TRUTH)}
    load("genome", annotations(tmp_path / "plain.gaf", terms))
    assert calls(cli("predict", "plain")) == TRUTH


def test_three_sbml_models_need_no_kegg(load, cli, tmp_path):
    load("go", world.ontology_file(tmp_path))
    models = {"o0": GENOMES["o0"], "o3": GENOMES["o3"], "new": TARGET}
    load("sbml", *(world.model_file(tmp_path, name, steps) for name, steps in models.items()))
    finished = cli("predict", "new")
    by_gene = {gene: pathway for pathway, gene in calls(finished)}
    assert len(by_gene.keys() & {gene for _, gene in TRUTH}) >= 23
    assert all(gene[1:6] in pathway for gene, pathway in by_gene.items())
    assert "confidences are rough" in finished.stderr


def test_a_model_displaces_the_projection_and_one_map_joins_it(known, cli, project, tmp_path):
    origins = "MATCH (v:PathwayVersion {organism: 'new'}) RETURN v.origin"
    notes = cli("load", "sbml", world.model_file(tmp_path, "new", TARGET)).stderr
    assert "lack 3 pathways that it had: 00010, 00020, 00030" in notes
    genes = [world.gene("00010", step) for step in range(8)]
    assert cli("load", "kegg", kgml(tmp_path / "own.xml", "new", genes)).rows
    assert values(project, origins) == ["kgml", "sbml", "sbml", "sbml"]


def test_accepted_enzymes_join_the_training_set(known, cli, project):
    def support():
        return max(int(row["versions"]) for row in cli("mine", "00040", "--reviewed").rows)

    before = support()
    cli("predict", "new", "--score", "lookup", "--pathway", "00040")
    call, _ = values(project, "MATCH (call:Prediction {kind: 'enzyme'}) RETURN call.id")
    assert cli("review", "accept", call, "--by", "A curator").exit_code == 0
    assert support() == before + 1
    assert {row["versions"] for row in cli("mine", "00040").rows} == {str(before)}
    assert cli("review", "reject", call, "--by", "A curator").exit_code == 0
    assert support() == before


def test_holes_ranks_the_vague_string_partner_first(known, load, cli, tmp_path, project):
    (step,) = set(range(8)) - set(GENOMES["o0"]["00020"])
    hidden = {"filler": world.CLASSES[step], "lookalike": world.CLASSES[step]}
    hidden["bystander"] = world.CLASSES[step - 1]
    shown = {world.gene(p, i): world.term(p, i) for p, own in GENOMES["o0"].items() for i in own}
    load("genome", annotations(tmp_path / "o0.gaf", shown | hidden))
    members = [world.gene("00020", i) for i in GENOMES["o0"]["00020"][:2]]
    edges = [(gene, member, 950) for gene in ("filler", "bystander") for member in members]
    load("string", links(tmp_path / "1.protein.links.txt", edges, "1"), "--organism", "o0")

    rows = cli("holes", "o0", "--top", 30).rows
    assert {(row["pathway"], row["step"]) for row in rows} == {("00020", world.term("00020", step))}
    assert [rows[0][column] for column in ("rank", "gene", "string_score")] == [
        "1",
        "filler",
        "950",
    ]
    assert {"lookalike", "bystander"} < {row["gene"] for row in rows}
    partners = "MATCH (:Prediction {kind: 'hole', rank: 1})-[:STRING_PARTNER]->(g) RETURN g.id"
    assert values(project, partners) == members
    assert "seems to lack them whole: 00010" in cli("holes", "o0", "--pathway", "00010").stderr


@pytest.mark.parametrize("has_reference_maps", [True, False])
def test_a_members_second_activity_is_no_hole(load, cli, tmp_path, has_reference_maps):
    """The relatives' first enzyme of 00010 also does a step of 00020, as do two other genes."""
    load("go", world.ontology_file(tmp_path))
    whole = {pathway: list(range(8)) for pathway in world.PATHWAYS[:2]}
    genomes = {"a": whole, "b": whole, "c": whole, "new": whole | {"00010": list(range(7))}}
    if has_reference_maps:
        load("kegg", *world.map_files(tmp_path))
    for name, steps in genomes.items():
        rows = [(world.gene(p, i), world.term(p, i)) for p in steps for i in steps[p]]
        if name != "new":
            bearers = world.gene("00010", 0), world.gene("00020", 4)
            rows += [(gene, world.term("00020", 3)) for gene in bearers]
        load("genome", write(tmp_path / f"{name}.tsv", *rows))
        if not has_reference_maps:
            load("sbml", world.model_file(tmp_path, name, steps))
    assert {row["step"] for row in cli("holes", "new").rows} == {world.term("00010", 7)}


def test_bad_requests_get_one_plain_message(known, cli, monkeypatch):
    monkeypatch.setattr(predict_workflow, "MAX_STORE_MATCHES", 5)
    for words, message in {
        "predict nwe": "Did you mean 'new'?",
        "predict new --pathway 0010": "There is no pathway '0010'",
        "predict new --annotation gaff": "There is no annotation 'gaff'",
        "predict new --score papre": "Did you mean 'paper'?",
        "predict new --min-confidence 50": "must be 0 to 1",
        "predict new --leave-clade-out": "needs --clades",
        "predict new": "more than the limit of 5 times",
        "holes new --top 0": "--top must be a whole number from 1",
        "evaluate pathways --clades gemus": "Did you mean 'genus'?",
        "evaluate pathways --min-organisms 99": "No pathway is in 99 organisms",
        "evaluate pathways --plot nowhere/a.png": "a folder that exists",
    }.items():
        finished = cli(*words.split())
        assert finished.exit_code != 0
        assert message in finished.stderr


def test_each_missing_load_is_named(load, cli, tmp_path):
    load("genome", world.genome_file(tmp_path, "new", TARGET))
    assert "phenoloom load go" in cli("predict", "new").stderr
    load("go", world.ontology_file(tmp_path))
    assert "new has no enzyme graph" in cli("predict", "new").stderr
    assert "phenoloom load kegg" in cli("mine").stderr
    load("kegg", *world.map_files(tmp_path))
    assert "No other organism has a pathway" in cli("predict", "new").stderr
    assert "needs two with pathways" in cli("evaluate", "pathways").stderr
