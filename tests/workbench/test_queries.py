import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import networkx as nx
import numpy as np
import pytest

from phenoloom.schema.queries import named_query, query_names
from phenoloom.workflows.workbench.browser import pasteable
from phenoloom.workflows.workbench.review import review
from tests.graph.samples import PROGRAM

HISTIDINE, HISTIDINOL_PHOSPHATASE = "90004", "GO:0004401"
CATALYTIC, HYDROLASE, TRANSFERASE = "GO:0003824", "GO:0016787", "GO:0016740"
HIS_GENES = ["hisG", "hisE", "hisI", "hisA", "hisF", "hisB", "hisC", "hisN", "hisD"]
FLAGELLAR_COG = "COG1338"


def words(parameters):
    return [word for key, value in parameters.items() for word in ("-p", f"{key}={value}")]


@pytest.fixture(scope="module")
def ontology(demo):
    """Child to parent, read with no help from the named queries."""
    edges = demo.query("MATCH (a:Term)-[:IS_A|PART_OF]->(b) RETURN a.id, b.id")
    return nx.DiGraph(list(edges.itertuples(index=False)))


@pytest.mark.parametrize("name", query_names())
def test_each_query_answers_its_example(demo, curator, name):
    review(demo, ["holes-5/1"], "accepted", curator="curator")
    query = named_query(name)
    given = {key: value for key, value in query.examples.items() if key not in query.defaults}
    if "pattern" in given:
        given["pattern"] = demo.query("pathway-patterns", pathway="90001")["id"][0]
    typed = {key: v if isinstance(v, str) else json.dumps(v) for key, v in given.items()}
    writes = ["--write"] if name == "review" else []
    rows = curator("query", name, *words(typed), *writes).rows
    assert rows
    assert "picture" not in rows[0]
    assert query.summary.endswith((".", "?"))
    assert set(re.findall(r"\$(\w+)", query.cypher)) == set(query.examples)
    assert len(demo.query(pasteable(name, given), write=bool(writes))) == len(rows)


def test_the_list_and_the_manual_name_every_query(curator):
    listed = [row["query"] for row in curator("query").rows]
    manual = (Path(__file__).parents[2] / "docs" / "queries.md").read_text()
    assert listed == query_names()
    assert sorted(re.findall(r"^\| `([\w-]+)` \|", manual, re.MULTILINE)) == listed
    assert curator("query", "why", "--show").stdout == named_query("why").text


def test_the_shell_completes_a_querys_name():
    typed = {"COMP_WORDS": "phenoloom query term-", "COMP_CWORD": "2"}
    environment = os.environ | typed | {"_PHENOLOOM_COMPLETE": "complete_bash"}
    offered = subprocess.check_output([PROGRAM], env=environment, text=True)
    assert offered.split() == ["term-ancestors", "term-descendants", "term-genes"]


def test_a_browser_link_holds_the_whole_statement_and_no_password(demo, curator):
    link = curator("query", "module", "-p", "id=dense-2/1", "--browser").stdout.strip()
    (statement,) = parse_qs(urlsplit(link).query)["arg"]
    assert list(demo.query(statement)["gene"]) == list(demo.query("module", id="dense-2/1")["gene"])
    assert demo.graph.address.password not in link


def test_ancestors_and_descendants(demo, ontology):
    above = demo.query("term-ancestors", term=HISTIDINOL_PHOSPHATASE)["term"]
    below = demo.query("term-descendants", term=HYDROLASE)["term"]
    assert set(above[1:]) == nx.descendants(ontology, HISTIDINOL_PHOSPHATASE)
    assert set(below[1:]) == nx.ancestors(ontology, HYDROLASE)


def bearers(demo, ontology, term):
    own = demo.query("MATCH (g:Gene {organism: 'isolate'})-[:HAS_TERM]->(t) RETURN g.id, t.id")
    return set(own["g.id"][own["t.id"].isin({term, *nx.ancestors(ontology, term)})])


@pytest.mark.parametrize("term", [CATALYTIC, HYDROLASE, "GO:0008150"])
def test_genes_follow_the_true_path_rule(demo, ontology, term):
    found = demo.query("term-genes", organism="isolate", term=term)["gene"]
    assert list(found) == sorted(bearers(demo, ontology, term)) != []


def test_a_chain_matches_as_a_plain_search_does(demo, ontology):
    terms = [TRANSFERASE, CATALYTIC, CATALYTIC]
    enzymes = demo.enzyme_graph("isolate")
    first, second, third = (bearers(demo, ontology, term) for term in terms)
    expected = sorted(
        [a, b, c]
        for a, b in enzymes.edges
        for c in enzymes[b]
        if a in first and b in second and c in third and a != c
    )
    assert len(expected) > 5
    assert list(demo.query("enzyme-chain", organism="isolate", terms=terms)["genes"]) == expected
    unborne = [TRANSFERASE, HISTIDINOL_PHOSPHATASE]
    assert demo.query("enzyme-chain", organism="isolate", terms=unborne).empty


def test_a_pathway_in_one_organism_and_in_two(demo):
    genes = demo.query("pathway", organism="sim01", pathway=HISTIDINE)
    following = {gene: HIS_GENES[place + 1 : place + 2] for place, gene in enumerate(HIS_GENES)}
    assert dict(zip(genes["name"], genes["feeds"], strict=True)) == following

    having = set(demo.query("pathway-organisms", pathway=HISTIDINE)["organism"])
    lacking = min(set(demo.query("organisms")["organism"]) - having - {"isolate"})
    for other, only_in in (lacking, {"sim01"}), (max(having), set()):
        steps = demo.query("pathway-compare", pathway=HISTIDINE, organism="sim01", other=other)
        assert len(steps) == len(HIS_GENES)
        assert set(steps["only_in"].dropna()) == only_in


def test_a_feature_as_the_table_has_it(demo):
    values, traits = demo.dataset("survey")
    present = values[FLAGELLAR_COG] > 0
    of = {"dataset": "survey", "feature": FLAGELLAR_COG}
    samples = demo.query("feature-samples", **of, trait="motility").set_index("sample")
    assert dict(samples["class"]) == dict(traits["motility"][present])
    classes = demo.query("feature-by-trait", **of, trait="motility").set_index("class")
    assert dict(classes["with_feature"]) == dict(present.groupby(traits["motility"]).sum())


def test_a_module_has_its_string_edges(demo):
    genes = demo.query("module", id="dense-2/1")["gene"]
    drawn = demo.network("module", id="dense-2/1")
    expected = demo.string_network("sim01", min_score=0).subgraph(genes)
    assert drawn.size(weight="score") == expected.size(weight="score") > 0


def test_the_flagellum_is_in_the_motile_organisms_and_touches_the_citric_acid_cycle(demo):
    instances = demo.query("conserved-module", id="conserve-3/1")
    assert list(instances["organism"]) == [f"sim{number:02}" for number in range(1, 12, 2)]
    assert all("fliP" in genes for genes in instances["genes"])
    touched = demo.query("trait-pathways", trait="motility")
    assert list(touched["name"][touched["orthologs"].astype(bool)]) == ["Citric acid cycle"]
    assert touched["partners"][0] > 0


def test_why_leads_from_a_vague_gene_to_its_evidence(demo):
    calls = demo.query("predicted-pathway", organism="isolate", pathway=HISTIDINE)
    evidence = demo.query("why", id=calls.set_index("name")["id"]["hisA"])
    names = evidence.groupby("evidence")["name"].agg(list)
    assert (names["fed by"], names["feeds"]) == (["hisI"], ["hisF"])
    assert names["predicted function"] != names["annotation of hisA"]
    assert names["supported by"]


def test_cypher_reads_unless_told_to_write(cli):
    refused = cli("query", "CREATE (:Note {text: 'kept'})")
    assert refused.exit_code == 1 and "--write" in refused.stderr
    assert cli("query", "MATCH (n:Note) RETURN n").rows == []
    assert cli("query", "CREATE (:Note {text: 'kept'})", "--write").exit_code == 0
    found = cli("query", "MATCH (n:Note) RETURN n", "--format", "json")
    assert json.loads(found.stdout) == [{"n": {"label": "Note", "text": "kept"}}]


def test_parameters_of_free_cypher(cli):
    given = {"organism": "511145", "n": "3", "ids": '["a", 1]', "text": "3',5' = x"}
    statement = "RETURN $organism AS a, $n AS b, $ids AS c, $text AS d, date('2024-09-08') AS e"
    (row,) = json.loads(cli("query", statement, *words(given), "--format", "json").stdout)
    assert list(row.values()) == ["511145", 3, ["a", 1], "3',5' = x", "2024-09-08"]


@pytest.mark.parametrize("text", ["3',5' \"x\" & #1", "a\\", r"\u0022 + 1", "$id\n// b", "\\&"])
def test_text_written_into_a_browser_link_stays_text(demo, curator, text):
    values = {"id": "holes-5/1", "verdict": "accepted", "curator": text}
    statement = pasteable("review", values)
    assert not set("&#") & set(statement)
    assert list(demo.query(statement, write=True)["curator"]) == [text]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pathwy", "Did you mean 'pathway'"),
        ("pathway -p organism=sim01", "needs pathway, as in: --param pathway=90004"),
        ("pathway -p organism=isolat -p pathway=90004", "Did you mean 'isolate'"),
        ("pathway -p organism=sim01 -p pathway=histidine", "'90004' (Histidine biosynthesis)"),
        ("pathway -p organsm=sim01", "Did you mean 'organism'"),
        ("trait-groups -p trait=motilty", "Did you mean 'motility'"),
        ("gene -p organism=sim01 -p gene=flip", "Did you mean 'fliP'"),
        ("feature-samples -p dataset=survey -p feature=cog1338", "Did you mean 'COG1338'"),
        ("term-descendants -p term=GO:0016791 -p limit=many", "must be like 1000"),
        ("why -p id=predict-4/99999", "There is no finding"),
        ("module -p id=holes-5/1", "of the kind module"),
        ("review -p id=holes-5/1 -p verdict=accepted -p curator= --write", "needs a curator"),
        ("why -p id", "takes KEY=VALUE"),
        ("review -p id=holes-5/1 -p verdict=accepted -p curator=me", "--write"),
    ],
)
def test_a_mistake_names_its_cure(curator, arguments, message):
    failed = curator("query", *arguments.split())
    assert failed.exit_code == 1
    assert message in failed.stderr


def test_names_are_taken_as_the_commands_take_them(demo):
    for name, given, meant in [
        ("pathway-organisms", {"pathway": "map90004"}, {"pathway": "90004"}),
        ("awaiting-review", {"run": "latest"}, {"run": demo.runs()["run"].iloc[-1]}),
        (
            "enzyme-chain",
            {"organism": "isolate", "terms": ("GO:0016301", "GO:0016853"), "limit": np.int64(1)},
            {"organism": "isolate", "terms": ["GO:0016301", "GO:0016853"], "limit": 1},
        ),
        ("UNWIND $ids AS id RETURN id", {"ids": {"b", "a"}}, {"ids": ["a", "b"]}),
    ]:
        expected = demo.query(name, **meant)
        assert len(expected) and demo.query(name, **given).equals(expected)


@pytest.mark.parametrize("command", ["query organisms", "report", "review list", "runs show"])
def test_an_empty_graph_names_what_to_run_first(cli, command):
    failed = cli(*command.split())
    assert failed.exit_code == 1
    assert "phenoloom load" in failed.stderr
