"""Terms and tags on exports of one topic: python benchmarks/topical.py DATA [--refit].

Each field is scored by models fitted on nine of the other eleven.
--refit then fits termhood.json, terms.json and typicality.json on all of them, and saves those.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import scoring
from boosting import fit_termhood
from kg.api.discovery import discover
from kg.api.export import export_concepts, export_tags
from kg.api.importing import import_files, remove_files
from kg.api.tagging import suggest, tag
from kg.graph.subgraph import Concepts
from kg.stages.discovery import termhood
from kg.stages.discovery.candidates import Candidates, find_candidates
from kg.stages.discovery.terms import mine_terms
from kg.stages.tagging import scheme, signals, typicality
from kg.stages.tagging.corpus import Records, TrainingData
from kg.stages.tagging.features import Text
from kg.stages.tagging.ranker import Ranker, joined, shipped_ranker
from kg.stages.tagging.tagger import Settings, Tagger
from kg.support.sparse import matrix, values_at
from kg.support.trees import BoostedTrees
from kg.text.encoder import Encoder
from kg.text.names import key_of
from scratch import imported, print_rows, ship

FOLDS = 4
SMALL_CORPUS, TAGGED, STRANGERS = 150, 800, 60
# How often a text that is given to a tagger is taken to come from another field.
STRANGER_SHARE = 0.3


@dataclass
class Export:
    """One field's papers, as parallel lists."""

    folder: Path
    titles: list[str]
    abstracts: list[str]
    keywords: list[list[str]]

    @classmethod
    def read(cls, folder: Path) -> "Export":
        papers = pd.read_json(folder / "bare.jsonl.gz", lines=True).sample(frac=1, random_state=0)
        gold = scoring.read_table(folder / "keywords-gold.tsv.gz")
        given = gold.groupby("paper")["keyword"].agg(list)
        keywords = [given.get(id, []) for id in papers["id"]]
        return cls(folder, [*papers["title"]], [*papers["abstract"].fillna("")], keywords)

    @cached_property
    def candidates(self) -> list[Candidates]:
        """Also as titles alone and as a small corpus, so that the model serves those too."""
        lists = (self.titles, self.abstracts, self.keywords)
        return [
            find_candidates(*lists),
            find_candidates(self.titles, [""] * len(self.titles), self.keywords),
            find_candidates(*(each[:SMALL_CORPUS] for each in lists)),
        ]

    def texts(self, abstracts: bool = True) -> list[Text]:
        return [Text(t, a * abstracts) for t, a in zip(self.titles, self.abstracts, strict=True)]


class Models(NamedTuple):
    """What ships, by the name of its file."""

    termhood: BoostedTrees
    terms: Ranker | None = None
    typicality: list[float] | None = None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        def ranker(name):
            return self.terms if name == "terms" else shipped_ranker(name)

        with (
            patch.object(termhood, "shipped_model", lambda: self.termhood),
            patch.object(scheme, "shipped_ranker", ranker),
            patch.object(typicality, "shipped_weights", lambda: self.typicality),
        ):
            yield


class Examples(NamedTuple):
    """What one field teaches the tagger."""

    signals: list[signals.Signals]
    is_keyword: list[np.ndarray]
    own: np.ndarray  # the typicality of its held-out papers
    strangers: dict[Path, np.ndarray]  # and of each other field's


def tagger_of(texts: list[Text]) -> Tagger:
    terms = mine_terms(*zip(*((text.title, text.body, []) for text in texts), strict=True))
    size, ids = len(terms), [term.id for term in terms]
    names, synonyms, rates = zip(*((t.name, t.synonyms, t.confidence) for t in terms), strict=True)
    blank, own = [[""] * size] * 2, [["corpus"] * size] * 2
    concepts = Concepts(ids, names, synonyms, *blank, *own, [None] * size, [[]] * size, rates, {})
    none = matrix([], [], (len(texts), size))
    records = Records(**vars(Records.of_texts(texts)) | {"subjects": none})
    data = TrainingData(records, concepts, matrix([], [], (size, size)), none)
    return Tagger.fit(data, Settings(), Encoder())[0]


def examples(export: Export, every: Sequence[Export]) -> Examples:
    found, is_keyword = [], []
    for abstracts in (False, True):
        texts = export.texts(abstracts)
        tagger = tagger_of(texts[STRANGERS:])
        rows = [row for row, some in enumerate(export.keywords) if some and row >= STRANGERS]
        rows = rows[: TAGGED if abstracts else TAGGED // 4]
        papers = tagger.prepare(Records.of_texts([texts[row] for row in rows]))
        shard, terms = papers.shard(tagger.space, np.arange(len(rows))), tagger.schemes["corpus"]
        pairs = signals.candidates(tagger.space, shard, terms.members)
        of_pairs = signals.signals(tagger.space, tagger.prior.usage, shard, pairs)
        found.append(of_pairs | {"termhood": terms.termhood[pairs.indices]})
        gold = [Text("", "", tuple(export.keywords[row])) for row in rows]
        is_keyword.append(values_at(pairs, tagger.space.lexicon.read(gold).keywords) > 0)

    def measured(other: Export) -> np.ndarray:
        texts = [*other.texts(False)[:STRANGERS], *other.texts()[:STRANGERS]]
        return tagger.prior.typicality.signals(tagger.space.lexicon.read(texts))

    strangers = {other.folder: measured(other) for other in every if other is not export}
    return Examples(found, is_keyword, measured(export), strangers)


def fit_tagger(taught: dict[Path, Examples]) -> tuple[Ranker, list[float]]:
    fields = taught.values()
    found = joined([part for field in fields for part in field.signals])
    ranker = Ranker.fit(found, np.concatenate([p for f in fields for p in f.is_keyword]), (24,))
    own = np.vstack([field.own for field in fields])
    other = np.vstack(
        [rows for f in fields for name, rows in f.strangers.items() if name in taught]
    )
    weights = {1: 1 - STRANGER_SHARE, 0: STRANGER_SHARE * len(own) / len(other)}
    model = LogisticRegression(C=100, fit_intercept=False, class_weight=weights)
    model.fit(np.vstack([own, other]), np.repeat([1, 0], [len(own), len(other)]))
    return ranker, model.coef_[0].round(3).tolist()


def fitted(exports: list[Export], refit: bool) -> list[Models]:
    """Those of each fold and, to refit, last those of all fields."""
    folds = [[e for n, e in enumerate(exports) if n % FOLDS != f] for f in range(FOLDS + refit)]
    trees = [
        fit_termhood([each for export in fold for each in export.candidates]) for fold in folds
    ]
    taught = {}
    for number, export in enumerate(exports):
        with Models(trees[number % FOLDS]).in_use():
            taught[export.folder] = examples(export, exports)
    return [
        Models(model, *fit_tagger({export.folder: taught[export.folder] for export in fold}))
        for model, fold in zip(trees, folds, strict=True)
    ]


def measure(exports: list[Export], models: list[Models]) -> None:
    rows, strangers = {}, {}
    with imported() as workspace:
        for number, export in enumerate(exports):
            import_files(workspace, [papers := export.folder / "bare.jsonl.gz"])
            with models[number % FOLDS].in_use():
                discover(workspace)
                tag(workspace)
                strangers[export.folder.name] = {
                    other.folder.name: 1
                    - suggest(workspace, other.texts()[:200], 1, 0.5)["paper"].nunique() / 200
                    for other in exports
                }
            concepts = export_concepts(workspace)
            gold = scoring.read_table(export.folder / "keywords-gold.tsv.gz")
            figures = scoring.terms(concepts, gold)
            rows[export.folder.name] = figures | calibration(export_tags(workspace), concepts, gold)
            print(export.folder.name, *concepts.nlargest(30, "papers")["name"], sep="; ")
            remove_files(workspace, [papers])
    print("The share of a column's papers to which a row's tagger gives no score of 0.5 or more:")
    print(pd.DataFrame(strangers).T.rename(columns=lambda name: name[:5]).round(2).to_string())
    print_rows(rows, mean=True)


def calibration(tags: pd.DataFrame, concepts: pd.DataFrame, gold: pd.DataFrame) -> scoring.Figures:
    """How many tags a paper gets, and how many of those at two scores are its keywords."""
    keys = gold["keyword"].map(key_of).groupby(gold["paper"]).agg(set)
    labels = (concepts["name"] + "|" + concepts["synonyms"]).set_axis(concepts["concept"])
    labels = labels.map(lambda text: {*map(key_of, text.split("|"))})
    tags = tags[tags["paper"].isin(keys.index)]
    hits = np.array([bool(keys[t.paper] & labels[t.concept]) for t in tags.itertuples()])
    near = {f"keywords at {s}": hits[abs(tags["score"] - s) <= 0.05].mean() for s in (0.55, 0.9)}
    return {"tags a paper": len(tags) / len(keys)} | near


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    arguments = parser.parse_args()
    exports = [*map(Export.read, sorted((arguments.data / "topical").iterdir()))]
    models = fitted(exports, arguments.refit)
    if arguments.refit:
        for name, model in models[-1]._asdict().items():
            ship(model, f"stages/{'discovery' if name == 'termhood' else 'tagging'}/{name}.json")
    measure(exports, models)


if __name__ == "__main__":
    main()
