"""A stored run with its findings, as the exports, the report and notebooks read it."""

from dataclasses import dataclass

from phenoloom.store.findings import findings
from phenoloom.store.graph import Graph, Row
from phenoloom.store.runs import Run, get_run
from phenoloom.workflows.project import Project


@dataclass(frozen=True)
class Stored:
    graph: Graph
    run: Run
    found: dict[str, list[Row]]


def read_run(project: Project, run_id: str | None) -> Stored:
    graph = project.loaded_graph()
    run = get_run(graph, run_id)
    return Stored(graph, run, findings(graph, run.id))


def module_links(module: Row) -> list[tuple[str, str]]:
    """The pairs of a module's genes that its search saw as linked."""
    ends = [module["genes"][position] for position in module["links"]]
    return list(zip(ends[::2], ends[1::2], strict=True))
