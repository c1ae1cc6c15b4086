"""What pathway mining reads: enzyme graphs, molecular functions, versions and reviews."""

from collections import defaultdict
from collections.abc import Sequence
from sys import intern  # Hundreds of organisms are held at once, and a gene is named many times.

from phenoloom.schema.results import SEPARATOR, finding
from phenoloom.store.graph import Reader

FROM_ECS = "ec"  # the annotation that is every source's terms from EC numbers


def annotation_kinds(reader: Reader, organism: str) -> set[str]:
    """The sources that give the organism's genes a molecular function."""
    rows = reader.read(
        """
        MATCH (:Organism {id: $organism})-[:HAS_GENE]->()-[has:HAS_TERM]->(term)
        WHERE term.aspect = 'molecular_function'
        RETURN DISTINCT has.source AS source, has.evidence = 'EC' AS from_ec
        """,
        organism=organism,
    )
    return {row["source"] for row in rows} | {FROM_ECS for row in rows if row["from_ec"]}


def gene_functions(
    reader: Reader, organism: str, annotation: Sequence[str], *, enzymes_only: bool
) -> dict[str, list[str]]:
    """Each gene's molecular functions from the named sources, or from all if none is named."""
    (row,) = reader.read(
        """
        MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene)
        WHERE gene.in_network OR NOT $enzymes_only
        RETURN collect([gene.id, [
            (gene)-[has:HAS_TERM]->(term) WHERE term.aspect = 'molecular_function' AND (
                $annotation = [] OR has.source IN $annotation
                OR has.evidence = 'EC' AND $from_ecs IN $annotation
            ) | term.id
        ]]) AS genes
        """,
        organism=organism,
        annotation=list(annotation),
        from_ecs=FROM_ECS,
        enzymes_only=enzymes_only,
    )
    return dict(row["genes"])


def enzyme_links(reader: Reader, organism: str) -> list[tuple[str, str]]:
    """The links alone: not the pathways that they are on."""
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene) WHERE gene.in_network "
        "RETURN collect([gene.id, [(gene)-[:FEEDS]->(next) | next.id]]) AS genes",
        organism=organism,
    )
    return [(gene, target) for gene, targets in row["genes"] for target in targets]


def links_by_pathway(reader: Reader, organism: str) -> dict[tuple[str, str], list[str]]:
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene) WHERE gene.in_network RETURN "
        "collect([gene.id, [(gene)-[link:FEEDS]->(next) | [next.id] + link.pathways]]) AS genes",
        organism=organism,
    )
    return {
        (intern(gene), intern(link[0])): link[1:] for gene, links in row["genes"] for link in links
    }


def version_members(reader: Reader, organism: str) -> dict[str, list[str]]:
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_VERSION]->(version) RETURN "
        "collect([version.pathway, [(gene)-[:MEMBER_OF]->(version) | gene.id]]) AS versions",
        organism=organism,
    )
    return {pathway: list(map(intern, genes)) for pathway, genes in row["versions"]}


def accepted_members(reader: Reader, organism: str) -> dict[str, list[str]]:
    """By pathway, the genes whose latest review accepts them as its enzymes."""
    prefix = finding("Prediction", ["enzyme", organism, ""])
    rows = reader.read(
        """
        MATCH (review:Review) WHERE review.finding STARTS WITH $prefix
        WITH review ORDER BY review.at
        WITH review.finding AS finding, last(collect(review.verdict)) AS verdict
        WHERE verdict = 'accepted'
        RETURN finding ORDER BY finding
        """,
        prefix=prefix,
    )
    members = defaultdict(list)
    for row in rows:
        pathway, _, gene = row["finding"].removeprefix(prefix).partition(SEPARATOR)
        members[pathway].append(gene)
    return members


def pathway_names(reader: Reader) -> dict[str, str]:
    rows = reader.read("MATCH (p:Pathway) RETURN p.id AS id, coalesce(p.name, p.id) AS name")
    return {row["id"]: row["name"] for row in rows}


def terms_on_maps(reader: Reader) -> dict[str, dict[str, bool]]:
    """For each reference map of ECs: whether it has each term that a whole EC implies."""
    (row,) = reader.read(
        """
        RETURN COLLECT {
            MATCH (enzyme:Enzyme)-[:IMPLIES]->(term) WHERE NOT enzyme.id ENDS WITH '-'
            RETURN DISTINCT term.id
        } AS terms, COLLECT {
            MATCH (pathway:Pathway) WHERE EXISTS { (:Enzyme)-[:IN_PATHWAY]->(pathway) }
            RETURN [pathway.id, [(pathway)<-[:IN_PATHWAY]-()-[:IMPLIES]->(term) | term.id]]
        } AS maps
        """
    )
    off = dict.fromkeys(row["terms"], False)
    return {pathway: off | dict.fromkeys(terms, True) for pathway, terms in row["maps"]}


def gene_names(reader: Reader, organism: str) -> dict[str, str]:
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene) "
        "RETURN collect([gene.id, gene.name]) AS genes",
        organism=organism,
    )
    return dict(row["genes"])


def associations(reader: Reader, organism: str, min_score: int) -> dict[tuple[str, str], int]:
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(a)-[edge:ASSOCIATED]->(b) "
        "WHERE edge.score >= $min_score RETURN collect([a.id, b.id, edge.score]) AS edges",
        organism=organism,
        min_score=min_score,
    )
    return {(a, b): score for a, b, score in row["edges"]}
