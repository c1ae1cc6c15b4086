"""Labelled samples, ready for the split search."""

import numpy as np

from phenoloom.analysis.spice import kernels
from phenoloom.analysis.spice.columns import Matrix, SortedColumns, dense_columns, filled
from phenoloom.analysis.spice.kernels import Array


class Samples:
    """A matrix with a row for each sample, and each row's class as a number from 0 up."""

    def __init__(self, matrix: Matrix, labels: Array) -> None:
        self.matrix = matrix
        self.labels = np.ascontiguousarray(labels, np.int64)
        self.size, self.features = matrix.shape
        self.classes = int(self.labels.max()) + 1
        self.everyone = np.arange(self.size)
        self.columns = SortedColumns.of(matrix)
        self._inverse = np.append(0.0, 1 / np.arange(1, self.size + 1))
        self.root_gains = self.gains(np.arange(self.features), self.everyone, self.labels)
        self.root_gains[self.root_gains <= kernels.TIE] = 0  # no tree splits for so little

    def kernel_inputs(self, labels: Array) -> tuple[Array, Array, Array, Array]:
        return self.columns.entries, self.columns.starts, labels, self._inverse

    def inside(self, members: Array) -> Array:
        flags = np.zeros(self.size, np.uint8)
        flags[members] = 1
        return flags

    def class_sizes(self, members: Array) -> Array:
        return np.bincount(self.labels[members], minlength=self.classes)

    def gains(self, features: Array, members: Array, labels: Array) -> Array:
        """The best gain of each feature on some of the samples."""
        gains = np.empty(len(features))
        totals = np.bincount(labels[members], minlength=self.classes)
        inputs = self.kernel_inputs(labels)
        kernels.feature_gains(*inputs, features, self.inside(members), totals, gains)
        return gains

    def values(self, features: Array | list[int]) -> Array:
        """Some columns, with missing values filled in."""
        return filled(dense_columns(self.matrix, features).T).T

    def twins(self, feature: int) -> list[int]:
        """The other features that have this one's value in every sample."""
        fingerprints = self.columns.fingerprints
        alike = np.flatnonzero(fingerprints == fingerprints[feature])
        if len(alike) == 1:
            return []
        own = self.values([feature])
        return [
            other
            for other in alike.tolist()
            if other != feature and np.array_equal(self.values([other]), own)
        ]


def class_means(values: Array, labels: Array) -> Array:
    """A row for each class."""
    marks = np.eye(labels.max() + 1)[labels]
    means: Array = (marks / marks.sum(axis=0)).T @ values
    return means


def rank_among(values: Array | float, known: Array) -> Array:
    """From 0 to 1, with equal values in the middle of their run."""
    below, not_above = known.searchsorted(values), known.searchsorted(values, "right")
    return np.asarray((below + not_above) / (2 * len(known)))
