"""Modules as results: described, named, and linked to their genes and terms."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import comb
from typing import Any

from phenoloom.analysis.dense.modules import Modules
from phenoloom.analysis.dense.network import Network
from phenoloom.analysis.dense.settings import GO_ALPHA
from phenoloom.analysis.enrichment import COUNTS
from phenoloom.progress import count, note, some
from phenoloom.schema.results import THIS_RUN, Results, gene
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.dense import gene_details
from phenoloom.store.graph import Reader
from phenoloom.workflows.dense.enrich import enriched_terms
from phenoloom.workflows.dense.inputs import Query
from phenoloom.workflows.dense.naming import category_name

STORED_TERMS = 5
# A term names a module if this share of its genes bears it. Few may be annotated at all.
NAMING_SHARE = 1 / 3


@dataclass
class Described:
    """A module, with all that is stored of it."""

    organism: str
    properties: dict[str, Any]
    dense_orthologs: frozenset[str]  # those of its largest set, which conservation compares
    symbols: list[str]
    terms: list[dict[Any, Any]] = field(default_factory=list)
    term_name: str | None = None


def describe(
    reader: Reader,
    organism: str,
    network: Network[str],
    modules: Modules[str],
    genes_of: Mapping[str, Sequence[str]],
) -> list[Described]:
    """`genes_of` holds the genes of each item of the query."""
    members = [sorted(module.core | module.fringe) for module in modules]
    details = gene_details(reader, organism, set().union(*members))
    queried = set().union(*genes_of.values())

    def orthologs(genes: Collection[str]) -> frozenset[str]:
        return frozenset(group for member in genes for group in details[member]["orthologs"])

    described = []
    for rank, (module, genes) in enumerate(zip(modules, members, strict=True), 1):
        links, inside = network.links(genes), set(genes)
        properties = {
            "name": f"around {details[next(iter(module.sets))]['name']}",
            "rank": rank,
            "organism": organism,
            "size": len(genes),
            "genes": genes,
            "core": sorted(module.core),
            "fringe": sorted(module.fringe),
            "largest": sorted(module.members),
            "query": sorted(inside & queried),
            "orthologs": sorted(orthologs(genes)),
            "density": len(links) / comb(len(genes), 2) if links else 1.0,
            "proven": module.proven,
            "features": [item for item, own in genes_of.items() if not inside.isdisjoint(own)],
            "links": [end for link in links for end in link],
        }
        symbols = sorted(details[member]["name"] for member in genes)
        described.append(Described(organism, properties, orthologs(module.members), symbols))
    return described


def name_modules(
    reader: Reader, organism: str, modules: Sequence[Described], categories: Mapping[str, str]
) -> None:
    """Name one organism's modules by GO enrichment, else by COG category."""
    lists = [module.properties["genes"] for module in modules]
    table = enriched_terms(reader, organism, lists, GO_ALPHA) if lists else None
    for row in [] if table is None else table.to_dict("records"):
        module = modules[row["list"]]
        if len(module.terms) < STORED_TERMS:
            module.terms.append(row)
        if not module.term_name and row["in_list"] >= NAMING_SHARE * module.properties["size"]:
            module.term_name = row["name"]
    for module in modules:
        properties = module.properties
        name = module.term_name or category_name(properties["orthologs"], categories)
        properties["name"] = name or properties["name"]


def add_module(results: Results, module: Described) -> Node:
    organism, properties = module.organism, module.properties
    node = results.add("Module", [organism, *properties["core"]], **properties)
    results.link(node, "IN_ORGANISM", Node("Organism", organism))
    for role in ("core", "fringe"):
        for member in properties[role]:
            is_query = member in properties["query"]
            results.link(node, "HAS_MEMBER", gene(organism, member), role=role, query=is_query)
    for term in module.terms:
        evidence = {name: term[name] for name in (*COUNTS, "p_value", "q_value")}
        results.link(node, "ENRICHED_IN", Node("Term", term["term"]), **evidence)
    return node


def close_results(
    results: Results, query: Query, confirmed: Collection[str], unproven: Collection[str]
) -> None:
    """Record and say what became of the query."""
    dropped = [item for item in query.items if item not in confirmed]
    results.summary |= {
        "confirmed": sorted(confirmed),
        "dropped": dropped,
        "unproven": len(unproven),
    }
    if query.run:
        results.link(THIS_RUN, "SEEDED_BY", Node("Run", query.run.id))
    if confirmed and (query.run or dropped):
        noun = "feature" if query.run else "query name"
        rest = f" Dropped: {some(dropped)}." if dropped else ""
        note(f"Modules hold {len(confirmed):,} of {count(len(query.items), noun)}.{rest}")
    if unproven:
        note(
            f"{count(len(unproven), 'search', 'searches')} reached the work limit, so a larger set "
            f"may hold {some(unproven)}. Raise --work-limit to look further."
        )
