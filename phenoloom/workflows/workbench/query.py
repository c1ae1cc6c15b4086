"""Named queries and free Cypher: their parameters, their rows, and their links into Browser."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from phenoloom.errors import OptionError, unknown
from phenoloom.schema.queries import NamedQuery, named_query, query_names
from phenoloom.store import findings
from phenoloom.store.graph import Graph
from phenoloom.store.values import plain_value
from phenoloom.workflows.project import Project

Table = tuple[list[str], list[list[Any]]]

# The column of a named query that holds nodes and paths for Browser to draw.
PICTURE = "picture"
# The parameters that name a node: its label, and the command that makes one.
NODE_PARAMETERS = {
    "organism": ("Organism", "load genome"),
    "other": ("Organism", "load genome"),
    "pathway": ("Pathway", "load kegg"),
    "trait": ("Trait", "load traits"),
    "dataset": ("Dataset", "load table"),
    "term": ("Term", "load go"),
    "terms": ("Term", "load go"),
    "ortholog": ("Ortholog", "load genome"),
    "run": ("Run", "runs list"),
    "before": ("Run", "runs list"),
    "after": ("Run", "runs list"),
}
# Ids such as STRING's 511145 look like numbers.
TEXT_PARAMETERS = {"organism", "pathway", "trait", "dataset", "gene", "feature", "sample"}
KINDS = [*findings.KIND_OF_LABEL.values(), "class", "pathway", "enzyme", "link", "hole"]
CHOICES = {"kind": KINDS, "verdict": ["accepted", "rejected"]}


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
        return project.graph.execute(statement, parameters, write=write)
    query = named_query(statement)
    values = _completed(query, parameters)
    graph = project.loaded_graph()
    check_names(graph, values)
    return graph.execute(query.cypher, values, write=write)


def run_query(
    project: Project, statement: str, parameters: Mapping[str, Any], *, write: bool = False
) -> Table:
    columns, records = execute(project, statement, parameters, write=write)
    if is_name(statement) and columns[-1] == PICTURE:
        columns = columns[:-1]
    return columns, [[*map(plain_value, [*record][: len(columns)])] for record in records]


def _completed(query: NamedQuery, parameters: Mapping[str, Any]) -> dict[str, Any]:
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


def check_names(graph: Graph, parameters: Mapping[str, Any]) -> None:
    """Refuse a name that the graph lacks, which a query would answer with no rows."""
    given = {key: value for key, value in parameters.items() if value is not None}
    for key in filter(given.__contains__, NODE_PARAMETERS):
        for name in given[key] if isinstance(given[key], list) else [given[key]]:
            _require_node(graph, name, *NODE_PARAMETERS[key])
    for key in filter(given.__contains__, CHOICES):
        if given[key] not in CHOICES[key]:
            raise unknown(key, given[key], CHOICES[key])
    for key, owner, read in [
        ("gene", "organism", findings.gene_spellings),
        ("feature", "dataset", findings.feature_ids),
    ]:
        if key in given and given[key] not in (known := read(graph, given[owner])):
            raise unknown(key, given[key], set(known))
    finding = given.get("id", given.get("pattern"))
    if finding is not None and not findings.exists(graph, findings.FINDING_LABELS, finding):
        raise OptionError(
            f"There is no finding {finding!r}. An id looks like predict-4/12: "
            "`phenoloom review list` and `phenoloom runs show RUN` print them."
        )


def _require_node(graph: Graph, name: str, label: str, command: str) -> None:
    if findings.exists(graph, label, name):
        return
    kind, names = label.lower(), findings.ids_and_names(graph, label)
    # People know a pathway or a term by its name, and seldom by its id.
    named = sorted(
        (len(text), node, text) for node, text in names.items() if name.lower() in text.lower()
    )
    if name and named:
        choices = [repr(node) + (f" ({text})" if text != node else "") for _, node, text in named]
        raise OptionError(f"There is no {kind} {name!r}. Did you mean {' or '.join(choices[:3])}?")
    raise unknown(kind, name, names, f"See `phenoloom {command}`.")


def pasteable(name: str, parameters: Mapping[str, Any]) -> str:
    """A named query as one statement with its values written in, for Browser's editor.

    Browser shows no rows for a script of several statements, and a link cannot set parameters.
    """
    query = named_query(name)
    values = _completed(query, parameters)
    statement = re.sub(r"^//.*\n", "", query.cypher, flags=re.MULTILINE)
    return re.sub(r"\$(\w+)", lambda match: _literal(values[match[1]]), statement)


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        pairs = (f"`{key.replace('`', '``')}`: {_literal(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    # Either of these would cut a link short.
    return json.dumps(value, ensure_ascii=False).replace("&", r"\u0026").replace("#", r"\u0023")


def browser_link(project: Project, statement: str, parameters: Mapping[str, Any]) -> str:
    """A link that opens Browser with the named query typed in."""
    if not is_name(statement):
        raise OptionError(
            "--browser takes a named query. Paste other Cypher into Browser as it is."
        )
    cypher = pasteable(statement, parameters)
    graph = project.loaded_graph()
    check_names(graph, parameters)
    return graph.address.browser_link(cypher)
