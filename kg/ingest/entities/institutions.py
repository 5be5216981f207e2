"""Joins the spellings of an institution: by ids and vendors' names, then by their likeness."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from kg.graph.connection import Row
from kg.importers.records import Institution
from kg.ingest.entities.clusters import LEAST_DOUBT, Clusters, Pair, distinct_ids
from kg.ingest.entities.likeness import Profile, candidates, compare
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.tally import Tally
from kg.ingest.entities.weights import Weights, shipped_weights
from kg.ingest.paper_rows import institution_id
from kg.text.capitals import without_capitals
from kg.text.institutions import COMMON, NATIONAL, UNITS, acronyms_in, institution_key, name_words

LEAST_CHANCE = 0.6
_LEAST_CHANCE_OF_HEADS = 0.3
# A name on fewer papers may be a slip, and so may its country.
_ESTABLISHED = 3

Key = tuple[str, ...]


def anchor(spelling: Institution) -> str:
    return f"{institution_id(spelling)}|{spelling.country}"


def resolve_institutions(
    tally: Tally, overrides: Overrides, weights: Weights | None = None
) -> dict[Institution, Row]:
    """Return the properties of the node of each spelling."""
    spellings, keys = keyed_spellings(tally)
    anchors = [[anchor(s), f"{anchor(s)}|{s.city}"] for s in spellings]
    clusters = Clusters(anchors, overrides)
    unified = [tally.unified_name(spelling) for spelling in spellings]
    profiles = profiles_of(tally, spellings, keys)

    def fit(one: list[int], other: list[int]) -> bool:
        has_ids = all(any(spellings[item].id for item in cluster) for cluster in (one, other))
        return not has_ids and not all(any(unified[i] for i in cluster) for cluster in (one, other))

    clusters.join_alike((s.id, item) for item, s in enumerate(spellings) if s.id)
    clusters.join_alike((name, item) for item, name in enumerate(unified) if name)
    clusters.join_alike((((keys[i], s.country), i) for i, s in enumerate(spellings)), fit)
    doubts: list[Pair] = []
    homes: dict[Key, Profile] = {}
    for profile in profiles:
        home = homes.setdefault(profile.key, profile)
        if _is_one_abroad(home, profile):
            clusters.join(home.item, profile.item, fit)
        else:
            doubts.append((LEAST_DOUBT, home.item, profile.item))

    weights = weights or shipped_weights("likeness")
    doubts += _join_likely(clusters, profiles, weights, fit)
    return _nodes(clusters, spellings, keys, unified, tally.institutions, doubts)


def _join_likely(
    clusters: Clusters,
    profiles: list[Profile],
    weights: Weights,
    fit: Callable[[list[int], list[int]], bool],
) -> list[Pair]:
    """Join the likeliest pairs first, and return all that are worth a doubt."""
    places = {profile.item: number for number, profile in enumerate(profiles)}

    def heads_fit(one: list[int], other: list[int]) -> bool:
        """Judge the commonest names too, since a rare one may fit two institutions."""
        ours, theirs = (profiles[min(places[i] for i in c if i in places)] for c in (one, other))
        likeness = compare(ours, theirs)
        if len({ours.country, theirs.country} - {""}) > 1 and NATIONAL.intersection(ours.key):
            return False
        if likeness.features["same acronym"]:
            return True
        chance = weights.chance(likeness.features)
        if min(ours.uses, theirs.uses) < _ESTABLISHED:
            return chance > _LEAST_CHANCE_OF_HEADS
        return chance >= LEAST_CHANCE and not likeness.may_be_sisters

    pairs = []
    for one, other in ((profiles[a], profiles[b]) for a, b in sorted({*candidates(profiles)})):
        if fit([one.item], [other.item]):
            likeness = compare(one, other)
            if (chance := weights.chance(likeness.features)) >= LEAST_DOUBT:
                pairs.append((chance, one.item, other.item, likeness))
    pairs.sort(key=lambda pair: (pair[3].kind != "adds a parent", -pair[0]))
    attached: set[int] = set()
    doubts = []
    for chance, first, second, likeness in pairs:
        if fit(clusters.of[first], clusters.of[second]):
            doubts.append((chance, first, second))
            dependent = likeness.dependent.item if likeness.dependent else None
            if chance >= LEAST_CHANCE and not likeness.is_remote and dependent not in attached:
                clusters.join(first, second, heads_fit)
                if dependent is not None and clusters.of[first] is clusters.of[second]:
                    attached.add(dependent)
    return doubts


def keyed_spellings(tally: Tally) -> tuple[list[Institution], list[Key]]:
    """Return the spellings, commonest first, and their keys.

    A name that others follow with several cities, as in "Univ Texas Austin", gets its city too.
    """
    uses = tally.institutions
    spellings = sorted(uses, key=lambda s: (-uses[s], s.name, s.country, s.city, s.id))
    keys = [institution_key(spelling.name) for spelling in spellings]
    cities = [_city_words(spelling) for spelling in spellings]
    campuses = defaultdict(set)
    for key, city in zip(keys, cities, strict=True):
        if city and key[-len(city) :] == city and {*key[: -len(city)]} - NATIONAL:
            campuses[key[: -len(city)]].add(city)
    for item, (key, city) in enumerate(zip(keys, cities, strict=True)):
        known = campuses.get(key, set())
        if len(known) + (city in known) > 2:
            keys[item] += city
    return spellings, keys


def profiles_of(tally: Tally, spellings: list[Institution], keys: list[Key]) -> list[Profile]:
    found: dict[tuple[Key, str], Profile] = {}
    for item, (spelling, key) in enumerate(zip(spellings, keys, strict=True)):
        new = Profile(item, key, spelling.country, tuple(name_words(spelling.name)))
        profile, uses = found.setdefault((key, spelling.country), new), tally.institutions[spelling]
        profile.uses += uses
        profile.acronyms.update(acronyms_in(spelling.name))
        profile.cities.update({city: uses} if (city := _city_words(spelling)) else {})
        profile.staff |= tally.staff[spelling]
    return sorted(found.values(), key=lambda profile: (-profile.uses, profile.item))


def _city_words(spelling: Institution) -> Key:
    return tuple(word for word in institution_key(spelling.city) if len(word) > 2)


def _is_one_abroad(home: Profile, other: Profile) -> bool:
    """Tell whether a name stands for one institution in the countries of both profiles."""
    if "" in (home.country, other.country) or home is other or home.staff & other.staff:
        return True
    if len(home.key) == 1:
        return len(home.key[0]) > 3
    may_recur = not NATIONAL.isdisjoint(home.key) and len(home.key) < 3  # Soochow University
    return not COMMON.issuperset(home.key) and not (may_recur and other.uses >= _ESTABLISHED)


def _nodes(
    clusters: Clusters,
    spellings: list[Institution],
    keys: list[Key],
    unified: Sequence[str],
    uses: Counter[Institution],
    doubts: list[Pair],
) -> dict[Institution, Row]:
    groups = clusters.groups()
    papers_with = Counter[Key]()
    for spelling, key in zip(spellings, keys, strict=True):
        papers_with[key] += uses[spelling]

    def rank(item: int) -> tuple[object, ...]:
        """Prefer the fullest spelling of the commonest name, unless it is an acronym or a part."""
        name, key = spellings[item].name, keys[item]
        is_short = name.isupper() or any(w in ("univ", "inst", "natl") for w in name_words(name))
        is_part = "univ" in key and any(word in UNITS for word in key[2:] if word != "inst")
        has_acronym = any(word in key for word in acronyms_in(name))
        weight = papers_with[key] / (1 + 9 * is_part + 5 * has_acronym)
        return bool(spellings[item].id), weight, key == institution_key(name), not is_short, -item

    best = [max(clusters.leading(group), key=rank) for group in groups]
    sizes = [sum(uses[spellings[item]] for item in group) for group in groups]
    ids = distinct_ids(
        [institution_id(spellings[item]) for item in best],
        sizes,
        [min(anchor(spellings[item]) + spellings[item].city for item in g) for g in groups],
    )
    holders = Counter(each for g in groups for each in {anchor(spellings[item]) for item in g})
    found: dict[Institution, Row] = {}
    for id, group, named, doubted in zip(
        ids, groups, best, clusters.doubts(ids, doubts, sizes), strict=True
    ):
        own, shown = [spellings[item] for item in group], spellings[named]
        is_campus = keys[named] != institution_key(shown.name)
        name = without_capitals(shown.name) + f", {shown.city}" * is_campus
        vendors = [unified[item] for item in clusters.leading(group) if unified[item]]
        name = clusters.given_name(group) or next(iter(vendors), name)
        names = {name, *vendors, *(spelling.name for spelling in own)}
        node = {
            "id": id,
            "name": name,
            "country": next((spelling.country for spelling in own if spelling.country), ""),
            "synonyms": sorted(names - {name}),
            "_keys": sorted({f" {' '.join(institution_key(each))} " for each in names}),
            "_anchors": sorted({anchor(s) + f"|{s.city}" * (holders[anchor(s)] > 1) for s in own}),
            "_doubt": doubted,
        }
        found |= dict.fromkeys(own, node)
    return found
