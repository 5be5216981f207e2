"""Read queries: the user's own Cypher, or one from the library."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from kg import cypher
from kg.errors import NotFoundError
from kg.stages import STAGES
from kg.workspace import Workspace

# A query that mentions one of these reads the stage's output.
_OUTPUT_OF = {
    "discover": r"\b(Concept|DESCRIBED_BY)\b",
    "tag": r"\b(TAGGED|tags)\b",
    "hierarchy": r"\b(CHILD_OF|level|parents)\b",
    "embed": r"\b(embedding|concept_vector)\b",
}


def query(
    workspace: Workspace, text: str, parameters: Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """Run Cypher, or the library's query of that name."""
    if re.fullmatch(r"[\w-]+", text):
        text = named_query(text)
    stages = tuple(stage for stage in STAGES if re.search(_OUTPUT_OF[stage], text))
    with workspace.reading(optional=stages) as graph:
        columns, rows = graph.ask(text, parameters or {})
    frame = pd.DataFrame([_public(row, columns) for row in rows], columns=columns, dtype=object)
    return frame.convert_dtypes(convert_string=False, convert_floating=False).infer_objects()


def named_queries() -> pd.DataFrame:
    files = sorted((cypher.FOLDER / "library").glob("*.cypher"))
    rows = [(f.stem, named_query(f.stem).splitlines()[0].removeprefix("// ")) for f in files]
    return pd.DataFrame(rows, columns=["name", "answers"])


def named_query(name: str) -> str:
    try:
        return cypher.load(f"library/{name}")
    except FileNotFoundError:
        raise NotFoundError(f"No query is called {name!r}. See `kg query --list`.") from None


def _public(row: dict[str, Any], columns: list[str]) -> list[Any]:
    return [_without_bookkeeping(row[column]) for column in columns]


def _without_bookkeeping(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _without_bookkeeping(v) for k, v in value.items() if not k.startswith("_")}
    if isinstance(value, list | tuple):
        return [_without_bookkeeping(item) for item in value]
    return value
