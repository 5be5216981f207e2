"""Makes the concepts and tags in the graph agree with the corrections."""

import msgspec

from kg.corrections.records import Corrections, read_corrections
from kg.graph.connection import Graph


def apply_corrections(graph: Graph) -> None:
    """Call after writing concepts or tags. It is safe to repeat, and lifts undone corrections."""
    if graph.open_transaction:
        _apply(graph, read_corrections(graph))
    else:
        with graph.transaction() as transaction:
            _apply(transaction, read_corrections(graph))


def _apply(graph: Graph, corrections: Corrections) -> None:
    rejected, merged, renamed = (
        corrections.rejected_concepts,
        corrections.merged,
        corrections.renamed,
    )
    # A concept that somebody has built on stays, whatever discovery now thinks of it.
    kept = {
        snapshot.id: msgspec.to_builtins(snapshot)
        for record in corrections.records
        for snapshot in record.snapshots
        if record.action != "reject" and snapshot.source != "vocabulary"
        if snapshot.id not in rejected
    }
    graph.write_rows("corrections/keep_concepts", kept.values())
    lifted = [row["id"] for row in graph.write("corrections/lift")]
    graph.write("corrections/reject_concepts", ids=sorted(rejected))
    graph.write_rows("corrections/rename", ({"id": c, "name": new} for c, new in renamed.items()))
    graph.write_rows("corrections/merge", ({"id": c, "target": new} for c, new in merged.items()))
    graph.write("corrections/move_tags", ids=sorted({*lifted, *rejected, *merged, *renamed}))
    tags = (
        {"paper": paper, "concept": concept, "accepted": accepted}
        for accepted, pairs in (
            (True, corrections.accepted_tags),
            (False, corrections.rejected_tags),
        )
        for paper, concept in sorted(pairs)
    )
    graph.write_rows("corrections/judge_tags", tags)
