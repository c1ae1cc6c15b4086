"""Classifying samples with the ensemble that a Spice run stored."""

import numpy as np
import pandas as pd

from phenoloom.analysis.spice.ensemble import Ensemble
from phenoloom.analysis.spice.kernels import Array
from phenoloom.errors import OptionError
from phenoloom.progress import count, note
from phenoloom.schema.results import THIS_RUN, Results
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.spice import CopyNumbers, Dataset, feature_groups, open_dataset
from phenoloom.store.graph import Reader
from phenoloom.store.runs import get_run, save_run, stored_model
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project
from phenoloom.workflows.spice.inputs import sources_of

LINKED_GROUPS = 10


def classify(
    project: Project, dataset: str, *, from_run: str | None = None, unlabelled: bool = False
) -> Outcome:
    """Predict the trait of a Spice run (by default the latest) for the samples of `dataset`.

    Features are matched by name. With `unlabelled`, samples that have the trait are left out.
    """
    with project.snapshot() as graph:
        fitted = get_run(graph, from_run, "spice")
        trait = fitted.properties["trait"]
        ensemble = Ensemble.from_bytes(stored_model(graph, fitted))
        if not ensemble.voters:
            raise OptionError(f"No group of {fitted.id} votes, so it cannot classify.")
        data = open_dataset(graph, dataset)
        known = data.traits.get(trait, {})
        rows = [row for row, name in enumerate(data.samples) if not (unlabelled and name in known)]
        if not rows:
            raise OptionError(f"Every sample of {dataset} has a {trait}. Leave out --unlabelled.")
        votes = ensemble.votes(_matched_values(graph, data, rows, ensemble.names))
        probabilities = ensemble.probabilities(votes)
        groups = feature_groups(graph, fitted.id)
        results = Results(dataset=dataset, trait=trait, samples=len(rows))
        results.link(THIS_RUN, "USED", Node("Run", fitted.id))
        table = []
        for place, row in enumerate(rows):
            sample, winner = data.samples[row], int(probabilities[place].argmax())
            value, confidence = ensemble.classes[winner], float(probabilities[place, winner])
            support = _support(ensemble, votes[:, place], winner)
            node = results.add(
                "Prediction",
                ["class", dataset, sample, trait, value],
                kind="class",
                name=f"{sample}: {value}",
                dataset=dataset,
                sample=sample,
                trait=trait,
                value=value,
                confidence=confidence,
                known=known.get(sample),
                groups=sorted(support),
            )
            results.link(node, "ABOUT", data.sample(sample))
            results.link(node, "OF_TRAIT", Node("Trait", trait))
            for number in list(support)[:LINKED_GROUPS]:
                results.link(node, "SUPPORTED_BY", groups[number], weight=support[number])
            table.append((sample, value, confidence, known.get(sample), sorted(support)))
        parameters = {"dataset": dataset, "from_run": fitted.id, "unlabelled": unlabelled}
        run = save_run(graph, "classify", parameters, results, sources=sources_of(graph, data))
    note(f"Predicted {trait} for {count(len(rows), 'sample')} with {fitted.id}, as {run.id}.")
    if not fitted.properties["significant_groups"]:
        note(f"No group of {fitted.id} is significant. Check it with `phenoloom evaluate spice`.")
    if known and not unlabelled and dataset == fitted.properties["dataset"]:
        note("Samples that the run learned from flatter it: `phenoloom evaluate spice` is fair.")
    columns = ["sample", "prediction", "confidence", "known", "groups"]
    return Outcome(pd.DataFrame(table, columns=columns), run)


def _matched_values(reader: Reader, data: Dataset, rows: list[int], names: list[str]) -> Array:
    """The named features. One that no organism has is 0, and one that a table lacks is missing."""
    column = {feature: place for place, feature in enumerate(data.features)}
    found = [place for place, name in enumerate(names) if name in column]
    lacking = [name for name in names if name not in column]
    is_counted = isinstance(data, CopyNumbers)
    match = f"{data.name} has {len(found)} of the {count(len(names), 'feature')} that the run uses"
    if len(found) < (1 if is_counted else len(names) / 2):
        raise OptionError(
            f"{match}, too few to classify. It lacks {lacking[0]!r}, and has names such as "
            f"{data.features[0]!r}. Name the features as in the run's dataset."
        )
    filling = "0" if is_counted else "their training medians"
    note(f"{match}." + f" The others count as {filling}." * bool(lacking))
    values = np.full((len(rows), len(names)), 0.0 if is_counted else np.nan)
    values[:, found] = data.values(reader, rows, [column[names[place]] for place in found])
    return values


def _support(ensemble: Ensemble, votes: Array, winner: int) -> dict[int, float]:
    """The rounds of the groups that put the winner first, with their leads, the largest first."""
    leads = votes[:, winner] - np.delete(votes, winner, axis=1).max(axis=1)
    return {
        ensemble.voters[place].group + 1: float(leads[place])
        for place in np.argsort(-leads, kind="stable")
        if leads[place] > 0
    }
