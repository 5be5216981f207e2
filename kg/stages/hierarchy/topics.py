"""Edges that say "is studied under", from subsumption."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np
from scipy import sparse
from scipy.special import expit

from kg.graph.hierarchy import Edge
from kg.stages.hierarchy.entity_types import clash
from kg.stages.hierarchy.features import ConceptFeatures, Overlap
from kg.stages.hierarchy.fields import field_edges
from kg.stages.hierarchy.names import are_siblings, are_twins, denies
from kg.support.shipped import shipped

MIN_PAPERS = 3
MIN_COVERAGE = 0.02
# A score is the chance that an expert would accept the edge.
STRONG_SCORE = 0.85
_LEAST_SCORE = 0.55
_USUAL_TERMHOOD = 0.3  # for a concept that was not mined
_MIN_SHARED = 2.5
_DOUBT = 5  # papers' worth of scepticism, which shrinks a coverage that rests on few
_MIN_RATIO = 1.5
_MIN_FAMILY_SIMILARITY = 0.5
_OFFERS = 4
_MOST_USED = 1000
# The endings of areas of study, under which anything that is studied there can go.
_AREAS = ("theory", "ology", "ics", "metry", "graphy", "science", "engineering", "medicine")
# These say whom or what a paper looked at, and not what it is about.
_WHOM_AND_WHERE = ("people", "place", "organism", "body part")
# This loads a logistic regression on `Topics.signals`, which `benchmarks/edges.py --refit` fits.
shipped_weights = partial(shipped, __package__, "topics.json")


def shen_edges(features: ConceptFeatures, threshold: float) -> list[Edge]:
    """Return every pair whose relative coverage passes a threshold, as Shen et al. do."""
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
    """Return the concepts in a concept's name. Of namesakes, only the most used is meant."""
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
        self.breadth = features.papers_of(belongs)
        self.relatives = Counter(head for c, head in zip(members, heads, strict=True) if c != head)
        most_used = np.argsort(-features.papers, kind="stable")[:_MOST_USED]
        usual_names = features.vectors[most_used[: max(1, np.count_nonzero(features.papers))]]
        self._typical_name = usual_names.mean(axis=0)
        self._nearness = lru_cache(1)(lambda child: usual_names @ features.vectors[child])
        # As if a family's members fell on the child's papers independently.
        self.coverage: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for (child, member), overlap in sorted(features.overlaps.items()):
            covered = self.coverage[child]
            for head in families[member]:
                covered[head] = 1 - (1 - covered.get(head, 0)) * (1 - overlap.coverage)

    def edges(self) -> Iterator[Edge]:
        """Yield the best edges of the broadest children first, so the tree grows from the top."""
        fields = field_edges(self.features)
        order = np.argsort(-self.breadth, kind="stable")[: np.count_nonzero(self.breadth)].tolist()
        for child in order:
            yield from (edge for edge in self.offers(child) if edge.score >= _LEAST_SCORE)
            yield from fields.pop(child, ())
        for edges in fields.values():
            yield from edges

    def offers(self, child: int) -> list[Edge]:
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
        words = self.features.index.words
        if are_twins(words[child], words[parent]) or self.features.seem_one(child, parent):
            return False
        if parent in self.mentions[child]:
            return True
        if denies(words[child], words[parent]) or are_siblings(words[child], words[parent]):
            return False
        if of_child and self.genera[child] & self.genera[parent]:
            return False  # two forms of arthritis stay side by side
        if of_child == "disease":  # which often just accompanies another
            return of_parent == "disease" and self.coverage[child][parent] >= 0.5
        return of_parent not in _WHOM_AND_WHERE or of_child == of_parent

    def signals(self, child: int, parent: int) -> dict[str, float]:
        """Return what the score of an edge is made of. None depends on the field."""
        features, index = self.features, self.features.index
        coverage = self.coverage[child].get(parent, 0)
        shared = coverage * features.papers[child]
        subsumption = max(0, coverage - self._chance(parent)) * shared / (shared + _DOUBT)
        similarity = features.name_similarity(child, parent)
        termhood = max(0.01, features.termhood.get(child, _USUAL_TERMHOOD))
        nearer = np.count_nonzero(self._nearness(child) > similarity + 1e-6)
        return {
            "names alike": similarity,
            "names nearer to the child's": math.log1p(nearer) / 5,
            "contexts alike": features.context_similarity(child, parent),
            "subsumption": math.sqrt(subsumption),
            "child named after parent": parent in self.mentions[child],
            "parent's name typical": features.vectors[parent] @ self._typical_name,
            "parent's relatives": min(1, math.log1p(self.relatives[parent]) / 3),
            "parent's share of its family": features.papers[parent] / self.breadth[parent],
            "parent is an area": index.heads[parent].endswith(_AREAS),
            "parent is one word": len(index.words[parent]) == 1,
            "child's specificity": features.specificity[child].clip(-0.3, 0.5),
            "child's termhood": math.log10(termhood) / 2,
            "child is an area": index.heads[child].endswith(_AREAS),
            "constant": 1,
        }

    def _chance(self, parent: int) -> float:
        return self.breadth[parent] / self.features.all_papers

    def _weigh(self, child: int, parent: int) -> Edge:
        signals = self.signals(child, parent)
        score = expit(sum(weight * signals[name] for name, weight in shipped_weights().items()))
        evidence = [
            f"meaning: on a scale to 1, the names are {signals['names alike']:.2f} alike, and the "
            f"other concepts on their papers {signals['contexts alike']:.2f}"
        ]
        if coverage := self.coverage[child].get(parent):
            evidence.append(
                f"coverage: about {coverage:.0%} of the child's papers are on the parent or a "
                f"concept named after it, where chance would give {self._chance(parent):.0%}"
            )
        if parent in self.mentions[child]:
            evidence.append("name: the child's name holds the parent's")
        return Edge(child, parent, "topic", float(score), tuple(evidence))
