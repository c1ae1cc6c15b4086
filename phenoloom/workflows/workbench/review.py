"""Curators' verdicts on findings."""

from collections.abc import Sequence

from phenoloom.progress import count, note
from phenoloom.schema.queries import named_query
from phenoloom.store.graph import Row, Transaction
from phenoloom.workflows.project import Project
from phenoloom.workflows.workbench.names import resolved
from phenoloom.workflows.workbench.query import PICTURE, Table, run_query


def review(
    project: Project, ids: Sequence[str], verdict: str, *, curator: str, comment: str = ""
) -> Table:
    """Add a review to the history of each finding: of all of them, or of none."""
    values = {"verdict": verdict, "curator": curator, "note": comment}

    def write(transaction: Transaction) -> list[Row]:
        statement = named_query("review").cypher
        return [
            row
            for finding in dict.fromkeys(ids)
            for row in transaction.run(statement, id=finding, **values)
        ]

    with project.snapshot() as graph:
        for finding in ids:
            resolved(graph, "review", {"id": finding, **values})
        rows = graph.write(write)
    note(f"{verdict.capitalize()} {count(len(rows), 'finding')}.")
    columns = [column for column in (rows[0] if rows else ()) if column != PICTURE]
    return columns, [[row[column] for column in columns] for row in rows]


def awaiting(project: Project, run: str | None, *, kind: str | None, limit: int) -> Table:
    parameters = {"run": run, "kind": kind, "limit": limit + 1}
    columns, rows = run_query(project, "awaiting-review", parameters)
    if len(rows) > limit:
        note(f"More than these {limit:,} await review: raise --limit, or name a run or a --kind.")
    return columns, rows[:limit]
