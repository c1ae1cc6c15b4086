"""From paths to sources: what each file is, whose it is, and whether it is loaded already."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from phenoloom import __version__
from phenoloom.errors import InputError, OptionError
from phenoloom.progress import track
from phenoloom.schema import records
from phenoloom.schema.records import Parsed
from phenoloom.schema.sources import Scope, Source
from phenoloom.store.bulk import digest

Paths = Iterable[Path | str] | Path | str
Reader = Callable[[Path], Parsed[Any] | Sequence[Parsed[Any]]]

LONGEST_NAME = 200


@dataclass
class Part:
    """What one file says of one owner. `parsed` is None if it is in the graph already."""

    path: Path
    source: Source
    parsed: Parsed[Any] | None = None
    status: str = "unchanged"
    genes_joined: int | None = None  # how many are in the organism's other files, if it has any
    joins: list[str] = field(default_factory=list)  # the other joins, in words

    @property
    def record(self) -> Any:
        return self.parsed.record if self.parsed else None


def files_in(paths: Paths) -> list[Path]:
    """The files, each once, and all those under the folders but for hidden ones."""
    files: dict[Path, Path] = {}
    for path in map(Path, [paths] if isinstance(paths, Path | str) else paths):
        if not path.exists():
            raise InputError(path, "there is no such file or folder.")
        found = [path] if not path.is_dir() else _files_under(path)
        if not found:
            raise InputError(path, "this folder has no files.")
        files.update({file.resolve(): file for file in found})
    return list(files.values())


def _files_under(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    ]


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checked_name(name: str, option: str) -> str:
    """An organism's or a dataset's id. A colon parts it from a member's id in that node's key."""
    if not 0 < len(name) <= LONGEST_NAME or ":" in name or name != name.strip():
        raise OptionError(
            f"{name!r} cannot be an id: it needs 1 to {LONGEST_NAME} characters, no colon, and "
            f"no space at either end. Give another with {option}."
        )
    return name


def take_in(
    files: Sequence[Path],
    read: Reader,
    stored: Sequence[Source],
    owner: str | None,
    options: object,
) -> list[Part]:
    """Read every file that the graph does not hold with these very options."""
    loaded: dict[str, list[Source]] = {}
    for source in stored:
        loaded.setdefault(source.fingerprint, []).append(source)
    parts = []
    for path in track(files, "Reading"):
        if not path.is_file():
            raise InputError(path, "this is a pipe or a device. Save its content to a file first.")
        checksum = checksum_of(path)
        fingerprint = digest([checksum, path.name, owner, options, __version__])
        sources = loaded.get(fingerprint)
        if sources and len(sources) == sources[0].parts:
            parts += [Part(path, source) for source in sources]
            continue
        result = read(path)
        found = [result] if isinstance(result, Parsed) else result
        for parsed in found:
            scope, whose, kind, item = _place(parsed.record, path, owner, checksum)
            source = Source(
                key=":".join([scope, whose, kind, item]),
                scope=scope,
                owner=whose,
                kind=kind,
                file=path.name,
                checksum=checksum,
                format=parsed.format,
                release=parsed.release,
                fingerprint=fingerprint,
                parts=len(found),
            )
            parts.append(Part(path, source, parsed, "loaded"))
    return parts


def _place(
    record: object, path: Path, owner: str | None, checksum: str
) -> tuple[Scope, str, str, str]:
    """Scope, owner, kind and item: a later file that has the same four replaces this one."""

    def organism(named: str = "") -> str:
        return checked_name(owner or named or path.name.partition(".")[0], "--organism")

    match record:
        case records.GeneTable() | records.Network():
            return "organism", organism(record.organism), record.kind, ""
        case records.PathwayMap(scope="organism"):
            return "organism", organism(record.organism), "kgml", record.id
        case records.MetabolicModel():
            return "organism", organism(), "sbml", ""
        case records.PathwayMap():
            return "reference", "", f"map-{record.scope}", record.id
        case records.Ontology():
            return "reference", "", "go", ""
        case records.Names():
            return "reference", "", f"names-{record.label}-{record.kind}", ""
        case records.Links():
            return "reference", "", f"links-{record.source}-{record.target}", ""
        case records.FeatureTable():
            return "dataset", checked_name(owner or "", "--name"), "table", ""
        case _:
            return "traits", owner or "", "traits", checksum[:16]
