import csv
import io
import unicodedata

import numpy as np
import pytest

from phenoloom.loaders.names import read_names
from phenoloom.loaders.table import read_table
from phenoloom.loaders.traits import read_traits
from phenoloom.schema.records import Traits
from tests.loaders import samples
from tests.loaders.samples import CLS, TABLE, TRAITS, workbook


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def typed(cell):
    try:
        return float(cell)
    except ValueError:
        return cell or None


def with_decimal_commas(rows):
    return [[c.replace(".", ",") if isinstance(typed(c), float) else c for c in r] for r in rows]


RESAVED = {
    "byte-order mark": lambda rows: saved(rows).encode("utf-8-sig"),
    "decomposed accents": lambda rows: unicodedata.normalize("NFD", saved(rows)),
    "Windows-1252": lambda rows: saved(rows).encode("cp1252"),
    "Excel's Unicode text": lambda rows: saved(rows, delimiter="\t").encode("utf-16"),
    "old Mac line ends": lambda rows: saved(rows, lineterminator="\r"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "semicolons": lambda rows: saved(with_decimal_commas(rows), delimiter=";"),
    "tabs and decimal commas": lambda rows: saved(with_decimal_commas(rows), delimiter="\t"),
    "blank rows": lambda rows: saved([[], *(r for row in rows for r in (row, [""] * len(row)))]),
    "stray spaces": lambda rows: saved([[f" {cell}\u00a0" for cell in row] for row in rows]),
    "empty margins": lambda rows: saved([["", *row, "", ""] for row in rows]),
    "xlsx": lambda rows: workbook([], [list(map(typed, row)) for row in rows]),
    "title": lambda rows: saved([["Table 1: strains, by site"], [], *rows]),
    "padded title": lambda rows: saved([["Table 1"] + [""] * (len(rows[-1]) - 1), *rows]),
    "Excel's sep line": lambda rows: "sep=;\n" + saved(rows, delimiter=";"),
}


def contents(record):
    if not hasattr(record, "values"):
        return record
    return {**vars(record), "values": np.nan_to_num(record.values, nan=-99).tolist()}


@pytest.mark.parametrize("change", RESAVED)
@pytest.mark.parametrize(
    ("read", "sample"),
    [
        *((read_table, name) for name in ("TABLE", "GCT", "GCT_1_3", "ROARY", "PANAROO", "RTAB")),
        (read_traits, "TRAITS"),
        (read_traits, "SCOARY"),
        (read_names, "COG_NAMES"),
    ],
)
def test_a_resaved_table_gives_the_clean_ones_result(write, read, sample, change):
    text = getattr(samples, sample)
    delimiter = "," if "," in text.splitlines()[0] else "\t"
    resaved = RESAVED[change](list(csv.reader(io.StringIO(text), delimiter=delimiter)))
    assert contents(read(write(resaved, "copy")).record) == contents(read(write(text)).record)


def test_text_columns_become_traits(write):
    assert contents(read_table(write(TABLE)).record) == {
        "samples": ["s1", "sé", "s3"],
        "features": ["x", "y"],
        "values": [[1.5, 1200], [-2.25, -99], [0, 3]],
        "traits": {"kind": ["yes", "no", "yes"]},
        "descriptions": [],
    }


def test_a_transposed_table_has_traits_in_rows(write):
    turned = saved(zip(*csv.reader(io.StringIO(TABLE)), strict=True))
    found = read_table(write(turned, "turned"), transpose=True).record
    assert contents(found) == contents(read_table(write(TABLE)).record)


def test_rs_header_has_no_name_for_the_ids(write):
    found = read_table(write(TABLE.removeprefix("id,"), "r")).record
    assert contents(found) == contents(read_table(write(TABLE)).record)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "1,000"], [1234.5, 1000]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1 234,5", "0,125"], [1234.5, 0.125]),
        (["\u22121.5", "50%"], [-1.5, 0.5]),
        (["1E3", "#N/A"], [1000, -99]),
    ],
)
def test_spellings_of_numbers(write, cells, numbers):
    text = saved([["id", "x", "y"], ["s1", *cells]], delimiter="\t")
    assert contents(read_table(write(text)).record)["values"] == [numbers]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("s4,no,1.5x,1", "'1.5x' in column 'x'"),
        ("s4,no,inf,1", "'inf' in column 'x'"),
        ("s4,no,1_0,1", "'1_0' in column 'x'"),
        ('s4,no,"1,5",1', "decimal mark"),
        ("s4,no,1", "3 cells"),
        ("s4,no,1,5,1", "5 cells"),
        (",no,1,1", "no id"),
        ("s1,no,1,1", "'s1' is on line 2 too"),
        ('s4,"no,1,1\ns5,no,1,1\ns6,no,1,1', "quote"),
    ],
)
def test_a_bad_cell_or_row_is_named(refusal, row, cause):
    message = refusal(read_table, f"{TABLE}{row}\n")
    assert "line 5" in message and cause in message


def test_a_comma_that_may_be_either_mark_is_not_guessed(refusal):
    assert "'1,234' may have" in refusal(read_table, "id\tx\ns1\t1,234\ns2\t7\n")


@pytest.mark.parametrize("transpose", [False, True])
def test_a_column_of_totals_is_left_out_if_it_adds_up(write, transpose):
    def names(total):
        text = f"id,a,b,Total\nx,1,2,3\ny,4,NA,{total}\n"
        table = read_table(write(text), transpose=transpose).record
        return table.samples if transpose else table.features

    assert names(4) == ["a", "b"]
    assert names(5) == ["a", "b", "Total"]


@pytest.mark.parametrize(
    "text",
    ["plate,1,2,3\nA,1,0,3\nB,0,2,1\n", "0,geneA,geneB\n1,1.5,2\n2,2.5,3\n"],
    ids=["numbered columns", "a number in the corner"],
)
def test_a_header_may_hold_numbers(write, text):
    table = read_table(write(text)).record
    assert table.features == text.split()[0].split(",")[1:] and len(table.samples) == 2


def test_words_in_an_rtab_do_not_cost_it_a_genome(write, refusal):
    rows = ["Gene\tA\tB", "g1\t1\tabsent", "g2\t0\tabsent", "g3\t1\t1"]
    assert "'absent' in column 'B'" in refusal(read_table, "\n".join(rows))


def test_totals_and_remarks_are_skipped_and_counted(write):
    parsed = read_table(write(f"{TABLE}Total,,-0.75,1203\nCounted in May\n"))
    assert parsed.record.samples == ["s1", "sé", "s3"]
    assert (parsed.rows, parsed.skipped) == (5, {"a total": 1, "no values": 1})


def test_features_of_one_name_are_numbered(write):
    parsed = read_table(write("id,x,x,x#2\ns1,1,2,3\n"))
    assert parsed.record.features == ["x", "x#3", "x#2"] and "x#3" in parsed.notes[0]


def test_gct_has_samples_in_columns_and_metadata_by_count(write):
    old, new = (read_table(write(text)).record for text in (samples.GCT, samples.GCT_1_3))
    assert contents(old)["values"] == [[1, 4], [2, -99], [3, 6]]
    assert (old.features, old.descriptions) == (["x", "y"], ["12", "na"])
    assert (new.values.tolist(), new.traits) == ([[0.5], [0.25]], {"dose": ["1", "2"]})


def test_a_gct_that_was_cut_short_is_refused(refusal):
    assert "states 2 rows" in refusal(read_table, samples.GCT.rpartition("y")[0])


def test_a_dash_is_missing_unless_the_column_has_a_plus(write):
    columns = {"genus": ["Aus", "Bus", "Aus"], "motile": ["yes", "no", ""], "gram": ["+", "-", "+"]}
    names = ["Aus é", "Bus b", "Aus c"]
    assert read_traits(write(TRAITS)).record == Traits(["1", "2", "3"], columns, names)
    assert read_traits(write(samples.SCOARY)).record.columns == {
        "resistant": ["1", "0", "", "", ""]
    }


def test_labels_that_look_equal_are_equal(write):
    text = "ID,Genus,motile,n\n1.0,Aus,YES,1.0\n2.0,aus\u200b,Yes ,0.0\n3.0,Aus,n/a\n"
    columns = {"genus": ["Aus"] * 3, "motile": ["yes", "yes", ""], "n": ["1", "0", ""]}
    assert read_traits(write(text)).record == Traits(["1", "2", "3"], columns)


def test_an_id_may_repeat_only_with_the_same_values(write, refusal):
    assert read_traits(write(TRAITS + "2,Bus b,Bus,no,-\n")).record.ids == ["1", "2", "3"]
    assert "line 5: '2' has other values on line 3" in refusal(read_traits, TRAITS + "2,B,B,no,-\n")


@pytest.mark.parametrize("title", ["Strains, by site\n", "Exported,2030\nBy,me\n\n"])
@pytest.mark.parametrize("table", ["Strain,a\ns1,x\ns2,y\n", "Sample ID,a,b\ns1,x,x\ns2,y,y\n"])
def test_a_title_as_wide_as_the_table_is_not_its_header(write, title, table):
    assert read_traits(write(title + table)).record == read_traits(write(table)).record


def test_a_header_that_lacks_its_last_name_is_not_read_as_rs(refusal):
    assert "line 2: This row has 4 cells" in refusal(read_table, TABLE.replace(",y\n", "\n"))


def test_a_quote_that_runs_to_the_end_is_refused(refusal):
    assert "line 3: A quote is never closed" in refusal(read_traits, 'id,a,b\ns1,x,x\ns2,x,"y\n')


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_table, "Aus,yes,0,1,1\nBus,no,1,0,1\n"),
        (read_table, "s1,1.5,2.5\ns2,0.5,7\ns10,3,4\n"),
        (read_traits, "Aus,yes\nBus,no\nCus,yes\n"),
        (read_traits, "511145,Aus a,yes\n224308,Bus b,no\n"),
    ],
)
def test_a_table_with_no_header_is_refused(refusal, read, text):
    message = refusal(read, text)
    assert "line 1" in message and "Add a header" in message


def test_a_header_may_look_a_little_like_data(write):
    assert read_table(write("well,0,1.5\nw1,7,8\nw2,9,9\n")).record.features == ["0", "1.5"]
    traits = read_traits(write("id,motile\ns1,motile\ns2,sessile\n")).record
    assert traits.columns == {"motile": ["motile", "sessile"]}


def test_a_header_with_an_unnamed_last_column_is_no_title(refusal):
    text = "strain,x,y,\nAus,1,2,checked\nBus,3,4,lost\nCus,5,6,new\n"
    assert "line 2: This row has 4 cells, but the header on line 1" in refusal(read_table, text)


def test_a_repeated_heading_is_named_by_its_line(refusal):
    assert "line 3: Two columns" in refusal(read_traits, "Title\n\nid,a,a\ns1,x,y\n")
    assert "line 1: 2 samples" in refusal(read_table, "Gene,s1,s1\na,1,0\n")


def test_cls_names_with_spaces_are_not_split_into_other_classes(refusal):
    message = refusal(read_traits, "3 2 1\n# B cell T cell\n0 1 0\n", samples="abc")
    assert "line 2: This has 4 names for 2 classes" in message


@pytest.mark.parametrize("labels", ["1 0\t1", "2 1 2", "AML ALL\nAML", "aml all aml"])
def test_cls_labels_are_names_or_count_through_them(write, labels):
    parsed = read_traits(write(f"3 2 1\r\n# ALL AML\r\n{labels}"), samples=["a", "b", "c"])
    assert parsed.record == Traits(["a", "b", "c"], {"phenotype": ["AML", "ALL", "AML"]})


def test_cls_reports_its_mapping_and_needs_its_table(write, refusal):
    assert read_traits(write(CLS), samples="abc").notes == ["Of the labels, 0 is ALL, 1 is AML."]
    assert "--dataset" in refusal(read_traits, CLS)
    assert "the dataset has 2" in refusal(read_traits, CLS, samples="ab")


@pytest.mark.parametrize("text", ["COG0002\tNS\tPump\tpmp\t\t1\t2ABC\n", "COG0002,Pump,NS\n"])
def test_cog_names_in_either_order_of_columns(write, text):
    names = read_names(write(text)).record
    assert (names.names, names.categories) == ({"COG0002": "Pump"}, {"COG0002": "NS"})
