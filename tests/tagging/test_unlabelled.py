import random
from dataclasses import replace
from itertools import pairwise

import pytest
from wordfreq import top_n_list

from kg.stages.tagging.features import Text
from tests.marks import needs_gensim
from tests.tagging.invented import corpus, fit, shelved, tags, tags_of_texts

METHODS = ["ranked", pytest.param("shen", marks=needs_gensim)]
FIELDS = [
    {"name": "Medicine", "level": 0, "text": "The science of treating disease and injury."},
    {"name": "Economics", "level": 0, "text": "The study of production, trade and money."},
    {"name": "Art", "level": 0, "text": "Creative work such as painting and music."},
    {"name": "Surgery", "level": 1, "parents": ["Medicine"], "text": "Treatment by operations."},
    {"name": "Finance", "level": 1, "parents": ["Economics"], "text": "Banks, credit and assets."},
]


@pytest.mark.parametrize("method", METHODS)
def test_three_titles_and_two_concepts_are_enough(method):
    texts = ["Inflation in Peru", "Why unemployment rises", "Inflation and unemployment", ""]
    found = tags(*fit(corpus(texts, ["Inflation", "Unemployment"]), method=method))
    assert list(map(set, found)) == [
        {"Inflation"},
        {"Unemployment"},
        {"Inflation", "Unemployment"},
        set(),
    ]


@pytest.mark.parametrize("method", METHODS)
def test_papers_without_any_text_get_no_tags(method):
    assert tags(*fit(corpus(["", "?"], ["Tax", *FIELDS]), method=method)) == [{}, {}]


def test_a_name_in_another_sense_is_no_tag():
    concepts = [
        {"name": "Lead", "text": "A heavy, toxic metal that causes poisoning."},
        {"name": "Mercury (planet)", "text": "The planet whose orbit is nearest to the Sun."},
        {"name": "Mercury (element)", "text": "A toxic liquid metal that causes poisoning."},
        "Fracture",
    ]
    texts = [
        "Falls lead to fractures",
        "Lead poisoning from toxic metal pipes",
        "The orbit of Mercury around the Sun",
        "Mercury poisoning from toxic fish",
    ]
    assert list(map(set, tags(*fit(corpus(texts, concepts))))) == [
        {"Fracture"},
        {"Lead"},
        {"Mercury (planet)"},
        {"Mercury (element)"},
    ]


def test_broad_fields_are_tagged_without_being_named():
    texts = [
        "Complications after knee replacement operations in elderly patients",
        "Bank lending, credit risk and stock prices",
    ]
    found = tags(*fit(corpus(texts, FIELDS)))
    assert list(map(set, found)) == [{"Medicine", "Surgery"}, {"Economics", "Finance"}]


@pytest.mark.parametrize("method", METHODS)
def test_citations_speak_for_a_concept(method):
    texts = ["Prices in Peru", "Prices in Peru", *["Inflation and prices"] * 3, "Tides"]
    linked = corpus(texts, ["Inflation", "Tide"], links=[(0, 2), (0, 3), (0, 4)])
    citing, alone, *_ = tags(*fit(linked, method=method), threshold=0)
    assert citing["Inflation"] > alone.get("Inflation", 0)


@pytest.mark.parametrize("method", METHODS)
def test_a_given_venue_teaches_a_field(method):
    texts = ["Glaciers and moraines", "Glaciers in retreat", "Violin sonatas"]
    plain = corpus(texts, FIELDS, venues=["Ice", "Ice", "Tone"])
    paired = replace(plain, concept_venues=[(2, "Ice")])
    before, after = (tags(*fit(c, method=method), threshold=0)[0] for c in (plain, paired))
    assert after["Art"] > before.get("Art", 0)


def test_corrections_carry_over_to_similar_papers_only():
    texts = [f"Bank erosion along the river {river}" for river in ("Elbe", "Oder", "Main", "Ems")]
    texts += ["Bank lending and interest rates", "Violin sonatas"]
    concepts = ["Bank", "Hydrology", "Violin"]
    corrections = [
        (row, *correction) for row in (0, 1) for correction in [("Bank", -1), ("Hydrology", 1)]
    ]
    before = tags(*fit(corpus(texts, concepts)))
    after = tags(*fit(corpus(texts, concepts, corrections=corrections)))
    assert (set(before[3]), set(after[3])) == ({"Bank"}, {"Hydrology"})
    assert ("Hydrology" in after[4], after[5]) == (False, before[5])
    scores = tags(*fit(corpus(texts, concepts, corrections=corrections)), threshold=0)
    assert scores[4]["Bank"] > 3 * scores[3]["Bank"]


def test_a_handful_of_subjects_is_already_used():
    texts, shelves = shelved(24)
    tagger, _ = fit(corpus(texts, sorted(set(shelves)), list(enumerate(shelves))))
    [found] = tags_of_texts(tagger, ["Violin and choir in a concerto"])
    assert set(found) == {"Shelf gamma"}


def test_the_transformer_knows_what_words_alone_do_not():
    papers = corpus(["Why prices keep rising", "Tides"], ["Inflation", "Ocean", "Violin"])
    found = tags(*fit(papers, transformer=True), limit=1, threshold=0)
    assert list(map(set, found)) == [{"Inflation"}, {"Ocean"}]


def test_a_paper_on_a_general_concept_is_not_tagged_with_its_kinds():
    texts = [
        "Training a neural network. The layers and weights of a neural network set its accuracy.",
        "A convolutional neural network for images",
    ]
    concepts = ["Neural network", "Convolutional neural network", "Graph neural network"]
    general, specific = tags(*fit(corpus(texts, concepts)))
    assert set(general) == {"Neural network"}
    assert "Convolutional neural network" in specific


def test_one_correction_does_not_spread_over_a_language_that_the_encoder_lacks():
    stems = "Gewerk Betriebs Verkehrs Wasser Forst Bau Steuer Schiff Strom Woh".split()  # noqa: SIM905
    ends = "wirtschaft ordnung technik geschichte verwaltung planung".split()  # noqa: SIM905
    texts = [f"Die {a}{b} und der {a}{c}" for a in stems for b, c in pairwise(ends)]
    found = tags(
        *fit(corpus(texts, ["Arbeitsrecht", "Chemie"], corrections=[(0, "Arbeitsrecht", 1)]))
    )
    assert sum("Arbeitsrecht" in paper for paper in found) <= 2


def test_an_author_s_keyword_is_a_tag_though_the_text_never_says_it():
    papers = corpus(["Prices in Peru", "Tides"], ["Inflation", "Tide"])
    papers.records.texts[0] = Text("Prices in Peru", "", ("inflation",))
    assert tags(*fit(papers))[0] == {"Inflation": 1}


def cosmology(subject="Inflation"):
    chance, everyday = random.Random(0), top_n_list("en", 1400)
    words = "inflaton brane tachyon dilaton supergravity curvature spacetime moduli".split()  # noqa: SIM905
    return [
        f"{subject} in {chance.choice(words)} cosmology\n"
        + " ".join([subject, *chance.sample(words, 4), *chance.sample(everyday, 60)])
        for _ in range(150)
    ]


def test_a_text_from_another_field_gets_no_concept():
    *texts, unseen = cosmology()
    tagger, _ = fit(corpus(texts, ["Inflation", "Brane"]))
    ours, theirs = tags_of_texts(
        tagger,
        [
            unseen,
            "Inflation and monetary policy\nCentral banks raise interest rates to curb inflation.",
        ],
    )
    assert ("Inflation" in ours, theirs) == (True, {})


@pytest.mark.parametrize(
    ("definition", "is_tag"),
    [
        ("Recording three-dimensional images on photographic plates with coherent lasers.", False),
        ("The duality between supergravity in a curved spacetime and a theory on a brane.", True),
    ],
)
def test_a_heading_must_mean_what_the_corpus_means(definition, is_tag):
    texts = cosmology("Holography")
    found = tags(*fit(corpus(texts, [{"name": "Holography", "text": definition}, "Brane"])))
    assert any("Holography" in each for each in found) == is_tag
