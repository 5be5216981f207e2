"""`kg scope`."""

from kg.cli.commands import IMPROVE, Workspace, api, app, flag, refuse, typed
from kg.cli.options import Format, FormatOption
from kg.cli.output import print_rows, say
from kg.filters import PaperFilter


@app.command(rich_help_panel=IMPROVE)
def scope(
    workspace: Workspace,
    only: PaperFilter,
    without: bool = flag("--without", "Take the papers that pass the filters out instead."),
    all: bool = flag("--all", "Count errata, front matter and proceedings volumes too."),
    reset: bool = flag("--reset", "Return to the default scope."),
    excluded: bool = flag("--list", "Print the papers that do not count, and why."),
    format: FormatOption = Format.TABLE,
) -> None:
    """Set which papers count, for every stage and page. Without a filter, show which do."""
    if excluded:
        refuse("with --list", but=("excluded", "format"))
        print_rows(api.scope.excluded_papers(workspace), format)
        return
    print_rows(api.scope.scope(workspace, only, without, all, reset), format)
    if format is Format.TABLE and typed.keys() - {"format", "home"}:
        say("\nThe scope is set. `kg run` makes the concepts and themes anew from these papers.")
