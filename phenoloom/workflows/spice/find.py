"""Spice on a dataset of the graph: find the groups, say what they show, and store them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from phenoloom.analysis.spice.clades import ENOUGH_MIXED, mixed_share
from phenoloom.analysis.spice.fit import fit_spice
from phenoloom.analysis.spice.groups import Group
from phenoloom.analysis.spice.kernels import Array
from phenoloom.analysis.spice.permutation import p_values, root_null
from phenoloom.analysis.spice.samples import Samples
from phenoloom.analysis.spice.settings import Settings
from phenoloom.progress import count, note
from phenoloom.schema.results import THIS_RUN, Results
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.spice import Table
from phenoloom.store.runs import save_run
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project
from phenoloom.workflows.spice.inputs import Labelled, read_labelled, sources_of
from phenoloom.workflows.spice.results import GroupRecorder

COLUMNS = [
    "group",
    "features",
    "p_value",
    "significant",
    "clade_rank",
    "p_value_finer",
    "finer_rank",
    "p_random_features",
    "stability",
    "accuracy",
    "interplay",
    "tied_features",
    "passengers",
    "description",
    "rules",
]


def spice(
    project: Project,
    dataset: str,
    *,
    trait: str,
    clades: str | None = None,
    method: str = Settings.method,
    rounds: int | None = None,
    max_features: int = Settings.max_features,
    scorers: Sequence[str] = (),
    vote: str | None = None,
    permutations: int = Settings.permutations,
    alpha: float = Settings.alpha,
    seed: int = Settings.seed,
    n_jobs: int = 1,
) -> Outcome:
    """Find the groups of features that determine `trait`. The table has a row for each.

    `dataset` is a loaded table, or `ec`, `ko` or `cog` for the loaded organisms' copy numbers.
    `clades` names the trait that marks relatives, or is "none"; left out, a rank of the lineage is
    chosen. The other options are those of `SpiceClassifier`.
    """
    options: dict[str, Any] = {
        "method": method,
        "rounds": rounds,
        "max_features": max_features,
        "scorers": tuple(scorers) or Settings.scorers,
        "vote": vote,
        "permutations": permutations,
        "alpha": alpha,
        "seed": seed,
    }
    settings = Settings(**options, n_jobs=n_jobs)
    with project.snapshot() as graph:
        data = read_labelled(graph, dataset, trait, clades)
        sources = sources_of(graph, data.dataset)
    samples = Samples(data.matrix, data.labels)
    groups, ensemble = fit_spice(
        samples, data.clades, settings, data.dataset.features, data.classes
    )
    recorder = GroupRecorder(project.graph, data, samples, groups)
    gains = samples.root_gains[[recorder.column[group.features[0]] for group in groups]]

    def p_within(other_clades: Array) -> Array:
        return p_values(gains, root_null(samples, other_clades, settings))

    p_finer = None if data.finer_clades is None else p_within(data.finer_clades)
    doubt = _pure_finer_clades(data)
    if data.rank and groups and not any(group.significant for group in groups):
        doubt = _only_lineage(data, p_within(np.zeros_like(data.clades)) <= alpha)
    summary = " ".join(filter(None, [_finding(data, groups, alpha), doubt, *_cautions(data)]))
    results = Results(
        dataset=dataset,
        trait=data.trait,
        classes=data.classes,
        class_sizes=np.bincount(data.labels).tolist(),
        samples=samples.size,
        feature_count=samples.features,
        clade_rank=data.rank,
        finer_rank=data.finer_rank,
        significant_groups=sum(group.significant for group in groups),
        confounded=bool(doubt),
        summary=summary,
    )
    results.link(THIS_RUN, "OF_TRAIT", Node("Trait", data.trait))
    if isinstance(data.dataset, Table):
        results.link(THIS_RUN, "ON_DATASET", Node("Dataset", dataset))
    rows = [
        recorder.record(results, place, None if p_finer is None else float(p_finer[place]))
        for place in range(len(groups))
    ]
    parameters = {"dataset": dataset, "trait": data.trait, "clades": clades, **options}
    model = ensemble.to_bytes()
    run = save_run(
        project.graph, "spice", parameters, results, sources=sources, seed=seed, model=model
    )
    note(summary)
    note(f"Stored as {run.id}.")
    table = pd.DataFrame(rows, columns=COLUMNS)
    return Outcome(table if settings.is_paper else table.drop(columns="p_random_features"), run)


def _finding(data: Labelled, groups: list[Group], alpha: float) -> str:
    if not groups:
        return "No feature differs between the classes, so there is no group."
    significant = [group for group in groups if group.significant]
    within = f"within each {data.rank}" if data.rank else "among all samples, as if unrelated"
    test = f"p <= {alpha:g}, with {data.trait} permuted {within}"
    if not significant:
        return f"No group is significant ({test}): chance gives groups as good as these."
    best = ", ".join(significant[0].features)
    verb = "is" if len(significant) == 1 else "are"
    return (
        f"{len(significant)} of {count(len(groups), 'group')} {verb} significant ({test}). "
        f"The first is {best}."
    )


def _pure_finer_clades(data: Labelled) -> str:
    finer = data.finer_clades
    # A rank at which most samples stand alone is pure whatever the trait.
    if finer is not None and finer.max() < len(finer) / 4 and not mixed_share(data.labels, finer):
        return (
            f"{_inseparable(data, data.finer_rank)}: no {data.finer_rank} has more than one "
            "class, so a significant feature may only mark the lineage."
        )
    return ""


def _only_lineage(data: Labelled, passing_without_clades: Array) -> str:
    """Whether it is the clades that leave nothing significant."""
    passing, mixed = int(passing_without_clades.sum()), mixed_share(data.labels, data.clades)
    if not passing and mixed >= ENOUGH_MIXED:
        return ""
    return (
        f"{_inseparable(data, data.rank)}: {count(passing, 'group')} would pass if the samples "
        f"were unrelated. Only those whose {data.rank} has more than one class are evidence, "
        f"and they are {mixed:.0%}. Add close relatives that differ in {data.trait}."
    )


def _inseparable(data: Labelled, rank: str | None) -> str:
    return f"The trait {data.trait} and the clades ({rank}) cannot be told apart"


def _cautions(data: Labelled) -> list[str]:
    return [
        f"The class {name} has one sample, too few to learn from."
        for name, size in zip(data.classes, np.bincount(data.labels), strict=True)
        if size == 1
    ]
