"""Ranks the works that some papers cite most, whether or not the corpus has them."""

from kg.analysis.landscape import Landmark, Landmarks
from kg.analysis.scope import Scope, page
from kg.analysis.view import GraphView


def landmarks(
    view: GraphView, scope: Scope, limit: int, offset: int = 0, missing: bool = False
) -> Landmarks:
    """Return the works in two lists or more. With `missing`, leave out those of the corpus."""
    [counts] = scope.read(view, "analysis/count_landmarks", missing=missing)
    works = scope.read(view, "analysis/landmarks", missing=missing, **counts, **page(limit, offset))
    return Landmarks(offset=offset, works=[Landmark(**work) for work in works], **counts)
