"""P-values mean what they say, among unrelated samples and among relatives."""

from itertools import permutations, product

import numpy as np
import pytest

from phenoloom import SpiceClassifier
from phenoloom.analysis.spice.clades import choose_rank, clade_numbers, ranks_among
from phenoloom.analysis.spice.classifier import SpiceWarning

RUNS = 200
CLADES = np.repeat(np.arange(12), 8)


def groups(matrix, labels, seed, clades=None):
    model = SpiceClassifier(rounds=2, permutations=99, random_state=seed)
    return model.fit(matrix, labels, clades=clades).groups_


def relatives(rng):
    """Genes and a trait that are each inherited, and have nothing else in common."""
    genes = rng.integers(2, size=(12, 100))[CLADES] ^ (rng.random((96, 100)) < 0.1)
    return genes, (CLADES % 2) ^ (rng.random(96) < 0.15)


@pytest.mark.parametrize("classes", [2, 3])
def test_p_values_of_noise_are_uniform(classes):
    rng = np.random.default_rng(0)
    labels = np.arange(45) % classes
    p = np.array([groups(rng.normal(size=(45, 60)), labels, run)[0].p_value for run in range(RUNS)])
    assert np.mean(p <= 0.05) <= 0.08
    assert 0.38 <= np.mean(p <= 0.5) <= 0.58


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_p_value_is_that_of_all_permutations_within_the_clades(classes):
    rng = np.random.default_rng(classes)
    matrix, labels = rng.integers(3, size=(8, 3)), rng.permutation(np.arange(8) % classes)
    matrix[:6, 0] = labels[:6]
    sides = [column > cut for column in matrix.T for cut in np.unique(column)[:-1]]

    def best_purity(labels):
        return max(
            sum(
                (np.bincount(part) ** 2).sum() / len(part) for part in (labels[side], labels[~side])
            )
            for side in sides
        )

    every = product(permutations(labels[:4]), permutations(labels[4:]))
    null = np.array([best_purity(np.concatenate(halves)) for halves in every])
    model = SpiceClassifier(rounds=1, permutations=20_000)
    (group,) = model.fit(matrix, labels, clades=np.arange(8) // 4).groups_
    assert group.p_value == pytest.approx(np.mean(null >= best_purity(labels) - 1e-9), abs=0.015)


def test_a_trait_that_only_follows_the_clades_passes_unless_they_are_given():
    rng = np.random.default_rng(0)
    cases = [relatives(rng) for _ in range(RUNS)]
    within = [groups(*case, run, CLADES)[0].significant for run, case in enumerate(cases)]
    assert np.mean(within) <= 0.08
    assert np.mean([groups(*case, 0)[0].significant for case in cases[:20]]) > 0.8


def test_a_real_gene_passes_within_clades():
    genes, trait = relatives(np.random.default_rng(0))
    genes[:, 5] = trait
    first, second = groups(genes, trait, 0, CLADES)
    assert (first.features, first.significant, second.significant) == ([5], True, False)


@pytest.mark.filterwarnings("ignore:No group votes")
def test_few_passengers_pass_beside_a_real_gene():
    rng = np.random.default_rng(0)
    splits = []
    for run in range(100):
        genes = rng.integers(2, size=(100, 100))
        trait = genes[:, 0] ^ (rng.random(100) < 0.15)
        model = SpiceClassifier(method="paper", rounds=1, max_depth=2, random_state=run)
        splits += model.fit(genes, trait).groups_[0].splits[1:]
    assert len(splits) > 150
    assert np.mean([split.p_value <= 0.05 for split in splits]) <= 0.08


def test_a_trait_that_is_the_clades_is_said_to_be_so():
    genes, _ = relatives(np.random.default_rng(0))
    with pytest.warns(SpiceWarning, match="cannot be told apart"):
        assert {group.p_value for group in groups(genes, CLADES % 2, 0, CLADES)} == {1}


def test_a_blank_is_its_own_clade():
    assert clade_numbers(["a", None, "b", "", "a", np.nan]).tolist() == [0, 2, 1, 3, 0, 4]


def test_the_rank_is_the_finest_with_a_third_of_the_samples_in_mixed_clades():
    labels = np.array([0, 1, 0, 0, 1, 1])
    lineage = {
        "genus": np.arange(6),
        "Family": np.array([0, 0, 1, 1, 2, 2]),
        "order": np.array([0, 0, 1, 1, 1, 1]),
    }
    assert ranks_among([*lineage, "habitat"]) == ["order", "Family", "genus"]
    assert choose_rank(labels, lineage) == "Family"
    assert choose_rank(np.array([0, 0, 0, 0, 1, 1]), lineage) == "order"
