import pytest

from phenoloom.errors import InputError
from phenoloom.loaders.genome import read_genome
from phenoloom.schema.records import GeneRecord
from tests.loaders import samples
from tests.loaders.samples import EGGNOG, eggnog, tsv, workbook

TERMS = ("GO:0000001", "GO:0000002")


def kinase(description="kinase"):
    orthologs = ("K00001", "K00002", "COG0001")
    return GeneRecord("g1", "sugA", description, terms=TERMS, ecs=("2.7.1.1",), orthologs=orthologs)


@pytest.mark.parametrize("layout", EGGNOG)
@pytest.mark.parametrize("has_header", [True, False])
def test_every_eggnog_layout_gives_the_same_gene(write, layout, has_header):
    parsed = read_genome(write(eggnog(layout) if has_header else tsv(EGGNOG[layout][1])))
    assert parsed.record.genes == [kinase("" if layout == "3" else "kinase")]
    assert (parsed.record.kind, parsed.rows) == ("eggnog", 1)
    assert parsed.release == ("a3fdb5b" if has_header else "")


@pytest.mark.parametrize("layout", EGGNOG)
def test_an_md5_column_does_not_change_a_headerless_layout(write, layout):
    genes = read_genome(write(tsv(f"{EGGNOG[layout][1]}¦{'0a' * 16}"))).record.genes
    assert genes == [kinase("" if layout == "3" else "kinase")]


def test_eggnogs_headings_may_be_punctuated_otherwise(write):
    header, row = EGGNOG["2.1"]
    text = tsv(f"{header.replace('_', ' ').title()}\n{row}")
    assert read_genome(write(text)).record.genes == [kinase()]


def test_eggnogs_workbook(write):
    rows = [line.removeprefix("#").split("¦") for line in EGGNOG["2.1"]]
    assert read_genome(write(workbook([["## a run"], *rows]))).record.genes == [kinase()]


def test_a_stray_quote_in_a_description_does_not_swallow_rows(write):
    text = eggnog("2.1").replace("kinase", '"kinase')
    genes = read_genome(write(text + text.replace("g1", "g2"))).record.genes
    assert [gene.id for gene in genes] == ["g1", "g2"]


def test_a_group_with_no_root_is_taken_at_its_broadest_level(write):
    text = eggnog("2.1").replace("COG0001@1|root,COG0001@2", "1WXYZ@1236|Gamma,2ZZZZ@2")
    assert read_genome(write(text)).record.genes[0].orthologs[2:] == ("2ZZZZ",)


def test_a_short_row_is_skipped_and_counted(write):
    parsed = read_genome(write(eggnog("2.1") + tsv("g2¦9.a¦0.0\n")))
    assert (len(parsed.record.genes), parsed.skipped) == (1, {"too few columns": 1})


def test_an_unknown_eggnog_layout_is_an_error_and_not_an_empty_genome(refusal):
    assert "line 1: No column" in refusal(read_genome, tsv("#query¦seed¦a¦b\ng1¦x¦y¦z\n"))
    assert "no genes" in refusal(read_genome, tsv(EGGNOG["2.1"][0]))


def test_gaf_keeps_evidence_and_never_makes_a_not_row_positive(write):
    parsed = read_genome(write(samples.GAF))
    assert parsed.record.genes == [
        GeneRecord(
            "P1", "sugA", "kinase", ("sugA", "b1"), TERMS[1:], ("IDA,IEA",), ("GO:0000003",)
        ),
        GeneRecord("P2", "sugB", aliases=("sugB", "Q2"), negated_terms=TERMS[:1]),
    ]
    assert (parsed.format, parsed.rows, parsed.skipped) == ("GAF 2.2", 5, {"no gene id": 1})


@pytest.mark.parametrize(
    "qualifier", ["NOT", "not|enables", "contributes_to|NOT", "does_NOT_enable"]
)
def test_every_spelling_of_not(write, qualifier):
    gene = read_genome(write(samples.GAF.replace("NOT|enables", qualifier))).record.genes[0]
    assert (gene.terms, gene.negated_terms) == (TERMS[1:], ("GO:0000003",))


def test_a_gaf_of_many_organisms_is_refused(refusal):
    text = "".join(samples.GAF.replace("taxon:9", f"taxon:{taxid}") for taxid in (1, 2, 3))
    assert "3 taxa" in refusal(read_genome, text)


def test_interproscan_mixes_short_and_long_rows(write):
    assert read_genome(write(samples.INTERPROSCAN)).record.genes == [
        GeneRecord("g1", description="kinase", terms=TERMS, ecs=("2.7.1.1",)),
        GeneRecord("g2"),
    ]


@pytest.mark.parametrize("text", [samples.KOFAMSCAN, samples.KOFAMSCAN_TSV])
def test_only_kofamscans_starred_rows_count(write, text):
    parsed = read_genome(write(text))
    assert parsed.record.genes == [
        GeneRecord("g1", "", "kinase", ecs=("2.7.1.1", "2.7.1.-"), orthologs=("K00001",)),
        GeneRecord("g2"),
    ]
    assert parsed.skipped == {"below the KO's threshold (no star)": 2}


def test_koalas_second_best_ko_is_no_annotation(write):
    assert read_genome(write(samples.KOALA)).record.genes == [
        GeneRecord("g1", "sugA", "kinase", ecs=("2.7.1.1",), orthologs=("K00001",)),
        GeneRecord("g2"),
        GeneRecord("g3", orthologs=("K00002", "K00003")),
    ]


def test_a_placeholder_or_a_phrase_does_not_end_a_genes_columns(write):
    rows = ["g1\tK00001\tNA\tK00002", "g2\t-\tK00003\t", "g3\tK00004\t87.5\tK00005"]
    rows.append("g4\tK00006\t\tlike K00007\tK00008")
    genes = read_genome(write("\n".join(rows))).record.genes
    assert [gene.orthologs for gene in genes] == [
        ("K00001", "K00002"),
        ("K00003",),
        ("K00004",),
        ("K00006", "K00008"),
    ]


def test_a_gene_may_have_no_ko_several_rows_or_several_columns(write):
    genes = read_genome(write(samples.GENE_KO)).record.genes
    assert {gene.id: gene.orthologs for gene in genes} == {
        "g0": (),
        "g1": ("K00001", "K00002"),
        "g2": ("K00003", "K00004"),
    }


@pytest.mark.parametrize(
    ("text", "kind", "gene"),
    [
        ("gene¦ec\ng1¦EC:1.1.1.1; 2.7.8", "ec", GeneRecord("g1", ecs=("1.1.1.1", "2.7.8.-"))),
        ('My genes\n\nid,GO\ng1,"GO:0000001,go:0000002"', "go", GeneRecord("g1", terms=TERMS)),
        ("sep=,\nGenes\ngene,KO\ng1,K00001", "ko", GeneRecord("g1", orthologs=("K00001",))),
        ("#protein¦KO\ng1¦K00001", "ko", GeneRecord("g1", orthologs=("K00001",))),
        ("g1¦K00001¦300¦K00009¦10", "ko", GeneRecord("g1", orthologs=("K00001",))),
        ("g1 COG0001", "cog", GeneRecord("g1", orthologs=("COG0001",))),
        ("locus;KO\ng1 ; k00001", "ko", GeneRecord("g1", orthologs=("K00001",))),
    ],
)
def test_two_column_tables(write, text, kind, gene):
    record = read_genome(write(tsv(text))).record
    assert (record.kind, record.genes) == (f"gene-{kind}", [gene])


@pytest.mark.parametrize("change", [lambda cells: cells[::-1], lambda cells: ["0", *cells]])
def test_eggnogs_ids_are_never_taken_from_another_column(write, change):
    rows = ["\t".join(change(line.split("¦"))) for line in EGGNOG["2.1"]]
    with pytest.raises(InputError, match="line 1: The column `query`"):
        read_genome(write("\n".join(rows)))
