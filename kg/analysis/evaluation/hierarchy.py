"""The shape of a learned hierarchy, and its agreement with a thesaurus."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from kg.graph.hierarchy import Edge
from kg.support.dag import Dag, Pair, reachable


def shape(edges: Sequence[Edge], given: Sequence[Pair], used: Set[int]) -> dict[str, float]:
    """Measure the hierarchy's shape. An orphan has papers, and neither parent nor child."""
    dag = Dag([*given, *(edge[:2] for edge in edges)])
    levels = dag.levels()
    return {
        "broader edges": sum(edge.kind == "broader" for edge in edges),
        "topic edges": sum(edge.kind == "topic" for edge in edges),
        "redundant edges": sum(dag.is_redundant(edge.child, edge.parent) for edge in edges),
        "levels": len(set(levels.values())),
        "roots": sum(level == 0 for level in levels.values()),
        "orphans": len(used - levels.keys()),
    }


def agreement(edges: Sequence[Edge], gold: Iterable[Pair], judged: Set[int]) -> dict[str, float]:
    """Measure the edges. One is right if the gold has its parent among the child's ancestors.

    Only the `judged` concepts that have a gold parent count. One with a right edge is placed.
    """
    parents: defaultdict[int, set[int]] = defaultdict(set)
    for child, parent in gold:
        parents[child].add(parent)
    children = judged & parents.keys()
    figures: dict[str, float] = {"concepts judged": len(children)}
    for kind in ("broader", "topic"):
        claimed = [edge for edge in edges if edge.kind == kind and edge.child in children]
        right = [edge.child for edge in claimed if edge.parent in reachable(edge.child, parents)]
        if claimed:
            figures[f"{kind} precision"] = round(len(right) / len(claimed), 4)
        figures[f"{kind} placed"] = len(set(right))
    return figures
