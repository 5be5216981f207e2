"""Fetches Neo4j Community, and a Java if none fits, once per user."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pooch
from filelock import FileLock

from kg.errors import ServerError
from kg.support.caches import cache_folder
from kg.support.progress import step, track

NEO4J_VERSION = "5.26.30"
SUPPORTED_JAVA = range(17, 22)
# The runtime class path of org.neo4j:neo4j and org.neo4j.client:neo4j-browser, as Maven paths.
JAR_LIST = Path(__file__).with_name("jars.sha256")

log = logging.getLogger(__name__)


def neo4j_jars() -> list[Path]:
    """The class path, verified. A jar that is missing or damaged is fetched again."""
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = (os.environ.get("KG_MAVEN_URL") or MAVEN_CENTRAL_URL).rstrip("/")
    checksums = {path: sha for sha, path in map(str.split, JAR_LIST.read_text().splitlines())}
    folder = cache_folder() / f"neo4j-{NEO4J_VERSION}"
    with FileLock(cache_folder() / "neo4j.lock"):
        if not folder.exists():
            log.info("Installing Neo4j Community %s (150 MB, once) in %s", NEO4J_VERSION, folder)
        return fetch_verified(repository, checksums, folder)


def fetch_verified(repository: str, checksums: dict[str, str], folder: Path) -> list[Path]:
    pooch.get_logger().setLevel(logging.ERROR)
    folder.mkdir(exist_ok=True)
    store = pooch.create(
        folder,
        base_url="",
        registry={Path(path).name: sha for path, sha in checksums.items()},
        urls={Path(path).name: f"{repository}/{path}" for path in checksums},
        retry_if_failed=2,
    )
    pool = ThreadPoolExecutor(8)
    try:
        fetched = pool.map(store.fetch, store.registry)
        return [Path(jar) for jar in track(fetched, "Checking Neo4j's files", len(checksums))]
    except (OSError, ValueError) as error:
        raise ServerError(
            f"Neo4j could not be downloaded ({error}). Check the connection and run the command "
            "again: the files that arrived whole are kept. KG_MAVEN_URL names a mirror."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def java() -> Path:
    """The machine's own Java if Neo4j supports it, else one that kg installs."""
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
