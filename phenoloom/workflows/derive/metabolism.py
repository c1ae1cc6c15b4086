"""An organism's enzyme graph and pathway versions, from the best account that it has of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from phenoloom.analysis.metabolism import (
    common_compounds,
    enzyme_graph,
    is_version,
    project,
    reaction_count,
)
from phenoloom.schema import model
from phenoloom.schema.model import member_key
from phenoloom.schema.records import MetabolicModel, PathwayMap, Step
from phenoloom.schema.subgraph import Edges, Nodes
from phenoloom.workflows.derive.genes import Genes
from phenoloom.workflows.derive.reference import Reference

FEWEST_MAPS = 10  # in the whole set of any organism that has a model


@dataclass(frozen=True)
class Reactions:
    """An organism's steps, with the keys of its genes as their catalysts."""

    steps: list[Step]
    pathways: dict[str, list[Step]]
    names: dict[str, str]
    origins: dict[str, str]  # of each pathway: kgml, sbml or projection
    currency: frozenset[str] = frozenset()

    def __or__(self, other: "Reactions") -> "Reactions":
        """The two together. They have no pathway in common."""
        return Reactions(
            self.steps + other.steps,
            self.pathways | other.pathways,
            self.names | other.names,
            self.origins | other.origins,
            self.currency | other.currency,
        )


def reactions_of(genes: Genes, reference: Reference) -> Reactions:
    """From the organism's own KGML, else its model, else its annotation and the reference maps.

    A few maps are a selection, and leave it its other pathways. KEGG's whole set does not.
    """
    statements = [statement for _, statement in genes.entries]

    def keyed(steps: Iterable[Step]) -> list[Step]:
        return [replace(s, catalysts=tuple(genes.key_of[g] for g in s.catalysts)) for s in steps]

    maps = [s for s in statements if isinstance(s, PathwayMap) and not s.overview]
    own = _from_maps("kgml", [(pathway, keyed(pathway.steps)) for pathway in maps])
    if sbml := next((s for s in statements if isinstance(s, MetabolicModel)), None):
        rest = _from_model(sbml, keyed(sbml.steps))
        is_whole = len(maps) >= max(sum(map(is_version, rest.pathways.values())) / 2, FEWEST_MAPS)
        return own if is_whole else own | rest
    genes_of = _catalysts(genes, reference)
    maps = [pathway for pathway in reference.maps if not pathway.overview] if genes_of else []
    projected = [(pathway, project(pathway.steps, genes_of)) for pathway in maps]
    versions = {pathway.id for pathway, steps in projected if is_version(steps)}
    if own.pathways and 2 * len(versions & own.pathways.keys()) >= len(versions):
        return own
    return own | _from_maps("projection", [m for m in projected if m[0].id not in own.pathways])


def _from_model(sbml: MetabolicModel, steps: list[Step]) -> Reactions:
    pathways = {group.id: [steps[i] for i in group.steps] for group in sbml.pathways}
    names = {group.id: group.name for group in sbml.pathways}
    currency = frozenset(sbml.currency) | common_compounds(pathways.values())
    return Reactions(steps, pathways, names, dict.fromkeys(pathways, "sbml"), currency)


def _from_maps(origin: str, maps: list[tuple[PathwayMap, list[Step]]]) -> Reactions:
    pathways: defaultdict[str, list[Step]] = defaultdict(list)
    for pathway, steps in maps:
        pathways[pathway.id] += steps
    names = {pathway.id: pathway.name for pathway, _ in maps}
    origins = dict.fromkeys(pathways, origin)
    return Reactions([step for _, steps in maps for step in steps], pathways, names, origins)


def _catalysts(genes: Genes, reference: Reference) -> dict[str, list[str]]:
    """The genes of each EC, KO and reaction. GO's cross-references stand in for a file's ECs."""
    genes_of: defaultdict[str, list[str]] = defaultdict(list)
    with_ecs = {kind for kind, records in genes.tables if any(record.ecs for record in records)}
    for kind, record, ecs in genes.annotated(reference):
        names = ecs + record.orthologs
        if record.terms and kind not in with_ecs:
            names += tuple(reference.terms.catalysed_by(record.terms))
        for name in names:
            genes_of[name].append(genes.key_of[record.id])
    return genes_of


def metabolism(genes: Genes, reference: Reference) -> tuple[frozenset[str], Nodes, list[Edges]]:
    """The keys of the genes in the enzyme graph; the versions; and the relationships of both."""
    reactions = reactions_of(genes, reference)
    currency, reversible = reactions.currency | reference.currency, reference.reversible
    network = enzyme_graph(reactions.steps, currency=currency, reversible=reversible)
    pathways_of: dict[tuple[str, str], list[str]] = {link: [] for link in sorted(network.links)}
    versions: dict[str, str] = {}
    members = []
    for pathway, steps in sorted(reactions.pathways.items()):
        graph = enzyme_graph(steps, currency=currency, reversible=reversible)
        for link in graph.links:
            pathways_of[link].append(pathway)
        if is_version(steps):
            key = member_key(genes.organism, pathway)
            versions[key] = pathway
            members += [(gene, key) for gene in sorted(graph.genes)]
    ids = list(versions.values())
    properties: dict[str, list[object]] = {
        "organism": [genes.organism for _ in ids],
        "pathway": [*ids],
        "name": [reactions.names[pathway] for pathway in ids],
        "origin": [reactions.origins[pathway] for pathway in ids],
        "reactions": [reaction_count(reactions.pathways[pathway]) for pathway in ids],
    }
    edges = [
        Edges.of(model.FEEDS, ((*link, on) for link, on in pathways_of.items()), "pathways"),
        Edges.of(model.MEMBER_OF, members),
        Edges.of(model.VERSION_OF, versions.items()),
    ]
    return network.genes, Nodes("PathwayVersion", list(versions), properties), edges
