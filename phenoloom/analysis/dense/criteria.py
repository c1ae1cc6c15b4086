"""What makes a set dense and enriched, in exact arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from phenoloom.analysis.dense.bits import Array
from phenoloom.errors import OptionError
from phenoloom.options import require_count

Share = float | Fraction


def exact_share(name: str, value: Share, low: float, *, above: bool = False) -> Fraction:
    """The decimal as written, so that 0.9 is 9/10. It must lie between `low` and 1."""
    try:
        share = Fraction(str(value))
        if low <= share <= 1 and not (above and share == low):
            return share
    except (ValueError, ZeroDivisionError):
        pass
    allowed = f"above {low} and at most 1" if above else f"from {low} to 1"
    raise OptionError(f"{name} must be a number {allowed}, not {value!r}.")


class Band(NamedTuple):
    """Sizes at which each member of a dense set may miss the same number of others."""

    missing: int
    smallest: int
    largest: int


class Tables(NamedTuple):
    """The criteria as whole numbers, for the kernels."""

    missing: Array  # by size: how many others a member may miss
    capacity: Array  # by number of query members: the largest size that is enriched


@dataclass(frozen=True)
class Criteria:
    density: Fraction
    enrichment: Fraction
    min_size: int

    @classmethod
    def checked(cls, density: Share, enrichment: Share, min_size: int) -> "Criteria":
        return cls(
            exact_share("density", density, 0.5),
            exact_share("enrichment", enrichment, 0),
            require_count("min_size", min_size),
        )

    def tables(self, vertices: int) -> Tables:
        counts = range(vertices + 2)
        spare, whole = (1 - self.density).as_integer_ratio()
        part, total = self.enrichment.as_integer_ratio()
        missing = [max(size - 1, 0) * spare // whole for size in counts]
        capacity = [min(n * total // part, len(counts)) if part else len(counts) for n in counts]
        return Tables(np.array(missing), np.array([0, *capacity[1:]]))


def bands(tables: Tables, smallest: int, largest: int) -> Iterator[Band]:
    """Divide the sizes from `smallest` to `largest`, in rising order."""
    while smallest <= largest:
        missing = int(tables.missing[smallest])
        end = int(tables.missing.searchsorted(missing, side="right"))
        yield Band(missing, smallest, end - 1)
        smallest = end
