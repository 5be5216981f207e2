import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kg.analysis.models import Year
from kg.analysis.trends.periods import even_periods, papers_in
from kg.rendering.charts import _series, _shares
from kg.stages.themes import grouping
from kg.stages.themes.grouping import Wanted, group, neighbour_graph
from kg.stages.themes.identity import Numbering, report_changes
from kg.support.arrays import unit
from kg.support.sparse import matrix


@given(st.integers(0, 99), st.integers(2, 6))
def test_grouping_gives_as_many_groups_as_wanted_largest_first(seed, count):
    vectors = unit(np.random.default_rng(seed).normal(size=(60, 8)).astype(np.float32))
    graph = neighbour_graph(vectors, matrix([], [], (60, 60)))
    sizes = np.bincount(group(graph, vectors, Wanted(count, count, 2), seed)[0])
    assert len(sizes) == count and sizes.min() >= 2 and list(sizes) == sorted(sizes)[::-1]


@given(st.dictionaries(st.integers(1950, 2030), st.integers(1, 500), min_size=1))
def test_periods_hold_every_paper_once(papers):
    periods = even_periods(papers, 8)
    assert len(periods) <= 8
    assert sum(papers_in(period, papers) for period in periods) == sum(papers.values())


def test_a_thin_last_year_does_not_end_a_curve_at_zero():
    counts = {2018: (5, 100), 2019: (10, 100), 2020: (20, 100), 2021: (0, 3)}
    years = [
        Year(year=y, papers=n, share=n / all, all_papers=all) for y, (n, all) in counts.items()
    ]
    assert _shares(_series(years)) == ([2018, 2019, 2020], [0.05, 0.1, 0.2])


def test_papers_without_structure_are_not_divided_ever_finer(monkeypatch):
    vectors = unit(np.random.default_rng(0).normal(size=(600, 200)).astype(np.float32))
    graph = neighbour_graph(vectors, matrix([], [], (600, 600)))
    asked, consensus = [], grouping._consensus
    monkeypatch.setattr(
        grouping, "_consensus", lambda *given: asked.append(given) or consensus(*given)
    )
    groups, _ = group(graph, vectors, Wanted(2, 3, 150, apart=0), seed=0)
    assert np.bincount(groups).min() >= 150
    assert len(asked) < 10


def test_copies_of_one_text_are_one_group_beside_the_others():
    noise = np.random.default_rng(0).normal(size=(150, 32)).astype(np.float32)
    meanings = unit(np.repeat(noise[:2], [120, 30], axis=0) + 0.05 * noise)
    graph = neighbour_graph(meanings, matrix([], [], (150, 150)))
    groups, _ = group(graph, meanings, Wanted(4, 6, 4), seed=0)
    assert groups.tolist() == [0] * 120 + [1] * 30


def members(*themes):
    return [own and {"own": own.split(".")[0], "subtheme": own} for own in themes]


def test_an_id_stays_with_most_of_its_papers_and_is_never_used_again():
    earlier = members(*["theme:1.1"] * 4, *["theme:1.2"] * 2, *["theme:2.1"] * 3, *[None] * 9)
    used = ["theme:1", "theme:2", "theme:3", "theme:1.1", "theme:1.2"]
    numbering = Numbering(earlier, used)
    assert numbering.id_of([0, 6, 7, *range(9, 18)], "") == "theme:2"  # with many new papers
    assert numbering.id_of(range(9), "") == "theme:1"  # it took in a smaller theme
    assert numbering.id_of([0, 1, 2], "theme:1") == "theme:1.1"
    assert numbering.id_of([3, 4], "theme:1") == "theme:1.3"
    assert numbering.id_of([0, 1, 2], "") == "theme:4"  # only half of the theme
    assert numbering.id_of([0, 1, 2], "theme:4") == "theme:4.1"
    assert numbering.id_of([9, 10], "") == "theme:5"


def test_a_rebuild_says_what_changed():
    before, after = (
        {paper: {"theme": f"theme:{n}", "name": n} for paper, n in enumerate(themes)}
        for themes in ("1112233", "11124449")
    )
    assert report_changes(before, before) == " 0 of 7 papers moved to another theme."
    assert report_changes(before, after) == (
        " 3 of 7 papers moved to another theme."
        " Changed: theme:2. New: theme:4, theme:9. Dissolved: theme:3."
    )
