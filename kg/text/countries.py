"""Countries' names and their ISO codes."""

import re
from functools import cache

_COUNTRY_ALIASES = {
    "GB": "uk|england|scotland|wales|north ireland|northern ireland|great britain",
    "CN": "peoples r china|pr china|p r china",
    "KR": "korea|republic of korea",
    "RU": "russia",
    "TR": "turkey|turkiye",
    "NL": "the netherlands",
    "AE": "u arab emirates|uae",
    "CI": "cote ivoire|cote d'ivoire|ivory coast",
    "CD": "dr congo|dem rep congo|democratic republic congo|democratic republic of the congo",
    "BA": "bosnia & herceg",
    "BN": "brunei",
    "MO": "macau",
    "MK": "macedonia",
    "PS": "palestine",
    "US": "usa|us",
}

_SHORT_NAMES = {"RU": "Russia", "CD": "DR Congo", "PS": "Palestine", "BN": "Brunei"}


def country_code(name: str) -> str:
    """The ISO code for a country's name, also after a postcode, as in "CA 94305 USA"."""
    words = re.sub(r"[.\d]", "", name).lower().split()
    return _countries().get(" ".join(words), "US" if words[-1:] == ["usa"] else "")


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


def country_name(code: str) -> str:
    """Anything that is no ISO code stays as it is."""
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    name = getattr(country, "common_name", country.name) if country else code
    return _SHORT_NAMES.get(code, name)
