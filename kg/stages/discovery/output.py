"""Reads what the graph already holds of concepts, and replaces discovery's part of it."""

from dataclasses import dataclass
from typing import Any

from kg.corrections.apply import apply_corrections
from kg.corrections.records import Corrections, read_corrections, read_stored_concepts
from kg.graph.connection import Graph
from kg.graph.retiring import reinstate_concepts
from kg.stages.discovery.identity import Concept, Register


@dataclass(frozen=True)
class Existing:
    """What the graph holds of concepts before a run."""

    register: Register
    corrections: Corrections
    has_vocabulary: bool  # other than the headings inside papers' records
    terms: list[str]  # the names of the replaceable ones that were mined, the most used first
    replaceable: set[str]  # discovered earlier, and nobody relies on them
    found_pages: int  # how many of those were found among the pages


def read_existing(graph: Graph) -> Existing:
    stored, earlier = [], []
    if graph.holds("Concept", "RetiredConcept"):
        stored, earlier = read_stored_concepts(graph), graph.read("discovery/earlier")
    vocabulary = [concept for concept in stored if concept.source == "vocabulary"]
    corrections = read_corrections(graph)
    imported = (
        Concept(c.id, c.name, list(c.synonyms), c.scheme, c.source)
        for c in vocabulary
        if not c.deprecated
    )
    replaceable = {row["id"] for row in earlier if not row["is_subject"]}
    replaceable -= corrections.relied_on.keys()
    terms = {row["id"]: row["name"] for row in earlier if row["source"] in ("corpus", "keyword")}
    return Existing(
        Register(imported, {row["id"]: row["name"] for row in earlier}, corrections),
        corrections,
        has_vocabulary=any(concept.in_vocabulary for concept in vocabulary),
        terms=[name for id, name in terms.items() if id in replaceable],
        replaceable=replaceable,
        found_pages=sum(r["source"] == "wikipedia" and r["id"] in replaceable for r in earlier),
    )


def findings(existing: Existing) -> list[Concept]:
    """Return what this run has to say about concepts, after people's corrections."""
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
    reinstate_concepts(graph)
    if graph.holds("Concept"):
        graph.drain("discovery/untag", ids=gone)
        graph.write_rows("discovery/delete", ({"id": concept} for concept in gone))
        graph.write("discovery/reset")
    graph.write_rows("discovery/write", (_row(concept, titles) for concept in concepts))
    if graph.holds("Page"):
        graph.write("discovery/describe")
    apply_corrections(graph)


def _row(concept: Concept, titles: list[str]) -> dict[str, Any]:
    properties: dict[str, Any] = {
        "confidence": concept.confidence,
        "evidence": concept.evidence,
        "seed_level": concept.seed_level,
        "seed_parents": concept.seed_parents or None,
        "_page_type": concept.page_type or None,
    }
    if concept.source != "vocabulary":
        properties |= {
            key: getattr(concept, key) for key in ("name", "synonyms", "scheme", "source")
        }
    page = None if concept.page is None else titles[concept.page]
    return {"id": concept.id, "properties": properties, "page": page}
