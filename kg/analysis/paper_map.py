"""Places the papers on a plane, so that those that are alike lie near each other."""

from contextlib import suppress
from hashlib import sha256
from itertools import compress

import numpy as np
import pandas as pd
import scipy  # which loads its parts when they are first used
from pydantic import BaseModel

from kg.analysis.finding.ranking import index_of, is_ready, passing, word_scores
from kg.analysis.scope import Scope
from kg.analysis.themes import themes
from kg.analysis.view import GraphView
from kg.errors import NotFoundError, NothingToDoError, NotReadyError
from kg.support.arrays import Array, Vectors, sample, unit
from kg.support.caches import cached_arrays
from kg.text.tokens import tokenize

MOST_POINTS = 5000
_PULLS = {"theme": 0.25, "subtheme": 0.18}  # beside a paper's meaning, which has the length 1


class Point(BaseModel):
    """A paper or a theme on the map, from -1 to 1. `field` is its theme's number by size."""

    id: str
    name: str
    x: float
    y: float
    field: int | None
    year: int | None = None


class Map(BaseModel):
    """The themes (`fields`), their subthemes, and the papers: all `total`, or a random few."""

    fields: list[Point]
    subthemes: list[Point]
    points: list[Point]
    total: int


def paper_map(view: GraphView) -> Map:
    """Place the papers by their meaning, and each theme where its papers lie thickest."""
    return view.keep("map", lambda: _laid_out(view))


def on_map(view: GraphView, q: str) -> list[str]:
    """List the map's papers that have all of some words, or the concept or theme that they name."""
    points, index, found = paper_map(view).points, index_of(view), set[str]()
    if has_word := [word_scores(index, {word: 1}) > 0 for word in set(tokenize(q))]:
        found.update(compress(index.ids, np.all(has_word, axis=0)))
    with suppress(NotFoundError):
        found.update(Scope.of(view, q).ids(view))
    return [point.id for point in points if point.id in found]


def _laid_out(view: GraphView) -> Map:
    if not (is_ready(view) or view.has_run("index")):
        raise NotReadyError("The map needs the papers' vectors. Run `kg build-index`.")
    index, rows = index_of(view), np.flatnonzero(passing(view))
    if not (drawn := sample(rows, MOST_POINTS).tolist()):
        raise NothingToDoError("No paper passes the filters.")
    papers = view.graph.read("analysis/places", ids=[index.ids[row] for row in drawn])
    table, meanings = pd.DataFrame(papers), index.vectors(drawn)
    numbers = {theme.id: theme.number for theme in themes(view).themes}
    # Papers of one theme are drawn together a little, so that its name has a place to stand.
    pulls = [pull * pd.get_dummies(table[level]).to_numpy() for level, pull in _PULLS.items()]
    places = project(view, np.hstack([unit(meanings - meanings.mean(axis=0)), *pulls]))
    found = Map(fields=[], subthemes=[], points=[], total=len(rows))
    for paper, (x, y) in zip(papers, places.tolist(), strict=True):
        found.points.append(Point(**paper, x=x, y=y, field=numbers.get(paper["theme"])))
    for level, named in (("theme", found.fields), ("subtheme", found.subthemes)):
        for id, own in sorted(table.groupby(level), key=lambda group: -len(group[1])):
            near = places[own.index]
            middle = found.points[
                own.index[np.sqrt(scipy.spatial.distance.cdist(near, near)).sum(axis=1).argmin()]
            ]
            name = own[f"{level}_name"].iloc[0]
            named.append(middle.model_copy(update={"id": id, "name": name, "year": None}))
    return found


def project(view: GraphView, vectors: Vectors) -> Array:
    """Place vectors from -1 to 1, and keep the result on disk, since t-SNE takes seconds."""

    def places() -> list[Array]:
        from sklearn.manifold import TSNE

        if len(vectors) < 4 or not np.ptp(vectors, axis=0).any():
            angles = np.linspace(0, 2 * np.pi, len(vectors), endpoint=False)
            return [np.column_stack([np.cos(angles), np.sin(angles)]).round(4)]
        tsne = TSNE(
            perplexity=min(30, len(vectors) / 2.5),
            early_exaggeration=4,
            max_iter=500,
            metric="cosine",
            random_state=0,
        )
        found = tsne.fit_transform(vectors).astype(np.float64)
        found -= (found.max(axis=0) + found.min(axis=0)) / 2
        return [(found / np.abs(found).max(axis=0).clip(1e-9)).round(4)]

    key = sha256(vectors.tobytes()).hexdigest()[:16]
    return cached_arrays(view.workspace.cache / f"map-{key}.npz", places)[0]
