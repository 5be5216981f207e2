"""kg db: the managed server."""

from pathlib import Path

from kg.cli.commands import MANAGE, Workspace, api, app, argument
from kg.cli.output import say

db = app.group("db", "Start, stop, inspect or back up the workspace's Neo4j.", MANAGE)


@db.command()
def start(workspace: Workspace) -> None:
    """Start Neo4j, keep it running, and print how to open it in Neo4j Browser."""
    if not workspace.outside_uri:
        workspace.server.start(keep=True)
    workspace.connect(create=True)
    _say_status(workspace)


@db.command()
def stop(workspace: Workspace) -> None:
    """Stop Neo4j. Any later command starts it again."""
    stopped = workspace.server.stop()
    say("Neo4j has stopped." if stopped else "The workspace's Neo4j is not running.")


@db.command()
def status(workspace: Workspace) -> None:
    """Say whether Neo4j is running, and where."""
    _say_status(workspace)


def _say_status(workspace: Workspace) -> None:
    server = workspace.server
    if workspace.outside_uri:
        workspace.connect(create=False)
        say(f"Using your own Neo4j at {workspace.outside_uri} (NEO4J_URI). It answers.")
    elif (process := server.process()) and (ports := server.ports()):
        say(
            f"Neo4j is running (process {process.pid}).\n"
            f"Browser:  {ports.browser}\n"
            f"Bolt:     {ports.uri}\n"
            f"User:     {server.user}\n"
            f"Password: in the file {server.password_file}"
        )
    else:
        say("Neo4j is stopped. It starts on demand, or with `kg db start`.")


@db.command()
def backup(
    workspace: Workspace,
    file: Path = argument("The zip to write.", dir_okay=False),
) -> None:
    """Write the graph and the models to one file."""
    api.backup.backup(workspace, file)
    say(f"Wrote {file}. `kg db restore` opens it on any machine.")


@db.command()
def restore(workspace: Workspace, file: Path = argument(exists=True, dir_okay=False)) -> None:
    """Make a new workspace from a backup."""
    api.backup.restore(workspace, file)
    say(f"Restored {file} to {workspace.home}.")


@db.command()
def upgrade(workspace: Workspace) -> None:
    """Upgrade the store of an older kg. Back up a server of your own first."""
    api.backup.upgrade(workspace)
    say("The store has this release's format.")
