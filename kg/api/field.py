"""The object that `kg.open` returns: a workspace with the API's functions as its methods."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from inspect import signature
from typing import Any, TypeVar, cast

from kg.api import audit as auditing
from kg.api import backup as storing
from kg.api import (
    corrections,
    discovery,
    dynamics,
    embedding,
    export,
    fetch,
    figures,
    hierarchy,
    importing,
    marc,
    objects,
    overview,
    screening,
    searching,
    tagging,
)
from kg.api import query as querying
from kg.api import reading as listing
from kg.api import refine as refining
from kg.api import report as reporting
from kg.api import scope as scoping
from kg.api import show as showing
from kg.api import themes as landscape
from kg.api.remembering import remembered
from kg.errors import InputError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Graph
from kg.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])


def _method(function: F) -> F:
    """Make a function of the API a method, which passes on the filter that `where` has set."""

    @wraps(function)
    def method(self: "Field", *arguments: Any, **options: Any) -> Any:
        call = signature(function).bind(self.whole, *arguments, **options)
        if "only" in call.signature.parameters:
            call.arguments["only"] = self.only & call.arguments.get("only", EVERY_PAPER)
        elif self.only:
            raise InputError(f"`{function.__name__}` takes no filter. Call it without `where`.")
        return function(*call.args, **call.kwargs)

    return cast(F, method)


class Field(Workspace):
    """A workspace whose methods are kg's commands. `where` gives the same on fewer papers."""

    only = EVERY_PAPER
    _whole: "Field | None" = None

    @property
    def whole(self) -> "Field":
        """Return the field without a filter. Those that `where` gives share its connection."""
        return self._whole or self

    def where(self, **filters: str | int) -> "Field":
        """Narrow the field by `years`, `type`, `venue`, `institution`, `country` or `theme`."""
        narrowed = copy(self)
        narrowed.only, narrowed._whole = self.only & PaperFilter.parse(**filters), self.whole
        narrowed._graph = None
        return narrowed

    def connect(self, create: bool, is_backed_up: bool = False) -> Graph:
        return Workspace.connect(self.whole, create, is_backed_up)

    def __repr__(self) -> str:
        return f"<kg field at {self.home}: {self.only}>"

    run = _method(overview.run)
    status = _method(overview.status)
    import_files = _method(importing.import_files)
    import_demo = _method(importing.import_demo)
    remove_files = _method(importing.remove_files)
    scope = _method(scoping.scope)
    excluded_papers = _method(scoping.excluded_papers)
    fetch_openalex = _method(fetch.fetch_openalex)
    fetch_wikipedia = _method(fetch.fetch_wikipedia)
    backup = _method(storing.backup)
    restore = _method(storing.restore)

    discover = _method(discovery.discover)
    tag = _method(tagging.tag)
    build_hierarchy = _method(hierarchy.build_hierarchy)
    build_themes = _method(landscape.build_themes)
    embed = _method(embedding.embed)

    concept = _method(objects.concept)
    theme = _method(objects.theme)
    show = _method(remembered(showing.show))
    tree = _method(remembered(hierarchy.tree))
    themes = _method(remembered(landscape.themes))
    leaders = _method(remembered(landscape.leaders))
    landmarks = _method(remembered(landscape.landmarks))
    compare = _method(remembered(landscape.compare))
    papers = _method(remembered(listing.papers))
    build_index = _method(searching.build_index)
    search = _method(remembered(searching.search))
    experts = _method(remembered(searching.experts))
    screen = _method(screening.screen)
    scope_to_included = _method(screening.scope_to_included)
    similar = _method(remembered(embedding.similar))
    trends = _method(remembered(dynamics.trends))
    concept_history = _method(remembered(dynamics.concept_history))
    converging = _method(remembered(dynamics.converging))
    network = _method(remembered(figures.network))
    evolution = _method(remembered(figures.evolution))
    figure = _method(figures.figure)
    query = _method(querying.query)
    report = _method(reporting.report)

    discovered = _method(remembered(discovery.discovered))
    propose_terms = _method(remembered(discovery.propose_terms))
    suggest = _method(remembered(tagging.suggest))
    suggest_for_files = _method(tagging.suggest_for_files)
    explain = _method(remembered(showing.explain))
    explain_tag = _method(remembered(tagging.explain_tag))
    explain_edge = _method(remembered(hierarchy.explain_edge))
    audit = _method(remembered(auditing.audit))
    refine = _method(refining.refine)
    correct = _method(corrections.correct)
    load_corrections = _method(corrections.load_corrections)
    list_corrections = _method(corrections.list_corrections)
    undo_correction = _method(corrections.undo_correction)

    evaluate_tags = _method(tagging.evaluate_tags)
    evaluate_hierarchy = _method(hierarchy.evaluate_hierarchy)
    evaluate_embeddings = _method(embedding.evaluate_embeddings)
    evaluate_trends = _method(dynamics.evaluate_trends)

    export_concepts = _method(export.export_concepts)
    export_tags = _method(export.export_tags)
    export_hierarchy = _method(export.export_hierarchy)
    export_themes = _method(export.export_themes)
    export_vectors = _method(export.export_vectors)
    export_merges = _method(export.export_merges)
    export_skos = _method(export.export_skos)
    export_graphml = _method(export.export_graphml)
    export_word2vec = _method(export.export_word2vec)
    export_parquet = _method(export.export_parquet)
    export_vosviewer = _method(export.export_vosviewer)
    export_marc = _method(marc.export_marc)
