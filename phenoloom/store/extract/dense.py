"""Reads for DENSE, conservation and GO enrichment."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from phenoloom.schema.model import ASSOCIATED, BINDS
from phenoloom.store.graph import Reader, Row

_GENES = "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene)"


class Links(NamedTuple):
    first: list[str]
    second: list[str]
    scores: list[list[int]]  # a list for each property that was asked for


def _kind(physical: bool) -> str:
    return (BINDS if physical else ASSOCIATED).type


def network_channels(reader: Reader, *, physical: bool) -> dict[str, list[str]]:
    """The organisms that have a network, each with the evidence channels of its links."""
    rows = reader.read(
        f"""
        MATCH (organism:Organism)
        CALL (organism) {{
            MATCH (organism)-[:HAS_GENE]->()-[link:{_kind(physical)}]->() RETURN link LIMIT 1
        }}
        RETURN organism.id AS id, keys(link) AS properties ORDER BY id
        """
    )
    return {row["id"]: sorted(set(row["properties"]) - {"score"}) for row in rows}


def network_links(
    reader: Reader, organism: str, properties: Sequence[str], *, physical: bool, min_score: int
) -> Links:
    (row,) = reader.read(
        f"""
        {_GENES}-[link:{_kind(physical)}]->(other) WHERE link.score >= $min_score
        WITH collect(gene.id) AS first, collect(other.id) AS second, collect(link) AS links
        RETURN first, second, [name IN $properties | [link IN links | link[name]]] AS scores
        """,
        organism=organism,
        min_score=min_score,
        properties=list(properties),
    )
    return Links(**row)


def significant_features(reader: Reader, run: str) -> list[Row]:
    """The features of a Spice run's significant groups, tied ones included.

    Each has its `id`, its `description`, the `key` of its Feature node if it has one, and the id
    of the ortholog or enzyme that it `counts`, if any.
    """
    return reader.read(
        """
        MATCH (:Run {id: $run})-[:FOUND]->(group:FeatureGroup {significant: true})
        UNWIND group.features + coalesce(group.tied_features, []) AS id
        WITH DISTINCT id, group.dataset AS dataset
        OPTIONAL MATCH (feature:Feature {key: dataset + ':' + id})
        RETURN id, feature.key AS key, feature.description AS description,
            head([(feature)-[:COUNTS]->(counted) | counted.id]) AS counts
        ORDER BY id
        """,
        run=run,
    )


def genes_by_function(reader: Reader, organism: str, ids: Collection[str]) -> dict[str, list[str]]:
    """The genes that bear each of these orthologous groups or EC numbers."""
    rows = reader.read(
        f"{_GENES}-[:HAS_ORTHOLOG|HAS_EC]->(function) WHERE function.id IN $ids "
        "RETURN function.id AS id, collect(DISTINCT gene.id) AS genes",
        organism=organism,
        ids=list(ids),
    )
    return {row["id"]: sorted(row["genes"]) for row in rows}


def gene_details(reader: Reader, organism: str, genes: Iterable[str]) -> dict[str, Row]:
    """Each gene's `name` and `orthologs`."""
    rows = reader.read(
        "UNWIND $genes AS id MATCH (gene:Gene {key: $organism + ':' + id}) "
        "RETURN id, gene.name AS name, [(gene)-[:HAS_ORTHOLOG]->(group) | group.id] AS orthologs",
        organism=organism,
        genes=list(genes),
    )
    return {row["id"]: row for row in rows}


def ortholog_categories(reader: Reader) -> dict[str, str]:
    (row,) = reader.read(
        "MATCH (group:Ortholog) WHERE group.category IS NOT NULL "
        "RETURN collect([group.id, group.category]) AS categories"
    )
    return dict(row["categories"])


def gene_terms(reader: Reader, organism: str) -> dict[str, list[str]]:
    """The terms of each gene that has any."""
    (row,) = reader.read(
        f"{_GENES}-[:HAS_TERM]->(term) WITH gene, collect(DISTINCT term.id) AS terms "
        "RETURN collect([gene.id, terms]) AS genes",
        organism=organism,
    )
    return dict(row["genes"])


def terms_and_above(reader: Reader, terms: Collection[str]) -> list[Row]:
    """The `id`, `name`, `aspect` and `parents` of these terms and of all above them."""
    return reader.read(
        """
        UNWIND $terms AS id
        MATCH (:Term {id: id})-[:IS_A|PART_OF*0..]->(term)
        WITH DISTINCT term
        RETURN term.id AS id, term.name AS name, term.aspect AS aspect,
            [(term)-[:IS_A|PART_OF]->(parent) | parent.id] AS parents
        """,
        terms=list(terms),
    )


def stored_modules(reader: Reader, result: str) -> list[Row]:
    """The `id`, `organism` and `genes` of a module, or of those of a conserved module or a run."""
    return reader.read(
        """
        CALL () {
            MATCH (module:Module {id: $id}) RETURN module
            UNION MATCH (:ConservedModule {id: $id})-[:HAS_INSTANCE]->(module) RETURN module
            UNION MATCH (:Run {id: $id})-[:FOUND]->(module:Module) RETURN module
        }
        RETURN module.id AS id, module.organism AS organism,
            [(module)-[:HAS_MEMBER]->(gene) | gene.id] AS genes
        ORDER BY organism, module.rank
        """,
        id=result,
    )
