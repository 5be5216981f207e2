"""Writes the whole graph as tables of nodes and edges, in Parquet files, or in one GraphML file."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from itertools import islice, starmap
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from kg.errors import InputError
from kg.exports.files import destination, folder_destination, one_line
from kg.graph.connection import Graph, Row
from kg.graph.stage_states import STAGES
from kg.workspace import Workspace

# Each is a query in kg/cypher/tables. An edge's first two columns are its ends.
NODES = {
    "papers": "Paper",
    "authors": "Author",
    "institutions": "Institution",
    "venues": "Venue",
    "concepts": "Concept",
    "works": "Work",
}
EDGES = {
    "authorship": ("Author", "WROTE", "Paper"),
    "affiliations": ("Author", "AFFILIATED_WITH", "Institution"),
    "publication": ("Paper", "PUBLISHED_IN", "Venue"),
    "citations": ("Paper", "CITES", "Paper"),
    "references": ("Paper", "REFERS_TO", "Work"),
    "subjects": ("Paper", "HAS_SUBJECT", "Concept"),
    "tags": ("Paper", "TAGGED", "Concept"),
    "broader": ("Concept", "BROADER", "Concept"),
    "hierarchy": ("Concept", "CHILD_OF", "Concept"),
}
_NUMBERS = dict.fromkeys(("year", "citations", "level", "position"), "long") | {"score": "double"}
_GRAPHML_KEYS = {
    "node": "label entity year type doi author citations orcid country kind scheme source level "
    "merged_into status",
    "edge": "relation position kind score",
}
_GRAPHML_START = '<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
_ROWS_A_GROUP = 100_000
_MARK = {b"written_by": b"kg export parquet"}

log = logging.getLogger(__name__)


def write_parquet(workspace: Workspace, folder: Path) -> None:
    """Write one file for each table. A table that has no rows leaves no file of kg's."""
    with workspace.reading(optional=tuple(STAGES)) as graph:
        tables = {t: graph.stream(f"tables/{t}", abstracts=True) for t in (*NODES, *EDGES)}
        tables["vectors"] = (
            {"concept": row["concept"]} | {f"d{n}": x for n, x in enumerate(row["vector"])}
            for row in graph.stream("embedding/vectors", ids=None)
        )
        folder_destination(folder)
        for table, rows in tables.items():
            _write_table(rows, folder / f"{table}.parquet")


def _write_table(rows: Iterator[Row], path: Path) -> None:
    group, earlier = list(islice(rows, _ROWS_A_GROUP)), pa.schema([])
    with suppress(OSError, pa.ArrowException):
        earlier = pq.read_schema(path)
    is_ours = _MARK.items() <= (earlier.metadata or {}).items()
    if not group:
        if is_ours:  # an earlier export's would pass for this one's
            path.unlink()
        elif path.exists():
            log.warning("%s is not part of this export, and was left as it is.", path)
        return
    if path.exists() and not (is_ours or earlier.names == list(group[0])):
        raise InputError(
            f"{path} is not from kg, and this export would overwrite it. Name another folder."
        )
    types = {"long": pa.int64(), "double": pa.float64(), None: pa.string()}
    fields = [
        (column, pa.float32() if re.fullmatch(r"d\d+", column) else types[_NUMBERS.get(column)])
        for column in group[0]
    ]
    schema = pa.schema(fields, _MARK)
    with destination(path) as stream, pq.ParquetWriter(stream, schema) as writer:
        while group:
            writer.write_table(pa.Table.from_pylist(group, schema))
            group = list(islice(rows, _ROWS_A_GROUP))


def write_graphml(workspace: Workspace, stream: BinaryIO, concepts_only: bool = False) -> None:
    """Write the graph as a stream, since a graph library would hold every edge in memory."""
    keys = "".join(
        f'<key id="{tag}-{key}" for="{tag}" attr.name="{key}" '
        f'attr.type="{_NUMBERS.get(key, "string")}"/>\n'
        for tag, names in _GRAPHML_KEYS.items()
        for key in names.split()
    )
    with workspace.reading(optional=("discover", "tag", "hierarchy")) as graph:
        stream.write(f'{_GRAPHML_START}{keys}<graph edgedefault="directed">'.encode())
        wanted = {"Concept"} if concepts_only else set(NODES.values())
        stream.writelines(starmap(_element, _elements(graph, wanted)))
        stream.write(b"</graph></graphml>")


def _element(tag: str, attributes: dict[str, str], data: Row) -> bytes:
    named = "".join(f' {name}="{_escaped(value)}"' for name, value in attributes.items())
    held = "".join(
        f'<data key="{tag}-{key}">{_escaped(value)}</data>'
        for key, value in data.items()
        if value is not None
    )
    return f"<{tag}{named}>{held}</{tag}>\n".encode(errors="replace")


def _escaped(value: object) -> str:
    return escape(one_line(value)) if isinstance(value, str) else str(value)


def _elements(graph: Graph, wanted: set[str]) -> Iterator[tuple[str, dict[str, str], Row]]:
    def node(entity: str, id: str) -> str:
        # A paper and an author may have the same id.
        return f"{entity.lower()}:{one_line(id)}"

    for table, entity in NODES.items():
        if entity in wanted:
            for row in graph.stream(f"tables/{table}", abstracts=False):
                id, label = row.pop("id"), row.pop("title" if entity == "Paper" else "name")
                yield "node", {"id": node(entity, id)}, {"label": label, "entity": entity, **row}
    for table, (start, relation, end) in EDGES.items():
        if {start, end} <= wanted:
            for row in graph.stream(f"tables/{table}"):
                source, target = (row.pop(column) for column in list(row)[:2])
                ends = {"source": node(start, source), "target": node(end, target)}
                yield "edge", ends, {"relation": relation, **row}
