"""Has the JVM keep Neo4j's classes ready to use, which saves a third of a new server's work."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kg.support.caches import cache_folder


def jvm_flags(java_version: str, jars: Sequence[Path]) -> list[str]:
    """Return the flags that use the archive or, if there is none, write it at the end."""
    if "sharing" not in java_version:  # it lacks the archive of its own that this one builds on
        return []
    # The JVM ignores an archive that was made by another build, or from other files.
    made_from = repr([java_version, *((jar, jar.stat().st_mtime_ns) for jar in jars)])
    archive = cache_folder("classes") / f"{hashlib.sha256(made_from.encode()).hexdigest()[:16]}.jsa"
    with suppress(FileNotFoundError), archive.open("rb") as file:
        if any(file.read(4)):  # its header is written last
            return [f"-XX:SharedArchiveFile={archive}", "-XX:+VerifySharedSpaces"]
    for outdated in {*archive.parent.iterdir()} - {archive}:
        with suppress(OSError):
            outdated.unlink()
    return [f"-XX:ArchiveClassesAtExit={archive}", "-Xlog:cds*=off"]
