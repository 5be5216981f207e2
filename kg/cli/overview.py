"""kg run, demo, status and import."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.cli.commands import BUILD, START, Workspace, api, app, argument, flag, refuse
from kg.cli.options import Format, FormatOption, SchedulerOption, home_argument, parse_pairs
from kg.cli.output import print_rows, say
from kg.importers.formats import FORMATS

if TYPE_CHECKING:
    from pandas import DataFrame

FormatsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--format",
        help=f"The files' format, if it cannot be told: {', '.join(FORMATS)}. "
        "Or how to print the summary: tsv, csv, json.",
    ),
]
LanguageOption = Annotated[str, typer.Option(help="The language of a vocabulary's labels.")]
ColumnsOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="Name a table's column: title=Titel."),
]
EncodingOption = Annotated[str, typer.Option(help="The encoding of text that is not Unicode.")]


@app.command(rich_help_panel=START)
def run(
    workspace: Workspace,
    files: list[Path] | None = argument("Files, folders or archives.", None),
    formats: FormatsOption = None,
    language: LanguageOption = "en",
    columns: ColumnsOption = None,
    encoding: EncodingOption = "utf-8",
    retrain: bool = flag("--retrain", "Learn from the new papers too, however few."),
    scheduler: SchedulerOption = None,
) -> None:
    """Import files, then run every stage that the data allows and that is out of date."""
    output, reading = split_options(formats, language, columns, encoding)
    if not files:
        _refuse_reading("without files", reading)
    with import_printer(output if output is Format.TABLE else None) as show:
        stages = api.overview.run(workspace, files or (), retrain, show, **reading)
    if output is Format.TABLE:
        _summarise(workspace, stages)
    else:
        print_rows(stages, output)


@app.command(rich_help_panel=START)
def demo(workspace: Workspace) -> None:
    """Run everything on a small example of invented papers."""
    with import_printer(Format.TABLE) as show:
        show(api.importing.import_demo(workspace))
        _summarise(workspace, api.overview.run(workspace))
    say("\nThe demo's papers and authors are invented. Importing your own files takes them out.")


@app.command(rich_help_panel=START)
def status(workspace: Workspace, format: FormatOption = Format.TABLE) -> None:
    """Say what is in the graph, and which stages are stale or unfinished."""
    if format is not Format.TABLE:
        print_rows(api.overview.status(workspace), format)
        return
    _print_counts(workspace)
    stages, files = api.overview.stages(workspace), api.overview.files(workspace)
    print_rows(stages, format, title="Stages")
    print_rows(files, format, title="Files")
    if (files["status"] == "unfinished").any():
        say("\nAn unfinished file is only partly in: import it again, or `kg import --remove` it.")
    if not stages["status"].isin(["current", "skipped"]).all():
        say("\n`kg run` brings the stages up to date.")


@app.command("import", rich_help_panel=BUILD)
def import_(
    workspace: Workspace,
    files: list[Path] = argument("Files, folders or archives."),
    formats: FormatsOption = None,
    language: LanguageOption = "en",
    columns: ColumnsOption = None,
    encoding: EncodingOption = "utf-8",
    remove: bool = flag("--remove", "Take out what only these files brought."),
) -> None:
    """Import papers, vocabularies and Wikipedia pages."""
    output, reading = split_options(formats, language, columns, encoding)
    if remove:
        _refuse_reading("with --remove", reading)
        print_rows(api.importing.remove_files(workspace, files), output)
        return
    with import_printer(output) as show:
        show(api.importing.import_files(workspace, files, **reading))


def split_options(
    formats: list[str] | None, language: str, columns: list[str] | None, encoding: str
) -> tuple[Format, dict[str, Any]]:
    """Return how to print, and how to read. `table` names the reader, unless another is named."""
    given = set(formats or ())
    readers = given - set(Format) or given & {"table"}
    if len(readers) > 1 or len(outputs := given - readers) > 1:
        raise typer.BadParameter("Give one to read, and one to print.", param_hint="--format")
    reading = {"format": min(readers, default=None), "language": language, "encoding": encoding}
    named = {"columns": parse_pairs(columns, "--column")}
    return Format(min(outputs, default="table")), reading | named


def _refuse_reading(case: str, reading: dict[str, Any]) -> None:
    refuse(case, "language", "columns", "encoding", *["formats"] * bool(reading["format"]))


@contextmanager
def import_printer(output: Format | None) -> Iterator[Callable[["DataFrame"], None]]:
    """Yield a function that prints an import's summary. That of a failed one is printed too."""

    def show(summary: "DataFrame") -> None:
        if output is Format.TABLE:
            summary["file"] = [Path(file).name for file in summary["file"]]
        if output:
            print_rows(summary, output)

    try:
        yield show
    except api.importing.IncompleteImportError as error:
        show(error.summary)
        raise


def _print_counts(workspace: Workspace) -> None:
    counts = api.overview.counts(workspace).itertuples(index=False)
    held = ", ".join(f"{count:,} {kind}" for kind, count in counts if count)
    say(f"The graph holds {held or 'nothing'}.")


def _summarise(workspace: Workspace, states: "DataFrame") -> None:
    stages = states.set_index("stage")["status"]
    say("")
    _print_counts(workspace)
    from kg.cli.themes import print_themes

    commands = []
    if stages["themes"] == "current":
        found = api.themes.themes(workspace)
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
    if not api.overview.counts(workspace).set_index("kind")["count"]["pages"]:
        say(f"  kg fetch wikipedia --concepts{home_argument()}")
        say("    adds definitions and disciplines, and sends the concepts' names to Wikipedia")
