"""Traits and lineage: a table with an id in its first column, as Scoary's is, or a CLS file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from phenoloom.errors import InputError
from phenoloom.loaders.cells import read_labels, trait_name
from phenoloom.loaders.files import read_head, read_lines
from phenoloom.loaders.grid import Grid, read_grid
from phenoloom.loaders.recognise import refuse_other_formats
from phenoloom.loaders.sheet import read_sheet, tidy
from phenoloom.schema.records import Parsed, Traits

CLS_TRAIT = "phenotype"  # `class` is a taxonomic rank
MAX_TRAITS = 2_000


def read_traits(path: Path, *, samples: Sequence[str] | None = None) -> Parsed[Traits]:
    """Read a trait file. `samples` are a dataset's ids in order, which a CLS file lacks."""
    refuse_other_formats(path, "traits")
    head = read_head(path)
    if head.lstrip().startswith("#numeric"):
        raise InputError(path, "This CLS file is continuous. Cut its values into classes.", 1)
    if re.match(r"\s*\d+[ \t]+\d+[ \t]+1[ \t]*\n", head) and re.match(r"\s*.*\n\s*#", head):
        return _read_cls(path, samples)

    sheet = read_sheet(path)
    grid = read_grid(sheet, ragged=True)
    if len(grid.header) > MAX_TRAITS + 1:
        cause = f"This is past the limit of {MAX_TRAITS:,} traits. For features, use `load table`."
        raise InputError(path, cause, grid.header_line)
    rows = len(grid.rows) + grid.skipped.total()
    grid = _without_repeats(grid)
    columns: dict[str, list[str]] = {}
    names: list[str] = []
    for position, heading in enumerate(grid.header[1:], 1):
        if (trait := trait_name(heading)) in columns:
            cause = f"Two columns are named {heading!r}. Rename one."
            raise InputError(path, cause, grid.header_line)
        if heading.lower() == "name":
            names = [tidy(cell) for cell in grid.column(position)]
        else:
            columns[trait] = read_labels(trait, grid.column(position), grid.notes)
    traits = Traits(grid.ids, columns, names)
    return Parsed(traits, f"trait table ({sheet.format})", rows, grid.skipped, grid.notes)


def _without_repeats(grid: Grid) -> Grid:
    kept = {}
    for id, row in zip(grid.ids, grid.rows, strict=True):
        if id not in kept:
            kept[id] = row
        elif list(map(tidy, row.cells)) == list(map(tidy, kept[id].cells)):
            grid.skipped["a repeat of an earlier row"] += 1
        else:
            cause = (
                f"{id!r} has other values on line {kept[id].line}. "
                "Give each id one row, with the id in the first column."
            )
            raise InputError(grid.path, cause, row.line)
    return replace(grid, rows=list(kept.values()))


def _read_cls(path: Path, samples: Sequence[str] | None) -> Parsed[Traits]:
    (counts_line, counts), (names_line, names_text), *rest = read_lines(path)
    size, classes_stated, _ = (number.lstrip("0") for number in counts.split())
    names = names_text.strip().removeprefix("#").split()
    labels = [label for _, line in rest for label in line.split()]
    if size != str(len(labels)):
        cause = f"This states {size or 0} samples but labels {len(labels)}. Mend the file."
        raise InputError(path, cause, counts_line)
    if samples is None:
        cause = "A CLS file has no sample ids. Load its table first, and name that with --dataset."
        raise InputError(path, cause)
    if len(samples) != len(labels):
        raise InputError(
            path,
            f"This labels {len(labels)} samples, but the dataset has {len(samples)}. "
            "Load the table that it belongs to, and name that with --dataset.",
        )

    met = list(dict.fromkeys(labels))
    if len(met) > len(names):
        cause = f"This names {len(names)} classes, but {len(met)} labels occur. Name each."
        raise InputError(path, cause, names_line)
    notes = []
    classes = _cls_classes(met, names)
    if any(label != name for label, name in classes.items()):
        if classes_stated != str(len(names)) and len(met) < len(names):
            cause = (
                f"This has {len(names)} names for {classes_stated or 0} classes. "
                "Write each name without spaces."
            )
            raise InputError(path, cause, names_line)
        pairs = ", ".join(f"{label} is {name}" for label, name in sorted(classes.items()))
        notes.append(f"Of the labels, {pairs}.")
    traits = Traits(list(samples), {CLS_TRAIT: [classes[label] for label in labels]})
    return Parsed(traits, "CLS", len(labels), Counter(), notes)


def _cls_classes(labels: list[str], names: list[str]) -> dict[str, str]:
    """Each label's class. Numbers count through the names; other labels take them as met."""
    by_spelling = {name.casefold(): name for name in names}
    from_zero, from_one = ({str(i): name for i, name in enumerate(names, n)} for n in (0, 1))
    for classes in ({name: name for name in names}, by_spelling, from_zero, from_one):
        keys = [label.casefold() if classes is by_spelling else label for label in labels]
        if all(key in classes for key in keys):
            return {label: classes[key] for label, key in zip(labels, keys, strict=True)}
    return dict(zip(labels, names, strict=False))
