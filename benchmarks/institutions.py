"""How well kg joins the spellings of institutions, on real addresses whose ROR ids are known.

    python benchmarks/institutions.py DATA [--refit]

The countries are dealt into two halves, and each is scored with weights fitted on the other half.
Two addresses whose organisations are parent and child count neither way. `--refit` saves the fit on
both halves as the shipped one. The Web of Science exports that have Clarivate's unified names are
then scored with those hidden. The shipped weights have never seen them.
"""

import argparse
import gzip
import json
import zlib
from collections import Counter, defaultdict
from pathlib import Path

from msgspec.structs import replace

import scoring
from kg.importers.papers.addresses import institution
from kg.importers.records import Institution, Paper
from kg.ingest.entities.institutions import keyed_spellings, profiles_of, resolve_institutions
from kg.ingest.entities.likeness import candidates, compare
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.tally import Tally
from kg.ingest.paper_rows import institutions_of
from kg.text.institutions import institution_key
from pairs import fit, read_distinct
from scratch import print_rows, ship

# The addresses name no people, so this weight is set, not fitted.
SHARED_STAFF = 2.0
Labelled = list[tuple[Institution, str]]


def read_addresses(folder: Path) -> tuple[list[Labelled], list[Labelled], set[tuple[str, str]]]:
    """Return each half's addresses, ROR's own names of their organisations, and the relatives."""
    with gzip.open(folder / "ror-part.jsonl.gz", "rt", encoding="utf-8") as file:
        ror = {entry["id"]: entry for entry in map(json.loads, file)}
    gold = scoring.read_table(folder / "addresses-gold.tsv.gz")
    rows = [(institution(row.affiliation), row.ror) for row in gold.itertuples()]
    countries = {id: place.country for place, id in rows if place and place.country}
    countries |= {id: entry["country"] for id, entry in ror.items()}
    addresses: list[Labelled] = [[], []]
    names: list[Labelled] = [[], []]
    for place, id in rows:
        if place and place.name:
            addresses[zlib.crc32(countries.get(id, "").encode()) % 2].append((place, id))
    for half, own in zip(addresses, names, strict=True):
        for entry in (ror[id] for id in sorted({id for _, id in half}) if id in ror):
            place = {"country": entry["country"], "city": entry["city"] or ""}
            own += [(Institution(name, **place), entry["id"]) for name in entry["names"]]
    pairs = {(id, parent) for id, entry in ror.items() for parent in entry["parents"]}
    return addresses, names, pairs | {pair[::-1] for pair in pairs}


def tally_of(labelled: Labelled) -> Tally:
    return Tally(Paper(institutions=(place,)) for place, _ in labelled)


def examples(labelled: Labelled, known: set[str], relatives: set[tuple[str, str]]) -> list:
    """Return the pairs of names that kg would compare. A name has its commonest id."""
    tally = tally_of(labelled)
    spellings, keys = keyed_spellings(tally)
    key_of, votes = dict(zip(spellings, keys, strict=True)), defaultdict(Counter)
    for place, id in labelled:
        votes[key_of[place], place.country][id] += 1
    profiles = profiles_of(tally, spellings, keys)
    ids = [votes[profile.key, profile.country].most_common(1)[0][0] for profile in profiles]
    return [
        (
            compare(profiles[a], profiles[b]).features,
            ids[a] == ids[b],
            min(profiles[b].uses, 25) ** 0.5,
        )
        for a, b in sorted({*candidates(profiles)})
        if {ids[a], ids[b]} <= known and (ids[a], ids[b]) not in relatives
    ]


def figures(found: list, labelled: Labelled, relatives: set[tuple[str, str]]) -> scoring.Figures:
    """Return the precision and recall of the pairs of addresses, and the leaders' overlap."""
    ids = [id for _, id in labelled]
    overlap = scoring.leaders(enumerate(found), enumerate(ids))
    return scoring.rates(scoring.pairs(found, ids, relatives)) | {"leaders": overlap}


def score_export(folder: Path) -> dict[str, scoring.Figures]:
    papers = read_distinct(folder / "export")
    gold = scoring.read_table(folder / "institutions-gold.tsv.gz")[["doi", "entity"]].to_numpy()
    hidden = [replace(paper, unified_institutions=()) for paper in papers]
    tally = Tally(papers)
    named = [(p, tally.unified_name(p)) for paper in papers for p in {*institutions_of(paper)}]
    named = [(place, name) for place, name in named if name]
    nodes = resolve_institutions(Tally(hidden), Overrides())
    found = [nodes[place]["id"] for place, _ in named]
    rows = {f"{folder.name}, addresses with a unified name": figures(found, named, set())}
    for label, shown in (("hidden", hidden), ("read", papers)):
        nodes = resolve_institutions(Tally(shown), Overrides())
        found = [
            (paper.ids.get("doi", "").removeprefix("doi:"), nodes[place]["id"])
            for paper in shown
            for place in institutions_of(paper)
        ]
        rows[f"{folder.name}, unified names {label}"] = {"leaders": scoring.leaders(found, gold)}
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    arguments = parser.parse_args()
    halves, names, relatives = read_addresses(arguments.data / "affiliations")
    training = [
        examples(half + own, {id for _, id in own}, relatives)
        for half, own in zip(halves, names, strict=True)
    ]
    rows = {}
    for number, half in enumerate(halves):
        nodes = resolve_institutions(tally_of(half), Overrides(), fit(training[1 - number]))
        by_key = [f"{institution_key(place.name)} {place.country}" for place, _ in half]
        label = f"half {number + 1}, {len(half):,} addresses"
        rows[label] = figures([nodes[place]["id"] for place, _ in half], half, relatives)
        rows[f"{label}, by stems and country"] = figures(by_key, half, relatives)
    if arguments.refit:
        weights = fit(training[0] + training[1])
        weights.weights["shared staff"] = SHARED_STAFF
        ship(weights, "ingest/entities/likeness.json", indent=2)
    for gold in sorted(arguments.data.glob("topical/*/institutions-gold.tsv.gz")):
        rows |= score_export(gold.parent)
    print_rows(rows)


if __name__ == "__main__":
    main()
