"""Writes the changes to papers that go into one transaction."""

from collections.abc import Hashable
from threading import Event
from typing import Generic, TypeVar

from msgspec.structs import asdict

from kg.graph.connection import Graph, Row
from kg.importers.records import Author, Venue
from kg.ingest.paper_rows import OPTIONAL_PROPERTIES, PaperRow, author_id, venue_id
from kg.ingest.source_records import distinct

T = TypeVar("T", bound=Hashable)


class _Places(dict[T, int], Generic[T]):
    """Numbers things as they first appear."""

    def __missing__(self, key: T) -> int:
        self[key] = len(self)
        return self[key]


class PaperBatch:
    """Holds papers to write. `replaced` names the stored ones whose place they take.

    It maps each to the id of the paper that it now is, if it still is one.
    """

    def __init__(
        self, papers: list[PaperRow], fragments: list[Row], replaced: dict[str, str | None]
    ) -> None:
        self.written = Event()  # only the commit is left, so the next batch may be sent
        self._fragments, self._replaced = fragments, list(replaced)
        self._gone = [old for old, new in replaced.items() if old != new]
        self._headings = distinct(heading for paper in papers for heading in paper.headings)
        authors, venues, concepts = _Places[Author](), _Places[Venue](), _Places[str]()
        new: list[Row] = []
        changed: list[Row] = []
        stored = set(replaced)
        for paper in papers:
            properties = paper.properties
            if paper.id in stored:
                properties = dict.fromkeys(OPTIONAL_PROPERTIES) | properties
            row: Row = {
                "properties": properties,
                "authors": [authors[author] for author in paper.authors],
                "venues": [venues[paper.venue]] if paper.venue else [],
                "subjects": [concepts[concept] for concept in paper.subjects],
            }
            if len(paper.properties["files"]) > 1:
                row["subject_files"] = [sorted(files) for files in paper.subjects.values()]
            (changed if paper.id in stored else new).append(row)
        self._parameters = {
            "new": new,
            "changed": changed,
            "authors": [
                {"id": author_id(a), "name": a.name, "orcid": a.orcid or None, "place": place}
                for a, place in authors.items()
            ],
            "venues": [{"id": venue_id(v), "name": v.name, "place": n} for v, n in venues.items()],
            "concepts": list(concepts),
        }

    def commit(self, graph: Graph) -> None:
        try:
            graph.atomically(self._write)
        finally:
            self.written.set()

    def _write(self, writer: Graph) -> None:
        if self._replaced or self._fragments or self._headings:
            writer.write("ingest/take_turn")
        if self._replaced:
            writer.write("ingest/unlink_papers", ids=self._replaced)
        if self._gone:
            writer.write("corrections/lose_papers", ids=self._gone)
            writer.write("ingest/delete_papers", ids=self._gone)
        writer.write_rows("ingest/write_fragments", self._fragments)
        writer.write_rows("ingest/write_headings", map(asdict, self._headings))
        writer.write("ingest/write_papers", **self._parameters)
        self.written.set()
