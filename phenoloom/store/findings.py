"""Stored results as curators see them: each with its kind and its latest review."""

from collections import defaultdict

from phenoloom.schema.model import KIND_OF_LABEL, REVIEWED
from phenoloom.store.graph import Reader, Row

FINDING_LABELS = "|".join(REVIEWED)


def findings(reader: Reader, run: str) -> dict[str, list[Row]]:
    """A run's findings by kind, in the order in which it reported them."""
    (row,) = reader.read(
        f"""
        MATCH (:Run {{id: $run}})-[:FOUND]->(result:{FINDING_LABELS})
        RETURN collect([labels(result), properties(result), COLLECT {{
            MATCH (result)<-[:REVIEWS]-(review:Review)
            RETURN review {{review: review.verdict, .curator, .note}} ORDER BY review.at DESC
        }}[0]]) AS results
        """,
        run=run,
    )
    unreviewed = dict.fromkeys(["review", "curator", "note"])
    by_kind = defaultdict(list)
    for labels, result, review in sorted(row["results"], key=lambda each: _number(each[1]["id"])):
        kind = result.get("kind") or next(filter(None, map(KIND_OF_LABEL.get, labels)))
        by_kind[kind].append({**result, "kind": kind, **(review or unreviewed)})
    return dict(by_kind)


def _number(result_id: str) -> int:
    return int(result_id.rpartition("/")[2])


def finding_counts(reader: Reader) -> dict[str, Row]:
    """For each run, its numbers of `findings` and of `reviewed` ones."""
    rows = reader.read(
        """
        MATCH (run:Run)
        OPTIONAL MATCH (run)-[:FOUND]->(result) WHERE result.finding IS NOT NULL
        RETURN run.id AS run, count(result) AS findings,
               count(CASE WHEN EXISTS { (result)<-[:REVIEWS]-() } THEN 1 END) AS reviewed
        """
    )
    return {row["run"]: row for row in rows}


def exists(reader: Reader, labels: str, node_id: str) -> bool:
    return bool(reader.read(f"MATCH (n:{labels} {{id: $id}}) RETURN 1", id=node_id))


def is_retired(reader: Reader, label: str, node_id: str) -> bool:
    return bool(reader.read(f"MATCH (n:{label} {{id: $id, retired: true}}) RETURN 1", id=node_id))


def ids_and_names(reader: Reader, label: str) -> dict[str, str]:
    rows = reader.read(f"MATCH (n:{label}) RETURN n.id AS id, coalesce(n.name, n.id) AS name")
    return {row["id"]: row["name"] for row in rows}


def feature_ids(reader: Reader, dataset: str) -> list[str]:
    (row,) = reader.read(
        "MATCH (:Dataset {id: $dataset})-[:HAS_FEATURE]->(f) RETURN collect(f.id) AS ids",
        dataset=dataset,
    )
    return list(row["ids"])


def gene_spellings(reader: Reader, organism: str) -> list[str]:
    """Every id, symbol and alias of the organism's genes."""
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene) "
        "UNWIND [gene.id, gene.name] + gene.aliases AS name RETURN collect(name) AS names",
        organism=organism,
    )
    return list(row["names"])
