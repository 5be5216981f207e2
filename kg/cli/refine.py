"""`kg refine`."""

from pathlib import Path

from kg.cli.commands import IMPROVE, Workspace, api, app, option, refuse
from kg.cli.output import say


@app.command(rich_help_panel=IMPROVE)
def refine(
    workspace: Workspace,
    url: str | None = option("A chat API. A key goes in KG_MODEL_KEY."),
    model: str | None = option("The model's name."),
    questions: Path | None = option("Write the questions for a chat window."),
    answers: Path | None = option("Load the reply to those questions."),
    size: int | None = option("The most tokens in a message and its reply.", name="--context"),
) -> None:
    """Have a language model merge, type, place and define concepts, and name the themes."""
    if answers:
        refuse("with --answers", "size")
    made = api.refine.refine(workspace, url, model, questions, answers, size)
    for batch, own in made.groupby("batch"):
        counts = ", ".join(f"{what} {n:,}" for what, n in own["action"].value_counts().items())
        say(f"Decisions recorded: {counts}. `kg run` lets the stages learn from them.")
        say(f"`kg correct list` shows them, and `kg correct undo {batch}` withdraws them.")
    if (left := made.attrs["open"]) and (url or answers):
        say(f"Still open: {left:,}. The next `kg refine` asks only those.")
    elif left and questions:
        say("Give it to a model, and load the reply with `kg refine --answers FILE --model NAME`.")
    elif left:
        say("Nothing was sent. Ask with --url and --model, or in a chat with --questions FILE.")
