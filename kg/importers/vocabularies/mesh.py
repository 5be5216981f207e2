"""MeSH's descriptors in the National Library of Medicine's own XML."""

from collections.abc import Iterator

from msgspec.structs import replace

from kg.importers.records import MESH, Concept, Item, Skipped
from kg.importers.source import Source
from kg.importers.values import unique
from kg.importers.xml_files import elements, text_at, text_of

_GEOGRAPHICAL = "4"


def read(source: Source) -> Iterator[Item]:
    concepts = []
    for place, record in elements(source, {"DescriptorRecord"}):
        id, name = text_at(record, "DescriptorUI"), text_at(record, "DescriptorName/String")
        if not (id and name):
            yield Skipped(place, "it has no DescriptorUI or no name")
            continue
        # A permuted term only has the same words in another order or number.
        terms = (t for t in record.iter("Term") if t.get("IsPermutedTermYN") != "Y")
        concepts.append(
            Concept(
                MESH + id,
                name,
                MESH,
                synonyms=tuple(sorted({text_at(term, "String") for term in terms} - {name, ""})),
                definition=text_at(
                    record, "ConceptList/Concept[@PreferredConceptYN='Y']/ScopeNote"
                ),
                notations=unique(map(text_of, record.findall("TreeNumberList/TreeNumber"))),
                is_place=record.get("DescriptorClass") == _GEOGRAPHICAL or None,
            )
        )
    at = {number: concept.id for concept in concepts for number in concept.notations or ()}
    for concept in concepts:
        above = (at.get(number.rpartition(".")[0]) for number in concept.notations or ())
        yield replace(concept, broader=unique(above))
