"""Fetches Neo4j Community, and a Java if none fits, once per user."""

import asyncio
import hashlib
import logging
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from filelock import FileLock

from kg.errors import ServerError
from kg.importers.fetch.client import FetchError, answer_of, patiently, raise_if_busy
from kg.support.caches import cache_folder
from kg.support.drafts import drafted
from kg.support.progress import step, track

NEO4J_VERSION = "5.26.30"
SUPPORTED_JAVA = range(17, 22)
# The runtime class path of org.neo4j:neo4j and org.neo4j.client:neo4j-browser, as Maven paths.
JAR_LIST = Path(__file__).with_name("jars.sha256")
_CONNECTIONS = 8

log = logging.getLogger(__name__)


def neo4j_jars() -> list[Path]:
    """Return the class path, verified. A jar that is missing or damaged is fetched again."""
    checksums = {path: sha for sha, path in map(str.split, JAR_LIST.read_text().splitlines())}
    folder = cache_folder() / f"neo4j-{NEO4J_VERSION}"
    with FileLock(cache_folder() / "neo4j.lock"):
        if not folder.exists():
            log.info("Installing Neo4j Community %s (150 MB, once) in %s", NEO4J_VERSION, folder)
        return fetch_verified(os.environ.get("KG_MAVEN_URL", ""), checksums, folder)


def fetch_verified(mirror: str, checksums: dict[str, str], folder: Path) -> list[Path]:
    """Return the files with these Maven paths and checksums, downloading those that are missing."""
    folder.mkdir(exist_ok=True)
    jars = {path: folder / Path(path).name for path in checksums}

    def is_whole(path: str, file: Path) -> bool:
        return file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == checksums[path]

    def fetch(path: str) -> None:
        if not is_whole(path, jars[path]):  # it may have come in an earlier attempt
            raise_if_busy(response := client.get(path))
            if not response.is_success:
                raise FetchError(answer_of(response))
            with drafted(jars[path]) as draft:
                draft.write_bytes(response.content)
                if not is_whole(path, draft):
                    raise FetchError(f"{draft.name} came with the wrong checksum")

    missing = [path for path, jar in jars.items() if not is_whole(path, jar)]
    if not missing:  # then neither jgo's slow import nor a faulty proxy setting is in the way
        return list(jars.values())
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = mirror or MAVEN_CENTRAL_URL
    groups = [missing[n : n + _CONNECTIONS] for n in range(0, len(missing), _CONNECTIONS)]
    try:
        with (
            httpx.Client(base_url=repository, timeout=60, follow_redirects=True) as client,
            ThreadPoolExecutor(_CONNECTIONS) as pool,
        ):
            # A group at a time, so that all connections rest when the server asks for that.
            for group in track(groups, "Downloading Neo4j"):
                patiently(lambda: list(pool.map(fetch, group)))  # noqa: B023
    except (FetchError, OSError, ValueError, httpx.InvalidURL) as error:
        raise ServerError(
            f"Neo4j could not be downloaded ({error.__cause__ or error}). Mend that and run the "
            "command again: whole files are kept. See docs/install.md for proxies and mirrors."
        ) from error
    return list(jars.values())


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


def version_of(program: str | Path) -> str:
    """Return what a Java says of itself, or nothing if it does not run."""
    try:
        answer = subprocess.run([program, "-version"], capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return answer.stderr.decode(errors="replace")


def _is_supported(program: str) -> bool:
    version = re.search(r'version "(\d+)', version_of(program))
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
