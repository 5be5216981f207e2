import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.text.spotting import Spotter
from kg.text.tokens import split

LABELS = [
    ["Arthritis, Rheumatoid"],
    ["Arthritis"],
    ["Lead"],
    ["World Health Organization", "WHO"],
    ["Anti-Inflammatory Agents"],
    ["Nonlinear system"],
    ["Radium", "RA"],
    ["Pets"],
    ["Crust (geology)"],
    ["St. John's wort"],
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Early rheumatoid arthritis", {"Arthritis, Rheumatoid": 1}),
        ("Not rheumatoid. Arthritis is common", {"Arthritis": 1}),
        ("Falls lead to fractures, and may lead nowhere", {}),
        ("Blood lead in children", {"Lead": 1}),
        ("Patients who recover", {}),
        ("PATIENTS WHO RECOVER", {}),
        ("The WHO guideline", {"World Health Organization": 1}),
        ("An antiinflammatory agent; anti inflammatory agents", {"Anti-Inflammatory Agents": 2}),
        ("Non-linear systems", {"Nonlinear system": 1}),
        ("Rheumatoid arthritis (RA) hurts, as RA does", {"Arthritis, Rheumatoid": 3}),
        ("A PET scan", {}),
        ("The oceanic crust", {"Crust (geology)": 1}),
        ("Taking St. John's wort", {"St. John's wort": 1}),
        ("", {}),
    ],
)
def test_counts(text, expected):
    row = Spotter(LABELS).count([text]).toarray()[0]
    assert {LABELS[concept][0]: n for concept, n in enumerate(row) if n} == expected


def test_nested_names_count_on_request():
    counts = Spotter(LABELS).count(["rheumatoid arthritis"], nested=True)
    assert counts.indices.tolist() == [0, 1]


def test_a_mention_points_at_the_written_words():
    text = "Care, for Rheumatoid-Arthritis"
    first = Spotter(LABELS).find(text)[0]
    assert split(text)[first.start : first.end] == ["Rheumatoid", "Arthritis"]


phrases = st.lists(st.sampled_from(["red", "green", "blue"]), min_size=1, max_size=3)


@settings(derandomize=True, deadline=None)
@given(st.lists(phrases, max_size=6), st.lists(phrases, max_size=5))
def test_it_finds_what_a_plain_search_finds(names, pieces):
    words = [word for piece in pieces for word in piece]
    found = Spotter([[" ".join(name)] for name in names]).find(" ".join(words))
    assert sorted((m.concept, m.start) for m in found) == [
        (concept, start)
        for concept, name in enumerate(names)
        for start in range(len(words))
        if words[start : start + len(name)] == name
    ]
