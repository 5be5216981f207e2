"""Stream the records of an XML file, with no external entities and within the limits."""

import re
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kg.importers.source import MAX_DEPTH, MAX_RECORD, Source
from kg.importers.values import clean

MAX_ENTITY = 1000  # characters; real files declare entities only to shorten URIs


def elements(source: Source, names: Collection[str]) -> Iterator[tuple[str, Element]]:
    """Yield each outermost element of those names, with its place.

    Tags lose their prefixes, which catalogues' replies do not always declare.
    """
    reader = _Reader(source, names)
    try:
        with source.text() as stream:
            chunk = stream.read(2**16).lstrip()
            while chunk:
                reader.feed(chunk)
                yield from reader.finished
                reader.finished.clear()
                chunk = stream.read(2**16)
            reader.parser.Parse("", True)
            yield from reader.finished
    except expat.ExpatError as error:
        raise source.error(f"it is cut short or is not well-formed XML ({error})") from error


def text_of(element: Element | None) -> str:
    return "" if element is None else clean("".join(element.itertext()))


def text_at(element: Element, *paths: str) -> str:
    """Return the text at the first of the paths that has any."""
    return next((text for path in paths if (text := text_of(element.find(path)))), "")


class _Reader:
    """An expat parser that builds one record's tree at a time."""

    def __init__(self, source: Source, names: Collection[str]) -> None:
        self.source, self.names = source, names
        self.finished: list[tuple[str, Element]] = []
        self.builder: TreeBuilder | None = None
        self.entities: dict[str, int] = {}
        self.depth = self.record_depth = self.line = self.pending = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.EntityDeclHandler = self.declare

    def feed(self, chunk: str) -> None:
        self.pending += len(chunk)
        if self.pending > MAX_RECORD:
            raise self.source.too_large(f"the record at line {self.line or 1}")
        self.parser.Parse(chunk)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.source.error(f"it is nested deeper than kg's limit of {MAX_DEPTH} levels")
        tag = tag.rpartition(":")[2]
        if self.builder is None:
            self.pending, self.line = 0, self.parser.CurrentLineNumber
            if tag not in self.names:
                return
            self.builder, self.record_depth = TreeBuilder(), self.depth
            self.parser.CharacterDataHandler = self.builder.data
        self.builder.start(tag, attributes)

    def end(self, tag: str) -> None:
        if self.builder is not None:
            element = self.builder.end(tag.rpartition(":")[2])
            if self.depth == self.record_depth:
                self.finished.append((f"line {self.line}", element))
                self.builder = self.parser.CharacterDataHandler = None
        self.depth -= 1

    def declare(self, name: str, _: bool, value: str | None, *rest: str | None) -> None:
        if value is None:
            raise self.source.error(f"it declares the external entity {name}, which kg never loads")
        inner = sum(self.entities.get(each, 0) for each in re.findall(r"&([^;&]+);", value))
        self.entities[name] = len(value) + inner
        if self.entities[name] > MAX_ENTITY:
            raise self.source.error(f"its entity {name} expands past {MAX_ENTITY:,} characters")
