"""kg serve and report."""

import logging
import sys
from pathlib import Path

from kg.cli.commands import EXPLORE, MANAGE, Workspace, api, app, flag, option, typed
from kg.cli.options import LabelsOption
from kg.cli.output import log, say
from kg.filters import PaperFilter


@app.command(rich_help_panel=EXPLORE)
def serve(
    workspace: Workspace,
    host: str = option("The address to listen on.", "127.0.0.1"),
    port: int | None = option("Default: 8474, or else a free one.", min=0, max=65535),
    allow_host: list[str] | None = option(
        "Another name by which browsers reach this machine.", metavar="NAME"
    ),
    language: LabelsOption = None,
    edit: bool = flag("--edit", "Open the review desk, and take corrections."),
    browser: bool = option("Open the explorer in a web browser. Default: from a terminal.", True),
) -> None:
    """Explore the graph in a web browser, and serve a JSON API and Annif's API."""
    import threading
    import webbrowser

    from kg.web.server import Server

    server = Server(workspace, host, port, allow_host or (), language, edit)
    if not server.is_private:
        log.warning("Whoever can reach %s can read the whole graph: there is no sign-in.", host)
    say(f"The explorer is at {server.address} (Ctrl+C stops it).")
    if edit:
        say(f"To edit, open {server.first_page}")
    if browser and (sys.stdout.isatty() or "browser" in typed):
        threading.Thread(target=webbrowser.open, args=[server.first_page], daemon=True).start()
    # The pages say which stages are stale; the terminal need not, at every request.
    staleness = logging.getLogger("kg.graph.stage_states")
    staleness.setLevel(logging.ERROR)
    try:
        server.serve_until_stopped()
    finally:
        staleness.setLevel(logging.NOTSET)


@app.command(rich_help_panel=MANAGE)
def report(
    workspace: Workspace,
    only: PaperFilter,
    output: Path = option(
        "An .html or .docx file.", Path("kg-report.html"), name="--output -o", dir_okay=False
    ),
    title: str = option("The heading. Default: the field's main concepts.", ""),
    compare: tuple[str, str] | None = option(
        "What to compare. Default: the two leading institutions.", metavar="A B"
    ),
    sections: list[str] | None = option("Only these, such as summary,themes."),
    figures: Path | None = option("Also save each figure, with its data, in this folder."),
) -> None:
    """Write the study of the field as one HTML or Word file, to edit or to hand in."""
    chosen = sections or api.study.SECTIONS
    say(f"Wrote {api.report.report(workspace, output, title, compare, only, chosen, figures)}.")
