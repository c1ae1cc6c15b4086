"""A run's findings as networks and as KEGG's identifiers, for other programs."""

from collections.abc import Iterable

from phenoloom.store.graph import Reader, Row
from phenoloom.store.runs import Run


def annotated_genes(reader: Reader, keys: Iterable[str]) -> list[Row]:
    return reader.read(
        """
        UNWIND $keys AS key MATCH (gene:Gene {key: key})
        RETURN key, gene.id AS gene, gene.name AS name, gene.organism AS organism,
               gene.description AS description,
               COLLECT { MATCH (gene)-[:HAS_ORTHOLOG]->(o) RETURN o.id ORDER BY o.id } AS orthologs,
               COLLECT { MATCH (gene)-[:HAS_EC]->(e) RETURN e.id ORDER BY e.id } AS ecs
        """,
        keys=list(keys),
    )


def module_edges(reader: Reader, run: Run) -> dict[tuple[str, str], int]:
    """STRING's score for each linked pair of genes that share a module, by their keys."""
    rows = reader.read(
        f"""
        MATCH (:Run {{id: $run}})-[:FOUND]->(module:Module)-[:HAS_MEMBER]->(first)
        MATCH (first)-[link:{"BINDS" if run.parameters.get("physical") else "ASSOCIATED"}]->(second)
        WHERE second.id IN module.genes
        RETURN DISTINCT first.key AS first, second.key AS second, link.score AS score
        """,
        run=run.id,
    )
    return {(row["first"], row["second"]): row["score"] for row in rows}


def linked_nodes(reader: Reader, run: Run) -> list[Row]:
    """Every relationship that leaves one of the run's results, with what it leads to."""
    return reader.read(
        """
        MATCH (:Run {id: $run})-[:FOUND]->(result)-[link]->(other)
        RETURN result.id AS source, type(link) AS type, properties(link) AS properties,
               coalesce(other.key, other.id) AS target, labels(other)[0] AS label,
               coalesce(other.name, other.id) AS name
        ORDER BY source, type, target
        """,
        run=run.id,
    )


def kegg_identifiers(reader: Reader, run: Run) -> dict[str, list[str]]:
    """The KOs and whole ECs of each finding's genes, features and predicted function."""
    rows = reader.read(
        r"""
        MATCH (:Run {id: $run})-[:FOUND]->(result)
        CALL (result) {
            MATCH (result)-[:HAS_MEMBER|ABOUT]->(:Gene)-[:HAS_ORTHOLOG|HAS_EC]->(entry)
            WHERE coalesce(result.kind, '') <> 'hole'
            RETURN entry
            UNION
            MATCH (result)-[link:INCLUDES]->()-[:COUNTS*0..1]->(entry:Ortholog|Enzyme)
            WHERE link.role <> 'passenger'
            RETURN entry
            UNION
            MATCH (result)-[:AS_TERM|HAS_NODE|OF_TERM*1..2]->(:Term)<-[:IMPLIES]-(entry)
            RETURN entry
        }
        WITH result, entry WHERE entry.id =~ 'K\\d{5}|(\\d+\\.){3}n?\\d+'
        RETURN result.id AS id, collect(entry.id) AS entries
        """,
        run=run.id,
    )
    return {row["id"]: row["entries"] for row in rows}
