"""Writes a chart to a file, with no window and no global state."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf")
_STYLE = {
    "text.parse_math": False,  # a name with two dollar signs is not a formula
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def check_chart_path(path: Path | None) -> None:
    """Call before the work that the chart will show."""
    if path and path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"A chart's file name must end in {', '.join(_SUFFIXES)}, unlike {path}.")
    if path and not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to put the chart in.")


@contextmanager
def chart(path: Path, width: float, height: float) -> Iterator["Figure"]:
    import matplotlib.style
    from matplotlib.figure import Figure

    check_chart_path(path)
    with matplotlib.style.context(_STYLE):
        figure = Figure(figsize=(width, height), dpi=150, layout="constrained")
        yield figure
        figure.savefig(path)
