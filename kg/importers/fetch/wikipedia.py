"""Save a wiki's latest dump of articles, resuming where a download broke off."""

import logging
import re
import shutil
from functools import partial
from pathlib import Path

import httpx

from kg.errors import InputError
from kg.importers.fetch.client import (
    CONTACT_VARIABLE,
    BusyError,
    FetchError,
    answer_of,
    beside,
    downloading,
    number_in,
    patiently,
    raise_if_busy,
)
from kg.support.progress import step

URL = "https://dumps.wikimedia.org"
_ADVICE = {
    403: f"Wikimedia turns away clients that name no contact: set {CONTACT_VARIABLE} to your "
    "e-mail address, or name a mirror with --url.",
    404: "Check the wiki's name.",
}

log = logging.getLogger(__name__)


def file_name(wiki: str) -> str:
    if not re.fullmatch(r"[a-z][a-z_\d]*wik[a-z]+", wiki):
        raise InputError(f"{wiki!r} is not the name of a wiki. Try simplewiki, enwiki or dewiki.")
    return f"{wiki}-latest-pages-articles.xml.bz2"


def fetch(wiki: str, file: Path, url: str, restart: bool) -> None:
    with downloading(file, url, {"Accept-Encoding": "identity"}) as client:
        if restart:
            beside(file, "part").unlink(missing_ok=True)
        elif file.exists():
            log.info("%s was fetched before. --restart fetches it anew.", file)
            return
        patiently(partial(_download, client, f"{wiki}/latest/{file_name(wiki)}", file))
        log.info("Saved %s", file)


def _download(client: httpx.Client, path: str, file: Path) -> None:
    part, version = beside(file, "part"), beside(file, "version")
    have, headers = 0, {}
    # "latest" moves on every few weeks, and halves of two dumps must never be joined.
    if part.exists() and version.exists() and (known := version.read_text("utf-8")):
        have = part.stat().st_size
        headers = {"Range": f"bytes={have}-", "If-Range": known}
    with client.stream("GET", path, headers=headers) as response:
        raise_if_busy(response)
        current = response.headers.get("Last-Modified") or response.headers.get("ETag", "")
        resumed = response.status_code == 206
        fits = response.headers.get("Content-Range", "").startswith(f"bytes {have}-")
        if response.status_code == 416 or (resumed and not (fits and have and current == known)):
            part.unlink(missing_ok=True)
            raise BusyError("the dump has changed, so the download starts over", 0)
        if not response.is_success:
            advice = _ADVICE.get(response.status_code, "")
            raise FetchError(f"{answer_of(response).rstrip('.')}. {advice}".strip())
        size = number_in(response, "Content-Length")
        if size and size > shutil.disk_usage(file.parent).free:
            raise FetchError(f"The dump needs {size / 1e9:.1f} GB. Name a roomier --output folder.")
        with part.open("ab" if resumed else "wb") as stream, step(file.name, size) as advance:
            version.write_text(current, "utf-8")
            for chunk in response.iter_raw():
                advance(stream.write(chunk))
    with part.open("rb") as stream:
        is_dump = stream.read(3) == b"BZh"
    if not is_dump:
        part.unlink()
        raise FetchError(f"{response.url} did not send a dump. Is a proxy or a login in the way?")
    part.replace(file)
    version.unlink()
