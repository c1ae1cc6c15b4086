"""What to ask of GO, KEGG and STRING, and how to tell that a reply is what was asked for."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from phenoloom.errors import InputError, OptionError
from phenoloom.loaders.download import Pace, Service, service
from phenoloom.loaders.files import read_blocks, read_head
from phenoloom.loaders.go import read_go
from phenoloom.loaders.kegg import read_kegg_table
from phenoloom.loaders.kgml import is_overview, read_kgml
from phenoloom.progress import count, note, track
from phenoloom.schema.records import Names

GO_URL = "https://current.geneontology.org/"
KEGG_URL = "https://rest.kegg.jp/"
STRING_URL = "https://stringdb-downloads.org/"

KEGG_NOTICE = (
    "KEGG's API is for academic users at academic institutions. Anyone else, and anyone who "
    "offers a service on its data, needs a licence from KEGG. Do not pass these files on."
)
_KEGG_PACE = Pace(0.35)  # KEGG blocks an address that makes over three requests a second
_LAST_METABOLIC_MAP = "01999"


def download_go(cache: Path, *, refresh: bool) -> list[Path]:
    cure = "Download it from geneontology.org, and give it to `load go`."
    with service("GO", GO_URL, cache, refresh=refresh) as go:
        obo = go.require("ontology/go-basic.obo", "go-basic.obo", read_go, cure)
        return [obo, *filter(None, [go.get("ontology/external2go/ec2go", "ec2go", read_go)])]


def download_kegg(codes: Sequence[str], cache: Path, *, refresh: bool) -> list[Path]:
    """Each organism's genes, KOs, ECs and maps; for `ec` or `ko`, the reference maps."""
    codes = list(dict.fromkeys(code.lower() for code in codes))
    for code in codes:
        if not re.fullmatch("ec|ko|(?!map)[a-z]{3,4}", code):
            raise OptionError(
                f"{code!r} is no KEGG code. Give an organism's three or four letters, such as "
                "eco, or ec or ko for the reference maps."
            )
    note(KEGG_NOTICE)
    with service("KEGG", KEGG_URL, cache, refresh=refresh, pace=_KEGG_PACE) as kegg:
        paths = [path for code in codes for path in _kegg_files(kegg, code)]
        if set(codes) - {"ec", "ko"}:
            paths.append(_kegg_table(kegg, "list/genome"))
    return list(dict.fromkeys(filter(None, paths)))


def _kegg_files(kegg: Service, code: str) -> Iterator[Path | None]:
    if code in ("ec", "ko"):
        cure = "Try again later."
        listing = kegg.require("list/pathway", "list_pathway.tsv", _map_numbers, cure)
        numbers = [number for number in _map_numbers(listing) if number <= _LAST_METABOLIC_MAP]
        tables = ["link/enzyme/ko"] if code == "ko" else []
        yield listing
    else:
        cure = "Check the organism's code in KEGG's list of genomes."
        name = f"list_pathway_{code}.tsv"
        numbers = _map_numbers(kegg.require(f"list/pathway/{code}", name, _map_numbers, cure))
        tables = [f"list/{code}", f"link/ko/{code}", f"link/enzyme/{code}"]
    for table in tables:
        yield _kegg_table(kegg, table)

    # Overview maps are unions of the others, and no analysis uses them.
    numbers = [number for number in numbers if not is_overview(number)]
    maps = [
        kegg.get(f"get/{code}{n}/kgml", f"{code}/{code}{n}.xml", partial(_check_map, n))
        for n in track(numbers, f"Maps of {code}", len(numbers))
    ]
    lacking = f"; KEGG has no KGML for {maps.count(None):,} more" if None in maps else ""
    note(f"{code}: {count(len(maps) - maps.count(None), 'map')}{lacking}.")
    yield from maps


def _kegg_table(kegg: Service, resource: str) -> Path | None:
    path = kegg.get(resource, f"{resource.replace('/', '_')}.tsv", read_kegg_table)
    if path is None:
        note(f"KEGG has nothing for {resource}.")
    return path


def _map_numbers(path: Path) -> list[str]:
    listing = read_kegg_table(path).record
    if not isinstance(listing, Names) or listing.label != "Pathway":
        raise InputError(path, "It is no list of maps.")
    return sorted(listing.names)


def _check_map(number: str, path: Path) -> None:
    if (found := read_kgml(path).record.id) != number:
        raise InputError(path, f"It is map {found}, not {number}.")


def download_string(
    taxids: Sequence[str], cache: Path, *, version: str, physical: bool, refresh: bool
) -> list[Path]:
    """Each organism's links with their evidence, names, aliases, orthology and GO terms."""
    if not re.fullmatch(r"[0-9]+\.[0-9]", version):
        raise OptionError(f"{version!r} is no version of STRING. Write it like 12.0.")
    for taxid in taxids:
        if not re.fullmatch("[0-9]{1,10}", taxid):
            raise OptionError(f"{taxid!r} is no taxid. Give a number, such as 511145 for E. coli.")
    kinds = ["info", "aliases", "orthology", "enrichment.terms"]
    kinds += ["physical.links"] if physical else []
    cure = "STRING often has a strain's taxid and not the species': E. coli is 511145, not 562."
    paths = []
    with service("STRING", STRING_URL, cache, refresh=refresh) as string:
        for taxid in dict.fromkeys(taxids):
            paths.append(
                _detailed(string, taxid, "links", version)
                or string.require(*_string_file(taxid, "links", version), _check_string, cure)
            )
            for kind in kinds:
                path = _detailed(string, taxid, kind, version)
                if path := path or string.get(*_string_file(taxid, kind, version), _check_string):
                    paths.append(path)
                else:
                    note(f"STRING {version} has no protein.{kind} for {taxid}.")
    return paths


def _detailed(string: Service, taxid: str, kind: str, version: str) -> Path | None:
    """Links with their evidence channels, which not every release has."""
    if not kind.endswith("links"):
        return None
    return string.get(*_string_file(taxid, f"{kind}.detailed", version), _check_string)


def _string_file(taxid: str, kind: str, version: str) -> tuple[str, str]:
    name = f"{taxid}.protein.{kind}.v{version}.txt.gz"
    return f"download/protein.{kind}.v{version}/{name}", name


def _check_string(path: Path) -> None:
    if not read_head(path).startswith(("protein1", "#")):
        raise InputError(path, "It does not start with STRING's header.")
    for _ in read_blocks(path, limited=False):  # gzip's checksum is at the end
        pass
