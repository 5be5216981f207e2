"""Corrections as the graph keeps them, and what they add up to."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

import msgspec

from kg.graph.connection import Graph

Action = Literal["accept", "reject", "rename", "merge", "finish"]


class Snapshot(msgspec.Struct, frozen=True):
    """Enough of a concept to show it, or to make it again, after discovery has dropped it."""

    id: str
    name: str
    scheme: str
    source: str
    synonyms: tuple[str, ...] = ()


class StoredConcept(Snapshot, frozen=True):
    """A concept in the graph, retired or not, as it would be without corrections."""

    in_vocabulary: bool = False  # a vocabulary's file defines it, and not only a paper's record
    deprecated: bool = False
    successors: tuple[str, ...] = ()

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.id, self.name, self.scheme, self.source, self.synonyms)


class Correction(msgspec.Struct, frozen=True):
    """About an edge if it has a `parent`, a tag if it has a `paper`, else the concept itself.

    To finish is about the paper alone: of its tags, only the accepted ones stay.

    `value` is the new name, the id merged into, or the kind of an accepted edge. The `snapshots`
    keep the concepts as the person saw them, while the ids follow them into other vocabularies.
    """

    action: Action
    concept: str
    parent: str = ""
    paper: str = ""
    value: str = ""
    snapshots: tuple[Snapshot, ...] = ()
    removed_paper: str = ""  # the claims of its paper, while that is not in the graph
    lapsed: bool = False  # one of its concepts is not in the graph
    batch: str = ""  # shared by the rows of a table, or by the acts of one sitting at the desk

    @property
    def question(self) -> tuple[str, ...]:
        """The same for two decisions on one thing, of which the later stands."""
        asked = "verdict" if self.action in ("accept", "reject") else self.action
        return asked, self.concept, self.parent, self.paper + self.removed_paper

    @property
    def key(self) -> str:
        """What a person knows it by. It stays the same when its concepts get other ids."""
        asked, concept, parent, paper = self.question
        if self.snapshots:
            concept, parent = self.snapshots[0].id, parent and self.snapshots[-1].id
        return hashlib.sha256(msgspec.json.encode([asked, concept, parent, paper])).hexdigest()[:12]

    @property
    def ids(self) -> tuple[str, ...]:
        """Those that its snapshots stand for now."""
        if not self.concept:
            return ()
        other = self.value if self.action == "merge" else self.parent
        return (self.concept, other) if other else (self.concept,)

    @property
    def about(self) -> str:
        if self.action == "finish":
            return "record"
        return "edge" if self.parent else "tag" if self.paper else "concept"


@dataclass(frozen=True)
class Corrections:
    """Oldest first. In edges and tags, a merged id is replaced by the id that it stands for."""

    records: tuple[Correction, ...] = ()

    @cached_property
    def standing(self) -> list[Correction]:
        """Those that are about something in the graph, and that no later one has overruled."""
        live = [each for each in self.records if not (each.lapsed or each.removed_paper)]
        latest = {record.question: record for record in live}
        return [record for record in live if latest[record.question] is record]

    @cached_property
    def relied_on(self) -> dict[str, Snapshot]:
        """The discovered concepts that stay, whatever discovery now thinks of them."""
        return {
            id: snapshot
            for record in self.records
            for id, snapshot in zip(record.ids, record.snapshots, strict=False)
            if id == snapshot.id and snapshot.source != "vocabulary"
        }

    @cached_property
    def superseded(self) -> dict[str, str]:
        """The discovered concepts whose corrections have passed to an imported one of that name."""
        return {
            snapshot.id: id
            for record in self.records
            for id, snapshot in zip(record.ids, record.snapshots, strict=False)
            if id != snapshot.id and snapshot.source != "vocabulary"
        }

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
        return final | {old: final.get(new, new) for old, new in self.superseded.items()}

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

    @cached_property
    def finished(self) -> frozenset[str]:
        return frozenset(record.paper for record in self._about("record", "finish"))

    def resolve(self, concept: str) -> str:
        return self.merged.get(concept, concept)

    def _about(self, about: str, action: Action) -> list[Correction]:
        return [each for each in self.standing if (each.about, each.action) == (about, action)]

    def _verdicts(self, about: str, action: Action) -> dict[tuple[str, str], Correction]:
        # A merge can bring two verdicts onto one pair, and then the later one stands.
        latest: dict[tuple[str, str], Correction] = {}
        for record in self.standing:
            concept = self.resolve(record.concept)
            if record.about == about and concept not in self.rejected_concepts:
                parent = self.resolve(record.parent)
                latest[(concept, parent) if parent else (record.paper, concept)] = record
        return {pair: record for pair, record in latest.items() if record.action == action}


def read_stored_concepts(graph: Graph, ids: Iterable[str] | None = None) -> list[StoredConcept]:
    rows = graph.read("corrections/concepts", ids=None if ids is None else sorted(ids))
    return msgspec.convert(rows, list[StoredConcept])


def read_corrections(graph: Graph) -> Corrections:
    records = []
    for row in graph.read("corrections/all"):
        snapshots = msgspec.json.decode(row.pop("snapshots"), type=tuple[Snapshot, ...])
        records.append(Correction(**row, snapshots=snapshots))
    return Corrections(tuple(records))


def write_corrections(graph: Graph, records: Iterable[Correction]) -> None:
    """Replace the stored corrections. Call it in a transaction."""
    records = list(records)
    pairs = zip(read_corrections(graph).records, records, strict=False)
    kept = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    graph.write("corrections/clear", kept=kept)
    rows = (
        msgspec.structs.asdict(record)
        | {
            "key": record.key,
            "about": record.about,
            "snapshots": msgspec.json.encode(record.snapshots).decode(),
        }
        for record in records[kept:]
    )
    graph.write_rows("corrections/create", rows)
