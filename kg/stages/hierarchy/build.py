"""Chooses among the proposed edges, so that they make a shallow DAG with people's edges."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass

from kg.stages.hierarchy.broader import broader_edges
from kg.stages.hierarchy.material import Edge, Material
from kg.stages.hierarchy.topics import STRONG_SCORE, Topics
from kg.support.dag import Dag, Pair

MAX_PARENTS = 3


@dataclass(frozen=True)
class Frame:
    """What people have settled, and learned edges have to fit around."""

    given: Sequence[Pair] = ()  # a thesaurus's BROADER
    fixed: Sequence[Edge] = ()  # accepted edges, then those between seeds
    rejected: Set[Pair] = frozenset()
    settled: Set[int] = frozenset()  # concepts that get no learned parent
    tops: Set[int] = frozenset()  # a thesaurus's top concepts, which can go only under a field
    fields: Set[int] = frozenset()  # the seeds of the top two levels

    def allows(self, edge: Edge) -> bool:
        if edge.child in self.settled or edge[:2] in self.rejected:
            return False
        return edge.child not in self.tops or edge.parent in self.fields


@dataclass(frozen=True)
class Hierarchy:
    edges: list[Edge]  # without the given ones
    levels: dict[int, int]  # of the concepts that have a parent or a child


def build(material: Material, frame: Frame) -> Hierarchy:
    broader = [e for e in broader_edges(material) if (e.child, e.parent) not in frame.rejected]
    return assemble(broader + list(Topics(material, broader).edges()), frame, _is_wanted)


def assemble(
    proposals: Iterable[Edge],
    frame: Frame,
    is_wanted: Callable[[Edge, Dag], bool] = lambda edge, dag: True,
) -> Hierarchy:
    """Take the proposals in order while they fit, then drop those that others imply."""
    dag = Dag(frame.given)
    fixed = [edge for edge in frame.fixed if dag.add(edge.child, edge.parent)]
    learned = []
    for edge in proposals:
        if frame.allows(edge) and is_wanted(edge, dag) and dag.add(edge.child, edge.parent):
            learned.append(edge)
    edges = fixed + [edge for edge in learned if not dag.is_redundant(edge.child, edge.parent)]
    return Hierarchy(sorted(edges), dag.levels())


def _is_wanted(edge: Edge, dag: Dag) -> bool:
    """Any edge will do for an orphan. A further parent has to be a strong one."""
    parents = dag.parents[edge.child]
    direct = sum(not dag.is_redundant(edge.child, parent) for parent in parents)
    is_strong = edge.kind == "broader" or edge.score >= STRONG_SCORE
    return not parents or (is_strong and direct < MAX_PARENTS)
