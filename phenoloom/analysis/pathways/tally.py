"""Counts by organism, from which any organisms can be subtracted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from phenoloom.analysis.pathways.arrays import Floats, Ints, is_first


class Counts(NamedTuple):
    """The things that one organism has, in order, and how often it has each."""

    things: Ints
    times: Floats

    @classmethod
    def of(cls, occurrences: Ints) -> "Counts":
        """From a sorted list that names a thing each time that it occurs."""
        starts = np.flatnonzero(is_first(occurrences))
        times = np.diff(starts, append=len(occurrences))
        return cls(occurrences[starts], times.astype(np.float32))

    def numbered(self, known: Ints) -> "Counts":
        """With each thing's position among the sorted `known` ones in its place."""
        return Counts(np.searchsorted(known, self.things), self.times)


def all_things(rows: Sequence[Counts]) -> Ints:
    return np.unique(np.concatenate([row.things for row in rows]))


class Tally:
    """How often each organism has each thing."""

    def __init__(self, counts: sparse.csr_array) -> None:
        self.counts = counts
        self._total = counts.sum(axis=0)

    @classmethod
    def of(cls, rows: Sequence[Counts], size: int) -> "Tally":
        starts = np.cumsum([0, *(len(row.things) for row in rows)])
        index = sparse.get_index_dtype(maxval=max(starts[-1], size))
        things = np.concatenate([row.things for row in rows], dtype=index)
        times = np.concatenate([row.times for row in rows])
        return cls(sparse.csr_array((times, things, starts.astype(index)), shape=(len(rows), size)))

    def without(self, organisms: Ints) -> Floats:
        rest: Floats = self._total - self.counts[organisms].sum(axis=0)
        return rest
