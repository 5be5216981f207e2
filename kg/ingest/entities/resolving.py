"""Brings the authors, institutions and venues in the graph into line with what the papers say.

A small graph is joined anew as a whole. A large one keeps its tally of spellings on its nodes, and
joins only the blocks of authors that changed papers touch, a part at a time.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from kg.graph.connection import Graph, Row
from kg.importers.records import Institution, Paper, Venue
from kg.ingest.entities.authors import Person, resolve_authors
from kg.ingest.entities.institutions import resolve_institutions
from kg.ingest.entities.mentions import Mention, read_mentions
from kg.ingest.entities.overrides import Overrides, read_overrides
from kg.ingest.entities.parts import across_blocks, open_blocks, packed
from kg.ingest.entities.tally import Tally
from kg.ingest.entities.venues import resolve_venues
from kg.ingest.identity import Group
from kg.ingest.keys import digest
from kg.ingest.merging import merged
from kg.ingest.paper_rows import author_id, institutions_of, venue_id
from kg.ingest.source_records import decode, distinct

MOST_AT_ONCE = 20_000  # papers

Employers = Mapping[Institution, Row]


def resolve_entities(graph: Graph) -> None:
    """Write only what differs, so that it is safe to repeat."""
    overrides = {kind: read_overrides(graph, kind) for kind in ("author", "institution", "venue")}
    [size] = graph.read("entities/size")
    is_large = size["papers"] > MOST_AT_ONCE
    since = size["joined_before"] if is_large else 0
    employers = _join_places(graph, since, overrides, is_large)

    def join(part: set[str] | None) -> None:
        rows = graph.read("entities/papers", authors=part and list(part))
        _join_authors(graph, rows, part, employers, overrides["author"], size["mentions"])

    if is_large:
        for part in packed(open_blocks(graph, since, size["authors"]), MOST_AT_ONCE):
            join(part)
        corrected = _corrected(graph, employers, overrides["author"])
        for part in packed([*across_blocks(graph, since), corrected], MOST_AT_ONCE):
            join(part)
        graph.write("entities/unmark")
    else:
        join(None)
    graph.write("entities/finish", is_large=is_large)


def _join_places(
    graph: Graph, since: int, overrides: Mapping[str, Overrides], is_large: bool
) -> Employers:
    """Join institutions and venues. `since` is the first revision of the papers that is new."""
    rows = graph.stream("entities/new_papers", since=since)
    tally = Tally(_paper(sources) for row in rows for sources in row["sources"])
    stored = {kind: _stored(graph, kind) for kind in ("institutions", "venues")}
    # Where each spelling's papers are now: an import puts them under the venue that they state.
    held: list[tuple[str, Institution | Venue]] = [(venue_id(v), v) for v in tally.venues]
    for node in (node for nodes in stored.values() for node in nodes.values() if since):
        held += [(node["id"], each) for each in tally.load(node.get("_spellings", "[[], []]"))]
    employers = resolve_institutions(tally, overrides["institution"])
    venues = resolve_venues(tally.venues, overrides["venue"])
    wanted: dict[str, Mapping[Any, Row]] = {"institutions": employers, "venues": venues}
    nodes = {**wanted["institutions"], **wanted["venues"]}
    moved = {id for id, spelling in held if nodes[spelling]["id"] != id}
    moved |= {id for id, node in stored["venues"].items() if "_anchors" in node and not since}
    # Authors carry the name of their institution.
    names = {id: node["name"] for id, node in stored["institutions"].items()}
    moved |= {e["id"] for e in employers.values() if names.get(e["id"], e["name"]) != e["name"]}
    if is_large:
        graph.write("entities/mark", ids=list(moved))
    for kind, of_spelling in wanted.items():
        spellings = defaultdict(list)
        for spelling, node in of_spelling.items():
            spellings[node["id"]].append(spelling)
        tallied = (
            nodes[own[0]] | {"_spellings": is_large and tally.save(own)}
            for own in spellings.values()
        )
        _write_nodes(graph, kind, tallied, stored[kind])

    def rewired() -> Iterator[Row]:
        for row in graph.stream("entities/places", since=since, all=not is_large):
            paper = _paper(row["sources"])
            ids = {
                "institutions": sorted(
                    {employers[place]["id"] for place in institutions_of(paper)}
                ),
                "venues": [venues[paper.venue]["id"]] if paper.venue else [],
            }
            if any(row[kind] != ids[kind] for kind in ids):
                yield ids | {"id": row["id"]}

    graph.write_rows("entities/rewire_places", rewired())
    return employers


def _join_authors(
    graph: Graph,
    rows: list[Row],
    part: Collection[str] | None,
    employers: Employers,
    overrides: Overrides,
    among: int,
) -> None:
    """Join the mentions that the authors in `part` have on these papers, or else all of them."""
    rows.sort(key=lambda row: row["id"])
    groups, wired = _wired(rows)
    positions = [
        [at for at, id in enumerate(ids) if not part or id in part or id not in row["authors"]]
        for row, ids in zip(rows, wired, strict=True)
    ]
    mentions = read_mentions(groups, employers, positions)
    people = resolve_authors(mentions, overrides, among=among if part else 0)
    stored = _stored(graph, "authors", ids=part and [*{*part, *(person.id for person in people)}])
    names = {employer["id"]: employer["name"] for employer in employers.values()}
    nodes = []
    for person in people:
        own = [mentions[item] for item in person.mentions]
        if part and person.id not in part and stored.get(person.id, {}).get("has_papers"):
            mark = digest(f"{own[0].context.ids[0]}{own[0].position}".encode())
            person = person._replace(id=f"{person.id}@{mark[:8]}")
        for mention in own:
            wired[mention.paper][mention.position] = person.id
        is_corrected = any(_is_corrected(mention, overrides) for mention in own)
        nodes.append(_author(person, own, names) | {"_open": is_corrected})
    _write_nodes(graph, "authors", nodes, stored)
    rewired = (
        {"id": row["id"], "authors": distinct(ids), "all": ids if len({*ids}) < len(ids) else None}
        for row, ids in zip(rows, wired, strict=True)
        if row["authors"] != ids
    )
    graph.write_rows("entities/rewire_authors", rewired)


def _corrected(graph: Graph, employers: Employers, overrides: Overrides) -> list[Row]:
    """Return the authors that corrections name, or named at the last import."""
    papers = {anchor.rpartition("|")[0] for anchor in overrides.anchors}
    groups, wired = _wired(graph.read("entities/corrected_papers", ids=list(papers)))
    mentions = read_mentions(groups, employers)
    ids = {wired[m.paper][m.position] for m in mentions if _is_corrected(m, overrides)}
    return graph.read("entities/corrected_authors", ids=list(ids))


def _is_corrected(mention: Mention, overrides: Overrides) -> bool:
    return bool(overrides.anchors) and not overrides.anchors.isdisjoint(mention.anchors)


def _paper(sources: str) -> Paper:
    return merged(decode(sources, Paper))


def _wired(rows: Sequence[Row]) -> tuple[list[Group], list[list[str]]]:
    """Return the papers, and the id of the node that stands for each name on each of them."""
    groups = [Group(row["id"], decode(row["sources"], Paper)) for row in rows]
    # An import gives one edge to the names on a paper that state the same id.
    return groups, [
        [*(row["authors"] if len(row["authors"]) == len(names) else map(author_id, names))]
        for row, names in zip(rows, (group.paper.authors for group in groups), strict=True)
    ]


def _author(person: Person, own: Sequence[Mention], names: Mapping[str, str]) -> Row:
    return {
        "id": person.id,
        "name": person.name,
        "orcid": person.orcid,
        "aliases": person.aliases,
        "_doubt": person.doubt,
        "institution": names.get(_main_employer(own)),
        "employers": sorted({id for mention in own for id in mention.employers}),
    }


def _main_employer(own: Sequence[Mention]) -> str:
    """Return the commonest, and of those the latest. A paper's addresses count in part."""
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


def _stored(graph: Graph, kind: str, **parameters: Any) -> dict[str, Row]:
    return {
        row["node"]["id"]: row["node"] for row in graph.stream(f"entities/{kind}", **parameters)
    }


def _write_nodes(graph: Graph, kind: str, nodes: Iterable[Row], stored: Mapping[str, Row]) -> None:
    wanted: Iterable[Row] = ({key: value or None for key, value in row.items()} for row in nodes)
    changed = (
        node
        for node in wanted
        if any((stored.get(node["id"], {}).get(name) or None) != node[name] for name in node)
    )
    graph.write_rows(f"entities/write_{kind}", changed)
