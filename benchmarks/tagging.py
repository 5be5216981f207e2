"""Tagging: python benchmarks/tagging.py DATA [CASE...] [--annif PYTHON].

The cases are the sets econbiz, medline, tib and tib-de. Two more run only if they are named:
`features` measures what each kind of evidence adds on openalex, and `prior` refits prior.json on
training papers. With --annif, a Python that has Annif trains its ensemble on each set as well.
"""

import argparse
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import scoring
from kg.analysis.evaluation.tagging import ndcg, overlap
from kg.api.export import export_tags
from kg.api.importing import import_files
from kg.api.tagging import tag
from kg.stages.tagging import signals
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.features import Text
from kg.stages.tagging.ranker import Ranker, joined
from kg.stages.tagging.tagger import Settings, TagFilter, Tagger
from kg.support.arrays import sample
from kg.support.sparse import Matrix, matrix, top, values_at, with_values
from kg.text.encoder import Encoder
from scratch import corpus_of, imported, print_rows, ship

SETS = ("econbiz", "medline", "tib", "tib-de")
ANNIF = Path(__file__).parent / "rivals" / "annif_ensemble.py"
STEPS = ("words", "+ entities", "+ word vectors", "+ entity vectors", "+ citations", "+ venue")
# The signals that each step lets in; the rest are the entities'. Entity vectors have none.
SIGNALS = {
    "words": ["words", "coverage", "title_coverage", "has_abstract"],
    "+ word vectors": ["meaning", "meaning_gap", "title_meaning", "title_gap", "coherence"],
    "+ citations": ["linked_mentions", "linked_meaning"],
    "+ venue": ["venue_mentions", "venue_meaning"],
}


def figures(tags: Matrix, truth: Matrix) -> str:
    return f"{overlap(top(tags, 5), truth)[2]:.3f} / {ndcg(tags, truth):.3f}"


def quality(folder: Path, annif: str | None) -> None:
    gold, rows = scoring.read_table(folder / "test-gold.tsv"), {}
    with imported(*folder.glob("*.ttl.gz"), folder / "test.jsonl.gz") as workspace:
        if not folder.name.startswith("tib"):
            tag(workspace, limit=10, threshold=0)
            rows["kg, no labels"] = scoring.tags(export_tags(workspace), gold)
        import_files(workspace, [folder / "train.jsonl.gz"])
        started = time.monotonic()
        tag(workspace, limit=10, threshold=0)
        seconds = time.monotonic() - started  # includes tagging every paper, and writing the tags
        rows["kg"] = scoring.tags(export_tags(workspace), gold) | {"seconds to train": seconds}
    if annif:
        with TemporaryDirectory() as model:
            seconds = float(subprocess.check_output([annif, ANNIF, "train", model, folder]))
            command = [annif, ANNIF, "suggest", model, folder / "test.jsonl.gz"]
            lines = subprocess.check_output(command, text=True).splitlines()
        # Omikuji writes its log among the rows.
        header, *cells = (line.split("\t") for line in lines if "\t" in line)
        found = pd.DataFrame(cells, columns=header)
        rows["Annif"] = scoring.tags(found, gold) | {"seconds to train": seconds}
    print_rows(rows)


def titles_only(corpus: TrainingData) -> TrainingData:
    texts = [Text(text.title) for text in corpus.records.texts]
    return replace(corpus, records=replace(corpus.records, texts=texts))


def stripped(corpus: TrainingData, step: str) -> TrainingData:
    """Without what later steps let in."""
    records = corpus.records
    if step != "+ venue":
        records = replace(records, venues=[""] * len(records))
    if step not in ("+ citations", "+ venue"):
        records = replace(records, links=matrix([], [], records.links.shape))
    return replace(corpus, records=records)


def hiding(corpus: TrainingData, rows: np.ndarray) -> TrainingData:
    return replace(corpus, records=corpus.records.without_subjects(rows))


def prior_signals(corpus: TrainingData, rows: np.ndarray) -> tuple[Matrix, signals.Signals]:
    everything = np.arange(len(corpus.records))
    tagger, papers = Tagger.fit(hiding(corpus, everything), Settings(), Encoder())
    shard = papers.shard(tagger.space, rows)
    pairs = signals.candidates(tagger.space, shard, np.arange(len(corpus.concepts)))
    pairs.sum_duplicates()
    return pairs, signals.signals(tagger.space, tagger.prior.usage, shard, pairs)


def feature_table(corpus: TrainingData) -> pd.DataFrame:
    subjects = corpus.records.subjects
    labelled = np.flatnonzero(np.diff(subjects.indptr))
    test = sample(labelled, len(labelled) // 4)
    truth, table = subjects[test], pd.DataFrame("", STEPS, ["shen", "no labels", "labels"])

    tagger, papers = Tagger.fit(hiding(corpus, labelled), Settings(method="shen"), Encoder())
    for count, step in enumerate(STEPS, 1):
        shard = replace(papers, records=stripped(corpus, step).records).shard(tagger.space, test)
        pairs, cosines = tagger.shen.cosines(tagger.space, shard)
        table.loc[step, "shen"] = figures(with_values(pairs, sum(cosines[:count]) + 4), truth)

    pairs, found = prior_signals(corpus, labelled)
    is_training = np.repeat(~np.isin(labelled, test), np.diff(pairs.indptr))
    is_right, names = values_at(pairs, subjects[labelled]) > 0, []
    of_entities = [name for name in found if not any(name in group for group in SIGNALS.values())]
    for step in STEPS:
        if more := (SIGNALS | {"+ entities": of_entities}).get(step):
            names += more
            training = {name: found[name][is_training] for name in names}
            scores = Ranker.fit(training, is_right[is_training], (24,)).log_odds(found)
            scores = with_values(pairs, scores - scores.min() + 1)[np.isin(labelled, test)]
            table.loc[step, "no labels"] = figures(scores, truth)

    for step in STEPS[3:]:
        tagger, papers = Tagger.fit(hiding(stripped(corpus, step), test), Settings(), Encoder())
        table.loc[step, "labels"] = figures(tagger.tag_all(papers, test, TagFilter(10, 0)), truth)
    return table


def features(data: Path) -> None:
    corpus = corpus_of(data / "openalex")
    print("with abstracts", feature_table(corpus), sep="\n")
    print("titles only", feature_table(titles_only(corpus)), sep="\n")


def prior(data: Path) -> None:
    mesh = data / "medline" / "mesh.ttl.gz"
    corpora = [
        corpus_of(data / "econbiz" / "stw.ttl.gz", data / "econbiz" / "train.jsonl.gz"),
        corpus_of(mesh, data / "medline" / "train.jsonl.gz"),
        openalex := corpus_of(mesh, data / "openalex"),
        titles_only(openalex),
    ]
    found, is_right = [], []
    for corpus in corpora:
        subjects = corpus.records.subjects
        rows = sample(np.flatnonzero(np.diff(subjects.indptr)), 2000)
        pairs, of_corpus = prior_signals(corpus, rows)
        found.append(of_corpus)
        is_right.append(values_at(pairs, subjects[rows]) > 0)
    ranker = Ranker.fit(joined(found), np.concatenate(is_right), (24,))
    ship(ranker, "stages/tagging/prior.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", nargs="*", default=SETS)
    parser.add_argument("--annif", metavar="PYTHON")
    arguments = parser.parse_args()
    for case in arguments.cases:
        print(case, flush=True)
        if other := {"features": features, "prior": prior}.get(case):
            other(arguments.data)
        else:
            quality(arguments.data / case, arguments.annif)


if __name__ == "__main__":
    main()
