"""Notes and progress bars. Both go to standard error, so that results can be piped."""

import logging
import sys
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

log = logging.getLogger("phenoloom")


def note(message: str) -> None:
    """Tell the user something. The CLI shows it; a program decides through `logging`."""
    log.info(message)


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a progress bar when standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress
    from rich.console import Console
    from rich.markup import escape

    console = Console(stderr=True)
    yield from progress.track(items, escape(description), total, console=console, transient=True)


def count(number: int, noun: str, plural: str | None = None) -> str:
    """'1 gene', '4,140 genes'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(names: Collection[str], shown: int = 5) -> str:
    """'a, b, c, d, e and 12 more'."""
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(sorted(names)[:shown]) + more
