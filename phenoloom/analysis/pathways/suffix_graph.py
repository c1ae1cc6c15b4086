"""The generalized suffix graph of a pathway's templates, and the frequent patterns in it.

A template is unfolded into trees by replication: from every enzyme, each way of walking on along
or against its links to enzymes not yet visited. Such a *suffix* is a string of enzymes, and each
enzyme a string of terms from the root down. Equal suffixes of all templates are stored once, with
the set of templates that hold them. A pattern is a walk through the graph that reads some way down
an enzyme's string and then takes an *auxiliary edge*, which skips the rest of it, to the next
enzyme. Only the nodes that enough templates reach are built, a level at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phenoloom.analysis.pathways.arrays import Flags, Ints, find_rows, is_first, row_keys
from phenoloom.analysis.pathways.patterns import (
    Pattern,
    Shape,
    isomorphisms,
    leaf_deletions,
    shapes,
)
from phenoloom.analysis.pathways.templates import Templates
from phenoloom.errors import LimitError

# Rows at one level of one pathway's graph. This many take about a gigabyte and a few seconds.
MAX_SUFFIXES = 10_000_000

TemplateSets = NDArray[np.uint64]  # a row of bits for each set


@dataclass(frozen=True)
class Frequent:
    """The frequent patterns of one shape, each once, in lexical order."""

    letters: Ints  # patterns x nodes, as positions in the alphabet
    templates: TemplateSets


class SuffixGraph:
    """Every pattern that at least `min_count` templates match, numbered shape by shape."""

    def __init__(self, templates: Templates, *, min_count: int, max_size: int) -> None:
        self._templates, self._min_count = templates, min_count
        self.alphabet = templates.alphabet
        self.frequent: dict[Shape, Frequent] = {}
        walks: dict[Shape, Ints] = {}
        for size in range(1, max_size + 1):
            shorter, walks = walks, {}
            for shape in shapes(size):
                if not shape:
                    found = np.arange(len(templates.spelling))[:, None]
                elif all(rest in self.frequent for rest, _ in leaf_deletions(shape)):
                    found = self._extend(shorter[shape[:-1]], shape[-1])
                else:
                    continue
                frequent, is_useful = self._read(found, shape)
                if len(frequent.letters):
                    self.frequent[shape] = frequent
                    if size < max_size:
                        walks[shape] = found[is_useful]

    def _extend(self, walks: Ints, edge: tuple[int, int]) -> Ints:
        """The walks, each with one more enzyme that it has not visited."""
        templates = self._templates
        neighbours = templates.successors if edge[0] < edge[1] else templates.predecessors
        ends = walks[:, min(edge)]
        _check_size(neighbours.sizes(ends))
        rows, enzymes = neighbours.expand(ends)
        is_new = np.all(walks[rows] != enzymes[:, None], axis=1)
        return np.column_stack([walks[rows[is_new]], enzymes[is_new]])

    def _read(self, walks: Ints, shape: Shape) -> tuple[Frequent, Flags]:
        """The frequent patterns that the walks spell, and which walks spell any."""
        templates = self._templates
        spelled = templates.spelling[walks]
        _, first, suffix_of_walk = np.unique(
            row_keys(spelled), return_index=True, return_inverse=True
        )
        suffixes, version = spelled[first], templates.version[walks[:, 0]]
        holders = np.zeros((len(suffixes), templates.versions), bool)
        holders[suffix_of_walk, version] = True
        suffix_sets = pack(holders)

        # Each row is a suffix that has reached a node; `letters` spells the way to each node.
        suffix, node = np.arange(len(suffixes)), np.zeros(len(suffixes), np.int64)
        letters, sets = np.zeros((1, 0), np.int64), suffix_sets
        for enzymes in suffixes.T:
            _check_size(templates.letters.sizes(enzymes[suffix]))
            rows, letter = templates.letters.expand(enzymes[suffix])
            edges = node[rows] * len(self.alphabet) + letter
            order = np.argsort(edges)
            edges, suffix = edges[order], suffix[rows[order]]
            is_new = is_first(edges)
            starts, node = np.flatnonzero(is_new), np.cumsum(is_new) - 1
            sets = np.bitwise_or.reduceat(suffix_sets[suffix], starts)
            is_frequent = count(sets) >= self._min_count
            before, letter = np.divmod(edges[starts[is_frequent]], max(len(self.alphabet), 1))
            letters, sets = np.column_stack([letters[before], letter]), sets[is_frequent]
            goes_on = is_frequent[node]
            suffix, node = suffix[goes_on], (np.cumsum(is_frequent) - 1)[node[goes_on]]

        is_canonical = np.all(_canonical(letters, shape) == letters, axis=1)
        is_useful = np.bincount(suffix, minlength=len(suffixes)) > 0
        return Frequent(letters[is_canonical], sets[is_canonical]), is_useful[suffix_of_walk]

    def patterns(self, numbers: Ints) -> Iterator[Pattern]:
        """The patterns with these ascending numbers."""
        for shape, frequent in self.frequent.items():
            size = len(frequent.letters)
            for letters in frequent.letters[numbers[numbers < size]].tolist():
                yield Pattern(tuple(self.alphabet[letter] for letter in letters), shape)
            numbers = numbers[numbers >= size] - size

    def generalisations(self) -> tuple[Ints, Ints]:
        """Pairs of patterns: the second is the first less a leaf, or with one term a step up."""
        sizes = [len(frequent.letters) for frequent in self.frequent.values()]
        offset = dict(zip(self.frequent, np.cumsum([0, *sizes]), strict=False))
        specials, generals = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]

        def add(numbers: Ints, shape: Shape, letters: Ints) -> None:
            table = self.frequent[shape].letters
            specials.append(numbers)
            generals.append(offset[shape] + find_rows(table, _canonical(letters, shape)))

        for shape, frequent in self.frequent.items():
            letters = frequent.letters
            for rest, nodes in leaf_deletions(shape):
                add(offset[shape] + np.arange(len(letters)), rest, letters[:, nodes])
            cells, parents = self._templates.parents.expand(letters.ravel())
            rows, columns = np.divmod(cells, letters.shape[1])
            lifted = letters[rows]
            lifted[np.arange(len(rows)), columns] = parents
            add(offset[shape] + rows, shape, lifted)
        return np.concatenate(specials), np.concatenate(generals)


def pack(flags: Flags) -> TemplateSets:
    """A set for each row of flags."""
    padded = np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64)))
    return np.packbits(padded, axis=1, bitorder="little").view(np.uint64)


def count(sets: TemplateSets) -> Ints:
    sizes: Ints = np.bitwise_count(sets).sum(axis=1, dtype=np.int64)
    return sizes


def _canonical(letters: Ints, shape: Shape) -> Ints:
    """Each pattern's least spelling among those that the shape's symmetries allow."""
    symmetries = isomorphisms(shape, shape)
    least = letters
    for nodes in symmetries[1:]:
        other = letters[:, nodes]
        keys = row_keys(np.concatenate([least, other])).reshape(2, -1)
        least = np.where((keys[1] < keys[0])[:, None], other, least)
    return least


def _check_size(branching: Ints) -> None:
    if branching.sum() > MAX_SUFFIXES:
        raise LimitError(
            f"its suffix graph would pass the limit of {MAX_SUFFIXES:,} suffixes. "
            "Lower --max-size, or raise --support or --specificity."
        )
