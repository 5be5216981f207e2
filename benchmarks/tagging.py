"""Measure tagging through a real Neo4j: python benchmarks/tagging.py DATA [CASE...] [--out FOLDER].

DATA holds econbiz/, medline/, tib/ and tib-de/ (each a vocabulary, train and test.jsonl.gz, and
test-gold.tsv), openalex/ and fields/openalex-concepts.ttl.gz. The case `prior` is not run unless
named: it refits kg/stages/tagging/prior.json, on training papers only.

--annif COMMAND runs `COMMAND SET FOLDER mllm bonsai ensemble` after each set, for the ratios. It
must print a line for each of those backends, with "train N s, N papers/s" in it.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import msgspec
import numpy as np
import pandas as pd
import psutil

from kg.analysis.evaluation.tagging import ndcg, overlap
from kg.api.export import export_tags
from kg.api.importing import import_files
from kg.api.tagging import tag
from kg.graph.subgraph import read_concepts, read_papers
from kg.importers.records import MESH
from kg.stages.tagging import signals
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.features import Lexicon, Text
from kg.stages.tagging.ranker import Ranker, joined
from kg.stages.tagging.store import read_corpus
from kg.stages.tagging.tagger import Settings, TagFilter, Tagger
from kg.support.arrays import sample
from kg.support.sparse import Matrix, matrix, top, values_at, with_values
from kg.text.encoder import Encoder
from kg.workspace import Workspace
from scratch import imported

SETS = ("econbiz", "medline", "tib", "tib-de")
CASES = (*SETS, "features", "sample")
STEPS = ("words", "+ entities", "+ word vectors", "+ entity vectors", "+ citations", "+ venue")
# The signals that each step lets in; the rest are the entities'. Entity vectors have none.
SIGNALS = {
    "words": ["words", "coverage", "title_coverage", "has_abstract"],
    "+ word vectors": ["meaning", "meaning_gap", "title_meaning", "title_gap", "coherence"],
    "+ citations": ["linked_mentions", "linked_meaning"],
    "+ venue": ["venue_mentions", "venue_meaning"],
}


def clock() -> np.ndarray:
    """Wall seconds, and the CPU seconds of this process and its Neo4j."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return np.array([time.monotonic(), sum(sum(p.cpu_times()[:2]) for p in processes)])


@contextmanager
def timed(owner: type, method: str) -> Iterator[np.ndarray]:
    spent, original = np.zeros(2), getattr(owner, method)

    def measured(*arguments):
        started = clock()
        result = original(*arguments)
        spent[:] += clock() - started
        return result

    with patch.object(owner, method, measured):
        yield spent


def figures(tags: Matrix, truth: Matrix) -> str:
    return f"{overlap(top(tags, 5), truth)[2]:.3f} / {ndcg(tags, truth):.3f}"


def against_gold(workspace: Workspace, gold: Path, export: Path) -> str:
    tags, truth = export_tags(workspace), pd.read_csv(gold, sep="\t", dtype=str).drop_duplicates()
    tags.to_csv(export, sep="\t", index=False)
    tags = tags[tags["paper"].isin(truth["paper"])]
    papers = pd.Index(truth["paper"].unique())
    concepts = pd.Index(sorted({*tags["concept"], *truth["concept"]}))
    found, right = (
        matrix(
            papers.get_indexer(frame["paper"]),
            concepts.get_indexer(frame["concept"]),
            (len(papers), len(concepts)),
            frame.get("score", 1),
        )
        for frame in (tags, truth)
    )
    share = values_at(found, right)[abs(found.data - 0.8) <= 0.05].mean()
    return (
        f"F1@5 / nDCG@10 {figures(found, right)}; right among scores of 0.75 to 0.85: {share:.2f}"
    )


def quality(folder: Path, out: Path, annif: str | None) -> None:
    gold = folder / "test-gold.tsv"
    with imported(*folder.glob("*.ttl.gz"), folder / "test.jsonl.gz") as workspace:
        if not folder.name.startswith("tib"):
            tag(workspace, limit=10, threshold=0)
            print("  no labels:", against_gold(workspace, gold, out / f"{folder.name}-alone.tsv"))
        import_files(workspace, [folder / "train.jsonl.gz"])
        started = clock()
        with timed(Tagger, "fit") as training, timed(Lexicon, "read") as reading:
            summary = tag(workspace, limit=10, threshold=0)
        whole = clock() - started
        # Reading the text serves both, and is charged to both.
        tagging = whole - training + reading
        papers = len(read_papers(workspace.graph, abstracts=False))
        print("  labels:", against_gold(workspace, gold, out / f"{folder.name}.tsv"), summary)
        for name, place in (("wall", 0), ("CPU", 1)):
            print(
                f"  {name}: {whole[place]:.0f} s in all; training {training[place]:.0f} s; "
                f"tagging {papers / tagging[place]:.0f} papers a second"
            )
    if annif:
        beside_annif(annif, folder.name, out, training[0], papers / tagging[0])


def beside_annif(command: str, name: str, out: Path, training: float, rate: float) -> None:
    arguments = [*shlex.split(command), name, str(out), "mllm", "bonsai", "ensemble"]
    printed = subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True).stdout
    seconds, rates = np.array(re.findall(r"train (\d+) s, (\d+) papers/s", printed), float).T
    print(printed, end="")
    print(
        f"  kg trains {seconds.sum() / training:.1f} times as fast as Annif's ensemble, "
        f"and tags {rate / rates[-1]:.1f} times as many papers a second"
    )


def corpus_of(*paths: Path) -> TrainingData:
    with imported(*paths) as workspace:
        return read_corpus(workspace.graph, None)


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


def tag_sample(data: Path, out: Path) -> None:
    """200 random default tags, to be judged by reading."""
    with imported(data / "openalex", data / "fields" / "openalex-concepts.ttl.gz") as workspace:
        print(" ", tag(workspace))
        tags = export_tags(workspace).sample(200, random_state=1)
        papers, concepts = read_papers(workspace.graph), read_concepts(workspace.graph)
    paper, concept = tags["paper"].map(papers.position), tags["concept"].map(concepts.position)
    tags.assign(
        is_mesh=tags["concept"].str.startswith(MESH),
        name=[concepts.names[place] for place in concept],
        definition=[concepts.definitions[place] for place in concept],
        title=[papers.titles[place] for place in paper],
        abstract=[papers.abstracts[place] for place in paper],
    ).to_csv(out / "sample.tsv", sep="\t", index=False)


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
    Path(str(files("kg.stages.tagging")), "prior.json").write_bytes(
        msgspec.json.encode(ranker) + b"\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", nargs="*", default=CASES, help=", ".join([*CASES, "prior"]))
    parser.add_argument("--out", type=Path, help="Keep the exports and the sample here.")
    parser.add_argument("--annif", metavar="COMMAND", help="Train and time Annif beside kg.")
    arguments = parser.parse_args()
    out = arguments.out or Path(tempfile.mkdtemp(prefix="kg-tagging-"))
    out.mkdir(parents=True, exist_ok=True)
    runs = {s: lambda data, s=s: quality(data / s, out, arguments.annif) for s in SETS}
    runs |= {"features": features, "sample": lambda data: tag_sample(data, out), "prior": prior}
    for case in arguments.cases:
        print(case, flush=True)
        runs[case](arguments.data)
    print(f"The exports and the sample are in {out}.")


if __name__ == "__main__":
    main()
