"""The concept schemes of a view, as the cataloguing clients of Annif's API see them."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from kg.analysis.view import GraphView
from kg.errors import InputError, NotFoundError
from kg.graph.subgraph import read_language


def by_name(view: GraphView) -> dict[str, str | None]:
    """Name each scheme by the last telling word of its URI. `kg` stands for all, which is None."""
    found: dict[str, str | None] = {"kg": None}
    taken = Counter(found.keys())
    for scheme in sorted(set(view.tree.concepts.schemes)):
        words = re.findall(r"[a-z][a-z0-9-]*", re.sub(r"\.\w+(\.gz)?$", "", scheme.lower()))
        telling = [word for word in words if word not in ("descriptor", "scheme", "concept", "v")]
        name = telling[-1] if telling else "vocabulary"
        taken[name] += 1
        found[name if taken[name] == 1 else f"{name}_{taken[name]}"] = scheme
    return found


def named(view: GraphView, name: str) -> str | None:
    if name not in (schemes := by_name(view)):
        raise NotFoundError(f"Project '{name}' not found. There are: {', '.join(schemes)}.")
    return schemes[name]


def members(view: GraphView, scheme: str | None) -> set[int]:
    return {at for at, own in enumerate(view.tree.concepts.schemes) if scheme in (own, None)}


def languages(view: GraphView, scheme: str | None) -> list[str]:
    """Return the languages of a scheme's labels. That of most names comes first."""

    def count() -> list[str]:
        concepts, usual = view.tree.concepts, view.language or read_language(view.graph)
        own = members(view, scheme)
        names = Counter(concepts.languages.get(place, usual) for place in own).most_common()
        others = sorted(code for code, some in concepts.translations.items() if own & some.keys())
        return [*dict.fromkeys([*dict(names), *others])] or [usual]

    return view.keep(f"languages of {scheme}", count)


def trained_at(view: GraphView) -> datetime | None:
    if not view.has_run("tag"):
        return None
    return datetime.fromtimestamp(view.workspace.model_dir("tag").stat().st_mtime, UTC)


def suggest(
    view: GraphView,
    scheme: str | None,
    texts: Sequence[str],
    limit: int,
    threshold: float,
    language: str | None,
) -> list[list[tuple[str, str, str | None, float]]]:
    """Return the id, label, notation and score of the best concepts for each text."""
    from kg.api import tagging

    if language and language not in (known := languages(view, scheme)):
        raise InputError(f"The labels are in {', '.join(known)}, not in {language!r}.")
    found: list[list[tuple[str, str, str | None, float]]] = [[] for _ in texts]
    if not (asked := [place for place, text in enumerate(texts) if text.strip() and limit]):
        return found
    with view.tagger_turn:
        options = limit, threshold, scheme, language or view.language
        rows = tagging.suggest(view.workspace, [texts[place] for place in asked], *options)
    marks = view.keep("notations", lambda: _notations(view))
    for row in rows.itertuples():
        found[asked[row.paper]].append((row.concept, row.name, marks.get(row.concept), row.score))
    return found


def _notations(view: GraphView) -> dict[str, str]:
    return {row["id"]: row["notations"][0] for row in view.graph.read("hierarchy/notations")}
