"""How much memory the managed server gets."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

from kg.errors import InputError

CONTROL_GROUPS = Path("/sys/fs/cgroup")
OWN_GROUPS = Path("/proc/self/cgroup")
_LEAST_GB, _MOST_GB = 0.5, 4096


def heap_and_page_cache() -> tuple[int, int]:
    """In megabytes. Together they are a third of the machine, leaving the rest to Python."""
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


def heap_flags(heap_mb: int) -> list[str]:
    """A batch should die young, and a graph's scattered reads gain much from huge pages."""
    young_mb = max(heap_mb // 2, heap_mb - 1024)
    flags = [f"-Xms{heap_mb}m", f"-Xmx{heap_mb}m", f"-Xmn{young_mb}m", "-XX:MinSurvivorRatio=8"]
    return [*flags, "-XX:+UseTransparentHugePages"] if psutil.LINUX else flags


def _available_bytes() -> int:
    """The machine's memory, or the limit of a container or batch job, which psutil does not see."""
    limits = [psutil.virtual_memory().total]
    for line in OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else ():
        _, controller, path = line.split(":", 2)
        group = PurePosixPath(path.lstrip("/"))
        name = "memory.limit_in_bytes" if controller else "memory.max"  # versions 1 and 2
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # not there, or "max"
                limits.append(int((CONTROL_GROUPS / controller / folder / name).read_text()))
    return min(limits)
