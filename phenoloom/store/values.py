"""What a free statement returns, without the driver's types."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from neo4j import graph, time

from phenoloom.schema.model import LABELS
from phenoloom.store.graph import Reader

if TYPE_CHECKING:
    import networkx as nx

_TEMPORAL = time.Date | time.Time | time.DateTime | time.Duration


def plain_value(value: Any) -> Any:
    """A node or relationship becomes a dict of its properties, and a path a list of those."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, graph.Node):
        return {"label": ":".join(sorted(value.labels)), **plain_value(dict(value))}
    if isinstance(value, graph.Relationship):
        return {"type": value.type, **plain_value(dict(value))}
    if isinstance(value, graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return plain_value([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, _TEMPORAL):
        return value.iso_format()
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if isinstance(value, dict):
        return {key: plain_value(item) for key, item in sorted(value.items())}
    return [plain_value(item) for item in value]


def as_network(reader: Reader, records: Iterable[Iterable[Any]]) -> "nx.MultiDiGraph[str]":
    """The nodes and relationships in the records, and the nodes at the relationships' ends."""
    import networkx as nx

    parts = dict.fromkeys(part for record in records for part in _entities(list(record)))
    nodes = {part.element_id: part for part in parts if isinstance(part, graph.Node)}
    edges = {
        part: [node.element_id for node in part.nodes if node is not None]
        for part in parts
        if isinstance(part, graph.Relationship)
    }
    if unseen := sorted({end for ends in edges.values() for end in ends} - nodes.keys()):
        rows = reader.read("MATCH (n) WHERE elementId(n) IN $ids RETURN n", ids=unseen)
        nodes |= {row["n"].element_id: row["n"] for row in rows}
    network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    network.add_nodes_from((_name(node), plain_value(node)) for node in nodes.values())
    network.add_edges_from(
        (_name(nodes[source]), _name(nodes[target]), plain_value(edge))
        for edge, (source, target) in edges.items()
    )
    return network


def _entities(value: Any) -> Iterator[graph.Node | graph.Relationship]:
    if isinstance(value, graph.Node | graph.Relationship):
        yield value
    elif isinstance(value, graph.Path):
        yield from value.nodes
        yield from value.relationships
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _entities(item)


def _name(node: graph.Node) -> str:
    """`Gene/eco:b0001`: an id alone may mean both a table's feature and an ortholog."""
    for label in sorted(node.labels & LABELS.keys()):
        return f"{label}/{node[LABELS[label].key]}"
    return node.element_id
