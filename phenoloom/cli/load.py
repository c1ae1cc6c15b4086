"""`phenoloom load`: files into the graph."""

from pathlib import Path
from typing import Annotated

import typer

from phenoloom.cli.app import Session, app, comma_separated, command, group
from phenoloom.options import MIN_SCORE

load = group(
    "load",
    "Load files into the graph, plain or compressed, in any order.",
    example="phenoloom load genome annotations/*.emapper.annotations",
)

Files = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")]
Organism = Annotated[
    str | None,
    typer.Option(
        metavar="ID",
        help="The organism's id.  [default: KEGG's code, STRING's taxid, or the file's name]",
    ),
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Replace an earlier file though the gene ids differ.")
]
Wait = Annotated[
    bool, typer.Option("--wait", help="Load it though its ids match nothing in the graph yet.")
]


@command(load, example="phenoloom load go go-basic.obo ec2go")
def go(session: Session, paths: Files) -> None:
    """The Gene Ontology (OBO), and ec2go."""
    from phenoloom.workflows.load import load_go

    session.show(load_go(session.project, paths))


@command(load, example="phenoloom load kegg maps/eco --organism 511145")
def kegg(
    session: Session,
    paths: Files,
    organism: Organism = None,
    replace: Replace = False,
    wait: Wait = False,
) -> None:
    """KGML maps, and KEGG's list and link tables."""
    from phenoloom.workflows.load import load_kegg

    session.show(load_kegg(session.project, paths, organism=organism, replace=replace, wait=wait))


@command(load, example="phenoloom load genome isolate7.emapper.annotations")
def genome(
    session: Session,
    paths: Files,
    organism: Organism = None,
    replace: Replace = False,
    wait: Wait = False,
) -> None:
    """Annotations: eggNOG-mapper, GAF, InterProScan, KofamScan, KOALA, or two columns."""
    from phenoloom.workflows.load import load_genome

    session.show(load_genome(session.project, paths, organism=organism, replace=replace, wait=wait))


@command(load, example="phenoloom load sbml iJO1366.xml --organism 511145")
def sbml(
    session: Session,
    paths: Files,
    organism: Organism = None,
    replace: Replace = False,
    wait: Wait = False,
) -> None:
    """Metabolic models, SBML level 2 or 3."""
    from phenoloom.workflows.load import load_sbml

    session.show(load_sbml(session.project, paths, organism=organism, replace=replace, wait=wait))


@command(load, example="phenoloom load string 511145.protein.links.detailed.v12.0.txt.gz")
def string(
    session: Session,
    paths: Files,
    organism: Organism = None,
    min_score: Annotated[int, typer.Option(help="Keep edges from this score up.")] = MIN_SCORE,
    taxid: Annotated[
        list[str] | None, typer.Option(help="Keep only this organism's rows. May be repeated.")
    ] = None,
    replace: Replace = False,
    wait: Wait = False,
) -> None:
    """STRING's links, info, aliases, orthology and terms; protein-to-COG tables."""
    from phenoloom.workflows.load import load_string

    table = load_string(
        session.project,
        paths,
        organism=organism,
        min_score=min_score,
        taxids=taxid or (),
        replace=replace,
        wait=wait,
    )
    session.show(table)


@command(load, example="phenoloom load names cog-24.def.tab")
def names(session: Session, paths: Files) -> None:
    """Names and categories of COGs."""
    from phenoloom.workflows.load import load_names

    session.show(load_names(session.project, paths))


@command(load, example="phenoloom load table gene_presence_absence.csv --name pangenome")
def table(
    session: Session,
    path: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, GCT or Rtab.")],
    name: Annotated[str, typer.Option(help="What to call the dataset.")],
    transpose: Annotated[bool, typer.Option("--transpose", help="Rows are features.")] = False,
) -> None:
    """A table of samples by features. Its text columns become traits."""
    from phenoloom.workflows.load import load_table

    session.show(load_table(session.project, path, name=name, transpose=transpose))


@command(load, example="phenoloom load traits traits.csv")
def traits(
    session: Session,
    paths: Files,
    dataset: Annotated[
        str | None, typer.Option(metavar="NAME", help="Join to this dataset's samples alone.")
    ] = None,
    wait: Wait = False,
) -> None:
    """Traits and lineage, of samples or organisms."""
    from phenoloom.workflows.load import load_traits

    session.show(load_traits(session.project, paths, dataset=dataset, wait=wait))


@command(load, example="phenoloom load settings --reversible --currency C00025,C00026")
def settings(
    session: Session,
    reversible: Annotated[
        bool | None,
        typer.Option("--reversible/--as-written", help="Let reversible reactions run both ways."),
    ] = None,
    currency: Annotated[
        str | None,
        typer.Option(metavar="ID,...", help="More compounds that link no enzymes; '' for none."),
    ] = None,
) -> None:
    """Show or change how enzyme graphs are made."""
    from phenoloom.workflows.load import change_settings

    compounds = None if currency is None else comma_separated(currency.split())
    session.show(change_settings(session.project, reversible=reversible, currency=compounds))


@command(app, example="phenoloom unload isolate7.emapper.annotations")
def unload(
    session: Session,
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Loaded files, by name or path; or folders."),
    ],
    of: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help="Its organism or dataset; for a trait file, 8 digits of its checksum.",
        ),
    ] = None,
) -> None:
    """Take files' data out of the graph. Results and reviews stay."""
    from phenoloom.workflows import load

    load.unload(session.project, paths, of=of)
