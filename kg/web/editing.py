"""Keeps the reviewers of one `kg serve --edit` apart, and checks every write."""

import re
import secrets
import time
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from threading import Lock
from typing import Annotated, Any, NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit

from fastapi import Depends, HTTPException, Request

from kg.api.corrections import Editor, new_batch

T = TypeVar("T")


COOKIE = "kg-reviewer"
_HELD_SECONDS = 15 * 60


class Hold(NamedTuple):
    """The record that a reviewer has open."""

    paper: str = ""
    offset: int = 0
    name: str = ""
    until: float = 0


class Desk:
    """The token of one run of the server, and what its reviewers have open."""

    def __init__(self) -> None:
        self.token, self.batch = secrets.token_urlsafe(24), new_batch()
        self.holds: dict[str, Hold] = {}  # by the reviewer's batch
        self.queue_turn, self._lock = Lock(), Lock()
        self._kept: dict[str, tuple[object, Any]] = {}

    def hold(self, editor: Editor, paper: str, offset: int) -> None:
        until = time.monotonic() + _HELD_SECONDS
        self.holds[editor.batch] = Hold(paper, offset, editor.name, until)

    def taken(self, editor: Editor) -> dict[str, str]:
        """Return the records that the other reviewers have open, each with the reviewer's name."""
        self.holds = {batch: h for batch, h in self.holds.items() if h.until > time.monotonic()}
        return {h.paper: h.name for batch, h in self.holds.items() if batch != editor.batch}

    def keep(self, name: str, mark: object, make: Callable[[], T]) -> T:
        """Keep a value while `mark` stays. A view would not do, since every correction ends it."""
        with self._lock:
            if name not in self._kept or self._kept[name][0] != mark:
                self._kept[name] = mark, make()
            return self._kept[name][1]


def _desk(request: Request) -> Desk:
    if (desk := request.app.state.desk) is None:
        raise HTTPException(HTTPStatus.FORBIDDEN, "This server only reads. Run `kg serve --edit`.")
    return desk


def _permitted(request: Request, desk: Annotated[Desk, Depends(_desk)]) -> Desk:
    """Check the site and the token, which is no cookie: a browser sends those to every port."""
    headers = request.headers
    is_own = headers.get("sec-fetch-site", "same-origin") in ("same-origin", "none")
    if "sec-fetch-site" not in headers and "origin" in headers:
        is_own = urlsplit(headers["origin"]).netloc == headers["host"]
    if not is_own:
        raise HTTPException(HTTPStatus.FORBIDDEN, "Another site may not change the graph.")
    scheme, _, given = headers.get("authorization", "").partition(" ")
    token = given.encode()
    if scheme.lower() == "basic":  # which Annif's clients can put in the address
        with suppress(ValueError):
            token = b64decode(given).partition(b":")[2]
    if not secrets.compare_digest(token, desk.token.encode()):
        raise HTTPException(
            HTTPStatus.FORBIDDEN, "To edit, open the address that `kg serve --edit` printed."
        )
    return desk


def _editor(request: Request, desk: Annotated[Desk, Depends(_desk)]) -> Editor:
    """Tell the reviewers apart by a cookie, which gives no rights. Each has a batch."""
    browser = request.cookies.get(COOKIE, "")
    request.state.browser = (
        browser if re.fullmatch("[0-9a-f]{8}", browser) else secrets.token_hex(4)
    )
    name = " ".join(unquote(request.cookies.get("kg-name", "")).split())[:60]
    seen = request.headers.get("kg-seen", "")
    if request.method == "POST" and browser != request.state.browser:  # a program, with no cookies
        return Editor(name, desk.batch)
    return Editor(
        name or f"reviewer {request.state.browser[:4]}",
        f"{desk.batch}-{request.state.browser}",
        int(seen) if re.fullmatch("[0-9]{1,9}", seen) else None,
    )


Reviewer = Annotated[Editor, Depends(_editor)]
AtDesk = Annotated[Desk, Depends(_desk)]
Permitted = Annotated[Desk, Depends(_permitted)]
