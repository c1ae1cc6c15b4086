"""STRING's files: links, and its tables of proteins. One file may hold many organisms."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from phenoloom.errors import InputError
from phenoloom.loaders.files import read_head
from phenoloom.loaders.genes import Gene, Genes
from phenoloom.loaders.ids import COG_ID, GO_ID, ec_numbers, is_broad
from phenoloom.loaders.recognise import refuse_other_formats, unrecognised
from phenoloom.loaders.sheet import extent, read_sheet, read_tabbed
from phenoloom.loaders.string_ids import MAX_ORGANISMS, release_of, split_id, too_many_organisms
from phenoloom.loaders.string_links import read_links
from phenoloom.options import MIN_SCORE, require_score
from phenoloom.schema.records import GeneTable, Network, Parsed

_FORMATS = (
    "links, info, aliases, orthology, enrichment terms, COG.mappings, the web export, "
    "and tables of a protein and its COG"
)
_HEADER = re.compile(
    r'(?im)^[#" ]{0,9}(?:protein1|node1|string_protein_id|protein)"? {0,9}?([\t,;]| (?=\w)).*'
)


def read_string(
    path: Path, *, min_score: int = MIN_SCORE, organisms: Iterable[str] = ()
) -> list[Parsed[Network | GeneTable]]:
    """Read a file into a record for each organism, or for each of the taxids in `organisms`."""
    require_score(min_score)
    refuse_other_formats(path, "string")
    wanted = frozenset(map(str, organisms))
    head = read_head(path)
    line, header, delimiter = 0, [""], "\t"
    if match := _HEADER.search(head):
        line, delimiter = head.count("\n", 0, match.start()) + 1, match[1]
        names = match[0].split(None if delimiter == " " else delimiter)
        header = [name.strip('#" ').lower() for name in names if name != "#"]
        header = header[: extent(header)]  # a column with no name still has its place

    found: Sequence[Parsed[Network | GeneTable]]
    if header[0] in ("protein1", "node1"):
        found = read_links(path, line, header, delimiter, min_score, wanted)
    elif layout := next((each for each in _LAYOUTS if set(each.columns) <= set(header)), None):
        rows = _columns(path, line, header, delimiter, layout)
        found = _read_proteins(path, layout, rows, wanted)
    else:
        found = _read_proteins(path, _COG_PAIRS, _cog_pairs(path), wanted)
    if not found:
        if wanted:
            cause = f"No row is of taxid {' or '.join(sorted(wanted))}. Check --taxid."
            raise InputError(path, cause)
        raise InputError(path, "This lists no proteins or links. Get the file again.")
    return list(found)


# Each of these adds a row's cells to its gene, or returns why the row is of no use.


def _info(gene: Gene, name: str, annotation: str) -> str | None:
    gene.name = name
    gene.description = "" if annotation == "annotation not available" else annotation
    return None


def _alias(gene: Gene, alias: str, source: str) -> str | None:
    if source.endswith("_EC"):
        gene.ecs += ec_numbers(alias)
    elif " " in alias or re.search("(?i)_DE_|product|PDB|description", source):
        return "a description or a structure, not a name"
    else:
        gene.aliases.append(alias)
    return None


def _orthology(gene: Gene, level: str, group: str) -> str | None:
    if not group or not is_broad(level) or split_id(group)[0]:
        return "an ortholog, or a group of a narrow clade"
    gene.groups.append((level, group))
    return None


def _group(gene: Gene, group: str) -> str | None:
    if not (groups := COG_ID.findall(group.upper())):
        return "no orthologous group"
    gene.orthologs += groups
    return None


def _term(gene: Gene, category: str, term: str) -> str | None:
    # COMPARTMENTS writes GOCC:0005886, which is mined from text and not GO's own.
    if not GO_ID.fullmatch(term) or "COMPARTMENTS" in category:
        return "not a GO term"
    gene.terms.append(term)
    return None


class _Layout(NamedTuple):
    kind: str
    format: str
    columns: tuple[str, ...]
    add: Callable[..., str | None]


_LAYOUTS = (
    _Layout("string-info", "STRING info", ("preferred_name", "annotation"), _info),
    _Layout("string-aliases", "STRING aliases", ("alias", "source"), _alias),
    _Layout("string-terms", "STRING enrichment terms", ("category", "term"), _term),
    _Layout(
        "string-orthology",
        "STRING orthology",
        ("taxonomy_level", "orthologous_group_or_ortholog"),
        _orthology,
    ),
    _Layout("string-orthology", "STRING COG.mappings", ("orthologous_group",), _group),
)
_COG_PAIRS = _Layout("string-orthology", "protein-to-COG table", (), _group)


def _columns(
    path: Path, header_line: int, header: list[str], delimiter: str, layout: _Layout
) -> Iterator[list[str]]:
    """The protein and the layout's columns, of each row."""
    positions = [0, *map(header.index, layout.columns)]
    rows = read_tabbed(path, limited=False) if delimiter == "\t" else read_sheet(path).rows
    for number, cells in rows:
        if number > header_line:
            yield [cells[i].strip() if i < len(cells) else "" for i in positions]


def _cog_pairs(path: Path) -> list[list[str]]:
    rows = [[row.cells[0].strip(), " ".join(row.cells[1:2])] for row in read_sheet(path).rows]
    for position, (protein, group) in enumerate(rows):
        if COG_ID.search(group.upper()) or split_id(protein)[0]:
            if any(COG_ID.search(group.upper()) for _, group in rows):
                return rows[position:]
            break
    raise unrecognised(path, "string", _FORMATS)


def _read_proteins(
    path: Path, layout: _Layout, rows: Iterable[list[str]], wanted: frozenset[str]
) -> list[Parsed[GeneTable]]:
    organisms: defaultdict[str, Genes] = defaultdict(Genes)
    total = 0
    strays: Counter[str] = Counter()
    for protein, *cells in rows:
        total += 1
        taxid, id = split_id(protein)
        if not id or id.startswith("#"):
            strays["no protein id"] += 1
        elif not wanted or not taxid or taxid in wanted:
            genes = organisms[taxid]
            genes.rows += 1
            if len(organisms) > MAX_ORGANISMS:
                raise too_many_organisms(path)
            if reason := layout.add(genes[id], *cells):
                genes.skipped[reason] += 1
    if len(organisms) > 1 and "" in organisms:
        strays["no taxid before the protein's id"] += organisms.pop("").rows

    for genes in organisms.values():
        genes.skipped += strays + Counter({"another organism": total - genes.rows - strays.total()})
        genes.rows = total
        _drop_shared_aliases(genes)
    return [
        genes.parsed(layout.kind, layout.format, organism=taxid, release=release_of(path))
        for taxid, genes in sorted(organisms.items())
    ]


def _drop_shared_aliases(genes: Genes) -> None:
    """An alias of several proteins, as the chromosome's accession is, names none of them."""
    bearers = Counter(alias for gene in genes.values() for alias in set(gene.aliases))
    for gene in genes.values():
        gene.aliases = [alias for alias in gene.aliases if bearers[alias] == 1]
