"""Edges that say "is studied under", from subsumption."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from kg.hierarchy.entity_types import clash
from kg.hierarchy.fields import field_edges
from kg.hierarchy.material import Edge, Material, Overlap

MIN_SHARED = 3
MIN_COVERAGE = 0.05
MIN_SCORE = 0.2
SOUND_SCORE = 0.38
STRONG_SCORE = 0.55
_DOUBT = 3  # papers' worth of scepticism, which shrinks a coverage that rests on few
_OFFERS = 4
# These say whom or what a paper looked at, and not what it is about.
_WHOM_AND_WHERE = ("people", "place", "organism", "body part")


def shen_edges(material: Material, threshold: float) -> list[Edge]:
    """Shen et al.'s method as published: every pair whose relative coverage passes a threshold."""
    edges = [
        Edge(*pair, "topic", overlap.relative_coverage, (f"subsumption: {describe(overlap)}",))
        for pair, overlap in material.overlaps.items()
        if overlap.relative_coverage > threshold and material.may_link(*pair)
    ]
    return sorted(edges, key=lambda edge: (-edge.score, edge.child, edge.parent))


def describe(overlap: Overlap) -> str:
    return (
        f"shared papers: {overlap.shared:,}, with {overlap.coverage:.0%} of the child's weight; "
        f"relative coverage {overlap.relative_coverage:.2f}"
    )


class Topics:
    """Weighs, for each concept that has papers, the broader ones that it is studied under."""

    def __init__(self, material: Material, broader: list[Edge]) -> None:
        self.material = material
        # Indexers give only the narrowest heading, so the papers of a concept's kinds count too.
        self.breadth = material.papers.copy()
        self.genera: defaultdict[int, set[int]] = defaultdict(set)
        for edge in broader:
            self.genera[edge.child].add(edge.parent)
            self.breadth[edge.parent] += material.papers[edge.child]
        used = np.flatnonzero(self.breadth).tolist()
        self.order = sorted(used, key=lambda concept: (-self.breadth[concept], concept))
        self.mentions = {concept: material.index.mentions(concept) for concept in used}
        self.namesakes = Counter(p for parents in self.mentions.values() for p in parents)
        self.subsumers: defaultdict[int, set[int]] = defaultdict(set)
        for child, parent in material.overlaps:
            self.subsumers[child].add(parent)

    def edges(self) -> Iterator[Edge]:
        """The broadest children first, so that the tree grows from the top; the best first."""
        fields = field_edges(self.material)
        for child in self.order:
            offers = [
                self._weigh(child, parent)
                for parent in self.subsumers[child] | self.mentions[child]
                if self.breadth[parent] > self.breadth[child] and self._suits(child, parent)
            ]
            best = sorted(offers, key=lambda edge: (-edge.score, edge.parent))[:_OFFERS]
            # A field is a safe parent, so only a sound edge comes before it.
            yield from (edge for edge in best if edge.score >= SOUND_SCORE)
            yield from fields.pop(child, ())
            yield from (edge for edge in best if MIN_SCORE <= edge.score < SOUND_SCORE)
        for edges in fields.values():
            yield from edges

    def _suits(self, child: int, parent: int) -> bool:
        of_child, of_parent = self.material.types[child], self.material.types[parent]
        if not self.material.may_link(child, parent) or of_child == "place":
            return False
        if of_child == "disease" and clash(of_child, of_parent):
            return False  # a disease belongs neither under its organ nor under its cure
        if parent in self.mentions[child]:
            return True
        if self.genera[child] & self.genera[parent] and of_child:
            return (
                False  # two kinds of one thing, such as two forms of arthritis, stay side by side
            )
        if of_child == "disease" or of_parent in _WHOM_AND_WHERE:
            return of_child == of_parent
        return True

    def _weigh(self, child: int, parent: int) -> Edge:
        material = self.material
        is_mentioned = parent in self.mentions[child]
        likeness, company = material.likeness(child, parent), material.company(child, parent)
        subsumption = 0.0
        if overlap := material.overlaps.get((child, parent)):
            chance = material.papers[parent] / material.labels.shape[0]
            subsumption = (
                max(0, overlap.coverage - chance) * overlap.shared / (overlap.shared + _DOUBT)
            )
        score = (0.7 * likeness + company + subsumption**0.5 + 0.3 * is_mentioned) / 3
        if not is_mentioned:
            score *= min(1, 0.6 + 0.1 * math.log2(self.breadth[parent] / self.breadth[child]))
            score *= np.interp(material.aptness[parent], (-0.1, 0.3), (0.5, 1))
            score *= np.interp(self.namesakes[parent], (0, 3), (0.7, 1))
        evidence = [f"meaning: cosine {likeness:.2f} of the names, {company:.2f} of their contexts"]
        if is_mentioned:
            evidence.append("name: the child's name holds the parent's")
        if overlap:
            evidence.append(f"subsumption: {describe(overlap)}")
        return Edge(child, parent, "topic", float(score), tuple(evidence))
