"""Gives each term, seed and page its concept: one that exists if it names one, else a new one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from kg.corrections.records import Corrections
from kg.graph.subgraph import DISCIPLINES
from kg.stages.discovery.kinds import page_type
from kg.stages.discovery.linking import Link
from kg.stages.discovery.pages import Grounds, Pages
from kg.stages.discovery.seeds import Seed
from kg.stages.discovery.terms import Term
from kg.text.names import NameIndex, is_lookalike, key_of


@dataclass
class Concept:
    """A concept as discovery builds it up."""

    id: str
    name: str
    synonyms: list[str]
    scheme: str
    source: str
    confidence: float | None = None
    evidence: list[str] = field(default_factory=list)
    page: int | None = None
    page_type: str = ""
    seed_level: int | None = None
    seed_parents: list[str] = field(default_factory=list)


class Register:
    """The imported concepts, and those that this run adds: terms first, then seeds and pages."""

    def __init__(
        self, vocabulary: Iterable[Concept], earlier: Mapping[str, str], corrections: Corrections
    ) -> None:
        """Start from the vocabulary and the `earlier` discovered concepts' names, by id."""
        self.concepts: dict[str, Concept] = {}
        self._index = NameIndex[Concept]()
        self._by_page: defaultdict[int | None, list[Concept]] = defaultdict(list)
        self._held = corrections.relied_on
        self._rejected = _by_key({id: self._name(id) for id in corrections.rejected_concepts})
        self._accepted = {
            key_of(held.name): {*map(key_of, (held.name, *held.synonyms))}
            for id, held in self._held.items()
            if id in corrections.accepted_concepts
        }
        self._earlier = _by_key(earlier) | _by_key(
            {id: self._name(id) for id in earlier if id in self._held}
        )
        for concept in vocabulary:
            self._add(concept)

    def add_term(self, term: Term) -> None:
        """Add a term under the id that it had, even if another spelling is now the commonest."""
        twins = self._index.named(term.name, term.synonyms)
        if any(twin.source == "vocabulary" for twin in twins):
            return
        # Whoever accepted a synonym as a concept without this name wants the two apart.
        own = key_of(term.name)
        term.synonyms = [s for s in term.synonyms if own in self._accepted.get(key_of(s), {own})]
        keys = [key_of(label) for label in (term.name, *term.synonyms)]
        earlier = [self._earlier[key] for key in keys if key in self._earlier]
        earlier.sort(key=lambda id: id not in self._held)
        # Whoever rejected a synonym, as a duplicate perhaps, has not rejected the term.
        for concept in (*earlier, self._rejected.get(keys[0], term.id)):
            if concept not in self.concepts:
                self._add(
                    Concept(
                        concept,
                        term.name,
                        term.synonyms,
                        "corpus",
                        term.source,
                        term.confidence,
                        [*term.evidence],
                    )
                )
                return

    def link_pages(self, links: Mapping[str, Link], pages: Pages) -> None:
        """Give concepts their pages. Terms that share one are joined, under the commonest."""
        for concept in [each for each in self.concepts.values() if each.id in links]:
            page = links[concept.id].page
            terms = (c for c in self._by_page[page] if c.id not in self._rejected.values())
            first = next((term for term in terms if term.scheme == "corpus"), None)
            if first and concept.scheme == "corpus" and concept.id not in self._held:
                first.synonyms = [*first.synonyms, concept.name, *concept.synonyms]
                first.evidence.append(f"joined with {concept.name}, which has the same page")
                del self.concepts[concept.id]
            else:
                self._describe(concept, pages, page, f"described by the page {pages.titles[page]}")

    def add_disciplines(self, seeds: Sequence[Seed], pages: Pages) -> None:
        """Add headings over the terms. A term that has the name of one serves as that heading."""
        ids: dict[str, str] = {}
        for seed in seeds:
            page = pages.find(seed.title)
            named = [*self._index.named(seed.title), *self._by_page.get(page, ())]
            if not (concept := next((c for c in named if c.id in self.concepts), None)):
                id = f"wiki:{seed.title}"
                concept = self._add(Concept(id, seed.title, [], DISCIPLINES, "seed", 1.0))
                if page is not None:
                    self._describe(concept, pages, page)
            ids[seed.title] = concept.id
            if concept.seed_level is None:
                concept.seed_level = seed.level
                concept.seed_parents = [ids[p] for p in seed.parents]
                concept.evidence.append("a field that many of the papers' terms belong to")

    def add_page(self, pages: Pages, page: int, grounds: Grounds, source: str) -> list[Concept]:
        if page not in self._by_page:
            title = pages.titles[page]
            concept = self._wiki_concept(title, pages.synonyms[page], source, grounds.confidence)
            self._describe(concept, pages, page, *grounds.evidence)
        return self._by_page[page]

    def add_seeds(self, seeds: Sequence[Seed], pages: Pages) -> None:
        concepts: dict[str, list[Concept]] = {}
        for seed in seeds:
            if (page := pages.find(seed.title)) is not None:
                concepts[seed.title] = self.add_page(pages, page, Grounds(1, []), "seed")
            else:
                named = [c for c in self._index.named(seed.title) if c.id in self.concepts]
                concepts[seed.title] = named or [self._wiki_concept(seed.title, [], "seed", 1)]
        # Two seeds may name one concept, which then takes the higher place.
        for seed in sorted(seeds, key=lambda seed: seed.level != 0):
            for concept in concepts[seed.title]:
                concept.confidence = 1.0
                concept.evidence = [*dict.fromkeys(["a seed", *concept.evidence])]
                if seed.level is not None and concept.seed_level != 0:
                    parents = {p.id for title in seed.parents for p in concepts.get(title, ())}
                    concept.seed_level = seed.level
                    concept.seed_parents = sorted({*parents, *concept.seed_parents})

    def pages_of(self, ids: Iterable[str], pages: Pages) -> set[int]:
        """Return the pages of these concepts, whether or not this run has made them yet."""
        found = (
            self.concepts[concept].page
            if concept in self.concepts
            else pages.find(concept.removeprefix("wiki:"))
            for concept in ids
        )
        return {page for page in found if page is not None}

    def _name(self, id: str) -> str:
        return self._held[id].name if id in self._held else ""

    def _wiki_concept(self, title: str, redirects: list[str], source: str, sure: float) -> Concept:
        return self.concepts.get(f"wiki:{title}") or self._add(
            Concept(f"wiki:{title}", title, redirects, "wikipedia", source, round(float(sure), 4))
        )

    def _describe(self, concept: Concept, pages: Pages, page: int, *evidence: str) -> None:
        concept.page, concept.page_type = page, page_type(pages.types[page])
        concept.evidence += evidence
        self._by_page[page].append(concept)

    def _add(self, concept: Concept) -> Concept:
        self.concepts[concept.id] = concept
        self._index.add(concept)
        return concept


def _by_key(names: Mapping[str, str]) -> dict[str, str]:
    """Index ids by the name that they were made from. The id of AIDS may be "term:aid"."""
    return {
        key_of(names[id] if is_lookalike(names[id]) else made_from): id
        for id in sorted(names, reverse=True)
        for kind, _, made_from in [id.partition(":")]
        if kind in ("term", "wiki")
    }
