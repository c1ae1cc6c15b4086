"""The estimator: its contract, what it finds, and its stated behaviour on awkward data."""

import doctest
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import ExtraTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from phenoloom import SpiceClassifier
from phenoloom.analysis.spice import classifier
from phenoloom.analysis.spice.classifier import SpiceWarning
from phenoloom.analysis.spice.ensemble import Ensemble
from phenoloom.analysis.spice.order import by_gain, by_novelty
from phenoloom.analysis.spice.samples import Samples
from phenoloom.analysis.spice.settings import SCORERS, VOTES
from phenoloom.errors import OptionError


def presence(size=200, seed=0):
    """A trait that needs both g3 and g7."""
    rng = np.random.default_rng(seed)
    genes = pd.DataFrame(rng.random((size, 300)) < 0.6).astype(int).add_prefix("g")
    return genes, np.where(genes.g3 & genes.g7, "yes", "no")


def expression(size=60, classes=2, seed=0):
    """Six markers among noise."""
    labels = np.arange(size) % classes
    matrix = np.random.default_rng(seed).normal(size=(size, 200))
    matrix[:, :6] += 2.5 * (labels[:, None] == np.arange(6) % classes)
    return matrix, labels


def test_it_passes_scikit_learns_checks():
    check_estimator(SpiceClassifier(permutations=39), on_skip=None)


def test_the_docstring_is_true():
    assert doctest.testmod(classifier) == (0, 4)
    documented = re.findall(r"^ +(\w+) :", SpiceClassifier.__doc__.split("Attributes")[0], re.M)
    assert sorted(documented) == sorted(SpiceClassifier().get_params())


def test_the_workflows_do_not_import_scikit_learn():
    code = (
        "import sys, phenoloom.workflows.spice.find, phenoloom.workflows.spice.classify;"
        "sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_interplay_is_one_group_with_its_rules():
    genes, trait = presence()
    model = SpiceClassifier().fit(genes, trait)
    first, *others = model.groups_
    top, partner = first.features
    assert {top, partner} == {"g3", "g7"}
    assert (first.p_value, first.significant, first.interplay) == (0.001, True, [partner])
    yes = sum(trait == "yes")
    assert first.rules[0] == f"{top} > 0.5 and {partner} > 0.5 -> yes ({yes} of {yes})"
    assert first.stability == 1
    assert not any(group.significant for group in others)
    assert max(group.stability for group in others[:3]) < 0.8
    assert model.score(*presence(seed=1)) > 0.98


def test_a_partner_with_no_effect_alone_is_found():
    rng = np.random.default_rng(0)
    genes = rng.integers(2, size=(600, 2000))
    trait = rng.random(600) < np.array([[0.0, 0.5], [1.0, 0.5]])[genes[:, 0], genes[:, 1]]
    first = SpiceClassifier().fit(genes, trait).groups_[0]
    assert (first.features, first.interplay) == ([0, 1], [1])
    assert first.splits[1].p_alone > 0.05


def test_a_passenger_is_cut_off_by_default_and_named_by_the_papers_method():
    rng = np.random.default_rng(1)
    genes = rng.integers(2, size=(150, 400))
    trait = genes[:, 9] ^ (rng.random(150) < 0.15)
    assert SpiceClassifier().fit(genes, trait).groups_[0].features == [9]
    whole = SpiceClassifier(method="paper").fit(genes, trait).groups_[0]
    assert len(whole.features) > 3
    assert whole.passengers == whole.features[1:]


def test_identical_features_are_reported_together_and_knocked_out_together():
    genes, trait = presence()
    genes = genes.assign(copy=genes.g3, another=genes.g3)
    first, *others = SpiceClassifier().fit(genes, trait).groups_
    assert first.tied_features == {"g3": ["copy", "another"]}
    assert not {"copy", "another"} & {name for group in others for name in group.features}


def test_groups_share_no_feature_and_keep_to_their_limits():
    matrix, labels = expression()
    model = SpiceClassifier(max_features=25).fit(matrix, labels)
    features = [feature for group in model.groups_ for feature in group.features]
    assert sorted(features) == list(model.get_support(indices=True))
    assert len(features) == 25
    assert sum(group.weight for group in model.groups_) == pytest.approx(1)
    assert len(SpiceClassifier(rounds=4).fit(matrix, labels).groups_) == 4


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("vote", VOTES)
@pytest.mark.parametrize("scorer", SCORERS)
def test_every_scorer_and_vote_predicts_and_survives_storage(scorer, vote, classes):
    options = {"method": "paper", "rounds": 3, "draws": 39, "alpha": 0.2, "permutations": 39}
    model = SpiceClassifier(scorers=scorer, vote=vote, **options).fit(*expression(90, classes))
    matrix, labels = expression(90, classes, seed=1)
    assert model.score(matrix, labels) > 0.75
    stored = Ensemble.from_bytes(model.ensemble_.to_bytes())
    again = stored.probabilities(stored.votes(matrix[:, stored.features]))
    assert np.array_equal(again, model.predict_proba(matrix))


def test_the_papers_votes_are_weighted_as_named():
    matrix, labels = expression()
    for vote in "majority", "training":
        groups = SpiceClassifier(method="paper", vote=vote).fit(matrix, labels).groups_
        assert len(groups) == 11
        weights = np.array(
            [
                (group.p_random_features <= 0.05) * (group.accuracy if vote == "training" else 1)
                for group in groups
            ]
        )
        assert [group.weight for group in groups] == pytest.approx(weights / weights.sum())


def test_inner_cross_validation_weighs_noise_down():
    groups = SpiceClassifier(vote="cv", rounds=12).fit(*expression()).groups_
    assert groups[0].weight > 1.2 * np.mean([group.weight for group in groups[-4:]])


def test_the_best_of_several_scorers_may_be_the_users_own():
    matrix, labels = expression()
    own = ExtraTreeClassifier()
    model = SpiceClassifier(scorers=["naive-bayes", own], vote="majority", rounds=3, max_depth=1)
    model.fit(matrix, labels)
    assert {(group.scorer, group.accuracy) for group in model.groups_} == {(type(own).__name__, 1)}
    assert not hasattr(own, "tree_")
    new, _ = expression(seed=1)
    assert np.array_equal(model.predict_proba(new), model.predict_proba(new))


def test_it_selects_features_in_a_pipeline_under_a_grid_search():
    genes, trait = presence()
    pipeline = make_pipeline(SpiceClassifier(), LogisticRegression()).set_output(transform="pandas")
    search = GridSearchCV(pipeline, {"spiceclassifier__max_features": [1, 2]}, cv=3)
    best = search.fit(genes, trait).best_estimator_
    assert list(best[0].transform(genes).columns) == ["g3", "g7"]


def test_neither_the_container_nor_the_cores_change_the_result():
    genes, trait = presence()
    matrix = genes.to_numpy()
    expected = SpiceClassifier().fit(matrix, trait)
    for same in sparse.csr_array(matrix), sparse.coo_matrix(matrix), matrix.astype(bool):
        model = SpiceClassifier(n_jobs=2).fit(same, trait)
        assert model.groups_ == expected.groups_
        assert np.array_equal(model.predict_proba(same), expected.predict_proba(matrix))


def test_a_missing_value_is_the_training_median():
    matrix, labels = expression()
    gaps = np.where(np.random.default_rng(0).random(matrix.shape) < 0.1, np.nan, matrix)
    gaps[:, -1] = np.nan
    medians = [np.nanquantile(column, 0.5, method="lower") for column in gaps.T[:-1]]
    filled = np.where(np.isnan(gaps), [*medians, 0], gaps)
    model, expected = SpiceClassifier().fit(gaps, labels), SpiceClassifier().fit(filled, labels)
    assert model.groups_ == expected.groups_
    assert model.predict_proba(gaps) == pytest.approx(expected.predict_proba(filled))


def test_a_constant_feature_is_never_picked():
    matrix, labels = expression()
    matrix[:, 10:] = 7
    assert SpiceClassifier().fit(matrix, labels).get_support(indices=True).max() < 10


def test_a_gain_within_rounding_error_makes_no_group():
    # The best split of these 2,001 samples gains 2 / (1000 * 1001 * 2001).
    feature, labels = np.arange(2001) < 1000, np.isin(np.arange(2001), [0, 2000])
    with pytest.warns(SpiceWarning, match="No group votes"):
        assert SpiceClassifier().fit(feature[:, None], labels).groups_ == []


@pytest.mark.parametrize(
    ("low", "high", "threshold"),
    [(0, 2 / 3, "0.333333"), (12_345_670, 12_345_674, "1.234567e+07"), (1, 1 + 4e-9, "1")],
)
def test_a_rule_as_printed_gives_its_counts(low, high, threshold):
    labels = np.arange(20) % 2
    for sign in 1, -1:
        values = sign * np.where(labels, high, low)
        rule = SpiceClassifier().fit(values[:, None], labels).groups_[0].rules[0]
        assert np.count_nonzero(values > float(rule.split()[2])) == 10
        assert sign < 0 or rule == f"x[0] > {threshold} -> 1 (10 of 10)"


def test_with_no_group_the_largest_class_is_predicted():
    with pytest.warns(SpiceWarning, match="No group votes"):
        model = SpiceClassifier().fit(np.ones((5, 3)), list("abbba"))
    assert model.groups_ == []
    assert model.predict_proba(np.ones((1, 3)))[0] == pytest.approx([0.4, 0.6])


def test_with_no_significant_group_the_groups_still_vote_but_without_confidence():
    noise = np.random.default_rng(0).normal(size=(120, 2000))
    model = SpiceClassifier().fit(noise[:60], np.arange(60) % 2)
    assert not any(group.significant for group in model.groups_)
    assert 0.5 < model.predict_proba(noise[60:]).max(axis=1).mean() < 0.7


def test_a_class_of_one_sample_is_kept_and_does_not_spoil_the_others():
    matrix, labels = expression()
    labels[0] = 2
    model = SpiceClassifier().fit(matrix, labels)
    assert model.classes_.tolist() == [0, 1, 2]
    assert model.score(*expression(seed=1)) > 0.9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "papr"}, "Did you mean 'paper'"),
        ({"scorers": "svm"}, "no scorer 'svm'"),
        ({"scorers": []}, "scorers is empty"),
        ({"vote": "most"}, "no vote 'most'"),
        ({"rounds": 0}, "rounds must be a whole number from 1"),
        ({"alpha": 5}, "alpha must lie between 0 and 1"),
        ({"n_jobs": 0}, "n_jobs must be a number of cores"),
        ({"permutations": 9}, "no p-value can reach"),
        ({"permutations": 10**9}, "to 100,000"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(OptionError, match=message):
        SpiceClassifier(**options).fit(*expression())


def test_one_class_and_clades_of_the_wrong_length_are_refused():
    matrix, labels = expression()
    with pytest.raises(OptionError, match="one class"):
        SpiceClassifier().fit(matrix, labels * 0)
    with pytest.raises(OptionError, match="each of the 60 samples"):
        SpiceClassifier().fit(matrix, labels, clades=["a", "b"])


def test_a_new_signal_goes_before_echoes_of_an_old_one_unless_only_they_are_significant():
    rng = np.random.default_rng(0)
    labels = np.arange(400) % 2
    echoes = (1.5 * labels + rng.normal(size=400))[:, None] + 0.1 * rng.normal(size=(400, 30))
    samples = Samples(np.column_stack([echoes, labels + rng.normal(size=400)]), labels)
    leaders = by_gain(samples)
    assert leaders[-1] == 30
    assert by_novelty(samples, leaders, np.ones(31, bool))[0] == 30
    assert by_novelty(samples, leaders, leaders != 30)[-1] == 30
