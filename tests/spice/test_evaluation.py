"""Resampling, skill scores and rankings, held equal to scikit-learn's and to their definitions."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.feature_selection import f_classif
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from phenoloom.analysis.spice.evaluation import evaluate, resamples
from phenoloom.analysis.spice.peers import build_method
from phenoloom.analysis.spice.rankings import mutual_information, t_test
from phenoloom.analysis.spice.settings import Settings
from phenoloom.analysis.spice.skill import skill_scores
from phenoloom.errors import OptionError

LABELS = np.arange(60) % 2
UNRELATED = np.zeros(60, int)
NOISE = np.random.default_rng(0).normal(size=(60, 1000))


def gerrity_by_its_scoring_matrix(confusion):
    shares = confusion / confusion.sum()
    below = shares.sum(axis=1).cumsum()[:-1]
    odds, size = (1 - below) / below, len(shares)

    def score(low, high):
        return ((1 / odds[:low]).sum() - (high - low) + odds[high:].sum()) / (size - 1)

    return sum(shares[cell] * score(*sorted(cell)) for cell in np.ndindex(size, size))


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_skill_scores(classes):
    rng = np.random.default_rng(classes)
    true = rng.choice(classes, 200, p=rng.dirichlet(np.full(classes, 5)))
    called = np.where(rng.random(200) < 0.6, true, rng.integers(classes, size=200))
    confusion = metrics.confusion_matrix(true, called)
    scores = skill_scores(confusion, 1 if classes == 2 else None)
    average = "binary" if classes == 2 else "macro"
    expected = metrics.precision_recall_fscore_support(true, called, average=average)[:3]
    assert [scores[name] for name in ("precision", "sensitivity", "f1")] == pytest.approx(expected)
    assert scores["accuracy"] == pytest.approx(metrics.accuracy_score(true, called))
    balanced = metrics.balanced_accuracy_score(true, called)
    assert scores["balanced_accuracy"] == pytest.approx(balanced)
    assert scores["heidke"] == pytest.approx(metrics.cohen_kappa_score(true, called))
    assert scores["gerrity"] == pytest.approx(gerrity_by_its_scoring_matrix(confusion))
    if classes == 2:
        assert scores["specificity"] == pytest.approx(metrics.recall_score(1 - true, 1 - called))
        assert scores["peirce"] == pytest.approx(scores["sensitivity"] + scores["specificity"] - 1)


def test_always_calling_one_class_has_no_skill():
    scores = skill_scores(np.array([[9, 0], [1, 0]]), 1)
    assert [scores[name] for name in ("precision", "heidke", "peirce", "gerrity")] == [0] * 4


def test_rankings():
    labels = np.arange(60) % 3
    assert t_test(NOISE, labels) == pytest.approx(f_classif(NOISE, labels)[0])
    presence = np.column_stack([NOISE[:, :20] > np.linspace(-2, 2, 20), np.ones(60)])
    expected = [metrics.mutual_info_score(column, labels) / np.log(2) for column in presence.T]
    assert mutual_information(presence, labels) == pytest.approx(expected)
    assert t_test(presence, labels)[-1] == 0


def test_k_fold_is_scikit_learns():
    model, parts = build_method("t-test", Settings()), resamples("kfold", LABELS, UNRELATED)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    expected = metrics.confusion_matrix(LABELS, cross_val_predict(model, NOISE, LABELS, cv=folds))
    tested = evaluate(model, NOISE, LABELS, UNRELATED, parts)
    assert tested.confusion == pytest.approx(expected / 60)
    assert tested.features == 120


def test_selection_inside_the_folds_finds_no_skill_in_noise():
    parts = resamples("kfold", LABELS, UNRELATED, folds=5)
    tested = evaluate(build_method("spice", Settings()), NOISE, LABELS, UNRELATED, parts)
    assert tested.confusion.trace() < 0.65


def test_a_clade_is_never_on_both_sides():
    clades = np.arange(60) // 6
    parts = resamples("clades", LABELS, clades)
    assert sorted(np.concatenate([test for _, test in parts])) == list(range(60))
    assert not any(set(clades[train]) & set(clades[test]) for train, test in parts)


def test_632_blends_the_left_out_samples_with_the_training_ones():
    parts = resamples("e0", LABELS, UNRELATED, repeats=10)
    for train, test in parts:
        assert len(train) == 60
        assert set(test) == set(range(60)) - set(train)
    model = build_method("linear-svm", Settings())
    e0, blended = (
        evaluate(model, NOISE, LABELS, UNRELATED, parts, scheme=scheme).confusion.trace()
        for scheme in ("e0", "632")
    )
    assert blended == pytest.approx(0.632 * e0 + 0.368)


def test_a_class_that_is_one_clade_cannot_be_predicted():
    clades = np.where(LABELS, 0, 1 + np.arange(60) // 15)
    parts = resamples("clades", LABELS, clades)
    tested = evaluate(build_method("spice", Settings()), NOISE, LABELS, clades, parts)
    assert tested.confusion[1, 1] == 0


@pytest.mark.parametrize("method", ["svm-rfe", "boosting", "shrunken-centroid", "spice"])
@pytest.mark.parametrize(("feature", "accuracy"), [(LABELS, 1), (np.arange(60) // 2 % 2, 0.5)])
def test_a_lone_feature_is_scored_whether_it_tells_all_or_nothing(method, feature, accuracy):
    matrix, parts = np.column_stack([feature, np.ones(60)]), [(np.arange(40), np.arange(40, 60))]
    tested = evaluate(build_method(method, Settings()), matrix, LABELS, UNRELATED, parts)
    assert tested.confusion.trace() == accuracy


def test_what_cannot_be_resampled_is_refused():
    with pytest.raises(OptionError, match="second largest has 2"):
        resamples("kfold", np.array([0] * 20 + [1] * 2), UNRELATED[:22])
    with pytest.raises(OptionError, match="from 2 to 30"):
        resamples("kfold", LABELS, UNRELATED, folds=31)
    with pytest.raises(OptionError, match="--clades"):
        resamples("clades", LABELS, UNRELATED)
