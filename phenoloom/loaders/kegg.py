"""KEGG's files: KGML, and the replies to `list`, `link` and `conv`.

Ids are told by their shape, since KEGG has dropped the prefixes from some replies and not others.
"""

import re
from collections import Counter
from pathlib import Path

from phenoloom.errors import InputError
from phenoloom.loaders.files import read_head
from phenoloom.loaders.genes import Genes
from phenoloom.loaders.ids import bare
from phenoloom.loaders.kgml import read_kgml
from phenoloom.loaders.recognise import refuse_other_formats, unrecognised
from phenoloom.loaders.sheet import extent, read_rows
from phenoloom.schema.records import (
    LINK_ORDER,
    GeneTable,
    Links,
    Names,
    Parsed,
    PathwayMap,
    ReferenceLabel,
)

# For each label: its database, and its id, of which the group is kept.
_DATABASES: dict[ReferenceLabel, tuple[str, re.Pattern[str]]] = {
    "Ortholog": ("ko", re.compile(r"(?:ko:)?(K\d{5})")),
    "Enzyme": ("enzyme", re.compile(r"(?:ec:)?([1-7](?:\.(?:n?\d+|-)){3})")),
    "Reaction": ("reaction", re.compile(r"(?:rn:)?(R\d{5})")),
    "Compound": ("compound", re.compile(r"(?:cpd:|gl:|dr:)?([CGD]\d{5})")),
    "Pathway": ("pathway", re.compile(r"(?:path:)?[a-z]{2,4}(\d{5})")),
}
_GENE = re.compile(r"(?!cpd:|path:)([a-z]{3,4}):(\S+)")
_GENOME = re.compile(r"(?:gn:)?T\d{5}")
_OUTSIDE_ID = re.compile(r"(?:up|uniprot|ncbi-geneid|ncbi-proteinid):\S+")
_OTHER_ID = re.compile(r"[a-z]{2,7}:\S+")
_MISFIT = "not shaped like the first row"

Rows = list[list[str]]


def read_kegg(path: Path) -> Parsed[PathwayMap | Names | Links | GeneTable]:
    if re.match(r"[\s\ufffd]*<", read_head(path)):
        refuse_other_formats(path, "kegg")
        return read_kgml(path)
    return read_kegg_table(path)


def read_kegg_table(path: Path) -> Parsed[Names | Links | GeneTable]:
    lines, rows = [], []
    for line, cells in read_rows(path):
        lines.append(line)
        rows.append([cell.strip() for cell in cells[: extent(cells)]])
    # KEGG writes no header, but people add one.
    for start, (first, second, *_) in enumerate([*row, "", ""] for row in rows[:5]):
        left, right = _label(first), _label(second)
        if left and right and left != right:
            return _links(rows[start:], left, right)
        if _GENE.fullmatch(second) and (left or _OUTSIDE_ID.fullmatch(first)):
            return _gene_table(path, lines[start:], [row[1::-1] for row in rows[start:]], left)
        if _GENE.fullmatch(first) and second:
            return _gene_table(path, lines[start:], rows[start:], right)
        if left and second and not _OTHER_ID.fullmatch(second):
            return _names(rows[start:], left)
        if _GENOME.fullmatch(first) and second:
            return _organisms(rows[start:])
    formats = "KGML, and lists and links of genes, KOs, ECs, reactions, compounds and pathways"
    raise unrecognised(path, "kegg", formats)


def _label(id: str) -> ReferenceLabel | None:
    return next((label for label in _DATABASES if _id(label, id)), None)


def _id(label: ReferenceLabel, text: str) -> str:
    match = _DATABASES[label][1].fullmatch(text)
    return match[1] if match else ""


def _misfits(rows: Rows, kept: int) -> Counter[str]:
    return +Counter({_MISFIT: len(rows) - kept})


def _links(rows: Rows, left: ReferenceLabel, right: ReferenceLabel) -> Parsed[Links]:
    pairs = [(_id(left, row[0]), _id(right, row[1])) for row in rows if len(row) > 1]
    pairs = [pair for pair in pairs if all(pair)]
    if LINK_ORDER.index(left) > LINK_ORDER.index(right):
        left, right, pairs = right, left, [(second, first) for first, second in pairs]
    links = Links(left, right, list(dict.fromkeys(pairs)))
    return Parsed(links, "KEGG link table", len(rows), _misfits(rows, len(pairs)))


def _names(rows: Rows, label: ReferenceLabel) -> Parsed[Names]:
    named = [(id, row[1]) for row in rows if len(row) > 1 and (id := _id(label, row[0]))]
    names = {id: _display_name(label, text) for id, text in named}
    if label == "Pathway" and not re.match(r"(?:map|ko|ec|rn)\d", bare(rows[0][0])):
        # Each name in an organism's list ends in " - " and the organism.
        names = {id: name.rpartition(" - ")[0] or name for id, name in names.items()}
    record = Names(f"list-{_DATABASES[label][0]}", label, names)
    return Parsed(record, "KEGG list", len(rows), _misfits(rows, len(named)))


def _display_name(label: ReferenceLabel, text: str) -> str:
    if label == "Ortholog":
        return text.partition(" [EC:")[0]
    return text if label == "Pathway" else text.partition("; ")[0]


def _organisms(rows: Rows) -> Parsed[Names]:
    """`T00007, eco, name, lineage` until 2026, and `T00007, eco; name` since."""
    named = [row[1:3] if len(row) > 2 else "".join(row[1:]).split("; ", 1) for row in rows]
    names = {pair[0].partition(",")[0]: pair[1] for pair in named if len(pair) == 2}
    names = {code: name for code, name in names.items() if re.fullmatch("[a-z]{3,4}", code)}
    skipped = +Counter({"no organism code": len(rows) - len(names)})
    return Parsed(Names("list-organism", "Organism", names), "KEGG list", len(rows), skipped)


def _gene_table(
    path: Path, lines: list[int], rows: Rows, label: ReferenceLabel | None
) -> Parsed[GeneTable]:
    """Rows that start with a gene; `label` is what the second column names."""
    kind = _gene_table_kind(path, lines[0], rows[0], label)
    organism = rows[0][0].partition(":")[0]
    genes = Genes()
    genes.rows = len(rows)
    for line, row in zip(lines, rows, strict=True):
        match = _GENE.fullmatch(row[0]) if len(row) > 1 else None
        if not match or (label and not _id(label, row[1])):
            genes.skipped[_MISFIT] += 1
            continue
        if match[1] != organism:
            cause = f"This has genes of both {organism} and {match[1]}. Give each its own file."
            raise InputError(path, cause, line)
        gene = genes[match[2]]
        if label:
            (gene.ecs if label == "Enzyme" else gene.orthologs).append(_id(label, row[1]))
        elif kind == "kegg-genes":
            text = row[3] if len(row) > 3 else row[-1]  # older lists have two columns
            symbols, _, gene.description = (text if "; " in text else f"; {text}").partition("; ")
            gene.aliases += symbols.split(", ")
            gene.name = gene.aliases[0]
        else:
            gene.aliases.append(bare(row[1]))
    return genes.parsed(kind, "KEGG gene table", organism=organism)


def _gene_table_kind(path: Path, line: int, row: list[str], label: ReferenceLabel | None) -> str:
    if label in ("Enzyme", "Ortholog"):
        return "kegg-ec" if label == "Enzyme" else "kegg-ko"
    if _OUTSIDE_ID.fullmatch(row[1]):
        return f"kegg-conv-{row[1].partition(':')[0]}"
    if label or _OTHER_ID.fullmatch(row[1]):
        raise InputError(
            path,
            f"Links from genes to ids such as {row[1]} are not read. Load the organism's KGML, "
            "or its links to `ko` or `enzyme`.",
            line,
        )
    return "kegg-genes"
