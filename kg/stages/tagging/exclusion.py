"""The parts of a thesaurus that are not for tagging."""

from collections import defaultdict
from collections.abc import Sequence

from kg.errors import NotFoundError
from kg.graph.connection import Graph
from kg.graph.lookup import find_concept
from kg.graph.subgraph import Concepts, read_given
from kg.ingest.vocabulary import read_vocabularies
from kg.support.dag import reachable

_HOLDERS = ("inScheme", "http://www.w3.org/1999/02/22-rdf-syntax-ns#type")


def find_part(graph: Graph, term: str) -> str:
    """Find the id of a collection, scheme or type, or else of the concept atop a branch."""
    if term in _members(graph):
        return term
    for id, statements in read_vocabularies(graph)[1].items():
        names = (text for key, text, _ in statements if key.lower().endswith(("label", "title")))
        if term.casefold() in map(str.casefold, names):
            return id
    try:
        return find_concept(graph, term).id
    except NotFoundError as error:
        raise NotFoundError(f"{error} Nor is a collection, a scheme or a type.") from None


def excluded_concepts(graph: Graph, concepts: Concepts, parts: Sequence[str]) -> list[int]:
    if not parts:
        return []
    members, children = _members(graph), defaultdict[str, set[str]](set)
    for child, parent in read_given(graph, concepts):
        children[concepts.ids[parent]].add(concepts.ids[child])
    ids = {id for part in parts for id in reachable(part, members if part in members else children)}
    return sorted({concepts.position[id] for id in (*ids, *parts) if id in concepts.position})


def _members(graph: Graph) -> defaultdict[str, set[str]]:
    vocabulary, groups = read_vocabularies(graph)
    members: defaultdict[str, set[str]] = defaultdict(set)
    for id, statements in groups.items():
        members[id].update(value for property, value, _ in statements if property == "member")
    for id, concept in vocabulary.items():
        for property, value, _ in concept.statements or ():
            if property in _HOLDERS:
                members[value].add(id)
    return members
