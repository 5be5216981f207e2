"""How well kg joins authors, on real exports whose ORCIDs and Scopus ids are hidden from it.

    python benchmarks/authors.py DATA [--refit]

Each corpus is scored with weights fitted without it. The corpora are also dealt into halves, and
each half is pooled into one corpus, in which namesakes from different fields meet. A pair is two
mentions that both have a hidden id. `--refit` saves the fit on all of them as the shipped one.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

import scoring
from kg.importers.records import Paper
from kg.ingest.entities.authors import resolve_authors
from kg.ingest.entities.institutions import resolve_institutions
from kg.ingest.entities.mentions import Mention, Name, read_mentions
from kg.ingest.entities.namesakes import blocks_of, features_of, pairs_of
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.tally import Tally
from kg.ingest.entities.weights import Weights
from kg.ingest.identity import Group
from kg.ingest.keys import person_key
from kg.ingest.source_records import SourceRecord
from pairs import Example, fit, read_distinct
from scratch import print_rows, ship

# The features that can only speak against one person. The others can only speak for it.
AGAINST = ("length_differs", "family_frequency", "given_frequency", "one_syllable", "other_country")
Labelled = tuple[list[Mention], list[str]]


def hidden(papers: list[Paper], scopus: bool = True) -> Labelled:
    groups = [Group(str(n), [SourceRecord(0, 0, paper)]) for n, paper in enumerate(papers)]
    mentions = read_mentions(groups, resolve_institutions(Tally(papers), Overrides()))
    truth = [
        m.orcid or "".join(id for id in m.ids if scopus and id.startswith("scopus:"))
        for m in mentions
    ]
    return [m._replace(ids=(), orcid="") for m in mentions], truth


def examples(mentions: list[Mention], truth: list[str], fields: list[str] | None) -> list[Example]:
    """The corpus as it is, and as a file with initials only or without addresses would give it.

    Databases hand out ORCIDs by name, so few namesakes have different ones. With the `fields` of a
    pooled corpus's papers, two mentions from different fields are taken as two people instead.
    """
    initials = [
        m._replace(name=Name(tuple(g[0] for g in m.name.given), m.name.family)) for m in mentions
    ]
    unplaced = [
        m._replace(workplaces=frozenset(), context=m.context._replace(countries=frozenset()))
        for m in mentions
    ]
    # Two people must both have an ORCID to be seen, and one person only once.
    coverage = np.mean([bool(id) for id in truth])
    rows = []
    for form, weight in ((mentions, 1), (initials, 0.3), (unplaced, 0.3)):
        for block in blocks_of(form):
            for one, other in sorted({tuple(sorted(pair)) for pair in pairs_of(form, block)}):
                features = features_of(form[one], form[other])
                ids = truth[one], truth[other]
                same = bool(ids[0]) and ids[0] == ids[1]
                if not fields and all(ids):
                    rows.append((features, same, weight / len(block) / (1 if same else coverage)))
                elif fields and fields[form[one].paper] != fields[form[other].paper] and not same:
                    rows.append((features, False, weight / len(block)))
    return rows


def fit_on(corpora: list[list[Example]]) -> Weights:
    rows = [row for corpus in corpora for row in corpus]
    return fit(rows, lambda name: (None, 0) if name in AGAINST else (0, None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    arguments = parser.parse_args()
    folders = {f.parent.name: f for f in sorted(arguments.data.glob("topical/*/export"))}
    papers = {
        name: read_distinct(f)
        for name, f in (folders | {"openalex": arguments.data / "openalex"}).items()
    }
    corpora = {name: corpus for name in papers if any((corpus := hidden(papers[name]))[1])}
    halves = [[*corpora][start::2] for start in (0, 1)]
    fields = {}
    for number, half in enumerate(halves, 1):
        fields[f"half {number}, pooled"] = [name for name in half for _ in papers[name]]
        corpora[f"half {number}, pooled"] = hidden(
            [p for name in half for p in papers[name]], False
        )
        half.append(f"half {number}, pooled")
    training = {name: examples(*corpus, fields.get(name)) for name, corpus in corpora.items()}
    figures, totals = {}, {"kg": Counter(), "by name": Counter()}
    for name, (mentions, truth) in corpora.items():
        unseen = next(half for half in halves if name in half) if name in fields else [name]
        weights = fit_on([rows for other, rows in training.items() if other not in unseen])
        found = [""] * len(mentions)
        for person in resolve_authors(mentions, Overrides(), weights):
            for item in person.mentions:
                found[item] = person.id
        by_name = [person_key(mention.author.name) for mention in mentions]
        known = [item for item, id in enumerate(truth) if id]
        people = [truth[item] for item in known]
        for method, ids in zip(totals, (found, by_name), strict=True):
            entries = [ids[item] for item in known]
            counts = scoring.pairs(entries, people)
            overlap = scoring.leaders(enumerate(entries), enumerate(people))
            figures[name, method] = scoring.rates(counts) | {"leaders": overlap}
            if name not in fields:
                totals[method] += counts
    for method, counts in totals.items():
        overlap = np.mean([figures[name, method]["leaders"] for name in corpora.keys() - fields])
        figures["all but the pooled", method] = scoring.rates(counts) | {"leaders": overlap}
    print_rows(figures)
    print(totals["kg"]["right"] + totals["kg"]["missed"], "pairs are one person.")
    if arguments.refit:
        ship(fit_on([*training.values()]), "ingest/entities/namesakes.json", indent=2)


if __name__ == "__main__":
    main()
