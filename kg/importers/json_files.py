"""The objects in a JSON file, whether it has one a line, an array, or pages of an API's replies."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from kg.importers.parquet import parquet_rows
from kg.importers.records import Item, Skipped
from kg.importers.source import Source

Json = dict[str, Any]

# Where services put the records of a reply.
_ENVELOPES = (
    *("results", "message", "items", "data", "papers", "works", "records", "entities"),
    *("resultList", "result", "hits", "hit"),
)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]|//.*)*+")
_decode = msgspec.json.Decoder().decode
# Slower, but takes the NaN and raw control characters that scripts write.
_lenient = json.JSONDecoder(strict=False)


def read_objects(source: Source, convert: Callable[[Json], Item | None]) -> Iterator[Item]:
    for line, position, value in objects(source):
        if isinstance(value, dict):
            try:
                if item := convert(value):
                    yield item
                continue
            except ValueError as error:
                reason = str(error)
            except (AttributeError, TypeError, LookupError):
                reason = "a field does not have the shape that this format gives it"
        else:
            reason = value.reason if isinstance(value, Skipped) else "it is not a JSON object"
        yield Skipped(f"line {line}, record {position}" if position else f"line {line}", reason)


def objects(source: Source) -> Iterator[tuple[int, int, Any]]:
    """Yield each record with its line and, inside an envelope, its position."""
    if source.head_bytes().startswith(b"PAR1"):  # OpenAlex's snapshot has a twin in Parquet
        yield from ((row, 0, value) for row, value in enumerate(parquet_rows(source), 1))
        return
    try:
        for line, value in _by_line(source) if _has_lines(source) else _by_document(source):
            if (records := _unwrap(value)) is None:
                yield line, 0, value
            else:
                yield from ((line, place, record) for place, record in enumerate(records, 1))
    except RecursionError as error:
        raise source.error("it is nested too deeply") from error


def dig(value: Any, *keys: str | int) -> Any:
    """Follow a path of keys and indexes; None where it ends early."""
    for key in keys:
        try:
            value = value[key]
        except (LookupError, TypeError):
            return None
    return value


def listed(value: Any) -> list[Any]:
    """Return a list without nulls. Converters write a list of one as just its item."""
    if isinstance(value, list):
        return [item for item in value if item is not None]
    return [value] if value and value == value else []


def _unwrap(value: Any) -> list[Any] | None:
    if isinstance(value, list):
        return [record for item in value for record in _unwrap_or_keep(item)]
    if not isinstance(value, dict) or "title" in value:
        return None
    for key in _ENVELOPES:
        inner = value.get(key)
        if key == "entities" and isinstance(inner, dict):
            return list(inner.values())
        if isinstance(inner, list | dict):
            return _unwrap_or_keep(inner)
    return None


def _unwrap_or_keep(value: Any) -> list[Any]:
    records = _unwrap(value)
    return [value] if records is None else records


def _has_lines(source: Source) -> bool:
    """Tell whether each line holds a record, as it also does in Wikidata's huge arrays."""
    lines = [
        line.rstrip() for line in source.head().split("\n") if line.strip()[:2] not in ("", "//")
    ]
    if lines[:1] == ["["]:
        return len(lines) > 1 and lines[1].startswith('{"type":') and "}" in lines[1]
    if not lines or lines[0].lstrip().startswith("[") or lines[0].endswith(("{", "[")):
        return False
    if len(lines) == 1:
        return True
    # The first line of JSON Lines may be the broken one.
    return any(re.fullmatch(r"\{.*\},?", line) for line in [lines[0].strip(), *lines[1:4]]) or (
        lines[1].startswith('{"')
    )


def _by_line(source: Source) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(source.lines(), 1):
        try:
            yield number, _decode(line)
        except ValueError:
            line = line.strip().removesuffix(",")
            if line not in ("", "[", "]") and not line.startswith("//"):
                try:
                    yield number, _lenient.decode(line)
                except ValueError as error:
                    cause = getattr(error, "msg", error)
                    yield number, Skipped("", f"it is not valid JSON ({cause})")


def _by_document(source: Source) -> Iterator[tuple[int, Any]]:
    """Decode the items of outer arrays one by one, to know their lines and to hold only one."""
    text = source.whole_text()
    position = counted = 0
    line, in_array = 1, False
    while (position := _skip(text, position)) < len(text):
        if text[position] == ("]" if in_array else "["):
            position, in_array = position + 1, not in_array
            continue
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = _lenient.raw_decode(text, position)
        except ValueError as error:
            raise source.error(f"it is not valid JSON ({error})") from error
        yield line, value
    if in_array:
        raise source.error("it is cut short: its JSON array never closes")


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position
