"""eggNOG-mapper's annotations, in the layouts of versions 1, 2.0, 2.1 and 3."""

import re
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path

from msgspec.structs import replace

from phenoloom.errors import InputError
from phenoloom.loaders.ids import COG_ID, GO_ID, KO_ID, broadest, ec_numbers, unique
from phenoloom.loaders.sheet import squeezed
from phenoloom.schema.records import GeneRecord, GeneTable, Ids, Parsed

# The headings that each field has had, without their punctuation.
_HEADINGS = {
    "name": ("preferredname", "predictedgenename"),
    "description": ("description", "bestogdesc", "eggnogfreetextdesc", "eggnogannot"),
    "terms": ("gos", "goterms"),
    "ecs": ("ec",),
    "kos": ("keggko", "keggkos"),
    "groups": ("eggnogogs", "ogs"),
    "category": ("cogcategory",),
}
# Where the fields are when the header does not say: it can be switched off, and that of 2019
# names 17 of 22 columns.
_OF_2019 = {"name": 5, "terms": 6, "ecs": 7, "kos": 8, "groups": 18, "description": 21}
_OF_2_0 = {"groups": 4, "description": 10, "name": 11, "terms": 12, "ecs": 13, "kos": 14}
_OF_2_1 = {"groups": 4, "description": 7, "name": 8, "terms": 9, "ecs": 10, "kos": 11}
_OF_3 = {"groups": 4, "category": 7, "name": 8, "terms": 9, "ecs": 10, "kos": 11}
_GROUP = re.compile(r"(?<![^\s,])([^\s,@]+)@(\w+)(\|[A-Za-z]+-\d+)?")
_ROOT_GROUP = re.compile(r", ?(\w++)@1(?![^,|])")
_EMPTY = frozenset({"", "-", "NA"})


def _is_id_heading(cell: str) -> bool:
    return cell.lstrip("# ").lower() in ("query", "query_name")


def is_header(cells: list[str]) -> bool:
    return _is_id_heading(cells[0]) and len(cells) > 2


def has_displaced_ids(cells: list[str]) -> bool:
    """Whether this is the header of a table that was reordered, or given row numbers."""
    return any(map(_is_id_heading, cells[1:]))


def is_row(cells: list[str]) -> bool:
    return len(cells) >= 21 and any(_GROUP.match(cells[i]) for i in (4, 18))


def read_eggnog(path: Path, rows: Iterable[tuple[int, list[str]]]) -> Parsed[GeneTable]:
    genes: dict[str, GeneRecord] = {}
    skipped: Counter[str] = Counter()
    layout, count, release = None, 0, ""
    for line, cells in rows:
        id = cells[0].strip()
        if id[:1] in "#qQ" and is_header(cells):
            layout = _Layout(_named_columns(path, line, cells))
        elif id.startswith("#"):
            version = re.match(r"#+ (?:emapper version: )?emapper-(\S+)", id)
            release = release or (version[1] if version else "")
        elif layout or is_row(cells):
            layout = layout or _Layout(_unnamed_columns(cells))
            count += 1
            if len(cells) < layout.least_cells:
                skipped["too few columns"] += 1
            elif not id:
                skipped["no gene id"] += 1
            else:
                gene = layout.gene(id, cells)
                genes[id] = _merged(genes[id], gene) if id in genes else gene
    table = GeneTable("eggnog", list(genes.values()))
    return Parsed(table, "eggNOG-mapper", count, skipped, release=release)


class _Layout:
    """Makes a record straight from each row, since a load may have a hundred thousand."""

    def __init__(self, columns: dict[str, int]) -> None:
        self.least_cells = 1 + max(columns.get(field, 0) for field in ("terms", "ecs", "kos"))
        self._width = 1 + max(columns.values())
        self._fields = itemgetter(*(columns.get(field, -1) for field in _HEADINGS))

    def gene(self, id: str, cells: list[str]) -> GeneRecord:
        cells += [""] * max(1, self._width + 1 - len(cells))  # the last is for absent fields
        name, description, terms, ecs, kos, groups, category = self._fields(cells)
        name, description = name.strip(), description.strip()
        broad = _ROOT_GROUP.findall(f",{groups}") or _below_root(groups, category)
        return GeneRecord(
            id,
            "" if name in _EMPTY else name,
            "" if description in _EMPTY else description,
            terms=() if terms in _EMPTY else unique(GO_ID.findall(terms)),
            ecs=() if ecs in _EMPTY else ec_numbers(ecs),
            orthologs=_orthologs(kos, broad),
        )


def _merged(first: GeneRecord, second: GeneRecord) -> GeneRecord:
    return replace(
        first,
        terms=unique(first.terms + second.terms),
        ecs=unique(first.ecs + second.ecs),
        orthologs=unique(first.orthologs + second.orthologs),
    )


def _named_columns(path: Path, line: int, cells: list[str]) -> dict[str, int]:
    headings = [squeezed(cell) for cell in cells]
    columns = {
        field: headings.index(name)
        for field, names in _HEADINGS.items()
        for name in names
        if name in headings
    }
    if not columns.keys() & {"terms", "ecs", "kos", "groups"}:
        cause = "No column is GOs, EC, KEGG_ko or eggNOG_OGs. Give the .emapper.annotations file."
        raise InputError(path, cause, line)
    return _OF_2019 if headings[4:6] == ["besttaxlevel", "preferredname"] else columns


def _unnamed_columns(cells: list[str]) -> dict[str, int]:
    if "@" not in cells[4]:
        return _OF_2019
    # The width alone would mislead: --md5 adds a column, and so do people.
    if len(cells) == 21 or re.match(r"\d+\|", cells[5]):  # a level, as in 2|Bacteria
        return _OF_2_1
    return _OF_3 if len(cells) < 24 else _OF_2_0


def _orthologs(kos: str, groups: list[str]) -> Ids:
    found = groups if kos in _EMPTY else KO_ID.findall(kos) + groups
    return unique(found) if len(found) > 1 else tuple(found)


def _below_root(groups: str, category: str) -> list[str]:
    """Version 3 names a group by domain, level and cluster, and has its COG as the category."""
    return COG_ID.findall(category) or broadest(
        [
            (level, f"{name}@{level}{cluster}" if cluster else name)
            for name, level, cluster in _GROUP.findall(groups)
        ]
    )
