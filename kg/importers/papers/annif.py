"""Annif's vocabulary TSV and its corpora: TSV, JSON Lines and folders of texts."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from kg.importers.identifiers import concept_id, paper_ids
from kg.importers.json_files import Json, dig, listed
from kg.importers.records import MESH, Concept, Item, Paper, Skipped, Subject
from kg.importers.small_tables import split_line
from kg.importers.source import Source
from kg.importers.values import clean, unique

URI = r"(?:<\w+:[^<>\s]+>|(?:https?://|urn:)[^<>\s]+)"
_URIS = re.compile(rf"(?:(?>{URI}) ?)+")
_TITLE_LENGTH = 500


def format_of(source: Source, lines: list[str]) -> str | None:
    """Tell the format from the shape of most lines, since these files have no header."""
    delimiter = _delimiter(lines)
    rows = [_by_shape(_cells(line, delimiter)) for line in lines]
    shaped = [uris for uris, texts in rows if uris and texts]
    if len(shaped) <= len(rows) / 2 and not (rows[0][0] and rows[0][1]):
        return None
    leads = sum(bool(re.match(rf'\s*"?{URI}', line)) for line in lines) >= len(shaped) / 2
    if any(len(uris) > 1 for uris in shaped):
        return "annif-corpus"
    if leads:
        return "annif-vocab"
    words = sum(len(texts[0].split()) for _, texts in rows if texts)
    if len({uris[0] for uris in shaped}) == len(shaped) >= 10 and words < 3 * len(shaped):
        raise source.error(
            "it may be a vocabulary with its labels first, or a corpus of very short texts. "
            "Choose with --format annif-vocab or --format annif-corpus"
        )
    return "annif-corpus"


def read_vocabulary(source: Source) -> Iterator[Item]:
    for number, cells in _rows(source):
        uris, texts = _by_shape(cells)
        if uris and texts:
            yield concept(uris[0], texts[0], "".join(texts[1:2]))
        else:
            yield Skipped(f"line {number}", "it is not a URI, a tab and a label")


def read_corpus(source: Source) -> Iterator[Item]:
    for number, cells in _rows(source):
        uris, texts = _by_shape(cells)
        # A document may have no subjects, but the first line alone is more likely a heading.
        if texts and (uris or (len(cells) > 1 and len(texts) == 1 and number > 1)):
            yield document(texts[0], (Subject(concept_id(uri)) for uri in uris))
        else:
            yield Skipped(f"line {number}", "it is not a text, a tab and subject URIs")


def paper(record: Json) -> Paper:
    subjects = (
        Subject(concept_id(clean(each.get("uri"))), clean(each.get("label")))
        for each in listed(record.get("subjects"))
    )
    text = f"{clean(dig(record, 'metadata', 'title'))}\n{record.get('text') or ''}"
    if not clean(text):
        raise ValueError("it has no text")
    return document(text, subjects, clean(record.get("document_id")))


def read_folder(*sources: Source) -> Iterator[Item]:
    """Read each x.txt as a document, with the subjects in x.tsv or else x.key."""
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
    """Make a paper whose title is the first line or, if that is long, its first sentence."""
    title, _, rest = text.strip().partition("\n")
    if len(title) > _TITLE_LENGTH:
        stop = re.search(r"[.?!¤] ", title[:_TITLE_LENGTH])
        cut = stop.end() if stop else title.rfind(" ", 0, _TITLE_LENGTH) + 1 or _TITLE_LENGTH
        title, rest = title[:cut], f"{title[cut:]} {rest}"
    return Paper(paper_ids(id=id), clean(title), clean(rest), subjects=unique(subjects))


def _subject(cells: list[str]) -> Subject:
    if re.fullmatch(URI, cells[0]):
        return Subject(concept_id(cells[0]), cells[1] if len(cells) > 1 else "")
    return Subject(name=cells[0])


def _by_shape(cells: list[str]) -> tuple[list[str], list[str]]:
    """Return the URIs and the texts of a row."""
    uris, texts = [], []
    for cell in filter(None, cells):
        if _URIS.fullmatch(cell):
            uris += re.findall(URI, cell)
        else:
            texts.append(cell)
    return uris, texts


def _delimiter(lines: list[str]) -> str:
    """Find the delimiter, which is no tab if a spreadsheet has saved the file again."""
    return max(
        "\t;,", key=lambda mark: sum(bool(_by_shape(_cells(line, mark))[0]) for line in lines)
    )


def _cells(line: str, delimiter: str) -> list[str]:
    """Split a line. Quotes are plain text in Annif's TSV, unless every cell has them."""
    if delimiter != "\t" or ('"\t"' in line and line.startswith('"')):
        return [*map(clean, split_line(line, delimiter))]
    return [*map(clean, line.split("\t"))]


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    delimiter = _delimiter(source.head().split("\n")[:50])
    for number, line in enumerate(source.lines(), 1):
        if any(cells := _cells(line, delimiter)):
            yield number, cells
