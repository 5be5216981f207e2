"""`kg embed`, `kg similar` and `kg evaluate embeddings`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import (
    BUILD,
    EXPLORE,
    EncoderOption,
    Format,
    FormatOption,
    LimitOption,
    ThemeOption,
    YearsOption,
    app,
    evaluate,
    open_workspace,
)
from kg.cli.output import print_rows, say


@app.command(rich_help_panel=BUILD)
def embed(
    method: Annotated[
        Literal["gcn", "deepwalk", "lsa"], typer.Option(help="How to learn from the papers.")
    ] = "gcn",
    names: Annotated[
        bool | None,
        typer.Option(
            help="Add the concepts' names and definitions. Default: for the default GCN only.",
            show_default=False,
        ),
    ] = None,
    preset: Annotated[
        Literal["default", "paper"],
        typer.Option(help="paper: the model and settings of Galke et al. Much slower."),
    ] = "default",
    broader: Annotated[
        bool, typer.Option("--broader", help="Also use the thesaurus's BROADER edges.")
    ] = False,
    keep_model: Annotated[
        bool,
        typer.Option(
            "--keep-model", help="Train nothing: apply the saved model to today's papers."
        ),
    ] = False,
    encoder: EncoderOption = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the concepts.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The random seed.")] = 0,
) -> None:
    """Give every concept that has a paper a vector."""
    from kg.api import embedding

    with open_workspace() as workspace:
        summary = embedding.embed(
            workspace,
            method=method,
            names=names,
            preset=preset,
            broader=broader,
            keep_model=keep_model,
            encoder=encoder,
            epochs=epochs,
            seed=seed,
        )
    say(summary)


@app.command(rich_help_panel=EXPLORE)
def similar(
    terms: Annotated[list[str], typer.Argument(help="Concepts to add up, or free text.")],
    kind: Annotated[
        Literal["concepts", "papers", "authors", "venues"], typer.Option(help="What to find.")
    ] = "concepts",
    text: Annotated[bool, typer.Option("--text", help="Read the terms as free text.")] = False,
    years: YearsOption = None,
    theme: ThemeOption = None,
    limit: LimitOption = 10,
    format: FormatOption = Format.TABLE,
) -> None:
    """Find what lies nearest to some concepts or a text: kg similar Tax Theory."""
    from kg.api import embedding
    from kg.filters import PaperFilter

    only = PaperFilter.parse(years, theme=theme)
    with open_workspace() as workspace:
        rows = embedding.similar(workspace, *terms, limit=limit, kind=kind, only=only, as_text=text)
    print_rows(rows, format)


@evaluate.command()
def embeddings(
    compare: Annotated[
        bool, typer.Option("--compare", help="Also train LSA, DeepWalk and a GCN without names.")
    ] = False,
    runs: Annotated[int, typer.Option(min=1, help="Runs of k-means. The paper has 100.")] = 10,
    chart: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Draw the t-SNE map: .png, .svg or .pdf.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Cluster and classify the vectors by the top classes of your thesaurus."""
    from kg.api import embedding
    from kg.support.charts import check_chart_path

    check_chart_path(chart)
    with open_workspace() as workspace:
        evaluation = embedding.evaluate_embeddings(workspace, runs, compare)
    if format is Format.TABLE:
        for title, table in evaluation.tables():
            print_rows(table, format, title=title)
    else:
        print_rows(evaluation.scores, format)
    if chart:
        evaluation.draw(chart)
