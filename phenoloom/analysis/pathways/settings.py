"""The options of mining, calling and filling holes, with their defaults."""

import math
from dataclasses import dataclass
from fractions import Fraction

from phenoloom.errors import OptionError
from phenoloom.options import require_count

LARGEST_SIZE = 6
SCORES = "calibrated", "paper", "lookup"
MIN_CONFIDENCE = 0.5
MIN_ORGANISMS = 2  # that have a pathway, for it to be scored
MIN_SHARE = 0.5  # of the relatives' versions that have a step, for its lack to be a hole
TOP = 5  # candidates for each hole


@dataclass(frozen=True)
class MiningOptions:
    support: float = 0.5  # the share of a pathway's versions that must match
    specificity: int = 4
    max_size: int = 3
    relaxation: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.support <= 1:
            raise OptionError(
                f"--support is a share of the versions, above 0 and at most 1, not {self.support}."
            )
        require_count("--max-size", self.max_size, 1, LARGEST_SIZE)
        require_count("--specificity", self.specificity, 0)
        require_count("--relaxation", self.relaxation, 0)

    def min_count(self, versions: int) -> int:
        """A pattern must recur: in one version alone, every small tree would be frequent."""
        return max(math.ceil(Fraction(str(self.support)) * versions), 2)


def check_calling(min_confidence: float, seed: int) -> None:
    if not 0 <= min_confidence <= 1:
        raise OptionError(f"--min-confidence must be 0 to 1, not {min_confidence}.")
    require_count("--seed", seed, 0, 2**63 - 1)
