import bz2
import gzip
import io
import lzma
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.importers.inputs import ReadOptions, find_inputs
from kg.importers.records import Paper
from kg.importers.source import MAX_RECORD
from tests.importers import test_json, test_tables, test_tagged, test_vocabularies, test_wikipedia

SOIL = b'{"title": "Soil"}\n'
MARCXML = "<!DOCTYPE r [%s]><record><datafield tag='245'>%s</datafield></record>"
LAUGHS = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
SAMPLES = [
    test_tables.CLEAN.encode(),
    test_tagged.WOS_PLAIN.encode(),
    test_tagged.WOS_TAB.encode(),
    test_tagged.WOS_BIBTEX.encode(),
    test_tagged.marc_record("Soil").as_marc(),
    test_json.lines(test_json.WORK).encode(),
    test_vocabularies.THESAURUS.encode(),
    test_vocabularies.RDF_XML.encode("latin-1"),
    test_wikipedia.dump("page", test_wikipedia.PAGE, test_wikipedia.PAGES).encode(),
]


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_told_from_the_content(read, pack):
    assert read(pack(SOIL)) == [Paper({}, "Soil")]


def test_folders_and_zips_pass_over_what_is_no_data(write, tmp_path):
    write(zipped({"in/a.gz": gzip.compress(SOIL), "__MACOSX/in/._a.gz": b"\0"}), "papers.zip")
    for name in "README", ".DS_Store", "paper.pdf", "manifest":
        write("Not data", name)
    [found] = find_inputs([tmp_path, tmp_path / "papers.zip"], ReadOptions())
    assert (found.name, found.files) == (
        f"{tmp_path}/papers.zip/in/a.gz",
        (tmp_path / "papers.zip",),
    )
    assert (found.format, found.holds, [*found.read()]) == ("jsonl", "papers", [Paper({}, "Soil")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("Dear Jane,\nhere it is.", "no table.*as RIS.*Tried jsonl, .*bibtex"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ("<?xml version='1.0'?><feed/>", r"XML of another kind \(<feed>\)"),
        (b"%PDF-1.7", "PDF"),
        ('{"name": "Soil"}', "no title, only 'name'"),
        ('{"paperId": "a"}\n{"authorships": []}', "mixes semantic-scholar and openalex"),
        ('[\n  {"title": "Soil"},\n', "cut short"),
        (gzip.compress(SOIL * 9)[:-9], "cut short"),
        (zipped({"a": SOIL})[:-9], "cut short"),
        (zipped({"a.zip": zipped({"a": SOIL})}), "archive inside an archive"),
        ('{"title": "A", "x": ' + "[" * 100_000, "nested too deeply"),
        (MARCXML % ("", "<a>" * 300), "nested deeper"),
        (MARCXML % ("<!ENTITY e SYSTEM 'neighbour.txt'>", "&e;"), "external entity"),
        (MARCXML % (f"<!ENTITY e0 'ha'>{LAUGHS}", "&e9;"), "expands past"),
        (f"<!DOCTYPE r [<!ENTITY e0 'ha'>{LAUGHS}]><rdf:RDF>&e9;</rdf:RDF>", "expands past"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_limits_on_expansion_and_record_size(read):
    with pytest.raises(InputError, match="expands more than 500-fold"):
        read(bz2.compress(b"[{}," + b" " * 2**20) + bz2.compress(b" " * 2**20) * 100)
    with pytest.raises(InputError, match="line 2 is larger than kg's limit of 64 MiB"):
        read(SOIL + b"x" * MAX_RECORD)


def test_a_missing_file_and_an_unknown_format_name(tmp_path, read):
    with pytest.raises(InputError, match="does not exist"):
        find_inputs([tmp_path / "absent"], ReadOptions())
    with pytest.raises(InputError, match="no format 'word'"):
        read(SOIL, format="word")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.sampled_from(SAMPLES), st.integers(0, 700), st.integers(0, 30), st.binary(max_size=3))
def test_damage_gives_records_or_an_input_error(read, sample, at, lost, put):
    try:
        items = read(sample[:at] + put + sample[at + lost :])
    except InputError as error:
        assert "export" in str(error)
    else:
        assert all(item.ids or item.title for item in items if isinstance(item, Paper))
