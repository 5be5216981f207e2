"""Takes one value, several, or a DataFrame, wherever the API reads files."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from pandas.api.types import is_list_like

from kg.graph import privacy
from kg.support.drafts import drafted
from kg.workspace import Workspace

Sources: TypeAlias = str | Path | pd.DataFrame | Iterable[str | Path | pd.DataFrame]


def listed(given: Any) -> list[Any]:
    """Return the values as a list. A text or a frame is one value, and not its parts."""
    return list(given) if is_list_like(given) and not isinstance(given, pd.DataFrame) else [given]


def as_paths(workspace: Workspace, given: Sources) -> list[Path]:
    """Return the files. A frame is saved in the workspace, so that it can be removed like any."""
    sources = listed(given)
    return [_saved(workspace, s) if isinstance(s, pd.DataFrame) else Path(s) for s in sources]


def _saved(workspace: Workspace, frame: pd.DataFrame) -> Path:
    frame = frame.reset_index(drop=not any(frame.index.names)).convert_dtypes()
    cells = (cell for cell in frame.select_dtypes(object).to_numpy().flat if is_list_like(cell))
    if any(isinstance(item, dict) for cell in cells for item in (cell, *cell)):
        suffix, text = "jsonl", frame.to_json(orient="records", lines=True, date_format="iso")
    else:
        suffix, text = "csv", frame.astype(object).map(_cell).to_csv(index=False)
    content = text.encode(errors="replace")
    path = workspace.home / privacy.FRAMES / f"{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
    privacy.seal(path.parent)
    with drafted(path) as draft:
        draft.write_bytes(content)
    return path


def _cell(value: Any) -> str:
    if is_list_like(value):
        return "; ".join(map(str, value))
    return "" if pd.isna(value) else str(value)
