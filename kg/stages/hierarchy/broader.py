"""Edges that say "is a kind of". Each needs evidence beyond co-occurrence, and a type check."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kg.graph.hierarchy import Edge
from kg.stages.hierarchy.entity_types import clash, countries
from kg.stages.hierarchy.material import Material
from kg.stages.hierarchy.names import words_of
from kg.stages.hierarchy.statements import genus, stated_kinds
from kg.support.dag import Pair

Finding = tuple[Pair, str]

# How alike two names must be for each sort of evidence to count. Shared words alone would make
# "social security" a kind of "securities".
_MIN_LIKENESS_BY_NAME = 0.6
_MIN_LIKENESS_FAR = 0.4
_MIN_LIKENESS_BY_STATEMENT = 0.3
_CATCH_ALL = 40  # names that end in one concept's
_MIN_STATEMENTS = 2
_CONTINENTS = ("Europe", "Asia", "Africa", "Latin America", "North America", "Oceania")
_MIN_CONTINENT_LEAD = 0.05


def broader_edges(material: Material) -> list[Edge]:
    """Best first. The score is the likeness of the names, raised by each piece of evidence."""
    evidence: defaultdict[Pair, list[str]] = defaultdict(list)
    for pair, reason in (
        *_by_name(material),
        *_by_definition(material),
        *_by_statements(material),
        *_by_continent(material),
    ):
        evidence[pair].append(reason)
    edges = []
    for (child, parent), reasons in evidence.items():
        types = material.types[child], material.types[parent]
        if material.may_link(child, parent) and not clash(*types):
            score = 1 - (1 - material.likeness(child, parent)) * 0.7 ** len(reasons)
            edges.append(Edge(child, parent, "broader", min(score, 1.0), tuple(reasons)))
    return sorted(edges, key=lambda edge: (-edge.score, edge.child, edge.parent))


def _by_name(material: Material) -> Iterator[Finding]:
    index = material.index
    candidates = [index.generalisations(child) for child in range(len(material.names))]
    fan_out = Counter(parent for parents in candidates for parent in parents)
    for child, parents in enumerate(candidates):
        closeness = {parent: _closeness(material, child, parent) for parent in parents}
        # Of namesakes, such as "Indian" and "Indians", only the closest is meant.
        ranked = sorted(parents, key=lambda p: (closeness[p], material.papers[p], p))
        ranked = list({index.words[parent]: parent for parent in ranked}.values())
        chosen = [parent for parent in ranked if closeness[parent] >= _MIN_LIKENESS_BY_NAME]
        # With nothing better a farther parent will do, but not a catch-all such as "theory".
        far = [
            parent
            for parent in ranked
            if closeness[parent] >= _MIN_LIKENESS_FAR
            and index.heads[parent] == index.heads[child]
            and fan_out[parent] <= _CATCH_ALL
        ]
        for parent in chosen or sorted(far, key=closeness.__getitem__)[-1:]:
            yield (child, parent), "name: the child's name narrows the parent's"


def _closeness(material: Material, child: int, parent: int) -> float:
    likeness = material.likeness(child, parent)
    return max(likeness, (likeness + material.company(child, parent)) / 2)


def _by_definition(material: Material) -> Iterator[Finding]:
    for child, definition in enumerate(material.definitions):
        for parent in genus(definition, material.index):
            if _is_plausible(material, child, parent):
                yield (child, parent), f"definition: {definition.split('. ')[0][:200]}"


def _by_statements(material: Material) -> Iterator[Finding]:
    stated = stated_kinds(material.abstracts, material.index)
    for (child, parent), quotations in stated.items():
        lead = len(quotations) - len(stated.get((parent, child), ()))
        if lead >= _MIN_STATEMENTS and _is_plausible(material, child, parent):
            yield (child, parent), f'abstracts: {len(quotations)} say so, as in "{quotations[0]}"'


def _is_plausible(material: Material, child: int, parent: int) -> bool:
    # "A group of people" does not speak of "Group (mathematics)".
    is_qualified = material.names[parent].endswith(")")
    floor = _MIN_LIKENESS_BY_NAME if is_qualified else _MIN_LIKENESS_BY_STATEMENT
    return material.likeness(child, parent) >= floor


def _by_continent(material: Material) -> Iterator[Finding]:
    """Thesauri of every field list countries, and file them under their continents."""
    continents = material.encode([f"a country in {name}" for name in _CONTINENTS])
    for child in countries(material.vectors, material.encode):
        *_, (second, _), (best, name) = sorted(
            zip(continents @ material.vectors[child], _CONTINENTS, strict=True)
        )
        if best - second >= _MIN_CONTINENT_LEAD and material.names[child] not in _CONTINENTS:
            for parent in material.index.called(words_of(name)):
                yield (child, parent), f"meaning: a place in {name}"
