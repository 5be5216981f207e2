"""kg db: the managed server."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import MANAGE, app, open_workspace
from kg.cli.output import say

db = typer.Typer(
    help="Start, stop, inspect or back up the workspace's Neo4j.", no_args_is_help=True
)
app.add_typer(db, name="db", rich_help_panel=MANAGE)


@db.command()
def start() -> None:
    """Start Neo4j, keep it running, and print how to open it in Neo4j Browser."""
    with open_workspace() as workspace:
        if not workspace.outside_uri:
            workspace.server.start(keep=True)
        workspace.connect(create=True)
    status()


@db.command()
def stop() -> None:
    """Stop Neo4j. Any later command starts it again."""
    stopped = open_workspace().server.stop()
    say("Neo4j has stopped." if stopped else "The workspace's Neo4j is not running.")


@db.command()
def status() -> None:
    """Say whether Neo4j is running, and where."""
    with open_workspace() as workspace:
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
def backup(file: Annotated[Path, typer.Argument(dir_okay=False, help="The zip to write.")]) -> None:
    """Write the graph and the models to one file."""
    from kg.api import backup as api

    with open_workspace() as workspace:
        api.backup(workspace, file)
    say(f"Wrote {file}. `kg db restore` opens it on any machine.")


@db.command()
def restore(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Make a new workspace from a backup."""
    from kg.api import backup as api

    with open_workspace() as workspace:
        api.restore(workspace, file)
    say(f"Restored {file} to {workspace.home}.")


@db.command()
def upgrade() -> None:
    """Upgrade the store of an older kg. Back up a server of your own first."""
    from kg.api import backup as api

    with open_workspace() as workspace:
        api.upgrade(workspace)
    say("The store has this release's format.")
