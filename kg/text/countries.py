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
    "CD": "dem rep congo|democratic republic congo|democratic republic of the congo",
    "BA": "bosnia & herceg",
    "BN": "brunei",
    "MO": "macau",
    "MK": "macedonia",
    "PS": "palestine",
    "US": "usa|us",
}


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
