"""The terms of an ontology in the OBO flat file format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from kg.importers.identifiers import obo_id
from kg.importers.records import Concept, Item, Skipped
from kg.importers.source import Source
from kg.importers.values import clean, unique

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')


def read(source: Source) -> Iterator[Item]:
    start, term = 0, None
    for number, line in enumerate(chain(source.lines(), ["[]"]), 1):
        if (line := line.strip()).startswith("["):
            if term is not None:
                yield _concept(term, f"line {start}")
            start, term = number, defaultdict[str, list[str]](list) if line == "[Term]" else None
        elif term is not None:
            tag, _, value = line.partition(":")
            term[tag].append(value.strip())


def _concept(term: dict[str, list[str]], place: str) -> Item:
    def plain(tag: str) -> list[str]:
        """Drop the comment and the modifiers that may follow a value."""
        return [_unescaped(re.split(r"\s+!|\s+\{.*=.*\}", value)[0]) for value in term[tag]]

    def quoted(tag: str) -> list[tuple[str, str]]:
        return [(_unescaped(m[1]), m[2]) for value in term[tag] if (m := _QUOTED.match(value))]

    ids, names = plain("id"), plain("name")
    if not (ids and names):
        return Skipped(place, "the term has no id or no name")
    # Broad, narrow and related synonyms mean something else.
    synonyms = {text for text, scope in quoted("synonym") if scope in ("EXACT", "")}
    return Concept(
        obo_id(ids[0]),
        names[0],
        synonyms=tuple(sorted(synonyms - {names[0], ""})),
        definition=" ".join(text for text, _ in quoted("def")),
        notations=(ids[0],),
        broader=unique(map(obo_id, plain("is_a"))),
        deprecated="true" in plain("is_obsolete"),
        successors=unique(map(obo_id, plain("replaced_by"))),
    )


def _unescaped(text: str) -> str:
    return clean(re.sub(r"\\(.)", lambda found: " " if found[1] in "nWt" else found[1], text))
