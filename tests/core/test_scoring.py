"""The benchmarks' measures, on cases that are small enough to work out by hand."""

from math import log2

import pandas as pd
import pytest

from benchmarks import scoring


def table(columns, *rows):
    return pd.DataFrame([row.split(",") for row in rows], columns=columns.split())


def test_a_paper_without_tags_scores_nothing():
    found = table("paper concept score", "p,a,0.8", "p,x,0.9", "other,a,0.8")
    gold = table("paper concept", "p,a", "p,b", "q,a")
    ndcg = (1 / log2(3)) / (1 + 1 / log2(3))
    expected = {"F1@5": 0.5 / 2, "nDCG@10": ndcg / 2, "right near 0.8": 1}
    assert scoring.tags(found, gold) == pytest.approx(expected)


def test_a_keyword_is_found_by_a_synonym_and_in_any_spelling():
    concepts = table(
        "name papers synonyms", "Behaviours,9,", "GIS,5,land-use policies", "GIS method,2,"
    )
    keywords = table("paper keyword", "p,behavior", "p,Land use policy (LUP)", "q,soil", "q,rain")
    expected = {"found of 10": 0.5, "found of 100": 0.5, "precision": 2 / 3, "twins": 1 / 3}
    assert scoring.terms(concepts, keywords) == pytest.approx(expected)


def test_an_edge_to_any_ancestor_is_right():
    gold = table("child parent", "oak,tree", "tree,plant", "rose,plant")
    edges = table("child parent", "oak,plant", "oak,tree", "rose,tree", "plant,life")
    figures = scoring.hierarchy(edges, ["oak", "rose", "plant"], gold)
    assert figures == pytest.approx({"precision": 2 / 3, "placed": 1, "judged": 2})


def test_doubtful_synonyms_count_neither_way():
    gold = table(
        "keyword same_as type parents",
        "plant,,organism,",
        "maize,,organism,plant",
        "corn,maize,,",
        "Zea mays,maize,,",
        "flora,?plant,topic,",
    )
    concepts = table(
        "concept name synonyms type",
        "1,plant,flora,organism",
        "2,maize,corn,organism",
        "3,Zea mays,,place",
    )
    edges = table("child parent", "2,1", "3,2")
    figures = scoring.meanings(concepts, edges, scoring.Meanings(gold))
    assert [*figures.values()] == pytest.approx([1, 1 / 3, 1, 3 / 5, 1 / 2, 1])


def test_rankings_lose_for_what_comes_late_or_never():
    assert scoring.average_precision("axb", {*"abc"}) == pytest.approx((1 + 2 / 3) / 3)
    assert scoring.screening_loss([True, False, False, True], excluded=4) == 0.25
    gold = table("author query expertise", "r,a,5", "r,b,4", "r,c,1")
    found = table("author query score", "r,a,0.1", "r,b,0.2")
    assert scoring.experts(found, gold) == pytest.approx(1 / (1 + 4 + 3))


def test_joining_counts_pairs_leaders_and_lost_works():
    found, gold = [*"11122"], [*"aabac"]
    assert scoring.pairs(found, gold) == {"right": 1, "wrong": 3, "missed": 2}
    assert scoring.pairs(found, gold, {("a", "b"), ("b", "a")})["wrong"] == 1
    overlap = scoring.leaders(enumerate(found), enumerate(gold))
    assert overlap == pytest.approx((2 / 4 + 1 / 3 + 1 / 2) / 3)
    works = table("record work", "a,1", "b,1", "c,2", "d,2")
    assert scoring.duplicates(["abc", "d"], works) == {"surplus": 2, "merged": 1, "lost": 1}
