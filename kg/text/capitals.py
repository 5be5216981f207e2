"""Gives a name that a vendor prints in capitals its usual letters."""

import re

from kg.support.shipped import shipped

_WORDS = shipped(__package__, "capitals.toml")
_SMALL = frozenset(_WORDS["small"].split())
_FIXED = {word.upper(): word for word in _WORDS["fixed"].split()}
# An acronym that punctuation sets off, the letters after a number or an apostrophe, or any word.
_PARTS = re.compile(
    r"(\([^\s()]+(?: '?\d+)?\)|(?<=, )\S+$|^\w{1,8}(?=:| - ))|((?<=\d)[A-Z]{2}\b|(?<=\w')S\b)|(\w+)"
)


def without_capitals(name: str) -> str:
    """Return the name in title case, with its acronyms kept. Any other name stays as it is."""
    if not name.isupper() or (name.isalnum() and len(name) < 8 and _zipf(name) < 3.3):
        return _FIXED.get(name, name)

    def cased(found: re.Match[str]) -> str:
        acronym, ending, word = found.groups()
        if not word:
            return (
                acronym.title() if acronym and _zipf(acronym) > 3.8 else acronym or ending.lower()
            )
        before, after = name[: found.start()].rstrip(), name[found.end() :]
        if word.lower() in _SMALL and before[-1:] not in ("", ":", "-") and after[:1] == " ":
            return word.lower()
        is_acronym = re.fullmatch(r"[^AEIOUY]{1,5}|[IVX]+|.*\d.*", word) or (
            len(word) < 5 and _zipf(word) < (3.6 if len(word) < 4 else 2.2)
        )
        return _FIXED.get(word) or (word if is_acronym else word.capitalize())

    return _PARTS.sub(cased, name)


def _zipf(word: str) -> float:
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")
