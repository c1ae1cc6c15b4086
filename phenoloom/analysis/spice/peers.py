"""The methods that an evaluation compares, as scikit-learn estimators."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.feature_selection import RFE, SelectFromModel, SelectKBest, VarianceThreshold
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from phenoloom.analysis.spice.classifier import SpiceClassifier
from phenoloom.analysis.spice.rankings import mutual_information, t_test
from phenoloom.analysis.spice.settings import PAPER_ROUNDS, Settings

# A peer that selects keeps as many features as Spice may.
KEPT = Settings.max_features


class _Elimination(RFE):  # type: ignore[misc]
    """Recursive elimination that keeps a lone feature, which scikit-learn's refuses."""

    def fit(self, X: Any, y: Any) -> Self:
        if X.shape[1] > 1:
            super().fit(X, y)
        else:
            self.n_features_in_, self.support_ = 1, np.ones(1, bool)
        return self


def _forest(seed: int, trees: int = 500) -> Any:
    return RandomForestClassifier(trees, random_state=seed)


def _linear_svm() -> list[Any]:
    return [StandardScaler(), SVC(kernel="linear")]


def _elastic_net(seed: int) -> list[Any]:
    model = LogisticRegression(
        l1_ratio=0.5, solver="saga", class_weight="balanced", tol=1e-3, random_state=seed
    )
    return [SelectKBest(t_test, k=500), StandardScaler(), model]


# Each gives the steps of a pipeline, from a seed.
_PEERS: dict[str, Callable[[int], list[Any]]] = {
    "bagging": lambda seed: [BaggingClassifier(n_estimators=PAPER_ROUNDS, random_state=seed)],
    "boosting": lambda seed: [AdaBoostClassifier(random_state=seed)],
    "forest": lambda seed: [_forest(seed)],
    "shrunken-centroid": lambda _: [
        StandardScaler(),
        GridSearchCV(NearestCentroid(), {"shrink_threshold": [4, 3, 2, 1, 0.5, None]}, cv=3),
    ],
    "svm-rfe": lambda _: [
        StandardScaler(),
        _Elimination(SVC(kernel="linear"), n_features_to_select=KEPT, step=0.1),
        SVC(kernel="linear"),
    ],
    "forest-selection": lambda seed: [
        SelectFromModel(_forest(seed), threshold=-np.inf, max_features=_at_most_kept),
        _forest(seed, 200),
    ],
    "t-test": lambda _: [SelectKBest(t_test, k=KEPT), *_linear_svm()],
    "mutual-information": lambda _: [SelectKBest(mutual_information, k=KEPT), *_linear_svm()],
    "linear-svm": lambda _: _linear_svm(),
    "elastic-net": _elastic_net,
}
METHODS = ("spice", "spice-paper", *_PEERS)
USUAL_METHODS = METHODS[:-2]


def _at_most_kept(matrix: Any) -> int:
    return int(min(KEPT, matrix.shape[1]))


def build_method(name: str, settings: Settings) -> Any:
    """An unfitted estimator. Of `settings`, the peers use only the seed."""
    if name in _PEERS:
        filling = SimpleImputer(strategy="median", keep_empty_features=True)
        return make_pipeline(filling, VarianceThreshold(), *_PEERS[name](settings.seed))
    return SpiceClassifier(
        method="paper" if name == "spice-paper" else "default",
        rounds=settings.rounds,
        scorers=settings.scorers,
        vote=settings.vote,
        random_state=settings.seed,
    )


def features_used(model: Any) -> int:
    """How many features the predictions of a fitted method depend on."""
    if isinstance(model, SpiceClassifier):
        return len(model.ensemble_.features)
    last = getattr(model[-1], "best_estimator_", model[-1])
    if isinstance(last, NearestCentroid):
        weights = last.deviations_
    elif isinstance(last, LogisticRegression):
        weights = last.coef_
    elif hasattr(last, "estimators_"):
        weights = np.array([tree.feature_importances_ for tree in last.estimators_])
    else:
        return int(last.n_features_in_)
    return int(np.count_nonzero(weights.any(axis=0)))
