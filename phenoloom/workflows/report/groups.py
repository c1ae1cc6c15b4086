"""The section on Spice's groups."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from phenoloom.analysis.spice.clades import ranks_among
from phenoloom.errors import OptionError
from phenoloom.store.extract.spice import Dataset, open_dataset
from phenoloom.store.graph import Graph, Row
from phenoloom.workflows.report.heatmap import heat_map
from phenoloom.workflows.workbench.stored import Stored

HEAT_MAP_ROWS = 60
# Where no group is significant, the heat map shows how the first few look.
GROUPS_SHOWN_ANYWAY = 5


def spice_section(stored: Stored) -> dict[str, Any]:
    graph, run = stored.graph, stored.run.properties
    groups = stored.found.get("group", [])
    significant = [group for group in groups if group["significant"]]
    section: dict[str, Any] = {
        "significant": significant,
        "others": [group for group in groups if not group["significant"]],
        "descriptions": {},
        "heat_map": None,
        "are_counts": False,
    }
    try:
        dataset = open_dataset(graph, run["dataset"])
    except OptionError:  # It has been unloaded since the run.
        return section
    meanings = dataset.meanings(graph, [f for group in groups for f in group["features"]])
    section["descriptions"] = {name: each.description or "" for name, each in meanings.items()}
    labels = (f"{name} {text}" for name, text in section["descriptions"].items())
    section["longest_label"] = max(map(len, labels), default=0)
    return section | _heat_map(graph, dataset, run, significant or groups[:GROUPS_SHOWN_ANYWAY])


def rule_in_words(rule: str, are_counts: bool) -> str:
    if are_counts:
        rule = rule.replace(" > 0.5 ", " present ").replace(" <= 0.5 ", " absent ")
        rule = re.sub(r" > (\d+)\.5 ", lambda cut: f" ≥ {int(cut[1]) + 1} ", rule)
        rule = re.sub(r"( <= \d+)\.5 ", r"\1 ", rule)
    return rule.replace(" <= ", " ≤ ").replace(" -> ", " → ")


def _heat_map(graph: Graph, dataset: Dataset, run: Row, groups: Sequence[Row]) -> dict[str, Any]:
    """It shows the table as it is now, which a later load may have changed."""
    column = {feature: place for place, feature in enumerate(dataset.features)}
    rounds = {f: group["round"] for group in groups for f in group["features"] if f in column}
    features = list(rounds)[:HEAT_MAP_ROWS]
    traits = pd.DataFrame(dataset.traits, index=dataset.samples)
    if not features or run["trait"] not in traits or traits[run["trait"]].isna().all():
        return {}
    values = dataset.values(graph, range(len(dataset.samples)), [column[f] for f in features])
    traits = traits.dropna(subset=run["trait"]).dropna(axis="columns", how="all")
    ranks = [rank for rank in ranks_among(list(traits)) if rank != run["trait"]]
    if (rank := run.get("clade_rank")) in traits and rank not in ranks:
        ranks = [rank]
    table = pd.DataFrame(values, dataset.samples)
    return {
        "heat_map": heat_map(table, traits[run["trait"]], traits[ranks]),
        "are_counts": values.dtype.kind == "u",
        "rows": [(rounds[feature], feature) for feature in features],
        "rows_left_out": len(rounds) - len(features),
    }
