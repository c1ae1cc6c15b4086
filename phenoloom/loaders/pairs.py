"""Tables of a gene and its KOs, ECs, GO terms or COGs, BlastKOALA's and GhostKOALA's among them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from phenoloom.loaders.cells import MISSING
from phenoloom.loaders.genes import Gene, Genes
from phenoloom.loaders.grid import is_id_heading
from phenoloom.loaders.ids import COG_ID, GO_ID, KO_ID, ec_numbers
from phenoloom.loaders.kofam import assign_kos
from phenoloom.loaders.sheet import tidy
from phenoloom.schema.records import GeneTable, Parsed


class Vocabulary(NamedTuple):
    name: str
    field: str  # of `Gene`
    find: Callable[[str], Sequence[str]]


_VOCABULARIES = (
    Vocabulary("KO", "orthologs", KO_ID.findall),
    Vocabulary("GO", "terms", GO_ID.findall),
    Vocabulary("COG", "orthologs", COG_ID.findall),
    Vocabulary("EC", "ecs", lambda text: ec_numbers(text, 3)),
)
_SCORE = re.compile(r"\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")


def read_pairs(rows: Sequence[list[str]]) -> Parsed[GeneTable] | None:
    """The genes, or None if the second column holds none of those ids."""
    votes = Counter(
        vocabulary
        for cells in [cells for cells in rows if len(cells) > 1 and cells[1].strip()][:1000]
        for vocabulary in _VOCABULARIES
        if vocabulary.find(cells[1].upper())
    )
    if not votes:
        return None
    vocabularies = [vocabulary for vocabulary, _ in votes.most_common()]

    def in_two_columns(cells: list[str]) -> list[str]:
        # KofamScan's `mapper-oneline` has a column for each KO. Past a score are lesser hits.
        further = takewhile(lambda cell: not _SCORE.fullmatch(cell), map(str.strip, cells[2:]))
        lists = [cell for cell in further if " " not in cell and _has_ids(cell, vocabularies)]
        return [cells[0], " ".join([cells[1], *lists])] if lists else cells

    genes = Genes()
    for gene, (_, ids, *_) in _annotated(genes, map(in_two_columns, rows), vocabularies):
        for vocabulary in vocabularies:
            getattr(gene, vocabulary.field).extend(vocabulary.find(ids.upper()))
    name = vocabularies[0].name
    return genes.parsed(f"gene-{name.lower()}", f"gene-to-{name} table")


def is_koala_row(cells: list[str]) -> bool:
    """Gene, KO and definition; then the score, and the second-best KO with its own."""
    return len(cells) > 2 and bool(KO_ID.fullmatch(cells[1].strip())) and " " in tidy(cells[2])


def read_koala(rows: Iterable[list[str]]) -> Parsed[GeneTable]:
    genes = Genes()
    for gene, cells in _annotated(genes, rows, _VOCABULARIES[:1]):
        definition = tidy("".join(cells[2:3]))
        symbols, _, description = definition.partition("; ")
        gene.name = symbols.rpartition(", ")[2] if description else ""
        # A fused protein has two, as in K05845/K05846.
        assign_kos(gene, KO_ID.findall(cells[1].upper()), description or definition)
    return genes.parsed("koala", "BlastKOALA or GhostKOALA")


def _has_ids(cell: str, vocabularies: Sequence[Vocabulary]) -> bool:
    return any(vocabulary.find(cell.upper()) for vocabulary in vocabularies)


def _annotated(
    genes: Genes, rows: Iterable[list[str]], vocabularies: Sequence[Vocabulary]
) -> Iterator[tuple[Gene, list[str]]]:
    """Add each row's gene to `genes`, and yield those whose second cell has ids."""
    begun = False
    for cells in rows:
        id, ids = tidy(cells[0]), "".join(cells[1:2]).strip()
        annotated = _has_ids(ids, vocabularies)
        bare_gene = ids.lower() in MISSING and " " not in id and not is_id_heading(id)
        begun = begun or annotated
        if not begun and ids and is_id_heading(id):  # above the header are titles, not genes
            genes.clear()
            genes.skipped.clear()
            genes.rows = 0
        if id.startswith("#") or not (genes.rows or annotated or bare_gene):
            continue  # a comment, a title or the header
        genes.rows += 1
        if not id:
            genes.skipped["no gene id"] += 1
        elif annotated:
            yield genes[id], cells
        elif bare_gene:
            genes.setdefault(id, Gene())
        else:
            genes.skipped[f"no {vocabularies[0].name} id in column 2"] += 1
