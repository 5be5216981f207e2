import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse import csr_array

from kg.analysis.evaluation.dynamics import back_test
from kg.analysis.themes import movements
from kg.analysis.trends import movement, shares
from kg.analysis.trends.history import History, Period, steadiest_source
from kg.errors import InputError


def history(totals, *counts):
    """Years from 2000 with these totals; each list of counts is one concept's papers a year."""
    years = np.repeat(2000 + np.arange(len(totals)), totals)
    place = np.concatenate([np.arange(total) for total in totals])
    columns = [place < np.repeat(count, totals) for count in counts or [totals]]
    return History(years, csr_array(np.array(columns, np.float32).T))


def calls(past):
    return list(shares.trends(past, *past.periods())["trend"].items())


def test_rising_and_new_come_first_and_neither_steady_nor_tiny_concepts_are_called():
    fading, steady, tiny = [200, 200, 200, 60], [100, 90, 110, 105], [0, 0, 0, 3]
    rising, new = [20, 20, 30, 200], [0, 0, 0, 25]
    past = history([1500] * 4, fading, steady, tiny, new, rising)
    assert calls(past) == [(4, "rising"), (3, "new"), (0, "fading")]
    top = shares.trends(past, *past.periods()).loc[4]
    assert (top["share"], top["share_before"]) == (200 / 1500, 70 / 4500)
    assert top["growth_low"] < top["share"] / top["share_before"] < top["growth_high"]


@given(st.integers(0, 40), st.integers(40, 90), st.integers(1, 200), st.integers(200, 900))
def test_a_ratio_is_the_plain_one_with_fishers_test(one, all_one, other, all_other):
    counts = np.array([one]), all_one, np.array([other]), all_other
    [value], [low], [high] = shares.ratios(*counts)
    assert value == pytest.approx(one / all_one / (other / all_other)) and low <= value <= high
    table = [[one, all_one - one], [other, all_other - other]]
    tails = [stats.fisher_exact(table, side).pvalue for side in ("less", "greater")]
    assert shares.p_values(*counts)[0] == pytest.approx(min(1, 2 * min(tails)))


@given(st.integers(0, 9000), st.integers(-900, 900))
def test_fishers_test_holds_on_a_large_corpus(one, more):
    other = max(0, 3 * one + more)
    chances = np.exp(stats.hypergeom.logpmf(np.arange(one + 2000), 800_000, one + other, 200_000))
    tails = chances[: one + 1].sum(), chances[one:].sum()
    [found] = shares.p_values(np.array([one]), 200_000, np.array([other]), 600_000)
    assert found == pytest.approx(min(1, 2 * min(tails)), rel=1e-6)


def test_a_large_share_has_a_narrow_interval_and_a_ratio_to_nothing_has_no_value():
    [[value, low, high], none, endless] = shares.ratios(
        np.array([90, 0, 8]), 100, np.array([70, 8, 0]), 100
    ).T
    assert (value, low, high) == pytest.approx((1.29, 1.11, 1.48), abs=0.005)
    assert none == pytest.approx([0, 0, 0.586], abs=0.001)
    assert endless == pytest.approx([np.nan, 1 / 0.586, np.nan], abs=0.01, nan_ok=True)


def test_nobody_specialises_on_one_paper_or_on_none():
    assert not shares.leanings(np.array([1, 0]), 2, np.array([1, 1]), 900).any()
    assert shares.leanings(np.array([0, 9]), 40, np.array([300, 9]), 900).tolist() == [-1, 1]


def test_concepts_and_themes_rise_alike_and_not_on_a_spike_that_is_over():
    spike, lasting = [0] * 9 + [11, 2, 1], [1] * 9 + [6, 9, 8]
    dip, gone = [20] * 9 + [0, 2, 19], [20] * 9 + [9, 4, 2]
    past = history([100] * 12, spike, lasting, dip, gone)
    assert calls(past) == [(1, "rising"), (3, "fading")]
    themes = [
        {"years": [*enumerate(counts, 2000)], "regrouped": [json.dumps([[]] * 16)]}
        for counts in (spike, lasting, dip, gone)
    ]
    found = movements(themes, past.papers_a_year)
    assert [trend for _, trend in found] == ["unclear", "rising", "unclear", "fading"]
    assert found[1][0].value == shares.trends(past, *past.periods())["growth"][1]


@pytest.mark.parametrize(("dissenting", "trend"), [(3, "rising"), (4, "unclear")])
def test_a_theme_rises_only_if_it_does_so_in_other_groupings(dissenting, trend):
    runs = [[[2000, 60]]] * dissenting + [[[2001, -2]]] * (16 - dissenting)
    theme = {"years": [[2000, 15], [2001, 25]], "regrouped": [json.dumps(runs)]}
    assert movements([theme], {2000: 300, 2001: 100})[0][1] == trend


def test_a_concept_that_grows_with_the_corpus_does_not_rise():
    assert calls(history([500, 1000, 2000, 4000], [50, 100, 200, 400])) == []


def test_an_unfinished_last_year_joins_the_one_before_and_fades_nothing():
    past = history([3000] * 4 + [1100], [300] * 4 + [110])
    assert past.periods() == (Period(2000, 2002), Period(2003, 2004))
    assert calls(past) == []


def test_chance_alone_makes_almost_no_calls():
    rng, made = np.random.default_rng(0), 0
    for _ in range(20):
        about = rng.random((2000, 200)) < np.geomspace(0.001, 0.2, 200)
        made += len(calls(History(rng.integers(2000, 2006, 2000), csr_array(about, dtype="f"))))
    assert made <= 2


@given(
    st.lists(st.integers(0, 1500), max_size=12).filter(lambda n: np.count_nonzero(n) > 1),
    st.integers(1, 3),
)
def test_periods_are_in_order_hold_papers_and_end_with_the_last_year(totals, recent_years):
    past = history(totals)
    baseline, recent = past.periods(recent_years)
    assert baseline.first <= baseline.last < recent.first <= recent.last == past.years.max()
    assert len(past.within(baseline)) and len(past.within(recent))
    assert len(past.within(Period(baseline.last + 1, recent.first - 1))) == 0


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(3, 50)), min_size=1, max_size=6))
def test_a_curve_counts_each_year_and_its_interval_holds_the_share(years):
    counts, totals = [min(year) for year in years], [total for _, total in years]
    curve = shares.curve(history(totals, counts), 0)
    assert (curve["papers"].tolist(), curve["all_papers"].tolist()) == (counts, totals)
    assert curve["share"].between(curve["share_low"], curve["share_high"]).all()


def test_a_curve_skips_the_stray_years_before_the_concept():
    curve = shares.curve(history([1, 2, 1, 100, 100], [0, 0, 1, 0, 9]), 0)
    assert curve["year"].tolist() == [2002, 2003, 2004]


def test_one_restless_concept_does_not_fill_the_list():
    pairs = pd.DataFrame(
        {"concept": [0, 0, 0, 4], "other": [1, 2, 3, 5], "change": [0.9, 0.8, 0.7, 0.2]}
    )
    ranked = movement.moving(pairs.assign(trend="converging", noise=0.01, moved=True))
    assert ranked["other"].tolist() == [1, 2, 5, 3]


def test_growth_is_by_one_kind_of_label_when_the_other_lags():
    tags = history([1000] * 10)
    even, lagging = history([600] * 10), history([1000] * 9 + [300])
    assert steadiest_source(tags, {"subjects": even, "tags": tags}) is None
    assert steadiest_source(tags, {"subjects": lagging, "tags": tags}) == "tags"
    assert steadiest_source(tags, {"subjects": tags, "tags": lagging}) == "subjects"


def drifting(papers_before, papers_now, drift, seed=0):
    """Twelve concepts in two fields. Concept 0's later papers drift towards concept 11."""
    rng = np.random.default_rng(seed)
    places = rng.normal(size=(12, 64)) * 0.5 + rng.normal(size=(2, 64)).repeat(6, axis=0)
    concepts = np.tile(np.arange(12), papers_before + papers_now)
    years = np.repeat([2000, 2001], [12 * papers_before, 12 * papers_now])
    vectors = places[concepts] + rng.normal(size=(len(years), 64)) * 3
    vectors[(concepts == 0) & (years == 2001)] += drift * (places[11] - places[0])
    past = History(years, csr_array(np.eye(12, dtype=np.float32)[concepts]))
    return past, vectors.astype(np.float32), Period(2000, 2000), Period(2001, 2001)


def test_a_concept_that_moves_converges_with_its_goal_and_leaves_its_field():
    past, vectors, baseline, recent = drifting(100, 100, drift=1)
    found = movement.moving(movement.pairs(past, vectors, baseline, recent))
    assert found.iloc[0][["concept", "other", "trend"]].tolist() == [0, 11, "converging"]
    assert found.query("concept == 0 and trend == 'diverging'")["other"].max() == 5
    assert movement.neighbours(past, vectors, baseline, 0, 1)[0] < 6
    assert movement.neighbours(past, vectors, recent, 0, 1) == [11]


@pytest.mark.parametrize("seed", range(3))
def test_growth_alone_is_not_convergence(seed):
    assert movement.moving(movement.pairs(*drifting(25, 1000, drift=0, seed=seed))).empty


def test_the_halves_of_a_corpus_both_have_years():
    assert history([10, 10, 15, 30]).halves() == ((2000, 2001), (2002, 2003))
    assert history([90, 10]).halves() == ((2000, 2000), (2001, 2001))


def test_a_back_test_judges_calls_by_years_that_they_did_not_see():
    lasting, blip = [10, 10, 100, 150, 200, 250], [20, 20, 100, 20, 15, 10]
    late, flicker = [10, 10, 10, 300, 300, 300], [0, 0, 5, 0, 0, 0]
    past = history([1000] * 6, lasting, blip, late, flicker)
    rising = (
        back_test(past, past, None, [2002], limit=5).query("trend == 'rising'").set_index("method")
    )
    assert rising.loc["any", ["calls", "held"]].tolist() == [4, 2]
    assert rising.loc["kg", ["held", "continued"]].tolist() == [1, 1]
    assert rising.loc["naive", "calls"] == rising.loc["kg", "calls"]
    with pytest.raises(InputError, match="Choose from 2001 to 2002"):
        back_test(past, past, None, [2004], limit=5)
