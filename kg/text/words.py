"""What part a word can play in a term, from an English lexicon and kg's lists of filler."""

import re
from enum import Enum, auto
from functools import cache

from lemminflect import getAllLemmas

from kg.support.shipped import shipped

LINKS = ("of", "and")  # may stand inside a term, but not at its ends
_LISTS = {name: frozenset(own.split()) for name, own in shipped(__package__, "words.toml").items()}
_WORD = re.compile(r"(?!\d+(?:st|nd|rd|th)\b)(?:\d{1,2}-?)?[^\W\d_][^\W_]*(?:[-/'&][^\W_]+)*")
_ADJECTIVE = re.compile(r"(?:al|ic|ive|ous|ble|ar|ary|ory|less|like|ed|ent|ant|wise|free)$")
_NAME_PARTICLES = frozenset({"de", "der", "van", "von", "non", "anti"})


class Role(Enum):
    """The part that a word can play in a noun phrase."""

    BREAK = auto()  # ends a phrase: punctuation, function words, verbs, filler
    SYMBOL = auto()  # belongs to the phrase, and to no term: formulas and numbers
    OF = auto()
    MODIFIER = auto()
    FILLER_NOUN = auto()
    NOUN = auto()


@cache
def parts_of_speech(word: str) -> dict[str, tuple[str, ...]]:
    """Return a word's lemmas for each part of speech. Jargon and names have none."""
    return getAllLemmas(word.lower())


def is_boundary(word: str) -> bool:
    """Tell whether no term can hold the word: punctuation, a formula or a common function word."""
    if role_of(word) in (Role.NOUN, Role.MODIFIER) or word in LINKS:
        return False
    is_grammar = word.lower() in _LISTS["function"] or word.endswith("n't")
    return is_grammar or role_of(word) is Role.SYMBOL or not any(map(str.isalnum, word))


def is_foreign(word: str) -> bool:
    """Tell whether it is an everyday word of another language, which would pass for jargon."""
    from wordfreq import zipf_frequency

    languages = ("de", "es", "fr") if word.islower() else ("de",)  # "Argentina" is a name
    return (
        not parts_of_speech(word)
        and not word.isupper()
        and max(zipf_frequency(word, language, "small") for language in languages)
        > zipf_frequency(word, "en") + 1
    )


def is_light(word: str) -> bool:
    return _is_listed(word, "light_nouns")


def is_generic(name: str) -> bool:
    """Tell whether a name is one word that papers of any field use."""
    return " " not in name and (is_light(name) or role_of(name) is not Role.NOUN)


def is_filler_modifier(word: str) -> bool:
    return word.lower() in _LISTS["filler_modifiers"]


def _is_listed(word: str, list_name: str) -> bool:
    forms = {word.lower(), *parts_of_speech(word).get("NOUN", ())}
    return not forms.isdisjoint(_LISTS[list_name])


@cache
def role_of(word: str) -> Role:
    lower = word.lower()
    if not any(character.isalnum() for character in word):
        return Role.BREAK
    if len(word) == 1:  # vitamin D, T cell, type 2 diabetes
        if word == "a":
            return Role.BREAK
        return Role.NOUN if word.isupper() else Role.MODIFIER if word in "123" else Role.SYMBOL
    if re.fullmatch(r"[2-6]\.0", word):  # Web 2.0, Industry 4.0
        return Role.NOUN
    if lower == "of":
        return Role.OF
    if len(word) > 60 or not _WORD.fullmatch(word) or lower.partition("/")[0] in _LISTS["numbers"]:
        return Role.SYMBOL
    if word.isupper():  # WHO, AIDS
        return Role.NOUN
    if (
        lower in _LISTS["function"]
        or lower in _LISTS["particles"]
        or is_filler_modifier(word)
        or lower.endswith("n't")
    ):
        return Role.BREAK
    if _is_listed(word, "filler_nouns"):
        return Role.FILLER_NOUN
    if lower in _NAME_PARTICLES or lower.endswith("'s") or lower.startswith("in-"):
        return Role.MODIFIER
    return _role_by_grammar(word)


def _role_by_grammar(word: str) -> Role:
    last = re.split("[-/]", word)[-1]
    parts = parts_of_speech(last)
    if "NOUN" in parts or not last.islower():
        return Role.NOUN
    if not parts:
        if last.endswith("ly"):
            return Role.MODIFIER
        return Role.MODIFIER if _ADJECTIVE.search(last) else Role.NOUN
    if last.endswith("ing"):  # symmetry breaking
        return Role.NOUN
    if "ADJ" in parts or last != word or last.endswith(("ed", "en", "ly")):
        return Role.MODIFIER
    return Role.BREAK
