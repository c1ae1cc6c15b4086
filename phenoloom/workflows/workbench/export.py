"""A run for other programs: spreadsheets, scripts, Cytoscape and KEGG Mapper."""

import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

import networkx as nx

from phenoloom.errors import OptionError
from phenoloom.schema.model import member_key
from phenoloom.store.extract.export import (
    annotated_genes,
    kegg_identifiers,
    linked_nodes,
    module_edges,
)
from phenoloom.store.graph import Graph, Row
from phenoloom.workflows.project import Project
from phenoloom.workflows.tabular import cell, plain, write_tsv
from phenoloom.workflows.workbench.runs import provenance, results_table
from phenoloom.workflows.workbench.stored import Stored, module_links, read_run

# Of two colours for one identifier, the earlier wins.
SURE, LIKELY, POSSIBLE, FOUND, HOLE = COLOURS = (
    "#41ab5d",
    "#a1d99b",
    "#e5f5e0",
    "#9ecae1",
    "#fdae6b",
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export_run(project: Project, run_id: str | None, form: str, kind: str | None = None) -> str:
    """The text of the run as `form`: tsv, json, graphml or kegg. TSV holds one `kind`."""
    if kind and form != "tsv":
        raise OptionError(f"--kind chooses the rows of a TSV; {form} holds the whole run.")
    stored = read_run(project, run_id)
    if form == "tsv":
        text = io.StringIO()
        write_tsv(*results_table(stored.run, stored.found, kind), text)
        return text.getvalue()
    writers: dict[str, Callable[[Stored], str]] = {
        "json": _json,
        "graphml": _graphml,
        "kegg": _kegg_colours,
    }
    return writers[form](stored)


def _json(stored: Stored) -> str:
    found = {kind: [dict(sorted(r.items())) for r in rows] for kind, rows in stored.found.items()}
    whole = {"run": provenance(stored.run), "findings": found}
    return json.dumps(plain(whole), ensure_ascii=False, indent=1) + "\n"


def _network(stored: Stored) -> "nx.Graph[str]":
    """Genes and their links, for modules and pathways; else each finding and what it names."""
    if stored.run.analysis in ("dense", "conserve"):
        return _annotated(_module_network(stored), stored.graph)
    if stored.run.analysis == "predict":
        return _annotated(_pathway_network(stored), stored.graph)
    network: nx.DiGraph[str] = nx.DiGraph()
    for link in linked_nodes(stored.graph, stored.run):
        network.add_node(link["target"], label=link["label"], name=link["name"])
        network.add_edge(link["source"], link["target"], type=link["type"], **link["properties"])
    for result in chain.from_iterable(stored.found.values()):
        network.add_node(result["id"], **result)
    return network


def _annotated(network: "nx.Graph[str]", graph: Graph) -> "nx.Graph[str]":
    for gene in annotated_genes(graph, network):
        network.add_node(gene.pop("key"), **gene)
    return network


def _module_network(stored: Stored) -> "nx.Graph[str]":
    network: nx.Graph[str] = nx.Graph()
    scores = module_edges(stored.graph, stored.run)
    for module in stored.found.get("module", []):
        key = {gene: member_key(module["organism"], gene) for gene in module["genes"]}
        network.add_nodes_from(key.values())
        for gene in module["genes"]:
            node = network.nodes[key[gene]]
            node.setdefault("modules", []).append(module["id"])
            for role in "core", "query":
                node[role] = node.get(role, False) or gene in module[role]
        for first, second in module_links(module):
            ends = key[first], key[second]
            network.add_edge(*ends, score=scores.get(ends, scores.get(ends[::-1])))
    return network


def _pathway_network(stored: Stored) -> "nx.Graph[str]":
    network: nx.DiGraph[str] = nx.DiGraph()
    organism = stored.run.properties["organism"]

    def note_call(attributes: dict[str, Any], call: Row) -> None:
        attributes.setdefault("pathways", []).append(call["pathway"])
        if call["confidence"] > attributes.get("confidence", -1):
            attributes.update({key: call[key] for key in ("confidence", "review")})

    for call in stored.found.get("enzyme", []):
        network.add_node(key := member_key(organism, call["gene"]))
        note_call(network.nodes[key], call)
    for call in stored.found.get("link", []):
        source, target = (member_key(organism, call[end]) for end in ("source", "target"))
        network.add_edge(source, target)
        note_call(network.edges[source, target], call)
    return network


def _graphml(stored: Stored) -> str:
    network = _network(stored)
    edges = (attributes for *_, attributes in network.edges(data=True))
    for attributes in chain(network.nodes.values(), edges):
        scalars = {key: _scalar(value) for key, value in attributes.items() if value is not None}
        attributes.clear()
        attributes.update(scalars)
    file = io.BytesIO()
    nx.write_graphml(nx.relabel_nodes(network, _scalar), file, infer_numeric_types=True)
    return file.getvalue().decode()


def _scalar(value: Any) -> Any:
    """GraphML has no lists."""
    return value if isinstance(value, int | float) else _NOT_XML.sub(" ", cell(value))


def _kegg_colours(stored: Stored) -> str:
    entries = kegg_identifiers(stored.graph, stored.run)
    colours: dict[str, str] = {}
    for result in _worth_colouring(stored.found):
        for entry in entries.get(result["id"], []):
            colour = _colour(result)
            colours[entry] = min(colour, colours.get(entry, colour), key=COLOURS.index)
    if not colours:
        raise OptionError(
            f"KEGG Mapper colours KOs and ECs, and the findings of {stored.run.id} have none. "
            "Load annotations that have them, or export it as tsv."
        )
    return "".join(f"{entry}\t{colour}\n" for entry, colour in sorted(colours.items()))


def _worth_colouring(found: Mapping[str, Sequence[Row]]) -> list[Row]:
    # A predict run's links and patterns are only the evidence for its enzymes.
    results = found.get("enzyme") or chain.from_iterable(found.values())
    return [r for r in results if r["review"] != "rejected" and r.get("significant", True)]


def _colour(result: Row) -> str:
    if result["kind"] != "enzyme":
        return HOLE if result["kind"] == "hole" else FOUND
    if result["confidence"] >= 0.9 or result["review"] == "accepted":
        return SURE
    return LIKELY if result["confidence"] >= 0.7 else POSSIBLE
