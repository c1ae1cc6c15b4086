"""The sections on dense and conserved modules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from phenoloom.store.extract.common import organism_names
from phenoloom.store.extract.dense import gene_details
from phenoloom.store.extract.report import enriched_terms, instance_ids, names, ortholog_bearers
from phenoloom.store.graph import Graph, Row
from phenoloom.workflows.report.layout import Spoke, ring
from phenoloom.workflows.workbench.stored import Stored, module_links

DRAWN_MODULES = 12
LABEL_PITCH = 15
LETTER_WIDTH = 7


@dataclass(frozen=True)
class Ring:
    """A module is nearly a clique, which any other layout would draw as a knot."""

    reach: float  # from the centre to the end of the longest label
    genes: list[tuple[Row, Spoke]]
    links: list[tuple[Spoke, Spoke]]


def _width(labels: Iterable[str], most_letters: int) -> float:
    return LETTER_WIDTH * min(max(map(len, labels), default=0), most_letters)


def _ring(graph: Graph, module: Row) -> Ring:
    # A later load may have given a gene another id.
    details = {gene: {"id": gene, "name": gene, "orthologs": []} for gene in module["genes"]}
    details |= gene_details(graph, module["organism"], module["genes"])
    genes = sorted(details.values(), key=lambda gene: (gene["name"].casefold(), gene["id"]))
    ortholog_names = names(graph, "Ortholog", module["orthologs"])
    for gene in genes:
        gene["orthologs"].sort()
        gene["about"] = "; ".join(filter(None, map(ortholog_names.get, gene["orthologs"])))
        gene |= {role: gene["id"] in module[role] for role in ("core", "query")}
    radius = max(95.0, len(genes) * LABEL_PITCH / 6.28)
    spokes = ring(len(genes), radius)
    spoke_of = {gene["id"]: spoke for gene, spoke in zip(genes, spokes, strict=True)}
    return Ring(
        round(radius + 20 + _width((gene["name"] for gene in genes), 18)),
        list(zip(genes, spokes, strict=True)),
        [(spoke_of[a], spoke_of[b]) for a, b in module_links(module)],
    )


def _drawn(graph: Graph, module: Row) -> Row:
    terms = enriched_terms(graph, module["id"])
    return module | {"ring": _ring(graph, module), "terms": terms}


def dense_section(stored: Stored) -> dict[str, Any]:
    modules = stored.found.get("module", [])[:DRAWN_MODULES]
    return {
        "drawn": [_drawn(stored.graph, module) for module in modules],
        "organism_names": organism_names(stored.graph),
    }


def _grid_rows(graph: Graph, orthologs: Sequence[str], network: Ring) -> list[Row]:
    """In the order of their genes round the ring."""
    name_of = names(graph, "Ortholog", orthologs)
    bearers = ortholog_bearers(graph, orthologs)
    rows: list[Row] = [
        {
            "id": ortholog,
            "name": name_of.get(ortholog, ""),
            "bearers": bearers.get(ortholog, []),
            "genes": [gene["name"] for gene, _ in network.genes if ortholog in gene["orthologs"]],
        }
        for ortholog in orthologs
    ]
    return sorted(rows, key=lambda row: [gene.casefold() for gene in row["genes"]])


def conserve_section(stored: Stored) -> dict[str, Any]:
    graph, run = stored.graph, stored.run.properties
    modules = {module["id"]: module for module in stored.found.get("module", [])}
    organisms = organism_names(graph)
    headings = [organisms.get(each, each) for each in run["with_trait"] + run["without_trait"]]
    drawn = []
    for conserved in stored.found.get("conserved", [])[:DRAWN_MODULES]:
        held = [modules[name] for name in instance_ids(graph, conserved["id"])]
        own = {module["organism"]: module for module in held}
        shown = _drawn(graph, held[0])
        rows = _grid_rows(graph, conserved["orthologs"], shown["ring"])
        row_width = (
            _width((row["id"] for row in rows), 20) * 1.3
            + _width((row["name"] for row in rows), 40) * 0.78
            + _width((" ".join(row["genes"]) for row in rows), 14)
        )
        sizes = {"row_width": row_width + 16, "column_width": _width(headings, 28) * 0.9}
        drawn.append(conserved | sizes | {"module": shown, "rows": rows, "instances": own})
    return {"drawn": drawn, "organism_names": organisms}
