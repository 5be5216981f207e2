"""Brings CITES, REFERS_TO and the Work nodes into line with the papers' references."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from kg.graph.connection import Graph, Row
from kg.importers.records import Paper
from kg.ingest.cited import Work, match
from kg.ingest.shared_ids import bare, nearness
from kg.ingest.source_records import decode
from kg.support.spilling import Buckets


def link_citations(graph: Graph) -> None:
    """Write only the edges that differ, so that it is safe to repeat after a crash."""
    [owed] = graph.read("ingest/unlinked")
    has_text = owed["has_text"]
    if has_text or owed["has_ids"] or graph.holds("CITES", "REFERS_TO"):
        _link(graph, None if has_text else owed["ids"], has_text)
    graph.write("ingest/mark_linked", has_text=has_text)


def _link(graph: Graph, ids: list[str] | None, has_text: bool) -> None:
    shared = _holders_of_shared_ids(graph)
    if ids is None:
        graph.write("ingest/cite_by_id", shared=[*shared])
    paths = {file["id"]: file["path"] for file in graph.read("ingest/files")}
    # Under each cited paper or work: the citers that it should have (True), and those that it has.
    edges: Buckets[tuple[bool, Work]] = Buckets(tuple[bool, Work])

    def add(is_wanted: bool, work: Work) -> None:
        edges.add(f"paper {work.paper}" if work.paper else f"work {work.id}", (is_wanted, work))

    def references() -> Iterator[Work]:
        for row in graph.stream("ingest/references", ids=ids, shared=[*shared], has_text=has_text):
            citers = [row["id"]]
            yield from (Work(citers, id) for id in row["unknown"])
            for source in decode(row["sources"] or "[]", Paper):
                yield from (Work.of(text, [*citers]) for text in source.record.cited_works)
                if has_text:
                    yield Work.of_paper(source.record, row["id"])
                for id in shared.keys() & source.record.references:
                    row["known"] += _nearest(shared[id], source.file, paths)
            for is_wanted, papers in ((True, row["known"]), (False, row["papers"])):
                for paper in papers:
                    add(is_wanted, Work(citers, paper=paper))
            for id in row["works"]:
                add(False, Work(citers, id))

    for work in match(references()):
        if work.paper or len({*work.citers}) > 1:  # one list alone shares the work with no other
            add(True, work)
    graph.write_rows("ingest/write_citations", filter(None, map(_change, edges.drain())))


def _change(parts: list[tuple[bool, Work]]) -> Row | None:
    """Return what to write for one cited paper or work."""
    wanted, stored = (
        {citer for is_wanted, work in parts if is_wanted is side for citer in work.citers}
        for side in (True, False)
    )
    work = max(parts, key=lambda part: part[0])[1]
    wanted.discard(work.paper)
    row = {"added": sorted(wanted - stored), "dropped": sorted(stored - wanted)}
    if work.paper:
        return {"paper": work.paper, **row} if wanted != stored else None
    return {"work": [asdict(work.shown) | {"id": work.id}], **row}


def _holders_of_shared_ids(graph: Graph) -> dict[str, dict[str, set[int]]]:
    """Return the papers that have each id which several have, with the files that say so."""
    ids = {row["id"] for row in graph.read("ingest/shared_ids")}
    holders: dict[str, dict[str, set[int]]] = {id: defaultdict(set) for id in ids}
    for row in graph.read("ingest/find_papers", ids=sorted(ids), keys=[]) if ids else ():
        for source in decode(row["sources"], Paper):
            if not source.record.partial:
                for id in ids.intersection(map(bare, source.record.ids.values())):
                    holders[id][row["id"]].add(source.file)
    return holders


def _nearest(holders: Mapping[str, set[int]], file: int, paths: Mapping[int, str]) -> list[str]:
    """Return the holder in the citing file, or else in the nearest, if that is a single paper."""
    near = {paper: nearness(file, files, paths) for paper, files in holders.items()}
    nearest = [paper for paper in near if near[paper] == max(near.values())]
    return nearest if len(nearest) == 1 else []
