"""Carries a workspace to another machine, or to a new release."""

from pathlib import Path

from kg.errors import InputError
from kg.exports.files import destination
from kg.graph.backup import pack, unpack
from kg.workspace import Workspace


def backup(workspace: Workspace, file: str | Path) -> None:
    """Write the graph and the models to one file. Neo4j stops, and starts again on demand."""
    _require_managed_server(workspace)
    with workspace.writing(), destination(Path(file), private=True) as stream:
        workspace.close()
        with workspace.server.stopped():
            pack(workspace.home, stream)


def restore(workspace: Workspace, file: str | Path) -> None:
    """Make a new workspace from a backup."""
    _require_managed_server(workspace)
    if workspace.server.folder.exists() or workspace.models.exists():
        raise InputError(
            f"{workspace.home} holds a workspace, which a restore would overwrite. "
            "Name a new folder with --home."
        )
    workspace.home.mkdir(parents=True, exist_ok=True)
    unpack(Path(file).expanduser(), workspace.home)
    workspace.connect(create=False, is_backed_up=True)


def upgrade(workspace: Workspace) -> None:
    """Bring an older store to this release's format. Back up a server of your own first."""
    workspace.connect(create=False, is_backed_up=bool(workspace.outside_uri))


def _require_managed_server(workspace: Workspace) -> None:
    if workspace.outside_uri:
        raise InputError(
            "NEO4J_URI names a server of your own. Use `neo4j-admin database dump` and `load` "
            f"there, and copy {workspace.models}."
        )
