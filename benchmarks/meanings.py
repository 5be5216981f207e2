"""Synonyms, types and parents: python benchmarks/meanings.py DATA [--refit].

The model that reads names saw none of the fields in DATA/topical/. Each is scored with a same.json
and an edges.json that were fitted on nine of the other eleven. --refit then fits those two on all,
and saves them.
"""

import argparse
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import scoring
from boosting import fit_trees
from kg.api.discovery import discover
from kg.api.export import export_concepts
from kg.api.importing import import_files, remove_files
from kg.api.tagging import tag
from kg.corrections.hierarchy import Constraints
from kg.graph.subgraph import read_concepts
from kg.stages.hierarchy import topics
from kg.stages.hierarchy.broader import broader_edges
from kg.stages.hierarchy.build import build
from kg.stages.hierarchy.features import ConceptFeatures
from kg.stages.hierarchy.store import read_features
from kg.support.trees import BoostedTrees
from kg.text import meanings
from kg.text.encoder import Encoder
from kg.text.names import key_of, without_brackets
from kg.workspace import Workspace
from scratch import imported, print_rows, ship

FOLDS = 4


class Gold(scoring.Meanings):
    """One field's labelled keywords, as examples to fit on."""

    def sameness(self) -> pd.DataFrame:
        """Return the signals of the near pairs that rules for acronyms and spelling leave open."""
        spelled = {key_of(without_brackets(word).lower()): word for word in self.of}
        words = [w for w in spelled.values() if " " in w or sum(map(str.isupper, w)) < 2]
        read = meanings.Meanings([*map(without_brackets, words)])
        pairs = np.array([*read.synonyms(np.arange(len(words)), 0)])
        meant = [[self.of[words[place]] for place in pair] for pair in pairs]
        table = pd.DataFrame(read.signals_of_sameness(*pairs.T)).astype(float)
        is_judged = [not self.is_doubtful(*pair) for pair in meant]
        return table.assign(right=[one == other for one, other in meant])[is_judged]

    def edges(self, features: ConceptFeatures) -> pd.DataFrame:
        """Return the signals of the offered edges whose ends are both labelled."""
        known = {key_of(without_brackets(word).lower()): first for word, first in self.of.items()}
        meant = [
            next(filter(None, (known.get(key_of(label.lower())) for label in (name, *others))), "")
            for name, others in zip(features.names, features.synonyms, strict=True)
        ]
        weigher = topics.Topics(features, broader_edges(features))
        pairs = [(meant[child], meant[parent]) for child, parent in weigher.pairs.tolist()]
        right = [parent in self.above(child) for child, parent in pairs]
        is_judged = [all(pair) and not self.is_doubtful(*pair) for pair in pairs]
        return pd.DataFrame(weigher.signals).assign(right=right)[is_judged]


def fit_sameness(tables: list[pd.DataFrame]) -> dict[str, float]:
    table = pd.concat(tables)
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=1000)
    right = table.pop("right")
    return dict(zip(table, model.fit(table, right).coef_[0].round(2).tolist(), strict=True))


def fit_edges(tables: list[pd.DataFrame]) -> BoostedTrees:
    table = pd.concat(tables).astype(float)
    right = table.pop("right")
    settings = {"max_iter": 200, "learning_rate": 0.04, "max_leaf_nodes": 12, "max_features": 0.3}
    return fit_trees(dict(table), right.astype(bool), None, l2_regularization=5, **settings)


def concepts_of(workspace: Workspace, folder: Path) -> tuple[pd.DataFrame, ConceptFeatures]:
    """Discover and tag a field's papers with their keywords, and read what the tree is made of."""
    papers = pd.read_json(folder / "bare.jsonl.gz", lines=True)
    given = scoring.read_table(folder / "keywords-gold.tsv.gz")
    path = workspace.home / f"{folder.name}.jsonl"
    papers["keywords"] = papers["id"].map(given.groupby("paper")["keyword"].agg(list))
    papers.to_json(path, orient="records", lines=True)
    import_files(workspace, [path])
    discover(workspace)
    tag(workspace)
    concepts = read_concepts(workspace.graph)
    table = export_concepts(workspace).set_index("concept").loc[concepts.ids].reset_index()
    features = read_features(workspace.graph, concepts, Encoder(cache_dir=workspace.cache))
    remove_files(workspace, [path])
    return table, features


def score(table: pd.DataFrame, features: ConceptFeatures, gold: Gold) -> scoring.Figures:
    ids = table["concept"]
    edges = [(ids[e.child], ids[e.parent]) for e in build(features, Constraints()).edges]
    return scoring.meanings(table, pd.DataFrame(edges, columns=["child", "parent"]), gold)


def without_fold(tables: list[pd.DataFrame], fold: int) -> list[pd.DataFrame]:
    return [table for number, table in enumerate(tables) if number % FOLDS != fold]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    arguments = parser.parse_args()
    folders = sorted((arguments.data / "topical").iterdir())
    golds = [Gold(scoring.read_table(folder / "meanings-gold.tsv")) for folder in folders]
    sameness, found, rows = [gold.sameness() for gold in golds], [], {}
    with imported() as workspace:
        for number, folder in enumerate(folders):
            weights = fit_sameness(without_fold(sameness, number % FOLDS))
            with patch.object(meanings, "shipped_weights", weights.copy):
                found.append(concepts_of(workspace, folder))
    edges = [gold.edges(features) for gold, (_, features) in zip(golds, found, strict=True)]
    models = [fit_edges(without_fold(edges, fold)) for fold in range(FOLDS)]
    for number, folder in enumerate(folders):
        with patch.object(topics, "shipped_model", return_value=models[number % FOLDS]):
            rows[folder.name] = score(*found[number], golds[number])
    print_rows(rows, mean=True)
    if arguments.refit:
        ship(fit_sameness(sameness), "text/same.json")
        ship(fit_edges(edges), "stages/hierarchy/edges.json")


if __name__ == "__main__":
    main()
