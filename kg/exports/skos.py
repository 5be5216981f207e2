"""The concepts and their hierarchy as SKOS, in Turtle.

An imported concept has what its file said of it, and what people corrected. What kg alone would
add to a thesaurus is a proposal, and goes into a file of its own.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import BinaryIO
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from kg.corrections.records import Corrections, read_corrections
from kg.graph.connection import Graph
from kg.graph.hierarchy import read_edges
from kg.graph.subgraph import Concepts, read_concepts, read_given, read_language
from kg.importers.records import LABELS, Concept, Statement
from kg.importers.values import clean
from kg.importers.vocabularies.skos import DEPRECATED, HIERARCHY, RDFS, REPLACED_BY, SKOS, TYPE, XL
from kg.ingest.vocabulary import read_vocabularies
from kg.text.languages import ENGLISH, language_code
from kg.workspace import Workspace

Resources = defaultdict[str, set[Statement]]

log = logging.getLogger(__name__)


def write(workspace: Workspace, stream: BinaryIO, proposals: bool = False) -> None:
    with workspace.reading(optional=("discover", "hierarchy")) as graph:
        corrections = read_corrections(graph)
        settled, proposed = _resources(graph, read_concepts(graph), corrections)
    if proposed and not proposals:
        log.info("kg's own additions to the thesaurus are left out. --proposals writes them.")
    triples = _triples(proposed if proposals else settled, corrections)
    serialize(triples, stream, RdfFormat.TURTLE, prefixes={"skos": SKOS, "rdfs": RDFS})


def _resources(
    graph: Graph, concepts: Concepts, corrections: Corrections
) -> tuple[Resources, Resources]:
    """Return what is settled, and what is proposed."""
    records, groups = read_vocabularies(graph)
    settled: Resources = defaultdict(set, {id: {*said} for id, said in groups.items()})
    proposed: Resources = defaultdict(set)
    ids, usual = concepts.ids, read_language(graph)
    imported = {
        id for id, source in zip(ids, concepts.sources, strict=True) if source == "vocabulary"
    }
    chosen = {
        id for r in corrections.standing if r.action != "reject" and not r.model for id in r.ids
    }
    evidence = {row["concept"]: row["evidence"] for row in graph.read("discovery/concepts")}
    pages = {row["concept"]: row["wikipedia"] for row in graph.read("export/concepts")}
    for place, id in enumerate(ids):
        language = concepts.languages.get(place, usual if id in imported else ENGLISH)
        described = _described(concepts, place, records.get(id), language)
        described |= {(RDFS + "seeAlso", page, None) for page in [pages.get(id)] if page}
        if records and id not in imported and id not in chosen:
            proposed[id] = described | {("editorialNote", e, ENGLISH) for e in evidence.get(id, ())}
        else:
            settled[id] = described
    for said in settled.values():  # a link to another file's concept may have been corrected
        said -= {s for s in said if s[0] in HIERARCHY and s[1] in concepts.position}
    for id in records.keys() - concepts.position.keys():
        settled[id] = _withdrawn(records[id])

    pairs = [(ids[child], ids[parent]) for child, parent in read_given(graph, concepts)]
    for edge in read_edges(graph, concepts):
        pair = child, parent = ids[edge.child], ids[edge.parent]
        if pair in corrections.accepted_edges or not (records or imported & {*pair}):
            pairs.append(pair)
        else:
            reasons = "; ".join(edge.evidence)
            note = f"Under {concepts.names[edge.parent]} ({edge.kind}, {edge.score:.2f}): {reasons}"
            proposed[child] |= {("broader", parent, None), ("editorialNote", note, ENGLISH)}
    for child, parent in pairs:
        settled[child].add(("broader", parent, None))
        settled[parent].add(("narrower", child, None))
    _add_scheme(settled, concepts, groups.keys())
    return settled, proposed


def _described(
    concepts: Concepts, place: int, record: Concept | None, language: str
) -> set[Statement]:
    said = {(TYPE, SKOS + "Concept", None), *((record and record.statements) or ())}
    name, properties = concepts.names[place], {property for property, _, _ in said}
    if not any(kind == "prefLabel" and clean(text) == name for kind, text, _ in said):
        for old in [
            s for s in said if s[0] in LABELS and language_code(s[2] or language) == language
        ]:
            if old[0] == "prefLabel" or clean(old[1]) == name:  # it has been renamed
                said.remove(old)
        said -= {each for each in said if each[0] == XL + "prefLabel"}
        said.add(("prefLabel", name, language))
    known = {clean(text) for kind, text, _ in said if kind in LABELS} | {""}
    said |= {("altLabel", text, language) for text in {*concepts.synonyms[place]} - known}
    text = clean(concepts.definitions[place])
    if text and not properties & {"definition", "scopeNote"}:
        said.add(("definition", text, language))
    if record and "notation" not in properties:
        said |= {("notation", mark, "") for mark in record.notations or ()}
    return said


def _withdrawn(record: Concept) -> set[Statement]:
    successors = ((REPLACED_BY, id, None) for id in record.successors or ())
    said = {*successors, *(record.statements or ())}
    if record.name != record.id and not any(each[0].lower().endswith("label") for each in said):
        said.add(("prefLabel", record.name, record.language or ""))
    if not any(property == DEPRECATED for property, _, _ in said):
        said.add((DEPRECATED, "true", "^^http://www.w3.org/2001/XMLSchema#boolean"))
    return said | {("broader", id, None) for id in record.broader or ()}


def _add_scheme(resources: Resources, concepts: Concepts, groups: Iterable[str]) -> None:
    """Put the concepts whose file named no scheme into one, since edges cross schemes."""
    names, stated = set(concepts.schemes), {*groups}
    scheme = names.pop() if len(names) == 1 else "concepts"
    for id in (id for id in concepts.ids if id in resources):
        properties = {property for property, _, _ in resources[id]}
        if not properties & {"inScheme", "topConceptOf"}:
            resources[id].add(("inScheme", scheme, None))
            if scheme not in stated:
                resources[scheme] |= {
                    (TYPE, SKOS + "ConceptScheme", None),
                    (RDFS + "label", scheme, ""),
                }
                if "broader" not in properties:
                    resources[id].add(("topConceptOf", scheme, None))
                    resources[scheme].add(("hasTopConcept", id, None))


def _triples(resources: Mapping[str, set[Statement]], corrections: Corrections) -> Iterator[Triple]:
    """Yield the triples. A link follows a merge, and one to a rejected concept is dropped."""
    merged, rejected = corrections.merged, corrections.rejected_concepts
    for id in sorted(resources, key=lambda id: _node(id).value):
        triples = set()
        for property, value, tag in resources[id]:
            predicate = _iri(property if ":" in property else SKOS + property)
            if tag is None:
                target = merged.get(value, value)
                if target != id and target not in rejected:
                    triples.add(Triple(_node(id), predicate, _node(target)))
            else:
                triples.add(Triple(_node(id), predicate, _literal(value, tag)))
        yield from sorted(triples, key=str)


def _literal(text: str, tag: str) -> Literal:
    try:
        if tag.startswith("^^"):
            return Literal(text, datatype=NamedNode(tag[2:]))
        return Literal(text, language=tag or None)
    except ValueError:  # the importer is lenient
        return Literal(text)


def _node(id: str) -> NamedNode | BlankNode:
    return BlankNode(id[2:]) if re.fullmatch(r"_:b[0-9a-fn]+", id) else _iri(id)


def _iri(id: str) -> NamedNode:
    """Return an id's node. One that is no IRI is percent-encoded, which kg's importer undoes."""
    prefix, colon, rest = id.partition(":")
    if colon and prefix in ("term", "wiki"):
        return NamedNode(f"{prefix}:{quote(rest, safe='')}")
    try:
        return NamedNode(id)
    except ValueError:
        return NamedNode(f"kg:{quote(id, safe='')}")
