"""The names that a query is given. One that the graph lacks would be answered with no rows."""

from collections.abc import Mapping
from typing import Any

from phenoloom.errors import OptionError, unknown
from phenoloom.options import require_choice
from phenoloom.schema.model import KIND_OF_LABEL, KINDS, bare_pathway
from phenoloom.store import findings
from phenoloom.store.graph import Graph
from phenoloom.store.runs import get_run

# The parameters that name a node: its label, and the command that makes one.
NODE_PARAMETERS = {
    "organism": ("Organism", "load genome"),
    "other": ("Organism", "load genome"),
    "pathway": ("Pathway", "load kegg"),
    "trait": ("Trait", "load traits"),
    "dataset": ("Dataset", "load table"),
    "term": ("Term", "load go"),
    "terms": ("Term", "load go"),
    "ortholog": ("Ortholog", "load genome"),
}
RUN_PARAMETERS = "run", "before", "after"
CHOICES = {"kind": KINDS, "verdict": ["accepted", "rejected"]}
# The queries that take one kind of finding, and the one that answers for an unloaded organism too.
LABEL_ASKED = {
    "module": "Module",
    "conserved-module": "ConservedModule",
    "match-stored-pattern": "Pattern",
}
OF_RESULTS = "predicted-pathway"


def resolved(graph: Graph, query: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The named query's parameters, with each name as the graph has it."""
    given = {key: value for key, value in parameters.items() if value is not None}
    for key in filter(given.__contains__, RUN_PARAMETERS):
        given[key] = get_run(graph, given[key]).id
    if "pathway" in given and not findings.exists(graph, "Pathway", given["pathway"]):
        given["pathway"] = bare_pathway(given["pathway"])
    for key in filter(given.__contains__, NODE_PARAMETERS):
        label, command = NODE_PARAMETERS[key]
        for name in given[key] if isinstance(given[key], list) else [given[key]]:
            _require_node(graph, name, label, command)
            if label in ("Organism", "Dataset") and query != OF_RESULTS:
                _refuse_retired(graph, name, label)
    for key in filter(given.__contains__, CHOICES):
        require_choice(key, given[key], CHOICES[key])
    for key, owner, read in [
        ("gene", "organism", findings.gene_spellings),
        ("feature", "dataset", findings.feature_ids),
    ]:
        if key in given and given[key] not in (known := read(graph, given[owner])):
            raise unknown(key, given[key], set(known))
    if (finding := given.get("id", given.get("pattern"))) is not None:
        _require_finding(graph, finding, LABEL_ASKED.get(query))
    if not given.get("curator", "someone").strip():
        raise OptionError("A review needs a curator: pass --by NAME, or set PHENOLOOM_CURATOR.")
    return {**parameters, **given}


def _require_node(graph: Graph, name: str, label: str, command: str) -> None:
    if findings.exists(graph, label, name):
        return
    kind, names = label.lower(), findings.ids_and_names(graph, label)
    # People know a pathway or a term by its name, and seldom by its id.
    named = sorted(
        (len(text), node, text) for node, text in names.items() if name.lower() in text.lower()
    )
    if name and named:
        choices = [repr(node) + (f" ({text})" if text != node else "") for _, node, text in named]
        raise OptionError(f"There is no {kind} {name!r}. Did you mean {' or '.join(choices[:3])}?")
    raise unknown(kind, name, names, f"See `phenoloom {command}`.")


def _refuse_retired(graph: Graph, name: str, label: str) -> None:
    if findings.is_retired(graph, label, name):
        raise OptionError(f"The {label.lower()} {name!r} has been unloaded: only its results stay.")


def _require_finding(graph: Graph, finding: str, label: str | None) -> None:
    if not findings.exists(graph, label or findings.FINDING_LABELS, finding):
        kind = f" of the kind {KIND_OF_LABEL[label]}" if label else ""
        raise OptionError(
            f"There is no finding {finding!r}{kind}. An id looks like predict-4/12: "
            "`phenoloom review list` and `phenoloom runs show RUN` print them."
        )
