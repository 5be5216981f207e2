"""Annif's REST API, so that cataloguing clients can ask kg for subjects unchanged."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Body, Form, Query, Request
from pydantic import BaseModel, Field

from kg.api import schemes
from kg.web.editing import Permitted
from kg.web.explorer import Current
from kg.web.parameters import LONGEST_TEXT

_LARGEST_BATCH, _LARGEST_LESSON = 32, 1000

router = APIRouter(prefix="/v1", tags=["Annif"])


class Vocabulary(BaseModel):
    """A scheme, as Annif describes one."""

    vocab_id: str
    languages: list[str]
    size: int
    loaded: bool = True


class Project(BaseModel):
    """A scheme's tagger, as Annif describes one."""

    project_id: str
    name: str
    language: str
    backend: dict[str, str] = {"backend_id": "kg"}
    vocab: Vocabulary
    vocab_language: str
    is_trained: bool
    modification_time: datetime | None


class Document(BaseModel):
    """One text of a batch."""

    text: str = Field(max_length=LONGEST_TEXT)
    document_id: str | None = None


class Given(BaseModel):
    """A subject that a person gave."""

    uri: str


class IndexedDocument(Document):
    """A text to learn from."""

    subjects: list[Given]


class Limits(BaseModel):
    """Which suggestions a client wants."""

    limit: int = Field(10, ge=0, le=10_000)
    threshold: float = Field(0, ge=0, le=1)
    language: str | None = None


class Question(Limits):
    """A text to suggest subjects for."""

    text: str = Field(max_length=LONGEST_TEXT)


class Subject(BaseModel):
    """One suggestion."""

    uri: str
    label: str
    notation: str | None
    score: float


class Answer(BaseModel):
    """The suggestions for one text."""

    results: list[Subject]


class BatchAnswer(Answer):
    """The suggestions for one text of a batch."""

    document_id: str | None


@router.get("/")
def about(request: Request) -> dict[str, str]:
    return {"title": "kg, speaking the Annif REST API", "version": request.app.version}


@router.get("/projects")
def projects(view: Current) -> dict[str, list[Project]]:
    """List the projects: `kg` suggests from every scheme, and each scheme is a project too."""
    return {"projects": [project(view, id) for id in schemes.by_name(view)]}


@router.get("/vocabs")
def vocabularies(view: Current) -> dict[str, list[Vocabulary]]:
    return {"vocabs": [each.vocab for each in projects(view)["projects"]]}


@router.get("/projects/{project_id}")
def project(view: Current, project_id: str) -> Project:
    scheme, trained = schemes.named(view, project_id), schemes.trained_at(view)
    (language, *others), size = schemes.languages(view, scheme), len(schemes.members(view, scheme))
    return Project(
        project_id=project_id,
        name=f"kg: {scheme or 'every scheme'}",
        language=language,
        vocab=Vocabulary(vocab_id=project_id, languages=[language, *others], size=size),
        vocab_language=language,
        is_trained=bool(trained),
        modification_time=trained,
    )


@router.post("/projects/{project_id}/suggest")
def suggest(view: Current, project_id: str, question: Annotated[Question, Form()]) -> Answer:
    [answer] = suggest_batch(view, project_id, [Document(text=question.text)], question)
    return Answer(results=answer.results)


@router.post("/projects/{project_id}/suggest-batch")
def suggest_batch(
    view: Current,
    project_id: str,
    documents: Annotated[list[Document], Body(embed=True, max_length=_LARGEST_BATCH)],
    limits: Annotated[Limits, Query()],
) -> list[BatchAnswer]:
    scheme, texts = schemes.named(view, project_id), [each.text for each in documents]
    found = schemes.suggest(view, scheme, texts, limits.limit, limits.threshold, limits.language)
    return [
        BatchAnswer(
            document_id=document.document_id,
            results=[Subject(uri=u, label=n, notation=m, score=s) for u, n, m, s in own],
        )
        for document, own in zip(documents, found, strict=True)
    ]


@router.post("/projects/{project_id}/learn", status_code=204)
def learn(
    desk: Permitted,
    view: Current,
    project_id: str,
    documents: Annotated[list[IndexedDocument], Body(max_length=_LARGEST_LESSON)],
) -> None:
    """Make each text a reviewed record. This needs `kg serve --edit` and its token."""
    from kg.api import review

    schemes.named(view, project_id)
    view.states["tag"].check_readable(required=True, warn=False)
    lessons = [(each.text, [subject.uri for subject in each.subjects]) for each in documents]
    with view.tagger_turn:
        review.learn(view.workspace, lessons, f"{desk.batch}-annif")
