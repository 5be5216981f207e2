"""kg tag, suggest and evaluate tags."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.commands import (
    BUILD,
    EXPLORE,
    Workspace,
    api,
    app,
    argument,
    evaluate,
    flag,
    option,
    refuse,
)
from kg.cli.options import (
    EncoderOption,
    Format,
    FormatOption,
    LabelsOption,
    SchedulerOption,
    text_or_files,
)
from kg.cli.output import log, print_rows, say
from kg.errors import InputError

Limit = Annotated[
    int | None, typer.Option(min=1, help="The most tags for a paper. Default: 20 from each scheme.")
]
Threshold = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="The lowest score to keep. Default: chosen for each scheme."),
]
Scheme = Annotated[
    str | None, typer.Option(help="Only this scheme: a vocabulary's URI, wikipedia or corpus.")
]


@app.command(rich_help_panel=BUILD)
def tag(
    workspace: Workspace,
    limit: Limit = None,
    threshold: Threshold = None,
    scheme: Scheme = None,
    method: Literal["ranked", "shen"] = option(
        "Rank by all evidence, or by Shen et al.'s cosine.", "ranked"
    ),
    encoder: EncoderOption = None,
    transformer: bool = flag("--transformer", "Also use the papers' vectors. Slower."),
    venues: Path | None = option(
        "A table with columns concept and venue: the venues of broad fields."
    ),
    exclude: list[str] | None = option(
        "Never give the concepts of this branch or collection. Repeatable.", metavar="PART"
    ),
    scheduler: SchedulerOption = None,
) -> None:
    """Give each paper scored concepts, learning from any subjects that people assigned."""
    if method == "shen":
        refuse("with --method shen", "encoder")
    options = (limit, threshold, scheme, method, encoder or "", transformer, venues)
    say(api.tagging.tag(workspace, *options, exclude or ()))


@app.command(rich_help_panel=EXPLORE)
def suggest(
    workspace: Workspace,
    words: list[str] | None = argument(
        "A text, or files. Default: standard input.", None, metavar="TEXT|FILE..."
    ),
    file: list[Path] | None = option("Plain text, or records that kg could import."),
    limit: Limit = None,
    threshold: Threshold = None,
    scheme: Scheme = None,
    language: LabelsOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Suggest concepts for new text with the saved tagger. Writes nothing."""
    if words and file:
        raise InputError("Give a text or --file, not both.")
    given, options = file or text_or_files(words), (limit, threshold, scheme, language)
    if isinstance(given, list):
        # After each step of algebra, a thread waits this long for one that is spotting names.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0001)
        try:
            rows = api.tagging.suggest_for_files(workspace, given, *options)
        finally:
            sys.setswitchinterval(usual)
    elif given.strip():
        rows = api.tagging.suggest(workspace, given, *options).drop(columns="paper")
    else:
        raise InputError("Give a text or a file to suggest concepts for.")
    if rows.empty:
        log.info(
            "No concept fits: the text is from another field, or says too little. "
            "--threshold 0 shows the best guesses."
        )
    if format is Format.TABLE:
        rows = rows.drop(columns=["concept", "title"], errors="ignore")
        rows = rows.assign(similar=[found[:1] for found in rows["similar"]])
    print_rows(rows, format)


@evaluate.command("tags")
def evaluate_tags(
    workspace: Workspace,
    k: int = option("How many tags of a paper to judge.", 5, min=1),
    share: float = option("The share of the indexed papers to test on.", 0.2, min=0, max=1),
    scheme: Scheme = None,
    precision: float = option("Find the threshold at which this share of the tags is right.", 0.8),
    test: Path | None = option("Test the saved tagger on these indexed records instead."),
    by: Literal["language", "heading"] | None = option("Break the figures down."),
    format: FormatOption = Format.TABLE,
) -> None:
    """Train without some of your indexed papers, and compare their tags with their subjects."""
    if test:
        refuse("with --test", "share")
    if by == "heading":
        refuse("with --by heading", "precision")
    print_rows(api.tagging.evaluate_tags(workspace, k, share, scheme, precision, test, by), format)
