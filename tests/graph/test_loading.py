"""What the graph holds after loads, and which loads are refused."""

import random
from itertools import pairwise

import pytest

from phenoloom.schema.results import Results, gene
from phenoloom.schema.subgraph import Node
from phenoloom.store.runs import save_run
from phenoloom.store.state import erase
from phenoloom.workflows.load import intake
from tests.graph.samples import (
    ECS,
    GENES,
    OXIDOREDUCTASE,
    ROOT,
    TERMS,
    gaf,
    kgml,
    links,
    obo,
    stanza,
    study_loads,
    values,
    whole_graph,
    write,
)

CHAIN = list(pairwise(GENES))
FEEDS = "MATCH (a)-[:FEEDS]->(b) RETURN a.id, b.id"


@pytest.fixture
def load(cli):
    return lambda *arguments: cli("load", *arguments).rows


@pytest.fixture
def study(load, tmp_path):
    loads = study_loads(tmp_path)
    for arguments in loads:
        load(*arguments)
    return loads


def refusal(cli, project, *arguments):
    before = whole_graph(project)
    result = cli("load", *arguments)
    assert result.exit_code == 1
    assert whole_graph(project) == before
    return result.stderr


def test_one_gene_is_one_node_whichever_file_named_it(project, study):
    assert values(project, "MATCH (g:Gene) RETURN g.id") == GENES
    first = "MATCH (g:Gene {key: '511145:b0001'})"
    assert values(project, f"{first} RETURN g.name, g.aliases") == [("symP0", ["P0"])]
    assert values(project, f"{first}-[r:HAS_TERM]->(t) RETURN r.source, r.evidence, t.id") == [
        ("gaf", "IDA", TERMS[0]),
        ("gene-ec", "EC", TERMS[0]),
    ]
    assert values(project, f"{first}-[:HAS_ORTHOLOG]->(o) RETURN o.name") == ["A mutase"]
    assert values(project, f"{first}-[r:ASSOCIATED]-(b) RETURN b.id, r.score") == [("b0002", 800)]


def test_a_genome_is_projected_on_the_reference_maps(project, study):
    assert values(project, FEEDS) == CHAIN
    versions = "MATCH (v:PathwayVersion)-[:VERSION_OF]->(p) RETURN v.origin, v.reactions, p.name"
    assert values(project, versions) == [("projection", 6, "Chain")]


def test_traits_join_samples_and_organisms_alike(project, study):
    rows = values(project, "MATCH (h)-[r:HAS_TRAIT]->(t) RETURN labels(h), h.name, t.id, r.value")
    assert rows == [([label], "E. coli", "motile", "yes") for label in ("Organism", "Sample")]
    counted = "MATCH (f:Feature)-[:COUNTS]->(o) RETURN o.id, f.values"
    assert values(project, counted) == [("COG0001", [1, 2]), ("COG0002", [0, 3])]


@pytest.mark.parametrize("seed", range(4))
def test_any_order_gives_the_same_graph(project, study, load, seed):
    expected = whole_graph(project)
    project.graph.write(erase)
    for arguments in random.Random(seed).sample(study, len(study)):
        load(*arguments)
    assert whole_graph(project) == expected


def test_loading_again_changes_nothing(project, study, load):
    before = whole_graph(project)
    assert {row["status"] for arguments in study for row in load(*arguments)} == {"unchanged"}
    assert whole_graph(project) == before


def test_unloading_gives_the_graph_that_never_had_the_file(project, cli, load, tmp_path):
    loads = study_loads(tmp_path)
    graphs = []
    for arguments in loads:
        load(*arguments)
        graphs.append(whole_graph(project))
    for arguments, expected in zip(loads[:0:-1], graphs[-2::-1], strict=True):
        assert cli("unload", arguments[1]).exit_code == 0
        assert whole_graph(project) == expected, arguments


def test_an_organisms_own_map_takes_the_place_of_the_projection(project, study, load, tmp_path):
    load("kegg", kgml(tmp_path / "eco00010.xml", "eco", GENES[::-1]), "--organism", "511145")
    assert values(project, FEEDS) == sorted((b, a) for a, b in CHAIN)
    assert values(project, "MATCH (v:PathwayVersion) RETURN v.origin") == ["kgml"]


@pytest.mark.parametrize(
    ("own", "origins"),
    [(1, ["kgml", "projection", "projection"]), (2, ["kgml", "kgml"])],
    ids=["a selection", "the whole set"],
)
def test_a_few_maps_of_its_own_leave_an_organism_its_other_pathways(
    project, load, tmp_path, own, origins
):
    numbers = ["00010", "00020", "00030"]
    load("genome", write(tmp_path / "eco.tsv", *zip(GENES, ECS, strict=True)))
    load("kegg", *(kgml(tmp_path / f"ec{n}.xml", number=n) for n in numbers))
    load("kegg", *(kgml(tmp_path / f"eco{n}.xml", "eco", GENES, n) for n in numbers[:own]))
    assert values(project, "MATCH (v:PathwayVersion) RETURN v.origin") == origins


def test_four_reactions_give_links_and_no_version(project, load, tmp_path):
    load("kegg", kgml(tmp_path / "eco00010.xml", "eco", GENES[:4]))
    assert values(project, FEEDS) == CHAIN[:3]
    assert values(project, "MATCH (v:PathwayVersion) RETURN v") == []


def test_a_genome_with_only_go_terms_gets_its_network_from_cross_references(
    project, load, tmp_path
):
    load("go", obo(tmp_path / "go.obo"))
    load("kegg", kgml(tmp_path / "ec00010.xml"))
    rows = [(name, "", "enables", term, "IEA") for name, term in zip(GENES, TERMS, strict=True)]
    load("genome", gaf(tmp_path / "x.gaf", *rows, ("vague", "", "enables", OXIDOREDUCTASE, "IEA")))
    assert values(project, FEEDS) == CHAIN


def test_kos_reach_ec_maps_through_keggs_link_table(project, load, tmp_path):
    kos = [f"K0000{number}" for number in range(1, 7)]
    load("genome", write(tmp_path / "x.ko", *zip(GENES, kos, strict=True)))
    table = [(f"ko:{ko}", f"ec:{ec}") for ko, ec in zip(kos, ECS, strict=True)]
    load("kegg", kgml(tmp_path / "ec00010.xml"), write(tmp_path / "link.tsv", *table))
    assert values(project, FEEDS) == CHAIN


def test_settings_remake_the_enzyme_graphs(project, cli, study, load):
    assert "the id water." in cli("load", "settings", "--currency", "C00004,water").stderr
    assert values(project, FEEDS) == CHAIN[:2] + CHAIN[3:]
    load("settings", "--currency", "")
    assert values(project, FEEDS) == CHAIN


def test_a_reversible_reaction_runs_both_ways_only_if_asked(project, load, tmp_path):
    path = kgml(tmp_path / "eco00010.xml", "eco", GENES[:3])
    path.write_text(path.read_text().replace("irreversible", "reversible"))
    load("kegg", path)
    assert values(project, FEEDS) == CHAIN[:2]
    load("settings", "--reversible")
    assert values(project, FEEDS) == sorted(CHAIN[:2] + [(b, a) for a, b in CHAIN[:2]])


def test_an_ec_that_go_lacks_takes_its_nearest_class(project, load, tmp_path):
    load("go", obo(tmp_path / "go.obo"))
    load("genome", write(tmp_path / "x.tsv", ["g1", "1.2.3.4"]))
    assert values(project, "MATCH ()-[:HAS_TERM]->(t) RETURN t.id") == [OXIDOREDUCTASE]


def test_only_the_most_specific_terms_are_stored(project, load, tmp_path):
    load("go", obo(tmp_path / "go.obo"))
    load(
        "genome", write(tmp_path / "x.tsv", *(["g1", t] for t in (ROOT, OXIDOREDUCTASE, TERMS[0])))
    )
    assert values(project, "MATCH ()-[:HAS_TERM]->(t) RETURN t.id") == [TERMS[0]]


def test_a_not_row_is_never_positive(project, load, tmp_path):
    load("go", obo(tmp_path / "go.obo"))
    load("genome", gaf(tmp_path / "x.gaf", ("P1", "", "NOT|enables", TERMS[0], "IDA")))
    assert values(project, "MATCH (:Gene)-[r]->(:Term) RETURN type(r)") == ["LACKS_TERM"]


def a_result_about(project, *nodes):
    results = Results()
    module = results.add("Module", ["a module"], name="a module")
    for node in nodes:
        results.link(module, "ABOUT", node)
    save_run(project.graph, "dense", {}, results, sources=[])
    project.graph.execute("MATCH (m:Module) CREATE (:Review)-[:REVIEWS]->(m)", {}, write=True)


REVIEWED = "MATCH (:Review)-->(:Module)-[:ABOUT]->(n) RETURN n.id"


def test_another_go_release_keeps_annotations_results_and_reviews(project, study, load, tmp_path):
    a_result_about(project, Node("Term", TERMS[0]))
    changed = {
        TERMS[0]: None,
        TERMS[1]: stanza(TERMS[1], "is_obsolete: true", f"replaced_by: {TERMS[3]}"),
        TERMS[2]: stanza(TERMS[2], f"is_a: {OXIDOREDUCTASE}", f"alt_id: {TERMS[0]}"),
        TERMS[5]: stanza(TERMS[5], "is_obsolete: true"),
    }
    (row,) = load("go", obo(tmp_path / "new.obo", release="2025-01-01", changed=changed))
    assert row["status"] == "replaced go.obo"
    terms = values(project, "MATCH (g)-[:HAS_TERM {source: 'gaf'}]->(t) RETURN g.id, t.id")
    assert terms == list(zip(GENES, [TERMS[i] for i in (2, 3, 2, 3, 4)], strict=False))
    assert values(project, REVIEWED) == [TERMS[0]]
    (row,) = load("genome", tmp_path / "ecoli.gaf", "--organism", "another")
    assert row["joined"] == "5 of 6 GO ids (2 merged or replaced, 1 obsolete)"


def test_a_result_follows_its_gene_to_a_better_id(project, load, tmp_path):
    load("genome", gaf(tmp_path / "x.gaf", ("P1", "b0001", "enables", TERMS[0], "IDA")))
    a_result_about(project, gene("x", "P1"))
    load("genome", write(tmp_path / "x.tsv", ["b0001", ECS[0]]))
    assert values(project, "MATCH (g:Gene) RETURN g.id") == ["b0001"]
    assert values(project, REVIEWED) == ["b0001"]


def test_another_genome_replaces_only_when_told_to(project, cli, load, tmp_path):
    load("genome", write(tmp_path / "x.tsv", *zip(GENES, ECS, strict=True)))
    a_result_about(project, gene("x", "b0001"))
    other = write(tmp_path / "x.new.tsv", ["z1", ECS[0]], ["z2", ECS[1]])
    message = refusal(cli, project, "genome", other)
    assert all(word in message for word in ["x.new.tsv", "'z1'", "'b0001'", "--replace"])
    assert load("genome", other, "--replace")[0]["status"] == "replaced x.tsv"
    assert values(project, "MATCH (:Organism)-[:HAS_GENE]->(g) RETURN g.id") == ["z1", "z2"]
    assert values(project, REVIEWED) == ["b0001"]


def test_two_files_of_one_kind_for_one_organism_are_an_error(project, cli, load, tmp_path):
    first, second = (write(tmp_path / f"x.{n}.tsv", ["g1", ECS[n]]) for n in (1, 2))
    assert "x.1.tsv" in refusal(cli, project, "genome", first, second)
    load("genome", first)
    assert "x.1.tsv" in refusal(cli, project, "genome", first, second)


def test_two_organisms_are_not_merged_by_one_option(project, cli, tmp_path):
    maps = [kgml(tmp_path / "a.xml", "eco", GENES), kgml(tmp_path / "b.xml", "bsu", GENES, "00020")]
    assert "cannot both be x" in refusal(cli, project, "kegg", *maps, "--organism", "x")


def test_a_join_that_matches_nothing_shows_an_id_from_each_side(project, cli, load, tmp_path):
    load("string", links(tmp_path / "511145.protein.links.txt", [("b0001", "b0002", 900)]))
    proteins = write(tmp_path / "511145.tsv", ["P1", ECS[0]])
    message = refusal(cli, project, "genome", proteins)
    assert "'P1'" in message and "'b0001'" in message
    load("genome", proteins, "--wait")
    (row,) = load("genome", gaf(tmp_path / "511145.gaf", ("P1", "b0001", "", TERMS[0], "IDA")))
    assert row["joined"].startswith("1 of 1 gene")
    assert values(project, "MATCH (g)-[:ASSOCIATED]-(), (g)-[:HAS_EC]->() RETURN g.id") == ["P1"]


def test_traits_that_match_nothing_are_refused(project, cli, study, tmp_path):
    traits = write(tmp_path / "more.tsv", "id\tgram", ["GCF_1", "negative"])
    message = refusal(cli, project, "traits", traits)
    assert "'GCF_1'" in message and "'511145'" in message


def test_a_later_trait_file_overrules_and_an_edited_one_replaces(project, study, load, tmp_path):
    traits = "MATCH (:Organism)-[r:HAS_TRAIT]->(t) RETURN t.id, r.value"
    load("traits", write(tmp_path / "a.tsv", "id\tmotile\tgram", ["511145", "no", "negative"]))
    assert values(project, traits) == [("gram", "negative"), ("motile", "no")]
    load(
        "traits", write(tmp_path / "a.tsv", "id\tgram\toxygen", ["511145", "varies", "facultative"])
    )
    assert values(project, traits) == [
        ("gram", "varies"),
        ("motile", "yes"),
        ("oxygen", "facultative"),
    ]


def test_loading_a_file_again_does_not_undo_its_correction(
    project, cli, load, tmp_path, monkeypatch
):
    load("genome", write(tmp_path / "x.tsv", ["g1", ECS[0]]))
    first, fix = (write(tmp_path / f"{v}.tsv", "id\tmotile", ["x", v]) for v in ("yes", "no"))
    load("traits", first)
    load("traits", fix)
    for release in "this", "a later one":
        monkeypatch.setattr(intake, "__version__", release)
        load("traits", fix)
        assert "no.tsv still overrules yes.tsv" in cli("load", "traits", first).stderr
        assert values(project, "MATCH ()-[r:HAS_TRAIT]->() RETURN r.value") == ["no"]


@pytest.mark.parametrize("at_once", [True, False])
def test_trait_files_of_one_name_in_two_folders(project, cli, load, tmp_path, at_once):
    load("genome", write(tmp_path / "x.tsv", ["g1", ECS[0]]))
    files = [write(tmp_path / t / "traits.tsv", f"id\t{t}", ["x", "no"]) for t in ("gram", "spore")]
    for paths in [files] if at_once else zip(files):
        load("traits", *paths)
    traits = "MATCH ()-[:HAS_TRAIT]->(t) RETURN t.id"
    assert values(project, traits) == ["gram", "spore"]
    assert "more than once" in cli("unload", "traits.tsv").stderr
    assert cli("unload", files[0]).exit_code == 0
    assert values(project, traits) == ["spore"]


def test_a_folder_is_unloaded_but_not_its_namesakes(project, cli, load, tmp_path):
    for name in "abc":
        load(
            "genome",
            write(tmp_path / ("kept" if name == "c" else "old") / f"{name}.tsv", ["g", ECS[0]]),
        )
    write(tmp_path / "old" / "c.tsv", ["never loaded", ECS[0]])
    assert "Did you mean 'a'" in cli("unload", "a.tsv", "--of", "aa").stderr
    a_result_about(project, Node("Organism", "a"))
    assert cli("unload", tmp_path / "old").exit_code == 0
    assert values(project, "MATCH (g:Gene) RETURN g.key") == ["c:g"]
    assert "unloaded" in cli("query", "organism-pathways", "-p", "organism=a").stderr


def test_an_organism_that_an_edited_file_has_lost_is_named(cli, load, tmp_path):
    rows = [["1.a", "COG0001"], ["2.a", "COG0002"]]
    load("string", write(tmp_path / "cogs.tsv", *rows))
    notes = cli("load", "string", write(tmp_path / "cogs.tsv", rows[0])).stderr
    assert "2 keeps what the earlier cogs.tsv said" in notes and "1 keeps" not in notes


def test_trait_files_that_disagree_in_one_command_are_an_error(project, cli, tmp_path):
    files = [write(tmp_path / f"{v}.tsv", "id\tmotile", ["x", v]) for v in ("yes", "no")]
    assert "the motile of x" in refusal(cli, project, "traits", *files)


def test_a_tables_text_columns_stay_with_its_own_samples(project, load, tmp_path):
    for name in "a", "b":
        rows = ["id\tclass\tf", ["s1", f"{name}1", 0.5], ["s2", f"{name}2", 2]]
        load("table", write(tmp_path / f"{name}.tsv", *rows), "--name", name)
    found = values(project, "MATCH (s:Sample)-[r:HAS_TRAIT]->() RETURN s.key, r.value")
    assert found == [("a:s1", "a1"), ("a:s2", "a2"), ("b:s1", "b1"), ("b:s2", "b2")]


def test_a_bad_file_keeps_the_commands_good_files_out_too(project, cli, tmp_path):
    good, bad = kgml(tmp_path / "ec00010.xml"), write(tmp_path / "ec00020.xml", "<pathway")
    assert "ec00020.xml" in refusal(cli, project, "kegg", good, bad)


def test_users_text_stays_text(project, load, tmp_path):
    name = "x'}) DETACH DELETE (n) // `\"$"
    load("genome", write(tmp_path / "x.tsv", ["g'1`", ECS[0]]), "--organism", name)
    assert values(project, "MATCH (o)-[:HAS_GENE]->(g) RETURN o.id, g.id") == [(name, "g'1`")]


@pytest.mark.parametrize("name", ["a:b", " a", "x" * 201])
def test_an_id_that_cannot_be_a_key_is_refused(project, cli, tmp_path, name):
    path = write(tmp_path / "x.tsv", ["g1", ECS[0]])
    assert "--organism" in refusal(cli, project, "genome", path, "--organism", name)
