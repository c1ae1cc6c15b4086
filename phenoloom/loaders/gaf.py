"""GO's annotation files, GAF 2.0 to 2.2."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from phenoloom.errors import InputError
from phenoloom.loaders.genes import Genes
from phenoloom.loaders.ids import GO_ID, bare
from phenoloom.progress import count
from phenoloom.schema.records import GeneTable, Parsed

_COLUMNS = 17
_ASPECTS = ("P", "F", "C")


def is_row(cells: list[str]) -> bool:
    return len(cells) > 8 and bool(GO_ID.match(cells[4].strip())) and cells[8].strip() in _ASPECTS


def read_gaf(path: Path, rows: Iterable[tuple[int, list[str]]]) -> Parsed[GeneTable]:
    genes, version, release = Genes(), "", ""
    taxa: Counter[str] = Counter()
    for _, cells in rows:
        if cells[0].startswith("!"):
            tag, _, value = cells[0].lstrip("! ").partition(":")
            if tag == "gaf-version":
                version = version or value.strip()
            elif tag.lower() in ("date-generated", "date generated", "generated"):
                release = release or value.strip()
            continue
        genes.rows += 1
        cells = [cell.strip() for cell in cells] + [""] * (_COLUMNS - len(cells))
        _, id, symbol, qualifier, term, _, evidence, _, _, description, synonyms = cells[:11]
        if not id:
            genes.skipped["no gene id"] += 1
            continue
        if not GO_ID.fullmatch(term):
            genes.skipped["no GO id in column 5"] += 1
            continue
        gene = genes[id]
        gene.name, gene.description = gene.name or symbol, gene.description or description
        for alias in (symbol, *synonyms.split("|"), bare(cells[16])):
            if " " not in alias and alias not in gene.aliases[:100]:
                gene.aliases.append(alias)
        if "NOT" in re.split("[^A-Z]", qualifier.upper()):  # SGD writes does_NOT_enable
            gene.negated_terms.append(term)
        else:
            gene.terms.append(term)
            gene.evidence.append(evidence)
        taxa[cells[12].partition("|")[0]] += 1
    notes = _of_taxa(path, Counter({t: n for t, n in taxa.items() if ":" in t}))
    return genes.parsed("gaf", f"GAF {version}".strip(), release=release, notes=notes)


def _of_taxa(path: Path, taxa: Counter[str]) -> list[str]:
    """A few rows of a strain or a phage are usual. A file of many organisms is not a genome."""
    if len(taxa) < 2:
        return []
    (main, rows), (other, _) = taxa.most_common(2)
    if 2 * rows <= taxa.total():
        cause = f"This has {len(taxa):,} taxa, such as {main} and {other}. Keep the rows of one."
        raise InputError(path, cause)
    return [f"Not of {main}, but kept: {count(taxa.total() - rows, 'row')}, as of {other}."]
