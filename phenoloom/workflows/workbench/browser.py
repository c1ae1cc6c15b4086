"""Named queries as links into Neo4j Browser."""

import json
import re
from collections.abc import Mapping
from typing import Any

from phenoloom.errors import OptionError
from phenoloom.schema.queries import named_query
from phenoloom.workflows.project import Project
from phenoloom.workflows.workbench.names import resolved
from phenoloom.workflows.workbench.query import completed, is_name


def pasteable(name: str, parameters: Mapping[str, Any]) -> str:
    """A named query as one statement with its values written in, for Browser's editor.

    Browser shows no rows for a script of several statements, and a link cannot set parameters.
    """
    query = named_query(name)
    values = completed(query, parameters)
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
    values = completed(named_query(statement), parameters)
    graph = project.loaded_graph()
    return graph.address.browser_link(pasteable(statement, resolved(graph, statement, values)))
