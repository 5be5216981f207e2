"""Tidy the values that all formats share."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from kg.importers.identifiers import issns, orcid
from kg.importers.records import MESH, Author, Institution, Subject, Venue

T = TypeVar("T")

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]"
)
_INLINE_TAG = re.compile(
    r"</?(?:mml:\w+|(?:jats:)?(?:i|b|u|em|strong|sub|sup|inf|sc|scp|span|italic|bold|tt|font|"
    r"small|underline|inline-formula|tex-math|ext-link|xref|named-content)|a(?= href|(?<=/a)))"
    r"(?:\s+[\w:-]+\s*=[^<>]*)?/?>",
    re.I,
)
_BLOCK_TAG = re.compile(
    r"</?(?:jats:[\w-]+|p|br|div|sec|title|h\d|li|ul|ol)(?:\s+[\w:-]+\s*=[^<>]*)?\s?/?>", re.I
)
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{2,8};)")
_PLACEHOLDER = re.compile(
    r"\[no [\w ]+ (?:available|found)\]|\[?anon(?:ymous|\.)?\]?|\[not available\]\.?|et al\.?|"
    r"others|unknown(?: author)?|n/a|#n/a|#[a-z/0]+[!?]|null|none|nan|(?-i:NA)|-+|"
    r"(?:null|deleted) author(?:_id)?",
    re.I,
)
_NOTICE = re.compile(
    r"(?:Copyright:?\s*)?©|Copyright:?\s*(?:\(c\)\s*)?(?:19|20)\d\d|\([Cc]\)\s*(?:19|20)\d\d|"
    r"\(Psyc(?:INFO|Info) Database Record"
)
_NOTICE_LENGTH = 700  # the longest licence statements
_YEAR = re.compile(r"(?<!\d)(1[0-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED = re.compile(r"\d{1,3}(?:[,. ']\d{3})+")
_FLOAT = re.compile(r"\d+(?:[.,]0+|(?:[.,]\d+)?[eE]\+?\d{1,2})")

# The first match wins, so the more telling kinds come first.
_TYPES = {
    "erratum": r"errat|correction|retraction",
    "editorial": r"editorial",
    "letter": r"letter|comment",
    "other": r"book review|peer review",
    "review": r"review|survey",
    "conference-paper": r"conference|proceeding|congress|meeting|^conf$|^cpaper$",
    "chapter": r"chapter|^e?chap$|incollection|inbook|book ?(?:section|part)",
    "thesis": r"thes|dissertation",
    "book": r"book|monograph",
    "preprint": r"preprint|posted content|^unp",
    "report": r"report(?!s)|^rprt$|working paper",
    "dataset": r"^data ?(?:set)?$",
    "article": r"article|^e?jour|^j$|^mgzn$|data paper",
}
_VENUE_KINDS = {
    "conference": r"conference|proceeding",
    "journal": r"journal|^article$|^review$|^letter$|^editorial$|^erratum$",
    "book": r"book|chapter",
    "repository": r"repository|preprint",
}


def clean(value: Any) -> str:
    """One line of composed text, without control characters."""
    if type(value) is not str:
        if isinstance(value, dict | list | tuple):
            raise ValueError("a list or object stands where text belongs")
        if value is None or value != value:
            return ""
        value = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if not value.isprintable():
        value = _INVISIBLE.sub("", value)
    return unicodedata.normalize("NFC", " ".join(value.split()))


def present(value: Any) -> str:
    """Clean text, or "" for a vendor's or spreadsheet's way to say that there is none."""
    text = clean(value)
    return "" if _PLACEHOLDER.fullmatch(text) else text


def prose(value: Any) -> str:
    """Clean text without publishers' HTML or JATS markup. "p < 0.05" is no markup."""
    text = clean(value)
    if text.startswith("[") and _PLACEHOLDER.fullmatch(text):
        return ""
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape("&" + found[1]), text)
    if "</" in text or "<br" in text or "<p>" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return clean(text)


def abstract(value: Any) -> str:
    """Prose without the heading before it and the copyright notice after it."""
    text = re.sub(r"^(?:Abstract|ABSTRACT)(?:[:.] ?| (?=[A-Z])|$)", "", present(prose(value)))
    for notice in _NOTICE.finditer(text, max(0, len(text) - _NOTICE_LENGTH)):
        before = text[: notice.start()]
        # "SPSS©" in mid-sentence is a mark on a name.
        if before.rstrip().endswith((".", "?", "!", ")", '"', "”")) or (
            before.endswith(" ") and _YEAR.search(text, notice.start(), notice.end() + 8)
        ):
            return before.strip()
    return text


def digits(value: Any) -> str:
    """Undo what a spreadsheet does to a whole number: "1,234", "12.0", "1.2E+01"."""
    text = unicodedata.normalize("NFKC", present(value))
    if _GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    if _FLOAT.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text


def count(value: Any) -> int | None:
    text = digits(value)
    return int(text) if text.isdecimal() and len(text) < 10 else None


def year(*values: Any) -> int | None:
    """The first year found in any of the values, whatever the form of the date."""
    for value in values:
        if type(value) is int and 1000 <= value < 2100:
            return value
        if value and (found := _YEAR.search(digits(value))):
            return int(found[1])
    return None


def first_page(pages: Any) -> str:
    return digits(re.split(r"\s*[-–—]", clean(pages))[0])


def unique(values: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def split(text: str, separator: str = ";") -> tuple[str, ...]:
    return unique(present(part) for part in text.split(separator))


def keywords(*texts: str) -> tuple[str, ...]:
    """A lone field may list its keywords with semicolons, bars or else commas."""
    if len(texts) == 1 and not re.search(r"[;|\n]", texts[0].strip()):
        return split(prose(texts[0]), ",")
    lines = (prose(line) for text in texts for line in text.splitlines())
    return unique(present(part) for line in lines for part in re.split(r"[;|]", line))


def document_type(*names: Any) -> str:
    """Map a vendor's names for a kind of document to kg's."""
    words = [re.sub(r"[-_]", " ", name.lower()) for name in map(present, names) if name]
    for kind, pattern in _TYPES.items():
        if any(re.search(pattern, word) for word in words):
            return kind
    return "other" if words else ""


def venue(name: Any, kind: Any = "", id: str = "", issn: Iterable[Any] = ()) -> Venue | None:
    """`kind` is the vendor's word for the venue or, failing that, kg's type of the document."""
    if not (name := present(prose(name))):
        return None
    return Venue(name, id, _venue_kind(clean(kind).lower()), issns(*map(clean, issn)))


@lru_cache(maxsize=1000)
def _venue_kind(said: str) -> str:
    known = (kind for kind, pattern in _VENUE_KINDS.items() if re.search(pattern, said))
    return next(known, "unknown")


def author(
    name: Any, id: str = "", orcid_text: Any = "", institutions: Iterable[Institution | None] = ()
) -> Author | None:
    if not (name := present(clean(name).strip(" ,;"))):
        return None
    return Author(name, id, orcid(clean(orcid_text)), unique(institutions))


def authors(people: Iterable[Author | None]) -> tuple[Author, ...]:
    """Unlike `unique`, keeps two co-authors who share a name."""
    return tuple(filter(None, people))


def family_first(family: Any, given: Any) -> str:
    return ", ".join(part for part in (clean(family), clean(given)) if part)


def mesh_heading(text: str, descriptor: str = "") -> Subject | None:
    """Read "*Soil/analysis" as the heading Soil."""
    name = clean(text.split("/")[0]).strip("* ")
    if not name and not descriptor:
        return None
    return Subject(MESH + descriptor if descriptor else "", name, MESH)
