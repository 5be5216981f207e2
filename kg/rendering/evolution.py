"""Draws change over time: a flow of themes or of neighbours, bursts, and the strategic diagram."""

from collections.abc import Sequence
from functools import partial
from itertools import count, pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from kg.analysis.evolution import MOST_PAPERS
from kg.rendering.charts import PALETTE, colour
from kg.rendering.figure import GREY, WIDTH, Figure, blank, label, wrapped

_BURSTS = 20
_GAP = 0.62  # inches between two periods


def themes(rows: pd.DataFrame) -> Figure:
    caption = (
        "Each period's papers were grouped on their own. A box is a theme, with its number of "
        "papers. A band leads to a later theme that is like it, and is wider the more alike they "
        "are. A theme keeps the colour of its nearest forerunner."
    )
    if rows.attrs["is_sample"]:
        caption += f" The papers are a random {MOST_PAPERS:,}."
    return Figure("How the themes evolved", caption, rows, partial(_flow, rows), 6.4)


def neighbours(rows: pd.DataFrame) -> Figure:
    name, near = rows.attrs["name"], rows.groupby("period")["name"].agg(set)
    later = {period: near[after] for period, after in pairwise(near.index)}
    stays = [row.name in later.get(row.period, ()) for row in rows.itertuples()]
    steps = rows.assign(theme=rows["name"], next_theme=rows["name"].where(stays), similarity=0.5)
    caption = (
        f"The concepts whose papers were most like those on “{name}” in each period, the nearest "
        "at the top. A band follows one that stays near."
    )
    height = 0.5 + 0.45 * rows["rank"].max()
    return Figure(f"The neighbours of {name}", caption, rows, partial(_flow, steps), height)


def _flow(rows: pd.DataFrame, canvas: Any) -> None:
    """Draw a column of boxes for each period. Those that have a `rank` are neighbours."""
    axes, top, is_ranked = blank(canvas), canvas.get_figheight() - 0.35, "rank" in rows
    step = (WIDTH + _GAP - 0.1) / rows["period"].nunique()
    width, links, fresh = min(step - _GAP, 2), rows[:0], count()
    earlier: dict[str, tuple[float, str]] = {}  # each box's middle and colour
    for number, (period, own) in enumerate(rows.groupby("period", sort=False)):
        left = 0.05 + number * step + (step - _GAP - width) / 2
        axes.text(left + width / 2, top + 0.12, period, ha="center", size=10, weight="bold")
        boxes = own.drop_duplicates("theme").set_index("theme")
        nearest = links.sort_values("similarity").set_index("next_theme")["theme"].to_dict()
        if not is_ranked:  # each lies level with its forerunner, so that few bands cross
            levels = {name: -earlier[forerunner][0] for name, forerunner in nearest.items()}
            boxes = boxes.loc[sorted(boxes.index, key=lambda name: levels.get(name, 0))]
        sizes = np.ones(len(boxes)) if is_ranked else boxes["papers"].to_numpy()
        least = 0.3 if is_ranked else 0.56
        heights = least + (top - least * len(boxes)) * sizes / sizes.sum()
        placed = {}
        for name, size, high, y in zip(
            boxes.index, sizes, heights, top - heights.cumsum() + heights / 2, strict=True
        ):
            stays = not is_ranked or pd.notna(boxes["next_theme"][name])
            shade = (
                earlier[nearest[name]][1]
                if name in nearest
                else colour(next(fresh) if stays else None)
            )
            placed[name] = y, shade
            axes.barh(y, width, high - 0.07, left, color=(shade, 0.2), edgecolor=shade, lw=1.2)
            letters = int(width * 18)
            text = (
                wrapped(name, letters, 2)
                if is_ranked
                else wrapped(f"{name} ({size:,})", letters, 4)
            )
            axes.text(
                left + width / 2, y, text, ha="center", va="center", size=7.3, linespacing=1.1
            )
        along = np.linspace(0, 1, 30)
        for link in links.itertuples():
            (start, shade), end = earlier[link.theme], placed[link.next_theme][0]
            y = start + (end - start) * (1 - np.cos(np.pi * along)) / 2
            half = 0.015 + 0.2 * link.similarity**2
            x = left - (step - width) * (1 - along)
            axes.fill_between(x, y - half, y + half, color=shade, alpha=0.5, lw=0)
        earlier, links = placed, own.dropna(subset="next_theme")


def strategic(rows: pd.DataFrame, colours: Sequence[str]) -> Figure:
    def draw(canvas: Any) -> None:
        size = len(rows)
        axes = canvas.add_axes((0.05, 0.06, 0.94, 0.93), xticks=[], yticks=[])
        axes.set(
            xlim=(0.5 - size / 7, 0.5 + size * 8 / 7), ylim=(0.5 - size / 9, 0.5 + size * 10 / 9)
        )
        axes.set_xlabel("Centrality: ties to other themes, by rank →", color=GREY, size=9)
        axes.set_ylabel("Density: ties within the theme, by rank →", color=GREY, size=9)
        axes.spines[:].set_visible(True)
        for line in (axes.axhline, axes.axvline):
            line((size + 1) // 2 + 0.5, color=PALETTE[-1], lw=0.8, ls="--", zorder=0)
        corners = ("Emerging or declining", "Basic themes", "Niche themes", "Motor themes")
        for number, text in enumerate(corners):
            up, right = divmod(number, 2)
            side = {"ha": ("left", "right")[right], "transform": axes.transAxes}
            axes.text(
                0.015 + 0.97 * right, 0.015 + 0.95 * up, text, color=GREY, weight="bold", **side
            )
        places = rows[["centrality", "density"]].rank().to_numpy()
        radii = 15 * np.sqrt(rows["papers"] / rows["papers"].max()).to_numpy()
        axes.scatter(*places.T, 4 * radii**2, colours, edgecolors="white")
        label(axes, places, [wrapped(name, 28, 3) for name in rows["name"]], radii, size=8)

    caption = (
        "Each theme is placed by how often its ten telling concepts share papers with those of "
        "other themes (centrality) and with each other (density). The lines are the medians, and "
        "larger dots have more papers."
    )
    return Figure("Strategic diagram", caption, rows, draw, 6)


def bursts(rows: pd.DataFrame) -> Figure:
    shown, is_work = rows[:_BURSTS].sort_values(["first_year", "last_year"]), "label" in rows
    height = 0.45 + 0.21 * len(shown)

    def draw(canvas: Any) -> None:
        axes = canvas.add_axes((0.3, 0.3 / height, 0.68, 1 - 0.35 / height))
        names = [wrapped(name, 38) for name in shown["label" if is_work else "name"]]
        lengths, lefts = shown["last_year"] - shown["first_year"] + 1, shown["first_year"] - 0.5
        bars = axes.barh(range(len(shown)), lengths, 0.62, lefts, color=PALETTE[0], zorder=2)
        axes.bar_label(bars, shown["papers"], label_type="center", color="white", size=7)
        axes.set_yticks(range(len(shown)), names)
        axes.set(
            ylim=(len(shown) - 0.4, -0.6), xlim=(lefts.min() - 0.5, rows.attrs["last_year"] + 0.5)
        )
        axes.xaxis.set_major_locator(MaxNLocator(10, integer=True, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="x", useOffset=False)
        axes.tick_params(labelsize=8)
        axes.grid(color="#e8ecf1")

    what = "cited work" if is_work else "concept"
    caption = (
        f"The years in which a {what} was in an unusually large share of the papers, by "
        "Kleinberg's method, with the number of those papers."
    )
    if len(rows) > len(shown):
        caption += f" These are the {len(shown)} strongest of {len(rows):,} bursts."
    return Figure(f"Bursts of {what}s", caption, rows, draw, height)
