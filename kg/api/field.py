"""The object that `kg.open` returns: a workspace with the API's functions as its methods."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kg.api import LazyModules
from kg.api.remembering import remembered
from kg.errors import InputError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Graph
from kg.workspace import Workspace

if TYPE_CHECKING:
    from kg import api
    from kg.api import (  # noqa: F401
        audit,
        backup,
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
        query,
        reading,
        refine,
        report,
        scope,
        screening,
        searching,
        show,
        tagging,
        themes,
    )
else:
    api = LazyModules()

F = TypeVar("F", bound=Callable[..., Any])


class _Method:
    """Finds its function when it is first used, since loading all of them takes seconds."""

    def __init__(self, find: Callable[[], Any]) -> None:
        self._made = cache(lambda: _with_filter(find()))

    def __get__(self, field: "Field | None", owner: type) -> Any:
        return self._made().__get__(field, owner)


def _method(find: Callable[[], F]) -> F:
    return cast(F, _Method(find))


def _with_filter(function: F) -> F:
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

    run = _method(lambda: api.overview.run)
    status = _method(lambda: api.overview.status)
    import_files = _method(lambda: api.importing.import_files)
    import_demo = _method(lambda: api.importing.import_demo)
    remove_files = _method(lambda: api.importing.remove_files)
    scope = _method(lambda: api.scope.scope)
    excluded_papers = _method(lambda: api.scope.excluded_papers)
    fetch_openalex = _method(lambda: api.fetch.fetch_openalex)
    fetch_wikipedia = _method(lambda: api.fetch.fetch_wikipedia)
    backup = _method(lambda: api.backup.backup)
    restore = _method(lambda: api.backup.restore)

    discover = _method(lambda: api.discovery.discover)
    tag = _method(lambda: api.tagging.tag)
    build_hierarchy = _method(lambda: api.hierarchy.build_hierarchy)
    build_themes = _method(lambda: api.themes.build_themes)
    embed = _method(lambda: api.embedding.embed)

    concept = _method(lambda: api.objects.concept)
    theme = _method(lambda: api.objects.theme)
    show = _method(lambda: remembered(api.show.show))
    tree = _method(lambda: remembered(api.hierarchy.tree))
    themes = _method(lambda: remembered(api.themes.themes))
    leaders = _method(lambda: remembered(api.themes.leaders))
    landmarks = _method(lambda: remembered(api.themes.landmarks))
    compare = _method(lambda: remembered(api.themes.compare))
    papers = _method(lambda: remembered(api.reading.papers))
    build_index = _method(lambda: api.searching.build_index)
    search = _method(lambda: remembered(api.searching.search))
    experts = _method(lambda: remembered(api.searching.experts))
    screen = _method(lambda: api.screening.screen)
    scope_to_included = _method(lambda: api.screening.scope_to_included)
    similar = _method(lambda: remembered(api.embedding.similar))
    trends = _method(lambda: remembered(api.dynamics.trends))
    concept_history = _method(lambda: remembered(api.dynamics.concept_history))
    converging = _method(lambda: remembered(api.dynamics.converging))
    network = _method(lambda: remembered(api.figures.network))
    evolution = _method(lambda: remembered(api.figures.evolution))
    figure = _method(lambda: api.figures.figure)
    query = _method(lambda: api.query.query)
    report = _method(lambda: api.report.report)

    discovered = _method(lambda: remembered(api.discovery.discovered))
    propose_terms = _method(lambda: remembered(api.discovery.propose_terms))
    suggest = _method(lambda: remembered(api.tagging.suggest))
    suggest_for_files = _method(lambda: api.tagging.suggest_for_files)
    explain = _method(lambda: remembered(api.show.explain))
    explain_tag = _method(lambda: remembered(api.tagging.explain_tag))
    explain_edge = _method(lambda: remembered(api.hierarchy.explain_edge))
    audit = _method(lambda: remembered(api.audit.audit))
    refine = _method(lambda: api.refine.refine)
    correct = _method(lambda: api.corrections.correct)
    load_corrections = _method(lambda: api.corrections.load_corrections)
    list_corrections = _method(lambda: api.corrections.list_corrections)
    undo_correction = _method(lambda: api.corrections.undo_correction)

    evaluate_tags = _method(lambda: api.tagging.evaluate_tags)
    evaluate_hierarchy = _method(lambda: api.hierarchy.evaluate_hierarchy)
    evaluate_embeddings = _method(lambda: api.embedding.evaluate_embeddings)
    evaluate_trends = _method(lambda: api.dynamics.evaluate_trends)

    export_concepts = _method(lambda: remembered(api.export.export_concepts))
    export_tags = _method(lambda: remembered(api.export.export_tags))
    export_hierarchy = _method(lambda: remembered(api.export.export_hierarchy))
    export_themes = _method(lambda: remembered(api.export.export_themes))
    export_vectors = _method(lambda: remembered(api.export.export_vectors))
    export_merges = _method(lambda: remembered(api.export.export_merges))
    export_skos = _method(lambda: api.export.export_skos)
    export_graphml = _method(lambda: api.export.export_graphml)
    export_word2vec = _method(lambda: api.export.export_word2vec)
    export_parquet = _method(lambda: api.export.export_parquet)
    export_vosviewer = _method(lambda: api.export.export_vosviewer)
    export_marc = _method(lambda: api.marc.export_marc)
