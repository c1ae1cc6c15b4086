"""DENSE in one organism's network."""

from collections.abc import Iterator, Sequence

import pandas as pd

from phenoloom.analysis.dense.enumeration import maximal_sets
from phenoloom.analysis.dense.modules import find_modules
from phenoloom.analysis.dense.network import Network
from phenoloom.analysis.dense.settings import DENSITY, ENRICHMENT, MIN_SIZE, WORK_LIMIT
from phenoloom.errors import OptionError
from phenoloom.options import MIN_SCORE
from phenoloom.progress import count, note, some
from phenoloom.schema.results import Results
from phenoloom.store.extract.common import require_organism
from phenoloom.store.extract.dense import ortholog_categories
from phenoloom.store.graph import Reader
from phenoloom.store.runs import save_run
from phenoloom.store.sources import citations
from phenoloom.workflows.dense.inputs import Networks, Query, SearchOptions
from phenoloom.workflows.dense.results import add_module, close_results, describe, name_modules
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.project import Project

COLUMNS = ["module", "name", "size", "density", "proven", "query", "core", "fringe", "symbols"]
SET_COLUMNS = ["set", "size", "genes"]


def dense(
    project: Project,
    organism: str,
    *,
    query: Sequence[str] = (),
    from_run: str | None = None,
    density: float = DENSITY,
    enrichment: float = ENRICHMENT,
    min_size: int = MIN_SIZE,
    work_limit: int = WORK_LIMIT,
    min_score: int = MIN_SCORE,
    without: Sequence[str] = (),
    physical: bool = False,
) -> Outcome:
    """Find and store the largest modules around the query's proteins.

    `query` names genes, orthologous groups or EC numbers. `from_run` adds the features of a Spice
    run: its id, or "latest". `without` names evidence channels to leave out.
    """
    options = SearchOptions(density, enrichment, min_size, work_limit, min_score, without, physical)
    with project.snapshot() as graph:
        wanted = Query(graph, query, from_run)
        network, genes_of = _inputs(graph, organism, wanted, options)
        seeds = set().union(*genes_of.values())
        found = find_modules(network, seeds, options.criteria(), work_limit)
        modules = describe(graph, organism, network, found, genes_of)
        name_modules(graph, organism, modules, ortholog_categories(graph))

        if modules:
            largest = modules[0].properties
            note(
                f"Found {count(len(modules), 'module')} in {organism}. The largest, "
                f"{largest['name']}, has {count(largest['size'], 'protein')}."
            )
        else:
            note("No dense set holds a query protein. Try a lower --density or --min-size.")
        results = Results(organism=organism)
        nodes = [add_module(results, module) for module in modules]
        confirmed = {item for module in modules for item in module.properties["features"]}
        close_results(results, wanted, confirmed, found.unproven)
        parameters = options.parameters() | wanted.parameters() | {"organism": organism}
        run = save_run(graph, "dense", parameters, results, sources=citations(graph, [organism]))
    rows = [
        module.properties | {"module": run.result_id(node), "symbols": module.symbols}
        for module, node in zip(modules, nodes, strict=True)
    ]
    return Outcome(pd.DataFrame(rows, columns=COLUMNS), run)


def every_set(
    project: Project,
    organism: str,
    options: SearchOptions,
    *,
    query: Sequence[str] = (),
    from_run: str | None = None,
    n_jobs: int = 1,
) -> Iterator[tuple[int, int, str]]:
    """Rows of `SET_COLUMNS` for every maximal set, as they are found. Nothing is stored."""
    with project.snapshot() as graph:
        network, genes_of = _inputs(graph, organism, Query(graph, query, from_run), options)
    sets = maximal_sets(network, set().union(*genes_of.values()), options.criteria(), n_jobs)

    def rows() -> Iterator[tuple[int, int, str]]:
        number = 0
        for number, members in enumerate(sets, 1):
            yield number, len(members), ",".join(sorted(members))
        note(f"The listing is complete: {count(number, 'maximal set')}. They are not stored.")

    return rows()


def _inputs(
    reader: Reader, organism: str, query: Query, options: SearchOptions
) -> tuple[Network[str], dict[str, list[str]]]:
    """The network, and the genes in it of each item of the query."""
    require_organism(reader, organism)
    networks = Networks(reader, options)
    network = networks.read(organism)
    genes_of = query.genes(organism)
    if missing := [item for item in query.items if item not in genes_of]:
        cause = f"No gene of {organism} goes by {some(missing)}."
        if not genes_of:
            example = f" Its ids look like {min(network.labels)}." if network.labels else ""
            raise OptionError(
                f"{cause}{example} For symbols and orthologous groups, load STRING's info, "
                "aliases or orthology file."
            )
        note(cause)
    linked = network.restrict(genes_of)
    if lonely := genes_of.keys() - linked.keys():
        note(f"The {networks.kind} has no link from {options.min_score} up for {some(lonely)}.")
    return network, linked
