"""The stored hierarchy as a reader wants it: a tree, and the reasons for one edge."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kg.corrections.records import read_corrections
from kg.graph.connection import Graph
from kg.graph.hierarchy import read_edges
from kg.graph.subgraph import read_concepts, read_given
from kg.stages.hierarchy import store
from kg.stages.hierarchy.topics import describe
from kg.support.dag import reachable

_MEANINGS = {"broader": "is a kind of", "topic": "is studied under"}


class Branch(NamedTuple):
    depth: int
    concept: str
    name: str
    kind: str  # of the edge to the row above it; "given" for a thesaurus's
    papers: int


def branches(graph: Graph, top: str | None, depth: int) -> list[Branch]:
    """Depth first, the largest subtree first. A concept stands under each of its parents."""
    concepts = read_concepts(graph)
    kinds: dict[tuple[int, int], str] = {e[:2]: e.kind for e in read_edges(graph, concepts)}
    kinds |= dict.fromkeys(read_given(graph, concepts), "given")
    children: defaultdict[int, set[int]] = defaultdict(set)
    for child, parent in kinds:
        children[parent].add(child)
    if top is None:
        tops = children.keys() - {child for child, _ in kinds}
    else:
        tops = {concepts.position[top]} if top in concepts.position else set()
    shown = layer = tops
    for _ in range(min(depth, len(concepts))):
        layer = {child for parent in layer for child in children[parent]} - shown
        shown = shown | layer
    ids = [concepts.ids[concept] for concept in shown]
    papers = {row["id"]: row["papers"] for row in graph.read("hierarchy/paper_counts", ids=ids)}
    order = {
        c: (-len(reachable(c, children)), -papers[concepts.ids[c]], concepts.names[c], c)
        for c in shown
    }

    def walk(path: tuple[int, ...], members: set[int]) -> Iterator[Branch]:
        for member in sorted(members.difference(path), key=order.__getitem__):
            id = concepts.ids[member]
            kind = kinds[member, path[-1]] if path else ""
            yield Branch(len(path), id, concepts.names[member], kind, papers[id])
            if len(path) < depth:
                yield from walk((*path, member), children[member])

    return list(walk((), tops))


def reasons(graph: Graph, child: str, parent: str) -> Iterator[tuple[str, str]]:
    """Whether the one is under the other, and the evidence, as sorts and sentences."""
    [pair] = graph.read("hierarchy/pair", child=child, parent=parent)
    if pair["given"]:
        yield "edge", "given: the imported thesaurus says so"
    elif edge := pair["edge"]:
        yield "edge", f"{edge['kind']} ({_MEANINGS[edge['kind']]}), score {edge['score']:.2f}"
        for evidence in edge["evidence"]:
            sort, _, sentence = evidence.partition(": ")
            if sort != "subsumption":  # counted afresh below
                yield sort, sentence
    elif pair["path"]:
        yield "edge", "indirect: " + " → ".join(pair["path"])
    else:
        yield "edge", "none: it runs the other way" if pair["reversed"] else "none"
    if (child, parent) in read_corrections(graph).rejected_edges:
        yield "correction", "rejected by a person"
    overlap = store.read_overlaps(graph, [child, parent], 1, 0).get((0, 1))
    yield "subsumption", describe(overlap) if overlap else "they share no paper"
    for title in pair["titles"]:
        yield "shared paper", title
