"""Named queries and free Cypher: their parameters and their rows."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from phenoloom.errors import OptionError, unknown
from phenoloom.schema.queries import NamedQuery, named_query, query_names
from phenoloom.store.values import plain_value
from phenoloom.workflows.project import Project
from phenoloom.workflows.tabular import plain
from phenoloom.workflows.workbench.names import resolved

Table = tuple[list[str], list[list[Any]]]

# The column of a named query that holds nodes and paths for Browser to draw.
PICTURE = "picture"
# Ids such as STRING's 511145 look like numbers.
TEXT_PARAMETERS = {"organism", "pathway", "trait", "dataset", "gene", "feature", "sample"}


def library() -> Table:
    """The named queries. An optional parameter is in brackets."""
    rows = [
        [q.name, " ".join(f"[{p}]" if p in q.defaults else p for p in q.examples), q.summary]
        for q in map(named_query, query_names())
    ]
    return ["query", "parameters", "answers"], rows


def is_name(statement: str) -> bool:
    """No Cypher statement is a single word."""
    return re.fullmatch(r"[\w-]+", statement) is not None


def parse_parameters(statement: str, assignments: Iterable[str]) -> dict[str, Any]:
    """Values from `KEY=VALUE` words: of the example's type in a named query, else as JSON."""
    examples = named_query(statement).examples if is_name(statement) else {}
    parameters: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise OptionError(f"--param takes KEY=VALUE, as in organism=eco, not {assignment!r}.")
        example = examples.get(key)
        if isinstance(example, list) and not text.startswith("["):
            parameters[key] = [item.strip() for item in text.split(",")]
        elif key in TEXT_PARAMETERS or (key in examples and isinstance(example, str | None)):
            parameters[key] = text
        else:
            parameters[key] = _json_or_text(text)
    return parameters


def _json_or_text(text: str) -> Any:
    try:
        return json.loads(text, parse_int=_integer)
    except ValueError:
        return text


def _integer(digits: str) -> int | float:
    """Neo4j's integers have 64 bits."""
    return int(digits) if abs(int(digits)) < 2**63 else float(digits)


def execute(
    project: Project, statement: str, parameters: Mapping[str, Any], *, write: bool = False
) -> tuple[list[str], Sequence[Iterable[Any]]]:
    """Columns and records of a named query, or of any Cypher."""
    if not is_name(statement):
        if not statement.strip():
            raise OptionError("The statement is empty. `phenoloom query` lists the named queries.")
        listed = {k: plain(v) for k, v in parameters.items() if isinstance(v, set | frozenset)}
        return project.graph.execute(statement, {**parameters, **listed}, write=write)
    query = named_query(statement)
    values = completed(query, parameters)
    graph = project.loaded_graph()
    return graph.execute(query.cypher, resolved(graph, query.name, values), write=write)


def run_query(
    project: Project, statement: str, parameters: Mapping[str, Any], *, write: bool = False
) -> Table:
    columns, records = execute(project, statement, parameters, write=write)
    if is_name(statement) and columns[-1] == PICTURE:
        columns = columns[:-1]
    return columns, [[*map(plain_value, [*record][: len(columns)])] for record in records]


def completed(query: NamedQuery, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters, as plain values of the right types, and the defaults of the others."""
    parameters = plain(dict(parameters))
    for key, value in parameters.items():
        if key not in query.examples:
            raise unknown(f"parameter of {query.name} named", key, query.examples, "It has none.")
        example = query.examples[key]
        if not _is_like(value, example):
            like = json.dumps("text" if example is None else example)
            raise OptionError(f"The parameter {key} must be like {like}, not {value!r}.")
    values = query.defaults | dict(parameters)
    if missing := [key for key in query.examples if key not in values]:
        words = " ".join(f"--param {key}={_as_word(query.examples[key])}" for key in missing)
        raise OptionError(f"The query {query.name} needs {' and '.join(missing)}, as in: {words}")
    return values


def _is_like(value: Any, example: Any) -> bool:
    if isinstance(example, list) and isinstance(value, list):
        return all(_is_like(item, example[0]) for item in value if example)
    if isinstance(example, float):
        return isinstance(value, int | float)
    return isinstance(value, str | None if example is None else type(example))


def _as_word(example: Any) -> str:
    is_simple = isinstance(example, list) and all(isinstance(item, str) for item in example)
    text = ",".join(example) if is_simple else example
    return text if isinstance(text, str) else f"'{json.dumps(text)}'"
