"""Runs and their results: written whole, found again, and deleted."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from phenoloom import __version__
from phenoloom.errors import OptionError, unknown
from phenoloom.schema.model import FOUND, MEMBERSHIP, Relationship
from phenoloom.schema.results import THIS_RUN, Results, finding
from phenoloom.schema.subgraph import Edges, Node, Nodes
from phenoloom.store.bulk import create_edges, digest, merge_nodes
from phenoloom.store.graph import Graph, Reader, Row, Transaction


@dataclass(frozen=True)
class Run:
    id: str
    analysis: str
    parameters: dict[str, Any]
    seed: int | None
    version: str
    sources: list[str]
    finished: str
    properties: dict[str, Any]  # all that the node holds

    def result_id(self, node: Node) -> str:
        """The id in the graph of a node that `Results.add` returned."""
        return _result_id(self.id, node)


def _result_id(run: str, node: Node) -> str:
    return run if node == THIS_RUN else f"{run}/{node.key}"


def _run_of(row: Row) -> Run:
    run = row["run"]
    return Run(
        run["id"],
        run["analysis"],
        json.loads(run["parameters"]),
        run.get("seed"),
        run["version"],
        run["sources"],
        run["finished"].iso_format(),
        run,
    )


def list_runs(reader: Reader, analysis: str | None = None) -> list[Run]:
    """The runs, oldest first."""
    rows = reader.read(
        "MATCH (run:Run) WHERE $analysis IS NULL OR run.analysis = $analysis "
        "RETURN properties(run) AS run ORDER BY run.finished, run.id",
        analysis=analysis,
    )
    return [_run_of(row) for row in rows]


def get_run(reader: Reader, run_id: str | None, analysis: str | None = None) -> Run:
    """The run with this id; for None or "latest", the latest."""
    runs = {run.id: run for run in list_runs(reader, analysis)}
    kind = f"{analysis} run" if analysis else "run"
    cure = f"Run `phenoloom {analysis or 'spice'}` first."
    if run_id is None or run_id == "latest":
        if not runs:
            raise OptionError(f"There is no {kind} yet. {cure}")
        return list(runs.values())[-1]
    if run_id not in runs:
        raise unknown(kind, run_id, runs, cure)
    return runs[run_id]


def stored_model(reader: Reader, run: Run) -> bytes:
    rows = reader.read(
        "MATCH (:Run {id: $run})-[:HAS_CONTENT]->(model:Content) RETURN model.data AS data",
        run=run.id,
    )
    if not rows:
        raise OptionError(f"Run {run.id} has no stored model.")
    return bytes(rows[0]["data"])


def save_run(
    graph: Graph,
    analysis: str,
    parameters: Mapping[str, Any],
    results: Results,
    *,
    sources: Sequence[str],
    seed: int | None = None,
    model: bytes | None = None,
) -> Run:
    """Store a run in one transaction. The very same run again only becomes the latest."""
    properties = {
        **results.summary,
        "analysis": analysis,
        "parameters": json.dumps(parameters, sort_keys=True),
        "seed": seed,
        "version": __version__,
        "sources": list(sources),
    }
    properties["digest"] = digest([properties, results.nodes, results.links, model])

    def save(transaction: Transaction) -> str:
        same = transaction.run(
            "MATCH (run:Run {digest: $digest}) SET run.finished = datetime() RETURN run.id AS id",
            digest=properties["digest"],
        )
        if same:
            return str(same[0]["id"])
        (row,) = transaction.run(
            """
            MATCH (state:Phenoloom {id: 'graph'})
            SET state.runs = coalesce(state.runs, 0) + 1
            CREATE (run:Run {id: $properties.analysis + '-' + toString(state.runs)})
            SET run += $properties, run.finished = datetime()
            FOREACH (_ IN CASE WHEN $model IS NULL THEN [] ELSE [1] END |
                CREATE (run)-[:HAS_CONTENT]->(:Content {key: 'run/' + run.id, data: $model}))
            RETURN run.id AS id
            """,
            properties=properties,
            model=model,
        )
        _fill_in_verdicts(transaction)
        _write_results(transaction, row["id"], results)
        return str(row["id"])

    with graph.exclusive():
        return get_run(graph, graph.write(save))


def _write_results(transaction: Transaction, run: str, results: Results) -> None:
    added = {THIS_RUN, *(node for node, _ in results.nodes)}

    def key(node: Node) -> str:
        return _result_id(run, node) if node in added else node.key

    by_label = defaultdict(list)
    for node, properties in results.nodes:
        by_label[node.label].append((key(node), properties))
    for label, nodes in by_label.items():
        names = sorted({name for _, properties in nodes for name in properties})
        columns = {name: [properties.get(name) for _, properties in nodes] for name in names}
        merge_nodes(transaction, Nodes(label, [k for k, _ in nodes], columns), are_new=True)

    found = [(THIS_RUN, "FOUND", node, dict[str, Any]()) for node, _ in results.nodes]
    by_kind = defaultdict(list)
    for source, kind, target, properties in found + results.links:
        relationship = Relationship(source.label, kind, target.label)
        by_kind[relationship].append((key(source), key(target), properties))
    edges = []
    for relationship, links in by_kind.items():
        names = sorted({name for *_, properties in links for name in properties})
        rows = [(a, b, *map(properties.get, names)) for a, b, properties in links]
        edges.append(Edges.of(relationship, rows, *names))
    create_edges(transaction, edges)

    transaction.run(
        """
        MATCH (:Run {id: $run})-[:FOUND]->(result)
        MATCH (review:Review {finding: result.finding})
        // To accept that a pathway is present is not to accept that it is absent.
        WHERE coalesce(result.verdict = review.of_verdict, true)
        CREATE (review)-[:REVIEWS]->(result)
        """,
        run=run,
    )


def _fill_in_verdicts(transaction: Transaction) -> None:
    """A pathway's review with no `of_verdict`, as from release 0.1.0, is of the run before it."""
    transaction.run(
        """
        MATCH (review:Review)-[:REVIEWS]->(seen:Prediction)<-[:FOUND]-(run:Run)
        WHERE review.finding STARTS WITH $pathways AND review.of_verdict IS NULL
        WITH review, seen ORDER BY run.finished <= review.at DESC, run.finished DESC
        WITH review, head(collect(seen.verdict)) AS verdict
        SET review.of_verdict = verdict
        """,
        pathways=finding("Prediction", ["pathway", ""]),
    )


def delete_run(graph: Graph, run: Run) -> None:
    """Delete a run and its results. Their reviews stay, for the next run that finds the same."""

    def delete(transaction: Transaction) -> None:
        _fill_in_verdicts(transaction)
        transaction.run(
            "MATCH (run:Run {id: $run}) OPTIONAL MATCH (run)-[:FOUND|HAS_CONTENT]->(part) "
            f"WHERE part:{'|'.join([*FOUND, 'Content'])} DETACH DELETE part, run",
            run=run.id,
        )
        transaction.run(
            f"MATCH (n:{'|'.join(MEMBERSHIP)}) WHERE n.retired AND NOT (n)--() DELETE n"
        )

    with graph.exclusive():
        graph.write(delete)
