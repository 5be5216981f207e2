"""Gives a paper that was removed, and has come back, the verdicts on its tags again."""

from msgspec.structs import replace

from kg.corrections.records import read_corrections, write_corrections
from kg.graph.connection import Graph
from kg.importers.records import Paper
from kg.ingest.claims import decode
from kg.ingest.merging import merged
from kg.ingest.papers import find_papers
from kg.ingest.shared_ids import is_local


def restore_verdicts(graph: Graph) -> None:
    records = read_corrections(graph).records
    removed = sorted({record.removed_paper for record in records} - {""})
    if not removed:
        return
    papers = [merged(decode(claims, Paper)) for claims in removed]
    # It may have come back in another row.
    unnumbered = [
        replace(paper, ids={k: id for k, id in paper.ids.items() if not is_local(k, id)})
        for paper in papers
    ]
    found = zip(removed, find_papers(graph, papers), find_papers(graph, unnumbered), strict=True)
    back = {claims: id for claims, by_id, by_title in found if (id := by_id or by_title)}
    if back:
        restored = [
            replace(record, paper=back[record.removed_paper], removed_paper="")
            if record.removed_paper in back
            else record
            for record in records
        ]
        graph.atomically(lambda transaction: write_corrections(transaction, restored))
