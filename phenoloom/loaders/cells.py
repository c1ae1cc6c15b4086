"""What a cell of a table means: a number, a label or nothing."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from phenoloom.loaders.sheet import tidy
from phenoloom.schema.model import RANKS

MISSING = frozenset(
    {"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "nd", "n.d.", "\\n"}
    | {"", "unknown", "missing", "not available", "?", ".", "-", "--", "\u2013", "\u2014"}
)
TEXT = math.inf  # stands for a cell that is no number

_TRUTHS = {"yes", "no", "true", "false"}
_PLAIN = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_WHOLE = re.compile(r"(-?\d+)[.,]0{1,2}")
# By decimal mark. Thousands may be set apart by the other mark, a space or an apostrophe.
_WRITTEN = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?%?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}


class UnclearNumber(Exception):
    """A cell whose value depends on a guess."""

    def __init__(self, cell: str, cause: str) -> None:
        super().__init__(cell, cause)
        self.cell, self.cause = cell, cause


def read_numbers(cells: Collection[str], *, semicolons: bool) -> dict[str, float]:
    """The value of each of a table's distinct cells: a number, NaN if missing, or TEXT."""
    odd = {cell: tidy(cell).replace("\u2212", "-") for cell in cells if not _PLAIN.fullmatch(cell)}
    if not any("," in text and _is_number(text) for text in odd.values()):
        values = {cell: _number(text, ".") for cell, text in odd.items()}
        return {cell: values[cell] if cell in values else float(cell) for cell in cells}
    texts = {cell: odd.get(cell, cell) for cell in cells}
    mark = _decimal_mark(texts, semicolons)
    return {cell: _number(text, mark) for cell, text in texts.items()}


def _is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _WRITTEN.values())


def _decimal_mark(texts: dict[str, str], semicolons: bool) -> str:
    """The mark that reads every number, in a table where some have commas."""
    point, comma = (
        {cell for cell, text in texts.items() if _WRITTEN[mark].fullmatch(text)} for mark in ".,"
    )
    only_point, only_comma = point - comma, comma - point
    if only_point and only_comma:
        odd, usual = sorted([only_comma, only_point], key=len)
        cause = f"has another decimal mark than {min(usual)!r}. Use one mark throughout"
        raise UnclearNumber(min(odd), cause)
    if only_point or only_comma or semicolons:
        return "." if only_point else ","
    cause = "may have a decimal comma or a thousands separator. Write numbers as 1234 or 1.234"
    raise UnclearNumber(min(cell for cell in comma if "," in cell), cause)


def _number(text: str, mark: str) -> float:
    if text.lower() in MISSING or text.lower() == "none":
        return math.nan
    if not _WRITTEN[mark].fullmatch(text):
        return TEXT
    value = float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
    return value / 100 if text.endswith("%") else value


def trait_name(heading: str) -> str:
    return heading.lower() if heading.lower() in RANKS else heading


def read_labels(trait: str, cells: Sequence[str], notes: list[str]) -> list[str]:
    """A trait's values: '' if missing, and one spelling for those that differ only in case."""
    labels = {cell: _label(cell) for cell in set(cells)}
    counts = Counter(labels[cell] for cell in cells)
    spellings = defaultdict(list)
    for label in sorted(counts, key=lambda label: (-counts[label], label.swapcase())):
        spellings[label.casefold()].append(label)
    missing = MISSING - {"-"} if "+" in counts else MISSING  # a Gram stain is + or -
    chosen = {key: "" if key in missing else found[0] for key, found in spellings.items()}

    if absent := sorted(label for label in counts if label and label.casefold() in missing):
        notes.append(f"In {trait}, read as missing: {', '.join(map(repr, absent))}.")
    if merged := [found for key, found in spellings.items() if len(found) > 1 and chosen[key]]:
        example = " and ".join(map(repr, merged[0]))
        notes.append(f"In {trait}, labels that differ only in case are one, such as {example}.")
    return [chosen[labels[cell].casefold()] for cell in cells]


def _label(cell: str) -> str:
    label = tidy(cell)
    if whole := _WHOLE.fullmatch(label):  # pandas writes 1.0 in a column that has gaps
        return whole[1]
    return label.lower() if label.lower() in _TRUTHS else label
