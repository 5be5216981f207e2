import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.text.tokens import fold, normalise, split, tokenize


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Conformal Field Theories", "conformal-field theory"),
        ("Arthritis, Rheumatoid", "rheumatoid arthritis"),
        ("Lymphoma, Large B-Cell, Diffuse", "diffuse large B cell lymphomas"),
        ("Schrödinger equations", "Schrodinger equation"),
        ("Parkinson’s disease", "Parkinson Disease"),
        ("random matrices", "Random matrix"),
        ("meta-analyses", "Meta-Analysis"),
        ("Antibiotics", "antibiotic"),
        ("Anesthetics", "anaesthetic"),
        ("viruses", "virus"),
        ("headaches", "headache"),
        ("taxes", "Tax"),
        ("diseases", "disease"),
        ("labour organisations", "Labor organization"),
        ("ﬁbres", "fiber"),
    ],
)
def test_spellings_of_one_name_meet(one, other):
    assert normalise(one) == normalise(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Economics", "economic"),
        ("Statistics", "statistic"),
        ("News", "new"),
        ("C++", "C"),
        ("Mercury (planet)", "Mercury (element)"),
    ],
)
def test_different_names_stay_apart(one, other):
    assert normalise(one) != normalise(other)


def test_a_list_is_not_an_inverted_heading():
    assert normalise("Science, technology and society") == "science technology and society"


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_split_holds_the_words_that_tokenize_gives(text):
    words = [fold(word) for word in split(text) if word[0].isalnum()]
    assert words == tokenize(text)
