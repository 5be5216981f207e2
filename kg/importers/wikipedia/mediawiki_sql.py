"""Wikipedia's SQL tables, joined on disk. The dumps are tokenised, never executed."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby

from kg.importers.records import Item, Note, Page, Skipped
from kg.importers.source import MAX_RECORD, Source
from kg.importers.values import clean, unique

# The columns that kg keeps; a layout that lacks one gives NULL.
_COLUMNS = {
    "page": ("page_id", "page_namespace", "page_title", "page_is_redirect"),
    "pagelinks": ("pl_from", "pl_namespace", "pl_title", "pl_target_id"),
    "categorylinks": ("cl_from", "cl_to", "cl_target_id"),
    "linktarget": ("lt_id", "lt_namespace", "lt_title"),
    "redirect": ("rd_from", "rd_namespace", "rd_title", "rd_interwiki"),
    "page_props": ("pp_page", "pp_propname"),
}
_INDEXES = """
    CREATE INDEX a ON pagelinks (pl_from);
    CREATE INDEX b ON categorylinks (cl_from);
    CREATE INDEX c ON linktarget (lt_id);
    CREATE INDEX d ON redirect (rd_from);
    CREATE INDEX e ON page_props (pp_page);
"""
_ARTICLES = """
    SELECT page_id, page_title, page_is_redirect,
        (SELECT rd_title FROM redirect
         WHERE rd_from = page_id AND rd_namespace = 0 AND coalesce(rd_interwiki, '') = ''),
        EXISTS (SELECT 1 FROM page_props WHERE pp_page = page_id AND pp_propname = 'disambiguation')
    FROM page WHERE page_namespace = 0
"""
_LINKS = """
    SELECT coalesce(lt_title, pl_title) FROM pagelinks LEFT JOIN linktarget ON lt_id = pl_target_id
    WHERE pl_from = ? AND coalesce(lt_namespace, pl_namespace) = 0
"""
_CATEGORIES = """
    SELECT coalesce(lt_title, cl_to) FROM categorylinks LEFT JOIN linktarget ON lt_id = cl_target_id
    WHERE cl_from = ?
"""
_HIDDEN_CATEGORIES = """
    SELECT page_title FROM page JOIN page_props ON pp_page = page_id
    WHERE page_namespace = 14 AND pp_propname = 'hiddencat'
"""

_CREATE = re.compile(r"CREATE TABLE (?:IF NOT EXISTS )?`?(\w+)`?\s*(\(.*?);", re.S)
_COLUMN = re.compile(r"[(,]\s*`?([a-z]\w*)`?\s+[A-Za-z]")
_INSERT = re.compile(rb"INSERT INTO `?(\w+)`?\s*(?:\(([^()]*)\)\s*)?VALUES")
_VALUE = rb"\s*(?:_binary )?('(?:[^'\\]++|\\.|'')*+'|[\w.+-]+)\s*"
_ESCAPES = {b"0": b"\0", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a", None: b"'"}

Row = tuple[str | int | None, ...]


def main_table(sources: Sequence[Source]) -> Source:
    """Return the dump of `page`, after checking that the tables can be joined."""
    tables = {}
    for source in sources:
        head = source.head()
        if not (found := _CREATE.findall(head)):
            raise source.error("it has no CREATE TABLE to give the order of its columns")
        if not any(name in _COLUMNS for name, _ in found):
            raise source.error(f"it holds the table {found[0][0]}; kg reads {', '.join(_COLUMNS)}")
        for name, body in found:
            if name == "page" or f"INSERT INTO {name}" in head.replace("`", ""):
                tables[name] = source, _COLUMN.findall(body)
            elif name == "linktarget":
                tables[name] = source, []
    for name, (source, columns) in tables.items():
        by_id = name.endswith("links") and not {"pl_title", "cl_to"} & {*columns}
        missing = [t for t in ("page", "linktarget")[: 1 + by_id] if t not in tables]
        if missing and columns:
            files = " and ".join(f"…-{table}.sql.gz" for table in missing)
            raise source.error(
                f"its ids mean nothing alone. Import it with {files} of the same dump"
            )
    return tables["page"][0] if "page" in tables else sources[0]


def read(*sources: Source) -> Iterator[Item]:
    # An unnamed database lives in a temporary file, with a small cache.
    with closing(sqlite3.connect("")) as db:
        try:
            yield from _load(db, sources)
            yield from _pages(db)
        except sqlite3.OperationalError as error:
            cause = f"joining its tables failed ({error}); point TMPDIR at a disk with more room"
            raise sources[0].error(cause) from error


def rows(source: Source) -> Iterator[tuple[str, Row | Skipped]]:
    """Yield each row with its table's name. Rows share the INSERT's line or have one each."""
    layouts: dict[str, list[str]] = {}
    statement, table, inserting = "", "", False
    with source.binary() as stream:
        for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD), b""), 1):
            if max(len(line), len(statement)) >= MAX_RECORD:
                raise source.too_large(f"line {number}")
            position, line = 0, line.strip()
            if statement or b"CREATE TABLE" in line[:20]:
                statement += line.decode("latin-1") + "\n"
                if line.endswith(b";"):
                    layouts |= {t: _COLUMN.findall(body) for t, body in _CREATE.findall(statement)}
                    statement = ""
            elif insert := _INSERT.match(line):
                table, position, inserting = insert[1].decode(), insert.end(), True
                names = re.findall(r"\w+", (insert[2] or b"").decode("latin-1")) or layouts.get(
                    table, []
                )
                shape = re.compile(rb"[\s,]*\(" + b",".join([_VALUE] * len(names)) + rb"\)", re.S)
                groups = [names.index(c) + 1 if c in names else 0 for c in _COLUMNS.get(table, ())]
            if inserting and table in _COLUMNS:
                while row := shape.match(line, position):
                    yield table, tuple([_value(row[g]) if g else None for g in groups])
                    position = row.end()
                if line[position:].strip(b" ,;"):
                    reason = f"from character {position + 1} on, its rows do not fit `{table}`"
                    yield table, Skipped(f"line {number}", reason)
            inserting = inserting and not line.endswith(b";")
    if inserting:
        raise source.error("it is cut short in the middle of an INSERT; fetch it again")


def _value(token: bytes) -> str | int | None:
    if token.isdigit():
        return int(token[:18])
    if not token.startswith(b"'"):
        return None
    text = token[1:-1]
    if b"'" in text or b"\\" in text:
        text = re.sub(rb"(?s)\\(.)|''", lambda found: _ESCAPES.get(found[1], found[1]), text)
    return text.decode(errors="replace")


def _load(db: sqlite3.Connection, sources: Sequence[Source]) -> Iterator[Skipped]:
    for table, columns in _COLUMNS.items():
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
    for source in sources:
        for (table, bad), run in groupby(rows(source), lambda r: (r[0], isinstance(r[1], Skipped))):
            if bad:
                yield from (row for _, row in run if isinstance(row, Skipped))
            else:
                marks = ", ".join("?" * len(_COLUMNS[table]))
                db.executemany(
                    f"INSERT INTO {table} VALUES ({marks})",
                    (r for _, r in run if isinstance(r, tuple)),
                )
    db.executescript(_INDEXES)


def _pages(db: sqlite3.Connection) -> Iterator[Item]:
    hidden = {name for (name,) in db.execute(_HIDDEN_CATEGORIES)}
    articles = lost = 0
    for id, name, is_redirect, target, disambiguation in db.execute(_ARTICLES):
        articles += 1
        if target:
            yield Page(_title(name), redirect=_title(target))
        elif is_redirect:
            lost += 1
        elif disambiguation:
            yield Page(_title(name), disambiguation=True)
        else:
            yield Page(
                _title(name),
                types=unique(
                    _title(c) for (c,) in db.execute(_CATEGORIES, [id]) if c not in hidden
                ),
                links=unique(_title(link) for (link,) in db.execute(_LINKS, [id]) if link != name),
            )
    if not articles:
        yield Note("The tables have no rows about articles.", excuses_emptiness=True)
    if lost:
        yield Note(f"{lost:,} redirects lead to no article in …-redirect.sql.gz, or it is missing.")


def _title(name: str | None) -> str:
    return clean(str(name or "").replace("_", " "))
