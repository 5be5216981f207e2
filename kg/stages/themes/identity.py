"""Lets a theme keep its id when the papers are grouped again, and tells what has changed."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from kg.graph.connection import Row

log = logging.getLogger(__name__)


class Numbering:
    """Gives each group its id. `earlier` has a row of `themes/members` for each paper or None."""

    def __init__(self, earlier: Sequence[Row | None], used: Iterable[str]) -> None:
        self._earlier, self.used = earlier, set(used)
        self._sizes = Counter(row[key] for row in earlier if row for key in ("own", "subtheme"))

    def id_of(self, papers: Iterable[int], parent: str) -> str:
        """Return an earlier id if each has most of the other's papers, or else one never used.

        Papers that are new or gone do not count, so a theme may grow without limit.
        """
        prefix, key = (f"{parent}.", "subtheme") if parent else ("theme:", "own")
        held = Counter(row[key] for paper in papers if (row := self._earlier[paper]))
        for id, shared in held.most_common(1):
            if id and id.startswith(prefix) and 2 * shared > max(held.total(), self._sizes[id]):
                return id
        new = next(id for number in count(1) if (id := f"{prefix}{number}") not in self.used)
        self.used.add(new)
        return new


def report_changes(before: Mapping[str, Row], after: Mapping[str, Row]) -> str:
    """Log a line for each theme that changed, and return sentences for the stage's summary."""
    pairs = [(row["theme"], after[id]["theme"]) for id, row in before.items() if id in after]
    moves = Counter((old, new) for old, new in pairs if old != new)
    then, now = ({row["theme"]: row["name"] for row in side.values()} for side in (before, after))
    if not pairs:
        return ""
    changed: dict[str, list[str]] = {"Changed": [], "New": [], "Dissolved": []}
    for id in sorted(then | now, key=lambda id: (len(id), id)):
        left, came = (sum(n for move, n in moves.items() if move[end] == id) for end in (0, 1))
        if id not in now:
            changed["Dissolved"].append(id)
            heirs = [f"{n:,} to {new}" for (old, new), n in moves.most_common() if old == id]
            log.info("%s (%s) has dissolved. Its papers went: %s.", id, then[id], ", ".join(heirs))
        elif id not in then:
            changed["New"].append(id)
            log.info("%s (%s) is new.", id, now[id])
        elif left or came or then[id] != now[id]:
            changed["Changed"].append(id)
            name = now[id] if then[id] == now[id] else f"{now[id]}; it was {then[id]}"
            log.info("%s (%s) gained %s and lost %s of the papers.", id, name, came, left)
    listed = "".join(f" {kind}: {', '.join(ids)}." for kind, ids in changed.items() if ids)
    return f" {moves.total():,} of {len(pairs):,} papers moved to another theme.{listed}"
