"""Every maximal dense and enriched set."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from joblib import effective_n_jobs

from phenoloom.analysis.dense.criteria import Band, Criteria, Share, bands
from phenoloom.analysis.dense.network import Network, Vertex
from phenoloom.analysis.dense.search import SLICE, Problem, Search, Sets
from phenoloom.analysis.dense.settings import DENSITY, ENRICHMENT, MIN_SIZE
from phenoloom.analysis.dense.supersets import SupersetIndex
from phenoloom.errors import LimitError
from phenoloom.options import require_jobs

if TYPE_CHECKING:
    import networkx as nx

INDEX_BYTES = 2**31
# A batch has this many sets, and fewer once so many are indexed that checking it would hold up
# Ctrl-C.
BATCH = 8192
CHECKS = 2**34
# Searches take turns in a fixed number of lanes, so the order of sets is the same for any n_jobs.
LANES = 8


def dense_subgraphs(
    graph: "nx.Graph[Vertex]",
    query: Iterable[Vertex],
    density: Share = DENSITY,
    enrichment: Share = ENRICHMENT,
    min_size: int = MIN_SIZE,
    *,
    n_jobs: int | None = 1,
) -> Iterator[frozenset[Vertex]]:
    """Yield every maximal dense and enriched set of vertices, once each.

    Parameters
    ----------
    graph : networkx.Graph
        Undirected. Weights, loops and parallel edges are ignored.
    query : iterable of vertices
        Those that the graph lacks are ignored, unless it lacks them all.
    density : float, from 0.5 to 1
        Each member of a set S is adjacent to at least ceil(density * (|S| - 1)) others.
    enrichment : float, from 0 to 1
        At least enrichment * |S| members, and at least one, are in the query.
    min_size : int
        Smaller sets are left out.
    n_jobs : int
        Threads; -1 is one for each core. The sets and their order do not depend on it.

    Yields
    ------
    frozenset
        A dense and enriched set with no such proper superset. Large sets come first, roughly.
        Their number can grow exponentially with the graph: see `dense_modules`.

    Raises
    ------
    OptionError
        At the call, for an option out of range or a directed graph.
    LimitError
        If the index of the sets found so far passes 2 GB.

    Examples
    --------
    >>> import networkx as nx
    >>> [sorted(found) for found in dense_subgraphs(nx.lollipop_graph(5, 3), [0])]
    [[0, 1, 2, 3, 4]]
    """
    criteria = Criteria.checked(density, enrichment, min_size)
    return maximal_sets(Network.of_graph(graph), query, criteria, n_jobs)


def maximal_sets(
    network: Network[Vertex], query: Iterable[Vertex], criteria: Criteria, n_jobs: int | None
) -> Iterator[frozenset[Vertex]]:
    require_jobs(n_jobs)
    batches = _batches(Problem.of(network, query, criteria), criteria, effective_n_jobs(n_jobs))
    labels = np.fromiter(network.labels, object)

    def labelled() -> Iterator[frozenset[Vertex]]:
        for sets in batches:
            members = labels[sets.members].tolist()
            for start, end in pairwise([0, *sets.sizes.cumsum().tolist()]):
                yield frozenset(members[start:end])

    return labelled()


def _batches(problem: Problem, criteria: Criteria, threads: int) -> Iterator[Sets]:
    """Search band by band from the top: only a set of a higher band can cover one that is found."""
    largest = int(problem.bounds[problem.is_query].max(initial=0))
    higher: list[SupersetIndex] = []
    for band in reversed(list(bands(problem.tables, criteria.min_size, largest))):
        index = SupersetIndex(len(problem.bounds))
        seeds = np.flatnonzero(problem.is_query & (problem.bounds >= band.smallest)).tolist()
        lanes = [_lane(problem, band, seeds[i::LANES], higher) for i in range(LANES)]
        for sets in _take_turns(lanes, threads):
            if band.smallest > criteria.min_size:
                index.add(sets)
                _check_memory([index, *higher])
            yield sets
        if index.count:
            higher.insert(0, index)


def _lane(
    problem: Problem, band: Band, seeds: list[int], higher: list[SupersetIndex]
) -> Iterator[Sets]:
    """The maximal sets whose first query vertex is one of `seeds`, a slice of work at a time."""
    batch = min(BATCH, 1 + CHECKS // (1 + sum(index.count for index in higher)))
    found: list[Sets] = []

    def maximal() -> Sets:
        sets = Sets(*map(np.concatenate, zip(*found, strict=True)))
        found.clear()
        for index in higher:
            sets = index.uncovered(sets)
        return sets

    room, steps = batch, SLICE
    for seed in seeds:
        barred = problem.is_query.copy()
        barred[seed:] = False
        search = Search(problem, seed, band, barred)
        while not search.is_finished:
            before = search.steps
            found.append(search.advance(steps, room))
            room -= len(found[-1].sizes)
            steps -= search.steps - before + len(barred)
            if room <= 0 or steps <= 0:
                yield maximal()
                room, steps = batch, SLICE
    if found:
        yield maximal()


def _take_turns(lanes: list[Iterator[Sets]], threads: int) -> Iterator[Sets]:
    """One item of each lane in turn. With threads, the lanes work ahead of the caller."""
    if threads == 1:
        waiting = deque(lanes)
        while waiting:
            lane = waiting.popleft()
            if (sets := next(lane, None)) is not None:
                waiting.append(lane)
                yield sets
        return
    pool = ThreadPoolExecutor(threads)
    try:
        running = deque((lane, pool.submit(next, lane, None)) for lane in lanes)
        while running:
            lane, future = running.popleft()
            if (sets := future.result()) is not None:
                running.append((lane, pool.submit(next, lane, None)))
                yield sets
    finally:
        pool.shutdown(cancel_futures=True)


def _check_memory(indexes: list[SupersetIndex]) -> None:
    if sum(index.nbytes for index in indexes) > INDEX_BYTES:
        raise LimitError(
            f"The listing is not complete: after {sum(index.count for index in indexes):,} sets, "
            f"their index has passed {INDEX_BYTES / 2**30:g} GB. Raise the density, the enrichment "
            "or the minimum size, or ask only for the largest modules (leave out --all)."
        )
