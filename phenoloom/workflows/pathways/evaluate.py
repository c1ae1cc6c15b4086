"""`evaluate pathways`: predict each organism's known pathways without it, or without its clade."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from phenoloom.analysis.pathways import sweeps
from phenoloom.analysis.pathways.evaluation import Plan, clade_folds, cross_validate
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.settings import (
    MIN_CONFIDENCE,
    MIN_ORGANISMS,
    MiningOptions,
    check_calling,
)
from phenoloom.errors import OptionError
from phenoloom.options import require_choice
from phenoloom.progress import count, note
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.pathways.inputs import PathwayData
from phenoloom.workflows.project import Project

PLOT_FORMATS = ".png", ".svg", ".pdf"


def evaluate_pathways(
    project: Project,
    *,
    pathways: Sequence[str] = (),
    clades: str | None = None,
    min_organisms: int = MIN_ORGANISMS,
    min_confidence: float = MIN_CONFIDENCE,
    sweep: Sequence[str] = (),
    plot: Path | None = None,
    support: float = MiningOptions.support,
    specificity: int = MiningOptions.specificity,
    max_size: int = MiningOptions.max_size,
    relaxation: int = MiningOptions.relaxation,
    annotation: Sequence[str] = (),
    reviewed: bool = False,
    seed: int = 0,
    n_jobs: int = 1,
) -> Outcome:
    """A row for each method, and for each value of a swept option. Nothing is stored.

    Precision and recall are of the pathways that `min_organisms` have. `plot` alone sweeps all.
    """
    options = MiningOptions(support, specificity, max_size, relaxation)
    check_calling(min_confidence, seed)
    for option in sweep:
        require_choice("sweep", option, sweeps.SWEEPS)
    if plot and (Path(plot).suffix not in PLOT_FORMATS or not Path(plot).parent.is_dir()):
        raise OptionError(f"--plot needs a {', '.join(PLOT_FORMATS)} file in a folder that exists.")

    with project.snapshot() as graph:
        data = PathwayData(graph, annotation, clades)
        known = data.known(reviewed=reviewed)
    folds, unit = clade_folds(known), clades or "organism"
    if len(folds) < 2:
        raise OptionError(f"Leaving one {unit} out needs two with pathways, and there is one.")
    common = [
        pathway
        for pathway in data.chosen(pathways, known)
        if sum(pathway in organism.versions for organism in known) >= min_organisms
    ]
    if not common:
        raise OptionError(f"No pathway is in {min_organisms} organisms. Lower --min-organisms.")

    knowledge = Knowledge(known, data.hierarchy, options, folds=folds, n_jobs=n_jobs)
    plan = Plan(knowledge, np.isin(knowledge.pathways, common), min_confidence, seed)
    note(
        f"Predicting {count(len(common), 'pathway')} in {count(len(known), 'organism')}, "
        f"leaving one {unit} out at a time ({count(len(folds), 'fold')})."
    )
    if not (swept := list(dict.fromkeys(sweep or (sweeps.SWEEPS if plot else ())))):
        table = cross_validate(plan, n_jobs=n_jobs)
        _tell(table)
        return Outcome(table)
    table = pd.concat([sweeps.sweep(plan, option, n_jobs=n_jobs) for option in swept])
    if plot:
        from phenoloom.workflows.pathways.plots import plot_sweeps

        plot_sweeps(table, Path(plot))
        note(f"Wrote {plot}.")
    return Outcome(table.reset_index(drop=True))


def _tell(table: pd.DataFrame) -> None:
    f = table.set_index("method")["enzyme_f"]
    note(
        f"Over {count(int(table['tasks'].iloc[0]), 'task')}, enzymes are found with F "
        f"{f['calibrated']:.3f}; the paper's score gives {f['paper']:.3f}, and look-up "
        f"{f['lookup']:.3f}. Each organism's enzyme graph is taken as given, and a version that "
        "was projected from its annotation is no independent truth."
    )
