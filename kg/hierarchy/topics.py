"""Edges that say "is studied under", from subsumption."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from kg.hierarchy.material import Edge, Material, Overlap

MIN_SHARED = 3
MIN_COVERAGE = 0.05
MIN_SCORE = 0.25
STRONG_SCORE = 0.5
_DOUBT = 3  # papers' worth of scepticism, which shrinks a coverage that rests on few
_NO_TOPICS = ("people", "place")  # they say whom and where a paper studied, and not what


def shen_edges(material: Material, threshold: float) -> list[Edge]:
    """Shen et al.'s method as published: every pair whose relative coverage passes a threshold."""
    edges = [
        Edge(
            child,
            parent,
            "topic",
            overlap.relative_coverage,
            (f"subsumption: {describe(overlap)}",),
        )
        for (child, parent), overlap in material.overlaps.items()
        if overlap.relative_coverage > threshold and material.may_link(child, parent)
    ]
    return sorted(edges, key=lambda edge: (-edge.score, edge.child, edge.parent))


def topic_edges(material: Material, broader: list[Edge]) -> list[Edge]:
    """The broadest children first, so that the tree grows from the top; each one's best first."""
    breadth = _breadth(material, broader)
    subsumers: defaultdict[int, set[int]] = defaultdict(set)
    for child, parent in material.overlaps:
        subsumers[child].add(parent)
    fields = {concept for concept, level in enumerate(material.seed_levels) if level is not None}
    edges = []
    for child in sorted(material.neighbours, key=lambda concept: (-breadth[concept], concept)):
        mentioned = material.index.mentions(child)
        offers = [
            _weigh(material, child, parent, parent in mentioned, breadth[parent] / breadth[child])
            for parent in subsumers[child] | mentioned | fields
            if breadth[parent] > breadth[child] or parent in fields
            if material.may_link(child, parent)
            if material.types[parent] not in _NO_TOPICS
            or material.types[parent] == material.types[child]
        ]
        offers.sort(key=lambda edge: (-edge.score, edge.parent))
        edges += [edge for edge in offers[:4] if edge.score >= MIN_SCORE]
    return edges


def describe(overlap: Overlap) -> str:
    return (
        f"shared papers: {overlap.shared:,}, with {overlap.coverage:.0%} of the child's weight; "
        f"relative coverage {overlap.relative_coverage:.2f}"
    )


def _weigh(material: Material, child: int, parent: int, is_mentioned: bool, ratio: float) -> Edge:
    likeness, company = material.likeness(child, parent), material.company(child, parent)
    subsumption = 0.0
    if overlap := material.overlaps.get((child, parent)):
        chance = material.papers[parent] / material.labels.shape[0]
        subsumption = max(0, overlap.coverage - chance) * overlap.shared / (overlap.shared + _DOUBT)
    score = (0.7 * likeness + company + subsumption**0.5 + 0.3 * is_mentioned) / 3
    if not is_mentioned:
        score *= min(1, 0.6 + 0.1 * math.log2(max(ratio, 1)))
    return Edge(child, parent, "topic", score, (f"{likeness:.2f} {company:.2f} {subsumption:.2f}",))


def _breadth(material: Material, broader: list[Edge]) -> NDArray[np.int64]:
    """A concept's papers and those of its kinds: indexers give only the narrowest heading."""
    breadth = material.papers.copy()
    for edge in broader:
        breadth[edge.parent] += material.papers[edge.child]
    return breadth
