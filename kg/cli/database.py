"""kg db: the managed server."""

import typer

from kg.cli.options import MANAGE, app, open_workspace
from kg.cli.output import say

db = typer.Typer(help="Start, stop or inspect the workspace's Neo4j.", no_args_is_help=True)
app.add_typer(db, name="db", rich_help_panel=MANAGE)


@db.command()
def start() -> None:
    """Start Neo4j, and print how to open it in Neo4j Browser."""
    with open_workspace() as workspace:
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
    from kg.graph.server import USER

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
                f"User:     {USER}\n"
                f"Password: in the file {server.password_file}"
            )
        else:
            say("Neo4j is stopped. It starts on demand, or with `kg db start`.")
