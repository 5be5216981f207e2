"""kg run, demo and status."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.import_options import (
    ColumnsOption,
    EncodingOption,
    FormatsOption,
    LanguageOption,
    import_printer,
    split_options,
)
from kg.cli.options import (
    START,
    Format,
    FormatOption,
    SchedulerOption,
    app,
    home_argument,
    open_workspace,
)
from kg.cli.output import print_rows, say

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.workspace import Workspace


@app.command(rich_help_panel=START)
def run(
    files: Annotated[list[Path] | None, typer.Argument(help="Files, folders or archives.")] = None,
    formats: FormatsOption = None,
    language: LanguageOption = "en",
    columns: ColumnsOption = None,
    encoding: EncodingOption = "utf-8",
    retrain: Annotated[
        bool, typer.Option("--retrain", help="Learn from the new papers too, however few.")
    ] = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Import files, then run every stage that the data allows and that is out of date."""
    from kg.api import overview

    output, reading = split_options(formats, language, columns, encoding)
    is_table = output is Format.TABLE
    with (
        open_workspace(scheduler) as workspace,
        import_printer(output if is_table else None) as show,
    ):
        stages = overview.run(workspace, files or (), retrain, show, **reading)
        if is_table:
            _summarise(workspace, stages)
        else:
            print_rows(stages, output)


@app.command(rich_help_panel=START)
def demo() -> None:
    """Run everything on a small example of invented papers."""
    from kg.api import overview
    from kg.api.importing import import_demo

    with open_workspace() as workspace, import_printer(Format.TABLE) as show:
        show(import_demo(workspace))
        _summarise(workspace, overview.run(workspace))
    say("\nThe demo's papers and authors are invented. Importing your own files takes them out.")


@app.command(rich_help_panel=START)
def status(format: FormatOption = Format.TABLE) -> None:
    """Say what is in the graph, and which stages are stale or unfinished."""
    from kg.api import overview

    with open_workspace() as workspace:
        if format is not Format.TABLE:
            print_rows(overview.status(workspace), format)
            return
        _print_counts(workspace)
        stages, files = overview.stages(workspace), overview.files(workspace)
    print_rows(stages, format, title="Stages")
    print_rows(files, format, title="Files")
    if (files["status"] == "unfinished").any():
        say("\nAn unfinished file is only partly in: import it again, or `kg import --remove` it.")
    if not stages["status"].isin(["current", "skipped"]).all():
        say("\n`kg run` brings the stages up to date.")


def _print_counts(workspace: "Workspace") -> None:
    from kg.api import overview

    counts = overview.counts(workspace).itertuples(index=False)
    held = ", ".join(f"{count:,} {kind}" for kind, count in counts if count)
    say(f"The graph holds {held or 'nothing'}.")


def _summarise(workspace: "Workspace", states: "DataFrame") -> None:
    stages = states.set_index("stage")["status"]
    say("")
    _print_counts(workspace)
    from kg.cli.themes import print_themes

    commands = []
    if stages["themes"] == "current":
        from kg.api.themes import themes

        found = themes(workspace)
        print_themes(found, "Themes")
        commands += [f"themes {found['theme'][0].removeprefix('theme:')}", "report"]
        commands += [f"show {shlex.quote(name)}" for name in found["concepts"][0][:1]]
    elif stages["tag"] != "current":
        say("No paper has a concept yet. `kg status` says what each stage lacks.")
        return
    commands += ["show --tree"] if stages["hierarchy"] == "current" else []
    say("\nTry next:")
    for command in (*commands, "trends", "serve"):
        say(f"  kg {command}{home_argument()}")
