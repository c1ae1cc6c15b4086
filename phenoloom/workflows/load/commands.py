"""One function for each `load` command. All of a command's files are read before any is written."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from phenoloom.errors import OptionError, unknown
from phenoloom.options import MIN_SCORE
from phenoloom.schema.records import FeatureTable, Statement, Traits
from phenoloom.store.sources import all_sources, has_sources, statements
from phenoloom.store.state import read_state
from phenoloom.workflows.derive.library import Entry, Library
from phenoloom.workflows.derive.settle import settle
from phenoloom.workflows.load import cautions, checks, trait_checks
from phenoloom.workflows.load.account import account
from phenoloom.workflows.load.intake import Paths, Reader, checked_name, files_in, take_in
from phenoloom.workflows.project import Project


def load_go(project: Project, paths: Paths) -> pd.DataFrame:
    """Load GO's OBO file, or ec2go."""
    from phenoloom.loaders.go import read_go

    return _load(project, paths, read_go, "go")


def load_kegg(
    project: Project,
    paths: Paths,
    *,
    organism: str | None = None,
    replace: bool = False,
    wait: bool = False,
) -> pd.DataFrame:
    """Load KGML maps, and KEGG's list and link tables."""
    from phenoloom.loaders.kegg import read_kegg

    return _load(project, paths, read_kegg, "kegg", organism, replace=replace, wait=wait)


def load_genome(
    project: Project,
    paths: Paths,
    *,
    organism: str | None = None,
    replace: bool = False,
    wait: bool = False,
) -> pd.DataFrame:
    """Load gene annotations."""
    from phenoloom.loaders.genome import read_genome

    return _load(project, paths, read_genome, "genome", organism, replace=replace, wait=wait)


def load_sbml(
    project: Project,
    paths: Paths,
    *,
    organism: str | None = None,
    replace: bool = False,
    wait: bool = False,
) -> pd.DataFrame:
    """Load metabolic models."""
    from phenoloom.loaders.sbml import read_sbml

    return _load(project, paths, read_sbml, "sbml", organism, replace=replace, wait=wait)


def load_string(
    project: Project,
    paths: Paths,
    *,
    organism: str | None = None,
    min_score: int = MIN_SCORE,
    taxids: Sequence[str] = (),
    replace: bool = False,
    wait: bool = False,
) -> pd.DataFrame:
    """Load STRING's files, and protein-to-COG tables."""
    from phenoloom.loaders.string import read_string

    wanted = sorted(map(str, taxids))
    read = partial(read_string, min_score=min_score, organisms=wanted)
    options = ["string", min_score, wanted]
    return _load(project, paths, read, options, organism, replace=replace, wait=wait)


def load_names(project: Project, paths: Paths) -> pd.DataFrame:
    """Load the names and categories of COGs."""
    from phenoloom.loaders.names import read_names

    return _load(project, paths, read_names, "names")


def load_table(
    project: Project, paths: Paths, *, name: str, transpose: bool = False
) -> pd.DataFrame:
    """Load a table of samples by features as the dataset `name`."""
    from phenoloom.loaders.table import read_table

    read = partial(read_table, transpose=transpose)
    return _load(project, paths, read, ["table", transpose], checked_name(name, "--name"))


def load_traits(
    project: Project, paths: Paths, *, dataset: str | None = None, wait: bool = False
) -> pd.DataFrame:
    """Load traits and lineage. With `dataset`, they are of its samples alone."""
    from phenoloom.loaders.traits import read_traits

    files = files_in(paths)
    tables = {s.owner: s for s in all_sources(project.graph) if s.scope == "dataset"}
    if dataset is not None and dataset not in tables:
        raise unknown("dataset", dataset, tables, "Run `phenoloom load table` first.")
    if dataset is None and len(files) == 1 and ".cls" in map(str.lower, files[0].suffixes):
        # A CLS file has no ids: it labels the samples of one table, in order.
        stem = files[0].name.partition(".")[0]
        alike = [name for name, table in tables.items() if table.file.partition(".")[0] == stem]
        if len(fitting := alike or list(tables)) == 1:
            (dataset,) = fitting
    own = statements(project.graph, [tables[dataset].key]).popitem()[1] if dataset else None
    samples = own.ids if isinstance(own, Traits) else None
    read = partial(read_traits, samples=samples)
    return _load(project, files, read, ["traits", samples], dataset, wait=wait)


def change_settings(
    project: Project, *, reversible: bool | None = None, currency: Sequence[str] | None = None
) -> pd.DataFrame:
    """Say how enzyme graphs are made, and make them again. What is None stays as it is."""
    graph = project.graph
    wanted = {"reversible": reversible, "currency": currency and sorted(set(currency))}
    if changes := {name: value for name, value in wanted.items() if value is not None}:
        with graph.exclusive():
            settle(graph, None, None, **changes)
            if currency:
                cautions.note_unknown_compounds(Library(graph), currency)
    state = read_state(graph)
    return pd.DataFrame({"reversible": [state.reversible], "currency": [state.currency]})


def _load(
    project: Project,
    paths: Paths,
    read: Reader,
    options: object,
    owner: str | None = None,
    *,
    replace: bool = False,
    wait: bool = False,
) -> pd.DataFrame:
    files = files_in(paths)
    graph = project.graph
    keep_simulated_apart(project)
    parts = take_in(files, read, all_sources(graph), owner, options)
    checks.refuse_duplicates(parts)
    if any(part.source.scope == "traits" for part in parts):
        trait_checks.note_overruled(Library(graph), parts)
    if not (new := [part for part in parts if part.parsed]):
        return account(parts)
    traits = [part for part in new if part.source.scope == "traits"]
    tables = [part for part in new if part.source.scope == "dataset"]
    with graph.exclusive():
        keep_simulated_apart(project)
        withdrawn = trait_checks.rank_trait_files(Library(graph), parts) if traits else []
        library = Library(graph, [Entry(p.source, _statement(p.record)) for p in new], withdrawn)
        checks.check_replacements(library, new, allowed=replace)
        checks.check_gene_joins(library, new, wait=wait)
        trait_checks.check_trait_joins(library, traits, wait=wait)
        for table in tables:
            trait_checks.report_sample_joins(library, table)
        if new[0].source.kind == "sbml":
            cautions.note_mixed_makers(library)
        cautions.note_leftovers(library, new)
        records = {part.source.owner: part.record for part in tables}
        with cautions.noting_lost_pathways(graph, new):
            reference = settle(graph, library, records, simulated=project.simulated)
        return account(parts, reference)


def _statement(record: Statement | FeatureTable) -> Statement:
    """A table's values are kept once, on its features."""
    return Traits(record.samples, record.traits) if isinstance(record, FeatureTable) else record


def keep_simulated_apart(project: Project) -> None:
    graph = project.graph
    if read_state(graph).simulated == project.simulated or not has_sources(graph):
        return
    if project.simulated:
        raise OptionError(
            "This project holds your own data, and the demo's is simulated. Give the demo a "
            "project of its own: `phenoloom demo --home demo`."
        )
    raise OptionError(
        "This project holds the demo's simulated data. Use another with --home, or empty this "
        f"one with `{project.command('demo --remove')}`."
    )
