"""Countries' names and their ISO codes."""

import gettext
import re
import unicodedata
from functools import cache, lru_cache

from kg.support.shipped import shipped

_DATA = shipped(__package__, "countries.toml")
_LONGEST_NAME = 6  # words
# A state's code may be an acronym too, so it must stand alone or before its postcode.
_STATE_CODE = re.compile(
    r"(?:, | (?=\w\w,? \w?\d))([A-Z]{2,3})(?:,? (?:\d{5}[\d-]*|\w\d\w ?\d\w\d))?$"
)


def country_code(name: str, any_language: bool = False) -> str:
    """Return the ISO code for a country's name, or "" if it names none."""
    key = _key(name)
    return _english().get(key) or (_translated().get(key, "") if any_language else "")


def country_named(name: str) -> str:
    """Return the code of the country that ISO calls so. Its parts, such as Wales, have none."""
    return _iso_names().get(name.removeprefix("the "), "")


def country_name(code: str) -> str:
    """Return the usual name for an ISO code. Anything else stays as it is."""
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    name = getattr(country, "common_name", country.name) if country else code
    return str(_DATA["short_names"].get(code, name))


def country_of(parts: list[str]) -> str:
    """Return the country of an address: the one that it ends in, or else the last that it names."""
    address = ", ".join(parts)
    words = _key(address).split()
    for start in range(max(0, len(words) - _LONGEST_NAME), len(words)):
        name = " ".join(words[start:])
        if name == "georgia":
            return "US" if re.search(_DATA["american_georgia"], address, re.I) else "GE"
        if code := _english().get(name) or _state(name):
            return "" if words[start - 1 : start] == ["new"] else code  # New England
    if (state := _STATE_CODE.search(address)) and (code := _states().get(state[1].lower(), "")):
        return code
    for part in reversed(parts[1:]):
        if code := country_code(part, True) or _state(_key(part)):
            return code
    return ""


def is_region(name: str, country: str) -> bool:
    """Tell whether this is the name or code of a state, province or county of the country."""
    return _key(name) in _regions(country)


def _state(name: str) -> str:
    """Return the country that has a state of this name, when it is spelled out."""
    return _states().get(name, "") if len(name) > 3 else ""


@lru_cache(maxsize=20_000)
def _key(name: str) -> str:
    plain = re.sub(r"[\u0300-\u036f.'’]", "", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(re.sub(r"\S*\d\S*|\b(?:and|the)\b|\W", " ", plain.replace("-", " ")).split())


@cache
def _iso_names() -> dict[str, str]:
    import pycountry

    return {
        getattr(country, field, country.name): country.alpha_2
        for country in pycountry.countries
        for field in ("name", "official_name", "common_name")
    }


@cache
def _english() -> dict[str, str]:
    aliases = {name: code for code, names in _DATA["aliases"].items() for name in names.split("|")}
    return {_key(name): code for name, code in (_iso_names() | aliases).items()}


@cache
def _translated() -> dict[str, str]:
    import pycountry

    codes: dict[str, str] = {}
    for language in _DATA["languages"].split():
        translate = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language]).gettext
        codes |= {_key(translate(name)): code for name, code in _iso_names().items()}
    return codes | dict.fromkeys(_DATA["false_friends"].split("|"), "")


@cache
def _states() -> dict[str, str]:
    codes = {name: code for code in _DATA["federations"].split()[::-1] for name in _regions(code)}
    return codes | dict.fromkeys(_DATA["ambiguous_states"].split("|"), "")


@cache
def _regions(country: str) -> set[str]:
    import pycountry

    regions = pycountry.subdivisions.get(country_code=country) or ()
    names = {name for each in regions for name in (each.name, each.code[3:])}
    return {_key(name.removesuffix(" Sheng")) for name in names} - {""}
