"""Finds, in a file that is imported again, what each of its records was before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.likeness import are_different_works, is_revision
from kg.ingest.shared_ids import bare, is_local
from kg.ingest.source_records import SourceRecord, own_id, revised

# Comparing every new title with every vanished one is quadratic, so this many pairs is the limit.
_MOST_PAIRS = 25_000_000
_MOST_CANDIDATES = 20


class Predecessor(NamedTuple):
    """The source record that a new one replaces."""

    source: SourceRecord[Paper]
    is_reread: bool  # from the same bytes with other options, so nothing of it holds

    def succeeded_by(self, new: SourceRecord[Paper]) -> SourceRecord[Paper]:
        if self.is_reread:
            return new
        old, ids = self.source.record, new.record.ids
        lasting = {k: id for k, id in old.ids.items() if k not in ids and not is_local(k, id)}
        return replace(new, record=replace(revised(old, new.record), ids=ids | lasting))


def find_predecessors(
    stored: Iterable[SourceRecord[Paper]],
    sources: Iterable[SourceRecord[Paper]],
    same_bytes_since: int,
) -> dict[int, Predecessor]:
    """Return them by row. The `stored` records since that edition were read from today's bytes.

    One that no new record succeeds stays: the file may be a new export under an old name.
    """
    unmatched = {own_id(old.record): old for old in stored if not old.record.partial}
    if not unmatched:
        return {}
    by_id: defaultdict[str, list[SourceRecord[Paper]]] = defaultdict(list)
    for id, old in unmatched.items():
        by_id[bare(id)].append(old)
    found, fresh, kept = {}, [], 0
    for source in sources:
        if source.record.partial:
            continue
        kind, id = next(iter(source.record.ids.items()))
        sharing = by_id.get(id, [])
        if len(sharing) > _MOST_CANDIDATES:
            sharing = [old for old in sharing if old.record.title == source.record.title]
        same = [o for o in sharing if not are_different_works(source.record, o.record, kind, False)]
        if not same:
            fresh.append(source)
            continue
        old = max(same, key=lambda old: old.record.title == source.record.title)
        if own_id(old.record) in unmatched:
            del unmatched[own_id(old.record)]
            kept += 1
            if same_bytes_since <= old.edition < source.edition:
                found[source.row] = Predecessor(old, is_reread=True)

    vanished = _Vanished(list(unmatched.values()), len(fresh))
    reread = {old.row: old for old in unmatched.values() if old.edition >= same_bytes_since}
    is_edited = kept >= min(len(unmatched), len(fresh))
    for source in fresh:
        if same_row := reread.get(source.row):
            candidates = [same_row]
        else:
            like = vanished.like(source.record)
            candidates = [old for old in like if is_revision(old.record, source.record, is_edited)]
        for old in candidates:
            if old.edition < source.edition and own_id(old.record) in unmatched:
                del unmatched[own_id(old.record)]
                found[source.row] = Predecessor(old, is_reread=old is same_row)
                break
    return found


class _Vanished:
    """The source records that the file no longer has under their ids."""

    def __init__(self, sources: list[SourceRecord[Paper]], queries: int) -> None:
        self._by_text: defaultdict[str, list[SourceRecord[Paper]]] = defaultdict(list)
        for source in sources:
            for text in filter(None, (source.record.title, source.record.abstract)):
                self._by_text[keys.name_key(text)].append(source)
        titles = sorted({keys.name_key(source.record.title) for source in sources})
        self._titles = titles if len(titles) * queries <= _MOST_PAIRS else []

    def like(self, paper: Paper) -> Iterator[SourceRecord[Paper]]:
        """Yield the source records with the paper's title, its abstract or nearly its title."""
        title = keys.name_key(paper.title)
        near = process.extract(title, self._titles, scorer=fuzz.ratio, limit=3, score_cutoff=50)
        for text in (title, keys.name_key(paper.abstract), *(text for text, _, _ in near)):
            namesakes = self._by_text.get(text, [])[:_MOST_CANDIDATES]
            yield from sorted(namesakes, key=lambda old: old.record.year != paper.year)
