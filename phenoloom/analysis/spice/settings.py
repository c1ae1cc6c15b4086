"""The options of a fit, checked once."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from phenoloom.errors import OptionError
from phenoloom.options import require_choice, require_count, require_jobs

METHODS = ("default", "paper")
VOTES = ("joint", "majority", "training", "cv")
SCORERS = ("cart", "naive-bayes", "linear-svm", "kernel-svm")
PAPER_ROUNDS = 11
MOST_ROUNDS = 1000
MOST_FEATURES = 5000
MOST_REPEATS = 100_000


@dataclass(frozen=True)
class Settings:
    """`SpiceClassifier` describes each of these."""

    method: str = "default"
    rounds: int | None = None
    max_features: int = 120
    scorers: tuple[Any, ...] = ("cart",)
    vote: str | None = None
    permutations: int = 999
    draws: int = 1000
    alpha: float = 0.05
    min_samples_split: int = 10
    max_depth: int | None = None
    ccp_alpha: float = 0.005
    seed: int = 0
    n_jobs: int | None = 1

    def __post_init__(self) -> None:
        require_choice("method", self.method, METHODS)
        require_choice("vote", self.voting, VOTES)
        if not self.scorers:
            raise OptionError(f"scorers is empty. Choose from {', '.join(SCORERS)}.")
        for scorer in self.scorers:
            if not (hasattr(scorer, "fit") and hasattr(scorer, "predict")):
                require_choice("scorer", scorer, SCORERS)
        if self.rounds is not None:
            require_count("rounds", self.rounds, 1, MOST_ROUNDS)
        if self.max_depth is not None:
            require_count("max_depth", self.max_depth, 1, 100)
        require_count("max_features", self.max_features, 1, MOST_FEATURES)
        require_count("permutations", self.permutations, 1, MOST_REPEATS)
        require_count("draws", self.draws, 1, MOST_REPEATS)
        require_count("min_samples_split", self.min_samples_split, 2, 10**9)
        require_count("seed", self.seed, 0, 2**32 - 1)
        require_jobs(self.n_jobs)
        if not (isinstance(self.alpha, Real) and 0 < self.alpha < 1):
            raise OptionError(f"alpha must lie between 0 and 1, not {self.alpha!r}.")
        if not (isinstance(self.ccp_alpha, Real) and 0 <= self.ccp_alpha <= 1):
            raise OptionError(f"ccp_alpha must be from 0 to 1, not {self.ccp_alpha!r}.")
        if 1 / (self.permutations + 1) > self.alpha:
            raise OptionError(
                f"With {self.permutations} permutations no p-value can reach alpha = {self.alpha}. "
                "Use more permutations, or a higher alpha."
            )

    @property
    def is_paper(self) -> bool:
        return self.method == "paper"

    @property
    def voting(self) -> str:
        return self.vote or ("majority" if self.is_paper else "joint")

    @property
    def round_limit(self) -> int:
        return self.rounds or (PAPER_ROUNDS if self.is_paper else self.max_features)

    @property
    def feature_limit(self) -> float:
        return float("inf") if self.rounds or self.is_paper else self.max_features

    @property
    def depth_limit(self) -> int:
        return self.max_depth or (100 if self.is_paper else 3)
