"""GO enrichment of a gene list, or of stored modules."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from phenoloom.analysis.dense.settings import GO_ALPHA
from phenoloom.analysis.enrichment import COUNTS, Background
from phenoloom.analysis.ontology import Hierarchy
from phenoloom.errors import InputError, OptionError
from phenoloom.loaders.files import read_lines
from phenoloom.progress import count, note, some
from phenoloom.store.extract.common import require_organism, resolve_genes
from phenoloom.store.extract.dense import gene_terms, stored_modules, terms_and_above
from phenoloom.store.graph import Reader
from phenoloom.store.runs import get_run
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project

COLUMNS = ["module", "term", "aspect", *COUNTS, "fold", "p_value", "q_value", "name", "genes"]


def enrich(
    project: Project,
    organism: str | None = None,
    *,
    genes: Sequence[str] = (),
    genes_file: Path | None = None,
    module: str | None = None,
    alpha: float = GO_ALPHA,
) -> Outcome:
    """The GO terms with a q-value of at most `alpha`. Nothing is stored.

    Give an organism and its `genes`, or as `module` the id of a module, a conserved module or a
    run. An organism given with `module` selects among its modules.
    """
    if not 0 < alpha <= 1:
        raise OptionError(f"alpha must be above 0 and at most 1, not {alpha}.")
    if genes_file is not None:
        lines = (line.strip() for _, line in read_lines(genes_file))
        if not (listed := [line for line in lines if line and not line.startswith("#")]):
            raise InputError(genes_file, "It names no gene. Write one gene a line.")
        genes = [*genes, *listed]
    if bool(genes) == bool(module) or (genes and organism is None):
        raise OptionError("Give either an organism and its genes, or --module.")
    tables, untested = [], []
    with project.snapshot() as graph:
        if organism is not None:
            require_organism(graph, organism)
        if organism is not None and module is None:
            lists = {organism: {"": _listed_genes(graph, organism, genes)}}
        else:
            lists = _module_genes(graph, str(module), organism)
        for owner, own in lists.items():
            table = enriched_terms(graph, owner, list(own.values()), alpha)
            if table is None:
                untested.append(owner)
            else:
                tables.append(table.assign(module=table["list"].map(dict(enumerate(own)))))
    if untested:
        cause = f"No gene of {some(untested)} has a GO term."
        if not tables:
            raise OptionError(
                f"{cause} Load GO with `load go`, and annotations with `load genome`."
            )
        note(cause)
    table = pd.concat(tables, ignore_index=True)
    note(
        f"{count(len(table), 'term')} at q <= {alpha:g}. The counts leave out genes with no term, "
        "and a gene counts for every term above its own."
    )
    return Outcome(table[COLUMNS])


def enriched_terms(
    reader: Reader, organism: str, lists: Sequence[Collection[str]], alpha: float
) -> pd.DataFrame | None:
    """The terms of each list with q at most `alpha`, best first. None with no annotated gene."""
    if not (annotations := gene_terms(reader, organism)):
        return None
    terms = terms_and_above(reader, set().union(*annotations.values()))
    parents, aspects, names = (
        {term["id"]: term[key] for term in terms} for key in ("parents", "aspect", "name")
    )
    background = Background(annotations, Hierarchy(parents), aspects)
    table = background.enrichment(lists).query("q_value <= @alpha")
    expected = table["list_size"] * table["in_background"] / table["background_size"]
    bearers = [
        background.bearers(term, sorted(lists[position]))
        for position, term in zip(table["list"], table["term"], strict=True)
    ]
    return table.assign(
        fold=table["in_list"] / expected,
        name=table["term"].map(names),
        genes=pd.Series(bearers, table.index, object),
    )


def _listed_genes(reader: Reader, organism: str, names: Sequence[str]) -> set[str]:
    known = resolve_genes(reader, organism, names)
    if missing := [name for name in names if name not in known]:
        cause = f"No gene of {organism} is called {some(missing)}."
        if not known:
            raise OptionError(
                f"{cause} Give ids, symbols or aliases from the files that you loaded."
            )
        note(cause)
    return set().union(*known.values())


def _module_genes(
    reader: Reader, result: str, organism: str | None
) -> dict[str, dict[str, set[str]]]:
    lists: defaultdict[str, dict[str, set[str]]] = defaultdict(dict)
    if result == "latest":
        result = get_run(reader, result).id
    for module in stored_modules(reader, result):
        if organism in (None, module["organism"]):
            lists[module["organism"]][module["id"]] = set(module["genes"])
    if not lists:
        where = f" in {organism}" if organism else ""
        raise OptionError(
            f"{result!r} names no module{where}. Give an id from the `module` column of "
            "`dense` or `conserve`, or the id of such a run."
        )
    return lists
