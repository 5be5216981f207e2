"""Annif's vocabulary TSV and its corpora: TSV, JSON Lines and folders of texts."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from kg.importers.identifiers import concept_id, paper_ids
from kg.importers.json_files import Json, dig, listed, read_objects
from kg.importers.records import MESH, Concept, Item, Paper, Skipped, Subject
from kg.importers.source import Source
from kg.importers.values import clean, unique

URI = r"(?:<[^<>\s]+>|(?:https?://|urn:)[^<>\s]+)"
_TITLE_LENGTH = 500


def read_vocabulary(source: Source) -> Iterator[Item]:
    for number, cells in _rows(source):
        uri, label, notation = [*cells, "", ""][:3]
        if re.fullmatch(URI, uri) and label:
            yield concept(uri, label, notation)
        else:
            yield Skipped(f"line {number}", "it is not a URI, a tab and a label")


def read_corpus(source: Source) -> Iterator[Item]:
    for number, cells in _rows(source):
        if len(cells) < 2 or not cells[0]:
            yield Skipped(f"line {number}", "it is not a text, a tab and subject URIs")
        else:
            yield document(cells[0], subjects_by_uri(" ".join(cells[1:])))


def read_json(source: Source) -> Iterator[Item]:
    def convert(record: Json) -> Paper:
        subjects = (
            Subject(concept_id(clean(each.get("uri"))), clean(each.get("label")))
            for each in listed(record.get("subjects"))
        )
        text = f"{clean(dig(record, 'metadata', 'title'))}\n{record.get('text') or ''}"
        if not clean(text):
            raise ValueError("it has no text")
        return document(text, subjects, clean(record.get("document_id")))

    return read_objects(source, convert)


def read_folder(*sources: Source) -> Iterator[Item]:
    """Each x.txt is a document; x.tsv, or else x.key, lists its subjects."""
    files = {(path.stem, path.suffix.lower()): s for s in sources for path in [PurePath(s.name)]}
    for (stem, suffix), source in files.items():
        if suffix != ".txt":
            continue
        key = files.get((stem, ".tsv")) or files.get((stem, ".key"))
        subjects = [_subject(cells) for _, cells in _rows(key)] if key else []
        if (text := source.whole_text()).strip():
            # Stems alone would collide between a train and a test folder.
            yield document(text, subjects, f"{PurePath(source.name).parent.name}/{stem}")
        else:
            yield Skipped(f"{stem}.txt", "it is empty")


def concept(uri: str, label: str, notation: str) -> Concept:
    id = concept_id(uri)
    scheme = MESH if id.startswith(MESH) else None
    return Concept(id, label, scheme, notations=(notation,) if notation else None)


def document(text: str, subjects: Iterable[Subject], id: str = "") -> Paper:
    """The first line serves as the title or, if it is long, its first sentence."""
    title, _, rest = text.strip().partition("\n")
    if len(title) > _TITLE_LENGTH:
        stop = re.search(r"[.?!¤] ", title[:_TITLE_LENGTH])
        cut = stop.end() if stop else title.rfind(" ", 0, _TITLE_LENGTH) + 1 or _TITLE_LENGTH
        title, rest = title[:cut], f"{title[cut:]} {rest}"
    return Paper(paper_ids(id=id), clean(title), clean(rest), subjects=unique(subjects))


def subjects_by_uri(text: str) -> list[Subject]:
    return [Subject(concept_id(uri)) for uri in text.replace("><", "> <").split()]


def _subject(cells: list[str]) -> Subject:
    if re.fullmatch(URI, cells[0]):
        return Subject(concept_id(cells[0]), cells[1] if len(cells) > 1 else "")
    return Subject(name=cells[0])


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Quotes are plain text in Annif's TSV."""
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield number, [clean(cell) for cell in line.split("\t")]
