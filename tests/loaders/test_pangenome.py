import pytest

from phenoloom.loaders.table import read_table
from tests.loaders import samples
from tests.loaders.samples import tsv

LAYOUTS = {
    "Roary": """Gene,Non-unique Gene name,Annotation,No. isolates,s1,s2,s3
sugA,,kinase,3,A_1\tA_2,B_1,C_1
group_1,,pump,2,,B_2,C_2
group_2,,lyase,1,A_3,,
""",
    "Roary, as 0 and 1": """Gene,Non-unique Gene name,Annotation,No. isolates,s1,s2,s3
sugA,,kinase,3,1,1,1
group_1,,pump,2,0,1,1
group_2,,lyase,1,1,0,0
""",
    "Panaroo": """Gene,Non-unique Gene name,Annotation,s1,s2,s3
sugA,,kinase,A_1;A_2,1_refound_9,C_1
group_1,,pump,,B_2,C_2
group_2,,lyase,A_3,,
""",
}
MATRIX = [[1, 0, 1], [1, 1, 0], [1, 1, 0]]


def with_column(text, column, position=99):
    rows = [line.split(",") for line in text.splitlines()]
    for row, cell in zip(rows, column, strict=True):
        row.insert(position, cell)
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize(
    "text", [samples.ROARY, samples.PANAROO, samples.RTAB, samples.PANAROO.replace(",,c", ",0,1")]
)
def test_every_pangenome_format_gives_the_same_matrix(write, text):
    table = read_table(write(text)).record
    assert (table.samples, table.features) == (["s1", "s2"], ["sugA", "group_1"])
    assert table.values.tolist() == [[1, 0], [1, 1]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("position", [1, 5, 99])
@pytest.mark.parametrize(
    "column",
    [
        ["Notes", "", "ask_2", ""],
        ["Curator's comments", "", "", ""],
        ["Status", "checked", "checked", "checked"],
        ["Jo", "see figure 2", "", "on a plasmid?"],
        ["COG", "COG0001", "COG0002", ""],
    ],
    ids=lambda column: column[0],
)
def test_a_column_of_remarks_is_no_genome(write, layout, position, column):
    parsed = read_table(write(with_column(LAYOUTS[layout], column, position)))
    assert (parsed.record.samples, parsed.record.values.tolist()) == (["s1", "s2", "s3"], MATRIX)
    assert parsed.notes == [f"Left out, as no genome: {column[0]!r}."]


@pytest.mark.parametrize(
    ("layout", "column", "line"),
    [
        ("Panaroo", ["Reviewed", "0", "1", "1"], 3),
        ("Panaroo", ["Length", "959", "227", "947"], 2),
        ("Panaroo", ["Status", "", "", "checked"], 4),
        ("Roary", ["UniProt", "", "P0A7V8", ""], 3),
        ("Roary, as 0 and 1", ["Core", "yes", "no", "no"], 2),
    ],
)
def test_a_column_that_may_be_a_genome_is_not_guessed(refusal, layout, column, line):
    message = refusal(read_table, with_column(LAYOUTS[layout], column))
    assert f"line {line}:" in message and repr(column[0]) in message


def test_the_counts_vouch_for_a_genome_with_odd_ids(write):
    text = LAYOUTS["Roary"].replace("C_1", "sugA").replace("C_2", "pmpB")
    assert read_table(write(text)).record.values.tolist() == MATRIX


def test_a_locus_tag_that_starts_like_a_groups_id_is_a_gene(write):
    text = LAYOUTS["Panaroo"].replace("C_", "ENOGHJKL_0000")
    assert read_table(write(text)).record.values.tolist() == MATRIX


def test_a_subset_of_the_genomes_keeps_the_counts_of_all(write):
    text = "\n".join(line.rpartition(",")[0] for line in LAYOUTS["Roary"].splitlines())
    parsed = read_table(write(text))
    assert (parsed.record.values.tolist(), parsed.notes) == (MATRIX[:2], [])


def test_a_count_that_no_column_explains_is_noted(write):
    parsed = read_table(write(LAYOUTS["Roary"].replace("pump,2", "pump,1")))
    assert parsed.record.values.tolist() == MATRIX
    assert parsed.notes[0].startswith("Line 3 has genes in 2 columns, but No. isolates is 1")


def test_a_genome_with_no_genes_is_kept_and_noted(write):
    parsed = read_table(write(with_column(LAYOUTS["Panaroo"], ["s4", "", "", ""])))
    assert parsed.record.values.tolist() == [*MATRIX, [0, 0, 0]]
    assert parsed.notes == ["Read as a genome, though it has no gene: 's4'."]


@pytest.mark.parametrize(("present", "absent"), [("TRUE", "FALSE"), ("yes", "no"), ("x", "")])
def test_words_for_absence_are_no_genes(write, present, absent):
    text = f"Gene,Non-unique Gene name,s1,s2\na,,{present},{absent}\nb,,{present},{present}\n"
    assert read_table(write(text)).record.values.tolist() == [[1, 1], [0, 1]]


def test_row_numbers_are_not_taken_for_families(refusal):
    text = with_column(LAYOUTS["Panaroo"], ["", "0", "1", "2"], 0)
    assert "line 1: The column `Gene` is not the first" in refusal(read_table, text)


@pytest.mark.parametrize("notes", [("", ""), ("checked", ""), ("7", "")])
def test_an_rtabs_notes_are_no_genome(write, notes):
    text = tsv("Gene¦s1¦s2¦Notes\nsugA¦1¦1¦{}\ngroup_1¦0¦1¦{}\n").format(*notes)
    table = read_table(write(text)).record
    assert (table.samples, table.values.tolist()) == (["s1", "s2"], [[1, 0], [1, 1]])
