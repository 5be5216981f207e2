"""What the report says, a section at a time, as blocks that know no format."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import accumulate
from typing import Any

import pandas as pd

from kg.analysis.landscape import LeaderKind, Leaders, Ratio, Theme
from kg.analysis.models import ListedPaper
from kg.analysis.networks import KINDS
from kg.analysis.overview import in_use
from kg.analysis.refined import method_note
from kg.analysis.scope import Scope
from kg.api import answers, figures
from kg.api.scope import flow
from kg.errors import NothingToDoError, NotReadyError
from kg.exports import frames
from kg.filters import PaperFilter
from kg.rendering import corpus, summary
from kg.rendering.bibliography import Bibliography, quotation
from kg.rendering.document import Block, Heading, Paragraph, Table
from kg.rendering.html import factor, readable_text, softened
from kg.rendering.summary import listed
from kg.support.parallel import meanwhile
from kg.support.wording import counted, plural

SECTIONS = (
    "summary",
    "corpus",
    "themes",
    "concepts",
    "evolution",
    "leaders",
    "sources",
    "networks",
    "landmarks",
    "method",
)
_ROWS, _NAMED, _TYPICAL, _MOST_SOURCES = 10, 3, 12, 15
_FEWEST_FOR_BURSTS = 5  # years
_RANKED: tuple[LeaderKind, ...] = ("country", "institution", "author")


class Study:
    """Has a method for each of the `SECTIONS`. One that the data cannot fill yields nothing."""

    def __init__(self, view: answers.GraphView, compare: tuple[str, str] | None) -> None:
        self.view, self._compare, self._works = view, compare, Bibliography()

    def blocks(self, title: str, sections: Collection[str]) -> list[Block]:
        # The view keeps these two, which take a core while Neo4j answers for the other sections.
        slow = ["map"] * ("themes" in sections and self.view.has_run("themes"))
        slow += ["evolution"] * ("evolution" in sections)
        with meanwhile(partial(list, self._figures(name)) for name in slow):
            self._overview = overview = answers.overview(self.view)
            self._size, self._themes = overview.counts["papers"], overview.themes.themes
            self._rankings = [answers.leaders(self.view, kind, limit=_ROWS) for kind in _RANKED]
            self._landmarks = answers.landmarks(self.view, limit=_ROWS)
            return [*self._blocks(title, sections)]

    def _blocks(self, title: str, sections: Iterable[str]) -> Iterator[Block]:
        view, field = self.view, summary.field_name(self.view.tree, self._size)
        yield Heading(title or (f"Research on {field}" if field else "A map of the field"), 0)
        stale = any(state.revision and state.status == "stale" for state in view.states.values())
        for notice in (
            "This is kg's demo. Its papers, authors and venues are invented." * view.is_demo,
            view.incomplete,
            "The concepts and themes are out of date. `kg run` updates them." * stale,
            f"Only these papers are counted: {view.only}." * bool(view.only),
        ):
            yield from [Paragraph(notice.replace("`", ""), style="notice")] * bool(notice)
        for section in sections:
            if blocks := [*getattr(self, section)()]:
                yield from (Heading(section.capitalize()), *blocks)
        yield from [Heading("Works mentioned")] * bool(self._works.entries)
        for number, entry in enumerate(self._works.entries.values(), 1):
            yield Paragraph(entry, f"[{number}]", "reference")

    def summary(self) -> Iterator[Block]:
        first = [self._works.mention(self._whole(work)) for work in self._landmarks.works[:1]]
        yield from map(
            Paragraph, summary.summary(self._overview, self._rankings, self._landmarks, *first)
        )

    def corpus(self) -> Iterator[Block]:
        counts, steps = self._overview.counts, flow(self.view.workspace)
        if self.view.only:
            unasked = (
                "excluded",
                f"not matching {self.view.only}",
                steps["papers"].iloc[-1] - self._size,
            )
            steps = pd.DataFrame(
                [*steps.to_numpy()[:-1], unasked, ("analysed", "", self._size)],
                columns=steps.columns,
            )
        if not self._size:
            return
        had = [
            counted(counts[f"{kind}s"], kind)
            for kind in ("author", "institution")
            if counts[f"{kind}s"]
        ]
        shares = [
            f"{100 * n // self._size}% have {what}" for what, n in self._coverage().items() if n
        ]
        text = f"The {counted(self._size, 'paper')} come from {listed(had)}. " if had else ""
        text += f"Of the records, {listed(shares)}. " if shares else ""
        if h := Scope().h_index(self.view):
            text += f"The h-index of the corpus is {h}."
        yield from (Paragraph(text), corpus.flow(steps))
        if self._overview.years[2:]:
            yield corpus.years(self._overview.years)

    def themes(self) -> Iterator[Block]:
        if not (themes := self._themes):
            return
        found = self._overview.themes
        yield from self._figures("map")
        yield _table(
            "The themes",
            f"Growth is a theme's share of the papers in {found.later} over its share in "
            f"{found.earlier}, with the 95% interval. A theme is called rising or fading if the "
            "change passes an exact test, holds in the last years, and recurs when the papers are "
            "grouped with other seeds." * bool(found.later),
            frames.of_themes(themes),
            themes,
            {
                "Theme": lambda t: t.name,
                "Papers": lambda t: t.papers,
                "Share": lambda t: f"{t.share:.0%}",
                "Median year": lambda t: str(t.median_year or ""),
                "Growth": lambda t: _ratio(t.growth),
                "Trend": lambda t: t.trend,
            },
        )
        if found.later:
            yield corpus.shares(themes)
        for theme in themes:
            yield from self._theme(theme)

    def concepts(self) -> Iterator[Block]:
        tree, trends = self.view.tree, self._overview.trends
        if roots := [id for id, _ in in_use(tree, None) if tree.count(id) and in_use(tree, id)]:
            yield corpus.concept_tree(tree, roots)
        if rising := [
            f"{c.name} ({f'×{c.growth:.1f}' if c.growth else 'new'})" for c in trends.rising
        ]:
            yield Paragraph(f"{listed(rising)}. {trends.note}", "Rising concepts:")

    def evolution(self) -> Iterator[Block]:
        has_history = len(self._overview.years) >= _FEWEST_FOR_BURSTS
        return self._figures("evolution", "strategic", *["bursts", "citation-bursts"] * has_history)

    def leaders(self) -> Iterator[Block]:
        for ranking in self._rankings:
            if ranking.total and ranking.leaders[0].papers > 1:
                title = f"The {plural(ranking.kind)} with most papers"
                yield self._ranking(ranking, title, f"There are {ranking.total:,} in all.")
        leading = [each.id for each in self._rankings[1].leaders[:2]]
        if sides := self._compare or (leading if leading[1:] and self._themes else None):
            found = answers.compare(self.view, sides[0], sides[1], 4)
            a, b = (f"{side.name} ({counted(side.papers, 'paper')})" for side in found.sides)
            yield _table(
                f"{found.sides[0].name} compared with {found.sides[1].name}",
                f"A is {a}, and B is {b}. The ratio is of their shares, with its 95% interval. A "
                "specialist is named where an exact test rules out chance.",
                frames.of_comparison(found),
                [each for each in found.contrasts if any(each.papers)],
                {
                    "Theme or concept": lambda c: c.name + " (concept)" * (c.kind == "concept"),
                    "A": lambda c: f"{c.shares[0]:.0%} ({c.papers[0]:,})",
                    "B": lambda c: f"{c.shares[1]:.0%} ({c.papers[1]:,})",
                    "Ratio": lambda c: _ratio(c.ratio),
                    "Specialist": lambda c: c.leans and "AB"[c.leans == found.sides[1].name],
                },
            )

    def sources(self) -> Iterator[Block]:
        found = answers.leaders(self.view, "venue", limit=self._size)
        if found.total > 1:
            sums = [*accumulate(each.papers for each in found.leaders)]
            core, wider = (1 + sum(3 * n < zone * sums[-1] for n in sums) for zone in (1, 2))
            yield Paragraph(
                f"The papers appeared in {found.total:,} sources. By Bradford's law, the core is "
                f"the fewest that hold a third of them: {counted(core, 'source')}, with "
                f"{counted(sums[core - 1], 'paper')}. Two thirds are in {counted(wider, 'source')}."
            )
            found.leaders = found.leaders[: min(max(core, _ROWS), _MOST_SOURCES)]
            note = (
                f"The core is the first {core}."
                if core < len(found.leaders)
                else "All are of the core."
            )
            yield self._ranking(found, "The sources with most papers", note)

    def networks(self) -> Iterator[Block]:
        for figure in self._figures(*KINDS):
            nodes = figure.network.nodes if figure.network else pd.DataFrame()
            central = nodes[nodes["betweenness"] > 0].nlargest(_NAMED, "betweenness")["label"]
            told = f" The most central, by betweenness: {'; '.join(central).rstrip('.')}." * (
                len(central) > 0
            )
            yield replace(figure, caption=figure.caption + told)

    def landmarks(self) -> Iterator[Block]:
        cited, found = Scope().papers(self.view, "citations", _ROWS), self._landmarks
        if papers := [paper for paper in cited.papers if paper.citations]:
            columns = {
                "Paper": self._works.mention,
                "Title": lambda p: softened(p.title or ""),
                "Citations": lambda p: p.citations,
            }
            data = frames.of_papers(cited).drop(columns=["abstract", "passage"])
            yield _table("The most cited papers of the corpus", "", data, papers, columns, 2)
        if found.works:
            yield _table(
                "The works that the papers cite most",
                f"The share is of {counted(found.lists, 'reference list')}.",
                frames.of_landmarks(found),
                found.works,
                {
                    "Work": lambda w: self._works.mention(self._whole(w)),
                    "Title or source": lambda w: softened(w.name),
                    "Cited by": lambda w: w.cited_by,
                    "Share": lambda w: f"{w.share:.0%}",
                    "In the corpus": lambda w: "yes" if w.paper else "no",
                },
                2,
            )

    def method(self) -> Iterator[Block]:
        is_counted = self._coverage()["a count of citations"]
        source = (
            "the counts that the records give" if is_counted else "only those within the corpus"
        )
        yield Paragraph(
            f"Citations are {source}. A fractional count shares each paper equally among its "
            "authors, institutions or countries. Impact is the mean of a paper's citations over "
            "those of the corpus's average paper of its year, so 1 is usual. An h-index counts "
            "only these papers."
        )
        yield Paragraph(
            "Themes are clusters (Leiden) of papers that are alike in meaning, words, concepts and "
            "references. Each paper is in one theme, which is named by the concepts that most set "
            "it apart, unless a correction says otherwise. Authors are joined by their ids, and "
            "otherwise by name, co-authors, address and topic. All of this is computed, and may be "
            "wrong in single cases. The findings describe these records, and not all of the "
            f"field. The report was made by kg on {date.today()}."
        )
        if note := method_note(self.view.graph):
            yield Paragraph(note)

    def _theme(self, theme: Theme) -> Iterator[Block]:
        view, works, scope = self.view, self._works, Scope(PaperFilter(theme=theme.id))
        profile, names = answers.theme(view, theme.id, _NAMED), [c.name for c in theme.concepts[:6]]
        yield Heading(theme.name, 2)
        yield Paragraph(summary.of_theme(theme, self._overview.themes, names))
        typical = scope.papers(view, "fit", _TYPICAL).papers
        quoted = [(p, text) for p in typical if (text := quotation(p, names))][:_NAMED]
        if theme.summary:
            sentences = (
                " ".join([each.text, *(works.cite(self._whole(paper)) for paper in each.papers)])
                for each in theme.summary.sentences
            )
            yield Paragraph(" ".join(sentences), f"Summary by the model {theme.summary.model}:")
        elif quoted:
            yield Paragraph(
                " ".join(f"“{text}” {works.cite(p)}" for p, text in quoted),
                "In the words of typical papers:",
            )
        cited = [p for p in scope.papers(view, "citations", 1).papers if p.citations]
        lists = {
            "Typical papers": [
                f"“{readable_text(p.title or '')}” {works.cite(p)}"
                for p in typical[:_NAMED]
                if not quoted
            ],
            "Subthemes": [
                f"{t.name} ({t.papers:,}{f', {t.trend}' * (t.trend in ('rising', 'fading'))})"
                for t in profile.subthemes
            ],
            "Most cited": [
                f"{works.mention(p)}, with {counted(p.citations or 0, 'citation')}" for p in cited
            ],
            "Builds on": [works.mention(self._whole(work)) for work in profile.landmarks.works],
        }
        for ranking in profile.leaders:
            label = "Sources" if ranking.kind == "venue" else plural(ranking.kind).capitalize()
            lists[label] = [
                f"{softened(each.name)} ({each.papers:,})"
                for each in ranking.leaders
                if each.papers > 1
            ]
        yield from (
            Paragraph(f"{'; '.join(items)}.", f"{label}:")
            for label, items in lists.items()
            if items
        )

    def _ranking(self, found: Leaders, title: str, caption: str) -> Table:
        kind, detail = (
            found.kind,
            {"author": "Institution", "institution": "Country"}.get(found.kind, ""),
        )
        ids = [each.id for each in found.leaders if kind != "country"]
        h = {id: Scope(**{kind: id}).h_index(self.view) for id in ids}  # type: ignore[arg-type]
        data = frames.of_leaders(found).assign(**{"h_index": [*h.values()]} if h else {})
        columns: dict[str, Callable[[Any], object]] = {
            "Source" if kind == "venue" else kind.capitalize(): lambda e: softened(e.name),
            detail: lambda e: e.detail,
            "Papers": lambda e: e.papers,
            "Fractional": lambda e: None if kind == "venue" else e.fractional,
            "Citations": lambda e: e.citations,
            "Impact": lambda e: e.impact,
            "h-index": lambda e: None if e.citations is None else h.get(e.id),
        }
        return _table(
            title, caption, data, found.leaders, columns, 1 + any(e.detail for e in found.leaders)
        )

    def _coverage(self) -> dict[str, int]:
        return self.view.keep("coverage", lambda: self.view.read("analysis/coverage")[0])

    def _whole(self, work: Any) -> Any:
        """Return the paper that a cited work is, which has all its authors, or else the work."""
        rows = self.view.read("analysis/given_papers", rows=[[work.id, 0]], total=1)
        return ListedPaper(**rows[0]) if rows else work

    def _figures(self, *names: str) -> Iterator[figures.Figure]:
        for name in names:
            with suppress(NothingToDoError, NotReadyError):
                yield figures.figure_of(self.view, name)


def _table(
    title: str,
    caption: str,
    data: pd.DataFrame,
    rows: list[Any],
    columns: dict[str, Any],
    words: int = 1,
) -> Table:
    """Make a table of a function for each column, without the columns that would be empty."""

    def shown(value: object) -> str:
        if isinstance(value, int | float):
            return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"
        return readable_text(str(value or ""))

    cells = {name: [shown(cell(row)) for row in rows] for name, cell in columns.items()}
    return Table(
        title, caption, {name: own for name, own in cells.items() if any(own)}, data, words
    )


def _ratio(ratio: Ratio | None) -> str:
    if not ratio or ratio.low is None:
        return ""
    if ratio.value is None or ratio.high is None:
        return f"over ×{factor(ratio.low)}" if ratio.low > 1 else "–"
    return f"×{factor(ratio.value)} ({factor(ratio.low)}–{factor(ratio.high)})"
