"""Reads that several analyses share."""

from collections import defaultdict
from collections.abc import Iterable

from phenoloom.errors import unknown
from phenoloom.store.graph import Reader


def organism_names(reader: Reader) -> dict[str, str]:
    """Each organism's display name, by id."""
    rows = reader.read(
        "MATCH (o:Organism) WHERE o.retired IS NULL RETURN o.id AS id, o.name AS name ORDER BY id"
    )
    return {row["id"]: row["name"] for row in rows}


def require_organism(reader: Reader, organism: str) -> None:
    known = organism_names(reader)
    if organism not in known:
        raise unknown("organism", organism, known, "Run `phenoloom load genome FILE` first.")


def hierarchy_parents(
    reader: Reader, *, part_of: bool, aspect: str | None = None
) -> dict[str, list[str]]:
    """The parents of each live term: by is_a, and also by part_of if asked."""
    (row,) = reader.read(
        f"""
        MATCH (term:Term) WHERE term.listed AND ($aspect IS NULL OR term.aspect = $aspect)
        RETURN collect([
            term.id, [(term)-[:{"IS_A|PART_OF" if part_of else "IS_A"}]->(parent) | parent.id]
        ]) AS terms
        """,
        aspect=aspect,
    )
    return {term: sorted(parents) for term, parents in sorted(row["terms"])}


def term_names(reader: Reader) -> dict[str, str]:
    (row,) = reader.read("MATCH (term:Term) RETURN collect([term.id, term.name]) AS names")
    return dict(row["names"])


def organism_traits(reader: Reader) -> dict[str, dict[str, str]]:
    """For each trait, the value of every organism that has one."""
    return _traits(reader, "(holder:Organism)")


def sample_traits(reader: Reader, dataset: str) -> dict[str, dict[str, str]]:
    """For each trait, the value of every sample of the dataset that has one."""
    return _traits(reader, "(:Dataset {id: $dataset})-[:HAS_SAMPLE]->(holder)", dataset=dataset)


def _traits(reader: Reader, holders: str, **parameters: str) -> dict[str, dict[str, str]]:
    rows = reader.read(
        f"MATCH {holders}-[has:HAS_TRAIT]->(trait:Trait) "
        "RETURN trait.id AS trait, collect([holder.id, has.value]) AS values ORDER BY trait",
        **parameters,
    )
    return {row["trait"]: dict(sorted(row["values"])) for row in rows}


def resolve_genes(reader: Reader, organism: str, names: Iterable[str]) -> dict[str, list[str]]:
    """The ids of the genes that each name means: by id, else alias or symbol, else in any case.

    A name that means no gene is left out.
    """
    (row,) = reader.read(
        "MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene) "
        "RETURN collect([gene.id, gene.name] + gene.aliases) AS genes",
        organism=organism,
    )
    exact: defaultdict[str, set[str]] = defaultdict(set)
    folded: defaultdict[str, set[str]] = defaultdict(set)
    for gene, *others in row["genes"]:
        for name in (gene, *others):
            exact[name].add(gene)
            folded[name.casefold()].add(gene)
    exact.update({gene: {gene} for gene, *_ in row["genes"]})

    def genes_of(name: str) -> set[str]:
        bare = name.removeprefix(f"{organism}.").removeprefix(f"{organism}:")
        return exact[name] or exact[bare] or folded[bare.casefold()]

    return {name: sorted(genes) for name in names if (genes := genes_of(name))}
