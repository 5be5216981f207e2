"""Search and screening on seven systematic reviews, and experts against researchers' own ratings.

python benchmarks/search.py DATA
"""

import shutil
import sys
from pathlib import Path

import scoring
from kg.analysis.finding.stopping import RECALL
from kg.api.screening import screen
from kg.api.searching import experts, search
from kg.importers.identifiers import OPENALEX
from kg.workspace import Workspace
from scratch import coarse_vectors, imported, print_rows

EVERY, ROUND = 100_000, 10


def screened(
    workspace: Workspace, question: str, seeds: list[str], right: set[str]
) -> scoring.Figures:
    """Screen in rounds, until every right paper is found and the test says to stop."""
    offered = screen(workspace, question, seeds, limit=ROUND)
    papers, hits, stop = offered.attrs["total"] + len(seeds), list[bool](), dict[str, float]()
    while not (stop and len(seeds) + sum(hits) == len(right)):
        is_right = offered["paper"].isin(right)
        hits += is_right.tolist()
        decided = offered["paper"][is_right].tolist(), offered["paper"][~is_right].tolist()
        offered = screen(workspace, "", *decided, limit=ROUND)
        if not stop and offered.attrs["recall"] >= RECALL:
            read, found = len(seeds) + len(hits), len(seeds) + sum(hits)
            stop = {"read at stop": read / papers, "recall at stop": found / len(right)}
    return {"loss": scoring.screening_loss(hits, papers - len(right)), **stop}


def searched(
    workspace: Workspace, question: str, seeds: list[str], right: set[str]
) -> scoring.Figures:
    """Return the average precision of three ways to ask. The seeds count in none of them."""
    figures = {}
    asked = {"question": (question, []), "seeds": ("", seeds), "both": (question, seeds)}
    for name, query in asked.items():
        ranking = search(workspace, *query, limit=EVERY)["paper"]
        figures[name] = scoring.average_precision(ranking[~ranking.isin(seeds)], right - {*seeds})
    return figures


def main(data: Path) -> None:
    rows, coarse = {}, {}
    included = scoring.read_table(data / "reviews" / "included-gold.tsv")
    for row in scoring.read_table(data / "reviews" / "questions.tsv").itertuples():
        seeds = [OPENALEX + seed for seed in row.seeds.split("|")]
        right = {*OPENALEX + included["paper"][included["review"] == row.review]}
        with imported(data / "openalex" / f"{row.review}.jsonl.gz") as workspace:
            task = workspace, row.question, seeds, right
            with coarse_vectors():
                coarse[row.review] = searched(*task)
            shutil.rmtree(workspace.models / "index")
            rows[row.review] = searched(*task) | screened(*task)
    print_rows(rows, mean=True)
    print("With the coarse vectors of a large corpus:")
    print_rows(coarse, mean=True)
    folder = data / "reviewers"
    with imported(folder / "papers.jsonl.gz") as workspace:
        found = experts(workspace, [folder / "submissions.jsonl.gz"], EVERY)
    loss = scoring.experts(found, scoring.read_table(folder / "expertise-gold.tsv"))
    print(f"The loss of the experts is {loss:.3f}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
