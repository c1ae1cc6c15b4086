"""A whole fit: find the groups, score them, and weigh their votes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from phenoloom.analysis.spice.discriminant import LinearVote, fit_discriminant
from phenoloom.analysis.spice.ensemble import Ensemble, Voter
from phenoloom.analysis.spice.groups import Group
from phenoloom.analysis.spice.kernels import Array
from phenoloom.analysis.spice.samples import Samples
from phenoloom.analysis.spice.scorers import RandomGroups, best_scorer, inner_accuracy, scorer_name
from phenoloom.analysis.spice.search import Round, Search
from phenoloom.analysis.spice.settings import Settings


def fit_spice(
    samples: Samples,
    clades: Array,
    settings: Settings,
    names: Sequence[Any],
    classes: Sequence[Any],
) -> tuple[list[Group], Ensemble]:
    """Every group in order, and the ensemble of those that vote. Clades are numbers from 0 up."""
    search = Search(samples, clades, settings)
    rounds = search.rounds()
    scores = [best_scorer(samples, each.tree, settings) for each in rounds]
    random_groups = RandomGroups(samples, settings)
    p_random = [
        random_groups.p_value(scorer, len(each.twins), accuracy) if settings.is_paper else None
        for each, (scorer, accuracy) in zip(rounds, scores, strict=True)
    ]
    voting = [place for place, p in enumerate(p_random) if p is None or p <= settings.alpha]
    voters = _voters(search, rounds, scores, voting) if voting else []
    weights = {voter.group: voter.weight for voter in voters}
    stability = search.stability([each.tree.feature for each in rounds]).tolist()

    groups = [
        Group(
            features=[names[feature] for feature in each.twins],
            p_value=each.p_value,
            significant=each.p_value <= settings.alpha,
            rules=each.tree.rules(names, classes, search.grower.columns, samples.everyone),
            splits=[replace(split, feature=names[split.feature]) for split in each.splits],
            interplay=[names[feature] for feature in each.interplay],
            passengers=[names[feature] for feature in _passengers(each, settings.alpha)],
            tied_features={
                names[feature]: [names[twin] for twin in twins]
                for feature, twins in each.twins.items()
                if twins
            },
            stability=stability[place],
            scorer=scorer_name(scores[place][0]),
            accuracy=scores[place][1],
            p_random_features=p_random[place],
            weight=weights.get(place, 0.0),
        )
        for place, each in enumerate(rounds)
    ]
    features = [feature for voter in voters for feature in voter.tree.features()]
    training = [search.grower.columns[feature].tolist() for feature in features]
    used = [names[feature] for feature in features]
    labels = samples.labels.tolist()
    return groups, Ensemble(voters, features, used, training, labels, list(classes), settings.seed)


def _passengers(found: Round, alpha: float) -> list[int]:
    if found.p_value > alpha:
        return []
    proven = {split.feature for split in found.splits if split.p_alone <= alpha}
    return [feature for feature in found.twins if feature not in {*proven, *found.interplay}]


def _voters(
    search: Search, rounds: list[Round], scores: list[tuple[Any, float]], voting: list[int]
) -> list[Voter]:
    samples, settings = search.samples, search.settings
    linear: Sequence[LinearVote | None] = [None] * len(voting)
    weights: Any = np.ones(len(voting))
    if settings.voting == "joint":
        chosen = [rounds[place] for place in voting]
        linear, weights = fit_discriminant(samples, chosen, search.grower.columns, settings.seed)
    elif settings.voting == "training":
        weights = [scores[place][1] for place in voting]
    elif settings.voting == "cv":
        weights = [
            inner_accuracy(
                scores[place][0],
                samples.values(rounds[place].tree.features()),
                samples.labels,
                settings,
            )
            for place in voting
        ]
    shares = np.divide(weights, np.sum(weights) or 1).tolist()
    return [
        Voter(place, rounds[place].tree, scores[place][0], share, part)
        for place, share, part in zip(voting, shares, linear, strict=True)
    ]
