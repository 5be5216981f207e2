"""Ranks papers by a question's words and meaning, and by their likeness to examples."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kg.analysis.finding.index import PaperIndex, open_index
from kg.analysis.models import Listing
from kg.analysis.scope import Scope, listing
from kg.analysis.view import GraphView
from kg.errors import InputError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.support.arrays import Array
from kg.text.tokens import split, tokenize

LONGEST_TEXT = 20_000
# Beside the meaning. A few words are looked up; a question's words say less than its sense.
_WEIGHT_OF_KEYWORDS, _WEIGHT_OF_WORDS, _MOST_KEYWORDS = 0.6, 0.15, 3
_WEIGHT_OF_SYNONYMS = 0.5
_WEIGHT_OF_UNLIKE = 0.5
_LONGEST_NAME, _MOST_EXPANDED = 5, 60  # words
_LONGEST_PASSAGE = 300


@dataclass(frozen=True)
class Query:
    """`like` and `unlike` are ids of papers, which the result leaves out."""

    text: str = ""
    like: Sequence[str] = ()
    unlike: Sequence[str] = ()


def index_of(view: GraphView) -> PaperIndex:
    return view.keep("index", lambda: open_index(view.workspace))


def find(
    view: GraphView, query: Query, limit: int, only: PaperFilter = EVERY_PAPER, offset: int = 0
) -> Listing:
    """A score is a sum of standard deviations above the corpus's mean, so 0 is chance."""
    if not (tokenize(query.text) or query.like):
        raise InputError("Give a question, or a paper that the results should be like.")
    if both := set(query.like) & set(query.unlike):
        raise InputError(f"{min(both)} is given as both like and unlike.")
    index = index_of(view)
    liked, unliked = ([index.position[id] for id in ids] for ids in (query.like, query.unlike))
    is_candidate = np.ones(len(index.ids), bool)
    is_candidate[liked + unliked] = False
    scores, words = np.zeros(len(index.ids)), dict[str, float]()
    if text := query.text.strip()[:LONGEST_TEXT]:
        text, words = _expanded(view, text)
        weight = (
            _WEIGHT_OF_KEYWORDS if len(tokenize(query.text)) <= _MOST_KEYWORDS else _WEIGHT_OF_WORDS
        )
        scores += _standard(index.cosines(index.encoder.encode([text])[0]), is_candidate)
        scores += weight * _standard(word_scores(index, words), is_candidate)
    for rows, weight in ((liked, 1), (unliked, -_WEIGHT_OF_UNLIKE)):
        if rows:
            scores += weight * sum(
                _standard(each, is_candidate) for each in _likenesses(index, rows)
            )
    if only != EVERY_PAPER:
        passing = [index.position[id] for id in Scope(only).ids(view)]
        is_candidate &= np.isin(np.arange(len(scores)), passing)
    ranked = np.flatnonzero(is_candidate)[np.argsort(-scores[is_candidate], kind="stable")]
    shown = [[index.ids[row], float(scores[row])] for row in ranked[offset : offset + limit]]
    found = listing(view.graph.read("analysis/given_papers", rows=shown, total=len(ranked)), offset)
    rarity = {word: weight * _rarity(index, word) for word, weight in words.items()}
    for paper in found.papers:
        paper.passage = _passage(paper.abstract or "", rarity)
    return found


def word_scores(index: PaperIndex, words: Mapping[str, float]) -> Array:
    """BM25, with a weight for each word."""
    known = [word for word in words if word in index.vocabulary]
    weights = np.array([words[word] for word in known], np.float32)
    return weights @ index.words_by_papers[[index.vocabulary[word] for word in known]]


def _expanded(view: GraphView, text: str) -> tuple[str, dict[str, float]]:
    """The text with its acronyms spelled out, and its words with those of their synonyms."""
    written = split(text)[:_MOST_EXPANDED]
    phrases = {
        phrase
        for start in range(len(written))
        for end in range(start + 1, start + 1 + _LONGEST_NAME)
        for phrase in (
            " ".join(written[start:end]),
            " ".join(tokenize(" ".join(written[start:end]))),
        )
    }
    words = dict.fromkeys(tokenize(text), 1.0)
    lower = sorted({phrase.lower() for phrase in phrases})
    for row in view.graph.read("lookup/synonyms", phrases=sorted(phrases), lower=lower):
        name, *synonyms = row["labels"]
        for own in map(tokenize, row["labels"]):
            words = {word: _WEIGHT_OF_SYNONYMS / len(own) for word in own} | words
        if any(label.isupper() and label in written for label in synonyms):
            text += f" ({name})"
    return text, words


def _likenesses(index: PaperIndex, rows: list[int]) -> tuple[Array, Array, Array]:
    """The cosines with some papers, added up: by meaning, by words and by references."""
    chosen = np.bincount(rows, minlength=len(index.ids)).astype(np.float32)
    words = index.words_by_papers @ (chosen / index.lengths).astype(np.float32)
    used = np.flatnonzero(words)
    return (
        index.cosines(index.vectors(rows).sum(axis=0)),
        words[used] @ index.words_by_papers[used] / index.lengths,
        index.references @ (chosen @ index.references),
    )


def _standard(scores: Array, among: Array) -> Array:
    spread = scores[among].std() if among.any() else 0
    return (scores - scores[among].mean()) / spread if spread > 1e-9 else np.zeros(len(scores))


def _rarity(index: PaperIndex, word: str) -> float:
    row, bounds = index.vocabulary.get(word), index.words_by_papers.indptr
    return (
        0 if row is None else float(np.log(len(index.ids) / max(1, bounds[row + 1] - bounds[row])))
    )


def _passage(abstract: str, rarity: dict[str, float]) -> str:
    """The sentence with most of the question in it; none if it has only everyday words of it."""
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", abstract) if rarity else []
    scores = [sum(rarity.get(word, 0) for word in set(tokenize(each))) for each in sentences]
    if max(scores, default=0) <= 0.1 * sum(rarity.values()):
        return ""
    best = sentences[int(np.argmax(scores))]
    return (
        best if len(best) <= _LONGEST_PASSAGE else best[:_LONGEST_PASSAGE].rpartition(" ")[0] + " …"
    )
