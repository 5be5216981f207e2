"""Have a language model edit the concepts, themes and leaders, as corrections."""

import logging
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from kg.api.answers import viewing
from kg.api.corrections import list_corrections
from kg.editing.recording import Editor, new_batch, record
from kg.editing.requests import new_name
from kg.errors import InputError
from kg.exports.files import text_destination
from kg.filters import EVERY_PAPER
from kg.importers.source import MAX_RECORD, ReadOptions, Source
from kg.refining.answers import Answers, check, read_answers
from kg.refining.chat import Chat
from kg.refining.decisions import decide
from kg.refining.questions import CONTEXT, LEAST_CONTEXT, Piece, Questionnaire, tokens_in
from kg.support.progress import track
from kg.workspace import Workspace

log = logging.getLogger(__name__)


def refine(
    workspace: Workspace,
    url: str | None = None,
    model: str | None = None,
    questions: str | Path | None = None,
    answers: str | Path | None = None,
    context: int | None = None,
) -> pd.DataFrame:
    """Ask the `model` at a `url`, write the `questions` to a file, or load a file of `answers`.

    With none of these, only say how much there is to ask. `context` is the most tokens that one
    message and its reply may take. Return the corrections made; `attrs` counts the questions left.
    """
    if sum(map(bool, (url, questions, answers))) > 1 or not (answers or bool(url) == bool(model)):
        raise InputError("Give --url with --model, or --questions, or --answers.")
    if context is not None and context < LEAST_CONTEXT:
        raise InputError(f"The questions need a context of {LEAST_CONTEXT:,} tokens or more.")
    name = new_name(model or "an unnamed language model")
    chat, editor = url and Chat(url, name), Editor(f"model: {name}", new_batch())
    with viewing(workspace, EVERY_PAPER, "discover", "tag") as view:
        asked = Questionnaire(view)

    def add(piece: Piece, given: Answers) -> int:
        with workspace.writing() as graph:
            drafts, answered = decide(graph, piece, given, name)
            record(graph, drafts, editor)
        return answered

    left = len(asked.questions) + asked.postponed
    if not left:
        log.info("There is nothing new to ask.")
    elif answers:
        with Source(Path(answers).expanduser(), ReadOptions()).text("replace") as stream:
            check(given := read_answers(stream.read(MAX_RECORD)), asked.listed)
        left -= add(asked.whole(), given)
    elif questions:
        with text_destination(questions) as stream:
            stream.write((piece := asked.in_one_message(context)).text)
        _announce([piece], f"are in {questions}, and kg sends them nowhere")
    else:
        pieces = [Piece(asked.topic), *asked.pieces(context or CONTEXT)]
        _announce(pieces, f"will go to {name} at {chat.place}" if chat else "are open")
        if chat:
            check(chat.ask(pieces[0]), asked.listed)
            # Each piece is recorded as it is answered, so that a stop loses nothing.
            left -= sum(add(each, chat.ask(each)) for each in track(pieces[1:], f"Asking {name}"))
    made = list_corrections(workspace).drop(columns="things")
    made.attrs = {"open": left}
    return made[made["batch"] == editor.batch].reset_index(drop=True)


def _announce(pieces: Sequence[Piece], where: str) -> None:
    count = sum(not each.expected for piece in pieces for each in piece.questions)
    sent = round(sum(tokens_in(piece.text) for piece in pieces), -2)
    replies = round(sum(piece.answer_tokens for piece in pieces), -2)
    what = f"Questions with names, titles and parts of abstracts, {count:,} in all, {where}"
    log.info(
        "%s. They take about %s tokens, and the replies %s.", what, f"{sent:,}", f"{replies:,}"
    )
