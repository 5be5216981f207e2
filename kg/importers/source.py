"""A file or zip member as a stream of bytes, text or lines, within the stated limits."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any, AnyStr

from msgspec import Struct

from kg.errors import InputError

MAX_RECORD = 64 * 2**20  # a line, a cell or an XML record
MAX_DOCUMENT = 2**30  # what must be held whole: a JSON document, a workbook
MAX_DEPTH = 200
MAX_EXPANSION = 500  # applies once a file has expanded beyond MAX_RECORD
HEAD_SIZE = 2**17
WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}  # a zip with one of these is a document

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["'](?!utf-?16)([\w.-]+)""", re.I)


class ReadOptions(Struct):
    """What the user said about how to read the files."""

    format: str | None = None
    language: str = "en"
    columns: dict[str, str] = {}  # kg's field -> the user's header
    encoding: str = "utf-8"  # of text that is not UTF-8 and does not state its own


class NothingToImportError(InputError):
    """A known kind of file that holds nothing for kg. In a folder it is passed over."""


@dataclass(frozen=True)
class Source:
    """A file, or a member of an archive."""

    path: Path
    options: ReadOptions
    member: str = ""
    archive: zipfile.ZipFile | None = None  # shared by its members, which may be thousands

    @property
    def name(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    def error(self, cause: str) -> InputError:
        return InputError(f"Cannot read {self.name}: {cause}.")

    @contextmanager
    def binary(self) -> Iterator[io.BufferedReader]:
        """Open the decompressed bytes. A fault in reading them becomes an InputError."""
        try:
            with ExitStack() as stack:
                raw: Any
                if self.archive:
                    entry = self.archive.getinfo(self.member)
                    if entry.flag_bits & 1:
                        raise self.error("it is encrypted; unpack it first")
                    size = entry.compress_size
                    self.check_expansion(entry.file_size, size)
                    raw = stack.enter_context(self.archive.open(entry))
                else:
                    raw, size = stack.enter_context(self.path.open("rb")), self.path.stat().st_size
                stream = raw
                for magic, decompress in _DECOMPRESSORS.items():
                    if raw.peek(8).startswith(magic):
                        stream = stack.enter_context(decompress(raw))
                        stream = _Metered(stream, lambda: min(raw.tell(), size), self)
                        stream = io.BufferedReader(stream, 2**16)
                        break
                yield stream
        except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            raise self.error(f"it is cut short or damaged ({error}); fetch it again") from error
        except (OSError, NotImplementedError) as error:
            raise self.error(getattr(error, "strerror", None) or str(error)) from error

    def check_expansion(self, expanded: int, packed: int) -> None:
        if expanded > max(MAX_RECORD, MAX_EXPANSION * packed):
            raise self.error(f"it expands more than {MAX_EXPANSION}-fold, past kg's limit")

    def head_bytes(self) -> bytes:
        with self.binary() as stream:
            return stream.read(HEAD_SIZE)

    def head(self) -> str:
        """Return the opening text, to tell the format by. The reader reports bad bytes."""
        with self.text(errors="replace") as stream:
            return stream.read(HEAD_SIZE)

    @contextmanager
    def text(self, errors: str = "strict") -> Iterator[IO[str]]:
        with self.binary() as stream:
            encoding = _stated_encoding(stream.peek(200)) or self._unstated_encoding
            try:
                encoding = codecs.lookup(encoding).name
                text = io.TextIOWrapper(stream, encoding, errors)
            except LookupError as error:
                raise self.error(f"there is no text encoding called {encoding!r}") from error
            try:
                yield text
            except UnicodeDecodeError as error:
                near = error.object[max(0, error.start - 20) : error.end + 10]
                raise self.error(
                    f"it is not {encoding.removesuffix('-sig').upper()} text near "
                    f"{near.decode('ascii', 'replace')!r}. Save it as UTF-8, or name its encoding, "
                    "such as --encoding cp1252 for a file from Excel on Windows"
                ) from error

    @cached_property
    def _unstated_encoding(self) -> str:
        """Return `--encoding`, unless this is a UTF-8 file beside the ones that it is for."""
        if self.options.encoding == "utf-8":
            return "utf-8"
        with self.binary() as stream:
            blocks = iter(partial(stream.read, 2**20), b"")
            sample = next(
                (block for block in blocks if not block.isascii()), b"\xff"
            ) + stream.read(4)
        try:
            codecs.utf_8_decode(sample)
        except UnicodeDecodeError:
            return self.options.encoding
        return "utf-8"

    def lines(self) -> Iterator[str]:
        with self.text() as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD), ""), 1):
                if len(line) == MAX_RECORD:
                    raise self.too_large(f"line {number}")
                # Exports joined with `cat` have a byte-order mark at each seam.
                yield line.removeprefix("\ufeff")

    def in_memory(self) -> io.BytesIO:
        with self.binary() as stream:
            return io.BytesIO(b"".join(self.blocks(stream)))

    def whole_text(self) -> str:
        with self.text() as stream:
            return "".join(self.blocks(stream))

    def blocks(self, stream: IO[AnyStr]) -> Iterator[AnyStr]:
        """Yield all of a stream that must be held whole, up to the limit."""
        size = 0
        while block := stream.read(2**20):
            if (size := size + len(block)) > MAX_DOCUMENT:
                raise self.too_large("the document", MAX_DOCUMENT)
            yield block

    def too_large(self, what: str, limit: int = MAX_RECORD) -> InputError:
        return self.error(f"{what} is larger than kg's limit of {limit // 2**20:,} MiB")


def _stated_encoding(start: bytes) -> str | None:
    if start.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    declared = _XML_ENCODING.match(start)
    return declared[1].decode() if declared else None


class _Metered(io.RawIOBase):
    """Stops a decompression bomb as it unfolds."""

    def __init__(self, stream: IO[bytes], consumed: Callable[[], int], source: Source) -> None:
        self.stream, self.consumed, self.source, self.produced = stream, consumed, source, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(min(len(buffer), 2**20))
        buffer[: len(data)] = data
        self.produced += len(data)
        self.source.check_expansion(self.produced, self.consumed())
        return len(data)
