"""Institutions and countries, from addresses as vendors print them."""

import re
from collections import defaultdict
from functools import lru_cache

from kg.importers.records import Institution
from kg.importers.values import EMAIL, clean, present
from kg.text.countries import country_code
from kg.text.people import name_parts

_ORGANISATIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"^(?!dep|school|faculty|div).*"
        r"(?:univ|pol[iy]te|institute of tech|hochschule|college\b(?! of))",
        r"academy|\b(?:inc|ltd|gmbh|corp|corporation|company|foundation|council|ministry)\b",
        r"hospital|h[oô]pital|[ck]lini[ck]\b|klinikum|i[n]?stitut|museum|agency",
        r"cent(?:er|re|ro)|laborator|school|college",
        r"^(?!dep|faculty|div|unit|section|chair)",
    )
]


_NAMES_FIRST = re.compile(
    r"\s*(?:([^\W\d][^,:;\d]{0,40}, (?:[^\W\d][\w.'’-]* ?){1,4}):|\(([^()\d]+)\) (?=\w))"
)
_CAMPUS = re.compile(r"(?!Dep|School|Coll|Div|Inst|Cent|Grad)[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_MARKER = re.compile(
    r"\|\w\||^[\d*†‡]{1,2} ?(?=[A-Z][a-z])"
)  # of a footnote, or of whom to write to
_POSTCODE = re.compile(r"[A-Z\d -]*\d[A-Z\d -]*|and|")
_LEGAL_FORM = re.compile(r",(?= (?:Inc|Ltd|LLC|Co|Corp|S\.?A|GmbH|Limited)\b\.?(?:,|$))", re.I)
# Each of their campuses is an institution of its own.
_SYSTEMS = {"university of california", "california state university"}


@lru_cache(maxsize=10_000)
def institution(address: str, organisation_first: bool = False) -> Institution | None:
    """Reduce a postal address to its organisation and country; keep any other text whole."""
    address = present(_MARKER.sub("", EMAIL.sub("", clean(address))).strip(" .,;:"))
    parts = [part.strip() for part in _LEGAL_FORM.sub("", address).split(",")]
    while len(parts) > 1 and _POSTCODE.fullmatch(parts[-1]) and not country_code(parts[-1]):
        parts.pop()
    if code := country_code(parts[-1]):
        parts.pop()
    if not organisation_first:
        kinds = _ORGANISATIONS if code else _ORGANISATIONS[:3]
        found = (at for kind in kinds for at, part in enumerate(parts) if kind.search(part))
        if (at := next(found, 0 if code else None)) is None:
            return Institution(address) if address else None
        parts = parts[at:]
    if len(parts) > 1 and parts[0].lower() in _SYSTEMS and _CAMPUS.fullmatch(parts[1]):
        parts[0] += f", {parts[1]}"
    return Institution(parts[0], country=code) if parts and parts[0] else None


def by_person(addresses: list[str], names: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    """By author, and the rest. Names may lead an address: "Doe, Jane: …", "(Doe, Roe) …"."""
    people = {_letters(name): name for name in names}
    people |= {_letters(name_parts(name)[0]): name for name in names}
    by_author, others = defaultdict(list), []
    owners: list[str] = []
    for address in addresses:
        if (key := _letters(address)) in people and "," in address:
            owners.append(people[key])
            continue
        if named := _NAMES_FIRST.match(address):
            listed = [named[1]] if named[1] else re.split(r"[,;] ", named[2])
            keys = (_letters(name_parts(n)[0]) for n in listed)
            owners, address = [people[key] for key in keys if key in people], address[named.end() :]
        for owner in owners:
            by_author[owner].append(address)
        if not owners:
            others.append(address)
        owners = []
    return by_author, others


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def bracketed_addresses(text: str) -> tuple[dict[str, list[str]], list[str]]:
    """Read Web of Science's "[Doe, Jane; Roe, Rick] Address; Address": by author, and the rest."""
    by_author, others = defaultdict(list), []
    for names, address in re.findall(r"\s*(?:\[([^\[\]]*)\])?([^;\[]+)", text):
        for name in filter(None, map(clean, names.split(";"))):
            by_author[name].append(address)
        if not names:
            others.append(address)
    return by_author, others
