"""Makes CITES of the papers' references."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kg.graph.connection import Graph, Row
from kg.importers.records import Paper
from kg.ingest.claims import decode
from kg.ingest.paper_rows import cited_ids
from kg.ingest.shared_ids import bare, nearness

Holders = Mapping[str, Mapping[str, set[int]]]  # by bare id and paper: the files that say so


def link_citations(graph: Graph, keys: list[str] | None, paths: Mapping[int, str]) -> None:
    """Anew for the papers that have or cite one of the ids and keys; with None, for all."""
    shared = _holders_of_shared_ids(graph)
    graph.write("ingest/unlink_citations", keys=keys)
    graph.write("ingest/link_citations", keys=keys, shared=list(shared))
    if shared:
        graph.write_rows("ingest/write_citations", list(_by_shared_ids(graph, shared, paths)))


def _holders_of_shared_ids(graph: Graph) -> Holders:
    ids = {row["id"] for row in graph.read("ingest/shared_ids")}
    holders: dict[str, dict[str, set[int]]] = {id: defaultdict(set) for id in ids}
    for row in graph.read("ingest/find_papers", ids=sorted(ids), title_keys=[]):
        for claim in decode(row["claims"], Paper):
            if not claim.record.partial:
                for id in ids.intersection(map(bare, claim.record.ids.values())):
                    holders[id][row["id"]].add(claim.file)
    return holders


def _by_shared_ids(graph: Graph, shared: Holders, paths: Mapping[int, str]) -> Iterator[Row]:
    """Such a reference means the work in its own file, else in the nearest, if that is one work."""
    for row in graph.stream("ingest/citing", ids=list(shared)):
        for claim in decode(row["claims"], Paper):
            for id in cited_ids(claim.record) & shared.keys():
                near = {p: nearness(claim.file, files, paths) for p, files in shared[id].items()}
                highest = max(near.values(), default=0)
                nearest = [paper for paper in near if near[paper] == highest]
                if len(nearest) == 1 and nearest[0] != row["id"]:
                    yield {"citing": row["id"], "cited": nearest[0]}
