"""Gathers what the names of themes are made of."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from kg.graph.subgraph import Concepts
from kg.stages.themes.naming import Labels, stems
from kg.support.arrays import Vectors
from kg.support.sparse import Matrix, count_words, row_of, with_values
from kg.text.tokens import normalise, split, tokenize, uninvert

_MOST_LABELS = 4000
_EVERYDAY_SHARE = 0.55
_USUAL_CONFIDENCE = 0.3  # for a concept that discovery did not judge
_PLACE_WORTH = 0.3  # a place names a theme only if nothing else comes near it
_STATISTICS = (
    "regression analysis, panel data, structural equation modeling, factor analysis, ANOVA, "
    "time series analysis, cointegration, Granger causality, autoregressive model, Tobit model, "
    "difference-in-differences, instrumental variables, propensity score matching, meta-analysis, "
    "cluster analysis, Bayesian inference, event history analysis, survival analysis, "
    "spatial econometrics, generalized method of moments, multilevel model, questionnaire survey"
)
_LIKE_STATISTICS = 0.58
_METHODS_SHARE = 0.25  # of the titles, from which such methods are what the field studies

Encode = Callable[[Sequence[str]], Vectors]


def everyday_stems(texts: Sequence[str]) -> frozenset[str]:
    counts = Counter(stem for text in texts for stem in stems(text))
    return frozenset(stem for stem, n in counts.items() if n > _EVERYDAY_SHARE * len(texts))


def concept_labels(
    concepts: Concepts,
    held: Matrix,
    titles: Sequence[str],
    everyday: frozenset[str],
    encode: Encode,
    cache_dir: Path | None = None,
) -> tuple[Labels, list[str]]:
    """Return the most used concepts, and their ids. `held` is papers by concepts."""
    counts = held.sum(axis=0)
    used = [int(c) for c in np.argsort(-counts, kind="stable")[:_MOST_LABELS] if counts[c] > 1]
    papers = Matrix(held[:, used])
    spelled = [f" {' '.join(tokenize(title))} " for title in titles]
    forms = [
        {f" {normalise(n)} " for n in (concepts.names[c], *concepts.synonyms[c])} for c in used
    ]
    pairs = zip(row_of(papers).tolist(), papers.indices.tolist(), strict=True)
    in_titles = [any(form in spelled[row] for form in forms[label]) for row, label in pairs]
    names = [uninvert(concepts.names[c]) for c in used]
    worth = np.array([concepts.confidences[c] or _USUAL_CONFIDENCE for c in used]) ** 0.35
    types = np.array([concepts.types[c] for c in used], str)
    worth[types == "place"] *= _PLACE_WORTH
    titled, vectors = with_values(papers, in_titles), encode(names)
    is_statistical = (vectors @ encode(_STATISTICS.split(", ")).T).max(axis=1) >= _LIKE_STATISTICS
    tools = np.flatnonzero(is_statistical & (types == "method"))
    if np.mean(titled[:, tools].sum(axis=1) > 0) >= _METHODS_SHARE:
        tools = tools[:0]
    labels = Labels(
        names, papers, titled, worth, everyday, vectors, frozenset(tools.tolist()), cache_dir
    )
    return labels, [concepts.ids[c] for c in used]


def word_labels(titles: Sequence[str], everyday: frozenset[str], encode: Encode) -> Labels:
    """Return the nouns of the titles, for a group that no concept tells apart."""
    from kg.text.words import Role, role_of

    documents = [{word.lower() for word in split(title)} for title in titles]
    counts = Counter(word for words in documents for word in sorted(words))
    names = [w for w, n in counts.most_common(_MOST_LABELS) if n > 1 and role_of(w) is Role.NOUN]
    papers = count_words(documents, names)
    return Labels(names, papers, papers, np.ones(len(names)), everyday, encode(names))
