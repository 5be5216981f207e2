"""Joins what a concept's name says to what its papers say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kg.stages.embedding.corpus import DIMENSIONS
from kg.support.arrays import Rows, Vectors, centre_of, unit, widened
from kg.text.encoder import Encoder

_USAGE_WEIGHT = 0.5
_DEFINITION_WEIGHT = 0.5
_DEFINITION_WORDS = 25
# Above zero, it favours the broad axes, which tell kinds of concept apart, over spelling.
_SHARPNESS = 0.15


def encode_names(encoder: Encoder, names: Sequence[str], definitions: Sequence[str]) -> Vectors:
    vectors = encoder.encode(names)
    if defined := [index for index, text in enumerate(definitions) if text]:
        openings = [" ".join(definitions[index].split()[:_DEFINITION_WORDS]) for index in defined]
        vectors[defined] += _DEFINITION_WEIGHT * encoder.encode(openings)
    return unit(vectors)


@dataclass(frozen=True)
class Blend:
    """A linear map, so that it serves concepts that it has never seen."""

    encoder_name: str
    name_centre: Vectors
    projection: Vectors

    @classmethod
    def fit(cls, encoder_name: str, usage: Vectors, names: Vectors, papers: Rows) -> "Blend":
        centre = centre_of(names)
        # Concepts on a paper or two are many, and should not choose the axes.
        weights = np.minimum(papers / 5, 1)[:, None] ** 0.5
        joined = _joined(usage, names - centre) * weights
        variances, axes = np.linalg.eigh(joined.T @ joined)
        variances, axes = variances[::-1][:DIMENSIONS], axes[:, ::-1][:, :DIMENSIONS]
        scale = np.maximum(variances / variances[0], 0) ** _SHARPNESS
        return cls(encoder_name, centre, widened(axes * scale, DIMENSIONS))

    def apply(self, usage: Vectors, names: Vectors) -> Vectors:
        return _joined(usage, names - self.name_centre) @ self.projection

    def without_names(self, usage: Vectors) -> Vectors:
        return usage @ self.projection[:DIMENSIONS]


def _joined(usage: Vectors, names: Vectors) -> Vectors:
    return np.hstack([_USAGE_WEIGHT * unit(usage), unit(names)])
