"""Makes sure that a database is kg's own, and brings it to this release's format."""

import re
from zlib import crc32

from kg import cypher
from kg.errors import NotReadyError, ServerError
from kg.graph.connection import Graph
from kg.graph.retiring import reinstate_concepts, retire_concepts

FORMAT = 3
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
    if found["format"] in (1, 2):
        graph.write("store/upgrade_to_3")
    if (found["format"], found["schema"]) != (FORMAT, schema):
        graph.atomically(lambda transaction: _upgrade(transaction, found["format"], schema))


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


def _upgrade(graph: Graph, format: int | None, schema: int) -> None:
    """In one transaction, so that a kill leaves the store as the earlier release wrote it."""
    if format == 1:
        graph.write("store/upgrade_to_2")
        reinstate_concepts(graph)  # another command may have been first
        retire_concepts(graph)
    if format in (1, 2):
        graph.write("store/mark_outdated")
    graph.write("store/create", format=FORMAT, schema=schema)
