"""Annif's REST API, so that cataloguing clients can ask kg for subjects unchanged."""

import re
from collections import Counter
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Body, Form, Query, Request
from pydantic import BaseModel, Field

from kg.analysis.view import GraphView
from kg.errors import InputError, NotFoundError
from kg.graph.subgraph import read_language
from kg.web.editing import Permitted
from kg.web.explorer import Current
from kg.web.routes import LONGEST_TEXT, ask_tagger

EVERY_SCHEME = "kg"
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
    """The project `kg` suggests from every scheme, and each scheme is a project too."""
    return {"projects": [project(view, id) for id in _schemes(view)]}


@router.get("/vocabs")
def vocabularies(view: Current) -> dict[str, list[Vocabulary]]:
    return {"vocabs": [each.vocab for each in projects(view)["projects"]]}


@router.get("/projects/{project_id}")
def project(view: Current, project_id: str) -> Project:
    scheme = _scheme(view, project_id)
    language, *others = _languages(view, scheme)
    schemes = view.tree.concepts.schemes
    size = schemes.count(scheme) if scheme else len(schemes)
    trained = view.has_run("tag")
    written = view.workspace.model_dir("tag").stat().st_mtime if trained else None
    return Project(
        project_id=project_id,
        name=f"kg: {scheme or 'every scheme'}",
        language=language,
        vocab=Vocabulary(vocab_id=project_id, languages=[language, *others], size=size),
        vocab_language=language,
        is_trained=trained,
        modification_time=datetime.fromtimestamp(written, UTC) if written else None,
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
    scheme, language = _scheme(view, project_id), limits.language or view.language
    if limits.language and language not in (known := _languages(view, scheme)):
        raise InputError(f"The labels are in {', '.join(known)}, not in {language!r}.")
    answers = [BatchAnswer(document_id=each.document_id, results=[]) for each in documents]
    asked = [place for place, each in enumerate(documents) if each.text.strip() and limits.limit]
    if asked:
        texts = [documents[place].text for place in asked]
        rows = ask_tagger(view, "suggest", texts, limits.limit, limits.threshold, scheme, language)
        marks = view.keep("notations", lambda: _notations(view))
        for row in rows.itertuples():
            answers[asked[row.paper]].results.append(
                Subject(
                    uri=row.concept,
                    label=row.name,
                    notation=marks.get(row.concept),
                    score=row.score,
                )
            )
    return answers


@router.post("/projects/{project_id}/learn", status_code=204)
def learn(
    desk: Permitted,
    view: Current,
    project_id: str,
    documents: Annotated[list[IndexedDocument], Body(max_length=_LARGEST_LESSON)],
) -> None:
    """Needs `kg serve --edit` and its token. Each text becomes a reviewed record."""
    from kg.api import review

    _scheme(view, project_id)
    view.states["tag"].check_readable(required=True, warn=False)
    lessons = [(each.text, [subject.uri for subject in each.subjects]) for each in documents]
    with view.tagger_turn:
        review.learn(view.workspace, lessons, f"{desk.batch}-annif")


def project_name(scheme: str) -> str:
    """The last telling word of its URI: `stw` for http://zbw.eu/stw."""
    words = re.findall(r"[a-z][a-z0-9-]*", re.sub(r"\.\w+(\.gz)?$", "", scheme.lower()))
    telling = [word for word in words if word not in ("descriptor", "scheme", "concept", "v")]
    return telling[-1] if telling else "vocabulary"


def _schemes(view: GraphView) -> dict[str, str | None]:
    found: dict[str, str | None] = {EVERY_SCHEME: None}
    taken = Counter(found.keys())
    for scheme in sorted(set(view.tree.concepts.schemes)):
        name = project_name(scheme)
        taken[name] += 1
        found[name if taken[name] == 1 else f"{name}_{taken[name]}"] = scheme
    return found


def _scheme(view: GraphView, project_id: str) -> str | None:
    schemes = _schemes(view)
    if project_id not in schemes:
        raise NotFoundError(f"Project '{project_id}' not found. There are: {', '.join(schemes)}.")
    return schemes[project_id]


def _languages(view: GraphView, scheme: str | None) -> list[str]:
    """That of the names comes first."""

    def count() -> list[str]:
        concepts, usual = view.tree.concepts, view.language or read_language(view.graph)
        own = {place for place, name in enumerate(concepts.schemes) if scheme in (name, None)}
        named = Counter(concepts.languages.get(place, usual) for place in own)
        translated = sorted(
            code for code, some in concepts.translations.items() if own & some.keys()
        )
        return [*dict.fromkeys([*(code for code, _ in named.most_common()), *translated])] or [
            usual
        ]

    return view.keep(f"languages of {scheme}", count)


def _notations(view: GraphView) -> dict[str, str]:
    return {row["id"]: row["notations"][0] for row in view.graph.read("hierarchy/notations")}
