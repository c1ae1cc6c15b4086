"""The compiled searches against the definitions, tried on every subset of small graphs."""

import doctest
import random
from fractions import Fraction
from itertools import combinations, islice
from math import ceil

import networkx as nx
import numpy as np
import pytest

from phenoloom import dense_modules, dense_subgraphs
from phenoloom.analysis.dense import enumeration, modules
from phenoloom.errors import LimitError, OptionError

DENSITIES = ["0.5", "0.51", "0.6", "2/3", "0.7", "0.75", "0.8", "0.9", "1"]
ENRICHMENTS = ["0", "0.1", "0.25", "0.3", "0.5", "0.75", "1"]


def is_valid(graph, members, query, density, enrichment):
    degree = ceil(Fraction(str(density)) * (len(members) - 1))
    queried = len(members & set(query))
    return queried >= max(Fraction(str(enrichment)) * len(members), 1) and all(
        len(members & set(graph[vertex])) >= degree for vertex in members
    )


def brute_force(graph, query, density, enrichment, min_size):
    """The maximal sets of a graph on 0..n-1, with every subset as a bit mask."""
    masks = np.arange(1 << len(graph))
    sizes = np.bitwise_count(masks).astype(int)
    queried = np.bitwise_count(masks & sum(1 << vertex for vertex in query)).astype(int)
    valid = (queried >= 1) & (queried * enrichment.denominator >= enrichment.numerator * sizes)
    for vertex in graph:
        degrees = np.bitwise_count(masks & sum(1 << other for other in graph[vertex])).astype(int)
        is_enough = degrees * density.denominator >= density.numerator * (sizes - 1)
        valid &= is_enough | (masks >> vertex & 1 == 0)
    left, maximal = masks[valid & (sizes >= min_size)], set()
    while len(left):
        top = left[-1]  # no superset has a smaller mask
        maximal.add(frozenset(vertex for vertex in graph if top >> vertex & 1))
        left = left[left & ~top != 0]
    return maximal


def random_case(seed):
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(rng.randint(6, 14), rng.uniform(0.2, 0.95), seed)
    query = rng.sample(list(graph), rng.choice([1, 2, 3, len(graph) // 2, len(graph)]))
    density, enrichment = Fraction(rng.choice(DENSITIES)), Fraction(rng.choice(ENRICHMENTS))
    return graph, query, density, enrichment, rng.randint(1, 7)


@pytest.mark.parametrize("first", range(0, 2000, 500))
def test_both_searches_agree_with_brute_force(first):
    for seed in range(first, first + 500):
        case = random_case(seed)
        expected = brute_force(*case)
        found = list(dense_subgraphs(*case))
        assert len(found) == len(expected) and set(found) == expected, seed

        result = dense_modules(*case)
        sets = {vertex: found for module in result for vertex, found in module.sets.items()}
        sizes = {v: max((len(s) for s in expected if v in s), default=0) for v in case[1]}
        assert {v: len(sets.get(v, ())) for v in case[1]} == sizes, seed
        assert all(v in found and found in expected for v, found in sets.items()), seed
        assert not result.unproven and all(module.proven for module in result)


def test_pausing_after_every_step_loses_nothing(monkeypatch):
    monkeypatch.setattr(enumeration, "SLICE", 1)
    monkeypatch.setattr(enumeration, "BATCH", 1)
    for seed in range(60):
        case = random_case(seed)
        assert set(dense_subgraphs(*case)) == brute_force(*case), seed


def test_cliques_of_a_graph_wider_than_one_word():
    graph = nx.gnp_random_graph(170, 0.45, seed=1)
    expected = {frozenset(clique) for clique in nx.find_cliques(graph) if len(clique) >= 7}
    assert set(dense_subgraphs(graph, graph, 1, 0, 7)) == expected


@pytest.mark.parametrize("seed", range(4))
def test_sets_of_a_wide_graph_are_those_of_its_small_parts(seed):
    # A hub puts the parts within two steps of each other, but no dense set can span two.
    parts = [nx.gnp_random_graph(12, 0.7, 20 * seed + part) for part in range(14)]
    graph, expected = nx.Graph(), set()
    for number, part in enumerate(parts):
        part.add_edges_from((12, vertex) for vertex in range(12))
        name = {vertex: (number, vertex) for vertex in range(12)} | {12: "hub"}
        graph.update(nx.relabel_nodes(part, name))
        sets = brute_force(part, [12], Fraction("0.6"), Fraction("0.1"), 4)
        expected |= {frozenset(map(name.get, found)) for found in sets}
    assert set(dense_subgraphs(graph, ["hub"], 0.6, 0.1, 4)) == expected


def test_many_pages_of_sets_hold_no_set_inside_another():
    graph = nx.gnp_random_graph(37, 0.62, seed=3)
    found = list(dense_subgraphs(graph, graph))
    masks = np.array([sum(1 << vertex for vertex in members) for members in found])
    assert len(found) > 3 * 4096
    assert all(np.count_nonzero(masks & mask == mask) == 1 for mask in masks[::7])
    assert found == list(dense_subgraphs(graph, graph, n_jobs=2))


def test_a_set_that_no_single_vertex_extends_need_not_be_maximal():
    graph = nx.complete_graph(5)
    graph.remove_edges_from([(0, 3), (1, 4)])
    assert not any(is_valid(graph, {0, 1, 2, extra}, graph, 0.75, 0) for extra in (3, 4))
    assert list(dense_subgraphs(graph, graph, min_size=3)) == [frozenset(graph)]


def test_enrichment_is_part_of_the_search():
    found = set(dense_subgraphs(nx.complete_graph(6), [0], 1, 0.25, 3))
    assert found == {frozenset({0, *others}) for others in combinations(range(1, 6), 3)}


def test_shares_are_the_decimals_as_written():
    # In floating point, 0.56 * 25 and 0.28 * 25 are just above 14 and 7.
    ring = nx.circulant_graph(26, range(1, 8))
    assert next(dense_subgraphs(ring, ring, 0.56, min_size=26)) == frozenset(ring)
    assert len(dense_modules(nx.complete_graph(25), range(7), enrichment=0.28)[0]) == 25


def test_loops_parallel_edges_and_order_of_building_do_not_matter():
    graph = nx.gnp_random_graph(25, 0.5, seed=2)
    edges = [*graph.edges, *graph.edges, (3, 3)]
    random.Random(0).shuffle(edges)
    assert dense_modules(nx.MultiGraph(edges), range(9)) == dense_modules(graph, range(9))


def test_labels_need_no_order_and_threads_are_checked():
    labels = [1, "a", (1, 2), frozenset("b"), 2.5, object()]
    graph = nx.complete_graph(labels)
    assert list(dense_subgraphs(graph, iter(labels))) == [set(labels)]
    assert [module.members for module in dense_modules(graph, [(1, 2)])] == [set(labels)]
    with pytest.raises(OptionError, match="n_jobs must be a number of cores"):
        dense_subgraphs(graph, labels, n_jobs=0)


def test_near_copies_become_a_core_and_a_fringe():
    graph = nx.complete_graph("abcdefgh")
    graph.add_edges_from((outer, inner) for outer in "xy" for inner in "abcdefgh")
    graph.update(nx.complete_graph("pqrst"))
    first, second = dense_modules(graph, ["x", "y", "p"], density=1)
    assert (first.core, first.fringe) == (set("abcdefgh"), set("xy"))
    assert len(first) == 9 and set(second) == set("pqrst")


def test_a_search_at_its_work_limit_says_so():
    graph = nx.gnp_random_graph(120, 0.6, seed=0)
    result = dense_modules(graph, range(40), work_limit=1000)
    assert result.unproven and not result[0].proven
    assert all(is_valid(graph, module.members, range(40), 0.75, 0.1) for module in result)


def test_a_huge_listing_streams_and_its_index_has_a_limit(monkeypatch):
    graph = nx.complete_multipartite_graph(*[5] * 6)
    assert len(list(islice(dense_subgraphs(graph, graph, 0.9), 1000))) == 1000
    monkeypatch.setattr(enumeration, "INDEX_BYTES", 1_000_000)
    with pytest.raises(LimitError, match=r"not complete.*density"):
        list(dense_subgraphs(graph, graph, 0.9))


def test_nothing_to_search():
    assert list(dense_subgraphs(nx.Graph(), [])) == []
    assert dense_modules(nx.path_graph(4), []) == dense_modules(nx.path_graph(4), [0, 99]) == []


@pytest.mark.parametrize("search", [dense_subgraphs, dense_modules])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"density": 0.4}, "density must be a number from 0.5 to 1"),
        ({"density": float("nan")}, "density"),
        ({"density": "1/0"}, "density"),
        ({"enrichment": 10}, "enrichment"),
        ({"min_size": 0}, "min_size"),
        ({"query": "fliP"}, "collection"),
        ({"query": ["fliP"]}, "'fliP'.*look like"),
        ({"graph": nx.DiGraph([(0, 1)])}, "undirected"),
    ],
)
def test_bad_options_are_refused_at_the_call(search, options, message):
    with pytest.raises(OptionError, match=message):
        search(**{"graph": nx.complete_graph(5), "query": [0]} | options)


def test_the_manual_s_worked_example():
    result = doctest.testfile("../../docs/dense.md")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("module", [enumeration, modules])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
