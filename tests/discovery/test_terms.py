"""Term mining, on invented papers."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.stages.discovery.acronyms import learn_acronyms
from kg.stages.discovery.phrases import Casing, clean, runs_in
from kg.stages.discovery.terms import mine_terms
from kg.text.names import key_of

TOPICS = [
    (["black holes", "black hole", "black-holes"], "horizons, evaporation and collapse"),
    (["conformal field theory", "CFT"], "characters, modules and minimal weights"),
    (["noncommutative geometry", "non-commutative geometries"], "tori, triples and brackets"),
    (["lattice quantisation", "lattice quantization"], "plaquettes, links and sweeps"),
    (["supersymmetry"], "multiplets, gauginos and superpartners"),
    (["de Sitter space"], "observers, patches and expansion"),
]


def invented_papers(count=120):
    chance = random.Random(0)
    titles, abstracts = [], []
    for number in range(count):
        spellings, context = TOPICS[number % len(TOPICS)]
        term = chance.choice(spellings)
        titles.append(
            chance.choice(["A novel approach to {}", "Notes on {}", "Rethinking {}"]).format(term)
        )
        first = "conformal field theory (CFT)" if term == "CFT" else term
        abstracts.append(
            f"In recent years there has been much work on {first}, as in Germany. We present a "
            f"case study with {context}. The main result holds for {term}. © 2020 Acme Press."
        )
    return titles, abstracts


@pytest.fixture(scope="module")
def terms():
    titles, abstracts = invented_papers()
    return {key_of(term.name): term for term in mine_terms(titles, abstracts, [[]] * len(titles))}


def test_each_topic_is_one_term_whatever_its_spelling(terms):
    for spellings, _ in TOPICS:
        assert terms[key_of(spellings[0])].papers == 20
    assert "cft" not in terms
    assert terms["conformalfieldtheory"].synonyms == ["CFT"]
    assert terms["blackhole"].id == "term:black hole"


@pytest.mark.parametrize(
    "name",
    [
        "recent years",
        "novel approach",
        "case study",
        "notes",
        "rethinking supersymmetry",
        "Germany",
        "Acme Press",
        "Sitter space",
        "conformal field",
        "hole",
    ],
)
def test_filler_names_and_fragments_are_no_terms(terms, name):
    assert key_of(name) not in terms


@pytest.mark.parametrize("case", [str, str.title, str.upper])
def test_titles_alone_are_enough_in_any_letter_case(case):
    titles = [case(title) for title in invented_papers()[0]]
    found = {key_of(t.name) for t in mine_terms(titles, [""] * len(titles), [[]] * len(titles))}
    assert {"blackhole", "conformalfieldtheory", "supersymmetry", "desitterspace"} <= found
    assert "novelapproach" not in found


def test_the_order_of_papers_changes_no_id(terms):
    titles, abstracts = invented_papers()
    backwards = mine_terms(titles[::-1], abstracts[::-1], [[]] * len(titles))
    assert {term.id for term in backwards} == {term.id for term in terms.values()}


def test_keywords_become_terms_and_merge():
    keywords = [
        ["Internet of Things (IoT)", "Neural networks", "Case study"],
        ["IoT", "neural network", "2020"],
        ["NEURAL NETWORKS", "C++"],
    ]
    terms = {term.id: term for term in mine_terms(["One", "Two", "Three"], [""] * 3, keywords)}
    assert {id: term.papers for id, term in terms.items()} == {
        "term:neural network": 3,
        "term:internet of thing": 2,
        "term:c++": 1,
    }
    assert terms["term:internet of thing"].synonyms == ["IoT"]
    assert {term.source for term in terms.values()} == {"keyword"}


def test_an_acronym_with_two_senses_is_not_expanded():
    texts = ["in multiple sclerosis ( MS )", "by mass spectrometry ( MS )"] * 3
    texts += ["of quantum chromodynamics ( QCD )"]
    assert learn_acronyms(map(str.split, texts)) == {"QCD": key_of("quantum chromodynamics")}


def test_markup_and_verbs_do_not_enter_phrases():
    text = clean(r"We show that <i>in vitro</i> growth yields the $\kappa$--symmetric action.")
    assert list(runs_in(Casing([text]).words(text)))[-2:] == [
        ("in-vitro", "growth"),
        ("the", "kappa-symmetric", "action"),
    ]


WORDS = st.sampled_from(["of", "the", "(", ")", "AB", "ABC", "a", "big cat", "X-ray", "$", "."])
TEXT = st.lists(WORDS | st.text(max_size=6), max_size=12).map(" ".join)


@given(st.lists(st.tuples(TEXT, TEXT, st.lists(TEXT, max_size=2)), min_size=1, max_size=5))
def test_any_text_gives_distinct_named_terms(papers):
    terms = mine_terms(*zip(*papers * 2, strict=True))
    assert len({term.id for term in terms}) == len(terms)
    assert all(term.id != "term:" and 0 < term.confidence <= 1 for term in terms)


def test_a_clipped_name_merges_and_an_ordinary_phrase_does_not():
    titles = ["On the AdS/CFT correspondence", "On social network analysis"] * 12
    titles += ["Tests in AdS/CFT", "Trust in social networks"] * 6
    terms = {t.name: t.synonyms for t in mine_terms(titles, [""] * 36, [[]] * 36)}
    assert terms["AdS/CFT correspondence"] == ["AdS/CFT"]
    assert terms["social network analysis"] == []
    assert "AdS/CFT" not in terms
