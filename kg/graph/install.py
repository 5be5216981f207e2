"""Fetches Neo4j Community, and a Java if none fits, once per user."""

import asyncio
import hashlib
import logging
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from filelock import FileLock

from kg.errors import ServerError
from kg.support.caches import cache_folder
from kg.support.drafts import drafted
from kg.support.progress import step, track

if TYPE_CHECKING:
    import httpx

NEO4J_VERSION = "5.26.30"
SUPPORTED_JAVA = range(17, 22)
# The runtime class path of org.neo4j:neo4j and org.neo4j.client:neo4j-browser, as Maven paths.
JAR_LIST = Path(__file__).with_name("jars.sha256")
_CONNECTIONS = 8

log = logging.getLogger(__name__)


def neo4j_jars() -> list[Path]:
    """Return the class path, verified. A jar that is missing or damaged is fetched again."""
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = os.environ.get("KG_MAVEN_URL") or MAVEN_CENTRAL_URL
    checksums = {path: sha for sha, path in map(str.split, JAR_LIST.read_text().splitlines())}
    folder = cache_folder() / f"neo4j-{NEO4J_VERSION}"
    with FileLock(cache_folder() / "neo4j.lock"):
        if not folder.exists():
            log.info("Installing Neo4j Community %s (150 MB, once) in %s", NEO4J_VERSION, folder)
        return fetch_verified(repository, checksums, folder)


def fetch_verified(repository: str, checksums: dict[str, str], folder: Path) -> list[Path]:
    """Return the files with these Maven paths and checksums, downloading those that are missing."""
    folder.mkdir(exist_ok=True)
    jars = [_Jar(path, folder / Path(path).name, sha) for path, sha in checksums.items()]
    if missing := [jar for jar in jars if not jar.is_whole()]:
        import httpx

        from kg.importers.fetch.client import FetchError, patiently

        groups = [missing[n : n + _CONNECTIONS] for n in range(0, len(missing), _CONNECTIONS)]
        try:
            with (
                httpx.Client(base_url=repository, timeout=60, follow_redirects=True) as client,
                ThreadPoolExecutor(_CONNECTIONS) as pool,
            ):

                def fetch(group: list[_Jar]) -> None:
                    list(pool.map(partial(_Jar.fetch, client=client), group))

                # A group at a time, so that all connections rest when the server asks for that.
                for group in track(groups, "Downloading Neo4j"):
                    patiently(partial(fetch, group))
        except (FetchError, OSError, httpx.InvalidURL) as error:
            raise ServerError(
                f"Neo4j could not be downloaded ({error.__cause__ or error}). Mend that and run "
                "the command again: whole files are kept. KG_MAVEN_URL names a mirror."
            ) from error
    return [jar.file for jar in jars]


class _Jar(NamedTuple):
    """One of Neo4j's files: its path in the repository, its place here, and its checksum."""

    path: str
    file: Path
    sha256: str

    def is_whole(self) -> bool:
        return self.file.exists() and self._matches(self.file.read_bytes())

    def fetch(self, client: "httpx.Client") -> None:
        from kg.importers.fetch.client import FetchError, answer_of, raise_if_busy

        if self.is_whole():
            return
        raise_if_busy(response := client.get(self.path))
        if not response.is_success:
            raise FetchError(answer_of(response))
        if not self._matches(response.content):
            raise FetchError(f"{self.file.name} came with the wrong checksum")
        with drafted(self.file) as draft:
            draft.write_bytes(response.content)

    def _matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256


def java() -> Path:
    """Return the machine's own Java if Neo4j supports it, else one that kg installs."""
    java_home = os.environ.get("JAVA_HOME")
    for search_path in (java_home and str(Path(java_home, "bin")), None):
        if (found := shutil.which("java", path=search_path)) and _is_supported(found):
            return Path(found)
    prefix = cache_folder() / "openjdk-21"
    program = prefix / ("Library/lib/jvm/bin/java.exe" if os.name == "nt" else "lib/jvm/bin/java")
    complete = prefix / ".complete"
    with FileLock(cache_folder() / "java.lock"):
        if not (complete.exists() and _is_supported(str(program))):
            log.info("No Java 17 or 21 was found. Installing OpenJDK 21 (once) in %s", prefix)
            shutil.rmtree(prefix, ignore_errors=True)
            _install_java(prefix)
            complete.touch()
    return program


def _is_supported(program: str) -> bool:
    try:
        answer = subprocess.run([program, "-version"], capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb'version "(\d+)', answer.stderr)
    return version is not None and int(version[1]) in SUPPORTED_JAVA


def _install_java(prefix: Path) -> None:
    import rattler

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"], ["openjdk 21.*"], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, prefix, show_progress=False)

    try:
        with step("Installing Java"):
            asyncio.run(install())
    except Exception as error:  # rattler's errors have no base class of their own
        raise ServerError(
            f"Java could not be installed ({error}). Check the connection and run the command "
            "again, or install Java 17 or 21 and set JAVA_HOME."
        ) from error
