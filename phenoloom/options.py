"""Checks of options, and the default that several commands share. It imports nothing heavy."""

from collections.abc import Collection
from numbers import Integral

from phenoloom.errors import OptionError, unknown

MIN_SCORE = 700  # where STRING's "high confidence" begins


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise unknown(name, str(value), choices)


def require_count(name: str, value: object, least: int = 1, most: int | None = None) -> int:
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    allowed = f"from {least} up" if most is None else f"from {least} to {most:,}"
    raise OptionError(f"{name} must be a whole number {allowed}, not {value!r}.")


def require_score(min_score: int) -> None:
    require_count("--min-score", min_score, 0, 1000)
