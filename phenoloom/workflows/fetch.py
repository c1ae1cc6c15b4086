"""Download reference data into the user's cache. Each function returns the files to load."""

from collections.abc import Iterable
from pathlib import Path

from phenoloom.loaders.services import download_go, download_kegg, download_string
from phenoloom.options import STRING_VERSION
from phenoloom.store.local.jars import cache_folder


def fetch_go(*, refresh: bool = False) -> list[Path]:
    """The current go-basic.obo and ec2go, for `load_go`."""
    return download_go(cache_folder(), refresh=refresh)


def fetch_kegg(organisms: Iterable[str], *, refresh: bool = False) -> list[Path]:
    """The maps and genes of organisms, by KEGG's code; `ec` or `ko` gives the reference maps."""
    return download_kegg(list(organisms), cache_folder(), refresh=refresh)


def fetch_string(
    taxids: Iterable[str | int],
    *,
    version: str = STRING_VERSION,
    physical: bool = False,
    refresh: bool = False,
) -> list[Path]:
    """The networks and proteins of organisms."""
    return download_string(
        list(map(str, taxids)), cache_folder(), version=version, physical=physical, refresh=refresh
    )
