"""`phenoloom fetch`: download reference data, and print the paths to load."""

from pathlib import Path
from typing import Annotated

import typer

from phenoloom.cli.app import Format, Session, command, group
from phenoloom.options import STRING_VERSION

fetch = group(
    "fetch",
    "Download GO, KEGG or STRING into the cache, and print the files to load.",
    example="phenoloom load go $(phenoloom fetch go)",
)

Refresh = Annotated[bool, typer.Option("--refresh", help="Download again what is cached.")]


def _show(session: Session, paths: list[Path]) -> None:
    if session.format is Format.TABLE:
        print(*paths, sep="\n")  # bare and never wrapped, for the shell to pass on
    else:
        session.stream(["path"], ([str(path)] for path in paths))


@command(fetch, example="phenoloom load go $(phenoloom fetch go)")
def go(session: Session, refresh: Refresh = False) -> None:
    """The Gene Ontology and its mapping from EC numbers."""
    from phenoloom.workflows.fetch import fetch_go

    _show(session, fetch_go(refresh=refresh))


@command(fetch, example="phenoloom load kegg $(phenoloom fetch kegg ec eco bsu)")
def kegg(
    session: Session,
    organisms: Annotated[
        list[str],
        typer.Argument(metavar="ORG...", help="KEGG's codes; ec or ko for the reference maps."),
    ],
    refresh: Refresh = False,
) -> None:
    """Pathway maps, genes and their KOs and ECs. For academic use only."""
    from phenoloom.workflows.fetch import fetch_kegg

    _show(session, fetch_kegg(organisms, refresh=refresh))


@command(fetch, example="phenoloom load string $(phenoloom fetch string 511145 224308)")
def string(
    session: Session,
    taxids: Annotated[
        list[str], typer.Argument(metavar="TAXID...", help="STRING's taxids, often of strains.")
    ],
    version: Annotated[str, typer.Option(help="STRING's release.")] = STRING_VERSION,
    physical: Annotated[bool, typer.Option("--physical", help="Also the physical links.")] = False,
    refresh: Refresh = False,
) -> None:
    """Protein networks, with names, aliases, orthology and GO terms."""
    from phenoloom.workflows.fetch import fetch_string

    _show(session, fetch_string(taxids, version=version, physical=physical, refresh=refresh))
