"""kg build-themes, themes, leaders, landmarks and compare."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli.commands import BUILD, EXPLORE, Workspace, api, app, argument, flag, kind_option, option
from kg.cli.options import ConceptTypeOption, Format, FormatOption, LimitOption
from kg.cli.output import log, plain, print_rows, say, say_if_cut, stdout, with_interval
from kg.filters import PaperFilter
from kg.support.wording import counted, plural

if TYPE_CHECKING:
    from pandas import DataFrame

_BARS = "▁▂▃▄▅▆▇█"

Of = Annotated[
    list[str] | None, typer.Argument(metavar="[CONCEPT|THEME]", help="Default: the whole corpus.")
]


@app.command("build-themes", rich_help_panel=BUILD)
def build_themes(
    workspace: Workspace,
    count: int | None = option("How many themes. Default: up to 15.", min=2, max=200),
    seed: int = option("The random seed.", 0, min=0, max=2**32 - 1),
) -> None:
    """Group the papers into themes and subthemes."""
    say(api.themes.build_themes(workspace, count, seed))


@app.command(rich_help_panel=EXPLORE)
def themes(
    workspace: Workspace,
    only: PaperFilter,
    words: list[str] | None = argument("A number or name.", None, metavar="[THEME]"),
    limit: int | None = option("The most themes, or rows in each list of a theme (5).", min=1),
    concept_type: ConceptTypeOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the themes and how they moved, or show one with its landmarks and leaders."""
    term = " ".join(words or ())
    rows = (
        api.themes.theme(workspace, term, limit or 5, only, concept_type)
        if term
        else api.themes.themes(workspace, limit, only, concept_type)
    )
    if format is not Format.TABLE:
        print_rows(rows, format)
    elif term:
        _print_theme(rows)
    elif rows.empty:
        say("No paper of any theme passes the filters.")
    else:
        print_themes(rows)
    say_if_cut(rows)


@app.command(rich_help_panel=EXPLORE)
def leaders(
    workspace: Workspace,
    only: PaperFilter,
    of: Of = None,
    kind: str = kind_option(
        ("author", "institution", "country", "venue"), "What to rank.", "authors"
    ),
    by: Literal["papers", "fractional", "citations", "normalised", "impact"] = option(
        "What to rank by. Impact needs three papers with counts.", "papers"
    ),
    limit: LimitOption = 20,
    format: FormatOption = Format.TABLE,
) -> None:
    """Rank authors, institutions, countries or venues."""
    rows = api.themes.leaders(workspace, kind, " ".join(of or ()), by, limit, only)
    if rows.empty:
        lacking = plural(kind) + " with years and citations" * (by == "impact")
        log.warning("No paper that passes the filters names %s.", lacking)
    elif by == "impact":
        log.info("Ranking only those with three or more papers that have a count.")
    print_rows(
        rows[[*rows.columns[1:], rows.columns[0]]] if format is Format.TABLE else rows, format
    )
    say_if_cut(rows)


@app.command(rich_help_panel=EXPLORE)
def landmarks(
    workspace: Workspace,
    only: PaperFilter,
    of: Of = None,
    missing: bool = flag("--missing", "Only the works that you lack."),
    limit: LimitOption = 20,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the works that the papers cite most, inside the corpus or outside it."""
    rows = api.themes.landmarks(workspace, " ".join(of or ()), missing, limit, only)
    if not rows.attrs["papers"]:
        log.warning("No paper passes the filters.")
    elif not rows.attrs["lists"]:
        log.warning("These papers have no references. Export them with their cited references.")
    elif format is Format.TABLE:
        log.info("Counted in %s reference lists.", f"{rows.attrs['lists']:,}")
        rows = rows.drop(columns="work").assign(
            share=rows["share"].map("{:.0%}".format),
            in_corpus=rows["in_corpus"].map({True: "yes", False: "no"}),
        )
    print_rows(rows, format)
    say_if_cut(rows)


@app.command(rich_help_panel=EXPLORE)
def compare(
    workspace: Workspace,
    only: PaperFilter,
    first: str = argument("An institution, a country or years.", metavar="A"),
    second: str = argument("Another, such as 2015-2019.", metavar="B"),
    limit: int = option("The most concepts for each side.", 10, min=1),
    concept_type: ConceptTypeOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show where each of two institutions, countries or periods specialises."""
    rows = api.themes.compare(workspace, first, second, limit, only, concept_type)
    a, b = (f"{side['name']} ({side['papers']:,} papers)" for side in rows.attrs["sides"])
    log.info("A is %s, and B is %s. %s papers belong to both.", a, b, f"{rows.attrs['both']:,}")
    if format is not Format.TABLE:
        print_rows(rows, format)
        return
    shown = rows[["name"]].assign(
        A=[f"{row.papers_a:,} ({row.share_a:.0%})" for row in rows.itertuples()],
        B=[f"{row.papers_b:,} ({row.share_b:.0%})" for row in rows.itertuples()],
        **{
            "A/B (95%)": [
                with_interval(r.ratio, r.ratio_low, r.ratio_high) for r in rows.itertuples()
            ]
        },
        p=rows["p_value"].map(lambda p: f"{p:.3f}" if p >= 0.001 else "<0.001"),
        specialist=rows["leans"],
    )
    for kind, part in shown.groupby(rows["kind"], sort=False):
        print_rows(part, format, title=f"{str(kind).capitalize()}s")


def print_themes(rows: "DataFrame", title: str = "") -> None:
    shown = rows[["theme", "name", "papers"]].assign(share=rows["share"].map("{:.0%}".format))
    if periods := rows.attrs["periods"]:
        shares = rows[periods].to_numpy()
        heights = (shares / shares.max(axis=1, keepdims=True).clip(1e-9) * (len(_BARS) - 1)).round()
        span = f"{periods[0][:4]}-{periods[-1][-4:]}"
        shown[span] = ["".join(_BARS[int(height)] for height in row) for row in heights]
        shown["growth"] = [
            with_interval(row.growth, row.growth_low, row.growth_high) if row.trend else ""
            for row in rows.itertuples()
        ]
        shown["trend"] = rows["trend"]
    print_rows(shown.join(rows.filter(["named_by"])), Format.TABLE, title=title)
    if periods:
        say(
            "Growth is a theme's share in {later} over its share in {earlier}.".format(**rows.attrs)
        )


def _print_theme(rows: "DataFrame") -> None:
    console = stdout()
    for section, part in rows.astype(object).where(rows.notna(), 0).groupby("section", sort=False):
        if section == "concepts":
            console.print(
                plain("\nConcepts", "bold"), plain(f"  {'; '.join(part['name'])}"), sep="\n"
            )
            continue
        if section != "theme":
            console.print(plain(f"\n{str(section).capitalize()}", "bold"))
        for row in part.itertuples():
            id = row.id if "papers" in str(section) or "theme" in str(section) else ""
            facts = ", ".join(
                filter(None, [row.papers and counted(row.papers, "paper"), row.detail, id])
            )
            name = plain(row.name, "bold") if section == "theme" else plain(f"  {row.name}")
            console.print(name + plain(f"  ({facts})", "dim"))
