"""Choosing the runs, and filling the templates."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jinja2

from phenoloom import __version__
from phenoloom.errors import InputError, OptionError
from phenoloom.progress import note, track
from phenoloom.store.findings import findings
from phenoloom.store.graph import Graph
from phenoloom.store.runs import Run, get_run, list_runs
from phenoloom.store.state import read_state
from phenoloom.workflows.project import Project
from phenoloom.workflows.report import groups, modules, pathways
from phenoloom.workflows.workbench.browser import pasteable
from phenoloom.workflows.workbench.runs import options, provenance, subject
from phenoloom.workflows.workbench.stored import Stored

# Each analysis in the order of the page, and what its template needs beside the findings.
SECTIONS: dict[str, Callable[[Stored], dict[str, Any]]] = {
    "spice": groups.spice_section,
    "classify": lambda _: {},
    "conserve": modules.conserve_section,
    "dense": modules.dense_section,
    "predict": pathways.predict_section,
    "holes": pathways.holes_section,
    "mine": pathways.mine_section,
}


def write_report(project: Project, run_id: str | None, output: Path) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(output, "the report must be a file in a folder that exists.")
    with project.snapshot() as graph:
        runs = [get_run(graph, run_id)] if run_id else _latest_runs(graph)
        page = _render(graph, runs)
    output.write_text(page, encoding="utf-8")
    note(f"Wrote {output}, with {', '.join(run.id for run in runs)}.")


def _latest_runs(graph: Graph) -> list[Run]:
    latest = {run.analysis: run for run in list_runs(graph)}
    if not latest:
        raise OptionError(
            "There is no run to report yet. Run `phenoloom spice`, `conserve` or `predict` first."
        )
    return [latest[analysis] for analysis in SECTIONS if analysis in latest]


def _render(graph: Graph, runs: Sequence[Run]) -> str:
    sections = []
    for run in track(runs, "Drawing"):
        stored = Stored(graph, run, findings(graph, run.id))
        common = {"run": run, "found": stored.found, "options": options(run)}
        sections.append(common | {"subject": subject(run)} | SECTIONS[run.analysis](stored))
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters |= {"p_value": _p_value, "percent": "{:.0%}".format, "number": "{:,}".format}
    templates.filters["in_words"] = groups.rule_in_words
    templates.globals["browser_link"] = lambda finding: graph.address.browser_link(
        re.sub(r"\n +", " ", pasteable("picture", {"id": finding}))
    )
    return templates.get_template("page.html.jinja").render(
        sections=sections,
        sources=_sources(runs),
        simulated=read_state(graph).simulated,
        version=__version__,
        date=max(run.finished for run in runs)[:10],
    )


def _p_value(p: float) -> str:
    return f"{p:.2g}" if p >= 1e-4 else f"{p:.1e}"


def _sources(runs: Sequence[Run]) -> dict[str, list[dict[str, str]]]:
    """The files that the runs read, by kind."""
    by_kind: defaultdict[str, list[dict[str, str]]] = defaultdict(list)
    distinct = {tuple(s.values()): s for run in runs for s in provenance(run)["sources"]}
    for _, source in sorted(distinct.items()):
        by_kind[source["kind"]].append(source)
    return dict(by_kind)
