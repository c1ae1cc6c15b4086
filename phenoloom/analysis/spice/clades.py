"""Which samples count as relatives, and whether a trait can be told apart from them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from phenoloom.analysis.spice.kernels import Array
from phenoloom.analysis.spice.permutation import in_mixed_clade
from phenoloom.schema.model import RANKS

ENOUGH_MIXED = 1 / 3


def clade_numbers(names: Iterable[Any]) -> Array:
    """A number from 0 up for each sample's clade. A blank is a clade of its own."""
    column = pd.Series(list(names), dtype=object)
    numbers: Array = pd.factorize(column.mask(column == ""))[0]
    blank = numbers < 0
    numbers[blank] = numbers.max() + 1 + np.arange(blank.sum())
    return numbers


def mixed_share(labels: Array, clades: Array) -> float:
    """The share of the samples whose clade has more than one class."""
    return float(in_mixed_clade(labels, clades).mean())


def ranks_among(columns: Collection[str]) -> list[str]:
    """The columns that are named for taxonomic ranks, coarsest first."""
    ranks = [column for column in columns if column.lower() in RANKS]
    return sorted(ranks, key=lambda column: RANKS.index(column.lower()))


def choose_rank(labels: Array, lineage: Mapping[str, Array]) -> str:
    """The finest rank that leaves a third of the samples in mixed clades, or else the most."""
    shares = {rank: mixed_share(labels, lineage[rank]) for rank in ranks_among(lineage)}
    enough = [rank for rank, share in shares.items() if share >= ENOUGH_MIXED]
    return enough[-1] if enough else max(shares, key=shares.__getitem__)
