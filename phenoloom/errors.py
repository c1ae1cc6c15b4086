"""The errors that a user can act on. The CLI prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from phenoloom.progress import some


class PhenoloomError(Exception):
    """A failure whose message names the cause and the cure."""


class InputError(PhenoloomError):
    """A file that cannot be read as it is."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.cause}"


class OptionError(PhenoloomError, ValueError):
    """An option or argument outside its allowed range."""


class LimitError(PhenoloomError):
    """Work that would pass a stated limit."""


class ServerError(PhenoloomError):
    """Neo4j cannot be started, reached or written to."""


class HaltedError(ServerError):
    """Neo4j answers, but its database has stopped until the next restart."""


def unknown(kind: str, name: str, known: Iterable[str], cure: str = "") -> OptionError:
    """The error for a name that is not known; `cure` says what to do when none is."""
    choices = sorted(known)
    by_lower_case = {choice.lower(): choice for choice in choices}
    if not choices:
        hint = cure
    elif close := get_close_matches(name.lower(), by_lower_case):
        hint = f"Did you mean {' or '.join(repr(by_lower_case[match]) for match in close)}?"
    else:
        hint = f"Choose from {some(choices, 8)}."
    return OptionError(f"There is no {kind} {name!r}. {hint}".strip())
