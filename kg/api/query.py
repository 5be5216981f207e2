"""Read queries: the user's own Cypher, or one from the library."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from kg import cypher
from kg.api.remembering import remembered
from kg.errors import InputError, NotFoundError
from kg.graph.connection import DIALECT, Limits
from kg.graph.lookup import find_concept
from kg.graph.stage_states import STAGES
from kg.workspace import Workspace

# A query that mentions one of these reads the stage's output.
_OUTPUT_OF = {
    "discover": r"\b(Concept|DESCRIBED_BY)\b",
    "tag": r"\b(TAGGED|tags)\b",
    "hierarchy": r"\b(CHILD_OF|level|parents)\b",
    "themes": r"\b(Theme|Subtheme|IN_THEME|IN_SUBTHEME)\b",
    "embed": r"\b(embedding|concept_vector)\b",
    "index": r"\b(embedding|paper_vector|paper_text)\b",
}
_INDEXES = {"concept_vector": "embed", "paper_vector": "index", "paper_text": "index"}
# A library query opens with its settings as literals, so that it runs in Browser as it is.
_SETTING = re.compile(r"^(?:WITH| {4}) (?P<value>null|false|[\d.]+) AS (?P<name>\w+),?  //", re.M)
_NAME_A_CONCEPT = {"concept", "other", "child", "parent"}


def query(
    workspace: Workspace,
    text: str,
    parameters: Mapping[str, Any] | None = None,
    limits: Limits | None = None,
) -> pd.DataFrame:
    """Run Cypher that only reads, or the named query of that name, with its parameters."""
    parameters = dict(parameters or {})
    if not re.fullmatch(r"[\w-]+", text):  # which may ask for chance or the time
        return _ask(workspace, text, limits, parameters)
    return _ask_library(workspace, text, limits, **_checked(_load(text), parameters))


@remembered
def _ask_library(
    workspace: Workspace, query: str, limits: Limits | None, /, **parameters: Any
) -> pd.DataFrame:
    for name in _NAME_A_CONCEPT.intersection(parameters):
        parameters[name] = find_concept(workspace.graph, parameters[name]).id
    text = DIALECT + _fill(_load(query), parameters, lambda name: f"${name}")
    return _ask(workspace, text, limits, parameters)


def _ask(
    workspace: Workspace, text: str, limits: Limits | None, parameters: Mapping[str, Any]
) -> pd.DataFrame:
    stages = tuple(stage for stage in STAGES if re.search(_OUTPUT_OF[stage], text))
    needed = {stage for index, stage in _INDEXES.items() if f"'{index}'" in text}
    with workspace.reading(*needed, optional=stages) as graph:
        columns, rows = graph.ask(text, parameters, limits or Limits())
    frame = pd.DataFrame([_public(row, columns) for row in rows], columns=columns, dtype=object)
    # A null would turn a column of whole numbers into floats.
    whole = [name for name in columns if pd.api.types.infer_dtype(frame[name]) == "integer"]
    return frame.astype(dict.fromkeys(whole, "Int64")).infer_objects()


def cancel_query(workspace: Workspace, limits: Limits) -> None:
    """From another thread, end the query that was given these limits."""
    workspace.graph.cancel(limits)


def named_queries() -> pd.DataFrame:
    texts = {name: _load(name) for name in _names()}
    rows = [
        (name, text.splitlines()[0].removeprefix("// "), list(_defaults(text)))
        for name, text in texts.items()
    ]
    return pd.DataFrame(rows, columns=["name", "answers", "parameters"])


def named_query(name: str, parameters: Mapping[str, Any] | None = None) -> str:
    """Return the text to paste into Browser, with any settings written in."""
    text = _load(name)
    values = _checked(text, parameters or {})
    # Cypher reads JSON's strings and numbers as they are.
    return _fill(text, values, lambda name: json.dumps(values[name]))


def _names() -> list[str]:
    return sorted(file.stem for file in (cypher.FOLDER / "library").glob("*.cypher"))


def _load(name: str) -> str:
    if name not in _names():
        raise NotFoundError(f"No query is called {name!r}. See `kg query --list`.")
    return cypher.load(f"library/{name}")


def _defaults(text: str) -> dict[str, Any]:
    return {found["name"]: json.loads(found["value"]) for found in _SETTING.finditer(text)}


def _checked(text: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    defaults = _defaults(text)
    checked = {}
    for name, value in parameters.items():
        if name not in defaults:
            known = f"It takes: {', '.join(defaults)}." if defaults else "It takes none."
            raise InputError(f"This query has no parameter {name!r}. {known}")
        whole = isinstance(defaults[name], int)
        if defaults[name] is None:
            value = str(value)
        elif isinstance(defaults[name], bool):
            if not isinstance(value, bool):
                raise InputError(f"{name} must be true or false, not {value!r}.")
        elif type(value) not in ((int,) if whole else (int, float)) or not 0 <= value < 2**31:
            raise InputError(f"{name} must be a number like {defaults[name]}, not {value!r}.")
        checked[name] = value
    return checked


def _fill(text: str, given: Mapping[str, Any], spell: Callable[[str], str]) -> str:
    def replace(found: re.Match[str]) -> str:
        name = found["name"]
        return found[0].replace(found["value"], spell(name), 1) if name in given else found[0]

    return _SETTING.sub(replace, text)


def _public(row: dict[str, Any], columns: list[str]) -> list[Any]:
    return [_without_bookkeeping(row[column]) for column in columns]


def _without_bookkeeping(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _without_bookkeeping(v) for k, v in value.items() if not k.startswith("_")}
    if isinstance(value, list | tuple):
        return [_without_bookkeeping(item) for item in value]
    return value
