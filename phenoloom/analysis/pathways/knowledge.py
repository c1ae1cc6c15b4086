"""The known organisms, counted and mined once for every fold that leaves some of them out."""

from collections.abc import Sequence

import numpy as np

from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.arrays import Flags
from phenoloom.analysis.pathways.census import Census, Experience
from phenoloom.analysis.pathways.encoding import Known, TermSpace
from phenoloom.analysis.pathways.inference import kinship
from phenoloom.analysis.pathways.mining import mine
from phenoloom.analysis.pathways.organisms import Organism
from phenoloom.analysis.pathways.pattern_census import PatternCensus
from phenoloom.analysis.pathways.settings import MiningOptions


class Knowledge:
    """Each row of `folds` flags a set of organisms to learn from; by default there is one, of all.

    `pathways` defaults to every one that an organism has.
    """

    def __init__(
        self,
        organisms: Sequence[Organism],
        hierarchy: Hierarchy,
        options: MiningOptions,
        *,
        pathways: Sequence[str] = (),
        folds: Flags | None = None,
        n_jobs: int = 1,
    ) -> None:
        self.organisms, self.options = organisms, options
        self.folds = np.ones((1, len(organisms)), bool) if folds is None else folds
        self.pathways = sorted(set(pathways) or {p for o in organisms for p in o.versions})
        self.space = TermSpace(hierarchy)
        self.known = [Known.of(organism, self.pathways, self.space) for organism in organisms]
        self.census = Census(self.known, self.space)
        self.kinship = kinship(self.space, self.census)
        mined = mine(organisms, self.pathways, hierarchy, options, folds=folds, n_jobs=n_jobs)
        self.patterns = PatternCensus(mined, self.pathways, self.known, self.space, n_jobs)
        self.in_fold = np.array([m.in_fold for m in mined], bool).reshape(-1, len(self.folds)).T

    def experience(self, fold: int = 0) -> Experience:
        return Experience(self.census, np.flatnonzero(~self.folds[fold]))
