"""Listens, and serves the explorer until interrupted."""

import ipaddress
import socket
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from threading import Thread

import psutil
import uvicorn

from kg.api import answers
from kg.errors import InputError, KgError
from kg.web.app import create_app
from kg.workspace import Workspace

USUAL_PORT = 8474


class Server(uvicorn.Server):
    """Binds at once, so that `address` is known, and a taken port is told, before `run`."""

    def __init__(
        self,
        workspace: Workspace,
        host: str = "127.0.0.1",
        port: int | None = None,
        names: Sequence[str] = (),
        language: str | None = None,
        edit: bool = False,
    ) -> None:
        workspace.connect(create=False)
        if wrong := [name for name in names if set("*/") & set(name)]:
            raise InputError(f"Give a plain host name, such as kg.example.org, not {wrong[0]!r}.")
        self.socket = _listen(host, port)
        # asyncio sets this only on sockets of its own making. Without it, answers wait 40 ms.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound, port = self.socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_private = address.is_loopback
        shown = "localhost" if address.is_unspecified else _bracketed(host)
        self.address = f"http://{shown}:{port}/"
        names = [*names, shown, *(() if self.is_private else _own_names())]
        self.app = create_app(workspace, names, language, edit)
        self.token = self.app.state.desk.token if edit else ""
        # A fragment is never sent, so it stays out of every log.
        self.first_page = f"{self.address}review#token={self.token}" if edit else self.address
        super().__init__(uvicorn.Config(self.app, log_level="warning", server_header=False))

    def serve_until_stopped(self) -> None:
        warming = Thread(target=self._warm_up, daemon=True)
        warming.start()
        with self.socket, suppress(KeyboardInterrupt):
            self.run([self.socket])
            warming.join()  # or it would connect again, after its workspace has been closed

    def _warm_up(self) -> None:
        """Work out what the first pages need. A fault is left for the page that meets it."""
        with suppress(KgError), self.app.state.exploring() as view:
            for warm in (
                answers.overview,
                partial(answers.search, q="is it warm"),
                answers.paper_map,
            ):
                if not self.should_exit:
                    warm(view)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if port is None:
            with suppress(OSError):
                return socket.create_server((host, USUAL_PORT), family=family)
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}: {error.strerror}.") from error


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _own_names() -> list[str]:
    cards = psutil.net_if_addrs().values()
    internet = (socket.AF_INET, socket.AF_INET6)
    addresses = [each.address for card in cards for each in card if each.family in internet]
    return [socket.gethostname(), *map(_bracketed, addresses)]
