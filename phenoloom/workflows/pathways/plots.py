"""Sweeps drawn like the GSG paper's figures 12 to 15."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

METHODS = {"paper": "The paper's score", "calibrated": "Calibrated (default)"}
AXES = {
    "specificity": "Specificity level",
    "support": "Support threshold (share of versions)",
    "relaxation": "Relaxation level",
}


def plot_sweeps(table: pd.DataFrame, path: Path) -> None:
    """Two panels for each swept option: accuracy by method, or the patterns for relaxation."""
    options = list(table["sweep"].unique())
    figure = Figure(figsize=(10, 3.4 * len(options)), layout="constrained")
    for option, panels in zip(
        options, figure.subplots(len(options), 2, squeeze=False), strict=True
    ):
        rows = table[table["sweep"] == option]
        if option == "relaxation":
            _draw_patterns(rows.drop_duplicates("value"), *panels)
        else:
            for method, panel in zip(METHODS, panels, strict=True):
                _draw_accuracy(rows, method, panel)
        for panel in panels:
            panel.set(xlabel=AXES[option], xticks=rows["value"].unique())
            panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def _draw_accuracy(rows: pd.DataFrame, method: str, panel: Axes) -> None:
    own = rows[rows["method"] == method]
    for kind, colour in ("enzyme", "#0072b2"), ("link", "#d55e00"):
        for measure, style in ("precision", "o-"), ("recall", "s--"):
            values = own[f"{kind}_{measure}"]
            panel.plot(own["value"], values, style, color=colour, label=f"{kind} {measure}")
    look_up = rows.loc[rows["method"] == "lookup", "enzyme_f"].iloc[0]
    panel.axhline(look_up, color="grey", linestyle=":", label="look-up, enzyme F")
    panel.set(title=METHODS[method], ylim=(0, 1.03))
    panel.legend(frameon=False, fontsize="small", loc="lower left")


def _draw_patterns(rows: pd.DataFrame, support: Axes, sizes: Axes) -> None:
    support.plot(rows["value"], rows["mean_support"], "o-", color="#0072b2")
    support.set(title="Mean support of a pattern", ylabel="Share of versions", ylim=(0, 1.03))
    below = np.zeros(len(rows))
    for column in rows.filter(like="size_").columns:
        share = (rows[column] / rows["patterns"]).fillna(0).to_numpy()
        sizes.bar(rows["value"], share, bottom=below, label=column.replace("_", " "))
        below += share
    sizes.set(title="Sizes of the patterns", ylabel="Share of patterns")
    sizes.legend(frameon=False, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
