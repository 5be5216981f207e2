"""What the graph held when its server was stopped, so that `kg status` need not start it."""

import json
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import cast
from urllib.parse import urlsplit

import psutil

from kg import cypher
from kg.errors import KgError
from kg.graph.connection import Address, Graph
from kg.graph.processes import has_clients, listening_ports
from kg.graph.store import FORMAT

_FILE = "at-last-stop.json"
_QUERIES = ("store/identify", "store/counts", "store/stages", "ingest/files")


def write(folder: Path, server: psutil.Process, uri: str, user: str, password: str) -> None:
    """Keep the queries' answers, unless the server is still starting or a client may be writing."""
    if urlsplit(uri).port in listening_ports(server) and not has_clients(server):
        address = Address(uri, user, password, "neo4j")
        with suppress(KgError, OSError, ValueError), closing(Graph.connect(address)) as graph:
            record = [_basis(folder), {name: graph.read(name) for name in _QUERIES}]
            (folder / _FILE).write_text(json.dumps(record, default=str))


def read(folder: Path) -> Graph | None:
    """Return a stand-in that gives those answers, if they hold and the store needs no upgrade."""
    with suppress(OSError, ValueError):
        basis, answers = json.loads((folder / _FILE).read_text())
        if basis == _basis(folder) and answers["store/identify"][0]["format"] == FORMAT:
            return cast(Graph, SimpleNamespace(read=answers.__getitem__))
    return None


def _basis(folder: Path) -> list[object]:
    """Return what changes with anybody's write, with a start, and with a release's queries."""
    logs = folder.glob("data/transactions/neo4j/neostore.transaction.db.*")
    files = max(logs, key=lambda log: int(log.suffix[1:])), folder / "conf" / "neo4j.conf"
    return [[[f.stat().st_size, f.stat().st_mtime] for f in files], *map(cypher.load, _QUERIES)]
