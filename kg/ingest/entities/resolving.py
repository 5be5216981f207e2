"""Brings the authors, institutions and venues in the graph into line with what the papers say."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from kg.corrections.rulings import read_rulings
from kg.graph.connection import Graph, Row
from kg.graph.shards import count_papers
from kg.importers.records import Paper
from kg.ingest.claims import decode, distinct
from kg.ingest.entities.authors import Person, resolve_authors
from kg.ingest.entities.clusters import Pins
from kg.ingest.entities.institutions import resolve_institutions
from kg.ingest.entities.mentions import Mention, read_mentions
from kg.ingest.entities.venues import resolve_venues
from kg.ingest.identity import Group
from kg.ingest.paper_rows import institutions_of

# All the papers are compared at each import, which beyond this would take minutes.
MOST_PAPERS = 100_000

log = logging.getLogger(__name__)


def is_resolvable(graph: Graph) -> bool:
    return count_papers(graph) <= MOST_PAPERS


def resolve_entities(graph: Graph) -> None:
    """Writes only what differs, so it is safe to repeat."""
    if not is_resolvable(graph):
        log.info(
            "With over %s papers, names are joined by ids and spelling alone.", f"{MOST_PAPERS:,}"
        )
        for query in ("merge_authors", "merge_venues"):
            graph.drain(f"ingest/{query}")
        return
    stored = sorted(graph.stream("entities/papers"), key=lambda row: row["id"])
    groups = [Group(row["id"], decode(row["claims"], Paper)) for row in stored]
    papers, rulings = [group.paper for group in groups], read_rulings(graph)
    employers = resolve_institutions(papers, Pins.of(rulings, "institution"))
    venues = resolve_venues(papers, Pins.of(rulings, "venue"))
    mentions = read_mentions(groups, employers)
    people = resolve_authors(mentions, Pins.of(rulings, "author"))

    names = {employer.id: employer.name for employer in employers.values()}
    institutions = (
        {
            "id": e.id,
            "name": e.name,
            "country": e.country,
            "synonyms": e.synonyms,
            "_anchors": e.anchors,
        }
        for e in employers.values()
    )
    _write_nodes(graph, "institutions", institutions)
    _write_nodes(graph, "venues", venues.values())
    _write_nodes(graph, "authors", (_author(person, mentions, names) for person in people))

    person_of = {item: person.id for person in people for item in person.mentions}
    authors: list[list[str]] = [[] for _ in papers]
    for item, mention in enumerate(mentions):
        authors[mention.paper].append(person_of[item])
    rewired = []
    for row, paper, own in zip(stored, papers, authors, strict=True):
        wanted = {
            "authors": distinct(own),
            "institutions": sorted({employers[place].id for place in institutions_of(paper)}),
            "venues": [venues[paper.venue]["id"]] if paper.venue else [],
        }
        if any(row[name] != ids for name, ids in wanted.items()):
            rewired.append(wanted | {"id": row["id"]})
    graph.write_rows("entities/rewire", rewired)


def _author(person: Person, mentions: Sequence[Mention], names: Mapping[str, str]) -> Row:
    own = [mentions[item] for item in person.mentions]
    return {
        "id": person.id,
        "name": person.name,
        "orcid": person.orcid,
        "aliases": person.aliases,
        "institution": names.get(_main_employer(own)),
        "employers": sorted({id for mention in own for id in mention.employers}),
    }


def _main_employer(own: Sequence[Mention]) -> str:
    """The commonest, and of those the latest. A paper's addresses count in part for each author."""
    votes: Counter[str] = Counter()
    latest: Counter[str] = Counter()
    for mention in own:
        for id in mention.workplaces:
            votes[id] += 12 if mention.employers else 12 // len(mention.workplaces)
            latest[id] = max(latest[id], mention.context.year or 0)
    ranked = sorted(votes, key=lambda id: (-votes[id], -latest[id], id))
    if not ranked or votes[ranked[0]] < 12:
        return ""
    is_guess = not any(mention.employers for mention in own)
    return "" if is_guess and ranked[1:] and votes[ranked[1]] == votes[ranked[0]] else ranked[0]


def _write_nodes(graph: Graph, kind: str, nodes: Iterable[Row]) -> None:
    stored = {row["node"]["id"]: row["node"] for row in graph.stream(f"entities/{kind}")}
    wanted = {node["id"]: {name: value or None for name, value in node.items()} for node in nodes}
    changed = (
        node
        for id, node in wanted.items()
        if id not in stored or any((stored[id].get(name) or None) != node[name] for name in node)
    )
    graph.write_rows(f"entities/write_{kind}", changed)
