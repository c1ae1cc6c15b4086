"""An organism's genes: one node each, whichever file named it, with its annotations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from phenoloom.analysis.identity import Namespace, join_genes
from phenoloom.schema import model
from phenoloom.schema.model import member_key
from phenoloom.schema.records import (
    GeneRecord,
    GeneTable,
    Ids,
    MetabolicModel,
    Network,
    PathwayMap,
    Statement,
)
from phenoloom.schema.subgraph import Edges, Nodes
from phenoloom.workflows.derive.library import Entry
from phenoloom.workflows.derive.reference import Reference

# A gene goes by its id in the user's own annotation, else in the first of these that has it.
BORROWED_IDS = ("sbml", "kegg", "string", "gaf", "interproscan")


def namespace_of(kind: str) -> str:
    """All of KEGG's files use the same ids, and so do all of STRING's."""
    database = "kegg" if kind == "kgml" else kind.partition("-")[0]
    return database if database in ("kegg", "string") else kind


def gene_records(statement: Statement) -> Sequence[GeneRecord]:
    if isinstance(statement, Network):
        return list(map(GeneRecord, statement.proteins))
    if isinstance(statement, GeneTable | PathwayMap | MetabolicModel):
        return statement.genes
    return []


class Genes:
    def __init__(self, organism: str, entries: Sequence[Entry]) -> None:
        self.organism = organism
        self.entries = sorted(entries, key=lambda entry: _rank(namespace_of(entry.source.kind)))
        self.tables = [(source.kind, gene_records(said)) for source, said in self.entries]
        namespaces: defaultdict[str, dict[str, Ids]] = defaultdict(dict)  # by namespace and id
        for kind, records in self.tables:
            aliases = namespaces[namespace_of(kind)]
            for record in records:
                aliases[record.id] = aliases.get(record.id, ()) + record.aliases
        self.gene_of = join_genes(
            [Namespace(aliases, name == "gaf") for name, aliases in namespaces.items()]
        )

    @cached_property
    def key_of(self) -> dict[str, str]:
        """The key of the node that each id names."""
        return {name: member_key(self.organism, gene) for name, gene in self.gene_of.items()}

    def successor(self, key: str) -> str | None:
        """The key of the gene that was stored under `key`, if that is now another of its names."""
        name = key.removeprefix(member_key(self.organism, ""))
        keys = {self.key_of[name]} if name in self.key_of else self._keys_of_alias.get(name, set())
        return next(iter(keys)) if len(keys) == 1 else None

    @cached_property
    def _keys_of_alias(self) -> dict[str, set[str]]:
        keys = defaultdict(set)
        for _, records in self.tables:
            for record in records:
                for alias in record.aliases:
                    keys[alias].add(self.key_of[record.id])
        return keys

    def nodes(self, in_network: frozenset[str]) -> Nodes:
        """`in_network` holds the keys of the genes in the enzyme graph."""
        symbols: dict[str, str] = {}
        descriptions: dict[str, str] = {}
        aliases: defaultdict[str, set[str]] = defaultdict(set)
        for _, records in reversed(self.tables):
            for record in records:
                gene = self.gene_of[record.id]
                if record.name:
                    symbols[gene] = record.name
                if record.description:
                    descriptions[gene] = record.description
                if record.aliases or len(self.tables) > 1:
                    aliases[gene].update(record.aliases, (record.id, record.name))
        ids = sorted(set(self.gene_of.values()))
        keys = [self.key_of[gene] for gene in ids]
        names = [symbols.get(gene, gene) for gene in ids]
        properties: dict[str, Sequence[object]] = {
            "id": ids,
            "organism": [self.organism] * len(ids),
            "name": names,
            "description": [descriptions.get(gene) for gene in ids],
            "aliases": [
                sorted(aliases[gene] - {gene, name, ""}) if gene in aliases else []
                for gene, name in zip(ids, names, strict=True)
            ],
            "in_network": [key in in_network or None for key in keys],
        }
        return Nodes("Gene", keys, properties)

    def annotations(self, reference: Reference) -> list[Edges]:
        index = reference.terms
        # Dictionaries, as sets that keep their order.
        terms: dict[tuple[str, str, str, str], None] = {}
        negated: dict[tuple[str, str, str], None] = {}
        enzymes: dict[tuple[str, str], None] = {}
        orthologs: dict[tuple[str, str], None] = {}
        for kind, record, ecs in self.annotated(reference):
            key = self.key_of[record.id]
            for ortholog in record.orthologs:
                orthologs[key, ortholog] = None
            if ecs:
                for ec in ecs:
                    enzymes[key, ec] = None
                for term in index.of_ecs(ecs):
                    terms[key, term, kind, "EC"] = None
            if record.evidence:
                # A general term may have better evidence than a specific one, so all are kept.
                for name, evidence in zip(record.terms, record.evidence, strict=True):
                    for term in index.successors.get(name, ()):
                        terms[key, term, kind, evidence] = None
            elif record.terms:
                for term in index.most_specific(record.terms):
                    terms[key, term, kind, ""] = None
            for name in record.negated_terms:
                for term in index.successors.get(name, ()):
                    negated[key, term, kind] = None
        return [
            Edges.of(model.HAS_TERM, terms, "source", "evidence"),
            Edges.of(model.LACKS_TERM, negated, "source"),
            Edges.of(model.HAS_EC, enzymes),
            Edges.of(model.HAS_ORTHOLOG, orthologs),
        ]

    def annotated(self, reference: Reference) -> Iterator[tuple[str, GeneRecord, Ids]]:
        """Each record, with its file's kind and its ECs: its KOs', if the file states none."""
        for kind, records in self.tables:
            if any(record.ecs for record in records):
                yield from ((kind, record, record.ecs) for record in records)
                continue
            ecs_of = reference.ecs_of_ortholog
            for record in records:
                ecs = tuple(ec for name in record.orthologs for ec in ecs_of.get(name, ()))
                yield kind, record, ecs

    def networks(self) -> list[Edges]:
        networks = {said.kind: said for _, said in self.entries if isinstance(said, Network)}
        kinds = {"string-links": model.ASSOCIATED, "string-physical": model.BINDS}
        edges = {kind: Edges.of(relationship, ()) for kind, relationship in kinds.items()}
        for kind, network in networks.items():
            keys = [self.key_of[protein] for protein in network.proteins]
            scores = {"score": network.scores, **network.channels}
            edges[kind] = Edges(kinds[kind], keys, keys, network.first, network.second, scores)
        return list(edges.values())


def _rank(namespace: str) -> tuple[int, str]:
    return (BORROWED_IDS.index(namespace) if namespace in BORROWED_IDS else -1), namespace
