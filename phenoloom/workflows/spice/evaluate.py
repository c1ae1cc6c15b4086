"""Spice beside its peers on a dataset of the graph."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from phenoloom.analysis.spice.evaluation import (
    BOOTSTRAPS,
    CLADE_FOLDS,
    SCHEMES,
    evaluate,
    resamples,
)
from phenoloom.analysis.spice.fit import fit_spice
from phenoloom.analysis.spice.peers import METHODS, USUAL_METHODS, build_method
from phenoloom.analysis.spice.rankings import RANKINGS
from phenoloom.analysis.spice.samples import Samples
from phenoloom.analysis.spice.settings import Settings
from phenoloom.analysis.spice.skill import skill_scores
from phenoloom.errors import OptionError, unknown
from phenoloom.options import class_meaning_yes, match_name, require_choice
from phenoloom.progress import count, note, track
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project
from phenoloom.workflows.spice.inputs import Labelled, read_labelled


def evaluate_spice(
    project: Project,
    dataset: str,
    *,
    trait: str,
    scheme: str | None = None,
    folds: int | None = None,
    repeats: int | None = None,
    clades: str | None = None,
    methods: Sequence[str] = (),
    trait_class: str | None = None,
    rounds: int | None = None,
    scorers: Sequence[str] = (),
    vote: str | None = None,
    rankings: bool = False,
    seed: int = Settings.seed,
    n_jobs: int = 1,
) -> Outcome:
    """Score each method on the same held-out samples. The table has a row for each.

    `scheme` is "kfold", "clades", "e0" or "632"; left out, clades are held out whole when they are
    known. With `rankings`, the table instead sets Spice's features beside the single-feature
    rankings. Nothing is stored.
    """
    for method in methods:
        require_choice("method", method, METHODS)
    if scheme is not None:
        require_choice("scheme", scheme, SCHEMES)
    settings = Settings(
        rounds=rounds, scorers=tuple(scorers) or Settings.scorers, vote=vote, seed=seed
    )
    with project.snapshot() as graph:
        data = read_labelled(graph, dataset, trait, clades)
    if rankings:
        return Outcome(_rankings(data, settings))
    positive = _positive_class(data, trait_class)
    rank, blocks = data.rank, data.clades
    if clades is None and blocks.max() + 1 < CLADE_FOLDS and data.finer_clades is not None:
        rank, blocks = data.finer_rank, data.finer_clades
    scheme = scheme or ("clades" if blocks.any() else "kfold")
    parts = resamples(scheme, data.labels, blocks, folds=folds, repeats=repeats, seed=seed)
    if scheme in BOOTSTRAPS:
        unused = " A bootstrap has no --folds: --repeats says how many." * (folds is not None)
        note(f"Testing on the samples left out of {count(len(parts), 'bootstrap')}.{unused}")
    else:
        whole = f", with each {rank} held out whole" * (scheme == "clades")
        note(f"Testing on {count(len(parts), 'fold')}{whole}.")
    if scheme != "clades" and blocks.any():
        note("Relatives fall on both sides, which flatters. --scheme clades keeps them together.")
    of_class = "means over the classes" if positive is None else f"of {data.classes[positive]!r}"
    note(f"Sensitivity, specificity, precision and F1 are {of_class}.")

    rows = []
    for method in track(list(dict.fromkeys(methods or USUAL_METHODS)), "Evaluating"):
        model = build_method(method, settings)
        tested = evaluate(
            model, data.matrix, data.labels, data.clades, parts, scheme=scheme, n_jobs=n_jobs
        )
        scores = skill_scores(tested.confusion, positive)
        first = {"method": method, "accuracy": scores.pop("accuracy"), "variance": tested.variance}
        rows.append(first | scores | {"features": round(tested.features)})
    return Outcome(pd.DataFrame(rows))


def _positive_class(data: Labelled, wanted: str | None) -> int | None:
    """The class that is asked for; else, of two, the one that means yes, or the rarer."""
    if wanted is not None:
        if not (name := match_name(wanted, data.classes)):
            raise unknown(f"class of {data.trait}", wanted, data.classes)
        return data.classes.index(name)
    if len(data.classes) > 2:
        return None
    yes = class_meaning_yes(data.classes)
    return data.classes.index(yes) if yes else int(np.bincount(data.labels).argmin())


def _rankings(data: Labelled, settings: Settings) -> pd.DataFrame:
    """Spice's features, and as many of the best of each ranking, with their places in all."""
    names = data.dataset.features
    groups, _ = fit_spice(
        Samples(data.matrix, data.labels), data.clades, settings, names, data.classes
    )
    if not groups:
        raise OptionError("No feature differs between the classes, so there is nothing to rank.")
    picked = {
        feature: (number, group.significant)
        for number, group in enumerate(groups, 1)
        for feature in group.features
    }
    places = pd.DataFrame(
        {
            name.replace("-", "_"): score(data.matrix, data.labels)
            for name, score in RANKINGS.items()
        },
        index=names,
    ).rank(method="min", ascending=False)
    leading = [name for column in places for name in places[column].nsmallest(len(picked)).index]
    rows = [
        (name, *picked.get(name, (None, None)), *map(int, places.loc[name].to_numpy()))
        for name in dict.fromkeys([*picked, *leading])
    ]
    columns = ["feature", "group", "significant", *(f"{name}_rank" for name in places)]
    return pd.DataFrame(rows, columns=columns).astype({"group": "Int64"})
