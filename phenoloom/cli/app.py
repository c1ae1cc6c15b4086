"""The command groups, and the options that every command takes."""

import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from enum import StrEnum
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand

from phenoloom.cli.output import write_table
from phenoloom.errors import OptionError
from phenoloom.parallel import scheduler
from phenoloom.workflows.tabular import Rows, write_json, write_tsv

if TYPE_CHECKING:
    import pandas as pd

    from phenoloom.workflows.project import Project


def _epilog(example: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in example.splitlines())


def _typer(help: str, example: str) -> typer.Typer:
    # Plain help, because rich's takes longer to import than all the rest.
    return typer.Typer(
        help=help,
        epilog=_epilog(example),
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


app = _typer(
    "Trait genes, conserved protein modules and pathway prediction in one Neo4j graph.",
    "phenoloom demo",
)


def group(name: str, help: str, *, example: str) -> typer.Typer:
    """A command that has subcommands."""
    commands = _typer(help, example)
    app.add_typer(commands, name=name)
    return commands


evaluate = group(
    "evaluate",
    "Measure an analysis on your own data, beside its peers.",
    example="phenoloom evaluate spice cogs --trait motility",
)


def comma_separated(texts: Iterable[str] | None) -> list[str]:
    """Each word once. Commas may separate them, too."""
    words = (word.strip() for text in texts or () for word in text.split(","))
    return list(dict.fromkeys(filter(None, words)))


class Format(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"


class Session:
    """What the common options ask for."""

    def __init__(self, home: Path | None, format: Format, jobs: int, cleanup: ExitStack) -> None:
        self.format, self.jobs = format, jobs
        self._home, self._cleanup = home, cleanup

    @cached_property
    def project(self) -> "Project":
        from phenoloom.workflows.project import Project

        return self._cleanup.enter_context(Project(self._home))

    def show(self, table: "pd.DataFrame") -> None:
        self.stream(list(table.columns), table.itertuples(index=False, name=None))

    def stream(self, columns: Sequence[str], rows: Rows) -> None:
        writers = {Format.TABLE: write_table, Format.TSV: write_tsv, Format.JSON: write_json}
        writers[self.format](columns, rows, sys.stdout)
        sys.stdout.flush()


def _common_options(
    *,
    home: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The project's folder.  [default: PHENOLOOM_HOME or .phenoloom]"
        ),
    ] = None,
    format: Annotated[Format, typer.Option(help="How to print results.")] = Format.TABLE,
    jobs: Annotated[int, typer.Option(help="Cores to use; -1 is all of them.")] = -1,
    scheduler_address: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Send tasks to this Dask scheduler."),
    ] = None,
) -> None:
    """Only its signature is used."""


class _Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Arguments as manual pages write them: `FILE`, `[RUN]`, `PATH...`."""
        pieces = []
        for argument in self.params:
            if isinstance(argument, TyperArgument):
                name = (argument.metavar or str(argument.name).upper()).strip("[].")
                name += "..." * (argument.nargs == -1)
                pieces.append(name if argument.required else f"[{name}]")
        return [*pieces, "[OPTIONS]"]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let an option whose metavar ends in `...` take every word up to the next option."""
        greedy = {name for p in self.params if (p.metavar or "").endswith("...") for name in p.opts}
        spelled_out: list[str] = []
        option = None
        for word in args:
            if word.startswith("-"):
                option = word if word in greedy else None
            elif option and spelled_out[-1] != option:
                spelled_out.append(option)
            spelled_out.append(word)
        return super().parse_args(ctx, spelled_out)


Command = Callable[..., None]


def command(
    parent: typer.Typer, *, example: str, name: str | None = None
) -> Callable[[Command], Command]:
    """Register a function whose first argument is the `Session`."""

    def register(function: Command) -> Command:
        @wraps(function)
        def run(
            home: Path | None, format: Format, jobs: int, scheduler_address: str | None, **own: Any
        ) -> None:
            if jobs == 0:
                raise OptionError("--jobs must be a number of cores, or -1 for all of them.")
            with ExitStack() as cleanup:
                if scheduler_address:
                    cleanup.enter_context(scheduler(scheduler_address))
                function(Session(home, format, jobs, cleanup), **own)

        _, *own = inspect.signature(function).parameters.values()
        parameters = [*own, *inspect.signature(_common_options).parameters.values()]
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        parent.command(name, cls=_Command, epilog=_epilog(example))(run)
        return function

    return register
