"""Reads the hierarchy's inputs from the graph, and writes and reads back its edges."""

from collections import defaultdict
from collections.abc import Sequence

from scipy import sparse

from kg.corrections.records import Corrections, read_corrections
from kg.graph.connection import Graph
from kg.graph.subgraph import (
    Concepts,
    read_broader,
    read_concepts,
    read_papers,
    read_subjects,
    read_tags,
)
from kg.hierarchy.build import Frame, Hierarchy, assemble
from kg.hierarchy.entity_types import Encode
from kg.hierarchy.material import Edge, Material, Overlap, Pair
from kg.hierarchy.statements import CUES
from kg.hierarchy.topics import MIN_COVERAGE

_MOST_ABSTRACTS = 200_000


def read_material(
    graph: Graph,
    concepts: Concepts,
    encode: Encode,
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
        overlaps=read_overlaps(graph, concepts, min_coverage),
        abstracts=[row["abstract"] for row in abstracts],
    )


def read_overlaps(graph: Graph, concepts: Concepts, min_coverage: float) -> dict[Pair, Overlap]:
    overlaps = {}
    for row in graph.stream(
        "hierarchy/relative_coverage",
        children=concepts.ids,
        only_parent=None,
        min_coverage=min_coverage,
    ):
        if (parent := concepts.position.get(row["parent"])) is not None:
            columns = row["children"], row["shared"], row["coverage"], row["relative_coverage"]
            for child, shared, coverage, relative in zip(*columns, strict=True):
                # The server adds in any order, and the last digits must not decide a tie.
                overlap = Overlap(shared, round(coverage, 9), round(relative, 9))
                overlaps[concepts.position[child], parent] = overlap
    return overlaps


def read_given(graph: Graph, concepts: Concepts) -> list[Pair]:
    children, parents = read_broader(graph, concepts).nonzero()
    pairs = zip(children.tolist(), parents.tolist(), strict=True)
    return sorted((child, parent) for child, parent in pairs if child != parent)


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
        Edge(place[child], place[parent], kind, 1.0, ("correction: accepted by a person",))
        for (child, parent), kind in corrections.accepted_edges.items()
        if child in place and parent in place
    ]
    in_thesaurus = {concept for pair in given for concept in pair}
    seeded = [
        Edge(child, place[parent], "broader", 1.0, ("seeds: the seed list gives this parent",))
        for child, parents in enumerate(concepts.seed_parents)
        for parent in parents
        if parent in place and child not in in_thesaurus and (child, place[parent]) not in rejected
    ]
    disciplines = {concept for concept, level in enumerate(concepts.seed_levels) if level == 0}
    settled = in_thesaurus | disciplines | {edge.child for edge in seeded}
    return Frame(given, accepted + seeded, rejected, settled)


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
    learned = [e for e in read_edges(graph, concepts) if not e.evidence[0].startswith("correction")]
    write_hierarchy(graph, concepts, assemble(learned, frame))
