"""Turn the paths that a user gave into inputs, each of a known format."""

import logging
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from kg.errors import InputError
from kg.importers.boilerplate import without_boilerplate
from kg.importers.cleaning import cleaned
from kg.importers.detect import UnknownFormatError, detect
from kg.importers.formats import FORMATS, Holds
from kg.importers.records import Item, Paper
from kg.importers.source import WORKBOOK_PARTS, NothingToImportError, ReadOptions, Source

__all__ = ["Input", "ReadOptions", "find_inputs"]

log = logging.getLogger(__name__)

_HIDDEN = re.compile(r"(?:^|/)(?:\.[^/]|__MACOSX/|~\$)|(?:^|/)(?:Thumbs\.db|desktop\.ini)$")
_NOT_DATA = re.compile(
    r"(?:^|/)(?:readme|licen[cs]e|manifest|release_notes|(?:md5|sha\d+)sums)[^/]*$|"
    r"\.(?:md|pdf|html?|docx?|pptx?|png|jpe?g|gif|svg|py|r|ipynb|sh|log|md5|part)$",
    re.I,
)


@dataclass(frozen=True)
class Input:
    """One file, or a few that are read together, of a known format."""

    name: str
    format: str
    sources: tuple[Source, ...]

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(dict.fromkeys(source.path for source in self.sources))

    @property
    def holds(self) -> Holds:
        return FORMATS[self.format].holds

    def read(self) -> Iterator[Item]:
        items = FORMATS[self.format].reader()(*self.sources)
        if self.holds == "papers":
            items = without_boilerplate(cleaned(i) if type(i) is Paper else i for i in items)
        try:
            yield from items
        except RecursionError as error:
            raise self.sources[0].error("it is nested too deeply") from error


def find_inputs(paths: Sequence[Path], options: ReadOptions) -> list[Input]:
    """Expand folders and zips and tell every format, so that a bad file stops an import early."""
    if options.format and options.format not in FORMATS:
        raise InputError(f"There is no format {options.format!r}. Use one of {', '.join(FORMATS)}.")
    named = [Path(path).expanduser().resolve() for path in paths]
    sources = {source.name: source for path in named for source in _expand(path, options)}
    inputs = _annif_folders(sources, options)
    tables: dict[str, list[Source]] = defaultdict(list)
    for source in sources.values():
        try:
            format = options.format or detect(source)
        except NothingToImportError as error:
            if source.path in named and not source.member:
                raise
            log.warning("Passed over: %s", error)
            continue
        if format == "mediawiki-sql":
            wiki = re.match(r"\w+-(?:\d{8}|latest)(?=-)", PurePath(source.name).name)
            tables[wiki[0] if wiki else ""].append(source)
        else:
            inputs.append(Input(source.name, format, (source,)))
    for group in tables.values():
        from kg.importers.wikipedia.mediawiki_sql import main_table

        inputs.append(Input(main_table(group).name, "mediawiki-sql", tuple(group)))
    if paths and not inputs:
        raise InputError(f"There is nothing to import in {', '.join(map(str, paths))}.")
    return inputs


def _expand(path: Path, options: ReadOptions) -> Iterator[Source]:
    if path.is_dir():
        files = {str(file.relative_to(path)): file for file in path.rglob("*") if file.is_file()}
        for name in _data_files(path, list(files)):
            yield from _expand(files[name], options)
        return
    if not path.is_file():
        cause = "is not a regular file; save it to one first" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}.")
    source = Source(path, options)
    with source.binary() as stream:
        archive = None
        if stream.peek(4).startswith((b"PK\x03\x04", b"PK\x05\x06")) and stream.seekable():
            archive = zipfile.ZipFile(path)
    if archive is None or WORKBOOK_PARTS.intersection(archive.namelist()):
        yield source
    else:
        members = [name for name in archive.namelist() if not name.endswith("/")]
        yield from (Source(path, options, name, archive) for name in _data_files(path, members))


def _data_files(container: Path, names: list[str]) -> list[str]:
    visible = sorted(name for name in names if not _HIDDEN.search(PurePath(name).as_posix()))
    others = [name for name in visible if _NOT_DATA.search(PurePath(name).as_posix())]
    if others:
        more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        log.warning("Passed over in %s, as no data: %s%s", container, ", ".join(others[:3]), more)
    return sorted(set(visible) - set(others))


def _annif_folders(sources: dict[str, Source], options: ReadOptions) -> list[Input]:
    """Take out of `sources` the plain texts that lie beside lists of subjects."""
    if options.format not in (None, "annif-folder"):
        return []
    folders: dict[PurePath, list[Source]] = defaultdict(list)
    for source in sources.values():
        if PurePath(source.name).suffix.lower() == ".txt":
            folders[PurePath(source.name).parent].append(source)
    inputs = []
    for folder, texts in folders.items():
        keys = {text.name: _subject_files(text, sources) for text in texts}
        paired = [text for text in texts if keys[text.name]]
        if not options.format:
            if not paired or not _is_plain(paired[0]):
                continue
            texts = [text for text in texts if keys[text.name] or _is_plain(text)]
        group = [source for text in texts for source in (text, *keys[text.name])]
        for source in group:
            sources.pop(source.name, None)
        name = str(folder) if len(texts) > 1 else texts[0].name
        inputs.append(Input(name, "annif-folder", tuple(group)))
    return inputs


def _subject_files(text: Source, sources: dict[str, Source]) -> list[Source]:
    names = [text.name[:-4] + suffix for suffix in (".tsv", ".key")]
    return [
        sources.get(name) or Source(Path(name), text.options)
        for name in names
        if name in sources or Path(name).is_file()
    ]


def _is_plain(text: Source) -> bool:
    try:
        detect(text)
    except (UnknownFormatError, NothingToImportError):
        return True
    return False


def size_of(paths: Iterable[Path]) -> int:
    """Estimate how many bytes these files and folders hold, once they are unpacked."""
    files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    packed = (".gz", ".bz2", ".xz", ".zip", ".xlsx", ".parquet")
    return sum(file.stat().st_size * (4 if file.suffix.lower() in packed else 1) for file in files)
