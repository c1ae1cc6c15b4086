"""A project: a folder, and the graph that goes with it."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from phenoloom.errors import HaltedError, OptionError
from phenoloom.options import MIN_SCORE
from phenoloom.progress import note
from phenoloom.store.address import Address, address_from_environment
from phenoloom.store.graph import Graph
from phenoloom.store.local.server import LocalServer
from phenoloom.store.py2neo_graph import py2neo_graph
from phenoloom.store.sources import has_sources
from phenoloom.store.state import open_graph, read_state

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

DEFAULT_HOME = ".phenoloom"


class Project:
    """The graph of the folder `home`, or the one that NEO4J_URI names.

    `home` defaults to PHENOLOOM_HOME, then to `./.phenoloom`. The folder's own server starts
    when it is first needed, and keeps running after `close`.
    """

    def __init__(self, home: Path | str | None = None) -> None:
        self.home = Path(home or os.environ.get("PHENOLOOM_HOME") or DEFAULT_HOME)
        self.external = address_from_environment()
        self.server = LocalServer(self.home)
        self.simulated = False  # true only while the demo loads its files

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. It opens again if it is needed."""
        if graph := self.__dict__.pop("graph", None):
            graph.close()

    def address(self) -> Address:
        """Where the server is, once it answers."""
        if self.external:
            return self.external
        if self.server.start():
            note(f"Started Neo4j for {self.home}. It runs until `{self.command('db stop')}`.")
        return self.server.address()

    def command(self, words: str) -> str:
        """A command line for this project, to be shown to the user."""
        is_default = self.home == Path(os.environ.get("PHENOLOOM_HOME") or DEFAULT_HOME)
        return f"phenoloom {words}" + (
            "" if is_default else f" --home {shlex.quote(str(self.home))}"
        )

    @cached_property
    def graph(self) -> Graph:
        """The connection, with any load that was cut short brought to an end."""
        try:
            return self._connect()
        except HaltedError:
            if self.external:
                raise
            self.server.stop(patience=0)
            return self._connect()

    def _connect(self) -> Graph:
        graph = Graph(self.address())
        try:
            if open_graph(graph).unsettled:
                _settle(graph)
        except BaseException:
            graph.close()
            raise
        return graph

    def loaded_graph(self) -> Graph:
        """The graph, which must have data in it."""
        if not has_sources(self.graph):
            raise OptionError(
                "The graph is empty. Load your files first (see `phenoloom load --help`), "
                f"or run `{self.command('demo')}`."
            )
        return self.graph

    @contextmanager
    def snapshot(self) -> Iterator[Graph]:
        """The graph, which no other command changes during the block."""
        with self.graph.exclusive():
            _settle(self.graph)
            yield self.loaded_graph()

    # For notebooks. The imports wait, because that module imports this one.

    def query(self, statement: str, /, *, write: bool = False, **parameters: Any) -> "pd.DataFrame":
        """The rows of a named query, or of any Cypher. It only reads, unless `write`."""
        from phenoloom.workflows.workbench import notebook

        return notebook.query(self, statement, parameters, write=write)

    def network(self, statement: str, /, **parameters: Any) -> "nx.MultiDiGraph[str]":
        """The nodes and relationships that a named query draws, or that any Cypher returns."""
        from phenoloom.workflows.workbench import notebook

        return notebook.network(self, statement, parameters)

    def runs(self) -> "pd.DataFrame":
        """The stored runs, oldest first."""
        from phenoloom.workflows.workbench import notebook

        return notebook.runs(self)

    def results(self, run: str | None = None, kind: str | None = None) -> "pd.DataFrame":
        """One kind of a run's findings, with their reviews. The default is the latest run."""
        from phenoloom.workflows.workbench import notebook

        return notebook.results(self, run, kind)

    def dataset(self, name: str) -> tuple["pd.DataFrame", "pd.DataFrame"]:
        """A table's values and its traits, each with a row for every sample."""
        from phenoloom.workflows.workbench import notebook

        return notebook.dataset(self, name)

    def string_network(
        self, organism: str, *, min_score: int = MIN_SCORE, physical: bool = False
    ) -> "nx.Graph[str]":
        """An organism's STRING network, by gene id. Nodes have a `name`, and edges a `score`."""
        from phenoloom.workflows.workbench import notebook

        return notebook.string_network(self, organism, min_score, physical=physical)

    def enzyme_graph(self, organism: str) -> "nx.DiGraph[str]":
        """An organism's enzymes, by gene id, with `name` and `terms`. Edges have `pathways`."""
        from phenoloom.workflows.workbench import notebook

        return notebook.enzyme_graph(self, organism)

    def py2neo(self) -> Any:
        """A connected `py2neo.Graph`. It needs the extra `py2neo`."""
        return py2neo_graph(self.graph.address)


def _settle(graph: Graph) -> None:
    with graph.exclusive():
        if read_state(graph).unsettled:
            from phenoloom.workflows.derive.settle import settle

            note("Finishing the joins of a load that was cut short.")
            settle(graph)
