"""Cut text into words, and fold the spellings of one word into one form.

Ids of mined concepts are made from `normalise`, so a change to its results changes the store.
"""

import re
import unicodedata
from functools import lru_cache

from kg.support.shipped import shipped

Words = tuple[str, ...]

_WORD = r"[^\W_]+(?:['’][sS]\b|\+\+|#)?"
_WORDS = re.compile(_WORD)
_WORDS_AND_STOPS = re.compile(_WORD + r"|[.,;:!?()\[\]\n]")
_IN_ASCII = {  # these are quicker
    each: re.compile(each.pattern.replace(r"[^\W_]", "[A-Za-z0-9]"))
    for each in (_WORDS, _WORDS_AND_STOPS)
}
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_TITLE = 250
_QUALIFIED = re.compile(r"(.*?\S)(\s+\([^()]*\))?", re.DOTALL)
_IRREGULAR = dict(p.split(":") for p in shipped(__package__, "plurals.toml")["irregular"].split())
# "Economics" is not the plural of "economic", though "antibiotics" is that of "antibiotic".
_SINGULAR = re.compile(
    r""".*(ss|us|is|omics|physics|namics|matics|iatrics|statics|onics|netics|[^r]istics|politics
    |ethics|optics|anics|.metrics|botics|ustics|utics|edics|thetics|etrics|antics|ontics|lytics)
    |series|species|news|diabetes|herpes|rabies|caries|measles|mumps|lens|bias|atlas|pancreas
    |chaos|cosmos|does|always|perhaps|whereas|sometimes|graphics""",
    re.VERBOSE,
)
_COUNTABLE = re.compile(r".*(an(a)?esthetics|olytics|mimetics|emetics)|metrics")
_PLURAL_ENDINGS = [
    (re.compile(ending), singular)
    for ending, singular in [
        (r"(?<=..)ies$", "y"),
        (r"(ly|the|gno|sten|ycho|neuro|thrombo|fibro|metasta)ses$", r"\1sis"),
        (r"(ss|x|(?<!da)ch|sh|(vir|stat|fet|sin|cens|camp)us)es$", r"\1"),
        (r"s$", ""),
        (r"ae$", "a"),
        (r"criteria$", "criterion"),  # in a compound: multicriteria
        (r"(bacteri|equilibri)a$", r"\1um"),
    ]
]
_BRITISH = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=...)is(ation|ed|ing)(?=(al)?$)", r"iz\1"),
        (r"(lab|behavi|tum|col|neighb|fav|flav|harb|vap|hum)our", r"\1or"),
        (r"ae(?=mi|mo|mat|diat|dic|sthe|colog|tiolog|sarea)", "e"),
        (r"^oe(?=str|dem|soph)|(?<=rrh)oe|(?<=^f)oe(?=t)", "e"),
        (r"(cent|fib|met|theat)re$", r"\1er"),
        (r"(model|signal|label|counsel|tunnel)l(ing|ed)$", r"\1\2"),
    ]
]
_MAY_BE_BRITISH = re.compile("is[aei]|our|[ao]e|re$|ll[ie]")


def split(text: str) -> list[str]:
    """Return the words as they are written, with the punctuation that ends a phrase."""
    return _find(_WORDS_AND_STOPS, text)


def _find(pattern: re.Pattern[str], text: str) -> list[str]:
    if text.isascii():
        return _IN_ASCII[pattern].findall(text)
    return pattern.findall(unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=1 << 19)
def fold(word: str) -> str:
    """Return one form for a word's cases, accents, possessive, plural and British spelling."""
    if not word.isascii():
        word = without_accents(unicodedata.normalize("NFKD", word).casefold())
    word = _singular(word.casefold().removesuffix("'s").removesuffix("’s"))
    for british, american in _BRITISH if _MAY_BE_BRITISH.search(word) else ():
        word = british.sub(american, word)
    return word


def without_accents(word: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", word)))


def words_in(text: str) -> list[str]:
    """Return the words as they are written. Hyphens separate words."""
    return _find(_WORDS, text)


def tokenize(text: str) -> list[str]:
    return list(map(fold, words_in(text)))


def title_and_rest(text: str) -> tuple[str, str]:
    """Split pasted text after its first line or, if that is too long, its first sentence."""
    title, _, rest = text.strip().partition("\n")
    if len(title) > _LONGEST_TITLE:
        title, _, rest = text.strip().partition(". ")
    return title, rest


def uninvert(name: str) -> str:
    """Put a heading in reading order: "Arthritis, Rheumatoid" gives "Rheumatoid Arthritis"."""
    heading, qualifier = split_qualifier(name)
    parts = heading.split(", ")
    is_list = re.search(r"(^| )(and|or|&) ", parts[-1])
    return name if is_list else " ".join(reversed(parts)) + qualifier


def split_qualifier(name: str) -> tuple[str, str]:
    """Part "Mercury (planet)" into "Mercury" and " (planet)"."""
    match = _QUALIFIED.fullmatch(name.strip())
    return (match[1], match[2] or "") if match else ("", "")


def normalise(name: str) -> str:
    """Return the key under which two ways to write one name meet."""
    return " ".join(tokenize(uninvert(name)))


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or not word.endswith(("s", "ae", "ia")):
        return word
    if _SINGULAR.fullmatch(word) and not _COUNTABLE.fullmatch(word):
        return word
    for ending, singular in _PLURAL_ENDINGS:
        if ending.search(word):
            return ending.sub(singular, word)
    return word


def has_rare_word(name: str) -> bool:
    """Tell whether everyday English uses one of its words less than once in a million."""
    from wordfreq import zipf_frequency

    return any(zipf_frequency(word, "en") < 3 for word in split(name))
