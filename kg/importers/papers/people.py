"""Lists of authors and their addresses, as vendors print them in one field."""

import re
from collections import defaultdict
from functools import cache

from kg.importers.records import Institution
from kg.importers.values import clean, present

_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
# Scopus's BibTeX of 2017 glues the letters of affiliations to the initials: "Doe, J.a b ".
_FOOTNOTES = re.compile(r"(?<=[^\W\d_]\.)[a-z](?: +[a-z])*(?= *(?:,|$))")
_EMAIL = re.compile(r"(?:Electronic address:|e-?mail:)?\s*[\w.+-]{1,64}@\S+", re.I)
# Most telling first.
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
_COUNTRY_ALIASES = {
    "GB": "uk|england|scotland|wales|north ireland|northern ireland|great britain",
    "CN": "peoples r china|pr china|p r china",
    "KR": "korea|republic of korea",
    "RU": "russia",
    "TR": "turkey|turkiye",
    "NL": "the netherlands",
    "AE": "u arab emirates|uae",
    "CI": "cote ivoire|cote d'ivoire|ivory coast",
    "CD": "dem rep congo|democratic republic congo|democratic republic of the congo",
    "BA": "bosnia & herceg",
    "BN": "brunei",
    "MO": "macau",
    "MK": "macedonia",
    "PS": "palestine",
    "US": "usa",
}


def split_names(text: str) -> list[str]:
    """One name a person, with empty slots kept, since ids line up with them by position."""
    if re.search(r"[;|]", text):
        return [_one_name(name) for name in re.split(r"[;|]", text.strip().rstrip(";"))]
    groups = re.split(r",? (?:and|&) ", clean(text))
    if len(groups) > 1 and not all(re.search(r"[ ,]", group) for group in groups):
        groups = [clean(text)]  # "Food and Drug Administration"
    return [name for group in groups for name in split_on_commas(group)]


def split_on_commas(text: str) -> list[str]:
    """Commas may stand between people, inside their names, or both."""
    parts = [part for part in map(clean, _FOOTNOTES.sub("", text).split(",")) if part]
    if len(parts) == 3 and _is_initials(parts[0]) and not _is_initials(parts[1]):
        return [_one_name(text)]
    names: list[str] = []
    for part in parts:
        if names and (_SUFFIX.fullmatch(part) or (_is_initials(part) and "," not in names[-1])):
            names[-1] += f", {part}" if _is_initials(part) else f" {part}"
        else:
            names.append(part)
    if len(names) % 2 or any("," in name or _ends_in_initials(name) for name in names[::2]):
        return [_without_full_stop(name) for name in names]
    if all(" " in name and not name[0].islower() for name in names) and not (
        _ends_in_initials(names[1]) if names else False
    ):
        return names
    return [f"{family}, {given}" for family, given in zip(names[::2], names[1::2], strict=True)]


def institution(address: str, organisation_first: bool = False) -> Institution | None:
    """Reduce a postal address to its organisation and country; keep any other text whole."""
    address = present(_EMAIL.sub("", address).strip(" .,;"))
    *parts, last = [part.strip() for part in address.split(",")]
    code = country_code(last)
    if not parts or not (code or organisation_first):
        return Institution(address) if address and not code else None
    if not organisation_first:
        matches = ([part for part in parts if kind.search(part)] for kind in _ORGANISATIONS)
        parts = next((found for found in matches if found), parts)
    return Institution(parts[0], country=code) if parts[0] else None


def country_code(name: str) -> str:
    """The ISO code for a country's name, also after a postcode, as in "CA 94305 USA"."""
    words = re.sub(r"[.\d]", "", name).lower().split()
    return _countries().get(" ".join(words), "US" if words[-1:] == ["usa"] else "")


def bracketed_addresses(text: str) -> tuple[dict[str, list[str]], list[str]]:
    """Read Web of Science's "[Doe, Jane; Roe, Rick] Address; Address": by author, and the rest."""
    by_author, others = defaultdict(list), []
    for names, address in re.findall(r"\s*(?:\[([^\[\]]*)\])?([^;\[]+)", text):
        for name in filter(None, map(clean, names.split(";"))):
            by_author[name].append(address)
        if not names:
            others.append(address)
    return by_author, others


def _one_name(name: str) -> str:
    """Scopus's "J., Doe, Jane" of 2025 is "Doe, Jane"."""
    first, *rest = [clean(part) for part in name.split(",")]
    if rest and "." in first and _is_initials(first):
        return ", ".join(rest if len(rest) > 1 else [*rest, first])
    return clean(name)


def _is_initials(text: str) -> bool:
    return text.isupper() and bool(re.fullmatch(r"(?:\w\.[ -]?)*\w\.|\w(?:[ -]?\w){0,2}", text))


def _ends_in_initials(name: str) -> bool:
    name = re.sub(rf" {_SUFFIX.pattern}$", "", name)
    return " " in name and _is_initials(_without_full_stop(name).rsplit(" ", 1)[1])


def _without_full_stop(name: str) -> str:
    """PubMed ends its list with one: "Doe J, Roe RA."."""
    return re.sub(r"(?<= [A-Z]{2})\.$|(?<= [A-Z]{3})\.$", "", name)


@cache
def _countries() -> dict[str, str]:
    import pycountry

    codes = {
        getattr(country, field, country.name).lower(): country.alpha_2
        for country in pycountry.countries
        for field in ("name", "official_name", "common_name")
    }
    del codes["georgia"]  # in addresses, more often the American state
    return codes | {
        name: code for code, names in _COUNTRY_ALIASES.items() for name in names.split("|")
    }
