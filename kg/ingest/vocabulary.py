"""Reads back what the vocabularies' files said of their concepts."""

from kg.graph.connection import Graph
from kg.importers.records import Concept, Statement
from kg.ingest.merging import merged_concept
from kg.ingest.source_records import decode

Groups = dict[str, tuple[Statement, ...]]


def read_vocabularies(graph: Graph) -> tuple[dict[str, Concept], Groups]:
    """Return the concepts that no correction has retired, and the schemes and collections."""
    concepts: dict[str, Concept] = {}
    groups: Groups = {}
    for row in graph.stream("ingest/concept_sources"):
        sources = decode(row["sources"], Concept)
        for source in sources:
            groups |= source.record.groups or {}
        if not row["is_retired"]:
            concepts[row["id"]] = merged_concept(sources)
    return concepts, groups
