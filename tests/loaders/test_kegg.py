import pytest

from phenoloom.loaders.kegg import read_kegg
from phenoloom.schema.records import GeneRecord, GeneTable, Links, PathwayMap, Step
from tests.loaders.samples import KEGG_GENES, KEGG_LINKS, KEGG_NAMES, KGML, KGML_RN, tsv


def test_an_organisms_map_has_its_genes_and_not_the_orthologs_that_it_lacks(write):
    parsed = read_kegg(write(KGML))
    map = parsed.record
    assert (map.id, map.name, map.scope, map.organism) == ("00010", "Sugars", "organism", "abc")
    assert map.steps == [
        Step(("g1", "g2"), ("R00001", "R00009"), ("C00003", "G00004"), ("C00005",), True)
    ]
    assert map.genes == [GeneRecord("g1", "sugA"), GeneRecord("g2"), GeneRecord("g3")]
    assert parsed.skipped == {"reaction with no gene entry": 1}


def test_a_reference_map_has_no_genes(write):
    map = read_kegg(write(KGML.replace("abc00010", "ko00010").replace('"abc"', '"ko"'))).record
    assert (map.scope, map.organism, map.genes) == ("ko", "", [])
    assert map.steps == [Step(("K00002",), ("R00002",), (), ())]


def test_a_map_of_reactions_has_steps_with_no_catalyst(write):
    parsed = read_kegg(write(KGML_RN))
    step = Step((), ("R00001",), ("C00003",), ("C00005",))
    assert (parsed.record, parsed.skipped) == (PathwayMap("00010", "Sugars", "rn", [step]), {})


@pytest.mark.parametrize(
    ("number", "overview"), [("01100", True), ("01320", True), ("01040", False)]
)
def test_overview_maps_are_flagged(write, number, overview):
    assert read_kegg(write(KGML.replace("00010", number))).record.overview is overview


def test_a_pathway_that_a_link_table_names_twice_is_one(write):
    pairs = [("R00001", "00010"), ("R00002", "00020")]
    assert read_kegg(write(KEGG_LINKS)).record == Links("Reaction", "Pathway", pairs)


@pytest.mark.parametrize(
    "text",
    ["ko:K00001¦ec:1.1.1.1", "ec:1.1.1.1¦ko:K00001", "K00001¦1.1.1.1", "KO,EC\nK00001,1.1.1.1"],
)
def test_links_read_the_same_in_either_direction_and_without_prefixes(write, text):
    links = Links("Ortholog", "Enzyme", [("K00001", "1.1.1.1")])
    assert read_kegg(write(tsv(text))).record == links


@pytest.mark.parametrize(
    ("text", "label", "names"),
    [
        (KEGG_NAMES, "Ortholog", {"K00001": "sugA; sugar kinase", "K00002": "sugB; pump"}),
        ("path:map00010¦Sugars - all", "Pathway", {"00010": "Sugars - all"}),
        ("ko00010¦Sugars - all", "Pathway", {"00010": "Sugars - all"}),
        ("abc00010¦Sugars - all - Aus bus", "Pathway", {"00010": "Sugars - all"}),
        ("C00001¦Aqua; Water", "Compound", {"C00001": "Aqua"}),
        ("T00001¦abc¦Aus bus¦Bacteria;Aus", "Organism", {"abc": "Aus bus"}),
        ("T00001¦abc; Aus bus\nT40001¦Aus phage", "Organism", {"abc": "Aus bus"}),
    ],
)
def test_lists(write, text, label, names):
    record = read_kegg(write(tsv(text))).record
    assert (record.label, record.names) == (label, names)


@pytest.mark.parametrize(
    ("text", "kind", "gene"),
    [
        ("abc:g1¦ec:1.1.1.1", "kegg-ec", GeneRecord("g1", ecs=("1.1.1.1",))),
        ("ko:K00001¦abc:g1", "kegg-ko", GeneRecord("g1", orthologs=("K00001",))),
        ("abc:g1¦up:P1", "kegg-conv-up", GeneRecord("g1", aliases=("P1",))),
        ("abc:g1¦sugA; kinase", "kegg-genes", GeneRecord("g1", "sugA", "kinase", ("sugA",))),
    ],
)
def test_gene_tables(write, text, kind, gene):
    assert read_kegg(write(tsv(text))).record == GeneTable(kind, [gene], "abc")


def test_a_listed_gene_may_have_no_symbol(write):
    assert read_kegg(write(KEGG_GENES)).record.genes == [
        GeneRecord("g1", "sugA", "sugar kinase; soluble", ("sugA", "sugZ")),
        GeneRecord("g2", "", "unknown"),
    ]


def test_two_organisms_are_not_merged(refusal):
    message = refusal(read_kegg, tsv("gene¦KO\nabc:g1¦ko:K00001\nxyz:g1¦ko:K00001\n"))
    assert "line 3: This has genes of both abc and xyz" in message


def test_links_that_the_graph_has_no_place_for_are_refused(refusal):
    assert "are not read" in refusal(read_kegg, tsv("abc:g1¦path:abc00010\n"))
    assert "no format" in refusal(read_kegg, tsv("ko:K00001¦md:M00001\n"))
