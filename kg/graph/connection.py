"""Runs named queries. Values always travel as parameters."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError

from kg import cypher
from kg.errors import DatabaseDownError, InputError, ServerError

Row = dict[str, Any]
BATCH_ITEMS = 20_000


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None


@dataclass(frozen=True)
class Graph:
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
                fetch_size=10_000,
            )
        return cls(driver, address)

    def close(self) -> None:
        self.driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        with self._run(cypher.load(name), neo4j.READ_ACCESS, parameters) as result:
            keys = result.keys()
            for record in result:
                yield dict(zip(keys, tuple.__iter__(record), strict=True))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        with self._run(cypher.load(name), neo4j.WRITE_ACCESS, parameters) as result:
            return [dict(record) for record in result]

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
        while True:
            with self._run(cypher.load(name), neo4j.WRITE_ACCESS, parameters) as result:
                if not result.consume().counters.contains_updates:
                    return

    def define(self, name: str, /, **sizes: int) -> None:
        """Run a file of schema statements. They take no parameters, so `$size` is filled in."""
        script = cypher.load(name)
        for key, size in sizes.items():
            script = script.replace(f"${key}", f"{size:d}")
        for statement in filter(str.strip, script.split(";")):
            with self._run(statement, neo4j.WRITE_ACCESS, {}) as result:
                result.consume()

    def ask(self, text: str, parameters: Mapping[str, Any]) -> tuple[list[str], list[Row]]:
        """The columns and rows of a user's query. The server refuses one that writes."""
        with self._run(text, neo4j.READ_ACCESS, parameters) as result:
            return list(result.keys()), result.data()

    @contextmanager
    def transaction(self) -> Iterator["Graph"]:
        """A graph whose writes all take effect, or none."""
        with (
            _translated(self.address),
            self.driver.session(database=self.address.database) as session,
            session.begin_transaction() as transaction,
        ):
            yield replace(self, open_transaction=transaction)

    @contextmanager
    def _run(self, text: str, access: str, parameters: Mapping[str, Any]) -> Iterator[neo4j.Result]:
        with _translated(self.address):
            if self.open_transaction:
                yield self.open_transaction.run(text, dict(parameters))
                return
            database = self.address.database
            with self.driver.session(database=database, default_access_mode=access) as session:
                yield session.run(text, dict(parameters))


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
