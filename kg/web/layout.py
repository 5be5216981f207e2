"""Places the concepts on a plane, so that near vectors lie near each other."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from kg.support.caches import cached_arrays
from kg.web.atlas import Atlas
from kg.workspace import Workspace

MOST_POINTS = 2000


def lay_out(workspace: Workspace, atlas: Atlas) -> dict[str, tuple[float, float]]:
    """The most used concepts, with coordinates from -1 to 1. Kept on disk: t-SNE takes seconds."""
    with workspace.reading("embed") as graph:
        rows = graph.read("web/vectors", ids=atlas.most_used(MOST_POINTS))
    if not rows:
        return {}
    vectors = np.array([row["vector"] for row in rows], np.float32)
    saved = workspace.cache / f"map-{sha256(vectors.tobytes()).hexdigest()[:16]}.npz"
    [places] = cached_arrays(saved, lambda: [project(vectors)])
    return {row["id"]: (x, y) for row, (x, y) in zip(rows, places.tolist(), strict=True)}


def project(vectors: NDArray[np.float32]) -> NDArray[np.float64]:
    from sklearn.manifold import TSNE

    if len(vectors) < 4 or not np.ptp(vectors, axis=0).any():
        angles = np.linspace(0, 2 * np.pi, len(vectors), endpoint=False)
        return np.column_stack([np.cos(angles), np.sin(angles)]).round(4)
    perplexity = min(30, len(vectors) / 2.5)
    places = TSNE(perplexity=perplexity, metric="cosine", random_state=0).fit_transform(vectors)
    places = places.astype(np.float64) - (places.max(axis=0) + places.min(axis=0)) / 2
    return (places / np.abs(places).max(axis=0).clip(1e-9)).round(4)
