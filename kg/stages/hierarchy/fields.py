"""Files concepts under the seeds' disciplines and subfields, by meaning."""

import numpy as np
from numpy.typing import NDArray

from kg.graph.hierarchy import Edge
from kg.stages.hierarchy.material import Material
from kg.support.arrays import unit

_MIN_FIT = 0.25
_MIN_SUBFIELD_LIKENESS = 0.35
_MAX_COMPANY_GAP = 0.1
_DEFINITION_LENGTH = 200


def field_edges(material: Material) -> dict[int, list[Edge]]:
    """For each concept, the subfield that suits it if one clearly does, then its discipline."""
    fields = [concept for concept, level in enumerate(material.seed_levels) if level is not None]
    if not fields:
        return {}
    is_subfield = np.array([bool(material.seed_levels[field]) for field in fields])
    senses = _senses(material, fields)
    by_name = senses @ senses[fields].T
    by_papers = material.surroundings @ senses[fields].T
    edges = {}
    for child, (likeness, company) in enumerate(zip(by_name, by_papers, strict=True)):
        if material.seed_levels[child] is not None:
            continue
        fit = (likeness + company) / 2 if material.papers[child] else likeness
        # A name alone would put "exercise" under "dance".
        is_apt = (likeness >= _MIN_SUBFIELD_LIKENESS) & (
            company >= company.max() - _MAX_COMPANY_GAP
        )
        disciplines = np.where(is_subfield, 0, fit)
        choices = {int(np.where(is_apt, fit, disciplines).argmax()), int(disciplines.argmax())}
        floor = _MIN_FIT if material.papers[child] else _MIN_SUBFIELD_LIKENESS
        edges[child] = [
            Edge(child, fields[choice], "topic", float(fit[choice]), (_told(fit[choice]),))
            for choice in sorted(choices, key=lambda choice: -fit[choice])
            if fit[choice] >= floor and (is_apt[choice] or not is_subfield[choice])
            if material.may_link(child, fields[choice]) and material.types[child] != "place"
        ]
    return edges


def _senses(material: Material, fields: list[int]) -> NDArray[np.float32]:
    """The names' vectors, joined by the definitions' for fields and for concepts from Wikipedia."""
    wanted = {*fields, *(c for c, vocabulary in enumerate(material.vocabularies) if not vocabulary)}
    defined = [concept for concept in sorted(wanted) if material.definitions[concept]]
    senses = material.vectors.copy()
    senses[defined] += material.encode(
        [f"{material.names[c]}: {material.definitions[c][:_DEFINITION_LENGTH]}" for c in defined]
    )
    return unit(senses)


def _told(fit: float) -> str:
    return f"meaning: of the seeds' fields, this one suits it best (cosine {fit:.2f})"
