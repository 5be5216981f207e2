"""Says why a paper or a text has a tag."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np

from kg.stages.tagging.corpus import Records
from kg.stages.tagging.features import Spotted, Text
from kg.stages.tagging.space import Shard
from kg.stages.tagging.tagger import TagFilter, Tagger
from kg.support.arrays import Array, blocks
from kg.support.parallel import in_parallel
from kg.support.sparse import Matrix, matrix, row_of, top, values_at, with_values
from kg.text.languages import ENGLISH
from kg.text.stems import stemmer
from kg.text.tokens import split

PARTS = ("text", "citations", "venue", "passages")
_SIMILAR_PAPERS = 3
_WORDS = 6
_PAPERS_AT_ONCE = 400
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


def suggestions(tagger: Tagger, records: Records, keep: TagFilter) -> Iterator[Suggestion]:
    """Yield each paper's tags, best first, with the words matched and similar papers' titles.

    The records must not cite each other. While one shard is read, another is scored.
    """
    turn = Lock()

    def of_shard(rows: Array) -> list[Suggestion]:
        own, places = records.only(rows), np.arange(len(rows))
        with turn:  # spotting holds the interpreter, so two threads at it would both be late
            spotted = list(map(tagger.space.lexicon.spot, own.texts))
        papers = tagger.prepare(own, spotted)
        shard = papers.shard(tagger.space, places)
        tags = tagger.with_passages(papers, places, tagger.tag(shard, keep), keep)
        paper, similar = row_of(tags), _similar(tagger, shard, tags)
        concepts, scores, bounds = tags.indices.tolist(), tags.data.tolist(), tags.indptr.tolist()
        tagged = [{*concepts[start:end]} for start, end in pairwise(bounds)]
        matched, order = list(map(_matched, spotted, tagged)), _best_first(tags)
        return [
            Suggestion(
                int(rows[row]),
                tagger.concept_ids[concepts[tag]],
                tagger.space.lexicon.labels[concepts[tag]][0],
                round(scores[tag], 4),
                list(dict.fromkeys(matched[row][concepts[tag]])),
                [title for title, _, _ in similar[tag]],
            )
            for row, tag in zip(paper.tolist(), order.tolist(), strict=True)
        ]

    shards = blocks(len(records), _PAPERS_AT_ONCE)
    return chain.from_iterable((in_parallel if shards[1:] else map)(of_shard, shards))


def reasons(
    tagger: Tagger, records: Records, concepts: Sequence[int], venue_name: str
) -> Iterator[Reason]:
    """Yield the evidence on the first paper for the likeliest of concepts that are now one.

    The `PARTS` add up to the score: each is the gain from letting that part in.
    """
    papers, first = tagger.prepare(records), np.array([0])
    whole = papers.shard(tagger.space, first)
    no_venue = replace(whole, venue=matrix([], [], whole.venue.shape))
    unlinked = replace(records, links=matrix([], [], records.links.shape), venues=[""])
    alone = replace(papers, records=unlinked).shard(tagger.space, first)
    steps = [
        np.max([scores.toarray()[0] for scores, _ in tagger.scores(shard)], axis=0)
        for shard in (alone, no_venue, whole)
    ]
    in_passages = tagger.with_passages(papers, first, Matrix(steps[-1][None] * 0), tagger.settings)
    steps.append(np.maximum(steps[-1], in_passages.toarray()[0]))
    concept = max(concepts, key=lambda each: steps[-1][each])
    text, linked, score, with_passages = (float(step[concept]) for step in steps)
    if concept != concepts[0]:
        name = tagger.space.lexicon.labels[concept][0]
        yield Reason("merged", f"the evidence is for {name}, which was merged into this concept")
    if score:
        yield Reason("text", "from the paper itself", text)
    if score and (others := len(records) - 1):
        mentions = int(papers.features.mentioned[1:, [concept]].sum())
        subjects = int(records.subjects[1:, [concept]].sum())
        detail = f"of {others} linked papers, {mentions} mention it, {subjects} have it as subject"
        yield Reason("citations", detail, linked - text)
    if score and venue_name:
        yield Reason("venue", venue_name, score - linked)
    if with_passages > score:
        detail = "some passages of this long text are about it more than the whole is"
        yield Reason("passages", detail, with_passages - score)
    if whole.own.keywords[0, concept]:
        yield Reason("keyword", "the authors list it")
    if tagger.prior and (chance := float(tagger.prior.is_of_the_field(whole)[0])) < _STRANGE:
        yield Reason("another field", "it is unlike the corpus's papers, which cuts scores", chance)
    if matched := _matched(tagger.space.lexicon.spot(records.texts[0]), [concept])[concept]:
        counted = (f"{words} ({matched.count(words)}×)" for words in dict.fromkeys(matched))
        yield Reason("matched words", ", ".join(counted))
    if words := _related_words(tagger, whole, records.texts[0], concept):
        yield Reason("related words", ", ".join(words))
    [similar] = _similar(tagger, whole, matrix([0], [concept], whole.own.mentions.shape))
    yield from (Reason("similar paper", *each) for each in similar)
    if tagger.fields and concept in tagger.fields.members:
        yield Reason("broad field", "weighed against the other fields by the whole text's meaning")
    for scheme in tagger.schemes.values():
        if scheme.reviewed and (judged := scheme.reviewed.corrections[:, [concept]].data).size:
            corrections = f"given to {sum(judged > 0)} papers, rejected on {sum(judged < 0)}"
            yield Reason("people's corrections", corrections)


def _best_first(scores: Matrix) -> Array:
    """Return the places of the entries, row by row, and in each from the largest down."""
    return np.lexsort((scores.indices, -scores.data, row_of(scores)))


def _matched(spotted: Spotted, concepts: Container[int]) -> dict[int, list[str]]:
    matched = defaultdict(list)
    for written, _, mentions in spotted:
        for concept, _, start, end, _ in mentions:
            if concept in concepts:
                matched[concept].append(" ".join(written[start:end]))
    return matched


def _related_words(tagger: Tagger, shard: Shard, text: Text, concept: int) -> list[str]:
    """Return the paper's words that pull most towards the concept, by meaning or as learned."""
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


def _similar(tagger: Tagger, shard: Shard, tags: Matrix) -> list[list[tuple[str, float, str]]]:
    """Return each tag's most similar papers that people gave it: title, similarity and id."""
    similar: list[list[tuple[str, float, str]]] = [[] for _ in range(tags.nnz)]
    numbered = with_values(tags, np.arange(1, tags.nnz + 1))
    for examples in filter(None, (scheme.examples for scheme in tagger.schemes.values())):
        order = _best_first(near := examples.neighbours(shard))
        subjects = examples.subjects[papers := near.indices[order]]
        # Each paper's row holds the subjects of all its neighbours, one after the other.
        offered = Matrix(
            (subjects.data, subjects.indices, subjects.indptr[near.indptr]), tags.shape
        )
        shared = np.flatnonzero(numbers := values_at(offered, numbered))
        givers = matrix(numbers[shared] - 1, row_of(subjects)[shared], (tags.nnz, near.nnz))
        first = top(givers, _SIMILAR_PAPERS)
        found = row_of(first), papers[first.indices], near.data[order][first.indices]
        for tag, paper, similarity in zip(*(each.tolist() for each in found), strict=True):
            similar[tag].append((examples.titles[paper], similarity, examples.ids[paper]))
    return similar
