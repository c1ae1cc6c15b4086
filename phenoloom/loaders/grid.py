"""The table in a sheet: its header and its rows, less titles, remarks and totals."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import median_high

from phenoloom.errors import InputError
from phenoloom.loaders.cells import MISSING
from phenoloom.loaders.files import too_large
from phenoloom.loaders.sheet import MAX_CELLS, Row, Sheet, extent, squeezed, tidy

_SAMPLE = 50  # rows, from which the header is told
_TOTALS = {"total", "totals", "grand total", "sum"}
_ID_HEADING = re.compile(
    "(sample|strain|isolate|genome|organism|tax|gene|protein|locus|query|orf)?(id|name|tag)?"
)


@dataclass(frozen=True)
class Grid:
    """A header over rows of its width, each of which starts with an id."""

    path: Path
    header_line: int
    header: list[str]
    rows: list[Row]
    skipped: Counter[str]
    notes: list[str]

    @property
    def ids(self) -> list[str]:
        ids = [tidy(row.cells[0]) for row in self.rows]
        if all(re.fullmatch(r"\d+[.,]0", id) for id in ids):  # taxids that were held as floats
            return [id[:-2] for id in ids]
        return ids

    def column(self, position: int) -> list[str]:
        return [row.cells[position] for row in self.rows]


def is_id_heading(cell: str) -> bool:
    return bool((heading := squeezed(cell)) and _ID_HEADING.fullmatch(heading))


def is_total(heading: str) -> bool:
    return heading.lower().rstrip(":") in _TOTALS


def find_header(sheet: Sheet) -> int:
    """The position of the first row that is no title: it names nearly all of the columns."""
    sample = [row.cells for row in sheet.rows[:_SAMPLE]]
    extents = [width for width in map(extent, sample) if width > 1]
    if not extents:
        cause = "This has one column. Separate the columns with tabs, commas or semicolons."
        raise InputError(sheet.path, cause, sheet.rows[0].line)
    width = median_high(extents)

    def is_header(position: int) -> bool:
        line, cells = sheet.rows[position]
        # R leaves out the name of the first column. A title has spaces, or a gap below it.
        adjoins = any(row.line == line + 1 for row in sheet.rows[position + 1 : position + 2])
        r_style = len(cells) == extent(cells) == width - 1 > 1 and " " not in tidy(cells[0])
        # Were a header that lacks its last names a title, the first sample would take its place.
        unfinished = is_id_heading(cells[0]) and 2 * extent(cells) > width
        return extent(cells) >= width or (adjoins and (r_style or unfinished))

    candidates = list(filter(is_header, range(len(sample))))
    # Over a narrow table, a title is as wide as the header.
    headed = [i for i in candidates[:5] if is_id_heading(sample[i][0])]
    return max(headed, key=lambda i: min(extent(sample[i]), width), default=candidates[0])


def read_grid(sheet: Sheet, *, ragged: bool = False) -> Grid:
    """The table below the header. A row may end early only if `ragged`."""
    notes = list(sheet.notes)
    if start := find_header(sheet):
        notes.append(f"Line {sheet.rows[start].line} is the header; what is above it is left out.")
    (header_line, names), *body = sheet.rows[start:]
    header = [tidy(name) for name in names[: extent(names)]]
    one_short = all(len(row.cells) == len(names) + 1 for row in body)
    unnamed_ids = header[0] and not is_id_heading(header[0])
    if unnamed_ids and one_short and any(row.cells[-1].strip() for row in body):
        header.insert(0, "")
        notes.append("The header is one name short, so it was read as R's: the ids have none.")

    rows: list[Row] = []
    skipped: Counter[str] = Counter()
    width = len(header)
    if width * len(body) > MAX_CELLS:
        raise too_large(sheet.path, f"{MAX_CELLS:,} cells")
    for position, (line, cells) in enumerate(body, 1 - len(body)):
        id, filled = tidy(cells[0]), extent(cells)
        if cells == names:
            skipped["the header again"] += 1
        elif filled == 1 and (len(cells) == 1 or not ragged):
            skipped["no values"] += 1
        elif position > -3 and is_total(id):
            skipped["a total"] += 1
        elif filled > width or (len(cells) < width and not ragged):
            raise InputError(
                sheet.path,
                f"This row has {max(filled, min(len(cells), width))} cells, but the header on line "
                f"{header_line} names {width}. Give each row a cell for each column, and quote "
                "any cell that holds the delimiter.",
                line,
            )
        elif not id:
            raise InputError(sheet.path, "This row has no id. Put it in the first column.", line)
        else:
            rows.append(Row(line, cells if len(cells) == width else (cells + [""] * width)[:width]))
    if not rows:
        raise InputError(sheet.path, "No rows follow the header. Check the file.", header_line)
    grid = _without_gaps(Grid(sheet.path, header_line, header, rows, skipped, notes))
    if _header_is_data(grid):
        raise InputError(
            sheet.path,
            f"This row, of {header[0]!r}, is data, by its look. Add a header that names every "
            "column; or if this is the header, name its first column `id`.",
            header_line,
        )
    return grid


def _header_is_data(grid: Grid) -> bool:
    """Whether it starts like the ids below it, or its other cells are like their values."""
    corner, *names = grid.header
    if not corner or not names or is_id_heading(corner):
        return False
    numbers = [int(name) for name in names if re.fullmatch("[0-9]{1,9}", name)]
    if len(numbers) == len(names) > 2 and all(a < b for a, b in pairwise(numbers)):
        return False  # times, doses or wells

    def shape(id: str) -> str:
        return re.sub(r"\d+", "0", id)

    ids = grid.ids[:_SAMPLE]
    like_ids = "0" in shape(corner) and 2 * [*map(shape, ids)].count(shape(corner)) > len(ids)
    counts = len(set(names)) < len(names) and sum(map(str.isdigit, names)) >= len(names) - 1 > 1
    recurring = (name in map(tidy, grid.column(i)) for i, name in enumerate(names, 1))
    # Words over a column of numbers are names, whatever the first cell is like.
    like_ids = like_ids and not all(
        name[:1].isalpha() and name.lower() not in MISSING and re.match(r"-?\d", cell.strip())
        for name, cell in zip(names, grid.rows[0].cells[1:], strict=True)
    )
    return like_ids or counts or all(recurring)


def _without_gaps(grid: Grid) -> Grid:
    """Drop the empty columns that have no name."""
    gaps = {position for position, name in enumerate(grid.header) if position and not name}
    if not gaps:
        return grid
    for position in sorted(gaps):
        if any(map(str.strip, grid.column(position))):
            cause = f"Column {position + 1} has values but no name. Name it in the header."
            raise InputError(grid.path, cause, grid.header_line)

    def closed(cells: list[str]) -> list[str]:
        return [cell for position, cell in enumerate(cells) if position not in gaps]

    rows = [Row(line, closed(cells)) for line, cells in grid.rows]
    return replace(grid, header=closed(grid.header), rows=rows)
