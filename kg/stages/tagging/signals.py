"""What speaks for a concept on a paper when nobody has labelled anything."""

from typing import Self

import numpy as np
from msgspec import Struct

from kg.stages.tagging.features import TextFeatures
from kg.stages.tagging.space import Shard, VectorSpace
from kg.support.arrays import Array
from kg.support.sparse import (
    Matrix,
    matrix,
    nearest,
    only_columns,
    products_at,
    row_max,
    row_of,
    top,
    values_at,
    with_values,
)

Signals = dict[str, Array]
_NEAREST_CONCEPTS = 20
_FROM_LINKED_PAPERS = 10
_MOST_MENTIONS = 150


class NameStatistics(Struct):
    """How the corpus uses each concept's name. A topic gets into titles and is repeated."""

    frequency: Array
    title_share: Array
    repetition: Array
    coherence: Array  # how alike the papers that mention it are

    @classmethod
    def fit(cls, space: VectorSpace, features: TextFeatures) -> Self:
        size = features.words.shape[0]
        papers = (features.mentions > 0).sum(axis=0)
        titles, mentions = features.in_title.sum(axis=0), features.mentions.sum(axis=0)
        usual_share = titles.sum() / max(1, papers.sum())
        usual_repetition = max(1, mentions.sum()) / max(1, papers.sum())
        vectors = space.embed(features.words)
        contexts = features.mentioned.T @ vectors
        count = features.mentioned.sum(axis=0)
        centre = vectors.mean(axis=0)
        spread = contexts - count[:, None] * centre
        return cls(
            np.log((papers + 1) / (size + 100) * 1000) / 3,
            np.log(((titles + 3 * usual_share) / (papers + 3) + 0.01) / (usual_share + 0.01)),
            np.log((mentions + 3 * usual_repetition) / (papers + 3) / usual_repetition),
            np.linalg.norm(spread, axis=1) / (count + 2),
        )


def candidates(space: VectorSpace, shard: Shard, members: Array) -> Matrix:
    """Return a bounded number of concepts for each paper: those it names, and those near it."""
    own = shard.own
    queries = np.hstack([shard.vectors + space.title_vectors(shard), 2 * shard.encoded])
    near = members[nearest(queries, space.targets(members), _NEAREST_CONCEPTS)]
    rows = np.repeat(np.arange(len(shard)), near.shape[1])
    has_words = np.diff(own.words.indptr)[rows] > 0
    return (
        matrix(rows[has_words], near.ravel()[has_words], own.mentions.shape)
        + top(only_columns(own.mentions + own.earliness, members), _MOST_MENTIONS)
        + only_columns(own.keywords, members)
        + top(only_columns(shard.linked_mentions, members), _FROM_LINKED_PAPERS)
    )


def signals(space: VectorSpace, usage: NameStatistics, shard: Shard, pairs: Matrix) -> Signals:
    own, concept, paper = shard.own, pairs.indices, row_of(pairs)
    mentions = values_at(pairs, own.mentions)
    spotted = mentions > 0
    in_title = values_at(pairs, own.in_title)
    sides = [shard.vectors, space.title_vectors(shard), shard.venue @ space.venue_vectors]
    sides += [space.embed(shard.linked_words)] if shard.linked_words.nnz else []
    meaning, title_meaning, venue_meaning, *linked = products_at(
        pairs, np.stack(sides), space.concept_vectors
    )
    if shard.encoded.size:
        meaning = (meaning + products_at(pairs, shard.encoded, space.encoded)) / 2
    coverage = products_at(pairs, with_values(own.words, 1), space.name_shares)
    title_coverage = products_at(pairs, with_values(own.title_words, 1), space.name_shares)
    has_abstract = own.has_abstract[paper]
    return {
        "spotted": spotted,
        "mentions": np.log1p(mentions),
        "nested": np.log1p(values_at(pairs, own.nested)),
        "in_title": in_title,
        "by_name": values_at(pairs, own.by_name),
        "earliness": values_at(pairs, own.earliness),
        "is_phrase": values_at(pairs, own.length) > 1,
        "coverage": coverage,
        "title_coverage": title_coverage,
        "words": products_at(pairs, own.words, space.concept_words),
        "meaning": meaning,
        "meaning_gap": row_max(pairs, meaning) - meaning,
        "title_meaning": title_meaning,
        "title_gap": row_max(pairs, title_meaning) - title_meaning,
        "linked_mentions": np.sqrt(values_at(pairs, shard.linked_mentions)),
        "linked_meaning": linked[0] if linked else np.zeros_like(meaning),
        "venue_mentions": np.sqrt(values_at(pairs, shard.venue @ space.venues.mentions)),
        "venue_meaning": venue_meaning,
        "frequency": usage.frequency[concept],
        "title_share": usage.title_share[concept],
        "repetition": usage.repetition[concept],
        "coherence": usage.coherence[concept],
        "has_abstract": has_abstract,
    }
