"""SKOS vocabularies, OWL's class trees and MeSH RDF, in Turtle, N-Triples, RDF/XML or JSON-LD."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

import pyoxigraph
from pyoxigraph import Literal, RdfFormat

from kg.importers.identifiers import OWN_PREFIXES, concept_id
from kg.importers.records import LABELS, MESH, Concept, Item, Note, Skipped, Statement
from kg.importers.source import Source
from kg.importers.values import clean, unique
from kg.importers.xml_files import elements
from kg.text.languages import language_code

SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
_DCT = "http://purl.org/dc/terms/"
_MESH = MESH + "vocab#"
_OBO = "http://purl.obolibrary.org/obo/"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_CLASSES = {"http://www.w3.org/2002/07/owl#Class", RDFS + "Class"}
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
REPLACED_BY = _DCT + "isReplacedBy"
_STRING = "http://www.w3.org/2001/XMLSchema#string"
# Corrections change the hierarchy, so an export writes it from the graph.
HIERARCHY = ("broader", "narrower")
_FIELDS = {
    TYPE: "type",
    RDFS + "label": "label",
    DEPRECATED: "deprecated",
    REPLACED_BY: "successor",
    XL + "literalForm": "form",
    **{space + "prefLabel": "name" for space in (SKOS, XL)},
    **{space + kind: "synonym" for space in (SKOS, XL) for kind in ("altLabel", "hiddenLabel")},
    **{SKOS + field: field for field in ("definition", "scopeNote", "notation", "broader")},
    SKOS + "inScheme": "scheme",
    SKOS + "topConceptOf": "scheme",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#value": "form",
    RDFS + "subClassOf": "superclass",
    RDFS + "comment": "comment",
    "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym": "synonym",
    _OBO + "IAO_0000115": "definition",
    _OBO + "IAO_0100001": "successor",
    _MESH + "broaderDescriptor": "broader",
    _MESH + "treeNumber": "notation",
    _MESH + "scopeNote": "scopeNote",
    _MESH + "prefLabel": "form",
    _MESH + "preferredConcept": "meaning",
    _MESH + "concept": "other_meaning",
    _MESH + "active": "active",
    **{_MESH + kind: "term" for kind in ("preferredTerm", "term")},
}
_INVERSES = {
    SKOS + "narrower": "broader",
    SKOS + "hasTopConcept": "scheme",
    _DCT + "replaces": "successor",
}
_OTHER_THINGS = re.compile(r"(?:ConceptScheme|Collection|#Label|Property|Ontology)$")
_PLACES = re.compile(
    r"(?:Geographic|GeographicalDescriptor|GeographicName|Place|AdministrativeUnit)$"
)

# A value is its text and its language: "" if untagged, None for a link to another resource.
Value = tuple[str, str | None]
Facts = dict[str, list[Value]]
Resources = dict[str, Facts]


def read(source: Source) -> Iterator[Item]:
    resources, said = _resources(source)
    language = source.options.language.lower()
    concepts = {id: facts for id, facts in resources.items() if _is_concept(facts)}
    # A thesaurus declares a few classes for its structure, and an ontology may have a few terms.
    classes = _classes(resources)
    for type, _ in (type for facts in concepts.values() for type in facts.get("type", ())):
        classes.pop(type, None)
    is_thesaurus = len(concepts) > len(classes)
    if not is_thesaurus:
        concepts = _descriptors(resources) or classes | concepts
    schemes = Counter(s for facts in concepts.values() for s, _ in facts.get("scheme", ()))
    # Some thesauri put each concept in a sub-scheme too, or leave a few out of any.
    main_scheme = max(sorted(schemes), key=schemes.__getitem__, default=None)
    foreign, tags = 0, {tag for id in concepts for tag in _label_tags(said.get(id, ()))}
    tags |= {tag for facts in resources.values() for _, tag in facts.get("form", ()) if tag}
    others = {
        id: own
        for id, own in said.items()
        if id not in concepts and (is_thesaurus or any(map(_is_of_group, own)))
    }
    for id in [id for id, facts in concepts.items() if not _is_usable(resources, id, facts)]:
        del concepts[id]
        yield Skipped(id, "the concept has no URI or no label")
    for place, (id, facts) in enumerate(concepts.items(), 1):
        names = _texts(resources, facts.get("name") or facts.get("label", ()))
        own = [s for s in said.get(id, ()) if not (s[0] in HIERARCHY and s[1] in concepts)]
        # The last concept carries what no concept leads to, such as the collections.
        rest = [id for id in others if not id.startswith("_:")] if place == len(concepts) else []
        groups = _reached({id: own} | {each: others.pop(each) for each in rest}, others, resources)
        statements = groups.pop(_plain(id))
        spoken = _best_language(names, language)
        foreign += spoken.split("-")[0] not in (language.split("-")[0], "")
        name = min((text for text, tag in names if tag == spoken), default=id)
        wanted = {language.split("-")[0], spoken.split("-")[0], ""}
        labels = _in(wanted, names + _texts(resources, facts.get("synonym", ())))
        notes = _in(wanted, _texts(resources, facts.get("definition", ()))) or _in(
            wanted, _texts(resources, facts.get("scopeNote", ()))
        )
        own_schemes = sorted(s for s, _ in facts.get("scheme", ()))
        scheme = max(own_schemes, key=schemes.__getitem__, default=main_scheme)
        yield Concept(
            concept_id(id),
            name,
            scheme=MESH if concept_id(id).startswith(MESH) else scheme and concept_id(scheme),
            synonyms=tuple(label for label in labels if label != name),
            definition=" ".join(notes),
            notations=tuple(sorted({clean(text) for text, _ in facts.get("notation", ())})),
            broader=_links(facts.get("broader", ()), id),
            deprecated=_is_deprecated(facts),
            successors=_links(facts.get("successor", ()), id),
            is_place=any(_PLACES.search(type) for type, _ in facts.get("type", ())) or None,
            language=language_code(spoken) or None,
            statements=statements if _is_skos(facts) else _described(resources, facts, names),
            groups=groups or None,
            unlabelled_in=tuple(sorted(tags - _label_tags(statements))),
        )
    if foreign:
        yield Note(
            f"{foreign:,} concepts have no label in the language {language!r} and are named in "
            "another; --language chooses the language of the names."
        )


def _label_tags(said: Iterable[Statement]) -> set[str]:
    return {tag for property, _, tag in said if tag and property in LABELS}


def _resources(source: Source) -> tuple[Resources, dict[str, list[Statement]]]:
    """Return the fields that kg uses, and all that is said of each resource."""
    resources: Resources = defaultdict(lambda: defaultdict(list))
    said: defaultdict[str, list[Statement]] = defaultdict(list)
    for triple in _triples(source):
        subject, predicate, value = _id(triple.subject), triple.predicate.value, triple.object
        is_text = type(value) is Literal
        text, tag = (value.value, value.language or "") if is_text else (_id(value), None)
        if field := _FIELDS.get(predicate):
            resources[subject][field].append((text, tag))
        elif field := _INVERSES.get(predicate):
            resources[text][field].append((subject, None))
        if not predicate.startswith(_MESH):
            if tag == "" and value.datatype.value != _STRING:
                tag = f"^^{value.datatype.value}"
            said[subject].append((predicate.removeprefix(SKOS), text, tag))
    return resources, said


def _reached(
    found: dict[str, list[Statement]], others: dict[str, list[Statement]], resources: Resources
) -> dict[str, tuple[Statement, ...]]:
    """Return the statements of these resources, and take from `others` all that they lead to.

    A blank node is numbered after the first resource, so that it is the same at every reading.
    """
    queue, names = list(found), dict[str, str]()
    for id in queue:
        for _, value, tag in found[id]:
            if tag is None and value.startswith("_:") and value not in names:
                names[value] = (
                    f"_:b{blake2b(queue[0].encode(), digest_size=8).hexdigest()}n{len(names)}"
                )
            if tag is None and value in others:
                found[value] = others.pop(value)
                queue.append(value)
    return {names.get(id, _plain(id)): _statements(resources, found[id], names) for id in queue}


def _statements(
    resources: Resources, said: Iterable[Statement], blank_nodes: dict[str, str]
) -> tuple[Statement, ...]:
    """Sort the statements. A label or note that is a resource gives its plain text as well."""
    kept: set[Statement] = set()
    for property, value, tag in said:
        if tag is None:
            forms = resources.get(value, {}).get("form", ())
            kept.update((property.removeprefix(XL), *form) for form in forms)
            value = blank_nodes.get(value, _plain(value))
        kept.add((property, value, tag))
    return tuple(sorted(kept, key=lambda each: (*each[:2], each[2] or "")))


def _is_usable(resources: Resources, id: str, facts: Facts) -> bool:
    names = _texts(resources, facts.get("name") or facts.get("label", ()))
    return not id.startswith("_:") and bool(names or _is_deprecated(facts))


def _is_skos(facts: Facts) -> bool:
    return "name" in facts or (_is_deprecated(facts) and _is_concept(facts))


def _described(
    resources: Resources, facts: Facts, names: list[tuple[str, str]]
) -> tuple[Statement, ...]:
    """Return the labels and notes of a class or a descriptor, as SKOS would have them."""
    texts = {
        "prefLabel": list({tag: (text, tag) for text, tag in sorted(names, reverse=True)}.values()),
        "altLabel": names + _texts(resources, facts.get("synonym", ())),
        **{note: _texts(resources, facts.get(note, ())) for note in ("definition", "scopeNote")},
    }
    texts["altLabel"] = [label for label in texts["altLabel"] if label not in texts["prefLabel"]]
    return _statements(resources, ((kind, *text) for kind in texts for text in texts[kind]), {})


def _plain(link: str) -> str:
    return concept_id(link) if link.startswith(OWN_PREFIXES) else link


def _is_of_group(statement: Statement) -> bool:
    return statement[0] == "member" or statement[:2] == (TYPE, SKOS + "ConceptScheme")


def _triples(source: Source) -> Iterator[Any]:
    head = source.head().lstrip()
    syntax = RdfFormat.TRIG  # which includes Turtle and N-Triples
    if head.startswith(("{", "[")) and '"@' in head:
        syntax = RdfFormat.JSON_LD  # the parser has no means to fetch a remote context
    elif re.match(r"<[?!]|<[\w:]+\s", head):
        syntax = RdfFormat.RDF_XML
        list(elements(source, ()))  # enforces the limits on entities and nesting
    with source.text() as stream:
        # The text is decoded already, so the parser must not see a declared encoding.
        stream.read(len(m[0]) if (m := re.match(r"\s*<\?xml[^>]*>", source.head())) else 0)
        try:
            yield from pyoxigraph.parse(stream, syntax, base_iri="file:///", lenient=True)
        except SyntaxError as error:
            name = "Turtle" if syntax == RdfFormat.TRIG else syntax.name
            raise source.error(f"it is not valid {name} ({error.msg})") from error


def _id(node: Any) -> str:
    return node.value if type(node) is pyoxigraph.NamedNode else str(node)


def _is_deprecated(facts: Facts) -> bool:
    said = {text.strip().lower() for text, _ in facts.get("deprecated", ())}
    return bool(said & {"true", "1"} or (not said and "successor" in facts))


def _is_concept(facts: Facts) -> bool:
    """Tell whether this is a SKOS concept. Withdrawn ones and small vocabularies lack the type."""
    types = [type for type, _ in facts.get("type", ())]
    if SKOS + "Concept" in types:
        return True
    if any(_OTHER_THINGS.search(type) for type in types) or (
        _CLASSES & {*types} and not {"broader", "scheme"} & facts.keys()
    ):
        return False
    if "name" in facts:
        return not types or "broader" in facts or "scheme" in facts or _is_deprecated(facts)
    return _is_deprecated(facts) and ("successor" in facts or "scheme" in facts)


def _descriptors(resources: Resources) -> Resources:
    """Return MeSH's descriptors, with the notes and terms that it keeps on other resources."""
    found: Resources = {}
    for id, facts in resources.items():
        types = (type for type, _ in facts.get("type", ()))
        if any(
            re.fullmatch(rf"{_MESH}(?:\w*Descriptor|CheckTag|PublicationType)", t) for t in types
        ):
            meanings = [resources.get(meaning, {}) for meaning, _ in facts.get("meaning", ())]
            others = [resources.get(meaning, {}) for meaning, _ in facts.get("other_meaning", ())]
            labels = facts.get("label", ())
            found[id] = facts | {
                "label": [(text.removeprefix("[OBSOLETE]"), tag) for text, tag in labels],
                "deprecated": [
                    ("true", "") for text, _ in facts.get("active", ()) if text in ("false", "0")
                ],
                "synonym": [term for each in meanings + others for term in each.get("term", ())],
                "scopeNote": [
                    note for meaning in meanings for note in meaning.get("scopeNote", ())
                ],
                "notation": [(uri.rpartition("/")[2], "") for uri, _ in facts.get("notation", ())],
            }
    return found


def _classes(resources: Resources) -> Resources:
    """Return the named classes. One without a label is called what its URI ends in."""
    found = {}
    for id, facts in resources.items():
        is_class = "superclass" in facts or any(t in _CLASSES for t, _ in facts.get("type", ()))
        if is_class and not id.startswith(("_:", "http://www.w3.org/")):
            ending = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", re.split(r"[#/]", id)[-1])
            if "name" in facts or "label" in facts or not re.search(r"\d{3}", ending):
                above = [c for c in facts.get("superclass", ()) if "www.w3.org/" not in c[0]]
                defaults: Facts = {
                    "label": [(ending, "")],
                    "scopeNote": facts.get("comment", []),
                }
                found[id] = defaults | facts | {"broader": above}
    return found


def _texts(resources: Resources, values: Iterable[Value]) -> list[tuple[str, str]]:
    """Return literals, and the literal forms of SKOS-XL labels and of notes that are resources."""
    found = []
    for value in values:
        forms = [value] if value[1] is not None else resources.get(value[0], {}).get("form", [])
        found += [(text, (tag or "").lower()) for raw, tag in forms if (text := clean(raw))]
    return found


def _best_language(names: list[tuple[str, str]], wanted: str) -> str:
    def rank(tag: str) -> tuple[bool, bool, bool, bool, str]:
        main = tag.split("-")[0]
        return tag != wanted, main != wanted.split("-")[0], tag != "", main != "en", tag

    return min((tag for _, tag in names), key=rank, default="")


def _in(languages: set[str], texts: list[tuple[str, str]]) -> list[str]:
    return sorted({text for text, tag in texts if tag.split("-")[0] in languages})


def _links(values: Iterable[Value], own_id: str) -> tuple[str, ...]:
    return unique(sorted(concept_id(id) for id, _ in values if id != own_id and id[:2] != "_:"))
