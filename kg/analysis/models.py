"""What the commands, the JSON API, the pages and the report are all made from."""

from pydantic import BaseModel, Field


class Link(BaseModel):
    """A concept, paper, author or venue in a list."""

    id: str
    name: str
    detail: str = ""
    score: float | None = None
    concept: str | None = None  # the one by which a paper is in the list


class Year(BaseModel):
    """The papers of one year, and their share of that year's."""

    year: int
    papers: int
    share: float


class Branch(BaseModel):
    """A concept in the hierarchy. `under` counts the concepts below it that have papers."""

    id: str
    name: str
    kind: str
    papers: int
    own_papers: int
    under: int
    children: list["Branch"] = []


class Rising(BaseModel):
    """A rising concept, with the yearly shares from which its growth comes."""

    id: str
    name: str
    new: bool
    growth: float
    years: list[Year]


class Trends(BaseModel):
    """`note` says what was compared, or why nothing could be."""

    note: str
    rising: list[Rising] = []


class Overview(BaseModel):
    """The graph at a glance."""

    counts: dict[str, int]
    years: list[Year]
    fields: list[Branch]
    concepts: list[Link]
    trends: Trends
    stages: dict[str, str]
    warning: str  # empty, unless the graph holds only part of an import


class Results(BaseModel):
    """What a search found, by kind."""

    query: str
    concept: list[Link]
    paper: list[Link]
    author: list[Link]
    venue: list[Link]


class Concept(BaseModel):
    """A concept. `paper_count` includes the papers of the concepts under it."""

    id: str
    name: str
    definition: str | None
    wikipedia: str | None
    synonyms: list[str]
    source: str | None
    evidence: list[str]
    deprecated: bool | None
    confidence: float | None
    level: int | None
    paper_count: int
    own_paper_count: int
    lineage: list[Link]
    parents: list[Link]
    children: list[Link]
    related: list[Link]
    years: list[Year]
    papers: list[Link]
    authors: list[Link]
    venues: list[Link]


class Paper(BaseModel):
    """A paper with its concepts and citations."""

    id: str
    title: str
    abstract: str | None
    year: int | None
    doi: str | None
    type: str | None
    retracted: bool
    citations: int
    keywords: list[str]
    institutions: list[str]
    venue: Link | None
    authors: list[Link]
    subjects: list[Link]
    tags: list[Link]
    references: list[Link]
    cited_by: list[Link]


class Profile(BaseModel):
    """An author or a venue. An author's `authors` are the co-authors."""

    id: str
    name: str
    orcid: str | None
    kind: str | None
    institutions: list[str]
    paper_count: int
    years: list[Year]
    papers: list[Link]
    concepts: list[Link]
    authors: list[Link]
    venues: list[Link]


class ListedPaper(BaseModel):
    """An entry of a reading list. `concepts` names what it matched, and `concept` is the first."""

    paper: str
    title: str | None
    year: int | None
    authors: list[str]
    venue: str | None
    citations: int
    concepts: list[str]
    score: float
    type: str | None
    doi: str | None
    volume: str | None
    page: str | None
    abstract: str | None
    concept: str = Field(exclude=True)

    def link(self, *details: object) -> Link:
        detail = ", ".join(map(str, filter(None, [*details, f"cited by {self.citations:,}"])))
        name = self.title or "[no title]"
        return Link(id=self.paper, name=name, detail=detail, score=self.score, concept=self.concept)


class ReadingList(BaseModel):
    """The papers on a concept and on those under it, best first."""

    concept: Link
    papers: list[Link]


class Tree(BaseModel):
    """The branches under a concept, or the roots."""

    concept: Link | None
    lineage: list[Link]
    branches: list[Branch]


class Point(BaseModel):
    """`field` is a place in the map's `fields`."""

    id: str
    name: str
    x: float
    y: float
    papers: int
    field: int | None


class Map(BaseModel):
    """The most used concepts on a plane, and the fields that colour them."""

    fields: list[Link]
    points: list[Point]
    concepts_in_use: int


class Reason(BaseModel):
    """One piece of evidence."""

    evidence: str
    detail: str
    value: float | None = None


class Explanation(BaseModel):
    """Why `subject`, a paper or a concept, is filed under `concept`."""

    subject: Link
    concept: Link
    reasons: list[Reason]


class Suggestion(BaseModel):
    """`matched` are words of the text; `similar` are titles of papers with this subject."""

    concept: str
    name: str
    score: float
    matched: list[str]
    similar: list[str]


def counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"
