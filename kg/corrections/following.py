"""Keeps corrections with their concepts when vocabularies come and go, and ids change."""

from collections.abc import Sequence

from msgspec.structs import replace

from kg.corrections.log import Correction, Snapshot
from kg.corrections.records import read_stored_concepts
from kg.graph.connection import Graph
from kg.text.names import NameIndex


def follow_concepts(graph: Graph, records: Sequence[Correction]) -> tuple[Correction, ...]:
    """Return the corrections with the ids that their concepts have now or as lapsed."""
    ids = {id for record in records for id in record.ids}
    stored = {concept.id: concept for concept in read_stored_concepts(graph, ids)}
    if not all(id in stored and stored[id].in_vocabulary for id in ids):
        stored = {concept.id: concept for concept in read_stored_concepts(graph)}
    in_use = [concept for concept in stored.values() if not concept.deprecated]
    imported = NameIndex(concept for concept in in_use if concept.source == "vocabulary")
    discovered = NameIndex(concept for concept in in_use if concept.source != "vocabulary")
    new_names = {r.things[0].id: r.value for r in records if r.action == "rename"}

    def current(id: str, seen: Snapshot) -> str | None:
        was_imported = seen.source == "vocabulary"
        if id in stored and stored[id].in_vocabulary:
            return id
        if was_imported and seen.id in stored:
            return seen.id
        for index in (imported, discovered) if was_imported else (imported,):
            found = index.named(seen.name, seen.synonyms)
            if found := found or index.named(new_names.get(seen.id, seen.name)):
                return min(
                    found, key=lambda c: (not c.in_vocabulary, c.scheme != seen.scheme, c.id)
                ).id
        return None if was_imported else seen.id

    followed = []
    for record in records:
        now = [current(*pair) for pair in zip(record.ids, record.things, strict=True)]
        own = [new or old for new, old in zip(now, record.ids, strict=True)]
        # As with subjects, a deprecated heading's papers count for its successor.
        if record.about == "tag" and own[0] in stored and len({*stored[own[0]].successors}) == 1:
            own[0] = stored[own[0]].successors[0]
        followed.append(replace(record, ids=tuple(own), lapsed=None in now))
    return tuple(followed)
