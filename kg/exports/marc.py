"""Adds subjects to a librarian's own MARC 21 records.

The new fields are spliced into the file's bytes. A parser that read and rewrote the records would
also mend and re-encode them, and everything else must stay as it is.
"""

import codecs
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from xml.parsers import expat
from xml.sax.saxutils import escape

from kg.exports.files import one_line
from kg.importers.papers.marc import from_references, holds_utf8
from kg.importers.subject_sources import source_of

_LONGEST_RECORD = 99_999
_LONGEST_FIELD = 9_999

log = logging.getLogger(__name__)


class Heading(NamedTuple):
    """A subject to add to a record."""

    id: str
    name: str
    score: float | None  # None for one that a person accepted
    source_code: str = ""
    is_place: bool = False


class Field(NamedTuple):
    """A MARC data field."""

    tag: str
    indicators: str
    subfields: list[tuple[str, str]]


def new_fields(headings: Sequence[Heading], values: Iterable[tuple[str, str]]) -> list[Field]:
    """Make a 650 or 651 for each heading that the record lacks, and an 883 for a machine's."""
    values = list(values)
    present = {value.strip() for code, value in values if code == "0"}
    links = [re.match(r"\d{1,9}", value) for code, value in values if code == "8"]
    link = max((int(found[0]) for found in links if found), default=0)
    fields = []
    for id, name, score, source_code, is_place in headings:
        authority = id if re.match(r"https?://", id) else f"(kg){id}"
        if authority in present:
            continue
        source = source_of(id)
        indicator = source.indicator if source and source_code in ("", source.code) else "7"
        subject = [("a", one_line(name)), ("0", one_line(authority))]
        if indicator == "7":
            subject.append(("2", source_code or (source.code if source else "local")))
        if score is not None:
            link += 1
            tie = ("8", f"{link}\\p")
            origin = [("a", "kg"), ("c", f"{score:.3f}"), ("d", f"{date.today():%Y%m%d}")]
            subject.insert(0, tie)
            fields.append(Field("883", "0 ", [tie, *origin]))
        fields.append(Field("651" if is_place else "650", f" {indicator}", subject))
    return sorted(fields, key=lambda field: field.tag)


def _place(tags: Sequence[str], tag: str) -> int:
    """Return the place after the last field that sorts no later, which suits any order."""
    return max((place + 1 for place, other in enumerate(tags) if other <= tag), default=0)


def enrich_binary(data: bytes, headings: Iterable[Sequence[Heading]]) -> Iterator[bytes]:
    """Yield a binary file with the headings added. `headings` has an entry for each record."""
    wanted = iter(headings)
    for piece in re.findall(rb"[^\x1d]*\x1d|[^\x1d]+", data):
        record = piece.lstrip()
        if record != b"\x1d" and (own := next(wanted, ())):
            yield piece.removesuffix(record) + _enriched(record, own)
        else:
            yield piece


def _enriched(record: bytes, headings: Sequence[Heading]) -> bytes:
    base = int(record[12:17])
    directory, body = record[24 : base - 1], record[base:]
    entries = [
        (directory[at : at + 3].decode("latin-1"), int(directory[at + 3 : at + 7]), int(start))
        for at in range(0, len(directory), 12)
        if (start := directory[at + 7 : at + 12])
    ]
    # Characters beyond ASCII go into MARC-8 as character references, the standard's lossless way.
    is_utf8 = record[9:10] == b"a" or holds_utf8(record)
    subfields = re.findall("\x1f(.)([^\x1e\x1f]*)", body.decode(errors="replace"))
    fields = new_fields(headings, [(code, from_references(text)) for code, text in subfields])
    for tag, indicators, parts in fields:
        text = indicators + "".join(f"\x1f{code}{value}" for code, value in parts) + "\x1e"
        added = (text if is_utf8 else _as_references(text)).encode()
        place = _place([entry[0] for entry in entries], tag)
        at = entries[place][2] if place < len(entries) else len(body) - 1
        body = body[:at] + added + body[at:]
        entries = [(t, size, start + len(added) * (start >= at)) for t, size, start in entries]
        entries.insert(place, (tag, len(added), at))
    directory = "".join(f"{t}{size:04}{start:05}" for t, size, start in entries).encode("latin-1")
    base = 24 + len(directory) + 1
    if base + len(body) > _LONGEST_RECORD or max(e[1] for e in entries) > _LONGEST_FIELD:
        log.warning("A record would outgrow binary MARC, so it is left as it was. Use MARCXML.")
        return record
    leader = b"%05d%s%05d%s" % (base + len(body), record[5:12], base, record[17:24])
    return leader + directory + b"\x1e" + body if fields else record


def _as_references(text: str) -> str:
    return re.sub(r"[^\x00-\x7f]", lambda found: f"&#x{ord(found[0]):04X};", text)


@dataclass
class _XmlRecord:
    """Where a MARCXML record's fields lie in the file's bytes."""

    prefix: str = ""
    tags: list[str] = field(default_factory=list)  # the leader's is empty
    starts: list[int] = field(default_factory=list)  # of each field, then of the closing tag
    subfields: list[tuple[str, str]] = field(default_factory=list)
    has_data: bool = False


def enrich_xml(data: bytes, headings: Iterable[Sequence[Heading]]) -> Iterator[bytes]:
    document = data.lstrip()
    yield data.removesuffix(document)
    wide = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = wide.get(document[:2], "ascii")
    done = 0
    for record, own in zip(_xml_records(document), headings, strict=True):
        places = [(_place(record.tags, f.tag), f) for f in new_fields(own, record.subfields)]
        for place, (tag, indicators, parts) in places:
            first, second = indicators[0], indicators[1]
            ns, at = record.prefix, record.starts[place]
            inner = "".join(
                f'<{ns}subfield code="{code}">{escape(value)}</{ns}subfield>'
                for code, value in parts
            )
            text = (
                f'<{ns}datafield tag="{tag}" ind1="{first}" ind2="{second}">{inner}</{ns}datafield>'
            )
            yield document[done:at] + text.encode(encoding, "xmlcharrefreplace")
            done = at
    yield document[done:]


def _xml_records(document: bytes) -> list[_XmlRecord]:
    """Find where each record's fields begin. The importer has already refused unsafe XML."""
    parser = expat.ParserCreate()
    records: list[_XmlRecord] = []
    opened: list[_XmlRecord] = []  # SRU and OAI-PMH wrap each record in a `record` of their own
    text: list[str] = []
    code = ""

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal code
        prefix, colon, local = name.rpartition(":")
        text.clear()
        code = attributes.get("code", "")
        if local == "record":
            opened.append(_XmlRecord(prefix + colon))
        elif opened and local in ("leader", "controlfield", "datafield"):
            opened[-1].tags.append(attributes.get("tag", ""))
            opened[-1].starts.append(parser.CurrentByteIndex)
            opened[-1].has_data |= local != "controlfield"

    def end(name: str) -> None:
        local = name.rpartition(":")[2]
        if local == "subfield" and opened:
            opened[-1].subfields.append((code, "".join(text)))
        elif local == "record" and (record := opened.pop()).has_data:
            record.starts.append(parser.CurrentByteIndex)
            records.append(record)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    parser.Parse(document, True)
    return records
