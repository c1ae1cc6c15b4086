"""A largest dense and enriched set for each query vertex, with near-copies merged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Generic

from phenoloom.analysis.dense.criteria import Criteria, Share
from phenoloom.analysis.dense.largest import largest_sets
from phenoloom.analysis.dense.network import Network, Vertex
from phenoloom.analysis.dense.search import Problem
from phenoloom.analysis.dense.settings import DENSITY, ENRICHMENT, MIN_SIZE, WORK_LIMIT
from phenoloom.options import require_count

if TYPE_CHECKING:
    import networkx as nx

NEAR_COPY = Fraction(3, 4)


@dataclass(frozen=True)
class Module(Generic[Vertex]):
    """A largest set and its near-copies. Iterating over it gives the members of that set."""

    members: frozenset[Vertex]  # the largest of the sets: dense and enriched
    core: frozenset[Vertex]  # in all of them
    fringe: frozenset[Vertex]  # in some of them
    sets: dict[Vertex, frozenset[Vertex]]  # each query vertex that led here, and its largest set
    proven: bool  # False if the work limit stopped a search, so that a larger set may exist

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Vertex]:
        return iter(self.members)


class Modules(list[Module[Vertex]]):
    """Modules, the largest first."""

    # The query vertices whose search reached the work limit, whether or not it had found a set.
    unproven: frozenset[Vertex] = frozenset()


def dense_modules(
    graph: "nx.Graph[Vertex]",
    query: Iterable[Vertex],
    density: Share = DENSITY,
    enrichment: Share = ENRICHMENT,
    min_size: int = MIN_SIZE,
    *,
    work_limit: int = WORK_LIMIT,
) -> Modules[Vertex]:
    """Find a largest dense and enriched set around each query vertex, and merge near-copies.

    A set is a near-copy of a larger one that holds at least three quarters of its members.

    Parameters
    ----------
    graph, query, density, enrichment, min_size
        As in `dense_subgraphs`.
    work_limit : int
        Steps for each query vertex. A search that uses them up keeps its best set so far.

    Returns
    -------
    list of Module
        The largest first. The list's `unproven` names the query vertices that reached the limit.

    Examples
    --------
    >>> import networkx as nx
    >>> [(sorted(m.members), m.proven) for m in dense_modules(nx.lollipop_graph(5, 3), [0, 1])]
    [([0, 1, 2, 3, 4], True)]
    """
    criteria = Criteria.checked(density, enrichment, min_size)
    return find_modules(Network.of_graph(graph), query, criteria, work_limit)


def find_modules(
    network: Network[Vertex], query: Iterable[Vertex], criteria: Criteria, work_limit: int
) -> Modules[Vertex]:
    problem = Problem.of(network, query, criteria)
    best, unproven = largest_sets(
        problem, criteria.min_size, require_count("work_limit", work_limit)
    )

    def labelled(vertices: Iterable[int]) -> frozenset[Vertex]:
        return frozenset(network.labels[vertex] for vertex in vertices)

    modules = Modules[Vertex]()
    for seeds in _near_copies(best):
        sets = {network.labels[seed]: labelled(best[seed]) for seed in seeds}
        first, *others = sets.values()
        core = first.intersection(*others)
        fringe = first.union(*others) - core
        modules.append(Module(first, core, fringe, sets, unproven.isdisjoint(seeds)))
    modules.unproven = labelled(unproven)
    return modules


def _near_copies(best: dict[int, frozenset[int]]) -> list[list[int]]:
    """Group the seeds. A set joins the group whose first and largest set holds the most of it."""
    groups: list[list[int]] = []
    groups_with: defaultdict[int, list[int]] = defaultdict(list)
    for seed in sorted(best, key=lambda seed: (-len(best[seed]), -seed)):
        shared = Counter(group for vertex in best[seed] for group in groups_with[vertex])
        closest = min(shared, key=lambda group: (-shared[group], group), default=None)
        if closest is not None and shared[closest] >= NEAR_COPY * len(best[seed]):
            groups[closest].append(seed)
        else:
            for vertex in best[seed]:
                groups_with[vertex].append(len(groups))
            groups.append([seed])
    return groups
