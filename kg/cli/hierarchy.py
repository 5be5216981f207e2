"""`kg build-hierarchy`, `kg evaluate hierarchy` and `kg audit`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.commands import (
    BUILD,
    IMPROVE,
    Workspace,
    api,
    app,
    evaluate,
    flag,
    option,
    refuse,
    typed,
)
from kg.cli.options import EncoderOption, Format, FormatOption
from kg.cli.output import print_rows, say

MethodOption = Annotated[
    Literal["evidence", "shen"],
    typer.Option(help="Weigh all evidence, or only Shen et al.'s relative coverage."),
]


@app.command("build-hierarchy", rich_help_panel=BUILD)
def build_hierarchy(
    workspace: Workspace,
    method: MethodOption = "evidence",
    threshold: float | None = option(
        "With --method shen, the coverage to exceed. Default: 0.35.", min=0, max=1
    ),
    encoder: EncoderOption = None,
) -> None:
    """Arrange the concepts in at most six levels."""
    if method != "shen":
        refuse("without --method shen", "threshold")
    say(api.hierarchy.build_hierarchy(workspace, method, threshold, encoder))


@evaluate.command("hierarchy")
def evaluate_hierarchy(
    workspace: Workspace,
    gold: Path | None = option("A table of concept ids, with columns child and parent."),
    min_papers: int = option("Judge only the concepts on this many papers.", 5, min=0),
    method: MethodOption = "evidence",
    format: FormatOption = Format.TABLE,
) -> None:
    """Check the learned edges against a table of right ones, or else against your thesaurus."""
    print_rows(api.hierarchy.evaluate_hierarchy(workspace, gold, min_papers, method), format)


@app.command(rich_help_panel=IMPROVE)
def audit(
    workspace: Workspace,
    sorts: list[str] | None = option(
        "Only this sort of finding, such as near-duplicate.", name="--only"
    ),
    limit: int = option("The most findings of each sort.", 20, min=1),
    corrections: bool = flag("--corrections", "Print a table to edit for `kg correct load`."),
    format: FormatOption = Format.TABLE,
) -> None:
    """Find likely duplicates among names and concepts, and what a thesaurus lacks or misplaces."""
    findings = api.audit.audit(workspace, sorts or api.audit.SORTS, limit)
    if corrections:
        print_rows(api.audit.as_corrections(findings), format if "format" in typed else Format.CSV)
    elif format is not Format.TABLE:
        print_rows(findings, format)
    elif findings.empty:
        say("The audit found nothing.")
    else:
        for sort, rows in findings.groupby("finding", sort=False):
            shown = rows[["name", "other_name", "score", "evidence"]].dropna(axis=1, how="all")
            print_rows(shown, format, title=str(sort).replace("-", " ").capitalize())
