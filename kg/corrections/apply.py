"""Makes the concepts, tags and edges in the graph agree with the corrections."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import msgspec

from kg.corrections.following import follow_concepts
from kg.corrections.hierarchy import amend_hierarchy
from kg.corrections.records import Correction, Corrections, read_corrections, write_corrections
from kg.graph.connection import Graph
from kg.graph.lookup import current_concepts
from kg.graph.retiring import count_retired, reinstate_concepts, retire_concepts
from kg.graph.stage_states import touch


def apply_corrections(graph: Graph, before: Corrections | None = None) -> None:
    """Call after writing concepts or tags. It is safe to repeat.

    After a change to the corrections, `before` holds the earlier ones, whose effects it lifts.
    """
    graph.atomically(lambda transaction: _apply(transaction, before))


def change_corrections(graph: Graph, records: Sequence[Correction]) -> None:
    """Make these the corrections, and stale the stages that read what has changed."""

    def change(transaction: Graph) -> None:
        before = read_corrections(transaction)
        changed = {*before.records} ^ {*records}
        ids = {id for record in changed for id in record.ids}
        in_use = {id for id, found in current_concepts(transaction, ids).items() if id == found.id}
        # A discovered concept that a withdrawn correction kept alive must go again.
        kept_alive = ids & before.relied_on.keys() - Corrections(tuple(records)).relied_on.keys()
        topics = {record.about for record in changed}
        is_local = ids == in_use and "concept" not in topics
        if kept_alive or not is_local:
            touch(transaction, "corrections")
        if "edge" in topics:
            touch(transaction, "edges")
        if topics & {"tag", "record"}:
            touch(transaction, "verdicts")
        write_corrections(transaction, records)
        if is_local and "edge" not in topics:  # a reviewer's every key, so it must be quick
            papers = {record.paper for record in changed}
            _judge(transaction, before, Corrections(tuple(records)), papers.__contains__)
        else:
            _apply(transaction, before)

    graph.atomically(change)


def _apply(graph: Graph, before: Corrections | None) -> None:
    stored = read_corrections(graph)
    if not (stored.records or before or count_retired(graph)):
        return  # each query below costs a fresh server a tenth of a second to plan
    reinstate_concepts(graph)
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
    _judge(graph, before, corrections, lambda paper: True)
    retire_concepts(graph)
    if lifted or any(not record.paper for record in before.records + corrections.records):
        amend_hierarchy(graph, corrections)


def _judge(
    graph: Graph, before: Corrections, now: Corrections, is_wanted: Callable[[str], bool]
) -> None:
    """Write the accepted tags of some papers, and delete those that may not stay."""
    withdrawn = {(p, now.resolve(c)) for p, c in before.accepted_tags} - now.accepted_tags
    tags = (
        {"paper": paper, "concept": concept, "accepted": accepted}
        for accepted, pairs in ((True, now.accepted_tags), (False, now.rejected_tags | withdrawn))
        for paper, concept in sorted(pairs)
        if is_wanted(paper)
    )
    graph.write_rows("corrections/judge_tags", tags)
    accepted_on = defaultdict(list)
    for paper, concept in now.accepted_tags:
        accepted_on[paper].append(concept)
    records = (
        {"paper": paper, "finished": paper in now.finished, "accepted": accepted_on[paper]}
        for paper in sorted(filter(is_wanted, before.finished | now.finished))
    )
    graph.write_rows("corrections/finish", records)
