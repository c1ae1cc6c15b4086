"""Array types, and the few array idioms that the pathway code shares."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


class Ragged:
    """A list of integer lists, as one array and the start of each list in it."""

    def __init__(self, starts: NDArray[Any], values: NDArray[Any]) -> None:
        self.starts: Ints = starts.astype(np.int64, copy=False)
        self.values: Ints = values.astype(np.int64, copy=False)

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        starts = np.cumsum([0, *map(len, lists)])
        return cls(starts, integers(value for values in lists for value in values))

    @classmethod
    def grouped(cls, owners: Ints, values: Ints, size: int) -> "Ragged":
        order = np.argsort(owners, kind="stable")
        return cls(np.searchsorted(owners[order], np.arange(size + 1)), values[order])

    @classmethod
    def flagged(cls, table: Flags) -> "Ragged":
        """The flagged columns of each row."""
        return cls.grouped(*np.divmod(np.flatnonzero(table), max(table.shape[1], 1)), len(table))

    def __getitem__(self, owner: int) -> Ints:
        return self.values[self.starts[owner] : self.starts[owner + 1]]

    def sizes(self, owners: Ints) -> Ints:
        return self.starts[owners + 1] - self.starts[owners]

    def expand(self, owners: Ints) -> tuple[Ints, Ints]:
        """Every value of every one of `owners`, each after its owner's position in `owners`."""
        sizes = self.sizes(owners)
        rows = np.repeat(np.arange(len(owners)), sizes)
        offsets = self.starts[owners] - (np.cumsum(sizes) - sizes)
        return rows, self.values[offsets[rows] + np.arange(len(rows))]

    def pairs(self, left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
        """For each row, every value of its left owner with every value of its right owner."""
        rows, first = self.expand(left)
        inner, second = self.expand(right[rows])
        return rows[inner], first[inner], second


class SparseTable:
    """The cells of a table that are above 0. Links by pathways would be too large to keep whole."""

    def __init__(self, table: Floats) -> None:
        self._width = table.shape[1]
        self._cells = np.flatnonzero(table > 0)
        self.rows, self.columns = np.divmod(self._cells, self._width)
        self.values = table.ravel()[self._cells]

    def __getitem__(self, at: tuple[Ints, Ints]) -> Floats:
        return np.append(self.values, 0)[find(self._cells, at[0] * self._width + at[1])]


def integers(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def row_keys(rows: Ints) -> Ints:
    """One integer for each row, in the rows' lexical order. Equal rows get equal keys."""
    base = int(rows.max(initial=0)) + 1
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        if int(keys.max(initial=0)) >= 2**62 // base:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * base + column
    return keys


def find_rows(table: Ints, rows: Ints) -> Ints:
    """The position of each row in a lexically sorted table that holds them all."""
    keys = row_keys(np.concatenate([table, rows]))
    return np.searchsorted(keys[: len(table)], keys[len(table) :])


def logit(chance: Floats, floor: float = 0.01) -> Floats:
    return np.log((chance + floor) / (1 + floor - chance))


def find(keys: Ints, wanted: Ints) -> Ints:
    """The position of each wanted key among the sorted keys, or -1."""
    positions = np.searchsorted(keys, wanted)
    return np.where(np.append(keys, -1)[positions] == wanted, positions, -1)


def greatest(shape: tuple[int, int], rows: Ints, columns: Ints, values: Floats) -> Floats:
    """A table of the greatest value given for each cell, or 0."""
    table = np.zeros(shape[0] * shape[1], np.float32)
    np.maximum.at(table, rows * shape[1] + columns, values.astype(np.float32, copy=False))
    return table.reshape(shape)


def distinct_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """Each pair once, in lexical order."""
    base = int(second.max(initial=0)) + 1
    keys = first * base + second
    keys = np.sort(keys.astype(np.min_scalar_type(keys.max(initial=2**31))))  # 32 bits sort faster
    return np.divmod(keys[is_first(keys)].astype(np.int64), base)


def is_first(values: NDArray[Any]) -> Flags:
    """Where each run of equal values begins."""
    flags = np.ones(len(values), bool)
    flags[1:] = values[1:] != values[:-1]
    return flags
