"""Feature tables: CSV, TSV and xlsx; GCT; Roary's and Panaroo's gene tables, and Rtab."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phenoloom.errors import InputError
from phenoloom.loaders.cells import TEXT, UnclearNumber, read_labels, read_numbers, trait_name
from phenoloom.loaders.grid import Grid, find_header, is_total, read_grid
from phenoloom.loaders.pangenome import is_pangenome, is_remark_heading, read_pangenome
from phenoloom.loaders.recognise import refuse_other_formats
from phenoloom.loaders.sheet import Row, Sheet, read_sheet, squeezed, tidy
from phenoloom.progress import count, some
from phenoloom.schema.records import FeatureTable, Parsed

_FEATURE_HEADINGS = {"gene", "geneid", "feature", "probe", "idref", "cog", "ko", "otu", "otuid"}


def read_table(path: Path, *, transpose: bool = False) -> Parsed[FeatureTable]:
    """Read a table. Its rows are samples, unless its format or `transpose` says otherwise."""
    refuse_other_formats(path, "table")
    sheet = read_sheet(path)
    marks = [re.fullmatch("#1[.,][23]", row.cells[0].strip()) for row in sheet.rows[:10]]
    if any(marks):
        start = next(position for position, mark in enumerate(marks) if mark)
        grid, table = _read_gct(replace(sheet, rows=sheet.rows[start:]))
        format = "GCT"
    elif is_pangenome(sheet.rows[find_header(sheet)].cells):
        grid = read_grid(sheet)
        genomes, present, descriptions = read_pangenome(grid)
        table = _table(grid, genomes, grid.ids, present.astype(np.float64), [], descriptions)
        format = "Roary or Panaroo gene table"
    else:
        grid, format = read_grid(sheet), sheet.format
        grid, values = _without_totals(grid, _values(sheet, grid))
        if _is_rtab(grid, values):
            format, transpose = "Rtab", True
            values[:, _remark_columns(grid)] = TEXT
            # A genome's column with words among its numbers must not pass for descriptions.
            has_numbers = np.asarray(np.isfinite(values).any(axis=0))
            _numeric(grid, values, np.ones(len(values), np.bool_), has_numbers)
        table = _features_in_rows(grid, values) if transpose else _samples_in_rows(grid, values)
    return Parsed(table, format, len(grid.rows) + grid.skipped.total(), grid.skipped, grid.notes)


def _without_totals(grid: Grid, values: NDArray[np.float64]) -> tuple[Grid, NDArray[np.float64]]:
    """Drop a last column that sums the others. One that does not may be a measurement."""
    if not is_total(grid.header[-1]) or values.shape[1] < 2:
        return grid, values
    others, totals = values[:, :-1], values[:, -1]
    has_total = np.isfinite(totals)
    sums = others.sum(axis=1, where=np.isfinite(others))
    if not has_total.any() or not np.allclose(sums[has_total], totals[has_total], rtol=1e-3):
        return grid, values
    grid.notes.append(f"The column {grid.header[-1]!r} sums the others, so it is left out.")
    rows = [Row(line, cells[:-1]) for line, cells in grid.rows]
    return replace(grid, header=grid.header[:-1], rows=rows), others


def _is_rtab(grid: Grid, values: NDArray[np.float64]) -> bool:
    if grid.header[0].lower() != "gene":
        return False
    numbers = values[np.isfinite(values) & ~_remark_columns(grid)]
    return bool(np.isin(numbers, (0, 1)).all())


def _remark_columns(grid: Grid) -> NDArray[np.bool_]:
    return np.array([is_remark_heading(heading) for heading in grid.header[1:]], np.bool_)


def _values(sheet: Sheet, grid: Grid, ignored: int = 0) -> NDArray[np.float64]:
    """All cells but the ids and `ignored` more columns. Text is infinite."""
    start = 1 + ignored
    distinct = set(chain.from_iterable(row.cells[start:] for row in grid.rows))
    try:
        numbers = read_numbers(distinct, semicolons="semicolons" in sheet.format)
    except UnclearNumber as unclear:
        line = next(row.line for row in grid.rows if unclear.cell in row.cells[start:])
        raise InputError(grid.path, f"{unclear.cell!r} {unclear.cause}.", line) from None
    values = np.full((len(grid.rows), len(grid.header) - 1), TEXT)
    for target, row in zip(values, grid.rows, strict=True):
        target[ignored:] = np.fromiter(map(numbers.__getitem__, row.cells[start:]), np.float64)
    return values


def _mostly_text(values: NDArray[np.float64], axis: int) -> NDArray[np.bool_]:
    return np.asarray(np.isinf(values).sum(axis) > np.isfinite(values).sum(axis))


def _numeric(
    grid: Grid, values: NDArray[np.float64], rows: NDArray[np.bool_], columns: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """The chosen rows and columns, in which every cell must be a number or missing."""
    for row, column in np.argwhere(np.isinf(values) & rows[:, None] & columns)[:1]:
        line, cells = grid.rows[row]
        raise InputError(
            grid.path,
            f"{cells[column + 1]!r} in column {grid.header[column + 1]!r} is not a finite number, "
            "as the cells around it are. Write a number, or NA if it is missing.",
            line,
        )
    numbers = values if rows.all() and columns.all() else values[np.ix_(rows, columns)]
    if not np.isfinite(numbers).any():
        raise InputError(grid.path, "This table has no numbers. For traits, use `load traits`.")
    return numbers


def _chosen(names: Sequence[str], chosen: NDArray[np.bool_]) -> list[str]:
    return [names[position] for position in np.flatnonzero(chosen).tolist()]


def _samples_in_rows(grid: Grid, values: NDArray[np.float64]) -> FeatureTable:
    text = _mostly_text(values, axis=0)
    _check_ids(grid)
    numbers = _numeric(grid, values, np.ones(len(values), np.bool_), ~text)
    traits = [(grid.header[i + 1], grid.column(i + 1)) for i in np.flatnonzero(text).tolist()]
    return _table(grid, grid.ids, _chosen(grid.header[1:], ~text), numbers, traits, [])


def _check_ids(grid: Grid) -> None:
    lines: dict[str, int] = {}
    for id, row in zip(grid.ids, grid.rows, strict=True):
        if lines.setdefault(id, row.line) != row.line:
            raise InputError(
                grid.path,
                f"The sample {id!r} is on line {lines[id]} too. Give each sample an id of its own "
                "in the first column, or add --transpose if the rows are features.",
                row.line,
            )
    first = f"The first column, {grid.header[0]!r}, was read as the samples' ids"
    if all(re.fullmatch(r"-?\d+(?:[.,]\d+)?", id) for id in lines) and not all(
        map(str.isdigit, lines)
    ):
        grid.notes.append(f"{first}, though it looks like a measurement. If it is, add ids.")
    elif squeezed(grid.header[0]) in _FEATURE_HEADINGS:
        grid.notes.append(f"{first}. If the rows are features, add --transpose.")


def _features_in_rows(
    grid: Grid, values: NDArray[np.float64], described: int | None = None, labelled: int = 0
) -> FeatureTable:
    """Columns of text describe the features, and rows of text are traits.

    GCT states how many there are: the first `described` columns and `labelled` rows.
    """
    if described is None:
        samples = ~_mostly_text(values, axis=0)
        features = ~_mostly_text(values[:, samples], axis=1)
        if words := _chosen(grid.header[1:], ~samples):
            grid.notes.append(f"Not read as samples, since they hold words: {some(words)}.")
    else:
        samples = np.arange(values.shape[1]) >= described
        features = np.arange(len(values)) >= labelled
    numbers = _numeric(grid, values, features, samples).T
    ids = grid.ids
    traits = [(ids[i], _chosen(grid.rows[i].cells[1:], samples)) for i in np.flatnonzero(~features)]
    descriptions = (
        [] if samples.all() else _chosen(grid.column(int(samples.argmin()) + 1), features)
    )
    names = _chosen(grid.header[1:], samples)
    return _table(grid, names, _chosen(ids, features), numbers, traits, descriptions)


def _read_gct(sheet: Sheet) -> tuple[Grid, FeatureTable]:
    """Line 2 counts the features and samples; in 1.3, also the columns and rows of metadata."""
    counts = " ".join(sheet.rows[1].cells).split() if len(sheet.rows) > 2 else []
    if len(counts) not in (2, 4) or not all(n.isdecimal() and len(n) < 10 for n in counts):
        cause = "GCT's second line counts the rows and the samples, and a header follows. Add them."
        raise InputError(sheet.path, cause, sheet.rows[0].line + 1)
    features, samples, described, labelled = [*map(int, counts), 1, 0][:4]
    grid = read_grid(replace(sheet, rows=sheet.rows[2:]))
    found = (len(grid.rows) - labelled, len(grid.header) - 1 - described)
    if found != (features, samples):
        raise InputError(
            sheet.path,
            f"This states {features:,} rows of {samples:,} samples, but {found[0]:,} of "
            f"{found[1]:,} follow. Get the whole file, or mend the counts.",
            sheet.rows[1].line,
        )
    return grid, _features_in_rows(grid, _values(sheet, grid, described), described, labelled)


def _table(
    grid: Grid,
    samples: list[str],
    features: list[str],
    values: NDArray[np.float64],
    traits: list[tuple[str, list[str]]],
    descriptions: list[str],
) -> FeatureTable:
    traits = [(trait_name(heading), cells) for heading, cells in traits]
    for kind, names in (("samples", samples), ("traits", [name for name, _ in traits])):
        for name, times in Counter(names).most_common(1):
            if times > 1:
                cause = f"{times} {kind} are named {name!r}. Give each a name of its own."
                raise InputError(
                    grid.path, cause, grid.header_line if name in grid.header else None
                )
    if gaps := int(np.isnan(values).sum()):
        grid.notes.append(f"Missing: {count(gaps, 'value')} of {values.size:,}.")
    return FeatureTable(
        samples,
        _numbered(features, grid.notes),
        np.ascontiguousarray(values),
        {name: read_labels(name, cells, grid.notes) for name, cells in traits},
        [tidy(description) for description in descriptions],
    )


def _numbered(features: list[str], notes: list[str]) -> list[str]:
    """Tell apart features of one name, as two probes of a gene are: `TP53`, `TP53#2`."""
    taken = set(features)
    if len(taken) == len(features):
        return features
    seen: Counter[str] = Counter()
    numbered, renamed = [], []
    for feature in features:
        seen[feature] += 1
        if seen[feature] > 1:
            while f"{feature}#{seen[feature]}" in taken:
                seen[feature] += 1
            feature = f"{feature}#{seen[feature]}"
            renamed.append(feature)
        numbered.append(feature)
    notes.append(f"Numbered {count(len(renamed), 'repeated feature name')}, as in {renamed[0]!r}.")
    return numbered
