"""Notes on loads that are sound, but may not do what their user expects."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from phenoloom.progress import count, note, some
from phenoloom.schema.records import MetabolicModel, PathwayMap
from phenoloom.store.extract.pathways import version_members
from phenoloom.store.graph import Graph
from phenoloom.workflows.derive.library import Library
from phenoloom.workflows.load.intake import Part


def note_mixed_makers(library: Library) -> None:
    """Models of one bacterium by different makers differ more than those of related ones."""
    sources = [s for s in library.sources("organism") if s.kind == "sbml"]
    if len(sources) > 1:
        models = [said for _, said in library.read(sources) if isinstance(said, MetabolicModel)]
        if len(makers := sorted({model.maker for model in models})) > 1:
            note(
                f"The graph now has models from {', '.join(makers)}. Comparing models of "
                "different makers measures the makers more than the organisms."
            )


@contextmanager
def noting_lost_pathways(graph: Graph, parts: Sequence[Part]) -> Iterator[None]:
    """An organism has one enzyme graph, so its maps or its model can displace what it had."""
    organisms = sorted({p.source.owner for p in parts if p.source.kind in ("kgml", "sbml")})
    before = {organism: version_members(graph, organism).keys() for organism in organisms}
    yield
    for organism, had in before.items():
        if lost := had - version_members(graph, organism).keys():
            note(
                f"{organism}'s own maps or model now give its pathways, and those lack "
                f"{count(len(lost), 'pathway')} that it had: {some(lost)}."
            )


def note_leftovers(library: Library, parts: Sequence[Part]) -> None:
    """A file of several organisms replaces only those that it still has."""
    earlier = (library.stored.get(part.source.key) for part in parts)
    checksums = {part.source.file: part.source.checksum for part in parts}
    edited = {
        s.fingerprint for s in earlier if s and checksums.get(s.file, s.checksum) != s.checksum
    }
    for source in library.sources("organism"):
        if source.fingerprint in edited:
            note(
                f"{source.owner} keeps what the earlier {source.file} said of it. To take that "
                f"out, run `phenoloom unload` on the file, with --of {source.owner}."
            )


def note_unknown_compounds(library: Library, compounds: Collection[str]) -> None:
    sources = [*library.sources("reference"), *library.sources("organism")]
    unknown = set(compounds)
    for _, said in library.read(
        [s for s in sources if s.kind.startswith(("map-", "kgml", "sbml"))]
    ):
        if isinstance(said, PathwayMap | MetabolicModel):
            unknown.difference_update(*(step.substrates + step.products for step in said.steps))
    if unknown:
        note(f"No loaded map or model has a compound with the id {some(unknown)}.")
