"""Reads the hierarchy's inputs from the graph, and writes and reads back its edges."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from scipy import sparse

from kg.corrections.records import Corrections, read_corrections
from kg.graph.connection import Graph
from kg.graph.subgraph import (
    Concepts,
    read_concepts,
    read_given,
    read_papers,
    read_subjects,
    read_tags,
)
from kg.stages.hierarchy.build import Frame, Hierarchy, assemble
from kg.stages.hierarchy.entity_types import Encode
from kg.stages.hierarchy.material import Edge, Kind, Material, Overlap
from kg.stages.hierarchy.statements import CUES
from kg.stages.hierarchy.topics import MIN_COVERAGE, MIN_PAPERS
from kg.support.dag import Pair

_MOST_ABSTRACTS = 200_000
_LINKS_PER_QUERY = 50_000  # bounds what the server holds in its heap
_ACCEPTED = "correction: accepted by a person"


def read_material(
    graph: Graph,
    concepts: Concepts,
    encode: Encode,
    min_papers: int = MIN_PAPERS,
    min_coverage: float = MIN_COVERAGE,
) -> Material:
    papers = read_papers(graph, abstracts=False)
    labels = read_subjects(graph, papers, concepts) + read_tags(graph, papers, concepts)
    abstracts = graph.read("hierarchy/abstracts", cues=list(CUES), limit=_MOST_ABSTRACTS)
    return Material(
        names=concepts.names,
        synonyms=concepts.synonyms,
        definitions=concepts.definitions,
        vocabularies=[
            scheme if source == "vocabulary" else ""
            for scheme, source in zip(concepts.schemes, concepts.sources, strict=True)
        ],
        seed_levels=concepts.seed_levels,
        labels=sparse.csr_array(labels).sign(),
        encode=encode,
        overlaps=read_overlaps(graph, concepts.ids, min_papers, min_coverage),
        abstracts=[row["abstract"] for row in abstracts],
    )


def read_overlaps(
    graph: Graph, ids: Sequence[str], min_papers: int, min_coverage: float
) -> dict[Pair, Overlap]:
    """Equation 3 between the concepts, by their places in `ids`, for children on enough papers."""
    place = {id: index for index, id in enumerate(ids)}
    counts = graph.read("hierarchy/paper_counts", ids=list(ids))
    totals = {row["id"]: row["weight"] for row in counts if row["papers"]}
    batches: defaultdict[int, list[str]] = defaultdict(list)
    links = 0
    for row in counts:
        if row["papers"] >= min_papers:
            links += row["papers"]
            batches[links // _LINKS_PER_QUERY].append(row["id"])
    overlaps = {}
    for children in batches.values():
        for row in graph.stream(
            "hierarchy/relative_coverage",
            children=children,
            totals=totals,
            min_coverage=min_coverage,
        ):
            for parent, shared, coverage, relative in row["overlaps"]:
                # The server adds in any order, and the last digits must not decide a tie.
                overlap = Overlap(shared, round(coverage, 9), round(relative, 9))
                overlaps[place[row["child"]], place[parent]] = overlap
    return overlaps


def read_edges(graph: Graph, concepts: Concepts) -> list[Edge]:
    """The stored CHILD_OF edges, best first. Those of a merged concept count for its target."""
    place = concepts.position
    return [
        Edge(place[child], place[parent], kind, score, tuple(evidence))
        for child, parent, kind, score, evidence in (
            r["edge"] for r in graph.read("hierarchy/edges")
        )
        if child in place and parent in place and place[child] != place[parent]
    ]


def frame_of(concepts: Concepts, given: Sequence[Pair], corrections: Corrections) -> Frame:
    place = concepts.position
    rejected = {
        (place[child], place[parent])
        for child, parent in corrections.rejected_edges
        if child in place and parent in place
    }
    accepted = [
        Edge(place[child], place[parent], cast(Kind, kind), 1.0, (_ACCEPTED,))
        for (child, parent), kind in corrections.accepted_edges.items()
        if child in place and parent in place
    ]
    has_given = {child for child, _ in given}
    seeded = [
        Edge(child, place[parent], "broader", 1.0, ("seeds: the seed list gives this parent",))
        for child, parents in enumerate(concepts.seed_parents)
        for parent in parents
        if parent in place and child not in has_given and (child, place[parent]) not in rejected
    ]
    disciplines = {concept for concept, level in enumerate(concepts.seed_levels) if level == 0}
    settled = has_given | disciplines | {edge.child for edge in seeded}
    tops = {parent for _, parent in given} - has_given
    fields = {concept for concept, level in enumerate(concepts.seed_levels) if level is not None}
    return Frame(given, accepted + seeded, rejected, settled, tops, fields)


def write_hierarchy(graph: Graph, concepts: Concepts, hierarchy: Hierarchy) -> None:
    clear_hierarchy(graph)
    ids = concepts.ids
    parents: defaultdict[int, list[str]] = defaultdict(list)
    for edge in sorted(hierarchy.edges, key=lambda edge: (-edge.score, edge.parent)):
        parents[edge.child].append(concepts.names[edge.parent])
    edges = (
        {
            "child": ids[child],
            "parent": ids[parent],
            "kind": kind,
            "score": round(score, 4),
            "evidence": list(evidence),
        }
        for child, parent, kind, score, evidence in hierarchy.edges
    )
    graph.write_rows("hierarchy/write_edges", edges)
    levels = (
        {"id": ids[concept], "level": level, "parents": parents[concept]}
        for concept, level in hierarchy.levels.items()
    )
    graph.write_rows("hierarchy/write_levels", levels)


def clear_hierarchy(graph: Graph) -> None:
    graph.drain("hierarchy/delete_edges")
    graph.drain("hierarchy/delete_levels")


def amend_hierarchy(graph: Graph) -> None:
    """Fit the stored edges around the corrections, without looking for new ones."""
    concepts = read_concepts(graph)
    frame = frame_of(concepts, read_given(graph, concepts), read_corrections(graph))
    learned = [e for e in read_edges(graph, concepts) if _ACCEPTED not in e.evidence]
    write_hierarchy(graph, concepts, assemble(learned, frame))
