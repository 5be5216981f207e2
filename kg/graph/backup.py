"""Packs a stopped server's database and the models into one zip file, and unpacks it."""

import json
import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zlib import error as ZlibError

from kg.errors import InputError
from kg.graph.store import FORMAT
from kg.support.progress import track

MANIFEST = "kg-backup.json"
# Not the system database: it holds the password, and a restored workspace makes its own.
FOLDERS = ("neo4j/data/databases/neo4j", "neo4j/data/transactions/neo4j", "models")


def pack(home: Path, stream: BinaryIO) -> None:
    files = [file for folder in FOLDERS for file in (home / folder).rglob("*") if file.is_file()]
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=5) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
        for file in track(files, "Backing up"):
            archive.write(file, file.relative_to(home))


def unpack(backup: Path, home: Path) -> None:
    """Into a folder that holds no workspace. Nothing appears there until all has been read."""
    try:
        with zipfile.ZipFile(backup) as archive, TemporaryDirectory(dir=home) as draft:
            format = json.loads(archive.read(MANIFEST))["format"]
            if format > FORMAT:
                raise InputError(
                    f"{backup} has format {format}, and this kg reads up to {FORMAT}. Upgrade kg."
                )
            prefixes = tuple(f"{folder}/" for folder in FOLDERS)
            members = [m for m in archive.infolist() if m.filename.startswith(prefixes)]
            if (size := sum(m.file_size for m in members)) > shutil.disk_usage(home).free:
                raise InputError(f"{backup} needs {size / 1e9:.1f} GB, more than {home} has free.")
            for member in track(members, "Restoring"):
                archive.extract(member, draft)
            Path(draft, "neo4j").chmod(0o700)
            for folder in ("models", "neo4j"):
                if Path(draft, folder).exists():
                    Path(draft, folder).rename(home / folder)
    except (zipfile.BadZipFile, ZlibError, KeyError, ValueError, TypeError, EOFError) as error:
        raise InputError(f"{backup} is damaged, or is not from `kg db backup`.") from error
