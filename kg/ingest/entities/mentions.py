"""A name on a paper, with all that helps to tell whose it is."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kg.graph.connection import Row
from kg.importers.records import Author, Institution, Paper
from kg.ingest import keys
from kg.ingest.entities.overrides import mention_anchor
from kg.ingest.identity import Group
from kg.ingest.paper_rows import author_id, institutions_of
from kg.text.people import is_organisation, latin_words, name_parts

_TELLING_WORDS = 30
_WORD = re.compile(r"[^\W\d_]{4,}")
# A few hundred such family names serve a billion people.
_ONE_SYLLABLE = re.compile(
    r"(?:[bcdfghjklmnpqrstwxyz]|[zcs]h|hs|ts|kw|hw)?(?!oe)[aeiou]{1,3}(?:ng?)?|kim|lim|lam|park|"
    r"oh|yoon|jeong|nguyen|tran|pham|singh|kumar|khan|[^\x00-\u2e7f]+"
)


class Name(NamedTuple):
    """Folded words. The family name is the last word alone, as vendors differ on the rest."""

    given: tuple[str, ...]
    family: str

    @property
    def block(self) -> str:
        """Return the surname and first initial. Only names that share these are compared."""
        return f"{self.family} {self.given[0][0]}" if self.given else self.family

    @property
    def is_spelled_out(self) -> bool:
        return bool(self.given) and len(self.given[0]) > 1

    @property
    def is_one_syllable(self) -> bool:
        return bool(_ONE_SYLLABLE.fullmatch(self.family))

    @property
    def words(self) -> tuple[str, ...]:
        return *self.given, self.family


class Context(NamedTuple):
    """What the mentions on one paper share."""

    ids: list[str]
    year: int | None
    venues: frozenset[str]
    blocks: frozenset[str]  # of all its authors
    words: frozenset[str]
    references: frozenset[object]  # and its own ids, so that a citation of it is shared too
    countries: frozenset[str]


class Mention(NamedTuple):
    """`ids` are those that any of the paper's records gives it, and `orcid` likewise."""

    paper: int
    position: int
    author: Author
    name: Name
    ids: tuple[str, ...]
    orcid: str
    employers: frozenset[str]  # its own
    workplaces: frozenset[str]  # the same or, if they are not known, its paper's
    context: Context

    @property
    def anchors(self) -> list[str]:
        return [mention_anchor(id, self.author.name) for id in self.context.ids]

    @property
    def stated_id(self) -> str:
        return author_id(self.author)


@lru_cache(maxsize=200_000)
def read_name(text: str) -> Name:
    if re.search(r"\d", text):
        return Name((), keys.person_key(text))
    family, given, _ = name_parts(text)
    if not (words := latin_words(family)) or is_organisation(text):
        return Name((), keys.person_key(text))
    first = latin_words(" ".join(keys.parse_name(f"x, {given}").given))
    return Name((*first, *words[:-1]), words[-1]) if first else Name((), " ".join(words))


@lru_cache(maxsize=200_000)
def can_be_one(one: Name, other: Name) -> bool:
    """Say whether each given name is the other's or its initial. One may have more of them."""
    if one.block != other.block:
        return False
    if "".join(one.given) == "".join(other.given):
        return True
    if not all(map(_fits, one.given[:1], other.given[:1])):
        return False
    short, long = sorted((one.given[1:], other.given[1:]), key=len)
    rest = iter(long)
    return all(any(_fits(word, later) for later in rest) for word in short)


def _fits(one: str, other: str) -> bool:
    return one == other or one == other[0] or other == one[0]


def pooled(own: Sequence[Mention]) -> Mention:
    """Return one mention with the fullest name and all the evidence of a person's mentions."""
    if len(own) == 1:
        return own[0]
    fullest = max(own, key=lambda m: (m.name.is_spelled_out, len("".join(m.name.given)), m.name))
    sets = zip(*(m.context[2:] for m in own), strict=True)
    return fullest._replace(
        workplaces=frozenset().union(*(m.workplaces for m in own)),
        context=Context(*fullest.context[:2], *(frozenset().union(*each) for each in sets)),
    )


def read_mentions(
    groups: Sequence[Group],
    employers: Mapping[Institution, Row],
    positions: Sequence[Sequence[int]] = (),
) -> list[Mention]:
    """Return the mentions on these papers: all of them, or those at each paper's `positions`."""
    texts = [
        {*_WORD.findall(_text(group.paper))} if group.paper.authors else set() for group in groups
    ]
    papers_with = Counter(word for words in texts for word in words)
    mentions = []
    for place, (group, words) in enumerate(zip(groups, texts, strict=True)):
        paper = group.paper
        if not paper.authors:
            continue
        shared = sorted((papers_with[word], word) for word in words if papers_with[word] > 1)
        places = institutions_of(paper)
        context = Context(
            sorted(group.ids),
            paper.year,
            frozenset([keys.name_key(paper.venue.name)] if paper.venue else ()),
            frozenset(read_name(person.name).block for person in paper.authors),
            frozenset(word for _, word in shared[:_TELLING_WORDS]),
            frozenset([*group.ids, *paper.references, *(w.doi or w for w in paper.cited_works)]),
            frozenset([*paper.countries, *(place.country for place in places)]) - {""},
        )
        all_employers = frozenset(employers[place]["id"] for place in places)
        lists = [
            c.record.authors for c in group.sources if len(c.record.authors) == len(paper.authors)
        ]
        for position in positions[place] if positions else range(len(paper.authors)):
            person = paper.authors[position]
            name = read_name(person.name)
            same = [
                person,
                *(p[position] for p in lists if can_be_one(name, read_name(p[position].name))),
            ]
            own = frozenset(employers[place]["id"] for place in person.institutions)
            mentions.append(
                Mention(
                    place,
                    position,
                    person,
                    name,
                    tuple(sorted({each.id for each in same} - {""})),
                    next((each.orcid for each in same if each.orcid), ""),
                    own,
                    own or all_employers,
                    context,
                )
            )
    return mentions


def _text(paper: Paper) -> str:
    return " ".join([paper.title, paper.abstract[:2000], *paper.keywords]).lower()
