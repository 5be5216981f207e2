"""Takes out the sentences that many of a file's abstracts repeat word for word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from kg.errors import InputError
from kg.importers.records import Item, Note, Paper

WINDOW = 5_000  # records that are compared with each other
MANY = 10  # different abstracts; or half as many, if they are a third of all
_SHORTEST = 25  # characters; a shorter one is a heading, or ends at an abbreviation
_BETWEEN_SENTENCES = re.compile(r" (?<=[.?!] )(?=[A-Z(\[])")


def without_boilerplate(items: Iterator[Item]) -> Iterator[Item]:
    known: set[str] = set()
    removed: Counter[str] = Counter()
    for window in _windows(items):
        papers = {i.abstract: i for i in window if type(i) is Paper and i.abstract}
        sentences = {text: _BETWEEN_SENTENCES.split(text) for text in papers}
        known |= _repeated(sentences, papers)
        for item in window:
            if known and type(item) is Paper and item.abstract:
                own = sentences[item.abstract]
                kept = [sentence for sentence in own if sentence not in known]
                if 0 < len(kept) < len(own):
                    removed.update(known.intersection(own))
                    item = replace(item, abstract=" ".join(kept))
            yield item
    if removed:
        sentence, times = min(removed.items(), key=lambda pair: (-pair[1], pair[0]))
        yield Note(
            f"Sentences that many abstracts repeat were left out: {len(removed):,}, such as "
            f"{sentence[:120]!r} in {times:,}."
        )


def _windows(items: Iterator[Item]) -> Iterator[list[Item]]:
    window: list[Item] = []
    try:
        for item in items:
            window.append(item)
            if len(window) == WINDOW:
                yield window
                window = []
    except InputError:
        yield window  # what a file gave before it broke off goes in
        raise
    yield window


def _repeated(sentences: dict[str, list[str]], papers: dict[str, Paper]) -> set[str]:
    titles = defaultdict(list)
    for text, own in sentences.items():
        for sentence in set(own):
            if len(sentence) >= _SHORTEST:
                titles[sentence].append(papers[text].title)
    least = max(MANY / 2, min(MANY, len(sentences) / 3))
    return {
        sentence
        for sentence, found in titles.items()
        if len(found) >= least and not _is_their_topic(sentence, found)
    }


def _is_their_topic(sentence: str, titles: list[str]) -> bool:
    """Tell whether the sentence has words of the titles, as when a series of papers opens alike."""
    words = set(re.findall(r"\w{4,}", sentence.casefold()))
    sharing = sum(not words.isdisjoint(re.findall(r"\w{4,}", t.casefold())) for t in titles)
    return sharing >= 0.8 * len(titles)
