"""A chart for each of the three frames that `kg trends` prints."""

from pathlib import Path
from textwrap import fill, shorten
from typing import Any

import pandas as pd
from matplotlib.ticker import MaxNLocator, PercentFormatter

from kg.analysis.trends.periods import THIN_YEAR
from kg.support.charts import chart

_UP, _DOWN = "#0072b2", "#d55e00"
_MOST_ROWS = 60


def draw(frame: pd.DataFrame, path: Path) -> None:
    (_curve if "year" in frame else _pairs if "other" in frame else _trends)(frame, path)


def _trends(frame: pd.DataFrame, path: Path) -> None:
    rows = frame.head(_MOST_ROWS)
    with chart(path, 8, 1.5 + 0.25 * len(rows)) as figure:
        axes = figure.subplots()
        _arrows(axes, rows["name"], rows["share_before"], rows["share"])
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel=f"Share of papers, {_periods(frame)}", xlim=(0, None))


def _pairs(frame: pd.DataFrame, path: Path) -> None:
    rows = frame.head(_MOST_ROWS)
    with chart(path, 9, 1.5 + 0.25 * len(rows)) as figure:
        axes = figure.subplots()
        labels = [f"{a} · {b}" for a, b in zip(rows["name"], rows["other_name"], strict=True)]
        _arrows(axes, labels, rows["similarity_before"], rows["similarity"])
        axes.set(xlabel=f"Cosine similarity, {_periods(frame)}")


def _curve(frame: pd.DataFrame, path: Path) -> None:
    with chart(path, 9, 5.5) as figure:
        axes = figure.subplots()
        years = frame["year"]
        axes.fill_between(years, frame["share_low"], frame["share_high"], color=_UP, alpha=0.15)
        # A year with a few papers has a wide interval, and a share that says nothing.
        is_thin = frame["all_papers"] < frame["all_papers"].max() / THIN_YEAR
        weighty = frame[~is_thin]
        axes.plot(weighty["year"], weighty["share"], color=_UP, marker="o", markersize=4)
        axes.scatter(
            years[is_thin], frame["share"][is_thin], 14, "white", edgecolors=_UP, alpha=0.5
        )
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        top = max(weighty["share_high"].max(), frame["share"].max()) * 1.05
        axes.set(title=frame.attrs["name"], ylabel="Share of papers (95% interval)", ylim=(0, top))
        periods = frame.dropna(subset="period").drop_duplicates("period")
        lines = (
            fill(f"Nearest in {period}: {'; '.join(names)}", 130, subsequent_indent="    ")
            for period, names in zip(periods["period"], periods["neighbours"], strict=True)
        )
        figure.supxlabel("\n".join(lines), x=0.02, ha="left", size="small")


def _arrows(axes: Any, labels: Any, starts: pd.Series, ends: pd.Series) -> None:
    for row, (start, end) in enumerate(zip(starts, ends, strict=True)):
        colour, head = (_UP, ">") if end > start else (_DOWN, "<")
        axes.plot([start, end], [row, row], color=colour, marker=head, markevery=[1])
    axes.set_yticks(range(len(starts)), [shorten(label, 70, placeholder="…") for label in labels])
    axes.set_ylim(len(starts), -1)
    axes.grid(axis="x", alpha=0.3)


def _periods(frame: pd.DataFrame) -> str:
    return f"from {frame.attrs['baseline']} to {frame.attrs['recent']}"
