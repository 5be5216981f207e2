"""Keeps a workspace, whose files name people, from other users and out of version control.

The workspace's folder may hold its user's own files too. Those are never hidden or changed.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kg.graph.stage_states import STAGES
from kg.support import drafts

BACKUPS, DEMO, FRAMES, LOCKS = "kg-backups", "kg-invented-demo", "kg-frames", "kg-locks"
_OWN_FOLDERS = ("fetched", "learned", BACKUPS, FRAMES, LOCKS)
_IN_HOME = (
    *(*_OWN_FOLDERS, DEMO, "neo4j", "cache", "models", f"{drafts.PREFIX}*"),
    *("create.lock", "write.lock", ".gitignore", ".DS_Store"),
)
# What a cache held before kg marked it as its own.
_IN_CACHE = ("encodings-*", "map-*", "papers-*", "papers.lock", ".DS_Store")
_MARK = "# Written by kg.\n"


def protect(home: Path) -> None:
    """Seal kg's folders in a workspace, and the workspace itself if it holds nothing else."""
    drafts.remove_abandoned(home)
    models = home / "models"
    if home.name == ".kg":
        seal(home)
    elif _holds_only(home, _IN_HOME) and _holds_only(models, STAGES):
        seal(home, [f"/{name}" for name in _IN_HOME])
    for folder in (*map(home.joinpath, _OWN_FOLDERS), *map(models.joinpath, STAGES), cache(home)):
        if folder.is_dir():
            seal(folder)


def cache(home: Path) -> Path:
    """Return the workspace's cache, which is a subfolder if the user has a `cache` there too."""
    folder = home / "cache"
    with suppress(OSError):
        if (folder / ".gitignore").read_bytes().startswith(_MARK.strip().encode()):
            return folder
    return folder if _holds_only(folder, _IN_CACHE) else folder / "kg"


def seal(folder: Path, ignored: Iterable[str] = ("*",)) -> None:
    """Make a folder if need be, close it to other users, and have git ignore it."""
    with suppress(OSError):  # a full or read-only disk must not keep anybody from reading
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        if not (rules := folder / ".gitignore").exists():
            with drafts.drafted(rules) as draft:
                draft.write_text(_MARK + "".join(f"{line}\n" for line in ignored))


def _holds_only(folder: Path, patterns: Iterable[str]) -> bool:
    patterns = [*patterns, f"{drafts.PREFIX}*"]
    return all(any(map(entry.match, patterns)) for entry in folder.glob("*"))
