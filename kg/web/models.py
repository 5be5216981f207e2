"""What the JSON API returns and the pages show."""

from pydantic import BaseModel


class Link(BaseModel):
    """A concept, paper, author or venue in a list."""

    id: str
    name: str
    detail: str = ""
    score: float | None = None


class Year(BaseModel):
    year: int
    papers: int
    share: float


class Branch(BaseModel):
    """A concept in the hierarchy. `under` counts the concepts below it that have papers."""

    id: str
    name: str
    kind: str
    papers: int
    under: int
    children: list["Branch"] = []


class Rising(BaseModel):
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
    counts: dict[str, int]
    years: list[Year]
    fields: list[Branch]
    concepts: list[Link]
    trends: Trends
    stages: dict[str, str]
    warning: str  # empty, unless the graph holds only part of an import


class Results(BaseModel):
    query: str
    concept: list[Link]
    paper: list[Link]
    author: list[Link]
    venue: list[Link]


class Concept(BaseModel):
    id: str
    name: str
    definition: str | None
    wikipedia: str | None
    synonyms: list[str]
    source: str | None
    evidence: list[str]
    deprecated: bool | None
    rejected: bool | None
    paper_count: int
    lineage: list[Link]
    parents: list[Link]
    children: list[Link]
    related: list[Link]
    years: list[Year]
    papers: list[Link]
    authors: list[Link]
    venues: list[Link]


class Paper(BaseModel):
    id: str
    title: str
    abstract: str | None
    year: int | None
    doi: str | None
    type: str | None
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


class ReadingList(BaseModel):
    concept: Link
    papers: list[Link]


class Tree(BaseModel):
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
    fields: list[Link]
    points: list[Point]
    concepts_in_use: int


class Reason(BaseModel):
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
