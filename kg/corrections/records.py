"""Corrections as the graph keeps them, and what they add up to."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import msgspec

from kg.graph.connection import Graph

Action = Literal["accept", "reject", "rename", "merge"]


class Snapshot(msgspec.Struct, frozen=True):
    """Enough of a concept to show it, or to make it again, after discovery has dropped it."""

    id: str
    name: str
    scheme: str
    source: str
    synonyms: tuple[str, ...] = ()


class Correction(msgspec.Struct, frozen=True):
    """About an edge if it has a `parent`, a tag if it has a `paper`, else the concept itself.

    `value` is the new name, the id merged into, or the kind of an accepted edge.
    """

    action: Action
    concept: str
    parent: str = ""
    paper: str = ""
    value: str = ""
    snapshots: tuple[Snapshot, ...] = ()

    @property
    def key(self) -> str:
        """The same for two decisions on one question, so that the later replaces the earlier."""
        question = "verdict" if self.action in ("accept", "reject") else self.action
        asked = msgspec.json.encode([question, self.concept, self.parent, self.paper])
        return hashlib.sha256(asked).hexdigest()[:12]

    @property
    def about(self) -> str:
        return "edge" if self.parent else "tag" if self.paper else "concept"


@dataclass(frozen=True)
class Corrections:
    """Oldest first. In edges and tags, a merged id is replaced by the id that it stands for."""

    records: tuple[Correction, ...] = ()

    @cached_property
    def merged(self) -> dict[str, str]:
        """The last concept in each chain of merges."""
        final: dict[str, str] = {}
        for record in self._about("concept", "merge"):
            target = final.get(record.value, record.value)
            if target != record.concept:
                final = {
                    old: target if new == record.concept else new for old, new in final.items()
                }
                final[record.concept] = target
        return final

    @cached_property
    def renamed(self) -> dict[str, str]:
        return {record.concept: record.value for record in self._about("concept", "rename")}

    @cached_property
    def accepted_concepts(self) -> frozenset[str]:
        return frozenset(record.concept for record in self._about("concept", "accept"))

    @cached_property
    def rejected_concepts(self) -> frozenset[str]:
        return frozenset(record.concept for record in self._about("concept", "reject"))

    @cached_property
    def accepted_edges(self) -> dict[tuple[str, str], str]:
        """The kind of each (child, parent)."""
        return {pair: record.value for pair, record in self._verdicts("edge", "accept").items()}

    @cached_property
    def rejected_edges(self) -> frozenset[tuple[str, str]]:
        return frozenset(self._verdicts("edge", "reject"))

    @cached_property
    def accepted_tags(self) -> frozenset[tuple[str, str]]:
        """Pairs of paper and concept."""
        return frozenset(self._verdicts("tag", "accept"))

    @cached_property
    def rejected_tags(self) -> frozenset[tuple[str, str]]:
        return frozenset(self._verdicts("tag", "reject"))

    def resolve(self, concept: str) -> str:
        return self.merged.get(concept, concept)

    def _about(self, about: str, action: Action) -> list[Correction]:
        return [each for each in self.records if (each.about, each.action) == (about, action)]

    def _verdicts(self, about: str, action: Action) -> dict[tuple[str, str], Correction]:
        # A merge can bring two verdicts onto one pair, and then the later one stands.
        latest: dict[tuple[str, str], Correction] = {}
        for record in self.records:
            concept = self.resolve(record.concept)
            if record.about == about and concept not in self.rejected_concepts:
                parent = self.resolve(record.parent)
                latest[(concept, parent) if parent else (record.paper, concept)] = record
        return {pair: record for pair, record in latest.items() if record.action == action}


def read_corrections(graph: Graph) -> Corrections:
    records = []
    for row in graph.read("corrections/all"):
        snapshots = msgspec.json.decode(row.pop("snapshots"), type=tuple[Snapshot, ...])
        records.append(Correction(**row, snapshots=snapshots))
    return Corrections(tuple(records))


def write_corrections(graph: Graph, records: Iterable[Correction]) -> None:
    """Replace the stored corrections. Call it in a transaction."""
    graph.write("corrections/clear")
    rows = (
        msgspec.structs.asdict(record)
        | {
            "key": record.key,
            "about": record.about,
            "place": place,
            "snapshots": msgspec.json.encode(record.snapshots).decode(),
        }
        for place, record in enumerate(records)
    )
    graph.write_rows("corrections/create", rows)
