"""What the papers that people labelled say about another paper. None speaks about itself."""

import zlib
from functools import cached_property
from typing import Self

import numpy as np
from msgspec import Struct
from scipy import sparse

from kg.stages.tagging.signals import Signals
from kg.stages.tagging.space import Shard
from kg.stages.tagging.svm import LinearSvms
from kg.support.arrays import Array
from kg.support.parallel import in_parallel
from kg.support.sparse import (
    Matrix,
    matrix,
    products_at,
    row_max,
    row_of,
    shares,
    top,
    unit_rows,
    values_at,
    where,
    with_values,
)
from kg.support.spilling import release_memory

# Searching with a paper's strongest terms, in each term's strongest papers, bounds the cost.
_QUERY_TERMS = 30
_PAPERS_PER_TERM = 200
_NEIGHBOURS = 60
_CANDIDATES = 60
_PARTS = 10
_AUTHOR_COLUMNS = 1 << 17
_VECTOR_WEIGHT = 0.6


class Examples(Struct, dict=True, eq=False):
    """The labelled papers, for nearest neighbours and for the SVMs."""

    ids: list[str]
    titles: list[str]
    subjects: Matrix
    counts: Array  # papers with the subject, the name, and both; by part left out, by concept
    index: Matrix  # terms by papers
    vectors: Array
    broader: Matrix  # children by parents
    linear: LinearSvms | None = None

    @classmethod
    def fit(cls, shards: list[Shard], subjects: Matrix, broader: Matrix) -> Self:
        terms = sparse.vstack([_terms(shard) for shard in shards])
        vectors = np.vstack([_vectors(shard) for shard in shards])
        mentioned = sparse.vstack([shard.own.mentioned for shard in shards])
        examples = cls(
            [paper for shard in shards for paper in shard.ids],
            [title for shard in shards for title in shard.titles],
            subjects,
            np.array([_counts(kind) for kind in (subjects, mentioned, subjects * mentioned)]),
            top(terms.T.tocsr(), _PAPERS_PER_TERM),
            vectors,
            broader,
        )

        def candidates(shard: Shard) -> Matrix:
            return examples.candidates(shard, examples._search(shard)) + shard.own.mentioned

        pairs = sparse.vstack(list(in_parallel(candidates, shards)))
        del shards, mentioned
        release_memory()
        examples.linear = LinearSvms.fit(terms, vectors, pairs, subjects, _VECTOR_WEIGHT)
        return examples

    @cached_property
    def position(self) -> dict[tuple[str, str], int]:
        """Index the examples by id and title, because a file of new records may reuse an id."""
        return {paper: row for row, paper in enumerate(zip(self.ids, self.titles, strict=True))}

    @cached_property
    def centres(self) -> Array:
        """Sum the vectors of each concept's examples."""
        return self.subjects.T @ self.vectors

    def neighbours(self, shard: Shard) -> Matrix:
        """Return the most similar examples, by their terms and their vectors."""
        if self not in shard.kept:
            shard.kept[self] = self._search(shard)
        return shard.kept[self]

    def _search(self, shard: Shard) -> Matrix:
        found = top(top(_terms(shard), _QUERY_TERMS) @ self.index, _NEIGHBOURS)
        found = where(found, values_at(found, self._itself(shard)) == 0)
        closeness = products_at(found, _vectors(shard), self.vectors)
        return with_values(found, (found.data / 1.5 + closeness) / 2)

    def candidates(self, shard: Shard, neighbours: Matrix) -> Matrix:
        return top(self._vote(neighbours, 8) + 0.2 * shard.linked_subjects, _CANDIDATES)

    def signals(self, shard: Shard, neighbours: Matrix, pairs: Matrix) -> Signals:
        assert self.linear
        concept, itself = pairs.indices, self._itself(shard)
        own_subject = values_at(pairs, itself @ self.subjects)
        part = np.full(len(shard), _PARTS)
        part[row_of(itself)] = _part(itself.indices)
        papers, mentions, confirmed = self.counts[:, part[row_of(pairs)], concept]
        spotted = values_at(pairs, shard.own.mentioned)
        precision = (confirmed + 0.2) / (mentions + 1.5)
        linear = self.linear.score(pairs, _terms(shard), _VECTOR_WEIGHT * _vectors(shard), itself)
        linear = np.where(papers > 0, linear, 0)
        belief = with_values(pairs, linear.clip(0) + 0.5 * spotted * precision)
        vote = values_at(pairs, self._vote(neighbours, 8))
        best = top(neighbours, 1)
        # The cosine to a centre from which the paper's own unit vector has been taken out.
        along = products_at(pairs, _vectors(shard), self.centres)
        lengths = np.einsum("ij,ij->i", self.centres, self.centres)[concept]
        centrality = (along - own_subject) / np.sqrt(
            (lengths - own_subject * (2 * along - 1)).clip(0.5)
        )
        return {
            "linear": linear,
            "linear_root": np.sqrt(linear.clip(0)),
            "linear_best": row_max(pairs, linear),
            "belief": belief.sum(axis=1)[row_of(pairs)],
            "vote": np.sqrt(vote),
            "near_vote": np.sqrt(values_at(pairs, self._vote(neighbours, 25))),
            "nearest": values_at(pairs, best @ self.subjects),
            "nearness": best.sum(axis=1)[row_of(pairs)],
            "centrality": np.where(papers > 0, centrality, 0),
            "linked_subjects": np.sqrt(values_at(pairs, shard.linked_subjects)),
            "has_links": (np.diff(shard.linked_subjects.indptr) > 0)[row_of(pairs)],
            "papers": np.log1p(papers),
            "is_unseen": papers == 0,
            "precision": spotted * precision,
            "log_precision": np.log(precision),
            "recall": (confirmed + 0.5) / (papers + 1),
            "children": np.sqrt(values_at(pairs, belief @ self.broader)),
            "parents": np.sqrt(products_at(pairs, belief, self.broader)),
        }

    def _vote(self, neighbours: Matrix, sharpness: float) -> Matrix:
        return shares(with_values(neighbours, np.exp(sharpness * neighbours.data))) @ self.subjects

    def _itself(self, shard: Shard) -> Matrix:
        papers = list(zip(shard.ids, shard.titles, strict=True))
        rows = [row for row, paper in enumerate(papers) if paper in self.position]
        columns = [self.position[papers[row]] for row in rows]
        return matrix(rows, columns, (len(shard), len(self.ids)))


def _part(rows: Array) -> Array:
    """Scatter rows over the parts by Knuth's hash, lest the parts follow a pattern in the order."""
    return (rows.astype(np.int64) ** 2 * 2654435761 >> 16) % _PARTS


def _counts(papers: Matrix) -> Array:
    """Sum the columns without each part of the rows in turn, and last with all.

    Leaving out just the paper itself would leak: 99 in place of 100 tells that it has the subject.
    """
    rows = np.arange(papers.shape[0])
    within = (matrix(_part(rows), rows, (_PARTS + 1, len(rows))) @ papers).toarray()
    counts = within.sum(axis=0) - within
    counts[:_PARTS] *= np.where(counts[:_PARTS] > 1, _PARTS / (_PARTS - 1), 1)
    return counts


def _terms(shard: Shard) -> Matrix:
    if "terms" in shard.kept:
        return shard.kept["terms"]
    rows = [row for row, authors in enumerate(shard.authors) for _ in authors]
    hashes = [
        zlib.crc32(a.encode()) % _AUTHOR_COLUMNS for authors in shard.authors for a in authors
    ]
    own = shard.own
    shard.kept["terms"] = terms = sparse.hstack(
        [
            own.words,
            0.6 * own.word_pairs,
            0.4 * unit_rows(own.mentioned + own.in_title),
            0.3 * unit_rows(matrix(rows, hashes, (len(shard), _AUTHOR_COLUMNS))),
            0.15 * shard.venue,
        ],
        format="csr",
    )
    return terms


def _vectors(shard: Shard) -> Array:
    return shard.encoded if shard.encoded.size else shard.vectors
