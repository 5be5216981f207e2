"""The type filter: people, places, events, works, organisations and lists are no concepts."""

import re
from collections.abc import Sequence

from kg.text.tokens import fold, split_qualifier

_KINDS = {
    "person": """people person human birth death biography actor actress artist astronomer author
        biologist celebrity chemist composer economist emperor engineer explorer figure footballer
        historian inventor king leader mathematician monarch musician novelist painter performer
        philosopher physician physicist poet politician president queen scientist singer writer
        character deity divinity god goddess""",
    "place": """country nation city town village capital borough county state province municipality
        settlement suburb district territory republic kingdom empire continent island archipelago
        peninsula river lake sea bay mountain volcano valley desert park castle cathedral church
        palace building bridge dam canal airport station region port place location""",
    "event": """event battle war siege campaign revolution rebellion massacre disaster earthquake
        hurricane storm season election festival tournament championship competition conference
        mission expedition incident accident award prize medal""",
    "work": """film movie novel book textbook poem play opera song single album recording series
        sitcom episode cartoon comic magazine newspaper journal painting sculpture essay treatise
        website ship""",
    "organisation": """company corporation manufacturer organization agency association society
        institute institution university college school laboratory museum hospital charity party
        band team club""",
    "list": "list disambiguation",
}
_KIND_OF = {fold(noun): kind for kind, nouns in _KINDS.items() for noun in nouns.split()}
# In a type or a title's brackets these may be meant otherwise: "Excited states", "Taylor series".
_AMBIGUOUS = frozenset(
    """state series region capital building bridge character figure school society institution
    band port play single season event disaster storm earthquake volcano church recording
    competition death war ship desert place location""".split()  # noqa: SIM905
)

_LIST = re.compile(
    r"(Lists?|Index|Outline|Timeline|Glossary|Comparison|Bibliography|Table|Chronology) of "
    r"|History of |\d+(s| BC| AD)?$|\d{4}\b|\d+(st|nd|rd|th) (century|millennium)"
    r"|[A-Z][a-z]+ \d{1,2}$"
)
_LIFE_SPAN = re.compile(
    r"[^.(]{0,80}\([^)]*(\b(born|died|b\.) |\d{3,4}( BCE?)? ?[-–—][^)]*\d{3,4})"
)
_DEFINITION = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one of the) ([^.;:(]*)")
_AFTER_HEAD = re.compile(
    r",| (?:of|in|on|at|by|for|from|to|with|and|that|which|who|whose|where|between|about|near"
    r"|located|situated|written|directed|founded|based|published|known|fought|held)\b"
)


def excluded_kind(title: str, text: str, types: Sequence[str]) -> str:
    """Why a page cannot be a concept, such as "person"; empty when it can."""
    heading, qualifier = split_qualifier(title)
    if _LIST.match(title):
        return "list"
    if qualifier and (kind := _kind_of_class(qualifier.strip(" ()"))):
        return kind
    # Wikipedia writes a common noun in lower case, in its title or in its text.
    words = [word for word in heading.split()[1:] if len(word) > 3]
    if any(word.islower() for word in words) or re.search(
        rf"\b{re.escape(heading.lower())}|^(An?|The) {re.escape(heading)} is an? ", text
    ):
        return ""
    for type_ in types:
        if kind := _kind_of_class(type_):
            return kind
    if _LIFE_SPAN.match(text):
        return "person" if len(heading.split()) > 1 else ""
    if (definition := _DEFINITION.search(text[:400])) and (
        kind := _KIND_OF.get(_head(definition[1]), "")
    ):
        return kind
    named = [_KIND_OF.get(fold(word), "") for word in heading.split()]
    return next((kind for kind in named if words and kind and kind != "person"), "")


def _kind_of_class(name: str) -> str:
    head = _head(name)
    return "" if head in _AMBIGUOUS else _KIND_OF.get(head, "")


def _head(phrase: str) -> str:
    words = _AFTER_HEAD.split(phrase, maxsplit=1)[0].split()
    return fold(words[-1]) if words else ""
