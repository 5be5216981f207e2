"""Packs a stopped server's database and the models into one zip file, and unpacks it."""

import json
import shutil
import zipfile
from pathlib import Path
from typing import BinaryIO
from zlib import crc32
from zlib import error as ZlibError

from kg.errors import InputError
from kg.graph import privacy
from kg.graph.connection import Graph
from kg.graph.store import FORMAT
from kg.support.drafts import scratch_folder
from kg.support.progress import track

MANIFEST = "kg-backup.json"
# Not the system database: it holds the password, and a restored workspace makes its own.
FOLDERS = ("neo4j/data/databases/neo4j", "neo4j/data/transactions/neo4j", "models")


def name_for_copy(home: Path, graph: Graph, format: int) -> Path:
    """Name the backup that is made before an upgrade, so that each state of a store has its own."""
    state = json.dumps(graph.read("store/fingerprint"), sort_keys=True, default=str)
    return home / privacy.BACKUPS / f"format-{format}-{crc32(state.encode()):08x}.zip"


def pack(home: Path, stream: BinaryIO, format: int = FORMAT) -> None:
    files = [file for folder in FOLDERS for file in (home / folder).rglob("*") if file.is_file()]
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=5) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": format}))
        for file in track(files, "Backing up"):
            archive.write(file, file.relative_to(home))


def unpack(backup: Path, home: Path) -> None:
    """Unpack into a folder without a workspace. Nothing appears until all has been read."""
    try:
        with zipfile.ZipFile(backup) as archive, scratch_folder(home) as draft:
            format = json.loads(archive.read(MANIFEST))["format"]
            if format > FORMAT:
                raise InputError(
                    f"{backup} has format {format}, and this kg reads up to {FORMAT}. Upgrade kg."
                )
            prefixes = tuple(f"{folder}/" for folder in FOLDERS)
            members = [m for m in archive.infolist() if m.filename.startswith(prefixes)]
            if (size := sum(m.file_size for m in members)) > shutil.disk_usage(home).free:
                raise InputError(f"{backup} needs {size / 1e9:.1f} GB, more than {home} has free.")
            (draft / ".gitignore").write_text("*\n")
            for member in track(members, "Restoring"):
                archive.extract(member, draft)
            (draft / "neo4j").chmod(0o700)
            shutil.rmtree(privacy.cache(home), ignore_errors=True)  # it is of another store
            privacy.seal(privacy.cache(home))
            for folder in ("models", "neo4j"):
                if (draft / folder).exists():
                    (draft / folder).rename(home / folder)
    except (zipfile.BadZipFile, ZlibError, KeyError, ValueError, TypeError, EOFError) as error:
        raise InputError(f"{backup} is damaged, or is not from `kg db backup`.") from error
