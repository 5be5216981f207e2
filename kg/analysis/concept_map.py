"""Places the concepts on a plane, so that those that share papers lie near each other."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from kg.analysis.models import Link, Map, Point
from kg.analysis.view import GraphView
from kg.graph.lookup import SHARED
from kg.support.arrays import unit
from kg.support.caches import cached_arrays

MOST_POINTS = 2000


def concept_map(view: GraphView) -> Map:
    """Place the most used concepts from -1 to 1, so that those that share papers lie close."""
    tree = view.tree
    themes = [Link(id=id, name=home.name) for id, home in tree.themes.items() if id != SHARED.id]
    number: dict[str | None, int] = {theme.id: place for place, theme in enumerate(themes)}
    points = [
        Point(
            id=id,
            name=tree.names[id],
            x=x,
            y=y,
            papers=tree.papers[id],
            field=number.get(tree.home_of.get(id)),
        )
        for id, (x, y) in view.keep("places", lambda: _places(view)).items()
    ]
    points.sort(key=lambda point: -point.papers)
    return Map(fields=themes, points=points, concepts_in_use=len(tree.own_papers))


def _places(view: GraphView) -> dict[str, list[float]]:
    """Lay the concepts out, and keep the result on disk, since t-SNE takes seconds."""
    tree = view.tree
    if not (ids := sorted(tree.most_used(MOST_POINTS))):
        return {}
    labels = tree.labels[:, [tree.concepts.position[id] for id in ids]]
    shared = (labels.T @ labels).toarray()
    expected = np.outer(shared.diagonal(), shared.diagonal()) / labels.shape[0]
    association = (shared - 3 * expected) / np.sqrt(expected + 1)  # as in analysis/association
    # A concept's row is high at itself and at those related to it, so those have like rows.
    vectors = unit(unit(association.clip(0)) ** 0.75)
    saved = view.workspace.cache / f"map-{sha256(shared.tobytes()).hexdigest()[:16]}.npz"
    [places] = cached_arrays(saved, lambda: [project(vectors)])
    return dict(zip(ids, places.tolist(), strict=True))


def project(vectors: NDArray[np.float32]) -> NDArray[np.float64]:
    from sklearn.manifold import TSNE

    if len(vectors) < 4 or not np.ptp(vectors, axis=0).any():
        angles = np.linspace(0, 2 * np.pi, len(vectors), endpoint=False)
        return np.column_stack([np.cos(angles), np.sin(angles)]).round(4)
    perplexity = min(30, len(vectors) / 2.5)
    places = TSNE(perplexity=perplexity, metric="cosine", random_state=0).fit_transform(vectors)
    places = places.astype(np.float64) - (places.max(axis=0) + places.min(axis=0)) / 2
    return (places / np.abs(places).max(axis=0).clip(1e-9)).round(4)
