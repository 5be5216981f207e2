"""Hands a librarian's MARC records back with new subjects."""

import logging
import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import BinaryIO
from xml.parsers.expat import ExpatError

from kg.corrections.records import read_corrections
from kg.errors import InputError, NotFoundError
from kg.exports import marc
from kg.exports.editions import Edition
from kg.exports.files import destination
from kg.graph.subgraph import Concepts, read_concepts
from kg.importers.inputs import Input, ReadOptions, find_inputs
from kg.importers.records import Paper, Skipped
from kg.importers.source import MAX_DOCUMENT
from kg.ingest.papers import find_papers
from kg.text.countries import country_code
from kg.text.languages import language_of
from kg.workspace import Workspace

_WRITERS = {"marc": marc.enrich_binary, "marcxml": marc.enrich_xml}
_BATCH = 5000

Tags = dict[int, list[tuple[str, float | None]]]  # by place in the file; no score if a person's

log = logging.getLogger(__name__)


def export_marc(
    workspace: Workspace,
    path: str | Path,
    stream: BinaryIO | str | Path | None,
    limit: int = 10,
    threshold: float = 0,
    scheme: str | None = None,
    source_code: str = "",
    language: str | None = None,
    keep_headings: bool = False,
) -> None:
    """Write the file's records to a stream or a file, each with up to `limit` tags as subjects.

    A record that is not in the graph gets the saved model's suggestions. The concepts are
    those of `scheme`, else of the imported vocabularies, else all. What a person accepted is
    always written, as theirs. Headings are in `language`, else in that of each record.
    Deprecated headings and old labels are replaced, or with `keep_headings` only reported.
    """
    if not re.fullmatch(r"[\w./-]*", source_code, re.ASCII):
        raise InputError(f"A source code is a short word such as gnd, not {source_code!r}.")
    path = Path(path).expanduser()
    output = Path(stream).expanduser() if isinstance(stream, str | Path) else None
    if output and output.exists() and path.exists() and output.samefile(path):
        raise InputError("Write to another file, so that your records stay as they are.")
    given, data = _read(path)
    records = [item for item in given.read() if isinstance(item, Paper | Skipped)]
    papers = {place: item for place, item in enumerate(records) if isinstance(item, Paper)}
    if not papers:
        raise InputError(f"{path} holds no bibliographic record that kg can read.")
    for item in [item for item in records if isinstance(item, Skipped)][:10]:
        log.warning("Left %s as it was: %s.", item.place, item.reason)
    with workspace.reading("tag") as graph:
        concepts = read_concepts(graph)
        wanted = _wanted(concepts, scheme)
        tags = _tags(workspace, papers)
        places = {row["id"] for row in graph.read("export/places")}
        edition = Edition(graph, keep_headings)
    headings: dict[int, list[marc.Heading]] = {place: [] for place in papers}
    labels = cache(lambda code: concepts.in_language(code).names)
    for place, paper in papers.items():
        names = labels(language or language_of(paper.title, paper.abstract, paper.language))
        subjects = [now for own in paper.subjects for now in (own, *edition.index.resolve(own))]
        held = {key.casefold() for subject in subjects for key in (subject.id, subject.name)}
        for id, score in tags.get(place, ()):
            if score is None or (
                id in wanted and score >= threshold and len(headings[place]) < limit
            ):
                name, own = names[concepts.position[id]], concepts.names[concepts.position[id]]
                if held.isdisjoint(map(str.casefold, (id, name, own))):
                    is_place = id in places or bool(country_code(own))
                    headings[place].append(marc.Heading(id, name, score, source_code, is_place))
    try:
        of_records = map(headings.get, range(len(records)))
        parts = list(_WRITERS[given.format](data, of_records, edition.renewed))
    except (ExpatError, ValueError) as error:
        raise InputError(f"Cannot add to {path} ({error}). Save it as UTF-8 MARC 21.") from error
    with (
        destination(output) if isinstance(stream, str | Path | None) else nullcontext(stream) as out
    ):
        out.writelines(parts)
    edition.report()
    enriched = sum(map(bool, headings.values()))
    log.info("%s of %s records have subjects from kg.", f"{enriched:,}", f"{len(records):,}")


def _read(path: Path) -> tuple[Input, bytes]:
    given, *others = find_inputs([path], ReadOptions())
    if others or given.format not in _WRITERS:
        raise InputError(f"{path} is not one file of MARC 21 or MARCXML records.")
    with given.sources[0].binary() as file:
        data = file.read(MAX_DOCUMENT)
    if len(data) == MAX_DOCUMENT:
        raise given.sources[0].too_large("the file", MAX_DOCUMENT)
    return given, data


def _wanted(concepts: Concepts, scheme: str | None) -> set[str]:
    if scheme and scheme not in concepts.schemes:
        known = ", ".join(sorted(set(concepts.schemes)))
        raise NotFoundError(f"There is no scheme {scheme!r}. There are: {known}.")
    kinds: Sequence[str] = concepts.schemes if scheme else concepts.sources
    wanted = scheme or ("vocabulary" if "vocabulary" in kinds else None)
    return {id for id, kind in zip(concepts.ids, kinds, strict=True) if wanted in (kind, None)}


def _tags(workspace: Workspace, papers: dict[int, Paper]) -> Tags:
    tags: Tags = {}
    accepted = read_corrections(workspace.graph).accepted_tags
    for start in range(0, len(papers), _BATCH):
        places = list(papers)[start : start + _BATCH]
        ids = find_papers(workspace.graph, [papers[place] for place in places])
        stored = {r["id"]: r["tags"] for r in workspace.graph.read("export/new_subjects", ids=ids)}
        for place, id in zip(places, ids, strict=True):
            if id:
                own = [(c, None if (id, c) in accepted else score) for c, score in stored[id]]
                tags[place] = sorted(own, key=lambda tag: tag[1] is not None)
    if unknown := [place for place in papers if place not in tags]:
        from kg.api.tagging import suggest
        from kg.stages.tagging.features import Text

        texts = [Text.of_record(papers[place]) for place in unknown]
        for row in suggest(workspace, texts).itertuples():
            tags.setdefault(unknown[row.paper], []).append((row.concept, row.score))
    return tags
