"""Finds, watches and ends the processes of a managed server.

There is no pid file to go stale: they are the Neo4j processes that work in the server's folder.
That holds after the folder is renamed, and when `java` is a launcher that forks the JVM.
"""

import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
# Windows has no SIGTERM, but the JVM shuts down cleanly on Ctrl-C in its console.
_PRESS_CTRL_C = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
windows.SetConsoleCtrlHandler(None, True)
sys.exit(not (windows.AttachConsole(int(sys.argv[1])) and windows.GenerateConsoleCtrlEvent(0, 0)))
"""


def detached() -> dict[str, Any]:
    """Return the arguments of Popen that keep the user's Ctrl-C from a process."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NO_WINDOW}  # a console of its own
    return {"start_new_session": True}


def working_in(folder: Path) -> list[psutil.Process]:
    """Return the Neo4j processes that work in a folder: the JVM first, then any launchers."""
    me, found = psutil.Process().username(), {}
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_mine = MAIN_CLASS in process.cmdline() and process.username() == me
            if is_mine and Path(process.cwd()) == folder.resolve():
                found[process] = len(process.parents())
    return sorted(found, key=lambda process: -found[process])


def listening_ports(process: psutil.Process) -> set[int]:
    with suppress(psutil.NoSuchProcess):
        sockets = process.net_connections("tcp")
        return {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN}
    return set()


def has_clients(process: psutil.Process) -> bool:
    """Tell whether anything is connected, such as a command, the explorer or Neo4j Browser."""
    with suppress(psutil.NoSuchProcess):
        family = (process, *process.children(recursive=True))
        sockets = (socket for each in family for socket in each.net_connections("tcp"))
        return any(socket.status == psutil.CONN_ESTABLISHED for socket in sockets)
    return False


def is_alive(process: psutil.Process) -> bool:
    # The first thread of a dying JVM is a zombie while others still hold the store's lock.
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    return False


def end(processes: Iterable[psutil.Process], cleanly: bool) -> None:
    """End the processes one after the other, and wait for each."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if not cleanly:
                process.kill()
            elif not (sys.platform == "win32" and _press_ctrl_c(process)):
                process.terminate()
        while is_alive(process):
            time.sleep(0.1)


def _press_ctrl_c(process: psutil.Process) -> bool:
    command = [sys.executable, "-c", _PRESS_CTRL_C, str(process.pid)]
    return subprocess.run(command, **detached()).returncode == 0
