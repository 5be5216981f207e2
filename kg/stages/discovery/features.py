"""Describe pages by their votes, links, titles, text and types, for a linear model."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import StandardScaler
from wordfreq import zipf_frequency

from kg.stages.discovery.pages import Pages, Vote
from kg.text.tokens import split_qualifier, tokenize

Floats = NDArray[np.float64]


def describe_pages(
    pages: Pages,
    chosen: list[int],
    is_seed: NDArray[np.bool_],
    votes: list[Vote],
    title_vectors: NDArray[np.float32],
) -> sparse.csr_array:
    """Return a row for each chosen page. No row depends on whether its own page is a seed."""
    titles = [pages.titles[page] for page in chosen]
    voters, neighbours = np.array([(len(vote.voters), vote.neighbours) for vote in votes]).T
    measures = np.column_stack(
        [
            np.log1p(voters),
            np.sqrt((voters + 3 * is_seed.mean()) / (neighbours + 3)),
            _link_measures(pages.links, is_seed.astype(float))[chosen],
            [*map(_title_form, titles)],
            _letter_case(titles, pages.texts[:: 1 + len(pages) // 50_000]),
        ]
    )
    blocks = [
        0.2 * StandardScaler().fit_transform(measures),
        title_vectors,
        0.7 * _bag(titles, _title_words, 3),
        _bag([pages.texts[page][:400] for page in chosen], tokenize, 5),
        0.7 * _bag([pages.types[page] for page in chosen], list, 1),
    ]
    return sparse.hstack([sparse.csr_array(block, dtype=np.float32) for block in blocks], "csr")


def _link_measures(links: sparse.csr_array, seed: Floats) -> Floats:
    def mean_over(linked: sparse.sparray, value: Floats) -> Floats:
        return (linked @ value + 3 * value.mean()) / (linked.sum(axis=1) + 3)

    inward, outward = np.log1p(links.sum(axis=0)), np.log1p(links.sum(axis=1))
    return np.column_stack(
        [
            np.sqrt(mean_over(links, seed)),
            np.sqrt(mean_over(links.T, seed)),
            inward,
            inward**2,
            inward == 0,
            outward,
            np.log1p(links.multiply(links.T).sum(axis=1)),
            mean_over(links, inward),
            mean_over(links.T, outward),
        ]
    )


def _title_form(title: str) -> list[float]:
    heading, qualifier = split_qualifier(title)
    first, *rest = heading.split() or [""]
    capitals = [word[0].isupper() for word in rest if word not in ("of", "the", "and", "in")]
    frequency = zipf_frequency(heading, "en")
    return [
        len(rest) == 0,
        len(rest) == 1,
        min(len(rest), 5),
        any(capitals),
        any(capitals) and all(capitals),
        any(map(str.isdigit, title)),
        bool(qualifier),
        "," in title,
        first[1:] != first[1:].lower(),
        "of" in rest,
        "and" in rest or "in" in rest,
        title.endswith("s"),
        frequency,
        frequency == 0,
    ]


def _letter_case(titles: list[str], texts: list[str]) -> Floats:
    """Measure how other pages write each title: a concept in lower case, a name with a capital."""
    headings = [split_qualifier(title)[0] for title in titles]
    forms = [(h, h[:1].lower() + h[1:], h[:1].lower() + h[1:] + "s") for h in headings]
    wanted = {form for three in forms for form in three}
    seen: Counter[str] = Counter()
    for text in texts:
        words = re.findall(r"[\w'-]+|\.", text)
        starts = [place for place in range(1, len(words)) if words[place - 1] != "."]
        for length in (1, 2, 3):
            seen.update(
                filter(wanted.__contains__, (" ".join(words[s : s + length]) for s in starts))
            )
    upper, singular, plural = np.array([[seen[form] for form in three] for three in forms]).T
    lower = singular + plural
    return np.column_stack([np.log1p(lower), np.log1p(upper), (lower + 0.5) / (lower + upper + 1)])


def _title_words(title: str) -> list[str]:
    return tokenize(title) + [f"head:{word}" for word in tokenize(split_qualifier(title)[0])[-1:]]


def _bag(items: Sequence[Any], words: Callable[[Any], list[str]], fewest: int) -> sparse.csr_array:
    bags = [*map(words, items)]
    if max(Counter(word for bag in bags for word in set(bag)).values(), default=0) < fewest:
        return sparse.csr_array((len(bags), 0))
    return TfidfVectorizer(analyzer=list, min_df=fewest, sublinear_tf=True).fit_transform(bags)
