"""The complete and minimal set of each pathway's frequent patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from phenoloom.analysis.metabolism import EnzymeGraph
from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.arrays import Flags
from phenoloom.analysis.pathways.organisms import Organism
from phenoloom.analysis.pathways.patterns import Pattern
from phenoloom.analysis.pathways.settings import MiningOptions
from phenoloom.analysis.pathways.suffix_graph import SuffixGraph, count, pack
from phenoloom.analysis.pathways.templates import Templates, TermTree
from phenoloom.errors import LimitError
from phenoloom.parallel import run_tasks

MAX_PATTERNS = 200_000
NO_VERSION = EnzymeGraph(frozenset(), frozenset())


@dataclass(frozen=True)
class Mined:
    pathway: str
    pattern: Pattern
    holders: Flags  # by organism: whether its version has a match
    in_fold: Flags  # by fold: whether mining that fold's organisms gives the pattern


def mine(
    organisms: Sequence[Organism],
    pathways: Sequence[str],
    hierarchy: Hierarchy,
    options: MiningOptions,
    *,
    folds: Flags | None = None,
    n_jobs: int = 1,
) -> list[Mined]:
    """The frequent patterns that no other frequent one gives by generalising and deleting.

    Each row of `folds` flags a set of organisms to mine; by default there is one, of them all.
    The folds share one index, and each gets exactly the patterns that it would get alone.
    """
    tree = TermTree(hierarchy, specificity=options.specificity, relaxation=options.relaxation)
    folds = np.ones((1, len(organisms)), bool) if folds is None else folds
    shared = organisms, tree, options, folds
    found = run_tasks(_mine_pathway, shared, pathways, n_jobs=n_jobs, threads=True)
    mined = [pattern for patterns in found for pattern in patterns]
    _check_number(len(mined))
    return mined


def _check_number(patterns: int) -> None:
    if patterns > MAX_PATTERNS:
        raise LimitError(
            f"Mining gives more than the limit of {MAX_PATTERNS:,} patterns. "
            "Lower --max-size, or raise --support or --specificity."
        )


def _mine_pathway(
    shared: tuple[Sequence[Organism], TermTree, MiningOptions, Flags], pathway: str
) -> list[Mined]:
    organisms, tree, options, folds = shared
    has = np.array([pathway in organism.versions for organism in organisms])
    versions = (folds & has).sum(axis=1).tolist()
    if not any(versions):
        return []
    lowest = options.min_count(min(filter(None, versions)))
    templates = Templates(
        [(o.versions.get(pathway, NO_VERSION), o.network) for o in organisms], tree, lowest
    )
    try:
        graph = SuffixGraph(templates, min_count=lowest, max_size=options.max_size)
    except LimitError as error:
        raise LimitError(f"Pathway {pathway} cannot be mined: {error}") from None
    if not graph.frequent:
        return []

    holders = np.concatenate([frequent.templates for frequent in graph.frequent.values()])
    special, general = graph.generalisations()
    is_mined = np.zeros((len(folds), len(holders)), bool)
    for flags, fold, size in zip(is_mined, pack(folds), versions, strict=True):
        flags[:] = count(holders & fold) >= options.min_count(size)
        flags[general[flags[special]]] = False

    numbers = np.flatnonzero(is_mined.any(axis=0))
    _check_number(len(numbers))
    bits = np.unpackbits(holders[numbers].view(np.uint8), axis=1, bitorder="little")
    flags = bits[:, : len(organisms)].astype(bool)
    return [
        Mined(pathway, *parts)
        for parts in zip(graph.patterns(numbers), flags, is_mined.T[numbers], strict=True)
    ]
