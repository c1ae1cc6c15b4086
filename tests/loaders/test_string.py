from random import Random

import pytest

from phenoloom.loaders import files
from phenoloom.loaders.string import read_string
from phenoloom.schema.records import GeneRecord, GeneTable, Network
from tests.loaders import samples
from tests.loaders.samples import LINKS


def edges(network):
    return {
        (network.proteins[first], network.proteins[second]): score
        for first, second, score in zip(network.first, network.second, network.scores, strict=True)
    }


def test_links_count_from_700_and_once_a_pair_in_whichever_direction(write):
    (parsed,) = read_string(write(LINKS, "9.protein.links.v12.5.txt"))
    assert parsed.record == Network(
        "string-links", ["a", "b", "d.1"], [0, 0], [1, 2], [700, 950], organism="9"
    )
    assert (parsed.release, parsed.rows) == ("12.5", 5)
    assert parsed.skipped == {
        "score under 700": 1,
        "the same pair again": 1,
        "a protein with itself": 1,
    }


@pytest.mark.parametrize("seed", range(20))
def test_reading_in_blocks_equals_reading_line_by_line(write, monkeypatch, seed):
    random = Random(seed)
    monkeypatch.setattr(files, "MEGABYTE", random.choice([64, 300, 10_000]))
    lines, expected = ["protein1 protein2 combined_score"], {}
    for _ in range(300):
        taxid, score = random.choice("89"), random.randrange(150, 1000)
        ends = [f"p{random.randrange(15)}" for _ in range(2)]
        line = f"{taxid}.{ends[0]} {taxid}.{ends[1]} {score}"
        lines.append(random.choice([line] * 30 + [line + "\n", line.replace(" ", "  ") + " "]))
        if score >= 400 and ends[0] != ends[1]:
            best, pair = expected.setdefault(taxid, {}), tuple(sorted(ends))
            best[pair] = max(score, best.get(pair, 0))
    path = write("\n".join(lines))
    found = read_string(path, min_score=400)
    assert {parsed.record.organism: edges(parsed.record) for parsed in found} == expected
    (only,) = read_string(path, min_score=400, organisms=["9"])
    assert edges(only.record) == expected["9"]
    assert only.rows - only.skipped.total() == len(expected["9"])


def test_physical_links_are_told_by_name_or_by_channels(write):
    detailed = (
        "protein1 protein2 experimental database textmining combined_score\n9.a 9.b 1 2 3 800"
    )
    for path in (write(LINKS, "9.protein.physical.links.txt"), write(detailed)):
        assert read_string(path)[0].record.kind == "string-physical"


def test_every_layout_gives_channels_the_same_names(write):
    detailed, full, export = (
        read_string(write(text))[0].record
        for text in (samples.LINKS_DETAILED, samples.LINKS_FULL, samples.WEB_EXPORT)
    )
    assert detailed.channels["cooccurrence"] == [3] and detailed.channels["experimental"] == [500]
    assert full.channels == {
        "neighborhood": [300],
        "fusion": [0],
        "cooccurrence": [200],
        "coexpression": [0],
        "experimental": [739],  # 1 - 0.5 * 0.5 / (1 - 0.041), and not 500 + 500
        "database": [900],
        "textmining": [0],
    }
    assert full.channels.keys() == detailed.channels.keys()
    assert export.channels == {"fusion": [0], "textmining": [322]}
    assert edges(export) == {("a", "b"): 700}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("9.a 9.b", "2 columns"), ("9.a 9.b high", "'high'"), ("9.a 9.b 0.9", "0 to 1000")],
)
def test_a_bad_row_is_named_by_its_line(refusal, row, cause):
    message = refusal(read_string, f"{LINKS}\n{row}\n")
    assert "line 8" in message and cause in message


@pytest.mark.parametrize("space", ["\u2028", "\u00a0", "\t"])
def test_a_score_with_odd_white_space_in_it_is_never_stored(refusal, space):
    text = samples.LINKS_DETAILED.replace("3 4 500", f"3{space}4  500")
    assert "line 2: cooccurence is" in refusal(read_string, text)


def test_a_filter_that_keeps_nothing_is_an_error(refusal):
    assert "--min-score" in refusal(read_string, LINKS, min_score=1000)
    assert "taxid 8" in refusal(read_string, LINKS, organisms=["8"])


@pytest.mark.parametrize(
    ("text", "kind", "genes"),
    [
        (samples.INFO, "info", [GeneRecord("a", "sugA", "kinase")]),
        (
            samples.ALIASES,
            "aliases",
            [GeneRecord("a", aliases=("P1",), ecs=("2.7.1.1",)), GeneRecord("b")],
        ),
        (
            samples.ORTHOLOGY,
            "orthology",
            [GeneRecord("a", orthologs=("COG0001",)), GeneRecord("b", orthologs=("NOG00002",))],
        ),
        (samples.TERMS, "terms", [GeneRecord("a", terms=("GO:0000002",))]),
        (samples.PROTEIN_COG, "orthology", [GeneRecord("a", orthologs=("COG0001", "COG0002"))]),
    ],
)
def test_protein_tables(write, text, kind, genes):
    (parsed,) = read_string(write(text))
    assert parsed.record == GeneTable(f"string-{kind}", genes, "9")


def test_a_column_with_no_name_shifts_no_other(write):
    info = samples.INFO.replace("\tprotein_size", "\t")
    assert read_string(write(info))[0].record.genes == [GeneRecord("a", "sugA", "kinase")]
    links = "protein1\tprotein2\t\tcombined_score\n9.a\t9.b\t999\t800\n"
    assert edges(read_string(write(links))[0].record) == {("a", "b"): 800}


@pytest.mark.parametrize("cell", ['the "arm"', '"the ""arm"""'])
def test_a_description_keeps_its_own_quotes(write, cell):
    (parsed,) = read_string(write(samples.INFO.replace("kinase", cell)))
    assert parsed.record.genes[0].description == 'the "arm"'


def test_a_missing_column_is_named_at_the_header(refusal):
    text = f"My links\n\n{LINKS.replace('combined_', '')}"
    assert "line 3: The header has no column combined_score" in refusal(read_string, text)


def test_cog_mappings_are_split_or_filtered_by_organism(write):
    path = write(samples.COG_MAPPINGS)
    assert [parsed.record.organism for parsed in read_string(path)] == ["9", "99"]
    (parsed,) = read_string(path, organisms=["99"])
    assert parsed.record.genes == [GeneRecord("x", orthologs=("NOG12345",))]
    assert (parsed.rows, parsed.skipped) == (3, {"another organism": 2})


@pytest.mark.parametrize(
    ("start", "row"),
    [(samples.COG_MAPPINGS, "{0}.a\t1\t9\tCOG0001\tx\n"), (LINKS, "{0}.a {0}.b 900\n")],
)
def test_a_file_of_every_organism_needs_a_filter(refusal, start, row):
    assert "--taxid" in refusal(read_string, start + "".join(map(row.format, range(300))))
