"""Institutions and countries, from addresses as vendors print them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from kg.importers.records import Institution
from kg.importers.values import EMAIL, clean, present
from kg.text.countries import country_code, country_of, is_region
from kg.text.people import name_parts

_UNIT = (
    r"d[eé]p(?:t|art|\.)|dipart|fa[ck]ul|div(?:ision|\b)|uni(?:t[eé]?|dad\w?)\b|se[ck]tion|chair|"
    r"servi(?:ce|cio|ço)\b|program|abteilung|lehrstuhl"
)
# The first kind that an address has names its organisation.
_ORGANISATIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"^(?!school|{_UNIT}).*"
        r"(?:[uü]ni[vw]|pol[iy]te|institute of tech|hochschule|college\b(?! of))",
        r"academy|\b(?:inc|ltd|gmbh|corp|corporation|company|foundation|council|ministry)\b",
        r"h[oô]s?pital|[ck]l[ií]ni[ck]a?\b|klinikum|in?stitut|museum|agency|\buniv",
        r"cent(?:er|re|ro)|laborator|school|college",
    )
]
_NO_ORGANISATION = re.compile(
    r"(?:(?:co|ltd|inc|llc|corp|gmbh|limited|pty|pvt)\b[. ]*)+$|(?:university|institute)$|[\W\d]*$"
    r"|independent (?:res|sch|cons)|private practice|freelance|retired",
    re.I,
)
_NO_PLACE = re.compile(
    rf"^(?:{_UNIT})|\b(?:dept|sch|fac|inst|ctr|lab|grp|group|coll|box|pob|road|rd|street|ave|avenue"
    r"|bldg|building|campus|research|sciences?)\b",
    re.I,
)
_NAMES_FIRST = re.compile(
    r"\s*(?:([^\W\d][^,:;\d]{0,40}, (?:[^\W\d][\w.'’-]* ?){1,4}):|\(([^()\d]+)\) (?=\w))"
)
_CAMPUS = re.compile(r"(?!Dep|School|Coll|Div|Inst|Cent|Grad)[A-Z][a-z]+(?: [A-Z][a-z]+)?")
# The mark of a footnote or of whom to write to, or the initials of the authors who work there.
_MARKER = re.compile(r"\|\w\||^[\d*†‡]{1,2} ?(?=[A-Z][a-z])|^From the | \((?:[A-Z][.,\- ]+)+\)")
_LEGAL_FORM = re.compile(r",(?= ?(?:Inc|Ltd|LLC|Co|Corp|S\.?A|GmbH|Limited)\b\.?(?:,|$))", re.I)
# A list inside a name, as in "National Heart, Lung, and Blood Institute".
_LIST = re.compile(
    r"(?:\bNational|(?<!University) (?:of|for)(?: \w+)?) \w+(?:, \w+(?: \w+)?){1,3}, (?:and|&) "
    r"(?!the |Dep|Div|School|Univ)"
    r"|\b(?:National (?!Lab|Inst|Univ|Cent|Hosp|Mus)|Ministry of )\w+(?:, \w+){1,3} (?:and|&) "
)
_STREET = r"^\d+ |\d{3}| (?:Road|Rd|Street|St|Avenue|Ave|Lane|Drive)$"
_COMMA = re.compile(r" ?[,，] ?(?:and (?:the )?)?")
_FULL_STOP = re.compile(
    r"(?<=[^\W\d]{3})(?<!Univ|Dept|Inst|Natl|Acad|Hosp|Tech)\. (?=[A-Z][^.]{3})"
)
# Each of their campuses is an institution of its own.
_SYSTEMS = {"university of california", "california state university"}


@lru_cache(maxsize=10_000)
def institution(address: str, organisation_first: bool = False) -> Institution | None:
    """Reduce a postal address to its organisation, city and country; keep other text whole.

    An address without an organisation gives an empty name, so that its country still counts.
    """
    address = present(_MARKER.sub("", EMAIL.sub("", clean(address))).strip(" .,;:"))
    text = _LIST.sub(lambda found: found[0].replace(",", "\0"), _LEGAL_FORM.sub("", address))
    separator = _COMMA if "," in text else _FULL_STOP
    every = [part.replace("\0", ",").strip() for part in separator.split(text)]
    country = country_of(every)
    parts = [p for p in every if not (_NO_ORGANISATION.match(p) or country_code(p, True))]
    kinds = _ORGANISATIONS if country else _ORGANISATIONS[:3]
    at = next((at for kind in kinds for at, part in enumerate(parts) if kind.search(part)), None)
    is_headless = parts[:1] != every[:1]
    if organisation_first and not is_headless:
        at = 0
    elif at is None and not country:
        return Institution(address) if parts else None
    elif at is None:
        at = len(parts) if is_headless else _other_name(parts, country)
    name, campus, *_ = *parts[at:], "", ""
    if name.lower() in _SYSTEMS and _CAMPUS.fullmatch(campus):
        name += f", {campus}"
    city = _city(parts[at + 1 :], country) if country else ""
    return Institution(name, country=country, city=city) if name or country else None


def _other_name(parts: list[str], country: str) -> int:
    """Find a name that shows no kind, such as "Google". It follows the units and is no place."""
    at = next((at for at, part in enumerate(parts) if not re.match(_UNIT, part, re.I)), len(parts))
    name = "".join(parts[at : at + 1])
    is_town = at and name.istitle() and name.count(" ") < 2 and not _city(parts[at + 1 :], country)
    is_place = is_town or is_region(name, country) or re.search(_STREET, name)
    return len(parts) if is_place else at


def _city(parts: list[str], country: str) -> str:
    """Return the town among the last parts: the one with the postcode, or one that is no region."""
    towns = []
    for position, part in enumerate(parts[-2:]):
        name = clean(re.sub(r"\S*\d\S*|\bUSA$|\b[Cc]edex\b", "", part))
        if len(name) > 3 and not any(kind.search(name) for kind in (_NO_PLACE, *_ORGANISATIONS)):
            has_postcode = bool(re.search(r"\D \d{4}|^[A-Z]+-\d{3}| [A-Z]{1,2}\d", part))
            towns.append(
                (has_postcode, has_postcode or not is_region(name, country), position, name)
            )
    return max(towns)[-1] if towns else ""


def by_person(addresses: list[str], names: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    """Return the addresses of each author, and the rest.

    Names may lead an address: "Doe, Jane: …" or "(Doe, Roe) …".
    """
    people = {_letters(name): name for name in names}
    people |= {_letters(name_parts(name)[0]): name for name in names}
    by_author, others = defaultdict(list), []
    owners: list[str] = []
    for address in addresses:
        if (key := _letters(address)) in people and "," in address:
            owners.append(people[key])
            continue
        address = re.sub(r", \S+@[^\s;)]+", "", address)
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


def corresponding(text: str, names: list[str]) -> Iterator[tuple[list[str], str]]:
    """Yield each address for correspondence, with the authors whose address it is.

    Web of Science writes "Doe, J (corresponding author), Address", Scopus "J. Doe; Address; email".
    """
    entries = re.findall(r"([^()]+?) \(\w+ [Aa]uthor\), ([^;]+)", text[:5000])
    for listed, address in entries or re.findall(r"^([^;]+);([^;]+)", EMAIL.sub("", text)):
        outlines = {outline(name) for name in listed.split(";")}
        owners = [name for name in names if outline(name) in outlines]
        yield owners if len(owners) <= len(outlines) else [], address


@lru_cache(maxsize=1000)
def outline(name: str) -> tuple[str, str]:
    """Return the surname and the first initial, which most spellings of a name share."""
    family, given = name_parts(name.strip())[:2]
    return _letters(family), _letters(given)[:1]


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
