"""The concepts and their hierarchy as SKOS, in Turtle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import BinaryIO
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from kg.graph.hierarchy import read_edges
from kg.graph.subgraph import Concepts, read_concepts, read_given
from kg.support.dag import Pair
from kg.workspace import Workspace

SKOS = "http://www.w3.org/2004/02/skos/core#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")


def write(workspace: Workspace, stream: BinaryIO) -> None:
    """Given and learned edges alike become skos:broader, which covers both kinds."""
    with workspace.reading(optional=("discover", "hierarchy")) as graph:
        concepts = read_concepts(graph)
        pairs = {*read_given(graph, concepts), *(edge[:2] for edge in read_edges(graph, concepts))}
        notations = {row["id"]: row["notations"] for row in graph.read("hierarchy/notations")}
    triples = _triples(concepts, pairs, notations)
    serialize(triples, stream, RdfFormat.TURTLE, prefixes={"skos": SKOS, "rdfs": RDFS})


def _triples(
    concepts: Concepts, pairs: Set[Pair], notations: Mapping[str, Sequence[str]]
) -> Iterator[Triple]:
    nodes = [_node(id) for id in concepts.ids]
    parents: defaultdict[int, list[NamedNode]] = defaultdict(list)
    children: defaultdict[int, list[NamedNode]] = defaultdict(list)
    for child, parent in sorted(pairs):
        parents[child].append(nodes[parent])
        children[parent].append(nodes[child])
    # Learned edges cross schemes, and SKOS tools expect a file to hold one.
    schemes = set(concepts.schemes)
    title = schemes.pop() if len(schemes) == 1 else "concepts"
    scheme = _node(title)
    yield Triple(scheme, _TYPE, _skos("ConceptScheme"))
    yield Triple(scheme, NamedNode(RDFS + "label"), Literal(title))
    for concept, node in enumerate(nodes):
        if not parents[concept]:
            yield Triple(scheme, _skos("hasTopConcept"), node)
    for concept, node in enumerate(nodes):
        name = concepts.names[concept]
        facts: dict[str, Sequence[str | NamedNode]] = {
            "prefLabel": [name],
            "altLabel": sorted(set(concepts.synonyms[concept]) - {name, ""}),
            "definition": [text]
            if (text := " ".join(concepts.definitions[concept].split()))
            else [],
            "notation": sorted(notations.get(concepts.ids[concept], ())),
            "inScheme": [scheme],
            "topConceptOf": [] if parents[concept] else [scheme],
            "broader": parents[concept],
            "narrower": children[concept],
        }
        yield Triple(node, _TYPE, _skos("Concept"))
        for field, values in facts.items():
            for value in values:
                yield Triple(
                    node, _skos(field), Literal(value) if isinstance(value, str) else value
                )


def _skos(name: str) -> NamedNode:
    return NamedNode(SKOS + name)


def _node(id: str) -> NamedNode:
    """An id that is no IRI is percent-encoded, in the way that kg's importer undoes."""
    prefix, colon, rest = id.partition(":")
    if colon and prefix in ("term", "wiki"):
        return NamedNode(f"{prefix}:{quote(rest, safe='')}")
    try:
        return NamedNode(id)
    except ValueError:
        return NamedNode(f"kg:{quote(id, safe='')}")
