"""The Neo4j server that kg manages for a workspace."""

import hashlib
import logging
import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from string import Template
from typing import NamedTuple

import psutil
from filelock import FileLock

from kg.errors import ServerError
from kg.graph import class_archive, idling, memory, privacy, processes
from kg.support.drafts import drafted
from kg.support.progress import step

USER = "neo4j"
HOST = "127.0.0.1"
JAVA_FLAGS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dfile.encoding=UTF-8",
    "-XX:+ExitOnOutOfMemoryError",
)
SETTINGS = Path(__file__).with_name("neo4j.conf")
START_ATTEMPTS = 3
SLOW_START_SECONDS = 45
_HASH_ROUNDS = 1024
_STORED_PER_IMPORTED = 5  # bytes

log = logging.getLogger(__name__)


class Ports(NamedTuple):
    """Where the server listens."""

    bolt: int
    http: int

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt}"

    @property
    def browser(self) -> str:
        return f"http://{HOST}:{self.http}/browser/?connectURL=bolt://{USER}@{HOST}:{self.bolt}"


class ManagedServer:
    """Starts and stops Neo4j, with all its files in one folder."""

    user = USER

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.password_file = folder / "password"
        self._settings_file = folder / "conf" / "neo4j.conf"
        self._output_file = folder / "logs" / "output.log"
        self._log_file = folder / "logs" / "neo4j.log"
        self._home_argument = f"--home-dir={folder}"
        self._coming_mb = 0
        self._serving: psutil.Process | None = None

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

    def process(self) -> psutil.Process | None:
        return next(iter(processes.working_in(self.folder)), None)

    def has_ended(self) -> bool:
        """Tell whether the process that `start` last returned from is gone."""
        return bool(self._serving and not processes.is_alive(self._serving))

    def ports(self) -> Ports | None:
        """Return the ports of the last start."""
        if not self._settings_file.exists():
            return None
        found = re.findall(r"listen_address=.*:(\d+)", self._settings_file.read_text())
        return Ports(*map(int, found)) if len(found) == len(Ports._fields) else None

    def expect(self, file_bytes: int) -> bool:
        """Prepare for an import, and tell if the running server is tuned for too small a graph."""
        self._coming_mb = _STORED_PER_IMPORTED * file_bytes // 2**20
        with suppress(psutil.NoSuchProcess):
            if self._graph_mb() >= memory.SMALL_GRAPH_MB and (process := self.process()):
                is_small = set(memory.SMALL_FLAGS) <= set(process.cmdline())
                return is_small and not (self.folder / idling.KEPT).exists()
        return False

    def stop_if_unused(self) -> None:
        with self.lock():
            if (process := self.process()) and not processes.has_clients(process):
                self.stop()

    def start(self, after_failure: bool = False, keep: bool = False) -> Ports:
        """Return once the server listens, starting it if need be. With `keep`, it never idles."""
        with self.lock(), ExitStack() as on_leaving:
            minutes = 0 if keep else idling.idle_minutes()
            on_leaving.callback(self._mark_used)
            if keep:
                (self.folder / idling.KEPT).touch()
            process, ports = self.process(), self.ports()
            # A failed server is killed: stopping, it would write on after the tear in its log.
            if process and ports and not after_failure and self._has_its_files(process):
                if self._wait(process, ports):
                    return ports
            elif process:
                processes.end(processes.working_in(self.folder), cleanly=False)
            if not keep:
                (self.folder / idling.KEPT).unlink(missing_ok=True)
            for _ in range(START_ATTEMPTS):
                ports = _free_ports(ports)
                with step("Starting Neo4j"):
                    process = self._launch(ports, after_failure, keep)
                    if minutes:
                        idling.start_watching(self.folder, process, minutes)
                    if self._wait(process, ports):
                        end = (
                            f"it has been idle for {minutes:g} minutes"
                            if minutes
                            else "`kg db stop`"
                        )
                        log.info("Started Neo4j. It runs until %s.", end)
                        return ports
                if "already in use" not in self._logged():
                    break
            raise ServerError(f"Neo4j did not start: {self._cause()} See {self._log_file.parent}.")

    def stop(self) -> bool:
        """Stop the server cleanly, and tell whether it was running."""
        if not (running := processes.working_in(self.folder)):
            return False
        from kg.graph import stop_record

        with step("Stopping Neo4j"):
            if (is_whole := self._has_its_files(running[0])) and (ports := self.ports()):
                stop_record.write(self.folder, running[0], ports.uri, USER, self.password)
            processes.end(running, cleanly=is_whole)
        return True

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Keep every other command from starting the server meanwhile."""
        with self.lock():
            self.stop()
            yield

    def lock(self) -> FileLock:
        names = {entry.name for entry in self.folder.glob("[!.]*")}
        # Before its first start, the folder holds at most a restored database.
        is_unused = names <= {"data"} and not (self.folder / "data/databases/system").exists()
        if not (is_unused or self.password_file.exists() or (self.folder / "start.lock").exists()):
            raise ServerError(
                f"{self.folder} holds files that are not kg's. Name another folder with --home."
            )
        privacy.seal(self.folder)
        return FileLock(self.folder / "start.lock")

    def _mark_used(self) -> None:
        with suppress(OSError):  # the disk may be full
            (self.folder / idling.USED).touch()

    def _graph_mb(self) -> int:
        stored = 0
        for file in (self.folder / "data" / "databases" / "neo4j").glob("*.db*"):
            with suppress(OSError):
                stored += file.stat().st_size
        return stored // 2**20 + self._coming_mb

    def _launch(self, ports: Ports, after_failure: bool, keep: bool) -> psutil.Process:
        from kg.graph import install

        heap_mb, page_cache_mb = memory.heap_and_page_cache()
        template = Template(SETTINGS.read_text())
        for folder in ("conf", "logs"):
            (self.folder / folder).mkdir(exist_ok=True)
        self._settings_file.write_text(
            template.substitute(
                ports._asdict(),
                page_cache_mb=page_cache_mb,
                refuse_torn_log=str(not after_failure).lower(),
            )
        )
        jars, program = install.neo4j_jars(), install.java()
        # The class path is too long for a command line on Windows.
        class_path = os.pathsep.join(map(str, jars)).replace("\\", "\\\\").replace('"', '\\"')
        (self.folder / "conf" / "class-path").write_text(f'-cp "{class_path}"\n')
        java = [
            str(program),
            *JAVA_FLAGS,
            # One that is started by hand cannot be restarted to suit a large import.
            *memory.jvm_flags(heap_mb, max(self._graph_mb(), keep * memory.SMALL_GRAPH_MB)),
            *class_archive.jvm_flags(install.version_of(program), jars),
            "@conf/class-path",
        ]
        if not self.password_file.exists():
            self._set_password()
        self._log_file.unlink(missing_ok=True)
        main = processes.MAIN_CLASS
        with self._output_file.open("wb") as output:
            return psutil.Popen(
                [*java, main, self._home_argument, f"--config-dir={self._settings_file.parent}"],
                # The page cache lies outside the heap, so its huge pages come from the C library.
                env={"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1", **os.environ},
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **processes.detached(),
            )

    def _set_password(self) -> None:
        """Write what `neo4j-admin dbms set-initial-password` would, without starting a JVM."""
        # The system database holds only the old password, and Neo4j makes it anew.
        for folder in ("databases/system", "transactions/system", "dbms"):
            shutil.rmtree(self.folder / "data" / folder, ignore_errors=True)
        password, salt = secrets.token_hex(16), secrets.token_bytes(32)
        digest = salt + password.encode()
        for _ in range(_HASH_ROUNDS):
            digest = hashlib.sha256(digest).digest()
        (self.folder / "data" / "dbms").mkdir(parents=True)
        account = f"{USER}:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n"
        (self.folder / "data" / "dbms" / "auth.ini").write_bytes(account.encode())
        with drafted(self.password_file) as draft:
            draft.touch(mode=0o600)
            draft.write_text(password + "\n")

    def _wait(self, process: psutil.Process, ports: Ports) -> bool:
        """Wait while the process lives: recovery after a crash has no time limit."""
        slow_after = time.monotonic() + SLOW_START_SECONDS
        while processes.is_alive(process) or self.process():
            # Its own sockets, so that the password never goes to a stranger on the port.
            for each in processes.working_in(self.folder) if _is_open(ports.http) else ():
                if set(ports) <= processes.listening_ports(each):
                    self._serving = each
                    return True
            if time.monotonic() > slow_after:
                log.info("Neo4j is still starting. After a crash it first replays its log.")
                slow_after = float("inf")
            time.sleep(0.1)
        return False

    def _has_its_files(self, process: psutil.Process) -> bool:
        """Tell whether its files are in place. If not, a clean stop writes where they were."""
        with suppress(psutil.NoSuchProcess):
            return self._home_argument in process.cmdline() and self.password_file.exists()
        return False

    def _logged(self) -> str:
        files = (self._output_file, self._log_file)
        return "\n".join(file.read_text(errors="replace") for file in files if file.exists())

    def _cause(self) -> str:
        causes = re.findall(r"(?:Caused by:|ERROR|Error) +(.+)", self._logged())
        return causes[-1].rstrip(".") + "." if causes else "it gave no reason."


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _free_ports(preferred: Ports | None) -> Ports:
    """Choose last time's ports where they are free, so that a bookmark keeps working."""
    chosen = []
    with ExitStack() as held:
        for port in preferred or Ports(0, 0):
            try:
                listener = socket.create_server((HOST, port))
            except OSError:
                listener = socket.create_server((HOST, 0))
            chosen.append(held.enter_context(listener).getsockname()[1])
    return Ports(*chosen)
