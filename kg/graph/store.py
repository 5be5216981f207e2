"""Makes sure that a database is kg's own, and brings it to this release's format."""

import re
from zlib import crc32

from kg import cypher
from kg.errors import NotReadyError, ServerError
from kg.graph.connection import Graph
from kg.graph.upgrading import upgrade

FORMAT = 4
OLDEST_NEO4J = (5, 26)


def open_store(graph: Graph, create: bool) -> None:
    [found] = graph.read("store/identify")
    uri = graph.address.uri
    if found["format"] is None and found["occupied"]:
        raise ServerError(
            f"The database at {uri} holds data that is not kg's, so kg leaves it alone. "
            "Point NEO4J_URI at an empty database, or unset it to let kg run its own."
        )
    if found["format"] is None and not create:
        raise NotReadyError(f"The database at {uri} is empty. Start with `kg run FILE...`.")
    if (found["format"] or FORMAT) > FORMAT:
        raise ServerError(
            f"The store has format {found['format']}, and this kg reads up to {FORMAT}. Upgrade kg."
        )
    schema = crc32(cypher.load("store/schema").encode())
    if found["schema"] != schema:
        graph.atomically(lambda transaction: transaction.define("store/schema"))
    format = found["format"] or FORMAT
    if format < 3:
        graph.write("store/upgrade_addresses")

    def bring_up(transaction: Graph) -> None:
        if format < FORMAT:
            upgrade(transaction, format)
        transaction.write("store/create", format=FORMAT, schema=schema)

    if (found["format"], found["schema"]) != (FORMAT, schema):
        graph.atomically(bring_up)


def older_format(graph: Graph) -> int | None:
    """Return the store's format if `open_store` would upgrade it."""
    [found] = graph.read("store/identify")
    return found["format"] if (found["format"] or FORMAT) < FORMAT else None


def check_version(graph: Graph) -> None:
    [found] = graph.read("store/version")
    if tuple(map(int, re.findall(r"\d+", found["version"])[:2])) < OLDEST_NEO4J:
        raise ServerError(
            f"The server at {graph.address.uri} is Neo4j {found['version']}, and kg needs "
            f"{'.'.join(map(str, OLDEST_NEO4J))}. Upgrade it, or unset NEO4J_URI."
        )
