"""Finds, in a file that is imported again, what each of its records was before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.claims import Claim, own_id, revised
from kg.ingest.likeness import are_different_works, is_revision
from kg.ingest.shared_ids import bare, is_local

# Comparing every new title with every vanished one is quadratic, so this many pairs is the limit.
_MOST_PAIRS = 25_000_000
_MOST_CANDIDATES = 20


class Predecessor(NamedTuple):
    """The claim that a record replaces."""

    claim: Claim[Paper]
    is_reread: bool  # from the same bytes with other options, so nothing of it holds

    def succeeded_by(self, new: Claim[Paper]) -> Claim[Paper]:
        if self.is_reread:
            return new
        old, ids = self.claim.record, new.record.ids
        lasting = {k: id for k, id in old.ids.items() if k not in ids and not is_local(k, id)}
        return replace(new, record=replace(revised(old, new.record), ids=ids | lasting))


def find_predecessors(
    stored: Iterable[Claim[Paper]], claims: Iterable[Claim[Paper]], same_bytes_since: int
) -> dict[int, Predecessor]:
    """Return them by row. The `stored` claims since that edition were read from today's bytes.

    A claim that no record succeeds stays: the file may be a new export under an old name.
    """
    unclaimed = {own_id(old.record): old for old in stored if not old.record.partial}
    if not unclaimed:
        return {}
    by_id: defaultdict[str, list[Claim[Paper]]] = defaultdict(list)
    for id, old in unclaimed.items():
        by_id[bare(id)].append(old)
    found, fresh, kept = {}, [], 0
    for claim in claims:
        if claim.record.partial:
            continue
        kind, id = next(iter(claim.record.ids.items()))
        sharing = by_id.get(id, [])
        if len(sharing) > _MOST_CANDIDATES:
            sharing = [old for old in sharing if old.record.title == claim.record.title]
        same = [o for o in sharing if not are_different_works(claim.record, o.record, kind, False)]
        if not same:
            fresh.append(claim)
            continue
        old = max(same, key=lambda old: old.record.title == claim.record.title)
        if own_id(old.record) in unclaimed:
            del unclaimed[own_id(old.record)]
            kept += 1
            if same_bytes_since <= old.edition < claim.edition:
                found[claim.row] = Predecessor(old, is_reread=True)

    vanished = _Vanished(list(unclaimed.values()), len(fresh))
    reread = {old.row: old for old in unclaimed.values() if old.edition >= same_bytes_since}
    is_edited = kept >= min(len(unclaimed), len(fresh))
    for claim in fresh:
        if same_row := reread.get(claim.row):
            candidates = [same_row]
        else:
            like = vanished.like(claim.record)
            candidates = [old for old in like if is_revision(old.record, claim.record, is_edited)]
        for old in candidates:
            if old.edition < claim.edition and own_id(old.record) in unclaimed:
                del unclaimed[own_id(old.record)]
                found[claim.row] = Predecessor(old, is_reread=old is same_row)
                break
    return found


class _Vanished:
    """The claims that the file no longer makes under their ids."""

    def __init__(self, claims: list[Claim[Paper]], queries: int) -> None:
        self._by_text: defaultdict[str, list[Claim[Paper]]] = defaultdict(list)
        for claim in claims:
            for text in filter(None, (claim.record.title, claim.record.abstract)):
                self._by_text[keys.name_key(text)].append(claim)
        titles = sorted({keys.name_key(claim.record.title) for claim in claims})
        self._titles = titles if len(titles) * queries <= _MOST_PAIRS else []

    def like(self, paper: Paper) -> Iterator[Claim[Paper]]:
        """Yield the claims with the paper's title, its abstract or nearly its title."""
        title = keys.name_key(paper.title)
        near = process.extract(title, self._titles, scorer=fuzz.ratio, limit=3, score_cutoff=50)
        for text in (title, keys.name_key(paper.abstract), *(text for text, _, _ in near)):
            namesakes = self._by_text.get(text, [])[:_MOST_CANDIDATES]
            yield from sorted(namesakes, key=lambda old: old.record.year != paper.year)
