"""`kg trends` and `kg evaluate trends`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from kg.cli.commands import EXPLORE, Workspace, api, app, argument, evaluate, flag, option
from kg.cli.options import ConceptTypeOption, Format, FormatOption
from kg.cli.output import log, print_rows, with_interval
from kg.filters import PaperFilter

if TYPE_CHECKING:
    from pandas import DataFrame

SourceOption = Annotated[
    Literal["subjects", "tags"] | None,
    typer.Option(help="Count only subjects, or only tags. Default: both."),
]


@app.command(rich_help_panel=EXPLORE)
def trends(
    workspace: Workspace,
    only: PaperFilter,
    concept: list[str] | None = argument("Show this concept's curve and neighbours.", None),
    converging: bool = flag("--converging", "Show pairs that move together or apart."),
    as_of: int | None = option("Hide the papers after this year."),
    trend: Literal["rising", "new", "fading", "converging", "diverging"] | None = option(
        "Show one kind of row.", name="--only"
    ),
    limit: int | None = option(
        "The most rows. Default: 20 rising and 10 fading, or 5 neighbours of a concept.", min=1
    ),
    concept_type: ConceptTypeOption = None,
    source: SourceOption = None,
    chart: Path | None = option("Also draw it: .png, .svg or .pdf.", dir_okay=False),
    format: FormatOption = Format.TABLE,
) -> None:
    """Show rising, new and fading concepts, or one concept's history."""
    from kg.support.charts import check_chart_path

    check_chart_path(chart)
    term = " ".join(concept or [])
    shared: dict[str, Any] = {"as_of": as_of, "only": only, "source": source}
    shared["concept_type"] = concept_type
    if trend == "converging" or trend == "diverging" or (converging and trend is None):
        rows = api.dynamics.converging(workspace, term, limit=limit, trend=trend, **shared)
    elif converging or (term and trend):
        raise typer.BadParameter(f"--only {trend} belongs to the plain list of trends.")
    elif term:
        rows = api.dynamics.concept_history(workspace, term, neighbours=limit or 5, **shared)
    else:
        rows = api.dynamics.trends(workspace, limit=limit, trend=trend, **shared)
    (_print_history if "year" in rows else _print_changes)(rows, format)
    if chart:
        from kg.rendering.trends import draw

        draw(rows, chart)


@evaluate.command("trends")
def evaluate_trends(
    workspace: Workspace,
    only: PaperFilter,
    as_of: list[int] | None = option(
        "A past year to test; repeat it for more. Default: the last five."
    ),
    limit: int = option("The most trends of each kind in a year.", 20, min=1),
    pairs: bool = option("Test converging pairs too, training a model for each year.", True),
    source: SourceOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Test kg trends on past years: how many of its trends still held three years later."""
    rows = api.dynamics.evaluate_trends(workspace, as_of or (), limit, pairs, source, only)
    print_rows(rows, format, title=f"Calls as of {', '.join(map(str, rows.attrs['as_of']))}")


def _print_changes(rows: "DataFrame", format: Format) -> None:
    log.info("Comparing {recent} with {baseline}, by {source}.".format(**rows.attrs))
    if rows.empty:
        log.info("Nothing changed by more than chance would explain.")
    if format is Format.TABLE and "growth" in rows:
        rows = _in_percent(rows).assign(
            growth=[
                with_interval(row.growth, row.growth_low, row.growth_high)
                for row in rows.itertuples()
            ]
        )
        rows = rows.drop(columns=["growth_low", "growth_high", "p_value"])
    elif format is Format.TABLE:
        rows = rows.drop(columns=["concept", "other"])
    print_rows(rows, format)


def _print_history(rows: "DataFrame", format: Format) -> None:
    if format is not Format.TABLE:
        print_rows(rows, format)
        return
    title = "{name}, by {source}".format(**rows.attrs)
    print_rows(_in_percent(rows.drop(columns=["period", "neighbours"])), format, title=title)
    periods = rows[["period", "neighbours"]].dropna().drop_duplicates("period")
    if not periods.empty:
        print_rows(periods, format, title="Nearest concepts")


def _in_percent(rows: "DataFrame") -> "DataFrame":
    shares = rows.filter(like="share")
    return rows.assign(**{name: shares[name].map("{:.2%}".format) for name in shares})
