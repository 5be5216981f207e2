"""Edges that say "is studied under", from subsumption."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from kg.graph.hierarchy import Edge
from kg.stages.hierarchy.entity_types import clash
from kg.stages.hierarchy.features import ConceptFeatures, Overlap
from kg.stages.hierarchy.fields import field_edges
from kg.stages.hierarchy.names import are_twins, denies

MIN_PAPERS = 3
MIN_COVERAGE = 0.02
STRONG_SCORE = 0.5
_SOUND_SCORE = 0.38
# The least score of an edge, as a share of the median, which is taken to be at least sound.
_FLOOR, _FLOOR_FOR_FAMILIES = 0.55, 0.35
_MIN_SHARED = 2.5
_DOUBT = 5  # papers' worth of scepticism, which shrinks a coverage that rests on few
_MIN_RATIO = 1.5
_MIN_FAMILY_SIMILARITY = 0.5
_OFFERS = 4
# The endings of areas of study, under which anything that is studied there can go.
_AREAS = ("theory", "ology", "ics", "metry", "graphy", "science", "engineering", "medicine")
# These say whom or what a paper looked at, and not what it is about.
_WHOM_AND_WHERE = ("people", "place", "organism", "body part")


def shen_edges(features: ConceptFeatures, threshold: float) -> list[Edge]:
    """Shen et al.'s method as published: every pair whose relative coverage passes a threshold."""
    edges = [
        Edge(*pair, "topic", overlap.relative_coverage, (f"subsumption: {describe(overlap)}",))
        for pair, overlap in features.overlaps.items()
        if overlap.relative_coverage > threshold and features.may_link(*pair)
    ]
    return sorted(edges, key=lambda edge: (-edge.score, edge.child, edge.parent))


def describe(overlap: Overlap) -> str:
    return (
        f"{overlap.shared:,} papers are on both: {overlap.coverage:.0%} of the child's papers, and "
        f"{overlap.coverage - overlap.relative_coverage:.0%} of the parent's (a doubtful tag "
        "counts for less)"
    )


def _mentioned(features: ConceptFeatures, concept: int) -> set[int]:
    """Of namesakes, only the most used is meant."""
    found = sorted(features.index.mentions(concept), key=lambda c: (features.papers[c], c))
    return set({features.index.words[other]: other for other in found}.values())


class Topics:
    """Weighs, for each concept that has papers, the broader ones that it is studied under.

    Indexers and taggers give only the narrowest concept. So a parent stands for its family: itself,
    its kinds, and the concepts named after it. Its breadth is the number of the family's papers.
    """

    def __init__(self, features: ConceptFeatures, broader: list[Edge]) -> None:
        self.features = features
        size = len(features.names)
        self.mentions = [_mentioned(features, concept) for concept in range(size)]
        self.genera: defaultdict[int, set[int]] = defaultdict(set)
        for edge in broader:
            self.genera[edge.child].add(edge.parent)
        families = [
            {concept, *self.genera[concept]}
            | {
                m
                for m in mentioned
                if features.name_similarity(concept, m) >= _MIN_FAMILY_SIMILARITY
            }
            for concept, mentioned in enumerate(self.mentions)
        ]
        members, heads = zip(
            *((c, h) for c, heads in enumerate(families) for h in heads), strict=True
        )
        belongs = sparse.csr_array(
            (np.ones(len(heads), np.float32), (members, heads)), (size, size)
        )
        self.breadth = np.bincount((features.labels @ belongs).indices, minlength=size)
        self.relatives = Counter(head for c, head in zip(members, heads, strict=True) if c != head)
        # As if a family's members fell on the child's papers independently.
        self.coverage: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for (child, member), overlap in sorted(features.overlaps.items()):
            covered = self.coverage[child]
            for head in families[member]:
                covered[head] = 1 - (1 - covered.get(head, 0)) * (1 - overlap.coverage)

    def edges(self) -> Iterator[Edge]:
        """The broadest children first, so that the tree grows from the top; the best first."""
        fields = field_edges(self.features)
        order = np.argsort(-self.breadth, kind="stable")[: np.count_nonzero(self.breadth)].tolist()
        offers = [self._offers(child) for child in order]
        # Scores run higher in a corpus of a few narrow subjects, so the floor follows them.
        usual = max(_SOUND_SCORE, float(np.median([b[0].score for b in offers if b] or [0])))
        for rank, (child, best) in enumerate(zip(order, offers, strict=True)):
            # A small family takes a weak parent, or it would be a root that nobody expects.
            is_small_family = self.relatives[child] and rank >= 2 * math.sqrt(len(order))
            floor = usual * (_FLOOR_FOR_FAMILIES if is_small_family else _FLOOR)
            # A field is a safe parent, so only a sound edge comes before it.
            yield from (edge for edge in best if edge.score >= _SOUND_SCORE)
            yield from fields.pop(child, ())
            yield from (edge for edge in best if floor <= edge.score < _SOUND_SCORE)
        for edges in fields.values():
            yield from edges

    def _offers(self, child: int) -> list[Edge]:
        parents = (parent for parent in self._candidates(child) if self._suits(child, parent))
        offers = (self._weigh(child, parent) for parent in parents)
        return sorted(offers, key=lambda edge: (-edge.score, edge.parent))[:_OFFERS]

    def _candidates(self, child: int) -> set[int]:
        breadth, papers = self.breadth[child], self.features.papers[child]
        return {parent for parent in self.mentions[child] if self.breadth[parent] > breadth} | {
            parent
            for parent, coverage in self.coverage[child].items()
            if coverage * papers >= _MIN_SHARED and self.breadth[parent] >= _MIN_RATIO * breadth
        }

    def _suits(self, child: int, parent: int) -> bool:
        of_child, of_parent = self.features.types[child], self.features.types[parent]
        if not self.features.may_link(child, parent) or of_child == "place":
            return False
        if of_child == "disease" and clash(of_child, of_parent):
            return False  # a disease belongs neither under its organ nor under its cure
        words, heads = self.features.index.words, self.features.index.heads
        if are_twins(words[child], words[parent]):
            return False
        if parent in self.mentions[child]:
            return True
        if denies(words[child], words[parent]):
            return False
        if heads[child] == heads[parent] != "theory" and len(words[parent]) > 1:
            return False  # classical and quantum mechanics stay side by side
        if of_child and self.genera[child] & self.genera[parent]:
            return False  # two forms of arthritis stay side by side
        if of_child == "disease":  # which often just accompanies another
            return of_parent == "disease" and self.coverage[child][parent] >= 0.5
        return of_parent not in _WHOM_AND_WHERE or of_child == of_parent

    def _weigh(self, child: int, parent: int) -> Edge:
        features = self.features
        similarity, in_context = (
            features.name_similarity(child, parent),
            features.context_similarity(child, parent),
        )
        coverage = self.coverage[child].get(parent, 0)
        chance = self.breadth[parent] / features.labels.shape[0]
        shared = coverage * features.papers[child]
        subsumption = max(0, coverage - chance) * shared / (shared + _DOUBT)
        score = (0.7 * similarity + in_context + math.sqrt(subsumption)) / 3
        evidence = [
            f"meaning: on a scale to 1, the names are {similarity:.2f} alike, and the other "
            f"concepts on their papers {in_context:.2f}"
        ]
        if coverage:
            evidence.append(
                f"coverage: about {coverage:.0%} of the child's papers are on the parent or a "
                f"concept named after it, where chance would give {chance:.0%}"
            )
        if parent in self.mentions[child]:
            score += 0.1
            evidence.append("name: the child's name holds the parent's")
        else:
            score *= self._trust(child, parent)
        return Edge(child, parent, "topic", float(score), tuple(evidence))

    def _trust(self, child: int, parent: int) -> float:
        """Under 1 for a hub, a likely sibling, or a thing that the child merely occurs with."""
        features = self.features
        trust = np.interp(features.specificity[parent], (-0.1, 0.3), (0.5, 1))
        trust *= np.interp(self.relatives[parent], (0, 3), (0.7, 1))
        ratio = math.log2(self.breadth[parent] / self.breadth[child])
        if features.index.heads[parent].endswith(_AREAS):
            return float(trust * np.interp(ratio, (0, 4), (0.7, 1)))
        trust *= np.interp(ratio, (0, 4), (0.5, 1))
        return float(
            trust * np.interp(features.name_similarity(child, parent), (0.2, 0.6), (0.7, 1))
        )
