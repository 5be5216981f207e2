"""A graph of child-parent edges that refuses cycles and chains of too many levels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")
MAX_LEVELS = 6
Pair = tuple[int, int]  # child, parent


class Dag:
    """Grows an edge at a time, so the order of offering decides which edge gives way.

    The given edges are a thesaurus's. One deeper than six levels sets the limit itself, and where
    it runs in a circle, the edge that closes the circle does not count towards levels.
    """

    def __init__(self, given: Iterable[tuple[int, int]] = ()) -> None:
        self.parents: defaultdict[int, set[int]] = defaultdict(set)
        self.children: defaultdict[int, set[int]] = defaultdict(set)
        self.level: defaultdict[int, int] = defaultdict(int)
        self._height: defaultdict[int, int] = defaultdict(int)
        for child, parent in given:
            if not self.closes_cycle(child, parent):
                self._link(child, parent)
        self._deepest = max([MAX_LEVELS - 1, *self.level.values()])

    def ancestors(self, node: int) -> set[int]:
        return reachable(node, self.parents)

    def closes_cycle(self, child: int, parent: int) -> bool:
        return child == parent or child in self.ancestors(parent)

    def fits(self, child: int, parent: int) -> bool:
        depth = self.level[parent] + 1 + self._height[child]
        return depth <= self._deepest and not self.closes_cycle(child, parent)

    def add(self, child: int, parent: int) -> bool:
        """Add the edge if it is new and fits, and say whether it went in."""
        if parent in self.parents[child] or not self.fits(child, parent):
            return False
        self._link(child, parent)
        return True

    def is_redundant(self, child: int, parent: int) -> bool:
        """Tell whether a longer path also leads from the child to the parent."""
        return any(parent in self.ancestors(other) for other in self.parents[child])

    def levels(self) -> dict[int, int]:
        """Return the longest path from a root to each node that has an edge."""
        return {
            node: level
            for node, level in sorted(self.level.items())
            if self.parents[node] or self.children[node]
        }

    def _link(self, child: int, parent: int) -> None:
        self.parents[child].add(parent)
        self.children[parent].add(child)
        _push(child, self.level[parent] + 1, self.level, self.children)
        _push(parent, self._height[child] + 1, self._height, self.parents)


def reachable(node: T, onward: Mapping[T, Iterable[T]]) -> set[T]:
    found: set[T] = set()
    frontier = {node}
    while (
        frontier := {following for each in frontier for following in onward.get(each, ())} - found
    ):
        found |= frontier
    return found


def _push(node: int, length: int, longest: dict[int, int], onward: Mapping[int, set[int]]) -> None:
    """Record a path of that length to the node, and lengthen the paths that run through it."""
    pending = [(node, length)]
    while pending:
        node, length = pending.pop()
        if length > longest[node]:
            longest[node] = length
            pending.extend((following, length + 1) for following in onward[node])
