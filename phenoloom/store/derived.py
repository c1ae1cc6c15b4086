"""Keeping the graph equal to what its sources imply.

A workflow works out, from all of an owner's files, the nodes and relationships that there should
be. The owner's node keeps a digest of each batch, and only a batch that differs is written again.
That is why the order of loading cannot matter.
"""

import json
from collections.abc import Callable, Iterable

from phenoloom.schema.model import LABELS, MEMBERSHIP, Relationship
from phenoloom.schema.subgraph import Edges, Node, Nodes
from phenoloom.store.bulk import (
    ElementIds,
    batches,
    create_edges,
    digest,
    merge_nodes,
    property_map,
)
from phenoloom.store.graph import Reader, Transaction
from phenoloom.store.renaming import hand_over

REFERENCE = Node("Phenoloom", "graph")
Successor = Callable[[str], str | None]


class Derived:
    """The part of the graph that one organism, one dataset or the reference data owns."""

    def __init__(self, transaction: Transaction, owner: Node) -> None:
        self._transaction = transaction
        self._owner = owner
        self._match_owner = f"MATCH (owner:{owner.label} {{id: $owner}})"
        # The write comes first, to wait for any commit that a killed command left under way.
        (row,) = transaction.run(
            f"MERGE (owner:{owner.label} {{id: $owner}}) "
            "SET owner.digests = coalesce(owner.digests, '{}') RETURN owner.digests AS digests",
            owner=owner.key,
        )
        self._digests: dict[str, str] = json.loads(row["digests"])

    def update(
        self,
        nodes: Iterable[Nodes],
        edges: Iterable[Edges],
        *,
        successor: Successor | None = None,
        shared: ElementIds | None = None,
        **owner_properties: object,
    ) -> None:
        """Make the graph hold these nodes and edges. `successor` gives a gone gene's new key."""
        wanted_nodes = {batch.label: batch for batch in nodes}
        wanted_edges = {" ".join(batch.relationship): batch for batch in edges}
        before = dict(self._digests)
        changed_nodes = [n for name, n in wanted_nodes.items() if self._note(name, n, len(n.keys))]
        changed_edges = [
            e for name, e in wanted_edges.items() if self._note(name, e, len(e.sources))
        ]
        for batch in changed_edges:
            if " ".join(batch.relationship) in before:
                self._delete_edges(batch.relationship)
        for members in changed_nodes:
            is_first = members.label not in before
            if members.label not in MEMBERSHIP:
                self._set_listed(members)
            elif is_first and not self._has_retired(members.label):
                self._create_members(members)
            else:
                self._set_members(members, successor if members.label == "Gene" else None)
        create_edges(self._transaction, changed_edges, shared)
        properties = {"retired": None, "digests": json.dumps(self._digests, sort_keys=True)}
        self._run("SET owner += $properties", properties=properties | owner_properties)

    def remove(self) -> None:
        """Take out all that the owner holds. If results point to it, it stays, retired."""
        batches = [name.split() for name in self._digests]
        self.update(
            [Nodes(name[0], []) for name in batches if len(name) == 1],
            [Edges.of(Relationship(*name), ()) for name in batches if len(name) == 3],
            retired=True,
            stamp=None,
        )

    def _note(self, name: str, batch: object, size: int) -> bool:
        """Record the batch's digest; true if it differs from the graph's."""
        old = self._digests.pop(name, None)
        if size:
            self._digests[name] = digest(batch)
        return self._digests.get(name) != old

    def _run(self, cypher: str, **parameters: object) -> list[dict[str, str]]:
        statement = f"{self._match_owner} {cypher}"
        return self._transaction.run(statement, owner=self._owner.key, **parameters)

    def _delete_edges(self, relationship: Relationship) -> None:
        source, kind, target = relationship
        if self._owner == REFERENCE:
            start = f"(:{source})"
        else:
            start = f"(owner)-[:{MEMBERSHIP[source].type}]->(:{source})"
        self._run(f"MATCH {start}-[edge:{kind}]->(:{target}) DELETE edge")

    def _set_listed(self, nodes: Nodes) -> None:
        """Reference nodes. One that is no longer listed stays for as long as it is linked to."""
        label = nodes.label
        rows = self._transaction.run(f"MATCH (n:{label}) RETURN collect(n.id) AS ids")
        existing = rows[0]["ids"]
        if dropped := set(existing).difference(nodes.keys):
            # A term that GO has dropped keeps its name, for the results that mention it.
            forgotten = ["listed", *(() if label == "Term" else nodes.properties)]
            self._transaction.run(
                f"UNWIND $ids AS id MATCH (n:{label} {{id: id}}) WHERE n.listed SET n += $blank",
                ids=sorted(dropped),
                blank=dict.fromkeys(forgotten),
            )
        listed = {**nodes.properties, "listed": [True] * len(nodes.keys)}
        merge_nodes(self._transaction, Nodes(label, nodes.keys, listed), are_new=not existing)

    def _has_retired(self, label: str) -> bool:
        return bool(
            self._transaction.run(
                f"MATCH (n:{label}) WHERE n.key STARTS WITH $prefix RETURN n.key LIMIT 1",
                prefix=f"{self._owner.key}:",
            )
        )

    def _create_members(self, nodes: Nodes) -> None:
        properties = ", ".join(["key: $keys[i]", *property_map(nodes.properties)])
        for rows, columns in batches(len(nodes.keys), nodes.properties):
            self._run(
                "UNWIND range(0, size($keys) - 1) AS i "
                f"CREATE (owner)-[:{MEMBERSHIP[nodes.label].type}]->"
                f"(:{nodes.label} {{{properties}}})",
                keys=nodes.keys[rows],
                columns=columns,
            )

    def _set_members(self, nodes: Nodes, successor: Successor | None) -> None:
        label, holds = nodes.label, MEMBERSHIP[nodes.label].type
        (row,) = self._run(f"MATCH (owner)-[:{holds}]->(n:{label}) RETURN collect(n.key) AS keys")
        held = set(row["keys"])
        gone = sorted(held.difference(nodes.keys))
        merge_nodes(self._transaction, nodes)
        self._run(
            f"UNWIND $keys AS key MATCH (n:{label} {{key: key}}) "
            f"CREATE (owner)-[:{holds}]->(n) REMOVE n.retired",
            keys=[key for key in nodes.keys if key not in held],
        )
        if not gone:
            return
        self._run(
            f"UNWIND $keys AS key MATCH (owner)-[holding:{holds}]->(n:{label} {{key: key}}) "
            "DELETE holding SET n.retired = true REMOVE n.values, n.position, n.in_network",
            keys=gone,
        )
        if successor and (renamed := {key: new for key in gone if (new := successor(key))}):
            hand_over(self._transaction, self._owner.key, renamed)
        # One that a result or a curator's note points to stays, retired.
        self._transaction.run(
            f"UNWIND $keys AS key MATCH (n:{label} {{key: key}}) WHERE NOT (n)--() DELETE n",
            keys=gone,
        )


def organism_stamps(reader: Reader) -> dict[str, str]:
    """What each organism's part of the graph was worked out from."""
    rows = reader.read("MATCH (o:Organism) RETURN o.id AS id, o.stamp AS stamp")
    return {row["id"]: row["stamp"] for row in rows}


def sweep(transaction: Transaction) -> None:
    """Delete the shared nodes that no file lists and nothing points to."""
    labels = [name for name, label in LABELS.items() if label.group == "Reference"] + ["Trait"]
    transaction.run(
        f"MATCH (n:{'|'.join(labels)}) WHERE n.listed IS NULL AND NOT (n)--() "
        # Any other property is a curator's.
        "AND n.id IS NOT NULL AND all(name IN keys(n) WHERE name IN $ours) DELETE n",
        ours=["id", "name", "aspect", "depth", "alt_ids"],
    )
    transaction.run("MATCH (n:Sample|Dataset|Organism) WHERE n.retired AND NOT (n)--() DELETE n")
    # No reference file names these, so their versions do, and always the same one.
    transaction.run(
        "MATCH (pathway:Pathway)<-[:VERSION_OF]-(version:PathwayVersion) "
        "WHERE pathway.named IS NULL WITH pathway, min(version.name) AS name "
        "SET pathway.name = name"
    )
