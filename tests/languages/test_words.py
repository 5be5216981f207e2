import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.text import languages
from kg.text.languages import language_code, language_of, main_language
from kg.text.spotting import Spotter
from kg.text.stems import compound_parts
from kg.text.tokens import split

GERMAN = "Die Zukunft der Gewerkschaften und Betriebsräte"
ENGLISH = "The effects of the minimum wage on youth unemployment"


@pytest.mark.parametrize(
    ("stated", "code"),
    [
        ("ger", "de"),
        ("deu", "de"),
        ("de-AT", "de"),
        ("English; Spanish", "en"),
        ("und", ""),
        ("", ""),
    ],
)
def test_codes(stated, code):
    assert language_code(stated) == code


@pytest.mark.parametrize("cld2", [languages.pycld2, None], ids=["installed", "fastText"])
def test_a_record_knows_best_unless_its_text_is_a_translation(cld2, monkeypatch):
    monkeypatch.setattr(languages, "pycld2", cld2)
    texts = (GERMAN, GERMAN.upper(), ENGLISH, ENGLISH.upper(), "")
    assert [language_of(text, "") for text in texts] == ["de", "de", "en", "en", ""]
    assert language_of("\x00\ud800\n", "") == ""
    assert language_of("Marketing", "", "de") == "de"
    assert language_of(ENGLISH, "", "zh") == "en"


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Jugendarbeitslosigkeit", {"jugend", "arbeitslosigkeit"}),
        ("Arbeitsmarktpolitik", {"arbeitsmarkt", "politik", "arbeit", "markt"}),
        ("Information", set()),
        ("untersucht", set()),
        ("Gewerkschaften", set()),
    ],
)
def test_compounds(word, parts):
    assert {*compound_parts(word, "de")} == parts


def test_labels_match_by_their_stems_and_weakly_in_compounds():
    labels = ["Gewerkschaft", "Betriebsrat", "Zukunft", "Klima", "Leben", "Soziale Marktwirtschaft"]
    spotter = Spotter([[label] for label in labels], "de")
    found = spotter.find(f"{GERMAN}: Wie leben wir im Klimawandel der sozialen Marktwirtschaft?")
    assert {labels[m.concept] for m in found if m.nested} == {"Klima", "Leben"}
    assert {labels[m.concept] for m in found} == {*labels}


@given(st.text(), st.sampled_from(["de", "fi", "fr", "zh", "no"]))
def test_any_text_can_be_read_in_any_language(text, language):
    assert len(language_of(text, "")) in (0, 2)
    mentions = Spotter([[text], ["Klima"]], language).find(text)
    assert all(0 <= m.start < m.end <= len(split(text)) for m in mentions)


def test_a_few_guesses_among_unknown_titles_are_not_the_main_language():
    assert main_language({"": 90, "la": 10}) == main_language({}) == "en"
    assert main_language({"": 30, "de": 40, "en": 30}) == "de"
