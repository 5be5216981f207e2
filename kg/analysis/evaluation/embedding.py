"""The measures of Galke et al. (tables 1, 2 and 4, figure 1), on the user's own thesaurus."""

import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

from kg.errors import InputError, NothingToDoError
from kg.graph import subgraph
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.stages.embedding.model import Method, Model, train
from kg.support.arrays import Rows, Vectors, unit
from kg.support.charts import chart
from kg.support.progress import track
from kg.workspace import Workspace

# Silhouettes and the SVM are quadratic, so a larger thesaurus is sampled.
_MOST_CONCEPTS = 6000
_FOLDS = 10
_FEWEST_IN_CLASS = 3
_LEGEND_CLASSES = 10
_SUPERVISED = {
    "homogeneity": metrics.homogeneity_score,
    "completeness": metrics.completeness_score,
    "v_measure": metrics.v_measure_score,
    "ari": metrics.adjusted_rand_score,
}


@dataclass(frozen=True)
class Evaluation:
    """The scores of some vectors, and what their chart needs."""

    scores: pd.DataFrame  # a row for each model and norm
    vectors: dict[str, Vectors]  # of each model, for the concepts that have a class
    classes: list[str]  # of those concepts
    concepts: int
    fine_clusters: int

    def tables(self) -> Iterator[tuple[str, pd.DataFrame]]:
        size = f"{len(self.classes):,} concepts, {len(set(self.classes))} classes"
        fine = f"{self.concepts:,} concepts, {self.fine_clusters} clusters"
        for title, columns in (
            (f"Clustering ({size})", ["silhouette", "calinski_harabasz", *_SUPERVISED]),
            (f"Fine clustering ({fine})", ["fine_silhouette", "fine_calinski_harabasz"]),
            (f"Linear SVM ({size})", ["svm_accuracy", "svm_sd"]),
        ):
            yield title, self.scores[["model", "norm", *columns]]

    def draw(self, path: Path) -> None:
        """Draw a t-SNE map of each model's unit vectors, coloured by class."""
        models = {name: vectors for name, vectors in self.vectors.items() if name != "random"}
        largest = [name for name, _ in Counter(self.classes).most_common(_LEGEND_CLASSES)]
        classes = np.array(self.classes)
        with chart(path, 6 * len(models) + 2, 7.5) as figure:
            panels = figure.subplots(1, len(models), squeeze=False)[0]
            for axes, (model, vectors) in zip(panels, models.items(), strict=True):
                perplexity = min(30, (len(vectors) - 1) / 3)
                points = TSNE(perplexity=perplexity, random_state=0).fit_transform(unit(vectors))
                axes.scatter(*points[~np.isin(classes, largest)].T, s=7, color="0.85")
                dots = [axes.scatter(*points[classes == name].T, s=7) for name in largest]
                axes.set_title(model)
                axes.set_axis_off()
            figure.legend(dots, largest, loc="outside lower center", ncols=2, markerscale=2.5)


def evaluate(workspace: Workspace, runs: int, compare: bool) -> Evaluation:
    model, graph = Model.load(workspace.model_dir("embed")), workspace.graph
    if model.uses_thesaurus:
        raise InputError(
            "These vectors were made with --broader, so the thesaurus cannot judge them. "
            "Run `kg embed` without it."
        )
    concepts = subgraph.read_concepts(graph)
    stored = {row["concept"]: row["vector"] for row in graph.stream("embedding/vectors", ids=None)}
    rows = np.flatnonzero([concept in stored for concept in concepts.ids])
    rivals: dict[str, Vectors] = {}
    if compare:
        inputs = EmbeddingInputs.read(graph)
        rows = np.intersect1d(rows, inputs.in_use)
        methods: tuple[Method, ...] = ("lsa", "deepwalk", "gcn")
        for method in methods:
            trained = train(inputs.corpus, method)[1].concepts
            rivals[method] = trained[np.searchsorted(inputs.in_use, rows)]
    own = np.array([stored[concepts.ids[row]] for row in rows], np.float32)
    rng = np.random.default_rng(0)
    label = f"{model.method}{' + names' if model.blend else ''} (saved)"
    models = {"random": rng.standard_normal(own.shape, np.float32), **rivals, label: own}
    sample = np.sort(rng.permutation(len(rows))[:_MOST_CONCEPTS])
    rows, models = rows[sample], {name: vectors[sample] for name, vectors in models.items()}

    tops, branches = top_classes(csr_array(subgraph.read_broader(graph, concepts)), rows)
    classed = np.flatnonzero(tops >= 0)
    fine = int(np.clip(branches, 2, max(2, len(rows) // 5)))
    variants = [
        (name, norm, scaled)
        for name, vectors in models.items()
        for norm, scaled in (("raw", vectors), ("unit", unit(vectors)))
    ]
    scores = [
        {"model": name, "norm": norm, **measure(vectors, tops, fine, runs)}
        for name, norm, vectors in track(variants, "Clustering and classifying")
    ]
    return Evaluation(
        pd.DataFrame(scores),
        {name: vectors[classed] for name, vectors in models.items()},
        [concepts.names[top] for top in tops[classed]],
        len(rows),
        fine,
    )


def top_classes(broader: csr_array, concepts: Rows) -> tuple[Rows, int]:
    """Return each concept's one top class, or -1, and how many branches those classes have."""
    narrower = csr_array(broader.T)
    children = np.diff(narrower.indptr)
    tops = np.flatnonzero((np.diff(broader.indptr) == 0) & (children > 0))
    if len(tops) == 1:  # a single root tells nothing apart
        tops = narrower[tops].indices
    classes, memberships = np.full(len(children), -1), np.zeros(len(children), int)
    for top in tops:
        members = breadth_first_order(narrower, top, return_predecessors=False)
        classes[members] = top
        memberships[members] += 1
    classes = np.where(memberships == 1, classes, -1)[concepts]
    found, sizes = np.unique(classes[classes >= 0], return_counts=True)
    # A twig that has lost its parent is a root too, and no class.
    kept = found[sizes >= max(_FEWEST_IN_CLASS, sizes.sum() / 200)]
    if len(kept) < 2:
        raise NothingToDoError(
            "This needs a thesaurus with two or more top classes, each over at least "
            f"{_FEWEST_IN_CLASS} concepts that have vectors. Import one in SKOS."
        )
    return np.where(np.isin(classes, kept), classes, -1), int(children[kept].sum())


def measure(vectors: Vectors, classes: Rows, fine_clusters: int, runs: int) -> dict[str, float]:
    classed, labels = vectors[classes >= 0], classes[classes >= 0]
    coarse = _clusterings(classed, len(set(labels)), runs)
    fine = _clusterings(vectors, fine_clusters, runs)
    scores = _shape(classed, coarse)
    for name, score in _SUPERVISED.items():
        scores[name] = float(np.mean([score(labels, clusters) for clusters in coarse]))
    scores |= {f"fine_{name}": value for name, value in _shape(vectors, fine).items()}
    accuracy = _classify(classed, labels)
    return scores | {"svm_accuracy": float(accuracy.mean()), "svm_sd": float(accuracy.std())}


def _clusterings(vectors: Vectors, clusters: int, runs: int) -> list[Rows]:
    return [
        KMeans(clusters, n_init=1, random_state=run).fit_predict(vectors) for run in range(runs)
    ]


def _shape(vectors: Vectors, clusterings: list[Rows]) -> dict[str, float]:
    distances = metrics.pairwise_distances(vectors)
    silhouettes = [
        metrics.silhouette_score(distances, c, metric="precomputed") for c in clusterings
    ]
    spreads = [metrics.calinski_harabasz_score(vectors, clusters) for clusters in clusterings]
    return {"silhouette": float(np.mean(silhouettes)), "calinski_harabasz": float(np.mean(spreads))}


def _classify(vectors: Vectors, labels: Rows) -> Vectors:
    # One common factor keeps the lengths' differences. Without it, the SVM can take hours to
    # converge on long vectors, and its score would mostly measure their scale.
    vectors = vectors / np.linalg.norm(vectors, axis=1).mean()
    largest = max(Counter(labels.tolist()).values())
    folds = StratifiedKFold(min(_FOLDS, largest), shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # classes under ten
        return cross_val_score(SVC(kernel="precomputed"), vectors @ vectors.T, labels, cv=folds)
