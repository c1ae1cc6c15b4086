"""Roary's and Panaroo's gene tables: which columns are genomes, and which families each has.

Nothing in the header marks a genome, and curators add columns of their own. So a column is judged
by its cells, and against the count of isolates where the table has one.
"""

import re
from collections import Counter
from itertools import compress, islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from phenoloom.errors import InputError
from phenoloom.loaders.cells import MISSING
from phenoloom.loaders.grid import Grid
from phenoloom.loaders.ids import COG_ID, GO_ID, KO_ID
from phenoloom.loaders.sheet import squeezed

# Roary's summary columns. Panaroo has two of them, and once swapped two others.
_SUMMARIES = {
    "nonuniquegenename",
    "annotation",
    "noisolates",
    "nosequences",
    "avgsequencesperisolate",
    "genomefragment",
    "orderwithinfragment",
    "accessoryfragment",
    "accessoryorderwithfragment",
    "qc",
    "mingroupsizenuc",
    "maxgroupsizenuc",
    "avggroupsizenuc",
}
_REMARK_HEADING = re.compile("(?:curators?|my)?(?:note|remark|comment|description|product)s?")
_ABSENT = MISSING | {"0", "0.0", "0,0", "no", "false", "absent", "none"}
_MARK = re.compile(r".|\d+(?:[.,]\d+)?|yes|true|present")
_SAMPLE = 200  # filled cells, from which a column is judged

Content = Literal["nothing", "marks", "gene ids", "words", "remarks"]


def is_pangenome(header: list[str]) -> bool:
    return "nonuniquegenename" in map(squeezed, header[:20])


def is_remark_heading(heading: str) -> bool:
    return bool(_REMARK_HEADING.fullmatch(squeezed(heading)))


def read_pangenome(grid: Grid) -> tuple[list[str], NDArray[np.bool_], list[str]]:
    """The genomes, whether each has each family, and the families' descriptions."""
    headings = [squeezed(heading) for heading in grid.header]
    if "gene" in headings[1:] and headings[0] != "gene":
        cause = "The column `Gene` is not the first. Move it back."
        raise InputError(grid.path, cause, grid.header_line)
    present = {
        position: np.array([cell.strip().lower() not in _ABSENT for cell in grid.column(position)])
        for position, heading in enumerate(headings)
        if position and heading not in _SUMMARIES
    }
    isolates = _isolates(grid, headings)
    candidates = {i: filled for i, filled in present.items() if not is_remark_heading(headings[i])}
    counts_agree = np.all(sum(candidates.values()) == isolates)
    genomes = list(candidates) if counts_agree else _genomes(grid, candidates)
    if not genomes:
        cause = "No genome has a column. Check the step that wrote the file."
        raise InputError(grid.path, cause, grid.header_line)

    names = [grid.header[position] for position in genomes]
    matrix = np.array([present[position] for position in genomes])
    _check_isolates(grid, names, matrix, isolates)
    if others := [grid.header[position] for position in sorted(present.keys() - genomes)]:
        grid.notes.append(f"Left out, as no genome: {', '.join(map(repr, others))}.")
    if empty := [name for name, genes in zip(names, matrix, strict=True) if not genes.any()]:
        grid.notes.append(
            f"Read as a genome, though it has no gene: {', '.join(map(repr, empty))}."
        )
    descriptions = grid.column(headings.index("annotation")) if "annotation" in headings else []
    return names, matrix, descriptions


def _isolates(grid: Grid, headings: list[str]) -> NDArray[np.float64]:
    """How many genomes each row says that it is in, or NaN."""
    if "noisolates" not in headings:
        return np.full(len(grid.rows), np.nan)
    counts = (
        re.fullmatch(r"([0-9]+)(?:[.,]0+)?", cell.strip())
        for cell in grid.column(headings.index("noisolates"))
    )
    return np.array([float(count[1]) if count else np.nan for count in counts])


def _genomes(grid: Grid, present: dict[int, NDArray[np.bool_]]) -> list[int]:
    """The columns that are not remarks. One that is unlike most of the others is an error."""
    contents = {position: _content(grid, position, filled) for position, filled in present.items()}
    contents = {position: content for position, content in contents.items() if content != "remarks"}
    votes = Counter(content for content in contents.values() if content != "nothing")
    for usual, columns in votes.most_common(1):
        for position, content in contents.items():
            if 2 * columns > votes.total() and content not in (usual, "nothing"):
                line, cells = grid.rows[int(present[position].argmax())]
                raise InputError(
                    grid.path,
                    f"Column {grid.header[position]!r} has {content}, such as {cells[position]!r}, "
                    f"where the genomes have {usual}. If it is no genome, remove it or name it "
                    "Notes. If it is one, write 1 for each gene in every genome.",
                    line,
                )
    return list(contents)


def _content(grid: Grid, position: int, filled: NDArray[np.bool_]) -> Content:
    cells = [row.cells[position].strip() for row in islice(compress(grid.rows, filled), _SAMPLE)]
    if not cells:
        return "nothing"
    if all(_MARK.fullmatch(cell.lower()) for cell in cells):
        return "marks"
    # A gene is in one family, so its id does not recur.
    if 2 * len(set(cells)) <= len(cells) or 2 * sum(map(_is_remark, cells)) > len(cells):
        return "remarks"
    return "gene ids" if any(map(_has_digit, cells)) else "words"


def _is_remark(cell: str) -> bool:
    """Whether a cell is a phrase or names a function. Roary sets paralogues apart with tabs."""
    if " " in cell:
        return not all(map(_has_digit, cell.split()))
    # One of Prokka's random locus tags may start like a group's id: ENOGHJKL_00001.
    return "_" not in cell and any(id.search(cell) for id in (COG_ID, GO_ID, KO_ID))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _check_isolates(
    grid: Grid, names: list[str], matrix: NDArray[np.bool_], isolates: NDArray[np.float64]
) -> None:
    """Refuse a column that the counts leave out. Too few columns are a subset of the genomes."""
    found = matrix.sum(axis=0)
    excess, stated = found > isolates, ~np.isnan(isolates)
    if not excess.any():
        return
    row = int(excess.argmax())
    mismatch = f"has genes in {found[row]:,} columns, but No. isolates is {isolates[row]:,.0f}"
    uncounted = (matrix & excess).any(axis=1) & ~(matrix & stated & ~excess).any(axis=1)
    if not uncounted.any():
        grid.notes.append(f"Line {grid.rows[row].line} {mismatch}. The columns were believed.")
        return
    # The fullest of them explains the most rows. Of equals, the last is likeliest to be added.
    _, suspect = max((int(matrix[i].sum()), int(i)) for i in np.flatnonzero(uncounted))
    raise InputError(
        grid.path,
        f"This row {mismatch}. Remove each column that is no genome, perhaps "
        f"{names[suspect]!r}. If you added genomes, remove No. isolates.",
        grid.rows[row].line,
    )
