"""Fits learned edges around those that people gave, accepted or rejected."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from operator import itemgetter
from typing import cast

from kg.corrections.records import Corrections
from kg.graph.connection import Graph
from kg.graph.hierarchy import (
    Edge,
    Hierarchy,
    Kind,
    clear_hierarchy,
    placed_edges,
    write_hierarchy,
)
from kg.graph.stage_states import read_states
from kg.graph.subgraph import Concepts, read_concepts, read_given
from kg.support.dag import Dag, Pair

_CORRECTED = "correction: "
_ACCEPTED = f"{_CORRECTED}accepted by a person"
_MODEL_SCORE = 0.9  # about the share of a large model's edges that are right
_FIELDS = itemgetter(*Edge._fields)


@dataclass(frozen=True)
class Constraints:
    """What people have settled, and learned edges have to fit around."""

    given: Sequence[Pair] = ()  # a thesaurus's BROADER
    fixed: Sequence[Edge] = ()  # accepted edges, then those between seeds, then a model's
    rejected: Set[Pair] = frozenset()
    settled: Set[int] = frozenset()  # concepts that get no learned parent
    tops: Set[int] = (
        frozenset()
    )  # a thesaurus's tops, and those that a model placed: only under a field
    fields: Set[int] = frozenset()  # the seeds of the top two levels

    def allows(self, edge: Edge) -> bool:
        if edge.child in self.settled or edge[:2] in self.rejected:
            return False
        return edge.child not in self.tops or edge.parent in self.fields


def constraints_of(
    concepts: Concepts, given: Sequence[Pair], corrections: Corrections
) -> Constraints:
    place = concepts.position
    rejected = {
        (place[child], place[parent])
        for child, parent in corrections.rejected_edges
        if child in place and parent in place
    }
    accepted = [
        Edge(place[child], place[parent], cast(Kind, kind), 1.0, (_ACCEPTED,))
        for (child, parent), kind in corrections.accepted_edges.items()
        if child in place and parent in place
    ]
    has_given = {child for child, _ in given}
    seeded = [
        Edge(child, place[parent], "broader", 1.0, ("seeds: the seed list gives this parent",))
        for child, parents in enumerate(concepts.seed_parents)
        for parent in parents
        if parent in place and child not in has_given and (child, place[parent]) not in rejected
    ]
    disciplines = {concept for concept, level in enumerate(concepts.seed_levels) if level == 0}
    settled = has_given | disciplines | {edge.child for edge in seeded}
    decided = [
        Edge(place[child], place[parent], cast(Kind, each.value), _MODEL_SCORE, (evidence,))
        for (child, parent), each in corrections.model_edges.items()
        if child in place and parent in place and place[child] not in settled
        for evidence in [f"{_CORRECTED}decided by the model {each.model}"]
    ]
    tops = {parent for _, parent in given} - has_given
    tops |= {place[id] for id in corrections.placed_by_models if id in place}
    fields = {concept for concept, level in enumerate(concepts.seed_levels) if level is not None}
    return Constraints(given, accepted + seeded + decided, rejected, settled, tops, fields)


def assemble(
    proposals: Iterable[Edge],
    constraints: Constraints,
    is_wanted: Callable[[Edge, Dag], bool] = lambda edge, dag: True,
) -> Hierarchy:
    """Take the proposals in order while they fit, then drop those that others imply."""
    dag = Dag(constraints.given)
    fixed = [edge for edge in constraints.fixed if dag.add(edge.child, edge.parent)]
    learned = []
    for edge in proposals:
        if constraints.allows(edge) and is_wanted(edge, dag) and dag.add(edge.child, edge.parent):
            learned.append(edge)
    edges = fixed + [edge for edge in learned if not dag.is_redundant(edge.child, edge.parent)]
    return Hierarchy(sorted(edges), dag.levels())


def amend_hierarchy(graph: Graph, corrections: Corrections) -> None:
    """Fit the stage's own edges around the corrections, and hold those that must give way."""
    concepts = read_concepts(graph)
    stored = graph.read("corrections/own_edges", corrected=_CORRECTED)
    for row in stored:
        pair = row["child"], row["parent"]
        row["barred"] = pair in corrections.rejected_edges or any(map(corrections.is_retired, pair))
        row["outdated"] &= row["barred"]
    own = [row for row in stored if not row["outdated"]]
    accepted = corrections.accepted_edges or corrections.model_edges
    if not (own or accepted or read_states(graph)["hierarchy"].revision):
        clear_hierarchy(graph)
        return
    constraints = constraints_of(concepts, read_given(graph, concepts), corrections)
    hierarchy = assemble(placed_edges(map(_FIELDS, own), concepts), constraints)
    write_hierarchy(graph, concepts, hierarchy)
    written = {(concepts.ids[e.child], concepts.ids[e.parent], e.evidence) for e in hierarchy.edges}
    learned = {(row["child"], row["parent"], (*row["evidence"],)): row for row in stored}
    graph.write(
        "corrections/hold_edges",
        held=[row for edge, row in learned.items() if edge not in written],
        made=[edge[:2] for edge in written - learned.keys()],
    )
