"""Matching many patterns in one network, in memory. `match-patterns.cypher` finds the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from phenoloom.analysis.pathways.arrays import Flags, Floats, Ints, Ragged, greatest, integers
from phenoloom.analysis.pathways.encoding import Coded, TermSpace
from phenoloom.analysis.pathways.patterns import Pattern
from phenoloom.errors import LimitError

MAX_MATCHES = 10_000_000
GAP = 0.5  # the similarity of a match that lacks one of its pattern's links


class PatternTable:
    """Patterns as rows, filled up with -1 to the size of the largest."""

    def __init__(self, patterns: Sequence[Pattern], space: TermSpace) -> None:
        self.width = width = max((len(pattern.terms) for pattern in patterns), default=1)
        terms = np.full((len(patterns), width), -1)
        edges = np.zeros((len(patterns), width, 2), np.int64)
        for row, pattern in enumerate(patterns):
            terms[row, : len(pattern.terms)] = [space.number[term] for term in pattern.terms]
            if pattern.edges:
                edges[row, 1 : len(pattern.terms)] = pattern.edges
        # For each node: the earlier one that it hangs from, and whether the edge points to it.
        self.parent, self.is_forward = edges.min(axis=2), edges[..., 0] < edges[..., 1]
        self.sizes = (terms >= 0).sum(axis=1)
        asked = np.unique(terms[terms >= 0])
        self.letters = np.where(terms >= 0, np.searchsorted(asked, terms), -1)
        self.implied = space.implies[:, asked]  # the letters that each term of GO implies

    def __len__(self) -> int:
        return len(self.sizes)


@dataclass(frozen=True)
class Matches:
    pattern: Ints
    genes: Ints  # matches x nodes, filled up with -1
    similarity: Floats  # 1 for an exact match

    @classmethod
    def of(
        cls, found: Mapping[int, Sequence[Sequence[str]]], table: PatternTable, network: Coded
    ) -> "Matches":
        """From the exact matches of each pattern, as lists of gene ids."""
        number = {gene: i for i, gene in enumerate(network.genes)}
        pattern = integers(pattern for pattern, matches in found.items() for _ in matches)
        genes = np.full((len(pattern), table.width), -1)
        genes[np.arange(table.width) < table.sizes[pattern, None]] = integers(
            number[gene] for matches in found.values() for match in matches for gene in match
        )
        return cls(pattern, genes, np.ones(len(pattern), np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Matches"]) -> "Matches":
        return cls(
            np.concatenate([part.pattern for part in parts]),
            np.concatenate([part.genes for part in parts]),
            np.concatenate([part.similarity for part in parts]),
        )

    def approximate(self) -> "Matches":
        keep = self.similarity < 1
        return Matches(self.pattern[keep], self.genes[keep], self.similarity[keep])


@dataclass(frozen=True)
class Guesses:
    """Terms that genes may have though they are not annotated with them."""

    gene: Ints
    term: Ints
    weight: Floats  # below 1


def match(
    table: PatternTable,
    network: Coded,
    wanted: Flags,
    *,
    guesses: Guesses | None = None,
    gaps: int = 0,
) -> Matches:
    """Every one-to-one map of a wanted pattern's nodes to linked genes that bear their terms.

    `guesses` add terms to the genes, and a match may lack as many links as `gaps`.
    """
    size = len(network.genes)
    bearer, term, weight = network.bearer, network.term, np.ones(len(network.term))
    if guesses:
        bearer, term = np.append(bearer, guesses.gene), np.append(term, guesses.term)
        weight = np.append(weight, guesses.weight)
    rows = table.implied[term].tocoo()
    fit = greatest((rows.shape[1], size), rows.col, bearer[rows.row], weight[rows.row])
    bearers = Ragged.flagged(fit > 0)
    is_linked = np.zeros(size * size, bool)
    is_linked[network.sources * size + network.targets] = True

    has_bearers = np.all((table.letters < 0) | (bearers.sizes(table.letters) > 0), axis=1)
    pattern = np.flatnonzero(has_bearers & wanted)
    genes: list[Ints] = []
    similarity, missing = np.ones(len(pattern), np.float32), np.zeros(len(pattern), np.int8)
    done = []
    for node in range(table.width):
        letter = table.letters[pattern, node]
        _check_size(bearers.sizes(letter))
        row, gene = bearers.expand(letter)
        missing = missing[row]
        if node:
            other = np.choose(table.parent[pattern, node], genes)
            # The link's cell is `start + gene * stride`, whichever way the edge points.
            forward = table.is_forward[pattern, node]
            start, stride = np.where(forward, other * size, other), np.where(forward, 1, size)
            missing += ~is_linked[start[row] + gene * stride[row]]
        keep = np.flatnonzero(missing <= gaps)
        for earlier in genes:
            keep = keep[earlier[row[keep]] != gene[keep]]
        row, gene, missing = row[keep], gene[keep], missing[keep]
        pattern, genes = pattern[row], [*(earlier[row] for earlier in genes), gene]
        similarity = similarity[row] * fit[letter[row], gene]

        ends = table.sizes[pattern] == node + 1
        found = np.full((table.width, ends.sum()), -1)
        found[: node + 1] = [column[ends] for column in genes]
        done.append(Matches(pattern[ends], found.T, similarity[ends] * GAP ** missing[ends]))
        pattern, similarity, missing = pattern[~ends], similarity[~ends], missing[~ends]
        genes = [column[~ends] for column in genes]
    return Matches.joined(done)


def match_loosely(table: PatternTable, network: Coded, wanted: Flags, guesses: Guesses) -> Matches:
    """The matches with guessed terms allowed; and for a pattern with none, those lacking a link."""
    whole = match(table, network, wanted, guesses=guesses)
    is_lost = wanted & (table.sizes > 2) & (np.bincount(whole.pattern, minlength=len(table)) == 0)
    return Matches.joined([whole, match(table, network, is_lost, gaps=1)])


def _check_size(branching: Ints) -> None:
    if branching.sum() > MAX_MATCHES:
        raise LimitError(
            f"Matching the patterns would pass the limit of {MAX_MATCHES:,} partial matches. "
            "Lower --max-size, or raise --support or --specificity."
        )


@dataclass(frozen=True)
class Cover:
    """The genes, or the links, that fill each part of the patterns, once for every match.

    A part is a pattern's node or edge, numbered `pattern * width + position`.
    """

    pattern: Ints
    part: Ints
    item: Ints
    similarity: Floats


def covers(matches: Matches, table: PatternTable, network: Coded) -> tuple[Cover, Cover]:
    """What the matches cover: genes, then links."""

    def cover(items: Ints) -> Cover:
        """From a row of items for each position."""
        cells = np.flatnonzero(items >= 0)
        position = np.repeat(np.arange(len(items)), (items >= 0).sum(axis=1))
        row = cells - position * items.shape[1]
        pattern = matches.pattern[row]
        part = pattern * table.width + position
        return Cover(pattern, part, items.ravel()[cells], matches.similarity[row])

    # The last row and column stand for no gene.
    number = np.full((len(network.genes) + 1,) * 2, -1, np.int32)
    number[network.sources, network.targets] = np.arange(len(network.sources))
    genes = np.ascontiguousarray(matches.genes.T)
    links = np.zeros((table.width - 1, len(matches.pattern)), np.int64)
    for node in range(1, table.width):
        gene, forward = genes[node], table.is_forward[matches.pattern, node]
        other = genes[table.parent[matches.pattern, node], np.arange(len(gene))]
        links[node - 1] = number[np.where(forward, other, gene), np.where(forward, gene, other)]
    return cover(genes), cover(links)
