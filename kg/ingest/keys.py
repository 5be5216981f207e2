"""Keys that stay the same however a vendor spells a name or a title.

They are stored in the graph: changing one needs a migration.
"""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from kg.importers.records import Paper

# Punctuation, but for the + and # that tell C++ from C#.
_SEPARATORS = re.compile(r"[\s!\"$-*,-/:-@\[-`{-~\xa1-\xbf\u2000-\u206f\u2212\u3000-\u303f]+")
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’]")
_NAME_SUFFIX = re.compile(r",? +(?:Jr|Sr|II|III|IV)\.?(?=,|$)|,? *\(?\d{4}-(?:\d{4})?\)?\.?$")
# Databases put a translated paper's own title after the English one.
_ORIGINAL_TITLE = re.compile(r"(.*\S{2}) ?\[([^\[\]]{15,}|[^\x00-\x7f][^\[\]]{4,})\]\.?")
_SUBTITLE = re.compile(r"[:?.;] | [-–—]+ | ?[(\[]")
_FUNCTION_WORDS = {"an", "and", "the", "of", "on", "in", "for"}
_LONGEST_READABLE_KEY = 200
# A title made only of these words heads many different papers.
_GENERIC_TITLE = re.compile(
    r"(?:(?:an?|and|from|in|of|on|the|this|to|abstracts?|acknowledge?ments?|addendum|afterword"
    r"|announcements?|appendix|authors?|back|bibliography|books?|brief|calendar|chairs?|chief"
    r"|comments?|commentary|concluding|conclusions?|contents|corrections?|correspondence"
    r"|corrigendum|cover|discussion|editorials?|editors?|einleitung|epilogue|errata|erratum"
    r"|foreword|front|guest|index|introduction|introductory|issue|letters?|matter|memoriam|message"
    r"|news|notes?|obituary|overview|preface|presidents?|references|rejoinder|remarks|reply"
    r"|respond|response|retraction|reviews?|special|summary|table|untitled|vorwort|welcome) ?)*"
)


class PersonName(NamedTuple):
    """The folded words of a name."""

    given: tuple[str, ...]
    family: tuple[str, ...]


def words(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return _SEPARATORS.sub(" ", _ACCENTS_AND_APOSTROPHES.sub("", text).casefold()).split()


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=10).hexdigest()


def name_key(name: str) -> str:
    key = " ".join(words(name)) or name
    return key if len(key) <= _LONGEST_READABLE_KEY else digest(key.encode())


@lru_cache(maxsize=100_000)
def parse_name(name: str) -> PersonName:
    """Read "Doe, Jane", "Jane Doe", "J.Doe", "Doe J.A." and "Doe JA"."""
    family, comma, given = name.partition(",")
    parts = name.split() if not comma else []
    initials: list[str] = []
    while len(parts) > 1 and _are_initials(parts[-1], name):
        initials.insert(0, parts.pop())
    if initials:
        family, given = " ".join(parts), " ".join(initials)
    elif not comma:
        in_order = words(name)
        return PersonName(tuple(in_order[:-1]), tuple(in_order[-1:]))
    spelled_out = (" ".join(part) if _are_initials(part, name) else part for part in given.split())
    return PersonName(tuple(words(" ".join(spelled_out))), tuple(words(family)))


def person_key(name: str) -> str:
    """Return the whole name, given names first, so that namesakes with other names stay apart."""
    given, family = parse_name(name)
    return name_key(" ".join(given + family) or name)


def surname(paper: Paper) -> str:
    """Return the last word of the first author's family name."""
    return "".join(without_suffix(paper.authors[0].name).family[-1:]) if paper.authors else ""


def plain_words(text: str) -> list[str]:
    """Return the words without those that databases leave out, British and American alike."""
    plain = " ".join([word for word in words(text) if word not in _FUNCTION_WORDS])
    plain = plain.replace("ae", "e").replace("oe", "e").replace("our", "or").replace("z", "s")
    return plain.removeprefix("a ").split()


@lru_cache(maxsize=20_000)
def plain_titles(title: str) -> list[list[str]]:
    """Return the plain words of a title, and of the original one that follows it in brackets."""
    both = _ORIGINAL_TITLE.fullmatch(title) if "]" in title else None
    # A number of its own shows that the bracket tells parts apart.
    is_original = both and {*re.findall(r"\d+", both[2])} <= {*re.findall(r"\d+", both[1])}
    return [*map(plain_words, both.groups() if both and is_original else [title])]


def opening(title: str) -> str:
    """Return the first letters of a title, which a subtitle or a later slip does not change."""
    return "".join(plain_words(_SUBTITLE.split(title[:60], maxsplit=1)[0]))[:16]


@lru_cache(maxsize=20_000)
def is_generic_title(title: str) -> bool:
    return len(title) < 100 and bool(_GENERIC_TITLE.fullmatch(" ".join(words(title))))


def number(text: str) -> str:
    found = re.search(r"[1-9]\d{0,19}", text)
    return found[0] if found else ""


@lru_cache(maxsize=100_000)
def without_suffix(name: str) -> PersonName:
    return parse_name(_NAME_SUFFIX.sub("", name))


def _are_initials(part: str, name: str) -> bool:
    letters = part.replace(".", "").replace("-", "")
    if not (letters.isalpha() and letters.isupper()):
        return False
    if part.endswith("."):
        return len(letters) <= 4
    return len(letters) <= (2 if name.isupper() else 3)
