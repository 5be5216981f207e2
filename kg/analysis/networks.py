"""The networks of a field: their links, their clusters and their central nodes."""

import re
from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd

from kg.analysis.view import GraphView
from kg.errors import InputError, NothingToDoError
from kg.graph.connection import Row
from kg.stages.themes.grouping import leiden
from kg.text.countries import country_name

USUAL_NODES, MOST_NODES = 50, 1000


class Kind(NamedTuple):
    """The words for a network: what its nodes are, and what a size and a weight count."""

    title: str
    nodes: str
    size: str
    weight: str


KINDS = {
    "coauthors": Kind("Co-authorship", "authors", "papers", "joint papers"),
    "institutions": Kind("Collaboration of institutions", "institutions", "papers", "joint papers"),
    "countries": Kind("Collaboration of countries", "countries", "papers", "joint papers"),
    "cocitation": Kind("Co-citation", "works", "citing papers", "papers that cite both"),
    "coupling": Kind("Bibliographic coupling", "papers", "linked references", "shared references"),
    "concepts": Kind("Co-occurrence of concepts", "concepts", "papers", "papers that have both"),
}
_LINKED_BY = {
    "coauthors": ["author"],
    "institutions": ["institution"],
    "countries": ["country"],
    "cocitation": ["citations", "works"],
    "coupling": ["citations", "works"],
    "concepts": ["subjects", "tags"],
}


class Network(NamedTuple):
    """The links, heaviest first, and the nodes that have one, by their total weight."""

    kind: Kind
    links: pd.DataFrame
    nodes: pd.DataFrame
    note: str  # which nodes were taken

    def graph(self) -> nx.Graph:
        """Return it with each node under its row's number."""
        rows = pd.Index(self.nodes["id"]).get_indexer
        ends = {end: rows(self.links[f"{end}_id"]) for end in ("source", "target")}
        graph = nx.empty_graph(len(self.nodes))
        graph.update(nx.from_pandas_edgelist(self.links.assign(**ends), edge_attr=_WEIGHTS))
        return graph


_WEIGHTS = ["weight", "association"]


def network(view: GraphView, kind: str, top: int = USUAL_NODES) -> Network:
    """Return the network among the `top` largest nodes of the view's papers."""
    if kind not in KINDS:
        raise InputError(f"There is no network {kind!r}. Use {', '.join(KINDS)}.")
    if not 2 <= top <= MOST_NODES:
        raise InputError(f"A network takes from 2 to {MOST_NODES:,} nodes, not {top:,}.")
    words, links = KINDS[kind], _links(view, kind, top)
    ends = (links[[f"{end}_id", end, f"{end}_size", "weight"]] for end in ("source", "target"))
    nodes = pd.concat(end.set_axis(["id", "name", "size", "strength"], axis=1) for end in ends)
    nodes = nodes.groupby(["id", "name", "size"], as_index=False).sum()
    nodes = nodes.sort_values(["strength", "id"], ascending=[False, True], ignore_index=True)
    if nodes.empty:
        raise NothingToDoError(
            f"There are no links among the {words.nodes} with most {words.size}. "
            "The export may lack addresses or references, or `kg run` has not run."
        )
    strength = nodes.set_index("id")["strength"]
    expected = links["source_id"].map(strength) * links["target_id"].map(strength) / strength.sum()
    links.insert(3, "association", (links["weight"] / expected).round(4))
    which = f"that have links among the {top:,} " * (len(nodes) < top)
    which = "with a link and " if kind == "countries" else which  # those are cut after linking
    note = f"These are the {len(nodes):,} {words.nodes} {which}with most {words.size}."
    found = Network(words, links.drop(columns=["source_size", "target_size"]), nodes, note)
    graph = found.graph()
    groups = leiden(nx.to_scipy_sparse_array(graph, weight="association"), 1.0, 0, trials=10)
    nodes["cluster"] = 1 + np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]
    nx.set_edge_attributes(graph, {(a, b): 1 / w for a, b, w in graph.edges(data="weight")}, "far")
    between = nx.betweenness_centrality(
        graph, 100 if len(graph) > 200 else None, True, "far", seed=0
    )
    nodes["betweenness"] = pd.Series(between).round(4)
    is_work = kind in ("cocitation", "coupling")
    nodes["label"] = nodes["id"].map(short_names(view, nodes["id"])) if is_work else nodes["name"]
    return found


def short_names(view: GraphView, ids: Iterable[str]) -> dict[str, str]:
    """Name papers and cited works as a text cites them: "Lovley (1991)", "Wu (2006b)"."""
    names, earlier = {}, Counter[str]()
    for row in view.graph.read("analysis/short_names", ids=sorted(ids)):
        surname = re.sub(r",.*|( [A-Z.-]{1,4})+$", "", row["author"] or "")
        name = f"{surname.title() if surname.isupper() else surname} ({row['year'] or 'n.d.'}"
        letter = ascii_lowercase[earlier[name] % 26] if earlier[name] else ""
        names[row["id"]] = f"{name}{letter})" if surname else row["name"]
        earlier[name] += 1
    return names


def _links(view: GraphView, kind: str, top: int) -> pd.DataFrame:
    """Return the rows of the library's query `network-KIND`, for the view's papers."""
    papers = view.papers
    held = papers.links(*_LINKED_BY[kind])
    held = held.T if kind == "coupling" else held
    sizes = held.sum(axis=0)
    if kind == "concepts" and view.concept_type:
        sizes[papers.numbers(view.tree.unlisted)] = 0
    rows: list[Row]
    if kind == "countries":  # all of them, since they are cut after linking
        used = np.arange(len(papers.countries))
        rows = [
            {"entry": n, "id": id, "name": country_name(id)}
            for n, id in enumerate(papers.countries)
        ]
    else:
        used = np.flatnonzero(sizes)
        nodes = papers.nodes[used] if kind == "coupling" else used
        rows = papers.ranked("analysis/nodes", nodes, [sizes[used]], top)
    for row in rows if kind == "cocitation" else ():
        if row["author"] is not None and row["year"] is not None:
            row["name"] = f"{row['author']} ({row['year']}). {row['name']}"
    own = held[:, used[[row["entry"] for row in rows]]].sign()
    shared = (own.T @ own).toarray().astype(np.int64)
    one, other = np.nonzero(np.triu(shared, 1))
    if kind == "countries":
        linked = np.union1d(one, other)
        taken = linked[np.argsort(-shared.diagonal()[linked], kind="stable")[:top]]
        one, other = np.array([one, other])[:, np.isin([one, other], taken).all(axis=0)]
    named = pd.DataFrame(rows, columns=["name", "id"]).assign(size=shared.diagonal())
    ends = {"source": one, "target": other}
    columns = {end: named["name"].array[at] for end, at in ends.items()} | {
        "weight": shared[one, other]
    }
    columns |= {
        f"{end}_{what}": named[what].array[at]
        for what in ("id", "size")
        for end, at in ends.items()
    }
    return pd.DataFrame(columns).sort_values(
        "weight", ascending=False, kind="stable", ignore_index=True
    )
