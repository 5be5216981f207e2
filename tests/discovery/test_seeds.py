import pytest

from kg.errors import InputError
from kg.stages.discovery.seeds import DEFAULT_SEEDS, Seed, read_seeds

EXPECTED = (Seed("Physics", 0), Seed("Optics", 1, ("Physics",)), Seed("Gödel number"))


def test_the_default_list_has_nineteen_disciplines_and_a_parent_for_each_subfield(caplog):
    seeds = read_seeds(DEFAULT_SEEDS)
    assert sum(seed.level == 0 for seed in seeds) == 19
    assert all(seed.parents for seed in seeds if seed.level == 1)
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "title\tlevel\tparents\nPhysics\t0\t\nOptics\t1\tPhysics\nGödel number\n",
        "Title,Level,Parents\r\nPhysics,0.0,\r\n\r\nOptics,1.0, physics\r\nGödel_number,,\r\n",
        'parents;title\n;Physics\n"Physics";Optics\n;Gödel number\n;Optics\n',
    ],
)
def test_a_table_as_people_save_it(tmp_path, text, encoding):
    path = tmp_path / "seeds.txt"
    path.write_bytes(text.encode(encoding))
    assert read_seeds(path) == EXPECTED


def test_in_a_single_column_a_comma_is_part_of_the_title(tmp_path):
    path = tmp_path / "seeds.tsv"
    path.write_text("title\n1,3-Butadiene\n")
    assert read_seeds(path) == (Seed("1,3-Butadiene"),)


def test_parents_cannot_form_a_cycle(tmp_path, caplog):
    path = tmp_path / "seeds.tsv"
    path.write_text("title\tparents\nA\tB\nB\tA\n")
    assert [seed.parents for seed in read_seeds(path)] == [(), ()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "columns title"),
        ("Physics\nOptics\n", "columns title"),
        ("title\n", "no seeds"),
        ("title\tlevel\nPhysics\ttop\n", "line 2"),
        ("title,level\nWashington, D.C.,1\n", "line 2"),
        ("title\n" + "x" * 300, "line 2"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, message):
    path = tmp_path / "seeds.tsv"
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        read_seeds(path)
