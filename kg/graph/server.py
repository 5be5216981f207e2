"""The Neo4j server that kg manages for a workspace.

There is no pid file to go stale: the server is the process whose command line names its folder.
"""

import logging
import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from string import Template
from typing import NamedTuple

import psutil
from filelock import FileLock

from kg.errors import InputError, ServerError
from kg.support.progress import step

USER = "neo4j"
HOST = "127.0.0.1"
JAVA_FLAGS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dfile.encoding=UTF-8",
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",
)
START_ATTEMPTS = 3
SLOW_START_SECONDS = 45

log = logging.getLogger(__name__)


class Ports(NamedTuple):
    bolt: int
    http: int

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt}"

    @property
    def browser(self) -> str:
        return f"http://{HOST}:{self.http}/browser/?connectURL=bolt://{USER}@{HOST}:{self.bolt}"


class ManagedServer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.password_file = folder / "password"
        self._settings_file = folder / "conf" / "neo4j.conf"
        self._output_file = folder / "logs" / "output.log"
        self._log_file = folder / "logs" / "neo4j.log"
        self._home_argument = f"--home-dir={folder}"

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

    def process(self) -> psutil.Process | None:
        me = psutil.Process().username()
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if self._home_argument in process.cmdline() and process.username() == me:
                    return process
        return None

    def ports(self) -> Ports | None:
        """The ports of the last start."""
        if not self._settings_file.exists():
            return None
        found = re.findall(r"listen_address=.*:(\d+)", self._settings_file.read_text())
        return Ports(*map(int, found)) if len(found) == len(Ports._fields) else None

    def start(self, after_failure: bool = False) -> Ports:
        """Return once the server listens, starting it if need be."""
        with self._lock():
            process, ports = self.process(), self.ports()
            if process and ports and self.password_file.exists():
                if self._wait(process, ports):
                    return ports
            elif process:
                # Its files were deleted under it; a clean stop could write among the new ones.
                process.kill()
                _wait_for_exit(process)
            for _ in range(START_ATTEMPTS):
                ports = _free_ports(ports)
                with step("Starting Neo4j"):
                    if self._wait(self._launch(ports, after_failure), ports):
                        log.info("Started Neo4j. It runs until `kg db stop`.")
                        return ports
                if "already in use" not in self._logged():
                    break
            raise ServerError(f"Neo4j did not start: {self._cause()} See {self._log_file.parent}.")

    def stop(self) -> bool:
        """Stop the server cleanly. False if it was not running."""
        if not (process := self.process()):
            return False
        with step("Stopping Neo4j"), suppress(psutil.NoSuchProcess):
            process.terminate()
            _wait_for_exit(process)
        return True

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Keep every other command from starting the server meanwhile."""
        with self._lock():
            self.stop()
            yield

    def _lock(self) -> FileLock:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.folder / "start.lock")

    def _launch(self, ports: Ports, after_failure: bool) -> psutil.Process:
        from kg.graph import install

        heap_mb, page_cache_mb = _memory()
        template = Template(Path(__file__).with_name("neo4j.conf").read_text())
        for folder in ("conf", "logs"):
            (self.folder / folder).mkdir(exist_ok=True)
        # The password must not follow a project folder into version control.
        (self.folder / ".gitignore").write_text("*\n")
        self._settings_file.write_text(
            template.substitute(
                ports._asdict(),
                page_cache_mb=page_cache_mb,
                refuse_torn_log=str(not after_failure).lower(),
            )
        )
        class_path = os.pathsep.join(map(str, install.neo4j_jars()))
        java = [
            str(install.java()),
            *JAVA_FLAGS,
            *_heap_flags(heap_mb),
            self._argument_file("class-path", ["-cp", class_path]),
        ]
        if not self.password_file.exists():
            self._set_password(java)
        self._log_file.unlink(missing_ok=True)
        main = "org.neo4j.server.CommunityEntryPoint"
        with self._output_file.open("wb") as output:
            return psutil.Popen(
                [*java, main, self._home_argument, f"--config-dir={self._settings_file.parent}"],
                # The page cache lies outside the heap, so its huge pages come from the C library.
                env={"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1", **os.environ},
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def _set_password(self, java: list[str]) -> None:
        # The system database holds only the old password, and Neo4j makes it anew.
        for folder in ("databases/system", "transactions/system", "dbms"):
            shutil.rmtree(self.folder / "data" / folder, ignore_errors=True)
        password = secrets.token_hex(16)
        command = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password]
        result = subprocess.run(
            # A file keeps the password out of the process list.
            [*java, self._argument_file("set-password", command)],
            env={
                **os.environ,
                "NEO4J_HOME": str(self.folder),
                "NEO4J_CONF": str(self.folder / "conf"),
            },
            cwd=self.folder,
            capture_output=True,
            text=True,
            errors="replace",
        )
        (self.folder / "conf" / "set-password").unlink()
        if result.returncode:
            output = (result.stderr + result.stdout).replace(password, "…")
            raise ServerError(f"Neo4j could not be set up: {output.strip()[:400]}")
        draft = self.password_file.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(password + "\n")
        draft.replace(self.password_file)

    def _argument_file(self, name: str, arguments: Iterable[str]) -> str:
        quoted = (argument.replace("\\", "\\\\").replace('"', '\\"') for argument in arguments)
        (self.folder / "conf" / name).write_text("".join(f'"{text}"\n' for text in quoted))
        return f"@conf/{name}"

    def _wait(self, process: psutil.Process, ports: Ports) -> bool:
        """Wait while the process lives: recovery after a crash has no time limit."""
        slow_after = time.monotonic() + SLOW_START_SECONDS
        with suppress(psutil.NoSuchProcess):
            while _is_alive(process):
                # Its own sockets, so that the password never goes to a stranger on the port.
                sockets = process.net_connections("tcp")
                if set(ports) <= {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN}:
                    return True
                if time.monotonic() > slow_after:
                    log.info("Neo4j is still starting. After a crash it first replays its log.")
                    slow_after = float("inf")
                time.sleep(0.1)
        return False

    def _logged(self) -> str:
        files = (self._output_file, self._log_file)
        return "\n".join(file.read_text(errors="replace") for file in files if file.exists())

    def _cause(self) -> str:
        causes = re.findall(r"(?:Caused by:|ERROR|Error) +(.+)", self._logged())
        return causes[-1].rstrip(".") + "." if causes else "it gave no reason."


def _is_alive(process: psutil.Process) -> bool:
    # The first thread of a dying JVM is a zombie while others still hold the store's lock.
    return process.is_running() and (
        process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    )


def _wait_for_exit(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        while _is_alive(process):
            time.sleep(0.1)


def _free_ports(preferred: Ports | None) -> Ports:
    """The same ports as last time where they are free, so that a bookmark keeps working."""
    chosen = []
    with ExitStack() as held:
        for port in preferred or Ports(0, 0):
            try:
                listener = socket.create_server((HOST, port))
            except OSError:
                listener = socket.create_server((HOST, 0))
            chosen.append(held.enter_context(listener).getsockname()[1])
    return Ports(*chosen)


def _memory() -> tuple[int, int]:
    """Megabytes of heap and of page cache: a third of the machine, leaving the rest to Python."""
    total_mb = min(max(psutil.virtual_memory().total // 2**20 // 3, 1024), 16 * 1024)
    if setting := os.environ.get("KG_SERVER_MEMORY_GB"):
        if not setting.isdecimal() or int(setting) < 1:
            raise InputError(f"KG_SERVER_MEMORY_GB must be a whole number, not {setting!r}.")
        total_mb = int(setting) * 1024
    heap_mb = max(total_mb // 2, min(total_mb * 3 // 5, 2048))
    return heap_mb, total_mb - heap_mb


def _heap_flags(heap_mb: int) -> list[str]:
    """A batch should die young, and a graph's scattered reads gain much from huge pages."""
    young_mb = max(heap_mb // 2, heap_mb - 1024)
    flags = [f"-Xms{heap_mb}m", f"-Xmx{heap_mb}m", f"-Xmn{young_mb}m", "-XX:MinSurvivorRatio=8"]
    return [*flags, "-XX:+UseTransparentHugePages"] if psutil.LINUX else flags
