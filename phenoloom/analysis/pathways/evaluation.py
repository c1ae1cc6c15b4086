"""Leaving each clade out in turn, and scoring the calls on its organisms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from phenoloom.analysis.pathways.arrays import Flags, Floats
from phenoloom.analysis.pathways.encoding import Known
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.lookup import Scores, is_called, look_up
from phenoloom.analysis.pathways.organisms import Organism
from phenoloom.analysis.pathways.paper_score import paper_scores
from phenoloom.analysis.pathways.predictor import ABSENT, PRESENT, Prediction, Predictor
from phenoloom.analysis.pathways.settings import (
    MIN_CONFIDENCE,
)
from phenoloom.parallel import run_tasks

BINS = 10
# Below this nearly all confidences lie, nearly all rightly: they would flatter the calibration.
LOWEST_CALIBRATED = 0.05


def clade_folds(organisms: Sequence[Organism]) -> Flags:
    """For each clade in order, the organisms outside it."""
    clades = np.array([organism.clade for organism in organisms])
    folds: Flags = np.unique(clades)[:, None] != clades
    return folds


@dataclass
class Trial:
    """How one method did on one organism. A *task* is a scored pathway that the organism has."""

    tasks: Floats  # enzyme precision and recall, then the links'; NaN for a version with no link
    # Enzymes, then links; by bin of confidence: how many, and their summed excess over the truth.
    bins: Floats = field(default_factory=lambda: np.zeros((2, 2, BINS)))
    # Pathways that it lacks, of them called present; that it has, of them called absent.
    verdicts: Floats = field(default_factory=lambda: np.zeros(4))


def judge(scores: Scores, truth: Known, is_scored: Flags, min_confidence: float) -> Trial:
    is_task, columns = is_scored & truth.has, []
    sides = (scores.genes, truth.genes), (scores.links, truth.links)
    for confidence, is_member in sides:
        called, real = is_called(confidence[:, is_task], min_confidence), is_member[:, is_task]
        hits, size = (called & real).sum(axis=0), real.sum(axis=0)
        for whole in called.sum(axis=0), size:
            columns.append(np.where(size > 0, hits / np.maximum(whole, 1), np.nan))
    trial = Trial(np.column_stack(columns))
    if isinstance(scores, Prediction):
        # Calibration and verdicts are judged on every pathway, also those that the organism lacks.
        for bins, (confidence, is_member) in zip(trial.bins, sides, strict=True):
            counts = confidence >= LOWEST_CALIBRATED
            place = np.minimum(confidence[counts] * BINS, BINS - 1).astype(int)
            excess = confidence[counts] - is_member[counts]
            bins[:] = np.bincount(place, minlength=BINS), np.bincount(place, excess, BINS)
        lacks, has = scores.presence[~truth.has], scores.presence[truth.has]
        trial.verdicts[:] = len(lacks), (lacks >= PRESENT).sum(), len(has), (has < ABSENT).sum()
    return trial


@dataclass(frozen=True)
class Plan:
    knowledge: Knowledge
    is_scored: Flags  # by pathway
    min_confidence: float = MIN_CONFIDENCE
    seed: int = 0


def try_methods(plan: Plan, predictor: Predictor, target: Known) -> dict[str, Trial]:
    methods = {
        "calibrated": predictor.predict(target.network),
        "paper": paper_scores(target.network, predictor),
        "lookup": look_up(target.network, predictor.experience),
    }
    return {
        name: judge(scores, target, plan.is_scored, plan.min_confidence)
        for name, scores in methods.items()
    }


def cross_validate(plan: Plan, *, n_jobs: int = 1) -> pd.DataFrame:
    """A row for each method, over the organisms that each of the knowledge's folds leaves out."""
    folds = range(len(plan.knowledge.folds))
    tried = run_tasks(_try_fold, plan, folds, n_jobs=n_jobs, threads=True)
    return summarise(trials for fold in tried for trials in fold)


def _try_fold(plan: Plan, fold: int) -> list[dict[str, Trial]]:
    predictor = Predictor(plan.knowledge, fold, seed=plan.seed)
    targets = (plan.knowledge.known[i] for i in predictor.experience.left_out)
    return [try_methods(plan, predictor, target) for target in targets]


def summarise(tried: Iterable[Mapping[str, Trial]]) -> pd.DataFrame:
    """Means over tasks, and F from those means. Calling nothing scores 0."""
    by_method = defaultdict(list)
    for trials in tried:
        for method, trial in trials.items():
            by_method[method].append(trial)
    return pd.DataFrame([{"method": m, **_summary(trials)} for m, trials in by_method.items()])


def _summary(trials: Sequence[Trial]) -> dict[str, float]:
    tasks = pd.DataFrame(np.concatenate([trial.tasks for trial in trials]))
    row: dict[str, float] = {"tasks": len(tasks)}
    kinds = "enzyme", "link"
    for kind, (precision, recall) in zip(kinds, tasks.mean().to_numpy().reshape(2, 2), strict=True):
        row[f"{kind}_precision"], row[f"{kind}_recall"] = precision, recall
        row[f"{kind}_f"] = 2 * precision * recall / max(precision + recall, 1e-12)
    for kind, (counts, excess) in zip(kinds, np.sum([t.bins for t in trials], axis=0), strict=True):
        row[f"{kind}_calibration"] = _ratio(np.abs(excess).sum(), counts.sum())
    lacks, called_present, has, called_absent = np.sum([t.verdicts for t in trials], axis=0)
    row["false_present"] = _ratio(called_present, lacks)
    row["false_absent"] = _ratio(called_absent, has)
    return row


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else np.nan
