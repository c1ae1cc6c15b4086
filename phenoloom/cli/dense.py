"""`dense`, `conserve` and `enrich`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from phenoloom.analysis.dense.settings import (
    DENSITY,
    ENRICHMENT,
    GO_ALPHA,
    MIN_SIZE,
    QUORUM,
    SIMILARITY,
    WORK_LIMIT,
)
from phenoloom.cli.app import Format, Session, app, comma_separated, command
from phenoloom.options import MIN_SCORE, YES
from phenoloom.progress import note

if TYPE_CHECKING:
    import pandas as pd


class Groups(StrEnum):
    COG = "cog"
    KO = "ko"


Query = Annotated[
    list[str] | None,
    typer.Option(metavar="ID...", help="Genes (id, symbol or alias), COGs, KOs or EC numbers."),
]
Density = Annotated[
    float, typer.Option(help="Share of the other members that each is linked to, 0.5 to 1.")
]
Enrichment = Annotated[float, typer.Option(help="Share of the members that are in the query.")]
MinSize = Annotated[int, typer.Option(help="Fewest proteins in a set.")]
WorkLimit = Annotated[int, typer.Option(help="Steps to spend on each query protein.")]
MinScore = Annotated[int, typer.Option(help="Lowest STRING score of a link, up to 1000.")]
Without = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CHANNEL...", help="Evidence to leave out, such as textmining and database."
    ),
]
Physical = Annotated[bool, typer.Option("--physical", help="Search STRING's physical links.")]


def _show(session: Session, table: "pd.DataFrame", *too_wide: str) -> None:
    if session.format == Format.TABLE and len(table):
        session.show(table.drop(columns=list(too_wide)))
        note(f"--format tsv also has the columns {', '.join(too_wide)}.")
    else:
        session.show(table)


@command(
    app,
    example="phenoloom dense 511145 --query fliP flgB\nphenoloom dense 511145 --from-run latest",
)
def dense(
    session: Session,
    organism: Annotated[str, typer.Argument(help="An organism with a STRING network.")],
    query: Query = None,
    from_run: Annotated[
        str | None,
        typer.Option(metavar="RUN", help="Query the features of this Spice run, or of `latest`."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List every maximal set. There may be millions.")
    ] = False,
    density: Density = DENSITY,
    enrichment: Enrichment = ENRICHMENT,
    min_size: MinSize = MIN_SIZE,
    work_limit: WorkLimit = WORK_LIMIT,
    min_score: MinScore = MIN_SCORE,
    without: Without = None,
    physical: Physical = False,
) -> None:
    """Find the dense protein modules around query proteins."""
    from phenoloom.workflows.dense import find as workflow
    from phenoloom.workflows.dense.inputs import SearchOptions

    options = SearchOptions(
        density, enrichment, min_size, work_limit, min_score, comma_separated(without), physical
    )
    wanted: dict[str, Any] = {"query": comma_separated(query), "from_run": from_run}
    if every:
        rows = workflow.every_set(session.project, organism, options, **wanted, n_jobs=session.jobs)
        session.stream(workflow.SET_COLUMNS, rows)
    else:
        outcome = workflow.dense(session.project, organism, **wanted, **vars(options))
        _show(session, outcome.table, "query", "core", "fringe")


@command(app, example="phenoloom conserve --trait flagellated")
def conserve(
    session: Session,
    trait: Annotated[str, typer.Option(help="A trait of the organisms.")],
    trait_class: Annotated[
        str | None,
        typer.Option(
            "--class", help=f"The value that is the trait.  [default: one of {', '.join(YES)}]"
        ),
    ] = None,
    from_run: Annotated[
        str | None,
        typer.Option(metavar="RUN", help="Query this Spice run's features.  [default: latest]"),
    ] = None,
    query: Query = None,
    similarity: Annotated[
        float, typer.Option(help="Share of the smaller module's groups that two must share.")
    ] = SIMILARITY,
    quorum: Annotated[
        float, typer.Option(help="Share of a class's organisms that must have a module.")
    ] = QUORUM,
    contrast: Annotated[
        bool, typer.Option(help="Drop modules that another class conserves too.")
    ] = True,
    orthologs: Annotated[
        Groups | None,
        typer.Option(help="The groups that compare modules.  [default: what more organisms have]"),
    ] = None,
    density: Density = DENSITY,
    enrichment: Enrichment = ENRICHMENT,
    min_size: MinSize = MIN_SIZE,
    work_limit: WorkLimit = WORK_LIMIT,
    min_score: MinScore = MIN_SCORE,
    without: Without = None,
    physical: Physical = False,
) -> None:
    """Find the modules that the organisms with a trait share, and the others lack."""
    from phenoloom.workflows.dense.conserve import conserve

    outcome = conserve(
        session.project,
        trait=trait,
        trait_class=trait_class,
        from_run=from_run,
        query=comma_separated(query),
        similarity=similarity,
        quorum=quorum,
        contrast=contrast,
        orthologs=orthologs.value if orthologs else None,
        density=density,
        enrichment=enrichment,
        min_size=min_size,
        work_limit=work_limit,
        min_score=min_score,
        without=comma_separated(without),
        physical=physical,
        n_jobs=session.jobs,
    )
    _show(session, outcome.table, "orthologs", "core", "confirms", "drops", "members")


@command(
    app, example="phenoloom enrich 511145 fliP fliQ fliR flhA\nphenoloom enrich --module dense-2/1"
)
def enrich(
    session: Session,
    organism: Annotated[str | None, typer.Argument(help="Whose genes they are.")] = None,
    genes: Annotated[list[str] | None, typer.Argument(help="Ids, symbols or aliases.")] = None,
    genes_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="More genes, one a line.")
    ] = None,
    module: Annotated[
        str | None, typer.Option(metavar="ID", help="A module, a conserved module, or a whole run.")
    ] = None,
    alpha: Annotated[
        float, typer.Option(help="Highest q-value to print; 1 prints all.")
    ] = GO_ALPHA,
) -> None:
    """Test a gene list or a module for enriched GO terms."""
    from phenoloom.workflows.dense.enrich import enrich

    outcome = enrich(
        session.project,
        organism,
        genes=comma_separated(genes),
        genes_file=genes_file,
        module=module,
        alpha=alpha,
    )
    session.show(outcome.table)
