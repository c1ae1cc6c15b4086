"""The sections on predicted pathways, their holes, and mined patterns."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import networkx as nx

from phenoloom.store.extract.pathways import gene_names, pathway_names
from phenoloom.store.extract.report import names, usual_links
from phenoloom.store.findings import findings
from phenoloom.store.graph import Graph, Row
from phenoloom.store.runs import list_runs
from phenoloom.workflows.report import layout
from phenoloom.workflows.workbench.stored import Stored

VERDICTS = ["present", "partial", "absent"]
REVIEWS = ["accepted", None, "rejected"]
LINE_LETTERS = 19


@dataclass(frozen=True)
class Step:
    """A box: the genes that are called for one function, or the candidates for a missing one."""

    x: float
    y: float
    function: str
    calls: Sequence[Row]  # the best first
    is_hole: bool

    @property
    def lines(self) -> list[str]:
        """The function in two lines. A long name keeps its end, which says the kind of enzyme."""
        name = re.sub(r"( \([^()]*\))+$|,\s.*", "", self.function)
        name = re.sub(r"(?<=\w{9})transferase", "-transferase", name)
        for text in self.function, name:
            lines = textwrap.wrap(text, LINE_LETTERS, break_long_words=False)
            if len(lines) <= 2 and max(map(len, lines), default=0) <= LINE_LETTERS:
                return lines
        last = re.split(r" |-(?=[a-z]+ase$)", name)[-1]
        end = last if len(last) <= LINE_LETTERS else "…" + last[2 - LINE_LETTERS :]
        return [name[: LINE_LETTERS - 2].strip() + "…", end]

    @property
    def symbols(self) -> str:
        """As many of its genes as fit, those with a symbol first."""
        calls = sorted(self.calls, key=lambda call: call["name"] == call["gene"])
        lists = accumulate(dict.fromkeys(call["name"] for call in calls), "{}, {}".format)
        return max((text for text in lists if len(text) <= 14), key=len, default=calls[0]["name"])


@dataclass(frozen=True)
class Arrow:
    path: str
    both_ways: bool
    call: Row | None  # the best of the links that it stands for; none, beside a hole


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    steps: list[Step]
    arrows: list[Arrow]


def _by(key: str, rows: Iterable[Row]) -> defaultdict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row[key]].append(row)
    return grouped


def predict_section(stored: Stored) -> dict[str, Any]:
    graph, organism = stored.graph, stored.run.properties["organism"]
    holes_runs = [r for r in list_runs(graph, "holes") if r.properties["organism"] == organism]
    holes = _by("pathway", findings(graph, holes_runs[-1].id).get("hole", []) if holes_runs else [])
    enzymes, links = (_by("pathway", stored.found.get(kind, [])) for kind in ("enzyme", "link"))
    terms = {call["term"] for call in stored.found.get("enzyme", []) if "term" in call}
    functions = names(graph, "Term", terms)
    pathways: list[Row] = []
    for whole in stored.found.get("pathway", []):
        pathway = whole["pathway"]
        calls = sorted(enzymes[pathway], key=lambda call: -call["confidence"])
        for call in calls:
            call["function"] = functions.get(call.get("term", ""), "")
        drawing = _draw(graph, pathway, calls, links[pathway], holes[pathway]) if calls else None
        missing = len(_by("term", holes[pathway])) if pathway in holes else None
        pathways.append(whole | {"calls": calls, "drawing": drawing, "holes": missing})
    pathways.sort(key=lambda p: (VERDICTS.index(p["verdict"]), p["pathway"]))
    return {
        "pathways": pathways,
        "holes_run": holes_runs[-1].id if holes_runs else None,
        "box": layout.BOX.tolist(),
    } | _organism(stored)


def _draw(
    graph: Graph, pathway: str, calls: Sequence[Row], links: Sequence[Row], holes: Sequence[Row]
) -> Drawing:
    """Isoenzymes and subunits share a box, or their links would bury the picture."""
    step_of = {call["gene"]: call.get("term", call["gene"]) for call in calls}
    called = _by("step", (call | {"step": step_of[call["gene"]]} for call in calls))
    candidates = sorted(holes, key=lambda hole: REVIEWS.index(hole["review"]))
    missing = {term: rows for term, rows in _by("term", candidates).items() if term not in called}
    network: nx.DiGraph[str] = nx.DiGraph()
    network.add_nodes_from([*called, *missing])
    for link in sorted(links, key=lambda link: link["confidence"]):
        source, target = step_of.get(link["source"]), step_of.get(link["target"])
        if source and target and source != target:
            network.add_edge(source, target, call=link)
    if missing:
        network.add_edges_from(usual_links(graph, pathway, missing, list(network)), call=None)

    cells = layout.grid(network)
    steps = [_step(cells[step], rows, rows[0]["function"], False) for step, rows in called.items()]
    steps += [_step(cells[term], rows, rows[0]["step"], True) for term, rows in missing.items()]
    width, height = layout.PITCH * [max(axis) + 1 for axis in zip(*cells.values(), strict=True)]
    return Drawing(width, height, steps, _arrows(network, cells))


def _step(cell: layout.Cell, calls: Sequence[Row], function: str, is_hole: bool) -> Step:
    x, y = layout.centre(cell)
    return Step(x, y, function.replace(" activity", ""), calls, is_hole)


def _arrows(network: "nx.DiGraph[str]", cells: Mapping[str, layout.Cell]) -> list[Arrow]:
    occupied = list(cells.values())
    return [
        Arrow(layout.arrow(cells[source], cells[target], occupied), both_ways, edge["call"])
        for source, target, edge in network.edges(data=True)
        if not (both_ways := network.has_edge(target, source)) or source < target
    ]


def _organism(stored: Stored) -> dict[str, Any]:
    organism = stored.run.properties["organism"]
    return {
        "organism": names(stored.graph, "Organism", [organism]).get(organism, organism),
        "symbols": gene_names(stored.graph, organism),
    }


def holes_section(stored: Stored) -> dict[str, Any]:
    holes = stored.found.get("hole", [])
    by_pathway = _by("pathway", holes)
    terms = {hole["gene_term"] for hole in holes if "gene_term" in hole}
    return {
        "functions": names(stored.graph, "Term", terms),
        "steps": {
            pathway: list(_by("term", rows).values()) for pathway, rows in by_pathway.items()
        },
        "pathway_names": pathway_names(stored.graph),
    } | _organism(stored)


def mine_section(stored: Stored) -> dict[str, Any]:
    best_first = sorted(stored.found.get("pattern", []), key=lambda p: (-p["support"], -p["size"]))
    return {
        "patterns": dict(sorted(_by("pathway", best_first).items())),
        "pathway_names": pathway_names(stored.graph),
    }
