"""The small process that stops an idle server. It works in the server's folder."""

import sys
import time
from pathlib import Path

import psutil

from kg.graph import idling, processes


def watch(server: psutil.Process, seconds: float) -> None:
    while idling.wait_until_idle(server, seconds):
        if not Path("conf").exists():  # the workspace has been deleted
            processes.end([*server.children(recursive=True), server], cleanly=False)
            return
        from kg.graph.server import ManagedServer

        managed = ManagedServer(Path.cwd())
        with managed.lock():  # under which a command marks the server as used
            is_idle = time.time() - idling.last_used() > seconds
            if is_idle and processes.is_alive(server) and not processes.has_clients(server):
                managed.stop()


if __name__ == "__main__":
    watch(psutil.Process(int(sys.argv[1])), float(sys.argv[2]))
