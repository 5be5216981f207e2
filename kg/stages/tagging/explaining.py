"""Says why a paper or a text has a tag."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kg.stages.tagging.corpus import Records
from kg.stages.tagging.features import PAPERS_PER_SHARD, Text
from kg.stages.tagging.space import Shard
from kg.stages.tagging.tagger import TagFilter, Tagger
from kg.support.arrays import blocks
from kg.support.sparse import Matrix, matrix
from kg.text.languages import ENGLISH
from kg.text.stems import stemmer
from kg.text.tokens import split

_SIMILAR_PAPERS = 3
_WORDS = 6
_STRANGE = 0.5


class Reason(NamedTuple):
    """One piece of evidence for a tag."""

    evidence: str
    detail: str
    value: float | None = None
    paper: str | None = None


class Suggestion(NamedTuple):
    """A tag for a text, with its evidence."""

    paper: int
    concept: str
    name: str
    score: float
    matched: list[str]
    similar: list[str]


class _Similar(NamedTuple):
    """A labelled paper that is like the one explained."""

    id: str
    title: str
    similarity: float


def suggestions(tagger: Tagger, records: Records, keep: TagFilter) -> Iterator[Suggestion]:
    """Each paper's tags, best first, with the words matched and the titles of similar papers."""
    if not records:
        return
    papers = tagger.prepare(records)
    for rows in blocks(len(records), PAPERS_PER_SHARD):
        shard = papers.shard(tagger.space, rows)
        tags = tagger.with_passages(papers, rows, tagger.tag(shard, keep), keep)
        neighbours = _neighbours(tagger, shard)
        for row, paper in enumerate(rows):
            matched = _matched(tagger, records.texts[paper])
            for concept, score in _best_first(tags, row):
                yield Suggestion(
                    int(paper),
                    tagger.concept_ids[concept],
                    tagger.space.lexicon.labels[concept][0],
                    round(score, 4),
                    list(dict.fromkeys(matched.get(concept, []))),
                    [similar.title for similar in _similar(tagger, neighbours, row, concept)],
                )


def reasons(tagger: Tagger, records: Records, concept: int, venue_name: str) -> Iterator[Reason]:
    """The evidence for a concept on the first paper.

    Text, citations and venue add up to the score: each is the gain from letting that part in.
    """
    papers, first = tagger.prepare(records), np.array([0])
    whole = papers.shard(tagger.space, first)
    no_venue = replace(whole, venue=matrix([], [], whole.venue.shape))
    unlinked = replace(records, links=matrix([], [], records.links.shape), venues=[""])
    alone = replace(papers, records=unlinked).shard(tagger.space, first)
    text, linked, score = (
        max(float(scores[0, concept]) for scores, _ in tagger.scores(shard))
        for shard in (alone, no_venue, whole)
    )
    if not score:
        yield Reason("no candidate", "nothing in the paper or around it points to the concept")
        return
    yield Reason("text", "from the paper itself", text)
    if others := len(records) - 1:
        mentions = int(papers.features.mentioned[1:, [concept]].sum())
        subjects = int(records.subjects[1:, [concept]].sum())
        detail = f"of {others} linked papers, {mentions} mention it, {subjects} have it as subject"
        yield Reason("citations", detail, linked - text)
    if venue_name:
        yield Reason("venue", venue_name, score - linked)
    if whole.own.keywords[0, concept]:
        yield Reason("keyword", "the authors list it")
    if tagger.prior and (chance := float(tagger.prior.is_of_the_field(whole)[0])) < _STRANGE:
        yield Reason(
            "another field", "its words are unlike the corpus's, which cuts scores", chance
        )
    if matched := _matched(tagger, records.texts[0]).get(concept):
        counted = (f"{words} ({matched.count(words)}×)" for words in dict.fromkeys(matched))
        yield Reason("matched words", ", ".join(counted))
    if words := _related_words(tagger, whole, records.texts[0], concept):
        yield Reason("related words", ", ".join(words))
    for similar in _similar(tagger, _neighbours(tagger, whole), 0, concept):
        yield Reason("similar paper", similar.title, similar.similarity, similar.id)
    if tagger.fields and concept in tagger.fields.members:
        yield Reason("broad field", "weighed against the other fields by the whole text's meaning")
    for scheme in tagger.schemes.values():
        if scheme.reviewed and (judged := scheme.reviewed.verdicts[:, [concept]].data).size:
            verdicts = f"given to {sum(judged > 0)} papers, rejected on {sum(judged < 0)}"
            yield Reason("people's verdicts", verdicts)


def _best_first(scores: Matrix, row: int) -> list[tuple[int, float]]:
    span = slice(scores.indptr[row], scores.indptr[row + 1])
    pairs = zip(scores.indices[span].tolist(), scores.data[span].tolist(), strict=True)
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))


def _matched(tagger: Tagger, text: Text) -> dict[int, list[str]]:
    matched: dict[int, list[str]] = {}
    spotted = tagger.space.lexicon.spot(text)
    for written, (_, mentions) in zip(map(split, (text.title, text.body)), spotted, strict=True):
        for mention in mentions:
            words = " ".join(written[mention.start : mention.end])
            matched.setdefault(mention.concept, []).append(words)
    return matched


def _related_words(tagger: Tagger, shard: Shard, text: Text, concept: int) -> list[str]:
    """The paper's words that pull most towards the concept, by meaning or as learned."""
    from kg.text.words import Role, role_of

    space, words = tagger.space, shard.own.words
    pull = space.word_vectors[words.indices] @ space.concept_vectors[concept] - 0.2
    pull = pull.clip(0)
    for scheme in tagger.schemes.values():
        if scheme.examples and scheme.examples.linear:
            pull += scheme.examples.linear.term_weights[[concept]].toarray()[0, words.indices]
    language = space.lexicon.language
    written = {stemmer(language)(word): word for word in split(f"{text.title} {text.body}")}
    best = (i for i in np.argsort(-pull * words.data) if pull[i] > 0.05)
    found = filter(None, (written.get(space.lexicon.words[words.indices[i]]) for i in best))
    if language != ENGLISH:
        return list(found)[:_WORDS]
    return [word for word in found if role_of(word) in (Role.NOUN, Role.MODIFIER)][:_WORDS]


def _neighbours(tagger: Tagger, shard: Shard) -> dict[str, Matrix]:
    schemes = tagger.schemes.items()
    return {name: s.examples.neighbours(shard) for name, s in schemes if s.examples}


def _similar(
    tagger: Tagger, neighbours: dict[str, Matrix], row: int, concept: int
) -> list[_Similar]:
    """The most similar papers that people gave this subject."""
    similar = []
    for name, found in neighbours.items():
        examples = tagger.schemes[name].examples
        assert examples
        similar += [
            _Similar(examples.ids[paper], examples.titles[paper], similarity)
            for paper, similarity in _best_first(found, row)
            if paper in examples.by_concept[concept]
        ]
    return similar[:_SIMILAR_PAPERS]
