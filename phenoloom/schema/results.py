"""What an analysis found, as nodes and relationships that the store can write."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from phenoloom.schema.model import member_key
from phenoloom.schema.subgraph import Node

THIS_RUN = Node("Run", "")
SEPARATOR = " | "  # between the parts of a finding's identity


class Results:
    """The findings of one run. Values are plain Python scalars, or lists of one type."""

    def __init__(self, **summary: Any) -> None:
        self.summary = summary  # properties of the Run node
        self.nodes: list[tuple[Node, dict[str, Any]]] = []
        self.links: list[tuple[Node, str, Node, dict[str, Any]]] = []

    def add(self, label: str, identity: Sequence[str] | None, /, **properties: Any) -> Node:
        """Add a result.

        `identity` says what makes it the same finding in a later run, so that its reviews follow
        it there. It is None for a part that nobody reviews.
        """
        node = Node(label, str(len(self.nodes) + 1))
        if identity is not None:
            properties["finding"] = finding(label, identity)
        self.nodes.append((node, properties))
        return node

    def link(self, source: Node, kind: str, target: Node, /, **properties: Any) -> None:
        """Link two nodes, each of them added here, already in the graph, or `THIS_RUN`."""
        self.links.append((source, kind, target, properties))


def finding(label: str, identity: Sequence[str]) -> str:
    """The identity in words, cut short where it is too long for an index."""
    text = SEPARATOR.join([label, *identity])
    if len(text) <= 500:
        return text
    return f"{text[:400]} ... {hashlib.sha256(text.encode()).hexdigest()[:24]}"


def is_cut_short(text: str) -> bool:
    return re.fullmatch(r"(?s).{400} \.\.\. [0-9a-f]{24}", text) is not None


def gene(organism: str, gene_id: str) -> Node:
    return Node("Gene", member_key(organism, gene_id))


def feature(dataset: str, feature_id: str) -> Node:
    return Node("Feature", member_key(dataset, feature_id))


def sample(dataset: str, sample_id: str) -> Node:
    return Node("Sample", member_key(dataset, sample_id))
