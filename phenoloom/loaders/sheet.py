"""Rows of cells from CSV, TSV or xlsx, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from phenoloom.errors import InputError
from phenoloom.loaders.files import (
    MAX_LINES,
    MEGABYTE,
    read_bytes,
    read_head,
    read_lines,
    too_large,
)

MAX_SHEET = 512 * MEGABYTE
MAX_CELLS = 100_000_000
_SAMPLE = 50  # rows, from which the delimiter is told
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]  # what Excel writes


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """The rows that are not blank."""

    path: Path
    format: str
    rows: list[Row]
    notes: list[str]


def tidy(cell: str) -> str:
    """A label without stray or invisible spaces, and with its accents composed."""
    visible = cell.replace("\u200b", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def squeezed(heading: str) -> str:
    """A heading's letters and digits in lower case, however it was punctuated."""
    return re.sub(r"[\W_]", "", heading.lower())


def read_sheet(path: Path) -> Sheet:
    from charset_normalizer import from_bytes

    content = read_bytes(path, MAX_SHEET)
    if content.startswith(b"PK\x03\x04"):
        from phenoloom.loaders.xlsx import read_xlsx

        numbered, notes = read_xlsx(path, content, MAX_SHEET)
        return Sheet(path, "xlsx", _filled(path, numbered), notes)
    # No chunk is weighed as prose: by that test, a lone minus sign makes UTF-8 look unlikely.
    decoded = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(path, "This is not xlsx, and has bytes that are no text. Save it as CSV.")
    delimiter = _delimiter(text)
    if text.count(delimiter) > MAX_CELLS or max(map(text.count, "\r\n")) > MAX_LINES:
        raise too_large(path, f"{MAX_CELLS:,} cells or {MAX_LINES:,} rows")
    format = {"\t": "TSV", ",": "CSV", ";": "CSV with semicolons"}.get(delimiter, "text table")
    return Sheet(path, format, _filled(path, _split(path, text, delimiter)), [])


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows of a tool's output, in which a quote is text, or of a spreadsheet's copy."""
    head = read_head(path)
    if "\t" not in head or "\0" in head:
        return iter(read_sheet(path).rows)
    return read_tabbed(path)


def read_tabbed(path: Path, *, limited: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows, split at every tab. Tools leave stray quotes, so none joins two cells."""
    opened = 0  # the line of the last cell, if that opened a quote and did not close it
    for number, line in read_lines(path, limited=limited):
        cells = line.replace("\xa0", " ").split("\t")
        if '"' in line:
            for cell in cells:
                unpaired = cell.count('"') % 2
                if opened and unpaired and cell[-1] == '"':
                    cause = "A quoted cell holds a tab or a line break. Put a space in its place."
                    raise InputError(path, cause, opened)
                opened = number if unpaired and cell[0] == '"' else 0
            cells = [_unquoted(cell) for cell in cells]
        elif len(cells) > 1:
            opened = 0
        yield number, cells


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[1:][-1:] == '"' else cell


def _delimiter(text: str) -> str:
    """The delimiter that gives the most rows one width. Of equals, the least likely in a cell."""
    sample = list(islice(filter(str.strip, io.StringIO(text[: 4 * MEGABYTE], None)), _SAMPLE))
    unquoted = ["".join(line.split('"')[::2]) for line in sample if line[0] != "#"] or sample

    def agreeing_rows(delimiter: str) -> int:
        widths = Counter(line.count(delimiter) for line in unquoted if delimiter in line)
        return max(widths.values(), default=0)

    best = max("\t;,", key=agreeing_rows)
    return best if agreeing_rows(best) else max("\t| ", key=agreeing_rows)


def _split(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # A quote that is never closed swallows this last, empty row too.
    last_row = delimiter * 2 + "\n"
    lines = chain(io.StringIO(text, None), ["\n", last_row])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A cell may hold line breaks, but one that holds whole rows has a stray quote.
            if reader.line_num > line and any(
                "\n" in cell and (cell.count(delimiter) >= len(cells) or cell.endswith(last_row))
                for cell in cells
            ):
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        cause = "A quote is never closed, or a cell is past 131,072 characters. Mend the cell."
        raise InputError(path, cause, line) from None


def _filled(path: Path, numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows, size = [], 0
    for line, cells in numbered:
        size += len(cells)
        if size > MAX_CELLS:
            raise too_large(path, f"{MAX_CELLS:,} cells")
        if any(map(str.strip, cells)):
            rows.append(Row(line, cells))
    if not rows:
        raise InputError(path, "Every cell is empty. Check the step that wrote the file.")
    # A table need not start in column A.
    margin = min(next(i for i, cell in enumerate(r.cells) if cell.strip()) for r in rows)
    return [Row(line, cells[margin:]) for line, cells in rows] if margin else rows


def extent(cells: list[str]) -> int:
    """The width of a row, less its empty cells at the right."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)
