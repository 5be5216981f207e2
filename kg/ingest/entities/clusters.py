"""Joins things into clusters, without ever going against a person's ruling."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from kg.corrections.rulings import Ruling
from kg.ingest.keys import digest


@dataclass
class Pins:
    """What the rulings on one kind of thing add up to, by anchor. A later one overrides."""

    groups: dict[str, int] = field(default_factory=dict)
    names: dict[str, tuple[int, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, rulings: Iterable[Ruling], kind: str) -> "Pins":
        pins = cls()
        for number, ruling in enumerate(each for each in rulings if each.kind == kind):
            if ruling.action == "merge":
                # Two merges into one thing, made at one time, each know only their own sides.
                met = {pins.groups.get(anchor) for side in ruling.sides for anchor in side}
                pins.groups |= {a: 2 * number for a, group in pins.groups.items() if group in met}
            for side, anchors in enumerate(ruling.sides):
                if ruling.action == "rename":
                    pins.names |= dict.fromkeys(anchors, (number, ruling.value))
                else:
                    group = 2 * number + side * (ruling.action == "split")
                    pins.groups |= dict.fromkeys(anchors, group)
        return pins


class Clusters:
    """Of the numbers below `len(anchors)`. Each item may go by several anchors."""

    def __init__(self, anchors: Sequence[Sequence[str]], pins: Pins) -> None:
        self._anchors, self._pins = anchors, pins
        self.of = [[item] for item in range(len(anchors))]
        self._pinned: dict[int, int] = {}  # by a cluster's first item
        firsts: dict[int, int] = {}
        for item, own in enumerate(anchors if pins.groups else ()):
            if groups := [pins.groups[anchor] for anchor in own if anchor in pins.groups]:
                self.join(firsts.setdefault(max(groups), item), item)
                self._pinned[self.of[item][0]] = max(groups)

    def join(
        self, one: int, other: int, fit: Callable[[list[int], list[int]], bool] | None = None
    ) -> None:
        """Unless a ruling keeps them apart, or their two clusters do not `fit`."""
        large, small = self.of[one], self.of[other]
        if large is small or (large[0] in self._pinned and small[0] in self._pinned):
            return
        if fit and not fit(large, small):
            return
        if len(large) < len(small):
            large, small = small, large
        if small[0] in self._pinned:
            self._pinned[large[0]] = self._pinned.pop(small[0])
        large += small
        for item in small:
            self.of[item] = large

    def join_alike(
        self,
        keys: Iterable[tuple[object, int]],
        fit: Callable[[list[int], list[int]], bool] | None = None,
    ) -> None:
        """The items that have one key."""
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
        return cluster

    def given_name(self, cluster: list[int]) -> str:
        """The name that a person gave to most of those of its items that have one."""
        names = self._pins.names
        given = [names[a] for item in cluster if names for a in self._anchors[item] if a in names]
        return max(Counter(given).items(), key=lambda pair: pair[::-1])[0][1] if given else ""


def distinct_ids(wanted: Sequence[str], sizes: Sequence[int], marks: Sequence[str]) -> list[str]:
    """Of the clusters that want one id, the largest gets it, and the others add their marks."""
    ids, taken = list(wanted), set()
    for place in sorted(range(len(ids)), key=lambda place: (-sizes[place], marks[place])):
        mark = marks[place]
        while ids[place] in taken:
            mark = digest(mark.encode())[:8]
            ids[place] = f"{wanted[place]}@{mark}"
        taken.add(ids[place])
    return ids
