"""Corrections of what is not a concept: themes, authors, institutions, venues and papers."""

import hashlib
from collections.abc import Iterable
from typing import Literal

import msgspec

from kg.graph.connection import Graph

Kind = Literal["theme", "author", "institution", "venue", "paper"]


class Ruling(msgspec.Struct, frozen=True):
    """These things are computed, and their ids may change. So a ruling holds on to anchors.

    A theme's anchors are some of its papers, an author's the mentions of the name, an institution's
    or a venue's its spellings, and a paper's its records. `sides` lists those of each thing that
    was merged, of the part that was split off and of the rest, or of the thing that was renamed.
    """

    kind: Kind
    action: Literal["merge", "split", "rename"]
    subject: str  # an id or a spelling, and below the other id or the new name, as they were given
    value: str
    papers: tuple[str, ...]  # of an author who was split
    meaning: str
    sides: tuple[tuple[str, ...], ...]
    batch: str = ""

    @property
    def key(self) -> str:
        """The same for two names given to one thing, of which the later stands."""
        content = msgspec.json.encode([self.kind, self.action, self.sides])
        return hashlib.sha256(content).hexdigest()[:12]


def read_rulings(graph: Graph) -> list[Ruling]:
    """Oldest first."""
    rows = graph.read("corrections/rulings")
    return [msgspec.json.decode(row["content"], type=Ruling) for row in rows]


def write_rulings(graph: Graph, rulings: Iterable[Ruling]) -> None:
    """Replace the stored ones."""
    contents = [msgspec.json.encode(ruling).decode() for ruling in rulings]
    graph.write("corrections/write_rulings", contents=contents)
