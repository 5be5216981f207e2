"""MARC 21 bibliographic records, binary or in MARCXML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zlib import crc32

from pymarc import Field, Indicators, Record, Subfield
from pymarc.exceptions import PymarcException

from kg.importers import values
from kg.importers.identifiers import concept_id, paper_ids
from kg.importers.papers.citations import find_doi
from kg.importers.records import Author, Item, Paper, Skipped, Subject
from kg.importers.source import MAX_RECORD, Source
from kg.importers.subject_sources import GND, LCSH, SOURCES, scheme_named, source_of
from kg.importers.values import clean, unique
from kg.importers.xml_files import elements, text_of
from kg.text.languages import language_code

_AUTHOR_ROLES = re.compile(r"aut|cre|verf|kirj|edt|edit|hrsg|herausg|\bed\b|comp", re.I)


def read_binary(source: Source) -> Iterator[Item]:
    for number, chunk in enumerate(_chunks(source), 1):
        try:
            # Records are cut at their terminators, so a wrong stated length spoils none.
            record = Record(
                b"%05d" % min(len(chunk), 99999) + chunk[5:],
                force_utf8=holds_utf8(chunk),
                hide_utf8_warnings=True,
            )
            if not chunk.endswith(b"\x1d"):
                raise ValueError("it is cut short")
        except (PymarcException, ValueError, IndexError) as error:
            yield Skipped(f"record {number}", f"it is not sound MARC 21 ({error})")
        else:
            yield _item(record, f"record {number}")


def read_xml(source: Source) -> Iterator[Item]:
    for place, outer in elements(source, {"record"}):
        # SRU and OAI-PMH replies wrap each record in a `record` of their own.
        for element in outer.iter("record"):
            if element.find("datafield") is not None or element.find("leader") is not None:
                yield _item(_from_xml(element), place)


def _chunks(source: Source) -> Iterator[bytes]:
    rest = b""
    with source.binary() as stream:
        while block := stream.read(2**20):
            *whole, rest = (rest + block).split(b"\x1d")
            yield from (chunk.lstrip() + b"\x1d" for chunk in whole if chunk.strip())
            if len(rest) > MAX_RECORD:
                raise source.too_large("a record")
    if rest.strip(b" \r\n\0\x1a"):
        yield rest.lstrip()


def holds_utf8(record: bytes) -> bool:
    """Tell whether the bytes are UTF-8, which many catalogues write under a MARC-8 leader."""
    return not record.isascii() and record.decode(errors="ignore").encode() == record


def from_references(text: str) -> str:
    """Decode the references such as "&#x2019;" that MARC-8 writes for characters it lacks."""
    return re.sub(r"&#x(0*(?:10|[\dA-Fa-f])?[\dA-Fa-f]{1,4});", lambda m: chr(int(m[1], 16)), text)


def _from_xml(element: Element) -> Record:
    record = Record(leader=(element.findtext("leader") or "").ljust(24)[:24])
    for field in element:
        tag = field.get("tag", "")
        if field.tag == "controlfield" and tag.isdecimal():
            record.add_field(Field(tag, data=field.text or ""))
        elif field.tag == "datafield" and tag.isdecimal():
            parts = [Subfield(part.get("code", ""), text_of(part)) for part in field]
            record.add_field(
                Field(tag, Indicators(field.get("ind1", " "), field.get("ind2", " ")), parts)
            )
    return record


def _item(record: Record, place: str) -> Item:
    if record.leader[5] == "d":
        return Skipped(place, "it is marked as deleted")
    if record.leader[6] in "uvxyz":
        return Skipped(place, "it is an authority or holdings record, not a publication's")
    if not (title := _title(record)):
        unimarc = "; kg reads MARC 21, and this may be UNIMARC" if record.get("200") else ""
        return Skipped(place, f"it has no title (field 245){unimarc}")
    number, agency, fixed = (_control(record, tag) for tag in ("001", "003", "008"))
    # Without its agency, a number may be another catalogue's number for another book.
    own_id = f"({agency}){number}" if agency else f"{number}-{crc32(title.encode()):08x}"
    dois = [f.get("a", "") for f in record.get_fields("024") if f.get("2", "").lower() == "doi"]
    # The second indicator 2 marks a related resource, such as a review.
    own_links = (f.get_subfields("u") for f in record.get_fields("856") if f.indicator2 != "2")
    dois += [link for links in own_links for link in links if "doi.org/" in link]
    kind = _type(record)
    return Paper(
        paper_ids(marc=clean(number and own_id), doi=find_doi(" ".join(dois))),
        title,
        clean(" ".join(_values(record, "520", "a", "b"))),
        year=values.year(fixed[7:11], *_values(record, "264", "c"), *_values(record, "260", "c")),
        type=kind,
        language=language_code(
            fixed[35:38].strip("| ") or "".join(_values(record, "041", "a"))[:3]
        ),
        venue=values.venue(
            _trim("".join(_values(record, "773", "t")[:1])), kind, issn=_values(record, "773", "x")
        ),
        authors=values.authors(map(_author, record.get_fields("100", "110", "700", "710"))),
        keywords=unique(map(_trim, _values(record, "653", "a"))),
        subjects=unique(map(subject_of, _assigned_by_people(record, "650", "651", "689"))),
    )


def _control(record: Record, tag: str) -> str:
    field = record.get(tag)
    return (field.data or "").rstrip() if field else ""


def _values(record: Record, tag: str, *codes: str) -> list[str]:
    return [value for field in record.get_fields(tag) for value in field.get_subfields(*codes)]


def _trim(text: str) -> str:
    """Drop the cataloguer's closing punctuation, but not an initial's full stop."""
    text = clean(re.sub("<<|>>|¬", "", from_references(text))).rstrip(" /:;,=")
    return re.sub(r"(?<!\b[A-Z])(?<!\.)\.$", "", text)


def _title(record: Record) -> str:
    return ": ".join(filter(None, map(_trim, _values(record, "245", "a", "b", "n", "p"))))


def _type(record: Record) -> str:
    if record.get("502"):
        return "thesis"
    if record.leader[6] not in "atm":
        return "other"
    if record.leader[7] in "ab":
        return "chapter" if _values(record, "773", "z") else "article"
    return "book" if record.leader[7] == "m" else "other"


def _authority(field: Field) -> str:
    ids = [clean(id) for id in field.get_subfields("0")]
    for id in ids:
        for source in SOURCES:
            if source.control_number and (prefix := re.match(source.control_number, id)):
                return concept_id(source.namespace + id[prefix.end() :].replace(" ", ""))
    uris = (id.removeprefix("(uri)").strip() for id in ids)
    found = next((uri for uri in uris if uri.startswith("http") and "orcid" not in uri), "")
    return concept_id(found.replace("http://d-nb.info/", "https://d-nb.info/"))


def _author(field: Field) -> Author | None:
    roles = " ".join(field.get_subfields("e", "4"))
    if field.tag[0] == "7" and (field.get("t") or (roles and not _AUTHOR_ROLES.search(roles))):
        return None  # a related work, or a publisher, translator or supervisor
    if field.tag == "710" and not roles:
        return None  # most often the supplier of an e-book
    name = " ".join(field.get_subfields("a", "b") if field.tag[1] == "1" else [field.get("a", "")])
    links = " ".join(id for id in field.get_subfields("0", "1") if "orcid" in id.lower())
    return values.author(_trim(name), _authority(field).replace(GND, "gnd:"), links)


def _assigned_by_people(record: Record, *tags: str) -> list[Field]:
    """Return these fields, but for those that an 883 links to a machine by their $8."""

    def links(field: Field) -> set[str]:
        return {re.split(r"[.\\]", link)[0] for link in field.get_subfields("8")}

    by_machine = [links(f) for f in record.get_fields("883") if f.indicator1 in ("0", "1")]
    return [f for f in record.get_fields(*tags) if all(map(links(f).isdisjoint, by_machine))]


def subject_of(field: Field) -> Subject | None:
    """Return the main heading, without its subdivisions."""
    name, id = _trim(field.get("a", "")), _authority(field)
    if not id and (not name or field.tag == "689"):
        return None
    source = source_of(id)
    scheme = source.namespace if source else scheme_named(field.indicator2, field.get("2", ""))
    if scheme == LCSH and field.get_subfields("x", "y", "z", "v"):
        id = ""  # which names the whole string
    if id and not (source and source.control_number):
        scheme = ""  # it waits for its vocabulary
    return Subject(id, name, scheme, is_place=field.tag == "651" or field.get("D") == "g")
