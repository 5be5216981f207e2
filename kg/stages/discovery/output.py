"""Reads what the graph already holds of concepts, and replaces discovery's part of it."""

from dataclasses import dataclass
from typing import Any

from kg.corrections.apply import apply_corrections
from kg.corrections.records import Corrections, read_corrections
from kg.graph.connection import Graph
from kg.importers.records import MESH
from kg.stages.discovery.identity import Concept, Register


@dataclass(frozen=True)
class Existing:
    register: Register
    corrections: Corrections
    has_vocabulary: bool  # other than the headings inside papers' records
    has_terms: bool
    replaceable: set[str]  # discovered earlier, and nobody relies on them


def read_existing(graph: Graph) -> Existing:
    vocabulary = graph.read("discovery/vocabulary", mesh=MESH)
    earlier = graph.read("discovery/earlier")
    corrections = read_corrections(graph)
    relied_on = {
        snapshot.id
        for record in corrections.records
        if record.action != "reject"
        for snapshot in record.snapshots
    } - corrections.rejected_concepts
    imported = (
        Concept(row["id"], row["name"], row["synonyms"], row["scheme"], "vocabulary")
        for row in vocabulary
        if not row["deprecated"]
    )
    return Existing(
        Register(imported, {row["id"] for row in earlier} | corrections.rejected_concepts),
        corrections,
        has_vocabulary=not all(row["heading"] for row in vocabulary),
        has_terms=any(row["source"] in ("corpus", "keyword") for row in earlier),
        replaceable={row["id"] for row in earlier if not row["is_subject"]} - relied_on,
    )


def findings(existing: Existing) -> list[Concept]:
    """What this run has to say about concepts, after people's corrections."""
    concepts, corrections = existing.register.concepts, existing.corrections
    for old, new in corrections.merged.items():
        if old in concepts and new in concepts and concepts[new].seed_level is None:
            heir, seed = concepts[new], concepts[old]
            heir.seed_level, heir.seed_parents = seed.seed_level, seed.seed_parents
    for concept in concepts.values():
        parents = {*map(corrections.resolve, concept.seed_parents)} - {concept.id}
        concept.seed_parents = sorted(parents - corrections.rejected_concepts)
        if concept.id in corrections.accepted_concepts and concept.source != "vocabulary":
            concept.confidence = 1.0
            concept.evidence = ["accepted by a correction", *concept.evidence]
    return [
        concept
        for concept in concepts.values()
        if concept.id not in corrections.rejected_concepts
        and (concept.evidence or concept.seed_level is not None)
    ]


def write_concepts(
    graph: Graph, concepts: list[Concept], titles: list[str], replaceable: set[str]
) -> None:
    gone = sorted(replaceable - {concept.id for concept in concepts})
    graph.drain("discovery/untag", ids=gone)
    graph.write_rows("discovery/delete", ({"id": concept} for concept in gone))
    graph.write("discovery/reset")
    graph.write_rows("discovery/write", (_row(concept, titles) for concept in concepts))
    apply_corrections(graph)


def _row(concept: Concept, titles: list[str]) -> dict[str, Any]:
    properties: dict[str, Any] = {
        "confidence": concept.confidence,
        "evidence": concept.evidence,
        "seed_level": concept.seed_level,
        "seed_parents": concept.seed_parents or None,
    }
    if concept.source != "vocabulary":
        properties |= {
            key: getattr(concept, key) for key in ("name", "synonyms", "scheme", "source")
        }
    page = None if concept.page is None else titles[concept.page]
    return {"id": concept.id, "properties": properties, "page": page}
