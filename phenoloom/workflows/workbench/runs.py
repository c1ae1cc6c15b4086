"""Stored runs as tables, and deleting them."""

from collections.abc import Mapping, Sequence
from typing import Any

from phenoloom.errors import unknown
from phenoloom.progress import count, note
from phenoloom.store.findings import finding_counts
from phenoloom.store.graph import Row
from phenoloom.store.runs import Run, delete_run, get_run, list_runs
from phenoloom.workflows.project import Project
from phenoloom.workflows.tabular import cell
from phenoloom.workflows.workbench.query import Table
from phenoloom.workflows.workbench.stored import read_run

# What people read of each kind of finding. Programs get every property, these first.
COLUMNS = {
    "group": "round features p_value significant clade_rank stability accuracy tied_features",
    "class": "sample value confidence known",
    "conserved": "size with_trait without_trait p_value score orthologs",
    "module": "organism size density proven query core fringe",
    "enzyme": "pathway gene confidence term match",
    "link": "pathway source target confidence match",
    "pathway": "pathway verdict confidence completeness enzymes",
    "hole": "pathway term rank gene confidence string_score similarity",
    "pattern": "pathway size support versions selectivity",
}
MAIN_KIND = {
    "spice": "group",
    "classify": "class",
    "dense": "module",
    "conserve": "conserved",
    "mine": "pattern",
    "predict": "enzyme",
    "holes": "hole",
}


def subject(run: Run) -> str:
    """What the run was about, in a word or two."""
    about = run.parameters | run.properties
    return " ".join(about[key] for key in ("dataset", "trait", "organism") if about.get(key))


def options(run: Run) -> dict[str, str]:
    """The run's parameters that have a value, as text."""
    given = run.parameters | {"seed": run.seed}
    return {key: text for key, value in given.items() if (text := cell(value))}


def runs_table(project: Project) -> Table:
    counts = finding_counts(project.graph)
    rows = [
        [run.id, run.analysis, subject(run), run.finished[:19]]
        + [counts[run.id][column] for column in ("findings", "reviewed")]
        for run in list_runs(project.graph)
        if run.id in counts
    ]
    return ["run", "analysis", "subject", "finished", "findings", "reviewed"], rows


def results_table(
    run: Run, found: Mapping[str, Sequence[Row]], kind: str | None, *, brief: bool = False
) -> Table:
    """One kind of the run's findings, with their reviews."""
    if kind and kind not in found and kind != MAIN_KIND[run.analysis]:
        raise unknown(f"kind of finding in {run.id} named", kind, found, "It found nothing.")
    kind = kind or MAIN_KIND[run.analysis]
    results = found.get(kind, [])
    columns = ["id", *COLUMNS.get(kind, "").split(), "review", "name"]
    if not brief:
        others = {key for result in results for key in result} - {*columns, "kind"}
        columns += sorted(others)
    return columns, [[result.get(column) for column in columns] for result in results]


def show_run(project: Project, run_id: str | None, kind: str | None, *, brief: bool) -> Table:
    """A run's findings, after notes on how it was made."""
    stored = read_run(project, run_id)
    run, found = stored.run, stored.found
    table = results_table(run, found, kind, brief=brief)
    files = count(len(run.sources), "file")
    note(f"{run.id}: from {files}, by phenoloom {run.version} at {run.finished[:19]}.")
    note("Parameters: " + " ".join(f"{key}={text}" for key, text in options(run).items()))
    if len(found) > 1:
        held = ", ".join(f"{name} ({len(results):,})" for name, results in found.items())
        note(f"Findings, to choose from with --kind: {held}.")
    return table


def provenance(run: Run) -> dict[str, Any]:
    """All that the run says of itself."""
    fields = ("kind", "owner", "file", "release", "sha256")
    return {
        **{key: value for key, value in sorted(run.properties.items()) if key != "digest"},
        "finished": run.finished,
        "parameters": run.parameters,
        "seed": run.seed,
        "sources": [dict(zip(fields, _citation(text), strict=True)) for text in run.sources],
    }


def _citation(text: str) -> list[str]:
    kind, owner, rest = text.split("\t", 2)
    return [kind, owner, *rest.rsplit("\t", 2)]  # A file's name may hold a tab.


def delete_runs(project: Project, run_ids: Sequence[str]) -> None:
    with project.graph.exclusive():
        for run in [get_run(project.graph, run_id) for run_id in dict.fromkeys(run_ids)]:
            delete_run(project.graph, run)
            note(f"Deleted {run.id}. Its reviews are kept.")
