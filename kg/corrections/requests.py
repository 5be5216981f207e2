"""Turns what a person asked for, by names or ids, into corrections that can be kept."""

from functools import cached_property
from typing import NamedTuple, cast, get_args

from kg.corrections.records import (
    Action,
    Correction,
    Corrections,
    Snapshot,
    read_corrections,
    read_stored_concepts,
)
from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.graph.lookup import find_concept, find_paper
from kg.graph.subgraph import Concepts, read_concepts, read_given
from kg.support.dag import MAX_LEVELS, Dag, Pair
from kg.text.names import term_id
from kg.text.tokens import normalise

_LONGEST_NAME = 500


class Request(NamedTuple):
    """A correction as it was typed, with names for ids."""

    action: str
    concept: str = ""
    parent: str = ""
    paper: str = ""
    value: str = ""


class Ledger:
    """The stored corrections and those being added. It checks each, and writes nothing."""

    def __init__(self, graph: Graph, batch: str = "") -> None:
        self._graph, self._batch = graph, batch
        self.records = {record.key: record for record in read_corrections(graph).records}

    def add(self, request: Request) -> Correction:
        action, _, parent, paper, value = request
        if action not in get_args(Action):
            raise InputError(f"{action!r} is no action. Use {', '.join(get_args(Action))}.")
        if action == "finish":
            if request.concept or parent or not paper:
                raise InputError("To finish a record, give the paper and no concept.")
            id = find_paper(self._graph, paper).id
            return self._keep(Correction("finish", "", paper=id, batch=self._batch))
        if parent and paper:
            raise InputError("Give a parent or a paper, not both.")
        if action in ("rename", "merge") and (parent or paper or not value.strip()):
            wanted = "new name" if action == "rename" else "concept to merge into"
            raise InputError(
                f"To {action}, give the {wanted} as the value, and no parent or paper."
            )
        concepts = [self._find(request.concept, as_merged=action == "merge")]
        if parent:
            concepts.append(self._find(parent))
            parent, value = concepts[1].id, (value.lower() or "broader") * (action == "accept")
        elif action == "merge":
            concepts.append(self._find(value))
            value = concepts[1].id
        else:
            value = " ".join(value.split()) * (action == "rename")
        paper = paper and find_paper(self._graph, paper).id
        about = (concepts[0].id, parent, paper, value, tuple(concepts))
        return self._keep(Correction(cast(Action, action), *about, batch=self._batch))

    def _keep(self, record: Correction) -> Correction:
        own_key, question = record.key, record.question
        others = {
            key: other
            for key, other in self.records.items()
            if key != own_key and other.question != question
        }
        if record.concept:
            on_concepts = (other for other in others.values() if not other.paper)
            self._check(record, Corrections((*on_concepts,)))
        self.records = others | {own_key: record}
        return record

    def _check(self, record: Correction, others: Corrections) -> None:
        first, last = record.snapshots[0].name, record.snapshots[-1].name
        if record.action == "rename" and len(record.value) > _LONGEST_NAME:
            raise InputError(f"A name can have at most {_LONGEST_NAME} characters.")
        resolved = [others.resolve(each.id) for each in record.snapshots]
        if len(set(resolved)) < len(resolved):
            raise InputError(f"{first} and {last} are one concept.")
        needed = record.snapshots[1:] if record.action == "merge" else ()
        if record.action == "accept" and record.about != "concept":
            needed = record.snapshots
        for each in needed:
            if others.resolve(each.id) in others.rejected_concepts:
                raise InputError(f"{each.name} has been rejected. Accept it first.")
        if record.about == "edge":
            self._check_edge(record, others)

    def _check_edge(self, record: Correction, others: Corrections) -> None:
        first, last = (each.name for each in record.snapshots)
        places = dict(self._concepts.position)

        def place(ids: tuple[str, str]) -> Pair:
            child, parent = (places.setdefault(others.resolve(id), len(places)) for id in ids)
            return child, parent

        pair = place((record.concept, record.parent))
        if pair in self._given:
            raise InputError(
                f"The imported thesaurus puts {first} under {last}, and kg never alters that. "
                "Change it there and import it again."
            )
        if record.action == "reject":
            return
        if record.value not in ("broader", "topic"):
            raise InputError(f"The kind of an edge is broader or topic, not {record.value!r}.")
        dag = Dag(self._given)
        for accepted in others.accepted_edges:
            dag.add(*place(accepted))
        if dag.closes_cycle(*pair):
            raise InputError(f"{last} is under {first} already, by the thesaurus or a correction.")
        if not dag.fits(*pair):
            raise InputError(f"{first} under {last} would make more than {MAX_LEVELS} levels.")

    def _find(self, term: str, as_merged: bool = False) -> Snapshot:
        """By id; else as `kg show` does; else among those that earlier corrections name."""
        if not term.strip():
            raise InputError("The concept is missing.")
        if found := self._snapshot(term):
            return found
        # To merge a merged concept anew must not move its target.
        if as_merged and (found := self._recorded(term, "merge")):
            return found
        try:
            return self._snapshot(find_concept(self._graph, term).id)  # type: ignore[return-value]
        except NotFoundError:
            if found := self._recorded(term):
                return found
            name = term.removeprefix("term:").strip()
            if term.startswith("term:") and normalise(name):
                id = term_id(name)
                return self._snapshot(id) or Snapshot(id, name, "corpus", "corpus")
            raise

    def _snapshot(self, id: str) -> Snapshot | None:
        return next((c.snapshot for c in read_stored_concepts(self._graph, [id])), None)

    def _recorded(self, term: str, action: str = "") -> Snapshot | None:
        for record in (each for each in self.records.values() if each.snapshots):
            seen = record.snapshots[0]
            names = {seen.id, seen.name, record.value if record.action == "rename" else ""}
            if term.casefold() in map(str.casefold, names) and action in ("", record.action):
                return self._snapshot(record.concept) or seen
        return None

    @cached_property
    def _concepts(self) -> Concepts:
        return read_concepts(self._graph)

    @cached_property
    def _given(self) -> list[Pair]:
        return read_given(self._graph, self._concepts)
