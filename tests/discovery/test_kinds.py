import pytest

from kg.stages.discovery.kinds import excluded_kind


@pytest.mark.parametrize(
    ("title", "text", "types", "kind"),
    [
        ("Ada Quill", "", ["1901 births"], "person"),
        ("Ada Quill", "Ada Quill, Ph.D (born May 1, 1901) studies bees.", [], "person"),
        ("Quill", "Quill was a Danish writer and critic.", [], "person"),
        ("Norvia", "Norvia is the largest and coldest island in the north.", [], "place"),
        ("Norvia", "Norvia is a state of Australia.", [], "place"),
        ("Battle of Norvia", "", [], "event"),
        ("Entropy (film)", "", [], "work"),
        ("Journal of Bees", "", [], "work"),
        ("University of Norvia", "", [], "organisation"),
        ("List of bees", "", [], "list"),
        ("1901", "", [], "list"),
        ("Torpor", "Torpor is a state of low activity.", [], ""),
        ("Cynicism", "Cynicism is a school of thought.", [], ""),
        ("Taylor series", "A Taylor series is a series.", ["Mathematical series"], ""),
        ("Novel", "A novel is a long book.", ["Novels"], ""),
        ("Ideal (ring theory)", "", [], ""),
        ("Aquaporin 2", "", [], ""),
    ],
)
def test_only_concepts_pass(title, text, types, kind):
    assert excluded_kind(title, text, types) == kind
