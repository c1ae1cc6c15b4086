"""When a later file gives a gene a better id, all that was said of the gene goes with it."""

from collections.abc import Mapping

from phenoloom.schema.model import member_key
from phenoloom.schema.results import SEPARATOR, finding, is_cut_short
from phenoloom.store.graph import Transaction

# Any other property of a gene is a curator's.
DERIVED = ["key", "id", "organism", "name", "description", "aliases", "in_network", "retired"]
# The predictions that name genes, and how many parts of each stand between organism and genes.
BEFORE_GENES = {"enzyme": 1, "link": 1, "hole": 2}
# The properties of results that hold genes' ids.
ONE_GENE = "gene", "source", "target", "neighbour"
GENE_LISTS = "partners", "genes", "core", "fringe", "largest", "query"


def hand_over(transaction: Transaction, organism: str, new_keys: Mapping[str, str]) -> None:
    """Move results, reviews and whatever curators added from each old node to its successor."""
    pairs = list(new_keys.items())
    both = "UNWIND $pairs AS pair MATCH (old:Gene {key: pair[0]}), (new:Gene {key: pair[1]})"
    for before, after in [
        ("(old)-[edge]->(other)", "(new)-[moved:$(type(edge))]->(other)"),
        ("(old)<-[edge]-(other)", "(new)<-[moved:$(type(edge))]-(other)"),
    ]:
        transaction.run(
            f"{both} MATCH {before} CREATE {after} SET moved = properties(edge) DELETE edge",
            pairs=pairs,
        )
    transaction.run(
        f"{both} UNWIND [name IN keys(old) WHERE NOT name IN $ours] AS name "
        "SET new[name] = old[name]",
        pairs=pairs,
        ours=DERIVED,
    )
    owner = member_key(organism, "")
    new_ids = {old.removeprefix(owner): new.removeprefix(owner) for old, new in pairs}
    _rename_in_results(transaction, organism, new_ids)
    _restate_predictions(transaction, organism, new_ids)
    _restate_modules(transaction, organism, new_ids)


def _rename_in_results(transaction: Transaction, organism: str, new_ids: Mapping[str, str]) -> None:
    changes = [f"{name}: coalesce($new[n.{name}], n.{name})" for name in ONE_GENE]
    changes += [f"{name}: [id IN n.{name} | coalesce($new[id], id)]" for name in GENE_LISTS]
    starts = [finding("Prediction", [kind, organism, ""]) for kind in BEFORE_GENES]
    transaction.run(
        "UNWIND $starts AS start MATCH (n:Prediction|Module) WHERE n.finding STARTS WITH start "
        f"SET n += {{{', '.join(changes)}}}",
        starts=[*starts, finding("Module", [organism, ""])],
        new=new_ids,
    )


def _restate_predictions(
    transaction: Transaction, organism: str, new_ids: Mapping[str, str]
) -> None:
    for kind, kept in BEFORE_GENES.items():
        restated = {}
        for old, parts in _findings(transaction, "Prediction", [kind, organism]).items():
            genes = [new_ids.get(gene, gene) for gene in parts[kept:]]
            restated[old] = finding("Prediction", [kind, organism, *parts[:kept], *genes])
        _restate(transaction, "Prediction", restated)


def _restate_modules(transaction: Transaction, organism: str, new_ids: Mapping[str, str]) -> None:
    cores = {
        old: [new_ids.get(gene, gene) for gene in core]
        for old, core in _findings(transaction, "Module", [organism]).items()
    }
    # A large module's finding is cut short, so its core is read from its members.
    for row in transaction.run(
        "MATCH (:Organism {id: $organism})<-[:IN_ORGANISM]-(module:Module) "
        "RETURN module.finding AS finding, "
        "[(module)-[:HAS_MEMBER {role: 'core'}]->(gene) | gene.id] AS core",
        organism=organism,
    ):
        cores.setdefault(row["finding"], row["core"])
    restated = {
        old: finding("Module", [organism, *sorted(set(core))]) for old, core in cores.items()
    }
    _restate(transaction, "Module", restated)


def _findings(transaction: Transaction, label: str, start: list[str]) -> dict[str, list[str]]:
    """The findings of results and reviews whose identity starts so, each with the rest of it."""
    prefix = finding(label, [*start, ""])
    (row,) = transaction.run(
        f"MATCH (n:{label}|Review) WHERE n.finding STARTS WITH $prefix "
        "RETURN collect(DISTINCT n.finding) AS findings",
        prefix=prefix,
    )
    whole = (text for text in row["findings"] if not is_cut_short(text))
    return {text: text.removeprefix(prefix).split(SEPARATOR) for text in whole}


def _restate(transaction: Transaction, label: str, restated: Mapping[str, str]) -> None:
    """Two genes may have become one, so a review can come to bear on more results."""
    if pairs := [[old, new] for old, new in restated.items() if old != new]:
        transaction.run(
            f"UNWIND $pairs AS pair MATCH (n:{label}|Review {{finding: pair[0]}}) "
            "SET n.finding = pair[1]",
            pairs=pairs,
        )
        transaction.run(
            "UNWIND $pairs AS pair MATCH (review:Review {finding: pair[1]}) "
            f"MATCH (result:{label} {{finding: pair[1]}}) MERGE (review)-[:REVIEWS]->(result)",
            pairs=pairs,
        )
