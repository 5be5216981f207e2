"""Charts drawn on the server, as SVG."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from textwrap import shorten
from threading import Lock
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from kg.analysis.models import Map, Year
from kg.analysis.trends.periods import THIN_YEAR
from kg.exports.files import one_line

# One for each theme, then one for the concepts that all share.
PALETTE = (
    *("#2f6fb0", "#e8862e", "#2e9e6f", "#d1495b", "#8a63bf", "#25a9c4"),
    *("#d4ac1c", "#d877b8", "#8c6239", "#86b32f", "#1f3b73", "#f29c8f"),
    *("#0b6b5d", "#7d1f4e", "#a9a0e8"),
    "#b4bcc6",
)
_BLUE, _ORANGE, _GREY = "#7fabd4", "#d2691e", "#5b6776"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "kg",
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.parse_math": False,
    **{f"axes.spines.{side}": False for side in ("top", "left", "right")},
    "axes.edgecolor": "#c9d1da",
    "xtick.color": _GREY,
    "ytick.major.size": 0,
}
_LABELS = 60
_drawing = Lock()  # matplotlib's settings are global

Series = tuple[tuple[int, int, int], ...]  # each year with its papers, and with all the corpus's


def colour(theme: int | None) -> str:
    """Return a theme's colour. Past the palette's end, the colours repeat."""
    return PALETTE[-1 if theme is None else theme % (len(PALETTE) - 1)]


def year_bars(years: Sequence[Year], share: bool = True) -> bytes:
    return _year_bars(_series(years), share)


def year_figure(years: Sequence[Year]) -> Figure:
    """Return the same chart as a figure, which a notebook can show without pyplot."""
    figure: Any = _draw_years(io.BytesIO(), _series(years), share=True)

    def svg() -> str:
        figure.savefig(text := io.StringIO(), format="svg")
        return text.getvalue()

    figure._repr_svg_ = svg
    return figure


def sparkline(years: Sequence[Year]) -> bytes:
    """Draw the last twenty years, which are the same for all, so that they can be compared."""
    return _sparkline(tuple((year.year, year.papers, year.all_papers) for year in years[-20:]))


@lru_cache(maxsize=256)
def _year_bars(series: Series, share: bool) -> bytes:
    _draw_years(svg := io.BytesIO(), series, share)
    return svg.getvalue()


def _draw_years(svg: io.BytesIO, series: Series, share: bool) -> Figure:
    with _figure(svg, 7, 2.3) as figure:
        axes = figure.add_axes((0.075, 0.12, 0.84, 0.83))
        years, papers, _ = np.array(series).reshape(-1, 3).T
        axes.bar(years, papers, color=_BLUE, width=0.78, zorder=2)
        axes.grid(axis="y", color="#e8ecf1")
        axes.xaxis.set_major_locator(
            MaxNLocator(10, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.ticklabel_format(useOffset=False, style="plain")
        axes.tick_params(axis="y", colors=_GREY)
        if share:
            twin = axes.twinx()
            twin.plot(*_shares(series), color=_ORANGE, marker="o", markersize=2.5, linewidth=1.5)
            twin.set_ylim(0, 1.05 * max(_shares(series)[1], default=0) or 1)
            twin.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            twin.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            twin.tick_params(axis="y", colors=_ORANGE)
    return figure


@lru_cache(maxsize=256)
def _sparkline(series: Series) -> bytes:
    svg = io.BytesIO()
    with _figure(svg, 1.2, 0.34) as figure:
        axes = figure.add_axes((0, 0, 1, 1))
        axes.fill_between(*_shares(series), color=_ORANGE, alpha=0.15, linewidth=0)
        axes.plot(*_shares(series), color=_ORANGE, linewidth=1.3)
        axes.set_axis_off()
    return svg.getvalue()


def concept_map(found: Map) -> bytes:
    """Draw the map, with labels on as many of the largest concepts as fit."""
    svg, (width, height) = io.BytesIO(), (8, 5.2)
    points = found.points
    most = max((point.papers for point in points), default=1)
    largest = 900 if len(points) < 200 else 330
    with _figure(svg, width, height) as figure:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-1.2, 1.2), ylim=(-1.12, 1.12))
        axes.set_axis_off()
        axes.scatter(
            [point.x for point in points],
            [point.y for point in points],
            s=[7 + largest * (point.papers / most) ** 0.8 for point in points],
            c=[colour(point.field) for point in points],
            alpha=0.72,
            edgecolors="white",
            linewidths=0.3,
            rasterized=True,
        )
        placed: list[Any] = []
        for point in points[: 8 * _LABELS]:
            name = shorten(one_line(point.name), 32, placeholder="…")
            backing = {"color": "white", "alpha": 0.5, "boxstyle": "round,pad=0.12", "lw": 0}
            label = axes.text(
                point.x,
                point.y,
                name,
                ha="center",
                va="center",
                size=9,
                color="#1b2733",
                bbox=backing,
            )
            box = label.get_window_extent().padded(5)
            if len(placed) < _LABELS and not box.count_overlaps(placed):
                placed.append(box)
            else:
                label.remove()
    return svg.getvalue()


def _series(years: Sequence[Year]) -> Series:
    """Leave out the thin first years, so that one stray date does not stretch the axis."""
    before = np.cumsum([year.papers for year in years])
    first = int(np.argmax(before > before[-1] / 200)) if len(years) else 0
    first = max(0, min(first, len(years) - 12))
    return tuple((year.year, year.papers, year.all_papers) for year in years[first:])


def _shares(series: Series) -> tuple[list[int], list[float]]:
    """Return the years and their shares, but for the years whose few papers say nothing."""
    least = max((total for _, _, total in series), default=0) / THIN_YEAR
    kept = [(year, papers / total) for year, papers, total in series if total >= least]
    return [year for year, _ in kept], [share for _, share in kept]


@contextmanager
def _figure(svg: io.BytesIO, width: float, height: float) -> Iterator[Figure]:
    with _drawing, rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width, height))
        yield figure
        figure.savefig(svg, format="svg", dpi=170, transparent=True, metadata={"Date": None})
