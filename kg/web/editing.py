"""One run of `kg serve --edit`, and the check that every write must pass."""

import secrets
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from threading import Lock
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request

from kg.api.corrections import new_batch

T = TypeVar("T")


class Sitting:
    """Its corrections make one batch."""

    def __init__(self) -> None:
        self.token, self.batch = secrets.token_urlsafe(24), new_batch()
        self._lock = Lock()
        self._kept: dict[str, tuple[object, Any]] = {}

    def keep(self, name: str, mark: object, make: Callable[[], T]) -> T:
        """For as long as `mark` stays, unlike a view, which every correction ends."""
        with self._lock:
            if name not in self._kept or self._kept[name][0] != mark:
                self._kept[name] = mark, make()
            return self._kept[name][1]


def _sitting(request: Request) -> Sitting:
    if (sitting := request.app.state.sitting) is None:
        raise HTTPException(HTTPStatus.FORBIDDEN, "This server only reads. Run `kg serve --edit`.")
    return sitting


def _permitted(request: Request, sitting: Annotated[Sitting, Depends(_sitting)]) -> Sitting:
    """The token is no cookie, which a browser would also send to every other port of the host."""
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
    if not secrets.compare_digest(token, sitting.token.encode()):
        raise HTTPException(
            HTTPStatus.FORBIDDEN, "To edit, open the address that `kg serve --edit` printed."
        )
    return sitting


AtDesk = Annotated[Sitting, Depends(_sitting)]
Permitted = Annotated[Sitting, Depends(_permitted)]
