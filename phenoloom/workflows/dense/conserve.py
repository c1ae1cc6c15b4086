"""DENSE in every organism with a trait's value, and the modules that follow the trait."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

import pandas as pd

from phenoloom.analysis.dense.conservation import ConservedModule, conserved_modules
from phenoloom.analysis.dense.criteria import exact_share
from phenoloom.analysis.dense.largest import WORK_LIMIT
from phenoloom.analysis.dense.modules import Modules, find_modules
from phenoloom.analysis.dense.network import Network
from phenoloom.errors import OptionError, unknown
from phenoloom.loaders.cells import RANKS
from phenoloom.options import MIN_SCORE
from phenoloom.parallel import run_tasks
from phenoloom.progress import count, note, track
from phenoloom.schema.model import member_key
from phenoloom.schema.results import Results
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.common import organism_traits
from phenoloom.store.extract.dense import ortholog_categories
from phenoloom.store.graph import Reader
from phenoloom.store.runs import save_run
from phenoloom.store.sources import citations
from phenoloom.workflows.dense.inputs import Networks, Query, SearchOptions
from phenoloom.workflows.dense.naming import category_name, commonest, some
from phenoloom.workflows.dense.results import (
    Described,
    add_module,
    close_results,
    describe,
    name_modules,
)
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project

COLUMNS = [
    *("module", "orthologs", "with_trait", "without_trait", "p_value", "score"),
    *("size", "core", "confirms", "drops", "name", "members"),
]
NETWORKS_IN_MEMORY = 32
_KO = re.compile(r"K\d{5}")

Found = Mapping[str, Sequence[Described]]


def conserve(
    project: Project,
    *,
    trait: str,
    trait_class: str | None = None,
    from_run: str | None = None,
    query: Sequence[str] = (),
    similarity: float = 0.75,
    quorum: float = 1.0,
    contrast: bool = True,
    orthologs: Literal["cog", "ko"] | None = None,
    density: float = 0.75,
    enrichment: float = 0.1,
    min_size: int = 5,
    work_limit: int = WORK_LIMIT,
    min_score: int = MIN_SCORE,
    without: Sequence[str] = (),
    physical: bool = False,
    n_jobs: int = 1,
) -> Outcome:
    """Find and store the modules that the organisms with a trait share.

    The query is the features of a Spice run, the latest unless `from_run` or `query` is given.
    `orthologs` says which groups compare modules; by default, the kind that covers more.
    """
    options = SearchOptions(density, enrichment, min_size, work_limit, min_score, without, physical)
    for name, share in (("similarity", similarity), ("quorum", quorum)):
        exact_share(name, share, 0, above=True)
    if orthologs not in (None, "cog", "ko"):
        raise OptionError(f"orthologs must be cog or ko, not {orthologs!r}.")
    with project.snapshot() as graph:
        networks, traits = Networks(graph, options), organism_traits(graph)
        classes = _classes(traits, trait, networks)
        trait_class = _class_with_trait(classes, trait, trait_class)
        wanted = Query(graph, query, from_run or (None if query else "latest"))
        found, unproven = _search_all(graph, networks, list(classes), wanted, options, n_jobs)
        orthologs, groups = _compared_groups(found, orthologs)
        rule: dict[str, Any] = {"similarity": similarity, "quorum": quorum, "contrast": contrast}
        lineage = [traits[rank] for rank in sorted(RANKS & traits.keys() - {trait})]
        conserved = conserved_modules(groups, classes, trait_class, lineage=lineage, **rule)

        results = Results(
            trait=trait,
            trait_class=trait_class,
            with_trait=[organism for organism in classes if classes[organism] == trait_class],
            without_trait=[organism for organism in classes if classes[organism] != trait_class],
        )
        added = _add_conserved(graph, results, conserved, found, wanted)
        rows = [properties for _, properties in added]
        note(_summary(rows, results.summary, sum(map(len, found.values()))))
        close_results(results, wanted, {item for row in rows for item in row["confirms"]}, unproven)
        parameters = options.parameters() | wanted.parameters() | rule
        parameters |= {"trait": trait, "trait_class": trait_class, "orthologs": orthologs}
        run = save_run(graph, "conserve", parameters, results, sources=citations(graph, classes))
    rows = [
        properties | {"module": run.result_id(node), "members": _members(module, found)}
        for module, (node, properties) in zip(conserved, added, strict=True)
    ]
    return Outcome(pd.DataFrame(rows, columns=COLUMNS), run)


def _classes(
    traits: Mapping[str, dict[str, str]], trait: str, networks: Networks
) -> dict[str, str]:
    """The class of each organism that has one, and a network."""
    if trait not in traits:
        cure = "Load a file whose first column holds the organisms' ids with `load traits`."
        raise unknown("trait of organisms", trait, traits, cure)
    values = traits[trait]
    if lacking := values.keys() - networks.organisms:
        if len(lacking) == len(values):
            raise OptionError(
                f"No organism with a value of {trait} has a {networks.kind}. {networks.cure}"
            )
        note(f"Left out, with no {networks.kind}: {some(lacking)}.")
    if unlabelled := networks.organisms - values.keys():
        note(f"Left out, with no value of {trait}: {some(unlabelled)}.")
    return {organism: value for organism, value in values.items() if organism not in lacking}


def _class_with_trait(classes: Mapping[str, str], trait: str, named: str | None) -> str:
    values = sorted(set(classes.values()))
    wanted = ("yes", "true", "1") if named is None else (named.casefold(),)
    if matches := [value for value in values if value.casefold() in wanted]:
        return matches[0]
    if named is not None:
        raise unknown(f"organism with a network whose {trait} is", named, values)
    raise OptionError(f"Say with --class which value of {trait} is the trait: {some(values, 10)}.")


def _search(options: SearchOptions, task: tuple[Network[str], set[str]]) -> Modules[str]:
    return find_modules(*task, options.criteria(), options.work_limit)


def _search_all(
    reader: Reader,
    networks: Networks,
    organisms: Sequence[str],
    query: Query,
    options: SearchOptions,
    n_jobs: int,
) -> tuple[Found, list[str]]:
    """Each organism's modules, and the proteins whose search reached the work limit."""
    found: dict[str, list[Described]] = {}
    unproven, has_query = [], False
    for start in track(range(0, len(organisms), NETWORKS_IN_MEMORY), "Searching networks"):
        batch = organisms[start : start + NETWORKS_IN_MEMORY]
        read = [networks.read(organism) for organism in batch]
        genes = [net.restrict(query.genes(o)) for o, net in zip(batch, read, strict=True)]
        tasks = [(net, set().union(*own.values())) for net, own in zip(read, genes, strict=True)]
        searched = run_tasks(_search, options, tasks, n_jobs=n_jobs, threads=True)
        for organism, network, own, modules in zip(batch, read, genes, searched, strict=True):
            found[organism] = describe(reader, organism, network, modules, own)
            unproven += [f"{organism}:{protein}" for protein in modules.unproven]
        has_query |= any(genes)
    if not has_query:
        raise OptionError(
            f"No protein of any {networks.kind} goes by {some(query.items)}. Load the proteins' "
            "orthologous groups with `phenoloom load string` or `load genome`."
        )
    return found, unproven


def _compared_groups(
    found: Found, kind: Literal["cog", "ko"] | None
) -> tuple[Literal["cog", "ko"], dict[str, list[set[str]]]]:
    """The modules as groups of one kind: a gene with a KO and a COG must not count twice."""

    def groups(kind: str) -> dict[str, list[set[str]]]:
        return {
            organism: [
                {
                    group
                    for group in m.dense_orthologs
                    if bool(_KO.fullmatch(group)) == (kind == "ko")
                }
                for m in modules
            ]
            for organism, modules in found.items()
        }

    if kind is None:
        covered = {kind: sum(map(any, groups(kind).values())) for kind in ("cog", "ko")}
        kind = "ko" if covered["ko"] > covered["cog"] else "cog"
    chosen = groups(kind)
    if bare := [organism for organism, own in chosen.items() if own and not any(own)]:
        note(
            f"The modules of {some(bare)} have no {kind.upper()}s, so they are similar to none. "
            "Load their orthologous groups with `phenoloom load string` or `load genome`."
        )
    return kind, chosen


def _add_conserved(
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


def _members(module: ConservedModule, found: Found) -> list[str]:
    return [
        member_key(organism, gene)
        for organism, position in sorted(module.instances.items())
        for gene in found[organism][position].properties["genes"]
    ]


def _summary(rows: Sequence[Mapping[str, Any]], study: Mapping[str, Any], searched: int) -> str:
    holders = f"{count(len(study['with_trait']), 'organism')} with {study['trait']}"
    holders += f" = {study['trait_class']}"
    if not rows:
        return (
            f"Of {count(searched, 'module')}, none is conserved in the {holders} and only there. "
            "Try a lower --quorum or --similarity, or --no-contrast."
        )
    best = rows[0]
    return (
        f"Found {count(len(rows), 'conserved module')}. The best, {best['name']}, has "
        f"{count(best['size'], 'orthologous group')}. It is in {best['with_trait']} of {holders} "
        f"and {best['without_trait']} of {count(len(study['without_trait']), 'other')} "
        f"(p = {best['p_value']:.2g})."
    )
