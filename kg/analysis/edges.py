"""Says why one concept lies under another."""

from collections.abc import Iterator

from kg.corrections.records import read_corrections
from kg.errors import InputError
from kg.graph.connection import Graph
from kg.stages.hierarchy import store
from kg.stages.hierarchy.topics import describe

_MEANINGS = {"broader": "is a kind of", "topic": "is studied under"}


def reasons(graph: Graph, child: str, parent: str) -> Iterator[tuple[str, str]]:
    """Say whether the one is under the other, and give the evidence, as sorts and sentences."""
    if child == parent:
        raise InputError("The child and the parent are one concept.")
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
