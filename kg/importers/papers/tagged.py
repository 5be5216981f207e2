"""Records made of tagged lines, as in RIS, MEDLINE and Web of Science's plain text."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from kg.importers.papers.columns import Leftovers
from kg.importers.records import Item, Note, Paper, Skipped
from kg.importers.source import MAX_RECORD, Source


class Tags(defaultdict[str, list[str]]):
    """The values of each tag. The lines of a wrapped value are joined by newlines."""

    def __init__(self, entries: list[tuple[str, list[str]]]) -> None:
        super().__init__(list)
        self.in_order = [(tag, "\n".join(lines).strip()) for tag, lines in entries]
        for tag, value in self.in_order:
            self[tag].append(value)


def read_tagged(
    source: Source,
    line_shape: str,
    first: str,
    last: str | None,
    convert: Callable[[Tags], Paper],
    used: Collection[str] = (),
) -> Iterator[Item]:
    """Read records that run from the tag `first` to the tag `last` or to the next `first`.

    Where the tags have no order, `first` lists several that a record has only once. When one comes
    again, the next record began at the last blank line.

    If `used` lists the tags that `convert` reads, a note names the others.
    """
    leftovers = Leftovers("Tags", {*used, *source.options.columns.values()})
    for number, tags, closed in _records(source, re.compile(line_shape), first, last):
        for tag, value in tags.in_order if used else ():
            leftovers.see(tag, value)
        try:
            yield convert(tags)
        except ValueError as error:
            yield Skipped(f"line {number}", str(error))
        if not closed:
            yield Note(
                f"The record at line {number} has no {last} line: the file may be cut short."
            )
    yield from leftovers.notes()


def chosen_fields(tags: Tags, source: Source) -> dict[str, str]:
    """Return what `--column FIELD=TAG` takes from a record."""
    chosen = source.options.columns.items()
    return {field: "\n".join(tags[tag]) for field, tag in chosen if tags[tag]}


def first_of(tags: Tags, *names: str) -> str:
    return next((value for name in names for value in tags[name] if value.strip()), "")


def _records(
    source: Source, shape: re.Pattern[str], first: str, last: str | None
) -> Iterator[tuple[int, Tags, bool]]:
    entries: list[tuple[int, str, list[str]]] = []  # each with its line
    seen: dict[str, int] = {}  # the line of each of the record's unique tags
    unique, blank, size = first.split(), 0, 0

    def take(before: int, closed: bool = True) -> tuple[int, Tags, bool]:
        own = [entry for entry in entries if entry[0] < before]
        del entries[: len(own)]
        return own[0][0], Tags([(tag, lines) for _, tag, lines in own]), closed

    for number, line in enumerate(source.lines(), 1):
        found = shape.fullmatch(line.replace("\xa0", " ").rstrip())
        tag = found[1] if found else None
        if entries and tag and (tag in seen or tag == last):
            is_unordered = len(unique) > 1 and blank > seen[tag]
            yield take(blank if is_unordered else number)
            seen, size = {tag: at for at, tag, _ in entries if tag in unique}, 0
        if tag in unique:
            seen[tag] = number
        elif not (entries or (tag and len(unique) > 1)):
            continue
        if found:
            entries.append((number, found[1], [found[2] or ""]))
        elif line.strip():
            entries[-1][2].append(line.strip())
        else:
            blank = number
        if (size := size + len(line)) > MAX_RECORD:
            raise source.too_large(f"the record at line {entries[0][0]}")
    if entries:
        yield take(entries[-1][0] + 1, last is None)
