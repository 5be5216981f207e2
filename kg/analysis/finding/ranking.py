"""Ranks papers by a question's words and meaning, and by their likeness to examples."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kg.analysis.models import Link, Listing
from kg.analysis.scope import Scope, listing
from kg.analysis.view import GraphView
from kg.errors import InputError
from kg.graph.lookup import find_paper
from kg.graph.shards import count_papers
from kg.stages.index.files import PaperIndex, is_built, open_index
from kg.support.arrays import Array
from kg.text.tokens import split, tokenize

LONGEST_TEXT = 20_000
# Beside the meaning. A few words are looked up; a question's words say less than its sense.
_WEIGHT_OF_KEYWORDS, _WEIGHT_OF_WORDS, _MOST_KEYWORDS = 0.6, 0.15, 3
_WEIGHT_OF_SYNONYMS = 0.5
# Beside the marks, a question has a weight that lasts, and one that fades as papers are liked.
_LASTING, _FADING = 0.1, 1.25
_LONGEST_NAME, _MOST_EXPANDED = 5, 60  # words
_LONGEST_PASSAGE = 300
_INDEXED_AT_ONCE = 300  # papers


@dataclass(frozen=True)
class Query:
    """A text, and the ids of papers to be `like` and `unlike`, which the result leaves out."""

    text: str = ""
    like: Sequence[str] = ()
    unlike: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(tokenize(self.text) or self.like)


def index_of(view: GraphView) -> PaperIndex:
    return view.whole.keep("index", lambda: open_index(view.workspace))


def is_ready(view: GraphView) -> bool:
    """Say whether a page can have a ranking without waiting long for the papers to be indexed."""
    if view.whole.has_kept("index"):
        return True
    papers = count_papers(view.graph)
    return papers > 1 and (papers <= _INDEXED_AT_ONCE or is_built(view.workspace))


def passing(view: GraphView) -> Array:
    """Mark the papers of the index that pass the view's filter."""
    index = index_of(view)
    if not view.only:
        return np.ones(len(index.ids), bool)
    return np.isin(np.arange(len(index.ids)), [index.position[id] for id in Scope().ids(view)])


def find(view: GraphView, query: Query, limit: int, offset: int = 0) -> Listing:
    """Rank the papers. A score is a sum of standard deviations above the corpus's mean."""
    if not query:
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
    if liked or unliked:
        scores *= _LASTING + _FADING / max(len(liked), 0.5)
        scores += _standard(_by_marks(index, liked, unliked, is_candidate), is_candidate)
    is_candidate &= passing(view)
    if (total := int(is_candidate.sum())) > offset + limit:  # sorting millions takes long
        is_candidate &= (
            scores >= -np.partition(-scores[is_candidate], offset + limit)[offset + limit]
        )
    ranked = np.flatnonzero(is_candidate)[np.argsort(-scores[is_candidate], kind="stable")]
    shown = [[index.ids[row], float(scores[row])] for row in ranked[offset : offset + limit]]
    found = listing(view.graph.read("analysis/given_papers", rows=shown, total=total), offset)
    rarity = {word: weight * _rarity(index, word) for word, weight in words.items()}
    for paper in found.papers:
        paper.passage = _passage(paper.abstract or "", rarity)
    return found


def records(view: GraphView, given: Sequence[str]) -> Listing:
    """List these papers in their order, with no score."""
    rows = [[each.id, None] for each in papers(view, given)]
    return listing(view.graph.read("analysis/given_papers", rows=rows, total=len(rows)), 0)


def papers(view: GraphView, given: Sequence[str]) -> list[Link]:
    """Find papers by id or title. Their own ids take one query, since there may be thousands."""
    rows = view.graph.read("analysis/titles", ids=[*given]) if given else []
    titles = {row["id"]: row["title"] or "" for row in rows}
    found = dict((t, titles[t]) if t in titles else find_paper(view.graph, t) for t in given)
    return [Link(id=id, name=name) for id, name in found.items()]


def word_scores(index: PaperIndex, words: Mapping[str, float]) -> Array:
    """Score the papers by BM25, with a weight for each word."""
    known = [word for word in words if word in index.vocabulary]
    weights = np.array([words[word] for word in known], np.float32)
    return weights @ index.words_by_papers[[index.vocabulary[word] for word in known]]


def _expanded(view: GraphView, text: str) -> tuple[str, dict[str, float]]:
    """Return the text with its acronyms spelled out, and its words with those of their synonyms."""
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


def _by_marks(index: PaperIndex, liked: list[int], unliked: list[int], among: Array) -> Array:
    """Learn from marks of both kinds. Liked papers alone leave nothing to tell apart."""
    if not unliked:
        return np.sum([_standard(each, among) for each in _likenesses(index, liked)], axis=0)
    from kg.analysis.finding.learning import learned_scores

    return learned_scores(index, liked, unliked)


def _likenesses(index: PaperIndex, rows: list[int]) -> tuple[Array, Array, Array]:
    """Add up the cosines with some papers: by meaning, by words and by references."""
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
    """Return the sentence with most of the question in it, unless that is only everyday words."""
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", abstract) if rarity else []
    scores = [sum(rarity.get(word, 0) for word in set(tokenize(each))) for each in sentences]
    if max(scores, default=0) <= 0.1 * sum(rarity.values()):
        return ""
    best = sentences[int(np.argmax(scores))]
    return (
        best if len(best) <= _LONGEST_PASSAGE else best[:_LONGEST_PASSAGE].rpartition(" ")[0] + " …"
    )
