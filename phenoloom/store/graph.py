"""The connection: reads, transactions, the write lock, and Neo4j's errors in plain words."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from phenoloom.errors import HaltedError, LimitError, OptionError, PhenoloomError, ServerError
from phenoloom.schema.queries import named_query
from phenoloom.store.address import Address

Result = TypeVar("Result")
Row = dict[str, Any]
_HALTED = ("LogError", "StartFailed", "CommitFailed", "DatabaseUnavailable")


class Reader(Protocol):
    """A graph, or a transaction on it."""

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]: ...


class Transaction:
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, cypher: str, /, **parameters: Any) -> list[Row]:
        return list(map(dict, self._transaction.run(cypher, parameters)))

    read = run


class Graph:
    """One database on one server. Safe to share between threads."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._holds_lock = False
        self._turn = RLock()  # Only the thread that holds the lock may enter it again.
        with self._plain_errors():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=10,
            )
            self._driver.verify_connectivity()

    def close(self) -> None:
        self._driver.close()

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]:
        """Rows of a statement that only reads: the server refuses any other."""
        return list(map(dict, self.execute(cypher, parameters)[1]))

    def named(self, name: str, /, **parameters: Any) -> list[Row]:
        """Rows of one of the `.cypher` files."""
        query = named_query(name)
        return self.read(query.cypher, **query.defaults | parameters)

    def execute(
        self, cypher: str, parameters: Mapping[str, Any], *, write: bool = False
    ) -> tuple[list[str], list[neo4j.Record]]:
        """Columns and records of one statement, in a transaction of its own."""
        with self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            result = session.run(cypher, dict(parameters))
            return list(result.keys()), list(result)

    def write(self, work: Callable[[Transaction], Result]) -> Result:
        """Do all of `work` or none of it. It is run again if it loses a deadlock."""
        with self._session(neo4j.WRITE_ACCESS) as session:
            # The driver's own retries would also wait half a minute for a server that is gone.
            while True:
                try:
                    with session.begin_transaction() as transaction:
                        return work(Transaction(transaction))
                except exceptions.TransientError as error:
                    if "Deadlock" not in (error.code or ""):
                        raise

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep other commands from changing the graph during the block.

        The lock is an open transaction, so the server frees it when its holder is killed.
        """
        with self._turn:
            if self._holds_lock:
                yield
                return
            with self._session(neo4j.WRITE_ACCESS) as session, session.begin_transaction() as lock:
                lock.run("MATCH (lock:Phenoloom {id: 'lock'}) SET lock.held = true").consume()
                self._holds_lock = True
                try:
                    yield
                finally:
                    self._holds_lock = False
                lock.rollback()

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        session = self._driver.session(
            database=self.address.database,
            default_access_mode=access,
            fetch_size=-1,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
        )
        with self._plain_errors(), session:
            yield session

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._explain(error) from None

    def _explain(self, error: Exception) -> PhenoloomError:
        uri = self.address.uri
        if isinstance(error, exceptions.AuthError):
            return ServerError(
                f"Neo4j at {uri} refused the password of {self.address.username!r}. "
                "For your own server, check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if isinstance(error, exceptions.ConfigurationError):
            return OptionError(f"NEO4J_URI must look like bolt://host:7687. {error}")
        if not isinstance(error, exceptions.Neo4jError):
            return ServerError(
                f"Neo4j at {uri} is not answering. Nothing is half-written: "
                "once it is back, run the command again."
            )
        code = error.code or ""
        if "Memory" in code:
            return LimitError(
                f"This is too large for Neo4j's heap (PHENOLOOM_HEAP). {error.message}"
            )
        if code.endswith(_HALTED):
            return HaltedError(
                f"The database at {uri} has stopped, which usually means that its disk is full. "
                "Nothing is half-written: free some space, and run the command again."
            )
        if code.endswith("DatabaseNotFound"):
            name = self.address.database
            return ServerError(f"Neo4j at {uri} has no database {name!r}. Check NEO4J_DATABASE.")
        if code.endswith("AccessMode"):
            return OptionError("This statement changes the graph. To allow that, pass --write.")
        if code.startswith("Neo.ClientError.Statement"):
            return OptionError(f"Neo4j refused the statement: {error.message}")
        return ServerError(f"Neo4j at {uri} failed. Nothing is half-written. {error.message}")
