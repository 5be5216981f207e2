"""The graph's contents as tables, and as files for other tools. No `output` means stdout."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from kg.analysis.scope import Scope
from kg.api.answers import GraphView, viewing
from kg.exports.files import destination, folder_destination, text_destination
from kg.exports.spreadsheets import delimited
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Row
from kg.importers.records import Paper
from kg.ingest.source_records import SourceRecord, decode, own_id
from kg.workspace import Workspace


def export_tags(workspace: Workspace, only: PaperFilter = EVERY_PAPER) -> pd.DataFrame:
    """Return each paper's concepts."""
    with viewing(workspace, only, "tag", optional=()) as view:
        rows = [
            (row["paper"], *tag) for row in _of_papers(view, "export/tags") for tag in row["tags"]
        ]
    return pd.DataFrame(rows, columns=["paper", "concept", "score"])


def export_hierarchy(workspace: Workspace) -> pd.DataFrame:
    """Return the learned edges."""
    with workspace.reading("hierarchy") as graph:
        rows = graph.read("tables/hierarchy")
    return pd.DataFrame(rows, columns=["child", "parent", "kind", "score"])


def export_vectors(workspace: Workspace) -> pd.DataFrame:
    """Return the concepts' vectors, with a column for each dimension."""
    with workspace.reading("embed") as graph:
        rows = graph.read("embedding/vectors", ids=None)
    frame = pd.DataFrame(np.array([row["vector"] for row in rows], dtype=np.float32))
    frame = frame.add_prefix("d")
    frame.insert(0, "concept", [row["concept"] for row in rows])
    return frame


def export_concepts(
    workspace: Workspace, only: PaperFilter = EVERY_PAPER, concept_type: str | None = None
) -> pd.DataFrame:
    """Return every concept, with how many of the papers that pass the filter it has."""
    with viewing(workspace, only, optional=("discover", "tag", "hierarchy")) as view:
        tree = view.of_type(concept_type).tree
        rows = [r for r in view.graph.read("export/concepts") if r["concept"] not in tree.unlisted]
        for row in rows:
            row["papers"], row["all_papers"] = (
                counts[row["concept"]] for counts in (tree.own_papers, tree.papers)
            )
            row["synonyms"] = "|".join(row["synonyms"])
    columns = ["concept", "name", "level", "papers", "source", "synonyms", "all_papers"]
    columns += ["type", "definition", "wikipedia"]
    return pd.DataFrame(rows, columns=columns).astype({"level": "Int64"})


def export_themes(workspace: Workspace, only: PaperFilter = EVERY_PAPER) -> pd.DataFrame:
    """Return each paper's theme and subtheme."""
    with viewing(workspace, only, "themes", optional=()) as view:
        rows = list(_of_papers(view, "export/themes"))
    columns = ["paper", "theme", "name", "subtheme", "subtheme_name", "score"]
    return pd.DataFrame(rows, columns=columns)


def export_merges(workspace: Workspace) -> pd.DataFrame:
    """Return each record that joined an earlier paper or author, and why."""
    graph = workspace.graph
    paths = {file["id"]: file["path"] for file in graph.read("ingest/files")}
    rows = [
        ("paper", row["id"], own_id(source.record), reason, source.record.title, paths[source.file])
        for row in graph.stream("export/merged_papers")
        for source, reason in _merged_sources(row["id"], decode(row["sources"], Paper))
    ]
    rows += [
        ("author", row["id"], row["alias"], _reason(row["alias"], row["orcid"]), row["name"], "")
        for row in graph.stream("export/merged_authors")
    ]
    return pd.DataFrame(rows, columns=["kind", "kept", "merged", "reason", "name", "file"])


def export_skos(workspace: Workspace, output: str | Path | None, proposals: bool = False) -> None:
    """Write the concepts and their hierarchy, or kg's `proposals`, as SKOS in Turtle."""
    from kg.exports import skos

    with destination(output) as stream:
        skos.write(workspace, stream, proposals)


def export_graphml(
    workspace: Workspace, output: str | Path | None, concepts_only: bool = False
) -> None:
    """Write the graph as GraphML."""
    from kg.exports.tables import write_graphml

    with destination(output) as stream:
        write_graphml(workspace, stream, concepts_only)


def export_word2vec(workspace: Workspace, output: str | Path | None, ids: bool = False) -> None:
    """Write the concepts' vectors as word2vec text, under their names or their `ids`."""
    from kg.exports import word2vec

    with text_destination(output) as stream:
        word2vec.write(workspace, stream, ids)


def export_parquet(workspace: Workspace, output: str | Path = "kg-parquet") -> None:
    """Write the graph into a folder, as a Parquet table for each kind of node and edge."""
    from kg.exports.tables import write_parquet

    write_parquet(workspace, Path(output).expanduser())


def export_vosviewer(
    workspace: Workspace, output: str | Path = "kg-vosviewer", only: PaperFilter = EVERY_PAPER
) -> None:
    """Write the concept map into a folder, as VOSviewer's map.txt and network.txt."""
    from kg.exports.vosviewer import tables

    with viewing(workspace, only) as view:
        items, network = tables(view)
    folder = folder_destination(output)
    with (
        text_destination(folder / "map.txt") as nodes,
        text_destination(folder / "network.txt") as links,
    ):
        nodes.write(delimited(items, "\t"))
        network.to_csv(links, sep="\t", index=False, header=False)


def _of_papers(view: GraphView, query: str) -> Iterator[Row]:
    wanted = set(Scope().ids(view)) if view.only else None
    return (row for row in view.graph.stream(query) if wanted is None or row["paper"] in wanted)


def _reason(alias: str, orcid: str | None) -> str:
    if orcid and not alias.startswith("name:"):
        return f"same ORCID ({orcid})"
    return "a like name, on like papers"


def _merged_sources(
    id: str, sources: list[SourceRecord[Paper]]
) -> Iterator[tuple[SourceRecord[Paper], str]]:
    whole = [source for source in sources if not source.record.partial]
    whole.sort(key=lambda source: own_id(source.record) != id)
    for source in whole[1:]:
        others = {i for other in whole if other is not source for i in other.record.ids.values()}
        shared = [i for i in source.record.ids.values() if i in others]
        yield source, f"same id ({shared[0]})" if shared else "the title, authors and year agree"
