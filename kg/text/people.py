"""Tells a person's name from an organisation's, and its family name from the rest."""

import re

from anyascii import anyascii

_ORGANISATION = re.compile(
    r"\b(?:of|for|and|the(?= \w+ \w)|on(?= \w+ \w)|für|und|pour|inc|ltd|gmbh|llc|"
    r"universit\w+|institut[eo]?s?|organi[sz]ations?|groups?|consortium|collaborat\w+|committee|"
    r"commission|council|society|association|agency|cent(?:er|re)s?|ministry|department|"
    r"foundation|network|team|investigators|project|program(?:me)?|office|nations|union|"
    r"academy|laboratory|corporation|company|initiative|alliance|federation|administration|"
    r"service|survey|study|trial|workshop|conference|task force|world bank|\w*gesellschaft)\b|&",
    re.I,
)
_PARTICLE = re.compile(r"(?i:v[ao]n|de[nrl]?|della|d[aiou]s?|l[ae]|te[nr]|zu|bin|ibn|al|el|st\.?)")
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|II|III|IV)(?=,|$)")
_INITIALS = re.compile(r"(?:\w\.-?)*\w\.|\w(?:-?\w){0,2}")


def latin_words(text: str) -> list[str]:
    """Return a name's words in lower case, with Latin, Greek and Cyrillic letters as ASCII."""
    if not text.isascii():
        text = re.sub(r"[\x80-\u052f\u1e00-\u206f]+", lambda found: anyascii(found[0]), text)
    return re.findall(r"[^\W_]+", text.replace("'", "").lower())


def is_organisation(name: str) -> bool:
    if re.fullmatch(r"[\w'’-]+, [\w .'’-]+", name) and name.count(" ") < 4:
        return False  # "Service, Robert F."
    return bool(_ORGANISATION.search(name))


def name_parts(name: str) -> tuple[str, str, str]:
    """Return the family name, the given names and a suffix such as "Jr.", as written.

    An organisation, and a name that is one word, has only the first.
    """
    if is_organisation(name):
        return name, "", ""
    suffix = "".join(_SUFFIX.findall(name)[:1])
    name = _SUFFIX.sub("", name)
    if "," in name:
        family, *given = map(str.strip, name.split(","))
        return family, " ".join(given), suffix
    words = re.sub(r"(?<=\.)(?=[^\W\d_]{2})", " ", name).split()
    end = len(words)
    while end > 1 and _are_initials(words[end - 1], name):
        end -= 1
    if end < len(words):
        return " ".join(words[:end]), " ".join(map(_dotted, words[end:])), suffix
    start = next((i for i in range(1, end - 1) if _PARTICLE.fullmatch(words[i])), end - 1)
    given = [_dotted(word) if _are_initials(word, name) else word for word in words[:start]]
    return " ".join(words[start:]), " ".join(given), suffix


def _are_initials(word: str, name: str) -> bool:
    is_short = "." in word or len(word) <= (2 if name.isupper() else 4)
    return word.isupper() and is_short and bool(_INITIALS.fullmatch(word))


def _dotted(initials: str) -> str:
    """BibTeX would shorten "JA" to "J."."""
    return (
        initials
        if "." in initials
        else re.sub(r"(\w)", r"\1. ", initials).replace(" -", "-").strip()
    )
