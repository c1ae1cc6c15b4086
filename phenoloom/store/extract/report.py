"""What the report shows beside the findings: names, and the context that they are drawn in."""

from collections.abc import Collection

from phenoloom.schema.model import LABELS
from phenoloom.store.graph import Reader, Row


def names(reader: Reader, label: str, keys: Collection[str]) -> dict[str, str]:
    """The names of those of these nodes that have one."""
    (row,) = reader.read(
        f"UNWIND $keys AS key MATCH (n:{label} {{{LABELS[label].key}: key}}) "
        "WHERE n.name IS NOT NULL RETURN collect([key, n.name]) AS names",
        keys=list(keys),
    )
    return dict(row["names"])


def instance_ids(reader: Reader, conserved: str) -> list[str]:
    """A conserved module's instances. The representative comes first."""
    rows = reader.read(
        "MATCH (:ConservedModule {id: $id})-[instance:HAS_INSTANCE]->(module) "
        "RETURN module.id AS id ORDER BY instance.representative DESC, id",
        id=conserved,
    )
    return [row["id"] for row in rows]


def ortholog_bearers(reader: Reader, orthologs: Collection[str]) -> dict[str, list[str]]:
    """The organisms that have a gene in each orthologous group."""
    rows = reader.read(
        "UNWIND $ids AS id MATCH (:Ortholog {id: id})<-[:HAS_ORTHOLOG]-(gene:Gene) "
        "RETURN id, collect(DISTINCT gene.organism) AS organisms",
        ids=list(orthologs),
    )
    return {row["id"]: row["organisms"] for row in rows}


def enriched_terms(reader: Reader, module: str) -> list[Row]:
    return reader.read(
        "MATCH (:Module {id: $id})-[link:ENRICHED_IN]->(term) "
        "RETURN term.id AS id, term.name AS name, link.q_value AS q_value ORDER BY q_value, id",
        id=module,
    )


def usual_links(
    reader: Reader, pathway: str, holes: Collection[str], steps: Collection[str]
) -> list[tuple[str, str]]:
    """For each hole, the step that most often comes before it on the pathway, and the one after."""
    rows = reader.read(
        """
        UNWIND $holes AS hole
        MATCH (:Term {id: hole})<-[:HAS_TERM]-(gene)-[link:FEEDS]-(other)
        WHERE $pathway IN link.pathways
        MATCH (other)-[:HAS_TERM]->(step) WHERE step.id IN $steps AND step.id <> hole
        WITH hole, startNode(link) = gene AS after, step.id AS step,
             count(DISTINCT gene.organism) AS organisms
        ORDER BY organisms DESC, step
        WITH hole, after, head(collect(step)) AS step
        RETURN CASE WHEN after THEN [hole, step] ELSE [step, hole] END AS pair ORDER BY pair
        """,
        pathway=pathway,
        holes=list(holes),
        steps=list(steps),
    )
    return [(row["pair"][0], row["pair"][1]) for row in rows]
