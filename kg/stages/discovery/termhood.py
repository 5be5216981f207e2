"""How much each phrase behaves like a term of the field, from 0 to 1.

Termhood is a product of factors, each 1 where the phrase gives no cause for doubt. No factor needs
abstracts or a large corpus: lacking them, it says little.
"""

import math
import re

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from wordfreq import zipf_frequency

from kg.stages.discovery.acronyms import acronym_in
from kg.stages.discovery.phrases import Phrases, Run
from kg.stages.discovery.words import Role, is_generic, is_light, parts_of_speech, role_of

Floats = NDArray[np.float64]


def is_well_formed(phrase: Run) -> bool:
    """A noun phrase that is more than filler."""
    first, last = phrase[0], phrase[-1]
    content = [word for word in phrase if word != "of" and len(word) > 1]
    if role_of(last) is not Role.NOUN or first.isdigit() or all(map(_is_foreign, phrase)):
        return False
    if len(phrase) == 1:
        return len(first) > 2 and not is_light(first)
    if len(phrase) == 2 and is_generic(first) and re.fullmatch("[A-Z]|[IV]+[AB]?", last):
        return False  # group A, type II
    if "of" in phrase:
        return len(phrase) <= 4 and role_of(phrase[phrase.index("of") - 1]) is Role.NOUN
    return any(role_of(word) is not Role.FILLER_NOUN for word in content)


def _is_foreign(word: str) -> bool:
    """Catalogues mix in titles of other languages, whose everyday words would pass for jargon."""
    return (
        not parts_of_speech(word)
        and not word.isupper()
        and max(zipf_frequency(word, language, "small") for language in ("de", "es", "fr"))
        > zipf_frequency(word, "en") + 1
    )


def termhood(phrases: Phrases, columns: list[int], names: list[Run]) -> Floats:
    """Score the phrases in `columns`, which `names` spell."""
    counts = phrases.in_titles + phrases.in_abstracts
    totals = counts.sum(axis=0)
    total = totals[columns]
    ending, whole = phrases.ending[columns], phrases.whole[columns]
    # "Yang-Mills" only modifies, and "Sitter space" is only ever the end of something.
    score = _ramp(ending / total, 0.12, 0.38) * _ramp(whole / total, 0.02, 0.2, whole / 150)
    prominence = _prominence(phrases.in_titles[:, columns], counts[:, columns])
    topicality = _topicality(counts, columns)
    # A word that heads many terms ("gravity") is seldom alone, yet bare when it is.
    bare = phrases.bare[columns] / np.minimum(ending, 2 * whole).clip(1)
    for place, (column, name) in enumerate(zip(columns, names, strict=True)):
        if len(name) == 1:
            score[place] *= prominence[place] * _word_factor(
                name[0], bare[place], topicality[place]
            )
        else:
            cohesion = _cohesion(name, column, phrases, totals)
            score[place] *= _phrase_factor(name, cohesion, topicality[place], prominence[place])
    return score


def _ramp(value: Floats | float, low: float, high: float, at_least: Floats | float = 0) -> Floats:
    return np.clip(np.maximum((value - low) / (high - low), at_least), 0, 1)


def _prominence(in_titles: csr_array, counts: csr_array) -> Floats:
    """A paper puts its subject in the title and repeats it; filler passes once in the abstract."""
    papers = (counts > 0).sum(axis=0)
    titled, repeated = (in_titles > 0).sum(axis=0), (counts > 1).sum(axis=0)
    featured = titled + repeated / 3
    usual = np.clip(featured.sum() / papers.sum(), 1e-9, 0.3)
    return _ramp((featured / usual + 1) / (papers + 2), 0.4, 1.4)


def _topicality(counts: csr_array, columns: list[int]) -> Floats:
    """How alike a phrase's papers are, as a multiple of the median over phrases."""
    present = (counts > 0).astype(np.float32)
    common = np.argsort(-present.sum(axis=0), kind="stable")[:10_000]
    dimensions = min(64, counts.shape[0] // 8, len(common) - 1)
    if dimensions < 4:
        return np.ones(len(columns))
    weights = TfidfTransformer().fit_transform(present[:, common])
    vectors = normalize(TruncatedSVD(dimensions, n_iter=2, random_state=0).fit_transform(weights))
    vectors = normalize(vectors - vectors.mean(axis=0))
    papers = present[:, columns].sum(axis=0)
    squared = ((present[:, columns].T @ vectors) ** 2).sum(axis=1)
    mean_cosine = (squared - papers) / np.maximum(1, papers * (papers - 1))
    # The papers of a broad subject are necessarily less alike.
    mean_cosine *= papers**0.25
    return mean_cosine / max(1e-9, np.median(mean_cosine))


def _cohesion(name: Run, column: int, phrases: Phrases, totals: Floats) -> float:
    """How much of its two parts' use the phrase accounts for, at its weakest joint."""

    def count(part: Run) -> float:
        key = phrases.key(word for word in part if word != "of" or word not in (part[0], part[-1]))
        return max(totals[column], totals[phrases.columns.get(key, column)])

    joints = [count(name[:joint]) * count(name[joint:]) for joint in range(1, len(name))]
    if "of" in name:
        return totals[column] / math.sqrt(joints[name.index("of")])
    return totals[column] / math.sqrt(min(joints) ** 0.5 * max(joints) ** 0.5)


def _word_factor(word: str, bare: float, topicality: float) -> float:
    """Terms are used bare ("on gravity"), unlike relational nouns ("the separation of")."""
    if acronym_in(word):
        return float(_ramp(topicality, 0.2, 0.8))
    lemma = parts_of_speech(word).get("NOUN", (word,))[0]
    everyday = max(zipf_frequency(lemma, "en"), zipf_frequency(word, "en"))
    if "-" in word or not parts_of_speech(word):
        everyday = min(everyday, 2.5)
    doubt = float(_ramp(everyday, 2.5, 5.5)) + 0.25 * (len(parts_of_speech(word)) > 1)
    return float(
        _ramp(bare * max(1, topicality / 1.8), 0.02 + 0.15 * doubt, 0.12 + 0.4 * doubt)
        * _ramp(topicality, 0.15 + 0.3 * doubt, 0.55 + 0.6 * doubt)
    )


def _phrase_factor(name: Run, cohesion: float, topicality: float, prominence: float) -> float:
    """Free combinations ("spin theory", "treatment of migraine") have little cohesion."""
    if "of" in name:
        return float(prominence * _ramp(cohesion, 0.08, 0.25))
    # A field's tools ("partition function") are seldom its titles, but are set phrases of a topic.
    established = _ramp(cohesion, 0.05, 0.18) * _ramp(topicality, 0.9, 1.6)
    prominence = min(1, prominence * float(1 + 1.5 * established))
    if any(not word.islower() for word in name) and len(name) == 2:
        cohesion *= 2  # an eponym or a symbol makes a name
    needed = 0.07 if is_light(name[-1]) else 0.04
    return float(
        prominence * _ramp(math.log10(cohesion / needed), -1, 0) * _ramp(topicality, 0.05, 0.45)
    )
