"""Tells when nothing has used a server that was started on demand for a while."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from kg.errors import InputError
from kg.graph import processes

USED, KEPT = "last-used", "started-by-hand"  # files in the server's folder
_MINUTES = 15
_LONGEST_SLEEP = 5


def idle_minutes() -> float:
    """Return how long a server may be idle. With 0 it is never stopped."""
    setting = os.environ.get("KG_IDLE_MINUTES") or _MINUTES
    try:
        return max(0, float(setting))
    except ValueError:
        raise InputError(f"KG_IDLE_MINUTES must be a number, not {setting!r}.") from None


def start_watching(folder: Path, server: psutil.Process, minutes: float) -> None:
    subprocess.Popen(
        [sys.executable, "-m", "kg.graph.watcher", str(server.pid), str(60 * minutes)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **processes.detached(),
    )


def wait_until_idle(server: psutil.Process, seconds: float) -> bool:
    """Return False if it ends or is kept first. Paths are relative, to follow a renamed folder."""
    busy_at = time.time()
    while processes.is_alive(server) and not Path(KEPT).exists():
        if processes.has_clients(server):
            busy_at = time.time()
        if time.time() - max(busy_at, last_used()) > seconds:
            return True
        time.sleep(min(_LONGEST_SLEEP, seconds / 4))
    return False


def last_used() -> float:
    return Path(USED).stat().st_mtime if Path(USED).exists() else 0
