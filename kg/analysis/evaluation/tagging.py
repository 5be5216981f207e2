"""Measures tags against subjects that the tagger was not shown."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
from msgspec import structs

from kg.errors import InputError
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.tagger import Settings, TagFilter, Tagger
from kg.support.arrays import sample
from kg.support.sparse import Matrix, only_columns, row_of, top, values_at, where
from kg.text.encoder import Encoder

NEAR_MISS_CREDIT = 0.5
_NDCG_DEPTH = 10
_MOST_HELD_OUT = 20_000


def evaluate(
    corpus: TrainingData,
    settings: Settings,
    encoder: Encoder,
    share: float,
    k: int,
    by_machine: Collection[str] = (),
) -> Iterator[tuple[str, str, float]]:
    """Hide the subjects of a share of the labelled papers, train anew, and measure each scheme.

    The papers in `by_machine` are never held out: their subjects are no answers.
    """
    subjects, schemes = corpus.records.subjects, np.array(corpus.concepts.schemes, object)
    by_people = np.array([id not in by_machine for id in corpus.records.ids])
    subjects = where(subjects, by_people[row_of(subjects)])
    names = sorted(set(schemes[subjects.indices]) & ({settings.scheme} - {None} or set(schemes)))
    if not names:
        raise InputError(
            "No paper has a subject from a person to compare its tags with. Import some that do."
        )
    # Indexers leave the broad fields out on purpose.
    concepts = replace(corpus.concepts, seed_levels=[None] * len(schemes))
    corpus = replace(corpus, concepts=concepts, concept_venues=())
    for name in names:
        truth = only_columns(subjects, np.flatnonzero(schemes == name))
        labelled = np.flatnonzero(np.diff(truth.indptr))
        rows = sample(labelled, int(np.clip(share * len(labelled), 1, _MOST_HELD_OUT)))
        verdicts = where(corpus.verdicts, ~np.isin(row_of(corpus.verdicts), rows))
        shown = replace(corpus, records=corpus.records.without_subjects(rows), verdicts=verdicts)
        tagger, papers = Tagger.fit(shown, structs.replace(settings, scheme=name), encoder)
        ranked = tagger.tag_all(papers, rows, TagFilter(max(k, 5 * _NDCG_DEPTH), 0))
        default = tagger.tag_all(papers, rows, TagFilter())
        for measure, value in measures(ranked, default, truth[rows], corpus.broader, k).items():
            yield name, measure, value


def measures(
    ranked: Matrix, default: Matrix, truth: Matrix, broader: Matrix, k: int
) -> dict[str, float]:
    """Means over papers. `ranked` holds each paper's best concepts, `default` its default tags."""
    best = top(ranked, k)
    precision, recall, f1 = overlap(best, truth)
    near_eighty = where(ranked, abs(ranked.data - 0.8) <= 0.05)
    found = {
        "held-out papers": truth.shape[0],
        f"precision@{k}": precision,
        f"recall@{k}": recall,
        f"F1@{k}": f1,
        f"nDCG@{_NDCG_DEPTH}": ndcg(ranked, truth),
    }
    if broader.nnz:
        found[f"F1@{k} with near misses"] = overlap(best, truth, broader + broader.T)[2]
    for name, value in zip(("precision", "recall", "F1"), overlap(default, truth), strict=True):
        found[f"{name} at the default threshold"] = value
    if near_eighty.nnz:
        found["right among scores of 0.75 to 0.85"] = values_at(near_eighty, truth).mean()
    return {name: float(value) for name, value in found.items()}


def overlap(
    tags: Matrix, truth: Matrix, relatives: Matrix | None = None
) -> tuple[float, float, float]:
    """Precision, recall and F1.

    With `relatives`, a parent or child of a missed subject earns part of a hit, once a subject.
    """
    tags = tags.astype(bool).astype(np.float32)
    hits = tags * truth
    credit = hits.sum(axis=1)
    if relatives is not None:
        wrong, missed = tags - hits, truth - hits
        sides = [(wrong, missed), (missed, wrong)]
        near = [((one @ relatives) * other > 0).sum(axis=1) for one, other in sides]
        credit = credit + NEAR_MISS_CREDIT * np.minimum(*near)
    given, wanted = tags.sum(axis=1), truth.sum(axis=1)
    precision = credit[given > 0] / given[given > 0]
    return (
        precision.mean() if precision.size else 0.0,
        (credit / wanted).mean(),
        (2 * credit / (given + wanted)).mean(),
    )


def ndcg(tags: Matrix, truth: Matrix) -> float:
    best = top(tags, _NDCG_DEPTH)
    rows = row_of(best)
    is_right = values_at(best, truth)[np.lexsort((-best.data, rows))]
    discounts = 1 / np.log2(np.arange(_NDCG_DEPTH) + 2)
    gains = is_right * discounts[np.arange(best.nnz) - best.indptr[rows]]
    ideal = np.cumsum(discounts)[np.diff(truth.indptr).clip(max=_NDCG_DEPTH) - 1]
    return float((np.bincount(rows, gains, truth.shape[0]) / ideal).mean())
