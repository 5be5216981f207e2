"""A long text is tagged a passage at a time, since the tagger learned from abstracts."""

import re
from math import ceil

import numpy as np
from msgspec.structs import replace

from kg.stages.tagging.features import Text
from kg.support.sparse import Matrix, top
from kg.text.tokens import title_and_rest

LONG = 8000  # characters
_PASSAGE = re.compile(r"(?s)\S.{0,1199}(?:.{0,800}?(?:\n|[.?!] |$)|\S*)")
_MOST_PASSAGES = 500
_LEAST_SHARE = 0.04  # of the passages, that must have a concept


def passages_of(text: Text) -> list[Text]:
    """Cut a long text into passages, spread evenly over a book. A usual text has none."""
    if len(text.title) + len(text.body) <= LONG:
        return []
    pieces = _PASSAGE.findall(f"{text.title}\n{text.body}")
    parted = map(title_and_rest, pieces[:: ceil(len(pieces) / _MOST_PASSAGES)])
    return [replace(text, title=title, body=body, keywords=()) for title, body in parted]


def pooled(of_passages: Matrix, of_whole: Matrix) -> Matrix:
    """Return each concept's mean over its best passages, so that one aside earns no heading."""
    count = max(2, ceil(_LEAST_SHARE * of_passages.shape[0]))
    best = top(of_passages.T.tocsr(), count)
    scores = np.where(np.diff(best.indptr) == count, best.sum(axis=1) / count, 0)
    return Matrix(scores.round(4).astype(np.float32)[None]).maximum(of_whole)
