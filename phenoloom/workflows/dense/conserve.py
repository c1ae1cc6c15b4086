"""DENSE in every organism with a trait's value, and the modules that follow the trait."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

import pandas as pd

from phenoloom.analysis.dense.conservation import conserved_modules
from phenoloom.analysis.dense.criteria import exact_share
from phenoloom.analysis.dense.modules import Modules, find_modules
from phenoloom.analysis.dense.network import Network
from phenoloom.analysis.dense.settings import (
    DENSITY,
    ENRICHMENT,
    MIN_SIZE,
    QUORUM,
    SIMILARITY,
    WORK_LIMIT,
)
from phenoloom.errors import OptionError, unknown
from phenoloom.options import MIN_SCORE, class_meaning_yes, match_name, require_choice
from phenoloom.parallel import run_tasks
from phenoloom.progress import note, some, track
from phenoloom.schema.model import RANKS
from phenoloom.schema.results import Results
from phenoloom.store.extract.common import organism_traits
from phenoloom.store.graph import Reader
from phenoloom.store.runs import save_run
from phenoloom.store.sources import citations
from phenoloom.workflows.dense.conserved_results import (
    Found,
    add_conserved,
    in_words,
    instance_genes,
)
from phenoloom.workflows.dense.inputs import Networks, Query, SearchOptions
from phenoloom.workflows.dense.results import (
    Described,
    close_results,
    describe,
)
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project

COLUMNS = [
    *("module", "orthologs", "with_trait", "without_trait", "p_value", "score"),
    *("size", "core", "confirms", "drops", "name", "members"),
]
NETWORKS_IN_MEMORY = 32
_KO = re.compile(r"K\d{5}")

Orthologs = Literal["cog", "ko"]


def conserve(
    project: Project,
    *,
    trait: str,
    trait_class: str | None = None,
    from_run: str | None = None,
    query: Sequence[str] = (),
    similarity: float = SIMILARITY,
    quorum: float = QUORUM,
    contrast: bool = True,
    orthologs: Orthologs | None = None,
    density: float = DENSITY,
    enrichment: float = ENRICHMENT,
    min_size: int = MIN_SIZE,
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
    if orthologs is not None:
        require_choice("kind of orthologs", orthologs, get_args(Orthologs))
    with project.snapshot() as graph:
        networks, traits = Networks(graph, options), organism_traits(graph)
        trait = match_name(trait, traits) or trait
        classes = _classes(traits, trait, networks)
        trait_class = _class_with_trait(classes, trait, trait_class)
        wanted = Query(graph, query, from_run or (None if query else "latest"))
        found, unproven = _search_all(graph, networks, list(classes), wanted, options, n_jobs)
        orthologs, groups = _compared_groups(found, orthologs)
        rule: dict[str, Any] = {"similarity": similarity, "quorum": quorum, "contrast": contrast}
        lineage = [traits[rank] for rank in sorted((traits.keys() & RANKS) - {trait})]
        conserved = conserved_modules(groups, classes, trait_class, lineage=lineage, **rule)

        results = Results(
            trait=trait,
            trait_class=trait_class,
            with_trait=[organism for organism in classes if classes[organism] == trait_class],
            without_trait=[organism for organism in classes if classes[organism] != trait_class],
        )
        added = add_conserved(graph, results, conserved, found, wanted)
        rows = [properties for _, properties in added]
        note(in_words(rows, results.summary, sum(map(len, found.values())), contrast))
        close_results(results, wanted, {item for row in rows for item in row["confirms"]}, unproven)
        parameters = options.parameters() | wanted.parameters() | rule
        parameters |= {"trait": trait, "trait_class": trait_class, "orthologs": orthologs}
        run = save_run(graph, "conserve", parameters, results, sources=citations(graph, classes))
    rows = [
        properties | {"module": run.result_id(node), "members": instance_genes(module, found)}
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
    if value := class_meaning_yes(values) if named is None else match_name(named, values):
        return value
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


def _kind_of(group: str) -> Orthologs:
    return "ko" if _KO.fullmatch(group) else "cog"


def _compared_groups(
    found: Found, kind: Orthologs | None
) -> tuple[Orthologs, dict[str, list[set[str]]]]:
    """The modules as groups of one kind: a gene with a KO and a COG must not count twice."""

    def groups(kind: str) -> dict[str, list[set[str]]]:
        return {
            organism: [
                {g for g in module.dense_orthologs if _kind_of(g) == kind} for module in modules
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
