"""Taking loaded files out again."""

from collections.abc import Sequence
from pathlib import Path

from phenoloom.errors import OptionError, unknown
from phenoloom.progress import count, note, some
from phenoloom.schema.sources import Source
from phenoloom.store.sources import all_sources
from phenoloom.workflows.derive.library import Library
from phenoloom.workflows.derive.settle import settle
from phenoloom.workflows.load.intake import checksum_of, files_in
from phenoloom.workflows.project import Project


def unload(project: Project, paths: Sequence[Path], *, of: str | None = None) -> None:
    """Take out the files with these names, and the loaded ones in these folders.

    `of` chooses among the sources of one name. Results and reviews stay.
    """
    with project.snapshot() as graph:
        sources = all_sources(graph)
        gone = {s.key: s for path in paths for s in _sources_of(path, sources, of)}
        settle(graph, Library(graph, withdrawn=list(gone)))
    note(f"Unloaded {count(len(gone), 'source')} from {some({s.file for s in gone.values()})}.")


def _sources_of(path: Path, sources: Sequence[Source], of: str | None) -> list[Source]:
    if path.is_dir():
        held = {(file.name, checksum_of(file)) for file in files_in(path)}
        if not (found := [s for s in sources if (s.file, s.checksum) in held]):
            raise OptionError(f"No file in {path} is loaded as it is now. Name the files.")
    elif not (found := [source for source in sources if source.file == path.name]):
        raise unknown("loaded file", path.name, {source.file for source in sources})

    if of is not None:
        if not (chosen := [source for source in found if of in (source.owner, _tag(source))]):
            raise unknown(f"load of {path} for", of, set(map(_tag, found)))
        return chosen
    if path.is_dir() or len({source.fingerprint for source in found}) == 1:
        return found
    checksum = checksum_of(path) if path.is_file() else None
    same = [source for source in found if source.checksum == checksum]
    if len({source.fingerprint for source in same}) != 1:
        raise OptionError(
            f"{path.name} was loaded more than once. Give its path, or choose with --of from "
            f"{some(set(map(_tag, found)), 10)}."
        )
    return same


def _tag(source: Source) -> str:
    """What tells it from another file of its name."""
    return source.owner or source.checksum[:8]
