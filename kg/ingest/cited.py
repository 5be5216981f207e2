"""The works that papers cite, in the corpus or outside it, grouped across their spellings."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from kg.graph.connection import Graph
from kg.graph.subgraph import Papers
from kg.importers.records import CitedWork, Paper
from kg.ingest import keys
from kg.ingest.claims import decode
from kg.ingest.merging import merged
from kg.ingest.shared_ids import bare
from kg.support.arrays import Array
from kg.support.sparse import Matrix, matrix

Reference = CitedWork | str  # as text, or as an id


@dataclass(frozen=True)
class Work:
    """`paper` is its id if it is in the graph. Without one, it is known only by its references."""

    id: str
    paper: str
    described: CitedWork  # its fullest common spelling; empty if it was only cited by id


@dataclass(frozen=True)
class References:
    """Only the works that are in the graph or in two reference lists: one list shares nothing."""

    works: list[Work]
    cites: Matrix  # papers by works
    has_list: Array  # whether each paper has any reference


def read_references(graph: Graph, papers: Papers) -> References:
    rows = graph.stream("ingest/references", ids=papers.ids)
    return group_references(
        {row["id"]: merged(decode(row["claims"], Paper)) for row in rows}, papers.position
    )


def group_references(records: Mapping[str, Paper], position: Mapping[str, int]) -> References:
    lists: dict[str, set[Reference]] = {
        id: own for id, paper in records.items() if (own := _references(paper))
    }
    uses = Counter(reference for own in lists.values() for reference in own)
    # The commonest spellings go first, and so settle which DOI a work has.
    spellings = sorted(uses, key=lambda each: (-uses[each], str(each)))
    own_ids = sorted(records) if lists else []
    sets = _joined([*(_own_keys(records[id]) for id in own_ids), *map(_keys, spellings)])
    members = defaultdict(list)
    for item, spelling in enumerate(spellings, len(own_ids)):
        members[sets[item]].append(spelling)
    inside = {sets[item]: id for item, id in enumerate(own_ids)}
    works: list[Work] = []
    column: dict[Reference, int] = {}
    for root, group in members.items():
        if root in inside or sum(map(uses.__getitem__, group)) > 1:
            column |= dict.fromkeys(group, len(works))
            works.append(_work(group, inside.get(root, ""), uses))
    pairs = [(position[id], column[r]) for id, own in lists.items() for r in own if r in column]
    rows, columns = ([pair[end] for pair in pairs] for end in (0, 1))
    cites = matrix(rows, columns, (len(position), len(works))).sign()
    return References(works, cites, np.array([id in lists for id in position], bool))


def _references(paper: Paper) -> set[Reference]:
    """Dimensions gives each of its references as text too."""
    return {*paper.cited_works, *(id for id in paper.references if not id.startswith("pub."))}


def _joined(keys_of: list[list[str]]) -> DisjointSet:
    """The items that share a key, unless each has a DOI of its own."""
    sets = DisjointSet(range(len(keys_of)))
    dois: dict[int, str] = {}
    first_with: dict[str, int] = {}
    for item, own in enumerate(keys_of):
        dois[item] = next((key for key in own if key.startswith("doi:")), "")
        for key in own:
            other = first_with.setdefault(key, item)
            both = {dois[sets[item]], dois[sets[other]]} - {""} if other != item else ()
            if other != item and len(both) < 2:
                sets.merge(item, other)
                dois[sets[item]] = "".join(both)
    return sets


def _keys(reference: Reference) -> list[str]:
    if isinstance(reference, str):
        return [reference]
    author, year = reference.author, reference.year
    found = [
        reference.doi,
        keys.page_key(author, year, reference.volume, reference.page),
        *(keys.title_key(title, year, author) for title in reference.titles),
    ]
    family = "".join(keys.without_suffix(author).family)
    if family and year and not reference.volume:
        # A book's title is cut and abbreviated in many ways, but begins alike.
        words = keys.words("".join(reference.titles[:1]) or reference.source)
        starts = [word[:4] for word in words if len(word) > 3][:2] or words[:2]
        found.append(f"{family}|{year}|{' '.join(starts)}")
    return list(filter(None, found))


def _own_keys(paper: Paper) -> list[str]:
    author = paper.authors[0].name if paper.authors else ""
    found = (
        *map(bare, paper.ids.values()),
        keys.page_key(author, paper.year, paper.volume, paper.page),
        keys.title_key(paper.title, paper.year, author),
    )
    return list(filter(None, found))


def _work(spellings: list[Reference], paper: str, uses: Mapping[Reference, int]) -> Work:
    texts = [each for each in spellings if isinstance(each, CitedWork)]
    described = max(
        texts, key=lambda w: (bool(w.titles), bool(w.author), uses[w]), default=CitedWork()
    )
    ids = [each if isinstance(each, str) else each.doi for each in spellings]
    made_up = "work:" + keys.digest(str(described).encode())
    return Work(paper or next(filter(None, ids), made_up), paper, described)
