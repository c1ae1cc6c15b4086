"""Batched writes. Labels and property names come from the code; values are parameters."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from phenoloom.errors import ServerError
from phenoloom.schema.model import LABELS
from phenoloom.schema.subgraph import Columns, Edges, Nodes
from phenoloom.store.graph import Graph, Reader, Transaction

# Values in one statement: enough to hide a round trip, few enough for the server's heap.
BATCH = 500_000


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value, enc_hook=_hash_array)).hexdigest()[:24]


def _hash_array(array: NDArray[Any]) -> bytes:
    return hashlib.sha256(np.ascontiguousarray(array).data).digest()


def property_map(columns: Columns) -> list[str]:
    """Cypher for the properties of row `i`, where `$columns` holds the columns in order."""
    return [f"`{name.replace('`', '``')}`: $columns[{n}][i]" for n, name in enumerate(columns)]


def batches(size: int, columns: Columns) -> Iterator[tuple[slice, list[object]]]:
    """Each batch's rows, and its part of every column."""
    if size == 0:
        return
    firsts = [column[0] for column in columns.values()]
    width = 1 + sum(len(first) if isinstance(first, list | np.ndarray) else 1 for first in firsts)
    step = max(BATCH // width, 1)
    for start in range(0, size, step):
        rows = slice(start, start + step)
        parts = (column[rows] for column in columns.values())
        yield rows, [part.tolist() if isinstance(part, np.ndarray) else part for part in parts]


def merge_nodes(transaction: Transaction, nodes: Nodes, *, are_new: bool = False) -> None:
    """Give each node these properties, creating it if need be. `are_new` saves the look-up."""
    key = f"{LABELS[nodes.label].key}: $keys[i]"
    properties = property_map(nodes.properties)
    clause = (
        f"CREATE (:{nodes.label} {{{', '.join([key, *properties])}}})"
        if are_new
        else f"MERGE (n:{nodes.label} {{{key}}}) SET n += {{{', '.join(properties)}}}"
    )
    for rows, columns in batches(len(nodes.keys), nodes.properties):
        transaction.run(
            f"UNWIND range(0, size($keys) - 1) AS i {clause}",
            keys=nodes.keys[rows],
            columns=columns,
        )


class ElementIds:
    """Where the server keeps the nodes that have been looked up, by label and key.

    A look-up by key inside a statement that writes also takes a lock, and is slower. An id cannot
    pass to another node meanwhile: Neo4j reuses none while the write lock's transaction is open.
    """

    def __init__(self) -> None:
        self._known: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def of(self, reader: Reader, label: str, keys: Sequence[str]) -> list[str]:
        known = self._known[label]
        if new := [key for key in keys if key not in known]:
            (row,) = reader.read(
                f"UNWIND $keys AS key MATCH (n:{label} {{{LABELS[label].key}: key}}) "
                "RETURN collect(key) AS keys, collect(elementId(n)) AS ids",
                keys=new,
            )
            if len(row["keys"]) < len(new):
                raise _missing(label)
            known.update(zip(row["keys"], row["ids"], strict=True))
        return list(map(known.__getitem__, keys))


def _missing(label: str) -> ServerError:
    return ServerError(
        f"A {label} node that a relationship needs is not in the graph. If another command has "
        "just changed it, run this one again."
    )


def create_edges(
    transaction: Transaction, kinds: Iterable[Edges], shared: ElementIds | None = None
) -> None:
    """Create the relationships, looking each node up once and not once an edge.

    `shared` remembers reference nodes from one transaction to the next.
    """
    own = ElementIds()

    def ids(label: str, keys: Sequence[str]) -> list[str]:
        known = shared if shared and LABELS[label].group == "Reference" else own
        return known.of(transaction, label, keys)

    for edges in kinds:
        source, kind, target = edges.relationship
        one_list = source == target and edges.source_keys is edges.target_keys
        statement = f"""
            WITH {_nodes("$source_ids")} AS sources
            WITH sources, {"sources" if one_list else _nodes("$target_ids")} AS targets
            WHERE size(sources) = size($source_ids) AND size(targets) = $target_count
            UNWIND range(0, size($sources) - 1) AS i
            WITH i, sources[$sources[i]] AS source, targets[$targets[i]] AS target
            CREATE (source)-[:{kind} {{{", ".join(property_map(edges.properties))}}}]->(target)
            RETURN count(*) AS created
        """
        for rows, columns in batches(len(edges.sources), edges.properties):
            (row,) = transaction.run(
                statement,
                source_ids=ids(source, edges.source_keys),
                target_ids=[] if one_list else ids(target, edges.target_keys),
                target_count=len(edges.target_keys),
                sources=edges.sources[rows],
                targets=edges.targets[rows],
                columns=columns,
            )
            if not row["created"]:
                raise _missing(f"{source} or {target}")


class SharedNodes:
    """Creates the enzymes, orthologs and pathways that writers link to, ahead of them.

    Inside their own transactions, writers would wait on each other for the same new node.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lock = Lock()
        self.ids = ElementIds()
        self._present: dict[str, set[str]] = {}

    def provide(self, batches: Iterable[Edges]) -> None:
        for edges in batches:
            label = edges.relationship.target
            if edges.targets and label in ("Enzyme", "Ortholog", "Pathway"):
                with self._lock:
                    self._create(label, edges)

    def _create(self, label: str, edges: Edges) -> None:
        if label not in self._present:
            (row,) = self._graph.read(f"MATCH (n:{label}) RETURN collect(n.id) AS ids")
            self._present[label] = set(row["ids"])
        if missing := sorted(set(edges.target_keys) - self._present[label]):
            self._graph.write(lambda transaction: merge_nodes(transaction, Nodes(label, missing)))
            self._present[label].update(missing)


def _nodes(ids: str) -> str:
    return (
        f"COLLECT {{ UNWIND range(0, size({ids}) - 1) AS k "
        f"MATCH (n) WHERE elementId(n) = {ids}[k] RETURN n ORDER BY k }}"
    )
