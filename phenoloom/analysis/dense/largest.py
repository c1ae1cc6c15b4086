"""A largest dense and enriched set for each query vertex: a greedy start, then a proof."""

import numpy as np

from phenoloom.analysis.dense.bits import Array, kernel
from phenoloom.analysis.dense.criteria import bands
from phenoloom.analysis.dense.search import SLICE, Problem, Search


def largest_sets(
    problem: Problem, min_size: int, work_limit: int
) -> tuple[dict[int, frozenset[int]], set[int]]:
    """The best set of each query vertex that has one, and those that reached the work limit.

    Searches help each other. A set counts for every query vertex in it, and a vertex whose
    largest set is proven leaves the searches for larger ones: this lowers `problem.bounds`.
    """
    network = problem.network
    best: dict[int, frozenset[int]] = {}

    def record(members: Array) -> None:
        found = frozenset(members.tolist())
        for vertex in members[problem.is_query[members]].tolist():
            if len(found) > size_to_beat(vertex):
                best[vertex] = found

    def size_to_beat(vertex: int) -> int:
        return len(best[vertex]) if vertex in best else min_size - 1

    def improve(seed: int) -> bool:
        """Look for ever larger sets. True if there is none left."""
        steps, smallest = work_limit, size_to_beat(seed) + 1
        while band := next(bands(problem.tables, smallest, problem.bounds[seed]), None):
            search = Search(problem, seed, band._replace(largest=len(nobody)), nobody)
            smallest = band.largest + 1
            while not search.is_finished:
                if search.steps >= steps:
                    return False
                members, _ = search.advance(min(steps - search.steps, SLICE), 1)
                if len(members):
                    record(members)
                    smallest = len(members) + 1
                    break
            steps -= search.steps
        return True

    nobody = np.zeros_like(problem.is_query)
    seeds = np.flatnonzero(problem.is_query & (problem.bounds >= min_size)).tolist()
    for seed in reversed(seeds):
        record(
            _grow(
                network.starts,
                network.neighbours,
                problem.is_query,
                problem.bounds,
                *problem.tables,
                seed,
            )
        )
    unproven = set()
    for seed in seeds:
        if improve(seed):
            problem.bounds[seed] = size_to_beat(seed)
        else:
            unproven.add(seed)
    return best, unproven


@kernel
def _grow(
    starts: Array,
    neighbours: Array,
    is_query: Array,
    bounds: Array,
    missing: Array,
    capacity: Array,
    seed: int,
) -> Array:
    """Add the vertex with the most links to the set, again and again. Return the last valid set."""
    links = np.zeros(len(bounds), np.int64)
    shared = np.zeros(len(bounds), np.int64)  # neighbours in common with the seed break ties
    inside = np.zeros(len(bounds), np.int64)
    reached = np.zeros(len(bounds), np.int64)
    members = np.zeros(len(bounds), np.int64)
    for vertex in neighbours[starts[seed] : starts[seed + 1]]:
        for other in neighbours[starts[vertex] : starts[vertex + 1]]:
            shared[other] += 1
    size = valid = queried = count = 0
    vertex = seed
    while vertex >= 0 and size < bounds[seed]:
        members[size], inside[vertex] = vertex, 1
        size += 1
        queried += is_query[vertex]
        for other in neighbours[starts[vertex] : starts[vertex + 1]]:
            if not links[other]:
                reached[count] = other
                count += 1
            links[other] += 1
        fewest = size
        for member in members[:size]:
            fewest = min(fewest, links[member])
        if fewest >= size - 1 - missing[size]:
            valid = size
        vertex, top = -1, -1
        for other in reached[:count]:
            if not inside[other] and (is_query[other] or size < capacity[queried]):
                score = (links[other] << 32) + (is_query[other] << 31) + shared[other]
                if score > top:
                    vertex, top = other, score
    return members[:valid]
