"""Pruned CART trees: growing them, following them and reading them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from phenoloom.analysis.spice import kernels
from phenoloom.analysis.spice.kernels import Array
from phenoloom.analysis.spice.samples import Samples
from phenoloom.analysis.spice.settings import Settings

Columns = Mapping[int, Array]  # each feature's values


@dataclass
class Node:
    """A leaf, or a split that sends the values above `threshold` to its second child."""

    counts: list[int]  # training samples of each class
    feature: int = kernels.LEAF
    threshold: float = 0.0
    gain: float = 0.0
    children: tuple["Node", ...] = ()

    def walk(self, columns: Columns, members: Array) -> Iterator[tuple["Node", Array]]:
        """Each node with the samples that reach it, parents first.

        A caller that takes a node's children away skips them.
        """
        yield self, members
        if self.children:
            above = columns[self.feature][members] > self.threshold
            yield from self.children[0].walk(columns, members[~above])
            yield from self.children[1].walk(columns, members[above])

    def splits(self) -> list["Node"]:
        below = [split for child in self.children for split in child.splits()]
        return [self, *below] if self.children else []

    def features(self) -> list[int]:
        return list(dict.fromkeys(split.feature for split in self.splits()))

    def right(self) -> int:
        """How many training samples it classifies rightly."""
        return sum(child.right() for child in self.children) or max(self.counts)

    def shares(self, columns: Columns) -> Array:
        """For each sample, the share of each class in its leaf."""
        size = len(next(iter(columns.values())))
        shares = np.empty((size, len(self.counts)))
        for node, members in self.walk(columns, np.arange(size)):
            if not node.children:
                shares[members] = np.divide(node.counts, sum(node.counts))
        return shares

    def rules(
        self,
        names: Sequence[Any],
        classes: Sequence[Any],
        columns: Columns,
        members: Array,
        path: tuple[str, ...] = (),
    ) -> list[str]:
        """One line for each leaf, such as 'fliP > 0.5 and cheA > 0.5 -> yes (41 of 45)'."""
        if not self.children:
            most = max(self.counts)
            verdict = classes[self.counts.index(most)]
            return [f"{' and '.join(path)} -> {verdict} ({most} of {sum(self.counts)})"]
        name, values = names[self.feature], columns[self.feature][members]
        label = name if isinstance(name, str) else f"x[{name}]"
        above = values > self.threshold
        # Six digits, or as many as it takes to divide the training samples as the tree does.
        rounded = (f"{self.threshold:.{digits}g}" for digits in range(6, 18))
        threshold = next(text for text in rounded if np.array_equal(values > float(text), above))
        low, high = self.children
        return [
            rule
            for child, sign, side in ((high, ">", above), (low, "<=", ~above))
            for rule in child.rules(
                names, classes, columns, members[side], (*path, f"{label} {sign} {threshold}")
            )
        ]


class Grower:
    """Grows trees on one set of samples. It reuses its buffers, so each thread needs its own."""

    def __init__(self, samples: Samples, settings: Settings) -> None:
        self._samples = samples
        self._inputs = samples.kernel_inputs(samples.labels)
        leaf_cost = float(settings.ccp_alpha * samples.size)
        self._limits = (int(settings.min_samples_split), int(settings.depth_limit), leaf_cost)
        room = 2 * samples.size
        self._nodes = np.empty((room, 4), np.int64)
        self._counts = np.empty((room, samples.classes), np.int64)
        self._gains = np.empty(room)
        self._buffers = (self._nodes, self._counts, self._gains)
        self.columns: dict[int, Array] = {}  # of every feature that a tree has split on

    def grow(self, roots: Array, candidates: Array) -> Node:
        """The tree that starts with the best of `roots`. Of equal splits, the first listed wins."""
        kernels.grow(*self._inputs, roots, candidates, *self._limits, *self._buffers)
        return self._read(0, self._samples.everyone)

    def accuracies(self, draws: Array) -> Array:
        """The training accuracy of the tree on each row of features."""
        right = np.empty(len(draws), np.int64)
        kernels.grow_each(*self._inputs, draws, *self._limits, *self._buffers, right)
        return right / int(self._samples.size)

    def _read(self, row: int, members: Array) -> Node:
        feature, low, _, lowest_above = self._nodes[row].tolist()
        counts = self._counts[row].tolist()
        if feature == kernels.LEAF:
            return Node(counts)
        if feature not in self.columns:
            self.columns[feature] = self._samples.values([feature])[:, 0]
        values, upper = self.columns[feature][members], self.columns[feature][lowest_above]
        above = values >= upper
        lower = values[~above].max()
        # The middle of two neighbouring floats can round to the upper one.
        middle = lower / 2 + upper / 2
        threshold = float(middle if middle < upper else lower)
        children = (self._read(low, members[~above]), self._read(low + 1, members[above]))
        return Node(counts, feature, threshold, float(self._gains[row]), children)
