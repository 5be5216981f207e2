"""Finds the concepts that a paper's subject headings stand for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from kg.graph.connection import Row
from kg.importers.identifiers import obo_id
from kg.importers.records import MESH, Subject
from kg.importers.subject_sources import belongs_to
from kg.ingest.keys import name_key

# Marks the id of a heading that came as a name only. It gives way to the heading's real id.
BY_NAME = "?name="
NO_SCHEME = "subjects"


def scheme_of(concept_id: str, stated: str | None) -> str:
    if concept_id.startswith(MESH):
        return MESH
    return stated or re.sub(r"[^/#:]*$", "", concept_id) or "vocabulary"


class SubjectIndex:
    """The imported concepts, and those that papers brought by naming them."""

    def __init__(self, concepts: Iterable[Row]) -> None:
        self._successors: dict[str, list[str]] = {}
        self._deprecated: set[str] = set()
        self._in_vocabulary: dict[str, list[Subject]] = {}  # what each stands for
        self._by_name: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._by_synonym: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self.has_grown = False
        for row in concepts:
            self._successors[row["id"]] = row["successors"]
            if row["deprecated"]:
                self._deprecated.add(row["id"])
            if row["in_vocabulary"]:
                self._in_vocabulary[row["id"]] = []
            if row["in_vocabulary"] or BY_NAME not in row["id"]:
                self._by_name[name_key(row["name"])][row["id"]] = row["scheme"]
                for synonym in row["synonyms"]:
                    self._by_synonym[name_key(synonym)][row["id"]] = row["scheme"]
        for id, current in self._in_vocabulary.items():
            current += map(Subject, self._current(id))

    def resolve(self, subject: Subject) -> list[Subject]:
        """Return a subject's concepts, or none while it waits. A named one needs no vocabulary."""
        id = subject.id or self.named(subject)
        if id not in self._in_vocabulary and obo_id(id) in self._in_vocabulary:
            id = obo_id(id)
        if id in self._in_vocabulary:
            return self._in_vocabulary[id]
        if not id and subject.name:
            scheme = subject.scheme or NO_SCHEME
            return [Subject(scheme + BY_NAME + quote(name_key(subject.name)), subject.name, scheme)]
        if not (subject.name and subject.scheme):
            return [Subject(id)] if id in self._successors else []
        if id not in self._successors:
            self._successors[id] = []
            self._by_name[name_key(subject.name)][id] = scheme_of(id, subject.scheme)
            self.has_grown = True
        return [Subject(id, subject.name, scheme_of(id, subject.scheme))]

    def named(self, subject: Subject) -> str:
        """Return the id of the one concept that has a heading's name, deprecated or not."""
        for labels in (self._by_name, self._by_synonym):
            ids = {
                id
                for id, scheme in labels.get(name_key(subject.name), {}).items()
                if belongs_to(subject.scheme, id, scheme)
            }
            if ids := ids - self._deprecated or ids:
                return ids.pop() if len(ids) == 1 else ""
        return ""

    def _current(self, id: str) -> list[str]:
        """Return the headings in use that have replaced a deprecated one, or else itself."""
        seen, frontier = {id}, {id}
        while frontier := {
            successor
            for old in frontier & self._deprecated
            for successor in self._successors[old]
            if successor in self._in_vocabulary and successor not in seen
        }:
            seen |= frontier
        return sorted(seen - self._deprecated) or [id]
