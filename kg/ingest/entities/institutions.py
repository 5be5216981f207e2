"""Joins the spellings of an institution: its abbreviations, its acronym and its departments."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from kg.importers.records import Institution
from kg.ingest import keys
from kg.ingest.entities.clusters import Clusters, distinct_ids
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.tally import Tally
from kg.ingest.paper_rows import institution_id

_WORDS = tomllib.loads(files(__package__).joinpath("abbreviations.toml").read_text("utf-8"))
_FUNCTION_WORDS, _UNITS = (set(_WORDS[name].split()) for name in ("function_words", "units"))
_STEMS = [(re.compile("|".join(starts.split())), stem) for stem, starts in _WORDS["stems"].items()]
# Two countries may each have one of these under one name, as with Northeastern University.
_NATIONAL = {"univ", "coll", "natl", "minist", "dept", "acad", "hosp", "sch", "fac"}
_SHORTEST_ACRONYM = 3

Key = tuple[str, ...]


class Employer(NamedTuple):
    """An institution under all its spellings. `anchors` are what corrections know it by."""

    id: str
    name: str
    country: str
    synonyms: list[str]
    anchors: list[str]

    @property
    def node(self) -> dict[str, object]:
        return {name.replace("anchors", "_anchors"): v for name, v in self._asdict().items()}


def anchor(spelling: Institution) -> str:
    return f"{institution_id(spelling)}|{spelling.country}"


def resolve_institutions(tally: Tally, overrides: Overrides) -> dict[Institution, Employer]:
    uses, staff = tally.institutions, tally.staff
    spellings = sorted(uses, key=lambda s: (-uses[s], s.name, s.country, s.id))
    clusters = Clusters([[anchor(spelling)] for spelling in spellings], overrides)
    names = [institution_key(spelling.name) for spelling in spellings]

    def countries(cluster: list[int]) -> set[str]:
        return {spellings[item].country for item in cluster} - {""}

    def share_staff(one: list[int], other: list[int]) -> bool:
        ours, theirs = (set().union(*(staff[spellings[i]] for i in c)) for c in (one, other))
        return not ours.isdisjoint(theirs)

    def fit(one: list[int], other: list[int]) -> bool:
        if all(any(spellings[item].id for item in cluster) for cluster in (one, other)):
            return False
        ours, theirs = countries(one), countries(other)
        is_abroad = bool(ours and theirs) and ours.isdisjoint(theirs)
        return not is_abroad or _NATIONAL.isdisjoint(names[one[0]]) or share_staff(one, other)

    clusters.join_alike((s.id, item) for item, s in enumerate(spellings) if s.id)
    clusters.join_alike(((name, item) for item, name in enumerate(names)), fit)
    known: dict[Key, int] = {}
    for item, name in enumerate(names):
        known.setdefault(name, item)
    for item, spelling in enumerate(spellings):
        for whole in [known[key] for key in _wholes(spelling.name) if key in known][:1]:
            clusters.join(whole, item, fit)
    for item, candidates in _acronyms(spellings):
        own = clusters.of[item]
        fitting = {
            clusters.of[other][0]
            for other in candidates
            if share_staff(own, clusters.of[other])
            or (len(spellings[item].name) > 3 and countries(own) & countries(clusters.of[other]))
        }
        if len(fitting) == 1:
            clusters.join(fitting.pop(), item, fit)
    return _employers(clusters, spellings, uses)


def _employers(
    clusters: Clusters, spellings: list[Institution], uses: Counter[Institution]
) -> dict[Institution, Employer]:
    groups = [[spellings[item] for item in group] for group in clusters.groups()]
    leading = [[spellings[item] for item in clusters.leading(g)] for g in clusters.groups()]
    best = [max(group, key=lambda spelling: _rank(spelling, uses[spelling])) for group in leading]
    ids = distinct_ids(
        [
            min((s.id for s in g if s.id), default=institution_id(b))
            for g, b in zip(leading, best, strict=True)
        ],
        [sum(map(uses.__getitem__, group)) for group in groups],
        [min(map(anchor, group)) for group in groups],
    )
    found: dict[Institution, Employer] = {}
    for id, items, group, named in zip(ids, clusters.groups(), groups, best, strict=True):
        name = clusters.given_name(items) or named.name
        country = next((spelling.country for spelling in group if spelling.country), "")
        synonyms = sorted({spelling.name for spelling in group} - {name})
        employer = Employer(id, name, country, synonyms, sorted({*map(anchor, group)}))
        found |= dict.fromkeys(group, employer)
    return found


def _rank(spelling: Institution, uses: int) -> tuple[object, ...]:
    """The commonest of the names that are spelled out, and of the whole institution."""
    written = keys.words(spelling.name)
    is_short = spelling.name.isupper() or any(word in _WORDS["stems"] for word in written)
    is_part = "," in spelling.name or not _UNITS.isdisjoint(institution_key(spelling.name))
    return bool(spelling.id), not is_part, not is_short, uses, spelling.name


@lru_cache(maxsize=100_000)
def institution_key(name: str) -> Key:
    words = keys.words(re.sub(r"(?<=\b[A-Z])\.(?=[A-Z]\b)| ?\([A-Z][\w-]*\)$", "", name))
    stems = " ".join(_stem(word) for word in words if word not in _FUNCTION_WORDS)
    return tuple(stems.split()) or (name,)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return next((stem for starts, stem in _STEMS if starts.match(word)), word)


def _wholes(name: str) -> Iterator[Key]:
    """The names that this one may be a part of, or a longer form of."""
    key, words = institution_key(name), name.split()
    if len(words) > _SHORTEST_ACRONYM and words[-1] == _initials(" ".join(words[:-1])):
        yield key[:-1]
    yield from (key[:at] for at in range(2, len(key)) if "univ" in key[:at] and key[at] in _UNITS)
    if not _UNITS.isdisjoint(key[:4]):
        yield from (key[at:] for at in range(2, len(key) - 1) if "univ" in key[at:])


def _initials(name: str) -> str:
    return "".join(word[0] for word in keys.words(name) if word not in _FUNCTION_WORDS).upper()


def _acronyms(spellings: list[Institution]) -> Iterator[tuple[int, list[int]]]:
    """Each name that is an acronym, with the names that it may stand for."""
    long_forms = defaultdict(list)
    for item, spelling in enumerate(spellings):
        *words, last = re.sub(r"[()]", "", spelling.name).split() or [""]
        if words:
            long_forms[_initials(spelling.name)].append(item)
        if words and last.isupper() and not spelling.name.isupper() and len(words) > 2:
            long_forms[last].append(item)
    for item, spelling in enumerate(spellings):
        if len(spelling.name) >= _SHORTEST_ACRONYM and spelling.name in long_forms:
            yield item, long_forms[spelling.name]
