"""Keeps corrections with their concepts when vocabularies come and go, and ids change."""

from collections.abc import Sequence

from msgspec.structs import replace

from kg.corrections.records import Correction, Snapshot, read_stored_concepts
from kg.graph.connection import Graph
from kg.text.names import NameIndex


def follow_concepts(graph: Graph, records: Sequence[Correction]) -> tuple[Correction, ...]:
    """The corrections with the ids that their concepts have now, or marked as lapsed."""
    ids = {id for record in records for id in record.ids}
    stored = {concept.id: concept for concept in read_stored_concepts(graph, ids)}
    if not all(id in stored and stored[id].in_vocabulary for id in ids):
        stored = {concept.id: concept for concept in read_stored_concepts(graph)}
    in_use = [concept for concept in stored.values() if not concept.deprecated]
    imported = NameIndex(concept for concept in in_use if concept.source == "vocabulary")
    discovered = NameIndex(concept for concept in in_use if concept.source != "vocabulary")
    new_names = {r.snapshots[0].id: r.value for r in records if r.action == "rename"}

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
        if not record.ids:
            followed.append(record)
            continue
        now = [current(*pair) for pair in zip(record.ids, record.snapshots, strict=True)]
        concept, other = now[0] or record.concept, now[-1] or record.ids[-1]
        # As with subjects, a deprecated heading's papers count for its successor.
        if record.paper and concept in stored and len({*stored[concept].successors}) == 1:
            concept = stored[concept].successors[0]
        followed.append(
            replace(
                record,
                concept=concept,
                parent=record.parent and other,
                value=other if record.action == "merge" else record.value,
                lapsed=None in now,
            )
        )
    return tuple(followed)
