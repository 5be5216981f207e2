"""Joins things into clusters, without ever going against a person's correction."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from kg.ingest.entities.overrides import Overrides
from kg.ingest.keys import digest

LEAST_DOUBT = 0.2
Pair = tuple[float, int, int]  # the chance that two items are one, and the items


class Clusters:
    """Clusters of the numbers below `len(anchors)`. Each item may go by several anchors."""

    def __init__(self, anchors: Sequence[Sequence[str]], overrides: Overrides) -> None:
        self._anchors, self._overrides = anchors, overrides
        self.of = [[item] for item in range(len(anchors))]
        self._bound: dict[int, int] = {}  # the group of the overrides, by a cluster's first item
        self._shunned: dict[int, set[int]] = {}  # the groups that it may not join, likewise
        firsts: dict[int, int] = {}
        for item, own in enumerate(anchors if overrides.groups else ()):
            if groups := [overrides.groups[anchor] for anchor in own if anchor in overrides.groups]:
                self.join(firsts.setdefault(max(groups), item), item)
                self._bound[self.of[item][0]] = max(groups)
        for part, others in overrides.apart:
            for item in (item for item, own in enumerate(anchors) if not others.isdisjoint(own)):
                shunned = self._shunned.setdefault(self.of[item][0], set())
                shunned.update(overrides.groups[anchor] for anchor in part)

    def join(
        self, one: int, other: int, fit: Callable[[list[int], list[int]], bool] | None = None
    ) -> None:
        """Join two items, unless a correction keeps them apart or their clusters do not `fit`."""
        large, small = self.of[one], self.of[other]
        if large is small or self.are_parted(one, other) or (fit and not fit(large, small)):
            return
        if len(large) < len(small):
            large, small = small, large
        if small[0] in self._bound:
            self._bound[large[0]] = self._bound.pop(small[0])
        if small[0] in self._shunned:
            self._shunned.setdefault(large[0], set()).update(self._shunned.pop(small[0]))
        large += small
        for item in small:
            self.of[item] = large

    def join_alike(
        self,
        keys: Iterable[tuple[object, int]],
        fit: Callable[[list[int], list[int]], bool] | None = None,
    ) -> None:
        """Join the items that have one key."""
        firsts: defaultdict[object, list[int]] = defaultdict(list)
        for key, item in keys:
            for first in firsts[key]:
                self.join(first, item, fit)
                if self.of[first] is self.of[item]:
                    break
            else:
                firsts[key].append(item)

    def groups(self) -> list[list[int]]:
        return [sorted(cluster) for item, cluster in enumerate(self.of) if cluster[0] == item]

    def leading(self, cluster: list[int]) -> list[int]:
        """Return the items that give the cluster its id and name: after a merge, the target's."""
        anchors = self._overrides.leading.get(self._bound.get(self.of[cluster[0]][0], -1), set())
        return [item for item in cluster if not anchors.isdisjoint(self._anchors[item])] or cluster

    def given_name(self, cluster: list[int]) -> str:
        """Return the name that a person gave to the cluster. Call it when all are joined."""
        return self._names.get(self.of[cluster[0]][0], "")

    def are_parted(self, one: int, other: int) -> bool:
        """Tell whether a correction keeps apart the clusters of these two items."""
        one, other = self.of[one][0], self.of[other][0]
        if one in self._bound:
            return other in self._bound or self._bound[one] in self._shunned.get(other, ())
        return other in self._bound and self._bound[other] in self._shunned.get(one, ())

    def doubts(self, ids: Sequence[str], pairs: Iterable[Pair], sizes: Sequence[int]) -> list[str]:
        """Return for each group the larger one that it most likely belongs to, as "chance|id"."""
        group_of = {item: number for number, group in enumerate(self.groups()) for item in group}
        found = [""] * len(ids)
        for chance, *items in sorted(pair for pair in pairs if pair[0] >= LEAST_DOUBT):
            small, large = sorted((group_of[i] for i in items), key=lambda n: (sizes[n], ids[n]))
            if small != large and not self.are_parted(*items):
                found[small] = f"{min(chance, 0.99):.2f}|{ids[large]}"
        return found

    @cached_property
    def _names(self) -> dict[int, str]:
        """Give each name to the cluster with most of its anchors, unless a merge brought them."""
        items = defaultdict(set)
        for item, own in enumerate(self._anchors if self._overrides.names else ()):
            for anchor in own:
                items[anchor].add(item)
        names = {}
        for anchors, name in self._overrides.names:
            named = sorted({item for anchor in anchors for item in items[anchor]})
            for first, _ in Counter(self.of[item][0] for item in named).most_common(1):
                if not {*named}.isdisjoint(self.leading(self.of[first])):
                    names[first] = name
        return names


def distinct_ids(wanted: Sequence[str], sizes: Sequence[int], marks: Sequence[str]) -> list[str]:
    """Give an id that several clusters want to the largest. The others add their marks."""
    ids, taken = list(wanted), set()
    for place in sorted(range(len(ids)), key=lambda place: (-sizes[place], marks[place])):
        mark = marks[place]
        while ids[place] in taken:
            mark = digest(mark.encode())[:8]
            ids[place] = f"{wanted[place]}@{mark}"
        taken.add(ids[place])
    return ids
