import random
from itertools import pairwise, permutations

import numpy as np
import pytest

from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.mining import mine
from phenoloom.analysis.pathways.patterns import Pattern, shapes
from phenoloom.analysis.pathways.settings import MiningOptions
from phenoloom.analysis.pathways.templates import TermTree
from phenoloom.errors import LimitError, OptionError
from tests.pathways import reference
from tests.pathways.reference import organism


def mined(organisms, hierarchy, options, fold=0, **more):
    found = [m for m in mine(organisms, ["P"], hierarchy, options, **more) if m.in_fold[fold]]
    forms = {
        reference.normal_form(m.pattern.terms, m.pattern.edges): {
            organisms[i].id for i in np.flatnonzero(m.holders)
        }
        for m in found
    }
    assert len(forms) == len(found), "a pattern was reported twice"
    return forms


def spelled(organisms, hierarchy, **options):
    found = mine(organisms, ["P"], hierarchy, MiningOptions(**{"specificity": 1} | options))
    return {m.pattern.canonical(): int(m.holders.sum()) for m in found}


def chain(name, terms):
    genes = [f"{name}{i}" for i in range(len(terms))]
    return organism(name, dict(zip(genes, terms, strict=True)), pairwise(genes))


def flat(terms):
    return Hierarchy({"root": []} | {term: ["root"] for term in terms})


@pytest.mark.parametrize("seed", range(150))
def test_the_mined_set_and_its_supports_equal_brute_force(seed):
    rng = random.Random(seed)
    hierarchy = reference.random_hierarchy(rng)
    organisms = [
        reference.random_organism(rng, f"o{i}", hierarchy) for i in range(rng.randint(2, 5))
    ]
    size = rng.choice([1, 2, 3, 3, 4])
    options = MiningOptions(
        support=rng.choice([0.3, 0.5, 0.6, 1] if size < 4 else [0.6, 1]),
        specificity=rng.choice([0, 1, 2]),
        max_size=size,
        relaxation=rng.choice([0, 0, 1, 2]),
    )
    assert mined(organisms, hierarchy, options) == reference.mine(organisms, hierarchy, options)


@pytest.mark.parametrize("seed", range(5))
def test_a_fold_gets_the_patterns_that_it_would_get_alone(seed):
    rng = random.Random(seed)
    hierarchy = reference.random_hierarchy(rng)
    # More than one machine word of organisms.
    organisms = [reference.random_organism(rng, f"o{i}", hierarchy) for i in range(70)]
    folds = np.random.default_rng(seed).random((3, 70)) < [[0.1], [0.5], [0.9]]
    options = MiningOptions(support=0.2, specificity=1)
    for fold, flags in enumerate(folds):
        alone = mined([organisms[i] for i in np.flatnonzero(flags)], hierarchy, options)
        assert mined(organisms, hierarchy, options, fold, folds=folds).keys() == alone.keys()


def test_there_is_one_shape_for_each_directed_tree():
    assert [len(shapes(size)) for size in range(1, 7)] == [1, 1, 3, 8, 27, 91]


def test_canonical_strings_are_equal_exactly_for_isomorphic_patterns():
    rng = random.Random(0)
    patterns = [(tuple(rng.choices("ab", k=4)), edges) for edges in list(reference.trees(4)) * 8]
    pairs = {(Pattern(*each).canonical(), reference.normal_form(*each)) for each in patterns}
    assert len(pairs) == len(dict(pairs)) == len({form for _, form in pairs})


def test_a_term_with_two_parents_is_replicated_under_both():
    hierarchy = Hierarchy({"a": [], "b": ["a"], "c": ["a"], "d": ["b", "c"]})
    tree = TermTree(hierarchy, specificity=1, relaxation=0)
    assert tree.paths("d") == [("a", "b", "d"), ("a", "c", "d")]
    assert tree.letters(frozenset("d")) == set("bcd")


def test_the_papers_example_1_finds_a_pattern_that_no_version_spells():
    """The text gives the replacements: o, i and j by g; k and h by d; l and m by h."""
    below = {"a": "dgx", "d": "kh", "h": "lm", "g": "oij"}
    hierarchy = Hierarchy({"a": []} | {t: [p] for p, terms in below.items() for t in terms})
    versions = [chain("P1", "dho"), chain("P2", "xxx"), chain("P3", "kli"), chain("P4", "hmj")]
    assert spelled(versions, hierarchy, support=0.75) == {"d>h>g": 3}


def test_the_papers_example_4_gives_two_patterns():
    """Its strings are be $ c $ r, be $ {cg $ r}{rt} and b $ {c}{rt}, and its threshold is 2."""
    parents = {"a": [], "b": ["a"], "c": ["a"], "r": ["a"], "e": ["b"], "g": ["c"], "t": ["r"]}
    versions = [
        chain("S1", "ecr"),
        organism("S2", {"1": "e", "2": "g", "3": "r", "4": "t"}, ["12", "23", "14"]),
        organism("S3", {"1": "b", "2": "c", "3": "t"}, ["12", "13"]),
    ]
    found = spelled(versions, Hierarchy(parents), support=0.6, max_size=4)
    assert found == {"e>c>r": 2, "c<b>t": 2}


def test_a_directed_path_is_found_whole_and_a_cycle_as_its_paths():
    assert spelled([chain("x", "abcdef")] * 2, flat("abcdef"), max_size=6) == {"a>b>c>d>e>f": 2}
    cycle = organism("x", {t: t for t in "abc"}, ["ab", "bc", "ca"])
    assert spelled([cycle] * 2, flat("abc")) == {"a>b>c": 2, "b>c>a": 2, "c>a>b": 2}


def test_the_support_threshold_is_exact_on_the_decimal_as_written():
    assert MiningOptions(support=0.07).min_count(100) == 7


def test_one_version_makes_no_pattern():
    assert spelled([chain("x", "abc")], flat("abc")) == {}


def test_an_explosion_meets_the_limit():
    terms = [f"t{i}" for i in range(300)]
    clique = organism("x", {term: [term] for term in terms}, permutations(terms, 2))
    with pytest.raises(LimitError, match=r"Pathway P .* 10,000,000 suffixes. Lower --max-size"):
        spelled([clique] * 2, flat(terms))


@pytest.mark.parametrize(
    "options", [{"support": 0}, {"support": 10}, {"max_size": 7}, {"specificity": -1}]
)
def test_an_option_out_of_range_is_named(options):
    with pytest.raises(OptionError, match=next(iter(options)).replace("_", "-")):
        MiningOptions(**options)
