"""What true corrections do to other papers' tags: python benchmarks/feedback.py DATA [--refit].

DATA holds econbiz/, tib-de/ and medline/, each a vocabulary and train.jsonl.gz. Each set is scored
with weights fitted on the other two. --refit saves those of all three in the tagger's folder.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from kg.analysis.evaluation.tagging import overlap
from kg.stages.tagging import feedback
from kg.stages.tagging.corpus import Records
from kg.stages.tagging.features import Text
from kg.stages.tagging.feedback import Feedback
from kg.stages.tagging.space import Shard
from kg.stages.tagging.tagger import Settings, TagFilter, Tagger
from kg.support.sparse import Matrix, matrix, row_of, values_at
from kg.text.encoder import Encoder
from scratch import corpus_of, ship

SETS = {"econbiz": [""], "tib-de": ["", " titles"], "medline": [""]}
RIDGE = 0.001
CORRECTIONS = (50, 200, 1000)
# Of 3,000 papers, the first third may keep its subjects, the second is reviewed, the last held out.
LABELLED, REVIEWED, HELD_OUT = np.arange(3000).reshape(3, -1)


class Case(NamedTuple):
    """A tagger that has seen no correction, and the corrections that it might get."""

    set: str
    name: str
    labels: str
    tagger: Tagger
    held_out: Shard
    truth: Matrix
    reviews: dict[tuple[str, int], Feedback]


def cases(folder: Path) -> Iterator[Case]:
    set, language = folder.name, "de" if folder.name.endswith("-de") else "en"
    corpus = corpus_of(*folder.glob("*.ttl.gz"), folder / "train.jsonl.gz", language=language)
    labelled = np.flatnonzero(np.diff(corpus.records.subjects.indptr))
    rows = np.random.default_rng(0).permutation(labelled)[: HELD_OUT[-1] + 1]
    truth, ids = corpus.records.subjects[rows], [corpus.records.ids[row] for row in rows]
    for variant, labels in product(SETS[set], ("without labels", "with labels")):
        texts = [corpus.records.texts[row] for row in rows]
        texts = [Text(text.title) for text in texts] if variant else texts
        hidden = np.arange(0 if labels == "without labels" else len(LABELLED), len(rows))
        records = replace(Records.of_texts(texts), ids=ids, subjects=truth).without_subjects(hidden)
        shown = replace(corpus, records=records, corrections=matrix([], [], truth.shape))
        tagger, papers = Tagger.fit(shown, Settings(), Encoder())
        reviewed = papers.shard(tagger.space, REVIEWED)
        right, wrong = truth[REVIEWED], -tagger.tag(reviewed, TagFilter()).sign()
        corrections = {"accepts": right, "accepts and rejects": (wrong + 2 * right).sign()}
        reviews = {
            (kind, count): first(corrections[kind], count, reviewed)
            for kind, count in product(corrections, CORRECTIONS)
        }
        held_out = papers.shard(tagger.space, HELD_OUT)
        yield Case(set, set + variant, labels, tagger, held_out, truth[HELD_OUT], reviews)


def first(corrections: Matrix, count: int, papers: Shard) -> Feedback:
    """As if a person went through the papers in order."""
    rows = row_of(corrections)[:count]
    size = rows[-1] + 1
    given = matrix(
        rows, corrections.indices[:count], (size, corrections.shape[1]), corrections.data[:count]
    )
    return Feedback(papers.ids[:size], papers.own.words[:size], given)


def examples(case: Case) -> Iterator[pd.DataFrame]:
    [scheme] = case.tagger.schemes.values()
    for scheme.reviewed in case.reviews.values():
        pairs, found = scheme.candidates(case.tagger.space, case.tagger.prior, case.held_out)
        similar = scheme.reviewed.neighbours(case.held_out)
        table = pd.DataFrame(scheme.reviewed.signals(similar, pairs, found))
        is_judged = table.any(axis=1)
        table["offset"], table["is_right"] = scheme.log_odds(found), values_at(pairs, case.truth)
        yield table[is_judged].assign(set=case.set, labels=case.labels)


def fitted(table: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Logistic regressions on top of the tagger's own log odds. Each set weighs the same."""
    weights = {}
    for labels, part in table.groupby("labels"):
        signals = part.drop(columns=["offset", "is_right", "set", "labels"])
        share = 1 / part.groupby("set")["is_right"].transform("sum")
        data = [each.to_numpy(float) for each in (signals, part["offset"], part["is_right"], share)]
        size = signals.shape[1]
        best = minimize(log_loss, np.zeros(size), tuple(data), jac=True, bounds=[(0, None)] * size)
        weights[labels] = dict(zip(signals, best.x.round(2).tolist(), strict=True))
    return weights


def log_loss(weights, signals, offset, is_right, share):
    log_odds = offset + signals @ weights
    loss = share @ (np.logaddexp(0, log_odds) - is_right * log_odds)
    gradient = signals.T @ (share * (expit(log_odds) - is_right))
    return loss + RIDGE * weights @ weights, gradient + 2 * RIDGE * weights


def scores(case: Case) -> Iterator[dict]:
    [scheme] = case.tagger.schemes.values()
    for (kind, count), scheme.reviewed in ({("none", 0): None} | case.reviews).items():
        best, default = (
            case.tagger.tag(case.held_out, cut) for cut in (TagFilter(5, 0), TagFilter())
        )
        yield {
            "set": f"{case.name} {case.labels}",
            "corrections": f"{kind} {count:4d}",
            "F1@5": overlap(best, case.truth)[2],
            "F1 of the default tags": overlap(default, case.truth)[2],
            "tags": default.nnz,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    arguments = parser.parse_args()
    every = [case for set in SETS for case in cases(arguments.data / set)]
    table = pd.concat([part for case in every for part in examples(case)])
    rows = []
    for set in SETS:
        with patch.object(
            feedback, "shipped_weights", return_value=fitted(table[table["set"] != set])
        ):
            rows += [row for case in every if case.set == set for row in scores(case)]
    print(pd.DataFrame(rows).round(3).to_string(index=False))
    if arguments.refit:
        ship(fitted(table), "stages/tagging/feedback.json", indent=1)


if __name__ == "__main__":
    main()
