import bz2
import gzip
import io
import lzma
import zipfile

import pytest
from xopen import xopen

from phenoloom.errors import InputError
from phenoloom.loaders import files, sheet, xlsx
from tests.loaders import samples
from tests.loaders.samples import KGML, READERS, SAMPLES, workbook

EVERY_SAMPLE = [
    pytest.param(command, text, id=f"{command}-{position}")
    for command, texts in SAMPLES.items()
    for position, text in enumerate(texts)
]


def zstd(content):
    with xopen(packed := io.BytesIO(), "wb", format="zst", threads=0) as file:
        file.write(content)
    assert packed.getvalue().startswith(b"\x28\xb5\x2f\xfd")
    return packed.getvalue()


COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress, zstd]


@pytest.mark.parametrize(("command", "text"), EVERY_SAMPLE)
def test_compression_and_windows_change_nothing_whatever_the_name(write, command, text):
    plain = text.encode()
    windows = text.replace("\r", "").replace("\n", "\r\n").encode("utf-8-sig")
    forms = [plain, windows, *(pack(plain) for pack in COMPRESSORS)]
    assert len({repr(READERS[command](write(form, "input.gz"))) for form in forms}) == 1


@pytest.mark.parametrize("pack", COMPRESSORS)
def test_joined_streams_are_read_to_the_end_and_a_cut_one_is_refused(write, refusal, pack):
    joined = pack(b"g1\tK00001\n") + pack(b"g2\tK00002\n")
    assert [gene.id for gene in READERS["genome"](write(joined)).record.genes] == ["g1", "g2"]
    assert "cut short" in refusal(READERS["genome"], joined[:-5])


@pytest.mark.parametrize("command", READERS)
def test_missing_empty_and_cut_files(refusal, tmp_path, command):
    read = READERS[command]
    with pytest.raises(InputError, match="No such file"):
        read(tmp_path / "absent")
    assert "empty" in refusal(read, "\n")
    assert "cut short" in refusal(read, gzip.compress(SAMPLES[command][0].encode())[:-9])
    assert "tree" in refusal(read, "(('a', 'b'), 'c');\n")
    assert "web page" in refusal(read, "<!DOCTYPE html><html>Not found</html>")


@pytest.mark.parametrize(
    ("right", "text"),
    [
        ("go", samples.OBO),
        ("go", samples.EC2GO),
        ("go", samples.KEGG_REACTION2GO),
        ("kegg", KGML),
        ("kegg", samples.KEGG_LINKS),
        ("genome", samples.GAF),
        ("genome", samples.eggnog("2.1")),
        ("sbml", samples.SBML_FBC),
        ("string", samples.LINKS),
        ("string", samples.ORTHOLOGY),
        ("string", samples.COG_MAPPINGS),
        ("table", samples.GCT),
        ("traits", samples.CLS),
    ],
    ids=lambda value: value[:6],
)
def test_the_wrong_command_names_the_right_one(refusal, right, text):
    for command in READERS.keys() - {right}:
        assert f"`phenoloom load {right}`" in refusal(READERS[command], text)


@pytest.mark.parametrize("gap", ["\t", "\n", "\nof some\n"])
@pytest.mark.parametrize(
    ("command", "text", "line"),
    [
        ("genome", samples.eggnog("2.1"), 3),
        ("genome", samples.INTERPROSCAN, 2),
        ("string", samples.INFO, 2),
    ],
    ids=["eggnog", "interproscan", "string"],
)
def test_a_break_typed_into_a_tools_output_shifts_no_column(refusal, command, text, line, gap):
    message = refusal(READERS[command], text.replace("kinase", f'"kinase{gap}sugars"'))
    assert f"line {line}: A quoted cell holds" in message


def test_a_dtd_is_not_read(write):
    dtd = write('<!ATTLIST pathway title CDATA "from the DTD"> broken', "pathway.dtd")
    text = KGML.replace("pathway.dtd", dtd.as_uri()).replace('title="Sugars"', "")
    assert READERS["kegg"](write(text)).record.name == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-7"])
def test_an_entity_is_refused(refusal, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE a [<!ENTITY e "x">]><a b="&e;"/>'
    content = text.encode(encoding)
    if encoding == "utf-7":
        content = content.replace(b"<!ENTITY", b"+ADw-!ENTITY")
    assert "entities are never read" in refusal(files.read_xml, content)


def test_deep_or_cut_xml(refusal):
    assert "256 nested" in refusal(files.read_xml, "<a>" * 300 + "</a>" * 300)
    assert "line 5: The XML is cut short" in refusal(READERS["kegg"], KGML[:260])


@pytest.mark.parametrize(
    ("module", "limit", "command", "content"),
    [
        (files, "MAX_XML", "kegg", KGML),
        (files, "MAX_TEXT", "genome", samples.GAF),
        (files, "MAX_LINES", "genome", samples.GAF),
        (files, "MAX_LINE", "string", samples.LINKS + "x" * (files.MEGABYTE + 9)),
        (sheet, "MAX_SHEET", "table", samples.TABLE),
        (sheet, "MAX_CELLS", "table", samples.TABLE),
        (xlsx, "MAX_CELLS", "table", workbook([["id", "x"], ["a", 1], ["b", 2]])),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_limits(refusal, monkeypatch, module, limit, command, content):
    monkeypatch.setattr(module, limit, 5)
    assert "past the limit" in refusal(READERS[command], content)


def test_a_zip_that_is_no_workbook(refusal):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", samples.TABLE)
    assert "Unzip it" in refusal(READERS["table"], content.getvalue())
