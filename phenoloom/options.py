"""Checks of options, and the defaults that several commands share. It imports nothing heavy."""

from collections.abc import Collection
from numbers import Integral

from phenoloom.errors import OptionError, unknown

MIN_SCORE = 700  # where STRING's "high confidence" begins
STRING_VERSION = "12.0"  # the last that is known to have orthology
YES = ("yes", "true", "1", "positive", "+")  # the classes that mean a trait is present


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


def require_jobs(n_jobs: object) -> None:
    if n_jobs is not None and not (isinstance(n_jobs, Integral) and n_jobs):
        raise OptionError(f"n_jobs must be a number of cores, or -1 for all, not {n_jobs!r}.")


def match_name(name: str, known: Collection[str]) -> str | None:
    """The known name as it is spelled, or else one that differs only in case."""
    if name in known:
        return name
    return next((other for other in known if other.casefold() == name.casefold()), None)


def class_meaning_yes(classes: Collection[str]) -> str | None:
    return next(filter(None, (match_name(word, classes) for word in YES)), None)
