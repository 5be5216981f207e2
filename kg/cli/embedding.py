"""`kg embed`, `kg similar` and `kg evaluate embeddings`."""

from pathlib import Path
from typing import Literal

from kg.cli.commands import (
    BUILD,
    EXPLORE,
    Workspace,
    api,
    app,
    argument,
    evaluate,
    flag,
    kind_option,
    option,
    refuse,
)
from kg.cli.options import ConceptTypeOption, EncoderOption, Format, FormatOption, LimitOption
from kg.cli.output import print_rows, say
from kg.filters import PaperFilter


@app.command(rich_help_panel=BUILD)
def embed(
    workspace: Workspace,
    method: Literal["gcn", "deepwalk", "lsa"] = option("How to learn from the papers.", "gcn"),
    names: bool | None = option(
        "Add the concepts' names and definitions. Default: for the default GCN only."
    ),
    preset: Literal["default", "paper"] = option(
        "paper: the model and settings of Galke et al. Much slower.", "default"
    ),
    broader: bool = flag("--broader", "Also use the thesaurus's BROADER edges."),
    keep_model: bool = flag(
        "--keep-model", "Train nothing: apply the saved model to today's papers."
    ),
    encoder: EncoderOption = None,
    epochs: int | None = option("Passes over the concepts.", min=1),
    seed: int = option("The random seed.", 0, min=0, max=2**32 - 1),
) -> None:
    """Learn a vector for every concept that has papers."""
    if keep_model:
        refuse("with --keep-model", but=["keep_model"])
    if method == "lsa":
        refuse("with --method lsa", "epochs", "preset")
    if names is False or (names is None and (method, preset) != ("gcn", "default")):
        refuse("without --names", "encoder")
    model = {"method": method, "preset": preset, "epochs": epochs, "seed": seed}
    inputs = {"names": names, "encoder": encoder, "broader": broader}
    say(api.embedding.embed(workspace, keep_model=keep_model, **model, **inputs))


@app.command(rich_help_panel=EXPLORE)
def similar(
    workspace: Workspace,
    only: PaperFilter,
    terms: list[str] = argument("Concepts to add up, or free text."),
    kind: str = kind_option(("concept", "paper", "author", "venue"), "What to find.", "concepts"),
    names: bool | None = option("Let the concepts' names count. Default: not with --years."),
    text: bool = flag("--text", "Read the terms as free text."),
    concept_type: ConceptTypeOption = None,
    limit: LimitOption = 10,
    format: FormatOption = Format.TABLE,
) -> None:
    """Find what lies nearest to some concepts or a text: kg similar Tax Theory."""
    rows = api.embedding.similar(
        workspace,
        *terms,
        limit=limit,
        kind=kind,
        only=only,
        as_text=text,
        names=names,
        concept_type=concept_type,
    )
    print_rows(rows, format)


@evaluate.command()
def embeddings(
    workspace: Workspace,
    compare: bool = flag("--compare", "Also train LSA, DeepWalk and a GCN without names."),
    runs: int = option("Runs of k-means. The paper has 100.", 10, min=1),
    chart: Path | None = option("Draw the t-SNE map: .png, .svg or .pdf.", dir_okay=False),
    format: FormatOption = Format.TABLE,
) -> None:
    """Cluster and classify the vectors by the top classes of your thesaurus."""
    from kg.support.charts import check_chart_path

    check_chart_path(chart)
    evaluation = api.embedding.evaluate_embeddings(workspace, runs, compare)
    if format is Format.TABLE:
        for title, table in evaluation.tables():
            print_rows(table, format, title=title)
    else:
        print_rows(evaluation.scores, format)
    if chart:
        evaluation.draw(chart)
