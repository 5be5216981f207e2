"""The figures of a study, and the tables behind them."""

import logging
from dataclasses import replace
from pathlib import Path

import pandas as pd

from kg.analysis import evolution as changes
from kg.analysis.networks import KINDS, USUAL_NODES
from kg.analysis.networks import network as network_of
from kg.analysis.paper_map import paper_map
from kg.analysis.themes import themes
from kg.analysis.trends.bursts import bursts
from kg.api.answers import GraphView, viewing
from kg.api.dynamics import concept_history
from kg.errors import InputError, NothingToDoError
from kg.exports.files import destination
from kg.exports.networks import network_file
from kg.exports.spreadsheets import delimited, for_excel
from kg.filters import EVERY_PAPER, PaperFilter
from kg.rendering import evolution as over_time
from kg.rendering import maps, networks
from kg.rendering.charts import colour
from kg.rendering.figure import Figure as Figure
from kg.workspace import Workspace

__all__ = ["USUAL_NODES", "network_of"]

NAMES = ("map", "evolution", "strategic", "bursts", "citation-bursts", *KINDS)
_NEIGHBOURS = 8

log = logging.getLogger(__name__)


def figure_of(view: GraphView, name: str, top: int = USUAL_NODES, id: str = "") -> Figure:
    """Return one of the `NAMES`, or the `neighbours` of the concept `id` over time.

    Raise NothingToDoError or NotReadyError if these papers cannot give it.
    """
    if name in KINDS:
        return networks.figure(network_of(view, name, top))
    if name == "map":
        return maps.figure(paper_map(view))
    if name == "evolution":
        return over_time.themes(view.keep("evolution", lambda: changes.evolution(view)).copy())
    if name == "strategic":
        numbers = {theme.id: theme.number for theme in themes(view).themes}
        rows = changes.strategic(view)
        return over_time.strategic(rows, [colour(numbers[id]) for id in rows["id"]])
    if name in ("bursts", "citation-bursts"):
        found = view.keep(f"{name} {view.concept_type}", lambda: bursts(view, name != "bursts"))
        return over_time.bursts(found.copy())
    if name == "neighbours" and id:
        return over_time.neighbours(_neighbours(view, id))
    raise InputError(f"Name one of {', '.join(NAMES)}, or neighbours with a concept.")


def figure(
    workspace: Workspace,
    name: str,
    concept: str = "",
    top: int = USUAL_NODES,
    only: PaperFilter = EVERY_PAPER,
    concept_type: str | None = None,
) -> Figure:
    """Return a figure, which has a `caption` and `data`, shows in a notebook, and can `save`."""
    with viewing(workspace, only) as view:
        return figure_of(view.of_type(concept_type), name, top, concept)


def evolution(workspace: Workspace, only: PaperFilter = EVERY_PAPER) -> pd.DataFrame:
    """List each period's own themes, and the next period's themes that each leads to."""
    return figure(workspace, "evolution", only=only).data


def network(
    workspace: Workspace,
    kind: str,
    top: int = USUAL_NODES,
    nodes: bool = False,
    output: str | Path | None = None,
    only: PaperFilter = EVERY_PAPER,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """List the links among the `top` largest nodes, or the `nodes` with their clusters.

    `output` names a file to write too: an image, a table, .json for VOSviewer or .gexf for Gephi.
    """
    with viewing(workspace, only, optional=("tag",) if kind == "concepts" else ()) as view:
        found = network_of(view.of_type(concept_type), kind, top)
    log.info("%s", found.note)
    rows = found.nodes if nodes else found.links
    if output:
        write(replace(networks.figure(found), data=rows), output)
    return rows


def write(figure: Figure, output: str | Path) -> None:
    """Write a figure to the kind of file that its ending names."""
    with destination(path := Path(output).expanduser()) as stream:
        stream.write(as_file(figure, path.suffix[1:].lower()))


def as_file(figure: Figure, ending: str) -> bytes:
    """Return a figure as an image or a table, or a network as a file for VOSviewer or Gephi."""
    endings = ["svg", "png", "pdf", "csv", "tsv"]
    if figure.network:
        endings += ["json", "gexf", "graphml"]
    if ending not in endings:
        raise InputError(f"The file's name must end in .{', .'.join(endings)}.")
    if ending in ("csv", "tsv"):
        return for_excel(figure.data) if ending == "csv" else delimited(figure.data, "\t").encode()
    if figure.network and ending in endings[5:]:
        return network_file(figure.network, networks.layout(figure.network), ending)
    return figure.image(ending)


def _neighbours(view: GraphView, concept: str) -> pd.DataFrame:
    years = concept_history(
        view.workspace, concept, None, _NEIGHBOURS, view.only, concept_type=view.concept_type
    )
    rows = years[["period", "neighbours"]].drop_duplicates("period").explode("neighbours").dropna()
    if rows["period"].nunique() < 2:
        raise NothingToDoError(
            f"To show its neighbours over time, {years.attrs['name']} needs 20 papers from several "
            "years, and `kg embed` must have run."
        )
    rows = rows.rename(columns={"neighbours": "name"}).drop_duplicates(ignore_index=True)
    return rows.assign(rank=rows.groupby("period").cumcount() + 1)
