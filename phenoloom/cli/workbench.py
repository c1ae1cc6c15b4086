"""`phenoloom query`, `report`, `review` and `runs`: the curator's commands."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from phenoloom.cli.app import Format, Session, app, command, group
from phenoloom.errors import OptionError
from phenoloom.progress import note
from phenoloom.schema.model import KINDS
from phenoloom.schema.queries import named_query, query_names

OptionalRun = Annotated[
    str | None, typer.Argument(metavar="[RUN]", help="A run's id.  [default: the latest]")
]
RunOfEach = Annotated[
    str | None,
    typer.Argument(metavar="[RUN]", help="A run's id.  [default: the latest of each analysis]"),
]
Kind = Annotated[str | None, typer.Option(help=f"One of {', '.join(KINDS)}.")]


def _complete_name(incomplete: str) -> list[str]:
    return [name for name in query_names() if name.startswith(incomplete)]


@command(
    app,
    example="phenoloom query\n"
    "phenoloom query pathway --param organism=sim01 --param pathway=90004\n"
    "phenoloom query 'MATCH (o:Organism) RETURN o.id, o.name'",
)
def query(
    session: Session,
    statement: Annotated[
        str | None, typer.Argument(metavar="[NAME|CYPHER]", autocompletion=_complete_name)
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="K=V", help="A parameter. Repeat it for each."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change the graph.")] = False,
    show: Annotated[bool, typer.Option("--show", help="Print a named query's file.")] = False,
    browser: Annotated[
        bool, typer.Option("--browser", help="Print a link that opens it in Neo4j Browser.")
    ] = False,
) -> None:
    """Run a named query or any Cypher. Alone, it lists the named queries."""
    from phenoloom.workflows.workbench import query as queries
    from phenoloom.workflows.workbench.browser import browser_link

    if statement is None:
        session.stream(*queries.library())
        return
    parameters = queries.parse_parameters(statement, param or [])
    if show:
        print(named_query(statement).text, end="")
    elif browser:
        print(browser_link(session.project, statement, parameters))
    else:
        session.stream(*queries.run_query(session.project, statement, parameters, write=write))


@command(app, example="phenoloom report --output motility.html")
def report(
    session: Session,
    run: RunOfEach = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE")] = Path("report.html"),
) -> None:
    """Write the findings as one HTML file that works offline."""
    from phenoloom.workflows.report.page import write_report

    write_report(session.project, run, output)


review = group(
    "review",
    "Accept or reject findings, and see who did.",
    example="phenoloom review accept holes-5/1 --by 'your name' --note 'seen in a mutant'",
)
Findings = Annotated[
    list[str], typer.Argument(metavar="ID...", help="As `phenoloom review list` prints them.")
]
Curator = Annotated[
    str, typer.Option("--by", metavar="NAME", envvar="PHENOLOOM_CURATOR", help="Who decided.")
]
Comment = Annotated[str, typer.Option("--note", metavar="TEXT", help="Why.")]


@command(review, name="list", example="phenoloom review list --kind hole")
def list_awaiting(
    session: Session,
    run: RunOfEach = None,
    kind: Kind = None,
    limit: Annotated[int, typer.Option(min=1, help="The most rows to print.")] = 200,
) -> None:
    """List the findings that await review."""
    from phenoloom.workflows.workbench.review import awaiting

    session.stream(*awaiting(session.project, run, kind=kind, limit=limit))


def _record(session: Session, ids: list[str], verdict: str, curator: str, comment: str) -> None:
    from phenoloom.workflows.workbench.review import review

    session.stream(*review(session.project, ids, verdict, curator=curator, comment=comment))


@command(review, example="phenoloom review accept holes-5/1 --by 'your name'")
def accept(session: Session, ids: Findings, curator: Curator = "", comment: Comment = "") -> None:
    """Accept findings. `phenoloom query why --param id=ID` shows the evidence for one."""
    _record(session, ids, "accepted", curator, comment)


@command(review, example="phenoloom review reject holes-5/2 --by 'your name' --note 'a pseudogene'")
def reject(session: Session, ids: Findings, curator: Curator = "", comment: Comment = "") -> None:
    """Reject findings."""
    _record(session, ids, "rejected", curator, comment)


@command(review, example="phenoloom review history holes-5/1")
def history(
    session: Session, finding: Annotated[str | None, typer.Argument(metavar="[ID]")] = None
) -> None:
    """List the reviews of one finding, or all reviews, newest first."""
    from phenoloom.workflows.workbench.query import run_query

    session.stream(*run_query(session.project, "reviews", {"id": finding}))


runs = group("runs", "List, show, export and delete stored runs.", example="phenoloom runs list")


@command(runs, name="list", example="phenoloom runs list")
def list_runs(session: Session) -> None:
    """List the runs, oldest first."""
    from phenoloom.workflows.workbench.runs import runs_table

    session.stream(*runs_table(session.project))


@command(runs, example="phenoloom runs show predict-4 --kind enzyme")
def show(session: Session, run: OptionalRun = None, kind: Kind = None) -> None:
    """Print a run's findings, with their ids and reviews."""
    from phenoloom.workflows.workbench.runs import show_run

    session.stream(*show_run(session.project, run, kind, brief=session.format is Format.TABLE))


class Export(StrEnum):
    TSV = "tsv"
    JSON = "json"
    GRAPHML = "graphml"
    KEGG = "kegg"


@command(
    runs,
    example="phenoloom runs export conserve-3 --output modules.graphml\n"
    "phenoloom runs export predict-4 --as kegg",
)
def export(
    session: Session,
    run: OptionalRun = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: print it]")
    ] = None,
    form: Annotated[
        Export | None,
        typer.Option(
            "--as", help="GraphML is for Cytoscape.  [default: the file's ending, or tsv]"
        ),
    ] = None,
    kind: Kind = None,
) -> None:
    """Write a run as TSV, JSON, GraphML, or a colour list for KEGG Mapper."""
    from phenoloom.workflows.workbench.export import export_run

    chosen = form or (output and _form_of(output))
    default = Export.JSON if session.format is Format.JSON else Export.TSV
    text = export_run(session.project, run, chosen or default, kind)
    if output:
        output.write_text(text, encoding="utf-8")
        note(f"Wrote {output}.")
    else:
        sys.stdout.write(text)


def _form_of(output: Path) -> Export:
    ending = output.suffix.lower().removeprefix(".")
    if ending not in list(Export):
        raise OptionError(
            f"The name {output} does not say its format. Add --as {'|'.join(Export)}."
        )
    return Export(ending)


@command(runs, example="phenoloom runs delete dense-2")
def delete(session: Session, ids: Annotated[list[str], typer.Argument(metavar="RUN...")]) -> None:
    """Delete runs and their results. Reviews are kept."""
    from phenoloom.workflows.workbench.runs import delete_runs

    delete_runs(session.project, ids)
