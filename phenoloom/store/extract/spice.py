"""Feature matrices: a loaded table, or the copy numbers of the loaded organisms."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phenoloom.errors import OptionError, unknown
from phenoloom.schema.model import member_key
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.common import organism_traits, sample_traits
from phenoloom.store.graph import Reader

# The relationship from a gene, the label that it leads to, and the ids that count.
COPY_NUMBERS = {
    "ec": ("HAS_EC", "Enzyme", ".*"),
    "ko": ("HAS_ORTHOLOG", "Ortholog", r"K\d{5}"),
    "cog": ("HAS_ORTHOLOG", "Ortholog", r"(ar)?[CK]OG\d+"),
}
CELLS_IN_A_READ = 1_000_000


@dataclass(frozen=True)
class Meaning:
    description: str | None = None
    counted: Node | None = None  # the ortholog or enzyme that a table's feature counts


@dataclass(frozen=True)
class Table:
    """A loaded table. Its values are read only when they are asked for."""

    name: str
    samples: list[str]
    features: list[str]
    traits: dict[str, dict[str, str]]

    def values(
        self, reader: Reader, samples: Sequence[int], features: Sequence[int]
    ) -> NDArray[Any]:
        """A row for each sample, in the smallest type that holds the values exactly."""
        width = max(1, CELLS_IN_A_READ // len(self.samples))
        blocks = []
        for first in range(0, len(features), width):
            (row,) = reader.read(
                "RETURN [key IN $keys | COLLECT { "
                "MATCH (feature:Feature {key: key}) RETURN feature.values }[0]] AS values",
                keys=[self.feature(self.features[f]).key for f in features[first : first + width]],
            )
            block = np.array(row["values"])[:, samples]
            if block.dtype.kind == "i" and block.min() >= 0:
                block = block.astype(np.min_scalar_type(block.max()))
            blocks.append(block)
        return np.concatenate(blocks).T

    def sample(self, sample: str) -> Node:
        return Node("Sample", member_key(self.name, sample))

    def feature(self, feature: str) -> Node:
        return Node("Feature", member_key(self.name, feature))

    def meanings(self, reader: Reader, features: Collection[str]) -> dict[str, Meaning]:
        rows = reader.read(
            """
            UNWIND $keys AS key MATCH (feature:Feature {key: key})
            OPTIONAL MATCH (feature)-[:COUNTS]->(counted:Ortholog|Enzyme)
            RETURN feature.id AS id, coalesce(feature.description, counted.name) AS description,
                   counted.id AS counted, counted:Enzyme AS is_enzyme
            """,
            keys=[self.feature(feature).key for feature in features],
        )
        return {
            row["id"]: Meaning(
                row["description"],
                row["counted"]
                and Node("Enzyme" if row["is_enzyme"] else "Ortholog", row["counted"]),
            )
            for row in rows
        }


@dataclass(frozen=True)
class CopyNumbers:
    """How many genes of each organism have each EC number, KO or COG."""

    name: str
    samples: list[str]
    features: list[str]
    traits: dict[str, dict[str, str]]
    counts: NDArray[Any]

    def values(
        self, reader: Reader, samples: Sequence[int], features: Sequence[int]
    ) -> NDArray[Any]:
        return self.counts[np.ix_(samples, features)]

    def sample(self, sample: str) -> Node:
        return Node("Organism", sample)

    def feature(self, feature: str) -> Node:
        return Node(COPY_NUMBERS[self.name][1], feature)

    def meanings(self, reader: Reader, features: Collection[str]) -> dict[str, Meaning]:
        rows = reader.read(
            f"UNWIND $ids AS id MATCH (counted:{COPY_NUMBERS[self.name][1]} {{id: id}}) "
            "RETURN id, counted.name AS name",
            ids=list(features),
        )
        return {row["id"]: Meaning(row["name"]) for row in rows}


Dataset = Table | CopyNumbers


def open_dataset(reader: Reader, name: str) -> Dataset:
    """The table with this name, or else the copy numbers that `ec`, `ko` or `cog` stands for."""
    rows = reader.read("MATCH (table:Dataset) WHERE table.retired IS NULL RETURN table.id AS id")
    tables = [row["id"] for row in rows]
    if name in tables:
        samples, features = (_ids(reader, name, kind) for kind in ("HAS_SAMPLE", "HAS_FEATURE"))
        return Table(name, samples, features, sample_traits(reader, name))
    if name in COPY_NUMBERS:
        return _copy_numbers(reader, name)
    raise unknown("dataset", name, [*tables, *COPY_NUMBERS])


def _ids(reader: Reader, table: str, relationship: str) -> list[str]:
    (row,) = reader.read(
        f"MATCH (:Dataset {{id: $table}})-[:{relationship}]->(member) "
        "WITH member ORDER BY member.position RETURN collect(member.id) AS ids",
        table=table,
    )
    return list(row["ids"])


def _copy_numbers(reader: Reader, name: str) -> CopyNumbers:
    """An organism with no annotation of the kind is left out: its zeros would mean nothing."""
    relationship, label, pattern = COPY_NUMBERS[name]
    rows = reader.read(
        f"""
        MATCH (organism:Organism)-[:HAS_GENE]->(gene)-[:{relationship}]->(counted:{label})
        WHERE counted.id =~ $pattern
        WITH organism, counted, count(DISTINCT gene) AS genes
        RETURN organism.id AS id, collect(counted.id) AS features, collect(genes) AS counts
        ORDER BY id
        """,
        pattern=pattern,
    )
    if not rows:
        raise OptionError(
            f"No loaded gene has a{'n' * (name == 'ec')} {name.upper()}. Load annotated genomes "
            "with `phenoloom load genome`, or a table with `phenoloom load table`."
        )
    features = sorted({feature for row in rows for feature in row["features"]})
    column = {feature: place for place, feature in enumerate(features)}
    most = max(max(row["counts"]) for row in rows)
    counts = np.zeros((len(rows), len(features)), np.min_scalar_type(most))
    for place, row in enumerate(rows):
        counts[place, [column[feature] for feature in row["features"]]] = row["counts"]
    return CopyNumbers(name, [row["id"] for row in rows], features, organism_traits(reader), counts)


def feature_groups(reader: Reader, run: str) -> dict[int, Node]:
    """The groups of a Spice run, by round."""
    rows = reader.read(
        "MATCH (:Run {id: $run})-[:FOUND]->(group:FeatureGroup) "
        "RETURN group.round AS round, group.id AS id",
        run=run,
    )
    return {row["round"]: Node("FeatureGroup", row["id"]) for row in rows}
