"""The graph as data frames and networkx graphs. `Project` offers these as its methods."""

from collections.abc import Mapping
from typing import Any

import networkx as nx
import pandas as pd

from phenoloom.options import require_score
from phenoloom.store.extract.common import require_organism
from phenoloom.store.extract.dense import network_links
from phenoloom.store.extract.pathways import gene_functions, gene_names, links_by_pathway
from phenoloom.store.extract.spice import open_dataset
from phenoloom.store.values import as_network
from phenoloom.workflows.project import Project
from phenoloom.workflows.workbench.query import Table, execute, run_query
from phenoloom.workflows.workbench.runs import results_table, runs_table
from phenoloom.workflows.workbench.stored import read_run


def _frame(table: Table) -> pd.DataFrame:
    columns, rows = table
    return pd.DataFrame(rows, columns=columns)


def query(
    project: Project, statement: str, parameters: Mapping[str, Any], *, write: bool
) -> pd.DataFrame:
    return _frame(run_query(project, statement, parameters, write=write))


def network(
    project: Project, statement: str, parameters: Mapping[str, Any]
) -> "nx.MultiDiGraph[str]":
    return as_network(project.graph, execute(project, statement, parameters)[1])


def runs(project: Project) -> pd.DataFrame:
    return _frame(runs_table(project))


def results(project: Project, run: str | None, kind: str | None) -> pd.DataFrame:
    stored = read_run(project, run)
    return _frame(results_table(stored.run, stored.found, kind))


def dataset(project: Project, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    with project.snapshot() as graph:
        table = open_dataset(graph, name)
        values = table.values(graph, range(len(table.samples)), range(len(table.features)))
    # Counts are read in the smallest type that holds them, where a subtraction would wrap around.
    values = values.astype(int if values.dtype.kind in "iu" else float)
    traits = pd.DataFrame(table.traits, index=table.samples).dropna(axis="columns", how="all")
    return pd.DataFrame(values, table.samples, table.features), traits


def string_network(
    project: Project, organism: str, min_score: int, *, physical: bool
) -> "nx.Graph[str]":
    require_score(min_score)
    with project.snapshot() as graph:
        require_organism(graph, organism)
        first, second, (scores,) = network_links(
            graph, organism, ["score"], physical=physical, min_score=min_score
        )
        names = gene_names(graph, organism)
    proteins: nx.Graph[str] = nx.Graph()
    proteins.add_weighted_edges_from(sorted(zip(first, second, scores, strict=True)), "score")
    nx.set_node_attributes(proteins, names, "name")
    return proteins


def enzyme_graph(project: Project, organism: str) -> "nx.DiGraph[str]":
    with project.snapshot() as graph:
        require_organism(graph, organism)
        terms = gene_functions(graph, organism, (), enzymes_only=True)
        links = links_by_pathway(graph, organism)
        names = gene_names(graph, organism)
    enzymes: nx.DiGraph[str] = nx.DiGraph()
    for gene in sorted(terms):
        enzymes.add_node(gene, name=names[gene], terms=sorted(set(terms[gene])))
    enzymes.add_edges_from((*link, {"pathways": links[link]}) for link in sorted(links))
    return enzymes
