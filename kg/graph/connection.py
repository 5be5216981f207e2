"""Runs named queries. Values always travel as parameters."""

import json
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar

import neo4j
import tenacity
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError, SessionExpired

from kg import cypher
from kg.errors import DatabaseDownError, InputError, ServerError

Row = dict[str, Any]
T = TypeVar("T")
BATCH_ITEMS = 20_000
ATTEMPTS = 6
# Newer servers default to Cypher 25, and kg's queries are written and tested in this version.
DIALECT = "CYPHER 5 "


@dataclass(frozen=True)
class Address:
    """Where a Neo4j database is, and how to sign in."""

    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None


@dataclass(frozen=True)
class Limits:
    """How many rows of a query are read, and how long it may run. `Graph.cancel` ends it sooner."""

    rows: int | None = None
    seconds: float | None = None
    label: str = field(default_factory=secrets.token_hex)


@dataclass(frozen=True)
class Graph:
    """A connection to the database, inside a transaction or not."""

    driver: neo4j.Driver
    address: Address
    open_transaction: neo4j.Transaction | None = None

    @classmethod
    def connect(cls, address: Address) -> "Graph":
        with _translated(address):
            driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password),
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                connection_timeout=15,
                liveness_check_timeout=2,  # the server may have been restarted meanwhile
                fetch_size=10_000,
            )
        return cls(driver, address)

    def close(self) -> None:
        self.driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self._patiently(lambda: list(self.stream(name, **parameters)))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        with self._run(DIALECT + cypher.load(name), neo4j.READ_ACCESS, parameters) as result:
            keys = result.keys()
            for record in result:
                yield dict(zip(keys, tuple.__iter__(record), strict=True))

    def count(self, kind: str) -> int:
        """Count the nodes with one of kg's labels, or the edges of one of its TYPES."""
        text = cypher.load("store/count_edges" if kind.isupper() else "store/count_nodes")

        def attempt() -> int:
            with self._run(DIALECT + text.replace("$kind", kind), neo4j.READ_ACCESS, {}) as result:
                return int(result.single(strict=True)[0])

        return self._patiently(attempt)

    def holds(self, *kinds: str) -> bool:
        """Tell whether there is any of them, which spares planning a query that finds nothing."""
        return any(map(self.count, kinds))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self._write(name, parameters)[0]

    def write_rows(
        self, name: str, rows: Iterable[Mapping[str, Any]], /, **parameters: Any
    ) -> None:
        """Send the rows as `$rows`, in batches. Each item of a list in a row counts as a row."""
        batch: list[Mapping[str, Any]] = []
        items = 0
        for row in rows:
            batch.append(row)
            items += 1 + sum(len(value) for value in row.values() if isinstance(value, list))
            if items >= BATCH_ITEMS:
                self.write(name, rows=batch, **parameters)
                batch, items = [], 0
        if batch:
            self.write(name, rows=batch, **parameters)

    def drain(self, name: str, /, **parameters: Any) -> None:
        """Repeat a write that has a LIMIT until it changes nothing."""
        while self._write(name, parameters)[1]:
            pass

    def define(self, name: str, /, **sizes: int) -> None:
        """Run a file of schema statements. They take no parameters, so `$size` is filled in."""
        script = cypher.load(name)
        for key, size in sizes.items():
            script = script.replace(f"${key}", f"{size:d}")
        for statement in filter(str.strip, script.split(";")):
            with self._run(DIALECT + statement, neo4j.WRITE_ACCESS, {}) as result:
                result.consume()

    def ask(
        self, text: str, parameters: Mapping[str, Any], limits: Limits
    ) -> tuple[list[str], list[Row]]:
        """Return the columns and rows of a user's query. The server refuses one that writes."""
        query = neo4j.Query(text, {"kg": limits.label}, limits.seconds)
        try:
            with self._run(query, neo4j.READ_ACCESS, parameters) as result:
                return list(result.keys()), [row.data() for row in islice(result, limits.rows)]
        except (OverflowError, ValueError) as error:  # the driver cannot send it
            raise InputError(f"Neo4j cannot take the query or a parameter: {error}.") from error

    def revision(self) -> str:
        """Return a text that changes with every write, also one that is not kg's."""
        with _translated(self.address), self._session(neo4j.READ_ACCESS) as session:
            rows = session.run(DIALECT + cypher.load("store/stages")).data()
            # A bookmark names the database and its last transaction.
            bookmarks = sorted(session.last_bookmarks().raw_values)
        return json.dumps([rows, bookmarks], sort_keys=True, default=str)

    def cancel(self, limits: Limits) -> None:
        """End the query that was asked with these limits, if it is still running."""
        self.read("store/cancel", label=limits.label)

    def atomically(self, work: Callable[["Graph"], T]) -> T:
        """Call `work` with a graph whose writes all take effect, or none. It may be repeated."""
        if self.open_transaction:
            return work(self)

        def attempt() -> T:
            with (
                _translated(self.address),
                self._session(neo4j.WRITE_ACCESS) as session,
                session.begin_transaction() as transaction,
            ):
                return work(replace(self, open_transaction=transaction))

        return self._patiently(attempt)

    def _write(self, name: str, parameters: Mapping[str, Any]) -> tuple[list[Row], bool]:
        """Return the rows, and whether anything changed."""

        def attempt() -> tuple[list[Row], bool]:
            with self._run(DIALECT + cypher.load(name), neo4j.WRITE_ACCESS, parameters) as result:
                return [
                    dict(record) for record in result
                ], result.consume().counters.contains_updates

        # A query that commits in parts may have failed halfway.
        return attempt() if "IN TRANSACTIONS" in cypher.load(name) else self._patiently(attempt)

    def _patiently(self, attempt: Callable[[], T]) -> T:
        """Try again after a deadlock or a change of a cluster's leader, which commit nothing."""
        if self.open_transaction:
            return attempt()
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_transient),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=tenacity.wait_exponential(0.2),
            reraise=True,
        )(attempt)

    def _session(self, access: str) -> neo4j.Session:
        # With shared bookmarks, any member of a cluster answers with all that kg has written.
        return self.driver.session(
            database=self.address.database,
            default_access_mode=access,
            bookmark_manager=self.driver.execute_query_bookmark_manager,
        )

    @contextmanager
    def _run(self, text: Any, access: str, parameters: Mapping[str, Any]) -> Iterator[neo4j.Result]:
        with _translated(self.address), ExitStack() as stack:
            runner = self.open_transaction or stack.enter_context(self._session(access))
            yield (result := runner.run(text, dict(parameters)))
            # A result lies in a cycle, so it would hold its batch until the next collection.
            (result.consume().parameters or {}).clear()


def _is_transient(error: BaseException) -> bool:
    cause = error.__cause__
    is_passing = isinstance(cause, Neo4jError | SessionExpired) and cause.is_retryable()
    return is_passing and not isinstance(error, DatabaseDownError)


@contextmanager
def _translated(address: Address) -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise ServerError(
            f"Neo4j at {address.uri} refused the user name or password. For a server of your own, "
            "set NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except ClientError as error:
        if error.code == "Neo.ClientError.Statement.AccessMode":
            raise InputError("That query writes, and only read queries are allowed.") from error
        if "TransactionTimedOut" in (error.code or ""):
            raise InputError("The query ran past its time limit. Ask for less.") from error
        raise ServerError(f"Neo4j refused the query: {error.message}") from error
    except Neo4jError as error:
        if re.search(
            "needs to be restarted|is unavailable|not currently available|Could not append",
            error.message or "",
        ):
            raise DatabaseDownError(
                "Neo4j has shut its database, most likely because the disk is full. Make "
                "room, and run the command again."
            ) from error
        raise ServerError(f"Neo4j failed: {error.message}") from error
    except DriverError as error:
        raise ServerError(
            f"Neo4j at {address.uri} does not answer ({str(error).splitlines()[0]}). "
            "See `kg db status`, then run the command again."
        ) from error
