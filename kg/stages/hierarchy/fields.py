"""Files concepts under the seeds' disciplines and subfields, by meaning."""

import numpy as np
from numpy.typing import NDArray

from kg.graph.hierarchy import Edge
from kg.stages.hierarchy.features import ConceptFeatures
from kg.support.arrays import unit

_MIN_FIT = 0.25
_MIN_SUBFIELD_SIMILARITY = 0.35
_MAX_CONTEXT_GAP = 0.1
_DEFINITION_LENGTH = 200


def field_edges(features: ConceptFeatures) -> dict[int, list[Edge]]:
    """Offer each concept the subfield that suits it, if one clearly does, then its discipline."""
    fields = [concept for concept, level in enumerate(features.seed_levels) if level is not None]
    if not fields:
        return {}
    is_subfield = np.array([bool(features.seed_levels[field]) for field in fields])
    senses = _senses(features, fields)
    by_name = senses @ senses[fields].T
    by_papers = features.surroundings @ senses[fields].T
    edges = {}
    for child, (similarity, in_context) in enumerate(zip(by_name, by_papers, strict=True)):
        if features.seed_levels[child] is not None:
            continue
        fit = (similarity + in_context) / 2 if features.papers[child] else similarity
        # A name alone would put "exercise" under "dance".
        is_apt = (similarity >= _MIN_SUBFIELD_SIMILARITY) & (
            in_context >= in_context.max() - _MAX_CONTEXT_GAP
        )
        disciplines = np.where(is_subfield, 0, fit)
        choices = {int(np.where(is_apt, fit, disciplines).argmax()), int(disciplines.argmax())}
        floor = _MIN_FIT if features.papers[child] else _MIN_SUBFIELD_SIMILARITY
        edges[child] = [
            Edge(child, fields[choice], "topic", float(fit[choice]), (_told(fit[choice]),))
            for choice in sorted(choices, key=lambda choice: -fit[choice])
            if fit[choice] >= floor and (is_apt[choice] or not is_subfield[choice])
            if features.may_link(child, fields[choice]) and features.types[child] != "place"
        ]
    return edges


def _senses(features: ConceptFeatures, fields: list[int]) -> NDArray[np.float32]:
    """Return the names' vectors, with the definitions' added for fields and Wikipedia's pages."""
    wanted = {*fields, *(c for c, vocabulary in enumerate(features.vocabularies) if not vocabulary)}
    defined = [concept for concept in sorted(wanted) if features.definitions[concept]]
    senses = features.vectors.copy()
    senses[defined] += features.encode(
        [f"{features.names[c]}: {features.definitions[c][:_DEFINITION_LENGTH]}" for c in defined]
    )
    return unit(senses)


def _told(fit: float) -> str:
    return f"meaning: of the seeds' fields, this one suits it best (cosine {fit:.2f})"
