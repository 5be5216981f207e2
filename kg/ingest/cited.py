"""Decides which references mean one work, and whether that work is a paper of the corpus.

Each round sorts the works into blocks on disk, and joins those of a block that fit each other.
The result depends only on what the references say, never on their order.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Self

import msgspec

from kg.importers.records import CitedWork, Paper
from kg.ingest import keys
from kg.ingest.likeness import agree
from kg.ingest.shared_ids import bare
from kg.support.spilling import Buckets

_FILLER = re.compile(r"\b(?:the|an?|of|and|for|in|on|to|at|with|its|de[rs]?|die|das|l[ae]s?) ")
# A source with one of these words holds many works, so its name does not identify one.
_SERIAL = re.compile(
    r"^p |\b(?:j|journal|rev|review|int [cs]|proc|proceedings|conf|conference|symp\w*|workshop"
    r"|meeting|annu|thesis|dissertation|arxiv\w*|papers?|rep|report|press|unpub\w*"
    r"|communication$|times|post|news|daily|weekly|magazine)\b"
)
_CLEAR_LEAD = 4  # a spelling that fits several works means the one cited this many times as often


class Work(msgspec.Struct, array_like=True, gc=False):
    """A work with the papers that cite it. Its fields are folded, so that spellings compare."""

    citers: list[str]
    id: str = ""  # its DOI, or another id by which it was cited
    paper: str = ""  # its id in the graph
    shown: CitedWork = CitedWork()
    year: int | None = None
    surname: str = ""
    initials: str = ""
    volume: str = ""
    page: str = ""
    source: str = ""
    titles: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: CitedWork, citers: list[str], paper: str = "") -> Self:
        given, family = keys.without_suffix(text.author)
        # The surname's end, because Web of Science writes "van der Berg" as VANDERBERG.
        person = "".join(family)[-5:], "".join(name[0] for name in given)
        volume, page = keys.number(text.volume), keys.number(text.page)
        place = volume, "" if page == "1" and not volume else page  # a whole book is cited so
        names = _folded(text.source), tuple(filter(None, map(_folded, text.titles)))
        doi = text.doi and "doi:" + text.doi.lower().removeprefix("doi:")
        return cls(citers, doi, paper, text, text.year, *person, *place, *names)

    @classmethod
    def of_paper(cls, record: Paper, id: str) -> Self:
        author = record.authors[0].name if record.authors else ""
        titles = () if keys.is_generic_title(record.title) else (record.title.partition(" [")[0],)
        place = record.venue.name if record.venue else "", record.volume, record.page
        doi = bare(record.ids.get("doi", ""))
        return cls.of(CitedWork(doi, author, record.year, titles, *place), [], id)

    @property
    def book(self) -> str:
        """Return the title, unless this is an article. Web of Science gives it as the source."""
        is_article = self.volume and (self.id or self.page not in ("", "1"))
        return "" if is_article else self.titles[-1] if self.titles else self.source

    def absorb(self, other: "Work") -> None:
        self.citers += other.citers
        if other.titles and not self.titles:
            self.titles, self.shown = other.titles, other.shown
        self.page = self.page or (self.volume and other.page)
        self.id, self.source = self.id or other.id, self.source or other.source


def match(works: Iterable[Work]) -> Iterator[Work]:
    """Join the spellings of each cited work. A work that no id names gets one."""
    works = _round(works, lambda w: f"{w.surname} {w.year}" if w.year else "", _same_text)
    works = _round(works, lambda w: w.volume and w.page and f"{w.volume} {w.page}", _same_place)
    works = _round(works, _title_block, _same_title)
    for work in _round(works, lambda w: w.id, _same_id, keeps_id=False):
        # Many works would fit "[Anonymous], 2010, THESIS".
        if work.citers and (
            work.id or work.paper or work.surname or work.page or _title_block(work)
        ):
            work.id = work.id or "work:" + keys.digest(msgspec.json.encode(work.shown))
            yield work


def _round(
    works: Iterable[Work],
    block_of: Callable[[Work], str],
    fit: Callable[[Work, Work], int],
    keeps_id: bool = True,
) -> Iterator[Work]:
    blocks = Buckets(Work)
    for work in works:
        if key := block_of(work):
            blocks.add(key, work)
        else:
            yield work
    for block in blocks.drain():
        first, *others = _joined(block, fit) if len(block) > 1 else block
        yield first
        yield from others if keeps_id else (msgspec.structs.replace(w, id="") for w in others)


def _joined(block: list[Work], fit: Callable[[Work, Work], int]) -> list[Work]:
    """Let each spelling join the one work that it fits best. Papers and common spellings lead."""
    spellings: dict[bytes, Work] = {}
    for work in block:
        same = spellings.setdefault(msgspec.json.encode((work.id, work.paper, work.shown)), work)
        if same is not work:
            same.citers += work.citers
    leaders: list[Work] = []
    near: defaultdict[str, set[int]] = defaultdict(set)  # spares comparing every pair
    for _, work in sorted(spellings.items(), key=lambda item: (_rank(item[1]), item[0])):
        hints = {work.id, work.page, *(name[:1] for name in (work.source, *work.titles))} - {""}
        others = () if work.paper else {place for hint in hints for place in near[hint]}
        fits = sorted((-fit(leaders[n], work), -len(leaders[n].citers), n) for n in others)
        score, cited, place = fits[0] if fits else (0, 0, 0)
        rivals = {
            leaders[n].paper or n
            for its_score, its_cited, n in fits
            if its_score == score and _CLEAR_LEAD * (its_cited - 1) < cited
        }
        if score and len(rivals) == 1:
            leaders[place].absorb(work)
        else:
            place = len(leaders)
            leaders.append(work)
        for hint in hints:
            near[hint].add(place)
    return leaders


def _rank(work: Work) -> tuple[bool, bool, int, bool, bool]:
    return not work.paper, not work.surname, -len(work.citers), not work.page, not work.volume


def _same_text(one: Work, other: Work) -> int:
    """Weigh what two works of one surname and year share. The text outweighs a DOI."""
    ids, pages = agree(one.id, other.id), agree(one.page, other.page)
    volumes, sources = agree(one.volume, other.volume), _abbreviates(one.source, other.source)
    # Online journals start many articles on page 1, so that page needs more evidence.
    placed = pages and sum((sources, bool(volumes), ids is not False)) >= 2 + (one.page == "1")
    shared = 3 * (bool(placed) + _share_title(one, other)) + 2 * bool(ids and pages is not False)
    if shared or _conflict(one, other):
        return shared
    return _share_book(one, other) or (sources and not (one.titles and other.titles))


def _same_place(one: Work, other: Work) -> int:
    """Tell whether two works on one page of one volume differ only by a slip in author or year."""
    apart = abs((one.year or 0) - (other.year or 0))
    is_telling = one.page != "1" and agree(one.id, other.id) is not False
    is_near = apart == 1 if one.surname == other.surname else not apart
    return is_telling and is_near and _abbreviates(one.source, other.source)


def _title_block(work: Work) -> str:
    """Return the start of the work's name, or nothing if the name does not identify it."""
    words = (name := work.titles[-1] if work.titles else work.book).split()
    # Scopus reduces a reference that it cannot place to its source, which then looks like a title.
    is_source = name == work.source or (not work.surname and "journal" in words)
    is_telling = len(words) > 1 and not (is_source and _SERIAL.search(name))
    return words[0][:2] + words[1][:2] if is_telling else ""


def _same_title(one: Work, other: Work) -> int:
    """Tell whether two works are editions of one, or the second is the first without its author."""
    if not one.surname or other.surname not in ("", one.surname) or _conflict(one, other):
        return 0
    return _share_title(one, other) or (not one.paper and _share_book(one, other))


def _same_id(one: Work, other: Work) -> int:
    """Trust an id, unless the references differ so much that one of them must have it wrong."""
    place = agree(one.volume, other.volume), agree(one.page, other.page)
    if agree(one.surname, other.surname) is False:
        return any(place) and False not in place
    return (*place, agree(one.year, other.year)).count(False) < 2


def _conflict(one: Work, other: Work) -> bool:
    fields = (one.id, other.id), (one.volume, other.volume), (one.page, other.page)
    are_namesakes = one.initials and other.initials and {*one.initials}.isdisjoint(other.initials)
    return bool(are_namesakes) or any(agree(*pair) is False for pair in fields)


def _share_title(one: Work, other: Work) -> bool:
    """Tell whether a title is shared. One that may have been cut at a comma must be long."""
    shared = {*one.titles} & {*other.titles}
    return any(len(title) > 24 or title in (one.titles[-1], other.titles[-1]) for title in shared)


def _share_book(one: Work, other: Work) -> bool:
    if one.titles and other.titles:  # but for a subtitle
        short, long = sorted((one.book, other.book), key=len)
        return bool(short) and not (one.volume or other.volume) and long.startswith(short + " ")
    return _abbreviates(one.book, other.book)


@lru_cache(maxsize=50_000)
def _abbreviates(one: str, other: str) -> bool:
    """Tell whether two names begin alike, as "j clean prod" and "journal cleaner production" do."""
    for pair in zip(one.split()[:3], other.split(), strict=False):
        short, long = sorted(pair, key=len)
        letters = iter(long)
        if short[:4] != long[:4] and not (short[0] == long[0] and all(c in letters for c in short)):
            return False
    return bool(one and other)


@lru_cache(maxsize=50_000)
def _folded(name: str) -> str:
    return _FILLER.sub("", " ".join(keys.words(name)))
