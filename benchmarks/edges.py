"""The edges on fields of all kinds: python benchmarks/edges.py DATA [--refit] [--sample FILE].

DATA is as for hierarchy.py and topical.py. edge-labels.tsv beside this file is model-labelled: its
"fit" rows are candidates for topic edges, and its "test" rows a later sample of finished edges.
Each corpus is built with weights that were fitted on the others. --refit saves those fitted on
all, and --sample writes fresh edges to judge.
"""

import argparse
import json
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from sklearn.linear_model import LogisticRegression

from hierarchy import FILES
from kg.api.discovery import discover
from kg.api.importing import import_files, remove_files
from kg.api.tagging import tag
from kg.corrections.hierarchy import Constraints
from kg.graph.subgraph import read_concepts
from kg.stages.hierarchy import topics
from kg.stages.hierarchy.broader import broader_edges
from kg.stages.hierarchy.build import build
from kg.stages.hierarchy.features import ConceptFeatures
from kg.stages.hierarchy.store import read_features
from kg.text.encoder import Encoder
from kg.workspace import Workspace
from scratch import imported

LABELS = Path(__file__).with_name("edge-labels.tsv")
SAMPLE = 50  # edges a corpus


def features_of(workspace: Workspace, data: Path, corpus: str) -> ConceptFeatures:
    paths = [data / corpus / name for name in FILES.get(corpus, ())]
    paths = paths or [data / "topical" / corpus / "export"]
    import_files(workspace, paths, encoding="cp1252" if corpus == "intercropping" else "utf-8")
    if "labels.tsv.gz" not in FILES.get(corpus, ()):
        discover(workspace)
        tag(workspace)
    features = read_features(workspace.graph, read_concepts(workspace.graph), Encoder().encode)
    remove_files(workspace, paths)
    return features


def examples(features: ConceptFeatures, labels: pd.DataFrame) -> pd.DataFrame:
    """The signals of each labelled pair whose concepts are still found, by its row."""
    weigher = topics.Topics(features, broader_edges(features))
    place = {name: concept for concept, name in enumerate(features.names)}
    rows = {
        row: weigher.signals(place[child], place[parent])
        for row, child, parent in labels[["child", "parent"]].itertuples()
        if child in place and parent in place
        if weigher.breadth[place[parent]] > weigher.breadth[place[child]] > 0
    }
    return pd.DataFrame.from_dict(rows, orient="index").astype(float)


def fit(signals: pd.DataFrame, labels: pd.DataFrame) -> dict[str, float]:
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000)
    model.fit(signals, labels.loc[signals.index, "label"] == "right")
    return dict(zip(signals, model.coef_[0].round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    parser.add_argument("--sample", type=Path)
    arguments = parser.parse_args()
    labels = pd.read_csv(LABELS, sep="\t", keep_default_na=False)
    training = dict(list(labels[labels["use"] == "fit"].groupby("corpus")))
    with imported() as workspace:
        corpora = {name: features_of(workspace, arguments.data, name) for name in training}
    signals = {name: examples(corpora[name], rows) for name, rows in training.items()}
    if arguments.refit:
        weights = json.dumps(fit(pd.concat(signals.values()), labels), indent=2)
        Path(str(files("kg.stages.hierarchy")), "topics.json").write_text(weights + "\n")
    built = []
    for name, features in corpora.items():
        weights = fit(pd.concat(rows for other, rows in signals.items() if other != name), labels)
        with patch.object(topics, "shipped_weights", weights.copy):
            hierarchy = build(features, Constraints())
        used = features.papers.nonzero()[0]
        placed = sum(concept in hierarchy.levels for concept in used) / len(used)
        print(f"{name}: {len(hierarchy.edges):,} edges place {placed:.0%} of the concepts in use")
        names = features.names
        built += [(name, names[e.child], names[e.parent], e.kind) for e in hierarchy.edges]
    edges = pd.DataFrame(built, columns=["corpus", "child", "parent", "kind"])
    judged = labels[labels["use"] == "test"].merge(edges)
    print(pd.crosstab([judged["corpus"], judged["kind"]], judged["label"], margins=len(judged) > 0))
    if arguments.sample:
        fresh = edges.merge(labels, how="left").loc[lambda rows: rows["label"].isna()]
        drawn = fresh.groupby("corpus").sample(SAMPLE, random_state=0)
        drawn[edges.columns].to_csv(arguments.sample, sep="\t", index=False)


if __name__ == "__main__":
    main()
