"""How much memory the managed server may take, and how its JVM is tuned to the graph's size."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

from kg.errors import InputError

CONTROL_GROUPS = Path("/sys/fs/cgroup")
OWN_GROUPS = Path("/proc/self/cgroup")
_LEAST_GB, _MOST_GB = 0.5, 4096
SMALL_GRAPH_MB = 100  # about 10,000 abstracts
# On a small graph, the optimising compiler costs more time than it ever saves.
SMALL_FLAGS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms256m", "-Xmn128m")
_CODE_CACHE = "-XX:ReservedCodeCacheSize=128m"  # with those it would be 48 MB, which Neo4j fills


def heap_and_page_cache() -> tuple[int, int]:
    """Return their limits in megabytes, together a third of the machine. They fill as needed."""
    total_mb = min(max(_available_bytes() // 2**20 // 3, 1024), 16 * 1024)
    if setting := os.environ.get("KG_SERVER_MEMORY_GB"):
        try:
            total_mb = int(float(setting) * 1024)
        except (ValueError, OverflowError):
            total_mb = 0
        if not _LEAST_GB <= total_mb / 1024 <= _MOST_GB:
            raise InputError(
                f"KG_SERVER_MEMORY_GB must be a number from {_LEAST_GB} to {_MOST_GB}, "
                f"such as 1.5, not {setting!r}."
            )
    heap_mb = max(total_mb // 2, min(total_mb * 3 // 5, 2048))
    return heap_mb, total_mb - heap_mb


def jvm_flags(heap_mb: int, graph_mb: int) -> list[str]:
    """Tune the JVM so that a batch dies young, and a large graph's reads get huge pages."""
    if graph_mb < SMALL_GRAPH_MB:
        return [f"-Xmx{heap_mb}m", *SMALL_FLAGS, _CODE_CACHE]
    young_mb = min(max(heap_mb // 2, heap_mb - 1024), max(384, graph_mb))
    least_mb = min(heap_mb, young_mb + 512)
    flags = [f"-Xms{least_mb}m", f"-Xmx{heap_mb}m", f"-Xmn{young_mb}m", "-XX:MinSurvivorRatio=8"]
    return [*flags, "-XX:+UseParallelGC", *["-XX:+UseTransparentHugePages"] * psutil.LINUX]


def _available_bytes() -> int:
    """Return the machine's memory, or a container's or batch job's limit, which psutil misses."""
    limits = [psutil.virtual_memory().total]
    for line in OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else ():
        _, controller, path = line.split(":", 2)
        group = PurePosixPath(path.lstrip("/"))
        name = "memory.limit_in_bytes" if controller else "memory.max"  # versions 1 and 2
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # not there, or "max"
                limits.append(int((CONTROL_GROUPS / controller / folder / name).read_text()))
    return min(limits)
