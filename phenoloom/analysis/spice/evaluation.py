"""Cross-validation and the bootstrap, with all selection inside each training set."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from phenoloom.analysis.spice.classifier import SpiceClassifier
from phenoloom.analysis.spice.kernels import Array
from phenoloom.analysis.spice.peers import features_used
from phenoloom.errors import OptionError
from phenoloom.options import require_count
from phenoloom.parallel import run_tasks

BOOTSTRAPS = ("e0", "632")
SCHEMES = ("kfold", "clades", *BOOTSTRAPS)
CLADE_FOLDS = 5
FEWEST_IN_A_CLASS = 4
OUT_OF_BAG = 0.632

Part = tuple[Array, Array]  # training and test samples


@dataclass(frozen=True)
class Tested:
    confusion: Array  # shares of the test samples, with a row for each true class
    variance: float  # of the accuracy, over the folds or bootstraps
    features: float  # the mean number used


def resamples(
    scheme: str,
    labels: Array,
    clades: Array,
    *,
    folds: int | None = None,
    repeats: int | None = None,
    seed: int = 0,
) -> list[Part]:
    """By default the paper's 10 folds (3 for over two classes) or 200 bootstraps; 5 of clades."""
    sizes = np.sort(np.bincount(labels))
    if sizes[-2] < FEWEST_IN_A_CLASS:
        raise OptionError(
            f"An evaluation needs two classes of at least {FEWEST_IN_A_CLASS} samples each, "
            f"but the second largest has {sizes[-2]}. Load the traits of more samples."
        )
    if repeats is not None:
        require_count("repeats", repeats, 1, 10_000)
    if scheme in BOOTSTRAPS:
        return _bootstraps(len(labels), repeats or 200, seed)
    if scheme == "kfold":
        splitter, groups, usual = StratifiedKFold, None, 3 if len(sizes) > 2 else 10
        most = sizes[-1]
    elif clades.any():
        splitter, groups, usual = StratifiedGroupKFold, clades, CLADE_FOLDS
        most = min(sizes[-1], clades.max() + 1)
    else:
        raise OptionError("--scheme clades needs two clades or more. Name them with --clades.")
    folds = min(usual, int(most)) if folds is None else folds
    require_count("folds", folds, 2, int(most))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return [
            (train, test)
            for repeat in range(repeats or 1)
            for train, test in splitter(
                folds, shuffle=True, random_state=(seed + repeat) % 2**32
            ).split(labels, labels, groups)
            if len(test)
        ]


def _bootstraps(size: int, repeats: int, seed: int) -> list[Part]:
    rng = np.random.default_rng(seed)
    parts: list[Part] = []
    while len(parts) < repeats:
        drawn = np.sort(rng.integers(size, size=size))
        if len(left_out := np.setdiff1d(np.arange(size), drawn)):
            parts.append((drawn, left_out))
    return parts


def evaluate(
    model: Any,
    matrix: Array,
    labels: Array,
    clades: Array,
    parts: list[Part],
    *,
    scheme: str = "kfold",
    n_jobs: int = 1,
) -> Tested:
    """Fit a copy of the model on each training set, and pool its test predictions."""
    shared = (model, matrix, labels, clades)
    tables, features = zip(*run_tasks(_test, shared, parts, n_jobs=n_jobs), strict=True)
    confusion = np.sum(tables, axis=0) / np.sum(tables)
    accuracies = np.array([table.trace() / table.sum() for table in tables])
    if scheme == "632":
        everyone = np.arange(len(labels))
        apparent = _test(shared, (everyone, everyone))[0] / len(labels)
        confusion = OUT_OF_BAG * confusion + (1 - OUT_OF_BAG) * apparent
        accuracies *= OUT_OF_BAG
    return Tested(confusion, float(accuracies.var()), float(np.mean(features)))


def _test(shared: tuple[Any, Array, Array, Array], part: Part) -> tuple[Array, int]:
    (model, matrix, labels, clades), (train, test) = shared, part
    classes = labels.max() + 1
    with warnings.catch_warnings():
        # The peers remark on rare classes and on constant features, once for every fold.
        warnings.simplefilter("ignore")
        fitted = _fitted(model, matrix[train], labels[train], clades[train])
        if fitted is None:
            largest = np.bincount(labels[train], minlength=classes).argmax()
            guesses, features = np.full(len(test), largest), 0
        else:
            guesses, features = fitted.predict(matrix[test]), features_used(fitted)
    table = np.bincount(labels[test] * classes + guesses, minlength=classes**2)
    return table.reshape(classes, classes), features


def _fitted(model: Any, matrix: Array, labels: Array, clades: Array) -> Any:
    """A fitted copy of the model, or None if there is nothing to learn from."""
    sizes = np.sort(np.bincount(labels, minlength=2))
    # One clade can hold nearly all of a class.
    if sizes[-2] < 2 or sizes[-1] < 3 or not _varies(matrix):
        return None
    extra = {"clades": clades} if isinstance(model, SpiceClassifier) else {}
    try:
        return clone(model).fit(matrix, labels, **extra)
    except ValueError as error:
        if "worse than random" in str(error):  # AdaBoost, when no stump beats a guess
            return None
        raise


def _varies(matrix: Array) -> bool:
    return bool((np.fmax.reduce(matrix) > np.fmin.reduce(matrix)).any())
