"""Dublin Core records, as repositories give them over OAI-PMH."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.importers import values
from kg.importers.identifiers import doi_id
from kg.importers.papers import vendors
from kg.importers.records import Item, Skipped
from kg.importers.source import Source
from kg.importers.xml_files import elements, text_at, text_of


def read(source: Source) -> Iterator[Item]:
    for place, record in elements(source, {"record", "dc"}):
        if record.find("header[@status='deleted']") is not None:
            yield Skipped(place, "it is marked as deleted")
            continue
        try:
            yield vendors.make_paper(_fields(record), vendors.PLAIN)
        except ValueError as error:
            yield Skipped(place, str(error))


def _fields(record: Element) -> vendors.Fields:
    said = defaultdict(list)
    for element in next(record.iter("dc"), record):
        if text := text_of(element):
            # Tags such as "info:eu-repo/semantics/article" are OpenAIRE's.
            said[element.tag].append(text.removeprefix("info:eu-repo/semantics/"))
    dois = (
        doi_id(text.removeprefix("altIdentifier/doi/"))
        for text in said["identifier"]
        + [text for text in said["relation"] if text.startswith("altIdentifier/")]
    )
    # DSpace lists the day of the deposit before the date of the work.
    years = filter(None, map(values.year, said["date"]))
    # Open Journal Systems writes "Journal; Vol. 4 No. 1 (2021); 11-19".
    venues = [text.partition("; ")[0] for text in said["source"] if "; V" in text]
    return defaultdict(
        str,
        id=text_at(record, "header/identifier"),
        title="".join(said["title"][:1]),
        abstract=max(said["abstract"] or said["description"], key=len, default=""),
        year=str(min(years, default="")),
        doi=next(filter(None, dois), ""),
        authors=";".join(said["creator"]) + ";",
        keywords="\n".join(text for text in said["subject"] if not text.startswith("info:")),
        type=next((t for t in said["type"] if values.document_type(t) != "other"), ""),
        venue="".join(venues[:1]),
    )
