"""Spice's groups as result nodes and as rows of a table."""

from collections import defaultdict
from typing import Any

from phenoloom.analysis.spice.groups import Group
from phenoloom.analysis.spice.samples import Samples, class_means
from phenoloom.schema.results import Results
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.spice import Meaning
from phenoloom.store.graph import Reader
from phenoloom.workflows.spice.inputs import Labelled

FEATURES_IN_A_NAME = 3


class GroupRecorder:
    def __init__(
        self, reader: Reader, data: Labelled, samples: Samples, groups: list[Group]
    ) -> None:
        self._data, self._samples, self._groups = data, samples, groups
        self.column = {feature: place for place, feature in enumerate(data.dataset.features)}
        named = [name for group in groups for name in group.features + _tied(group, group.features)]
        self._meanings = defaultdict(Meaning, data.dataset.meanings(reader, named))

    def record(self, results: Results, place: int, p_finer: float | None) -> dict[str, Any]:
        """Add one group to the results, and return its row."""
        data, group = self._data, self._groups[place]
        members = [feature for feature in group.features if feature not in group.passengers]
        shared = {
            "features": members,
            "p_value": group.p_value,
            "significant": group.significant,
            "clade_rank": data.rank,
            "p_value_finer": p_finer,
            "finer_rank": data.finer_rank,
            "p_random_features": group.p_random_features,
            "stability": group.stability,
            "accuracy": group.accuracy,
            "interplay": group.interplay,
            "tied_features": _tied(group, members),
            "passengers": group.passengers,
        }
        more = len(members) - FEATURES_IN_A_NAME
        node = results.add(
            "FeatureGroup",
            [data.dataset.name, data.trait, *sorted(members)],
            **shared,
            name=" + ".join(members[:FEATURES_IN_A_NAME] + [f"{more} more"] * (more > 0)),
            round=place + 1,
            dataset=data.dataset.name,
            trait=data.trait,
            scorer=group.scorer,
            weight=group.weight,
            rules=group.rules,
            split_features=[split.feature for split in group.splits],
            split_thresholds=[split.threshold for split in group.splits],
            split_samples=[split.samples for split in group.splits],
            # A list in Neo4j holds no null, and a split that was not tested has no evidence.
            split_p_values=[split.p_value or 1.0 for split in group.splits],
        )
        for feature in group.features:
            self._link(results, node, group, feature)
        descriptions = (self._meanings[feature].description for feature in members)
        return shared | {
            "group": place + 1,
            "description": "; ".join(filter(None, descriptions)),
            "rules": "; ".join(group.rules),
        }

    def _link(self, results: Results, node: Node, group: Group, feature: str) -> None:
        """Link a group to one of its features, and to those tied with it."""
        samples = self._samples
        means = class_means(samples.values([self.column[feature]]), samples.labels)[:, 0]
        own = [split for split in group.splits if split.feature == feature]
        evidence = {
            "p_value": min(min(split.p_value or 1.0, split.p_alone) for split in own),
            "stability": group.stability if feature == group.features[0] else None,
            "higher_in": self._data.classes[means.argmax()],
            "class_means": means.tolist(),
        }
        is_passenger = feature in group.passengers
        for name in [feature, *_tied(group, [feature])]:
            role = "passenger" if is_passenger else "member" if name == feature else "tied"
            target = self._data.dataset.feature(name)
            results.link(node, "INCLUDES", target, role=role, feature=name, **evidence)
            if (counted := self._meanings[name].counted) and not is_passenger:
                results.link(node, "ABOUT", counted)


def _tied(group: Group, features: list[str]) -> list[str]:
    return [twin for feature in features for twin in group.tied_features.get(feature, [])]
