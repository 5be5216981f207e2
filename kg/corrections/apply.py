"""Makes the concepts, tags and edges in the graph agree with the corrections."""

import msgspec

from kg.corrections.following import follow_concepts
from kg.corrections.hierarchy import amend_hierarchy
from kg.corrections.records import Corrections, read_corrections, write_corrections
from kg.graph.connection import Graph
from kg.graph.retiring import reinstate_concepts, retire_concepts


def apply_corrections(graph: Graph, before: Corrections | None = None) -> None:
    """Call after writing concepts or tags. It is safe to repeat.

    After a change to the corrections, `before` holds the earlier ones, whose effects it lifts.
    """
    graph.atomically(lambda transaction: _apply(transaction, before))


def _apply(graph: Graph, before: Corrections | None) -> None:
    reinstate_concepts(graph)
    stored = read_corrections(graph)
    before, corrections = before or stored, Corrections(follow_concepts(graph, stored.records))
    if corrections != stored:
        write_corrections(graph, corrections.records)
    rejected, merged, renamed = (
        corrections.rejected_concepts,
        corrections.merged,
        corrections.renamed,
    )
    kept = map(msgspec.to_builtins, corrections.relied_on.values())
    graph.write_rows("corrections/keep_concepts", kept)
    lifted = [row["id"] for row in graph.write("corrections/lift")]
    graph.write("corrections/reject_concepts", ids=sorted(rejected))
    graph.write_rows("corrections/rename", ({"id": c, "name": new} for c, new in renamed.items()))
    graph.write_rows("corrections/merge", ({"id": c, "target": new} for c, new in merged.items()))
    graph.write("corrections/move_tags", ids=sorted({*lifted, *rejected, *merged, *renamed}))
    withdrawn = {
        (p, corrections.resolve(c)) for p, c in before.accepted_tags
    } - corrections.accepted_tags
    tags = (
        {"paper": paper, "concept": concept, "accepted": accepted}
        for accepted, pairs in (
            (True, corrections.accepted_tags),
            (False, corrections.rejected_tags | withdrawn),
        )
        for paper, concept in sorted(pairs)
    )
    graph.write_rows("corrections/judge_tags", tags)
    retire_concepts(graph)
    if lifted or any(record.about != "tag" for record in before.records + corrections.records):
        amend_hierarchy(graph, corrections)
