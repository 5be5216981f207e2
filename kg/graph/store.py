"""Makes sure that a database is kg's own, in a format that this release reads."""

from zlib import crc32

from kg import cypher
from kg.errors import NotReadyError, ServerError
from kg.graph.connection import Graph

FORMAT = 1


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
        with graph.transaction() as transaction:
            transaction.define("store/schema")
        graph.write("store/create", format=FORMAT, schema=schema)
