"""STRING's links: the plain, detailed and full files, physical links, and the web export.

A block of lines is filtered as it is read, so memory follows the edges that are kept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress, count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phenoloom.errors import InputError
from phenoloom.loaders.files import read_blocks, too_large
from phenoloom.loaders.string_ids import MAX_ORGANISMS, release_of, split_id, too_many_organisms
from phenoloom.schema.evidence import recombined
from phenoloom.schema.records import Network, Parsed

MAX_EDGES = 50_000_000  # rows kept
# The columns that hold each channel. The full file keeps transferred evidence apart.
_CHANNELS = {
    "neighborhood": ("neighborhood", "neighborhood_transferred", "neighborhood_on_chromosome"),
    "fusion": ("fusion", "gene_fusion"),
    "cooccurrence": ("cooccurence", "cooccurrence", "phylogenetic_cooccurrence"),
    "coexpression": ("coexpression", "coexpression_transferred"),
    "experimental": (
        "experimental",
        "experiments",
        "experiments_transferred",
        "experimentally_determined_interaction",
    ),
    "database": ("database", "database_transferred", "database_annotated"),
    "textmining": ("textmining", "textmining_transferred", "automated_textmining"),
}
_PHYSICAL_CHANNELS = {"experimental", "database", "textmining"}

Integers = NDArray[np.int32]


class _Reader:
    """Turns blocks of lines into rows of: two proteins' numbers, the score and the channels."""

    def __init__(
        self,
        path: Path,
        header_line: int,
        header: list[str],
        delimiter: str,
        min_score: int,
        wanted: frozenset[str],
    ) -> None:
        self.path, self.header, self.delimiter = path, header, delimiter
        self.min_score, self.wanted = min_score, wanted
        self.is_export = "node1_string_id" in header
        ends = (
            ("node1_string_id", "node2_string_id") if self.is_export else ("protein1", "protein2")
        )
        for name in (*ends, "combined_score"):
            if name not in header:
                cause = f"The header has no column {name}. Give the file as STRING wrote it."
                raise InputError(path, cause, header_line)
        self.ends = [header.index(name) for name in ends]
        self.channels = {
            channel: found
            for channel, names in _CHANNELS.items()
            if (found := [name for name in names if name in header])
        }
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.rows = 0
        self.skipped: Counter[str] = Counter()

    def read(self, first_line: int, block: str) -> Integers:
        width = len(self.header)
        # Each row's line break becomes a cell, which shows at once whether all rows are whole.
        cells = block.replace("\n", f"{self.delimiter}\n{self.delimiter}").split(self.delimiter)
        rows = block.count("\n")
        if len(cells) != rows * (width + 1) + 1 or cells[width :: width + 1].count("\n") != rows:
            cells = [cell for row in self._tidy_rows(first_line, block) for cell in (*row, "\n")]
            rows = len(cells) // (width + 1)

        def column(position: int) -> list[str]:
            return cells[position : rows * (width + 1) : width + 1]

        def scores(name: str, chosen: list[bool] | None = None) -> Integers:
            texts = column(self.header.index(name))
            texts = texts if chosen is None else list(compress(texts, chosen))
            return self._scores(texts, name, first_line, block)

        self.rows += rows
        combined = scores("combined_score")
        kept = combined >= self.min_score
        self.skipped[f"score under {self.min_score}"] += rows - int(kept.sum())
        if self.wanted:
            prefixes = tuple(f"{taxid}." for taxid in self.wanted)
            # An id with no taxid is of whichever organism the user names.
            ours = [id.startswith(prefixes) or not split_id(id)[0] for id in column(self.ends[0])]
            self.skipped["another organism"] += int((kept & ~np.array(ours, bool)).sum())
            kept &= np.array(ours, bool)
        chosen = kept.tolist()
        ends = [
            np.fromiter(map(self.numbers.__getitem__, compress(column(end), chosen)), np.int32)
            for end in self.ends
        ]
        channels = [
            _combine([scores(name, chosen) for name in names]) for names in self.channels.values()
        ]
        return np.column_stack([*ends, combined[kept], *channels])

    def _tidy_rows(self, first_line: int, block: str) -> Iterator[list[str]]:
        for number, line in enumerate(block.split("\n"), first_line):
            cells = line.split() if self.delimiter == " " else line.split(self.delimiter)
            cells = [cell.strip() for cell in cells]
            if any(cells[len(self.header) :]) or (any(cells) and len(cells) < len(self.header)):
                raise InputError(
                    self.path,
                    f"This row has {len(cells)} columns, and the header {len(self.header)}. "
                    "If the file was cut short, get it again.",
                    number,
                )
            if any(cells):
                yield cells[: len(self.header)]

    def _scores(self, texts: list[str], name: str, first_line: int, block: str) -> Integers:
        values = {text: self._score(text) for text in set(texts)}
        if bad := {text.strip() for text, value in values.items() if value < 0}:
            position = self.header.index(name)
            for number, line in enumerate(block.split("\n"), first_line):
                # A block was split in one of two ways, which differ at odd white space.
                for cells in (*self._tidy_rows(number, line), line.split(self.delimiter)):
                    if len(cells) == len(self.header) and cells[position].strip() in bad:
                        scale = "0 to 1" if self.is_export else "0 to 1000, with no decimals"
                        cause = f"{name} is {cells[position]!r}. Write scores from {scale}."
                        raise InputError(self.path, cause, number)
        return np.fromiter(map(values.__getitem__, texts), np.int32)

    def _score(self, text: str) -> int:
        """From 0 to 1000, or -1."""
        try:
            score = float(text.replace(",", ".") or 0) * 1000 if self.is_export else float(text)
        except ValueError:
            return -1
        valid = 0 <= score <= 1000 and (self.is_export or score.is_integer())
        return round(score) if valid else -1


def _combine(parts: list[Integers]) -> Integers:
    """A channel's direct and transferred evidence as one score."""
    stacked = np.array(parts)
    combined = recombined(stacked).astype(np.int32)
    return np.where(np.count_nonzero(stacked, axis=0) > 1, combined, stacked.max(axis=0))


def read_links(
    path: Path,
    header_line: int,
    header: list[str],
    delimiter: str,
    min_score: int,
    wanted: frozenset[str],
) -> list[Parsed[Network]]:
    reader = _Reader(path, header_line, header, delimiter, min_score, wanted)
    parts, kept = [], 0
    for first_line, block in read_blocks(path, limited=False):
        if first_line == 1:
            block, first_line = (
                "".join(block.split("\n", header_line)[header_line:]),
                header_line + 1,
            )
        if block.strip():
            parts.append(reader.read(first_line, block.replace('"', "").rstrip("\n") + "\n"))
            if (kept := kept + len(parts[-1])) > MAX_EDGES:
                raise too_large(path, f"{MAX_EDGES:,} links at or over the lowest score")
    if not kept:
        if reader.rows > reader.skipped[f"score under {min_score}"] or not reader.rows:
            return []
        raise InputError(path, f"No link scores {min_score} or more. Lower --min-score.")
    return list(_networks(reader, np.concatenate(parts)))


def _networks(reader: _Reader, edges: Integers) -> Iterator[Parsed[Network]]:
    """A network for each organism, with its proteins in order and each pair's best row."""
    ids = [split_id(id.strip()) for id in reader.numbers]
    proteins = sorted(set(ids))
    taxids = sorted({taxid for taxid, _ in proteins})
    if len(taxids) > MAX_ORGANISMS:
        raise too_many_organisms(reader.path)
    rank = {protein: position for position, protein in enumerate(proteins)}
    edges[:, :2] = np.sort(np.array([rank[id] for id in ids], np.int32)[edges[:, :2]], axis=1)
    edges = edges[np.lexsort((-edges[:, 2], edges[:, 1], edges[:, 0]))]

    organism = np.searchsorted(taxids, [taxid for taxid, _ in proteins])
    unnamed = np.array([not name for _, name in proteins])
    faults = {
        "no protein id": unnamed[edges[:, 0]] | unnamed[edges[:, 1]],
        "a protein with itself": edges[:, 0] == edges[:, 1],
        "between two organisms": organism[edges[:, 0]] != organism[edges[:, 1]],
        "the same pair again": np.append(False, (edges[1:, :2] == edges[:-1, :2]).all(axis=1)),
    }
    sound = np.ones(len(edges), bool)
    for reason, faulty in faults.items():
        reader.skipped[reason] += int((faulty & sound).sum())
        sound &= ~faulty
    edges = edges[sound]

    # The plain files of both kinds have one header. The detailed ones differ in their channels.
    channels = reader.channels.keys()
    physical = "physical" in reader.path.name.lower() or channels == _PHYSICAL_CHANNELS
    format = "STRING web export" if reader.is_export else "STRING links"
    for position in np.unique(organism[edges[:, 0]]):
        own = edges[organism[edges[:, 0]] == position]
        members, ends = np.unique(own[:, :2], return_inverse=True)
        first, second = ends.reshape(-1, 2).T.tolist()
        scores, *columns = own[:, 2:].T.tolist()
        network = Network(
            kind="string-physical" if physical else "string-links",
            proteins=[proteins[member][1] for member in members],
            first=first,
            second=second,
            scores=scores,
            channels=dict(zip(channels, columns, strict=True)),
            organism=taxids[position],
        )
        others = Counter({"another organism": len(edges) - len(own)})
        yield Parsed(
            network,
            f"{format}, physical" if physical else format,
            reader.rows,
            reader.skipped + others,
            release=release_of(reader.path),
        )
