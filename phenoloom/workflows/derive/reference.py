"""Reference data: GO, KEGG's maps and tables, and names."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from phenoloom import __version__
from phenoloom.analysis.terms import TermIndex, grouped
from phenoloom.schema import model
from phenoloom.schema.model import REFERENCE_LINKS, Relationship
from phenoloom.schema.records import Links, Names, Ontology, PathwayMap, Statement
from phenoloom.schema.subgraph import Edges, Nodes
from phenoloom.store.bulk import digest
from phenoloom.store.state import State
from phenoloom.workflows.derive.library import Library

GO, EC2GO, KO2EC = "go", "links-Enzyme-Term", "links-Ortholog-Enzyme"
REFERENCE_MAPS = ("map-ec", "map-ko", "map-rn")
CATALYST_LABEL = {"ec": "Enzyme", "ko": "Ortholog"}


class Reference:
    """What organisms are joined to. Each part is read when it is first needed."""

    def __init__(self, library: Library, state: State) -> None:
        self._library = library
        self.reversible, self.currency = state.reversible, frozenset(state.currency)
        joined = (GO, EC2GO, KO2EC, *REFERENCE_MAPS)
        files = [s.fingerprint for s in library.sources("reference") if s.kind in joined]
        # When this changes, every organism's part of the graph is worked out again.
        self.stamp = digest([files, self.reversible, sorted(self.currency), __version__])

    def _statements(self, *kinds: str) -> list[Statement]:
        sources = [s for s in self._library.sources("reference") if s.kind.startswith(kinds)]
        return [statement for _, statement in self._library.read(sources)]

    def _pairs(self, kind: str) -> list[tuple[str, str]]:
        return [pair for s in self._statements(kind) if isinstance(s, Links) for pair in s.pairs]

    @cached_property
    def terms(self) -> TermIndex:
        terms = [t for s in self._statements(GO) if isinstance(s, Ontology) for t in s.terms]
        return TermIndex(terms, self._pairs(EC2GO))

    @cached_property
    def maps(self) -> list[PathwayMap]:
        return [s for s in self._statements(*REFERENCE_MAPS) if isinstance(s, PathwayMap)]

    @cached_property
    def ecs_of_ortholog(self) -> dict[str, list[str]]:
        return grouped(self._pairs(KO2EC))

    def names(self, label: str) -> list[Names]:
        tables = self._statements(f"names-{label}-")
        return [table for table in tables if isinstance(table, Names)]

    def subgraph(self) -> tuple[list[Nodes], list[Edges]]:
        pairs: defaultdict[Relationship, set[tuple[str, str]]] = defaultdict(set)
        for relationship, source, target in self._links():
            pairs[relationship].add((source, target))
        listed: defaultdict[str, set[str]] = defaultdict(set)
        listed["Pathway"].update(pathway.id for pathway in self.maps)
        for (source, _, target), ends in pairs.items():
            listed[source].update(first for first, _ in ends)
            listed[target].update(second for _, second in ends)
        labels = ("Enzyme", "Ortholog", "Reaction", "Compound", "Pathway")
        nodes = [self._term_nodes(), *(self._nodes(label, listed[label]) for label in labels)]
        kinds = [model.IS_A, model.PART_OF, model.SUBSTRATE_OF, model.PRODUCES]
        kinds += REFERENCE_LINKS.values()
        return nodes, [Edges.of(kind, sorted(pairs[kind])) for kind in kinds]

    def _links(self) -> Iterator[tuple[Relationship, str, str]]:
        live = self.terms.live
        for name, term in live.items():
            yield from ((model.IS_A, name, up) for up in term.is_a if up in live)
            yield from ((model.PART_OF, name, up) for up in term.part_of if up in live)
        for label, links in (
            ("Enzyme", self.terms.ec_links),
            ("Reaction", self.terms.reaction_links),
        ):
            yield from ((REFERENCE_LINKS[label, "Term"], *link) for link in links)
        for table in self._statements("links-"):
            # ec2go's pairs are among the index's, above.
            if isinstance(table, Links) and (table.source, table.target) != ("Enzyme", "Term"):
                kind = REFERENCE_LINKS[table.source, table.target]
                for source, target in table.pairs:
                    targets = self.terms.resolve([target]) if table.target == "Term" else [target]
                    yield from ((kind, source, each) for each in targets)
        for pathway in self.maps:
            yield from _map_links(pathway)

    def _term_nodes(self) -> Nodes:
        terms = sorted(self.terms.live.values(), key=lambda term: term.id)
        properties: dict[str, list[object]] = {
            "name": [term.name for term in terms],
            "aspect": [term.aspect for term in terms],
            "depth": [self.terms.hierarchy.depth(term.id) for term in terms],
            "alt_ids": [term.alt_ids or None for term in terms],
        }
        return Nodes("Term", [term.id for term in terms], properties)

    def _nodes(self, label: str, linked: set[str]) -> Nodes:
        names = {pathway.id: pathway.name for pathway in self.maps if label == "Pathway"}
        categories: dict[str, str] = {}
        for table in self.names(label):
            names |= table.names
            categories |= table.categories
        keys = sorted(linked.union(names))
        properties: dict[str, list[object]] = {"name": [names.get(key) for key in keys]}
        if label == "Ortholog":
            properties["category"] = [categories.get(key) for key in keys]
        if label == "Pathway":
            overviews = {pathway.id for pathway in self.maps if pathway.overview}
            properties["named"] = [key in names or None for key in keys]
            properties["overview"] = [key in overviews or None for key in keys]
        return Nodes(label, keys, properties)


def _map_links(pathway: PathwayMap) -> Iterator[tuple[Relationship, str, str]]:
    if pathway.overview:
        return
    label = CATALYST_LABEL.get(pathway.scope)
    for step in pathway.steps:
        for reaction in step.reactions:
            yield REFERENCE_LINKS["Reaction", "Pathway"], reaction, pathway.id
            yield from ((model.SUBSTRATE_OF, compound, reaction) for compound in step.substrates)
            yield from ((model.PRODUCES, reaction, compound) for compound in step.products)
            if label:
                for catalyst in step.catalysts:
                    yield REFERENCE_LINKS[label, "Reaction"], catalyst, reaction
                    yield REFERENCE_LINKS[label, "Pathway"], catalyst, pathway.id
