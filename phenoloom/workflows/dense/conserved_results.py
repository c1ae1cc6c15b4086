"""Conserved modules as results: named, and linked to their instances and the query's features."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from phenoloom.analysis.dense.conservation import ConservedModule
from phenoloom.progress import count
from phenoloom.schema.model import member_key
from phenoloom.schema.results import Results
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.dense import ortholog_categories
from phenoloom.store.graph import Reader
from phenoloom.workflows.dense.inputs import Query
from phenoloom.workflows.dense.naming import category_name, commonest
from phenoloom.workflows.dense.results import Described, add_module, name_modules

Found = Mapping[str, Sequence[Described]]  # each organism's modules


def add_conserved(
    reader: Reader,
    results: Results,
    conserved: Sequence[ConservedModule],
    found: Found,
    query: Query,
) -> list[tuple[Node, dict[str, Any]]]:
    """Add the conserved modules, then their instances."""
    categories, study = ortholog_categories(reader), results.summary
    used = sorted({instance for module in conserved for instance in module.instances.items()})
    for organism in sorted(dict(used)):
        own = [found[organism][position] for owner, position in used if owner == organism]
        name_modules(reader, organism, own, categories)

    added = []
    for rank, module in enumerate(conserved, 1):
        instances = {o: found[o][position] for o, position in module.instances.items()}
        properties = {
            "rank": rank,
            **_properties(module, instances, study, query.items, categories),
        }
        identity = [study["trait"], study["trait_class"], *properties["orthologs"]]
        added.append((results.add("ConservedModule", identity, **properties), properties))

    nodes = {(o, position): add_module(results, found[o][position]) for o, position in used}
    for module, (node, properties) in zip(conserved, added, strict=True):
        for organism, position in module.instances.items():
            results.link(
                node,
                "HAS_INSTANCE",
                nodes[organism, position],
                shared=len(module.orthologs & found[organism][position].dense_orthologs),
                has_trait=organism in properties["organisms"],
                representative=organism == module.organism,
            )
        for group in properties["orthologs"]:
            results.link(node, "HAS_ORTHOLOG", Node("Ortholog", group), core=group in module.core)
        for key in filter(None, map(query.feature_keys.get, properties["confirms"])):
            results.link(node, "CONFIRMS", Node("Feature", key))
    return added


def _properties(
    module: ConservedModule,
    instances: Mapping[str, Described],
    study: Mapping[str, Any],
    items: Collection[str],
    categories: Mapping[str, str],
) -> dict[str, Any]:
    own = [instances[organism] for organism in study["with_trait"] if organism in instances]
    held = Counter(item for instance in own for item in instance.properties["features"])
    confirms = [item for item in items if 2 * held[item] > len(own)]
    name = (
        commonest(instance.term_name for instance in own if instance.term_name)
        or category_name(module.orthologs, categories)
        or instances[module.organism].properties["name"]
    )
    return {
        "name": name,
        "trait": study["trait"],
        "trait_class": study["trait_class"],
        "size": len(module.orthologs),
        "orthologs": sorted(module.orthologs),
        "core": sorted(module.core),
        "with_trait": module.with_trait,
        "without_trait": module.without_trait,
        "with_trait_total": len(study["with_trait"]),
        "without_trait_total": len(study["without_trait"]),
        "organisms": [instance.organism for instance in own],
        "other_organisms": [o for o in study["without_trait"] if o in instances],
        "p_value": module.p_value,
        "score": module.score,
        "confirms": confirms,
        "drops": [item for item in items if item not in confirms],
    }


def instance_genes(module: ConservedModule, found: Found) -> list[str]:
    return [
        member_key(organism, gene)
        for organism, position in sorted(module.instances.items())
        for gene in found[organism][position].properties["genes"]
    ]


def in_words(
    rows: Sequence[Mapping[str, Any]], study: Mapping[str, Any], searched: int, contrast: bool
) -> str:
    holders = f"{count(len(study['with_trait']), 'organism')} with {study['trait']}"
    holders += f" = {study['trait_class']}"
    if not rows:
        none = f"Of {count(searched, 'module')}, none is conserved in the {holders}"
        cure = "Try a lower --quorum or --similarity"
        return (
            f"{none} and only there. {cure}, or --no-contrast." if contrast else f"{none}. {cure}."
        )
    best = rows[0]
    return (
        f"Found {count(len(rows), 'conserved module')}. The best, {best['name']}, has "
        f"{count(best['size'], 'orthologous group')}. It is in {best['with_trait']} of {holders} "
        f"and {best['without_trait']} of {count(len(study['without_trait']), 'other')} "
        f"(p = {best['p_value']:.2g})."
    )
