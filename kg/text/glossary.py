"""What the model-labelled keywords of many fields say about two names.

`benchmarks/names.py` compiles glossary.json from them.
"""

from collections.abc import Sequence

import msgspec

from kg.support.shipped import shipped
from kg.text.tokens import Words


class Glossary(msgspec.Struct):
    """Names are their folded words, joined by spaces."""

    synonyms: dict[str, list[str]]
    ancestors: dict[str, list[str]]
    # How often two names that differ in one way were unrelated, the same, narrower and broader.
    changes: dict[str, tuple[int, int, int, int]]

    def relation(self, first: Words, second: Words) -> tuple[bool, bool, bool]:
        """Tell whether the first is listed as the same as the second, narrower and broader."""
        one, other = " ".join(first), " ".join(second)
        return (
            other in self.synonyms.get(one, ()),
            other in self.ancestors.get(one, ()),
            one in self.ancestors.get(other, ()),
        )

    def above(self, labels: Sequence[Words]) -> set[str]:
        """Return the names that any of a concept's labels is listed under."""
        return {name for words in labels for name in self.ancestors.get(" ".join(words), ())}


def shipped_glossary() -> Glossary:
    return shipped(__package__, "glossary.json", Glossary)


def difference(first: Words, second: Words) -> tuple[Words, Words, str]:
    """Return each name's own words, and the change: "* use|* usage". It is "" if nothing stays."""
    start = end = 0
    shorter = min(len(first), len(second))
    while start < shorter and first[start] == second[start]:
        start += 1
    while start + end < shorter and first[-1 - end] == second[-1 - end]:
        end += 1
    mine, theirs = (words[start : len(words) - end] for words in (first, second))
    change = "|".join(" ".join([*"*"[:start], *own, *"*"[:end]]) for own in (mine, theirs))
    return mine, theirs, change if start or end else ""
