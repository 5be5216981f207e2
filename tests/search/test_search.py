"""Search, experts and the assistant's tools, on a corpus that is only imported."""

import asyncio
import json
import os
import shutil
import sys

import pytest
from mcp import Client, StdioServerParameters

from kg.api.corrections import list_corrections, load_corrections, undo_correction
from kg.api.importing import import_files
from kg.api.overview import status
from kg.api.query import query
from kg.api.screening import screen
from kg.api.searching import build_index, search
from kg.corrections.log import in_force, read_log, screened
from kg.stages import encoders
from kg.stages.index import files as index
from kg.stages.index import stage
from kg.text import onnx_model

TITLES = {
    "heart1": "Myocardial infarction in elderly patients",
    "heart2": "Aspirin after coronary bypass surgery",
    "heart3": "Cardiac arrhythmia and sudden death",
    "star1": "Spectra of distant quasars",
    "star2": "Dark matter in spiral galaxies",
    "soil1": "Nitrogen in wheat fields",
    "soil2": "Tillage and erosion of farmland",
    "odd1": "Notes from the second meeting",
    "odd2": "A reply to our critics",
}
PEOPLE = {
    "heart1": [("Ann Rookwood", "Sandby University"), ("Bo Wrenfield", "Loamton College")],
    "heart2": [("Cy Larkspur", "Univ Loamton"), ("Di Finchley", "Sandby Univ")],
    "heart3": [("Cy Larkspur", "Univ Loamton")],
    "star1": [("Ed Swiftly", "Star Institute")],
}
MORE = {
    "soil1": {
        "abstract": "We sowed in May. The yield rose with ZX9 pellets. Costs fell.",
        "subjects": ["urn:x:n"],
    },
    "soil2": {"abstract": "Saltpetre washes out."},
    "odd1": {"references": ["10.5555/a", "10.5555/b"]},
    "star2": {"references": ["10.5555/a", "10.5555/b"]},
}


@pytest.fixture(scope="module")
def corpus(module_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    records = [
        {
            "id": id,
            "title": title,
            "year": 2017 + int(id[-1]),
            "authors": [{"name": n, "institutions": [place]} for n, place in PEOPLE.get(id, ())],
        }
        | MORE.get(id, {})
        for id, title in TITLES.items()
    ]
    (folder / "papers.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "words.ttl").write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<urn:x:n> s:prefLabel "saltpetre" ; s:altLabel "QQN" .'
    )
    import_files(module_workspace, [folder])
    return module_workspace


def ids(cli, *arguments):
    return [row["paper"] for row in cli("search", *arguments, "--format", "json").rows]


def test_a_question_finds_papers_by_meaning_words_and_synonyms(corpus, cli):
    assert {id[:-1] for id in ids(cli, "Why do people have heart attacks?")[:3]} == {"heart"}
    [first] = cli("search", "ZX9", "--limit", 1, "--format", "json").rows
    assert [*first][:4] == ["paper", "title", "year", "score"]
    assert (first["paper"], first["passage"]) == ("soil1", "The yield rose with ZX9 pellets.")
    assert ids(cli, "QQN")[0] == "soil2"
    assert ids(cli, "heart disease", "--years", "2019 to 2019")[0] == "heart2"
    assert "Give a question" in cli("search", "?").err


def test_a_large_index_ranks_the_same_in_parts(corpus, cli, monkeypatch):
    whole = ids(cli, "heart attack")
    monkeypatch.setattr(index, "_MOST_IN_MEMORY", 4)
    monkeypatch.setattr(index, "_ROWS_AT_ONCE", 2)
    assert ids(cli, "heart attack") == whole


def test_examples_rank_by_text_and_references_and_are_left_out(corpus, cli, tmp_path):
    liked = ids(cli, "--like", "heart1")
    assert liked[0] == "heart3" and "heart1" not in liked
    assert ids(cli, "--like", "odd1")[0] == "star2"
    assert ids(cli, "--like", "heart1", "--like", "soil1", "--unlike", "heart2")[0] == "soil2"
    similar = cli("similar", "heart1", "--kind", "papers", "--format", "json").rows
    assert [row["paper"] for row in similar] == liked


@pytest.mark.parametrize("name", ["marked.csv", "marked.ris", "ids.txt"])
def test_a_result_that_was_saved_gives_the_examples_of_the_next_round(corpus, cli, tmp_path, name):
    assert (
        cli("search", "galaxies and quasars", "--limit", 2, "--output", tmp_path / name).code == 0
    )
    (tmp_path / "ids.txt").write_text("star1\nstar2\nabsent\n")
    assert ids(cli, "--like", tmp_path / name) == ids(cli, "--like", "star1", "--like", "star2")


@pytest.mark.parametrize("content", ["", "\ufeff\r\n", "paper,title\n", "[]"])
def test_an_empty_file_of_marks_is_no_error(corpus, cli, tmp_path, content):
    (tmp_path / "none.csv").write_text(content)
    marks = "--like", tmp_path / "none.csv", "--unlike", tmp_path / "none.csv"
    assert ids(cli, "heart attack", *marks) == ids(cli, "heart attack")


def test_marks_outweigh_the_question_as_they_come(corpus, cli):
    assert ids(cli, "heart attack", "--unlike", "odd1")[0].startswith("heart")
    marks = "--like", "soil1", "--like", "star1", "--like", "odd1", "--unlike", "heart1"
    assert ids(cli, "heart attack", *marks)[0] == "star2"


def test_a_screening_is_kept_and_only_the_papers_it_offered_count_towards_the_end(
    corpus, cli, tmp_path
):
    def counted():
        return [
            e.paper
            for e in screened(in_force(read_log(corpus.graph))).values()
            if e.record.corpus_size
        ]

    assert "Give the review's question" in cli("screen", "--exclude", "odd1").err
    first, second, *_, last = screen(corpus, "heart disease")["paper"]
    (tmp_path / "out.txt").write_text(f"{last}\n{first}\n")
    decided = "--include", second, "--exclude", tmp_path / "out.txt"
    assert "3 of 9 papers screened, 1 included" in cli("screen", "heart disease", *decided).err
    assert counted() == [first, second]
    again = screen(corpus, "", second, tmp_path / "out.txt")
    assert (again.attrs["question"], len(again), len(list_corrections(corpus))) == (
        "heart disease",
        6,
        3,
    )
    assert [*again["paper"]] == [*search(corpus, "heart disease", second, [first, last])["paper"]]

    screen(corpus, include=last)
    assert [*screen(corpus, show="included")["paper"]] == [second, last]
    listed = list_corrections(corpus)
    assert [*listed["status"]].count("applies") == 3
    listed.to_csv(tmp_path / "log.csv", index=False)
    for key in listed["key"]:
        undo_correction(corpus, key)
    load_corrections(corpus, tmp_path / "log.csv")
    assert counted() == [first, second]
    done = screen(corpus, exclude=[*again["paper"]])
    assert done.empty and done.attrs["summary"].endswith("2 included. None is left.")


def test_experts_come_with_their_papers_and_without_conflicts(corpus, cli, jsonl):
    def names(*arguments):
        return [row["name"] for row in cli("experts", *arguments, "--format", "json").rows]

    text = "Heart rhythm after cardiac surgery"
    first = cli("experts", text, "--format", "json").rows[0]
    assert [*first][:4] == ["query", "author", "name", "score"]
    assert (first["name"], first["institution"], first["last_year"]) == (
        "Cy Larkspur",
        "Univ Loamton",
        2020,
    )
    assert set(first["papers"]) == {"heart2", "heart3"}
    assert "Cy Larkspur" not in names(TITLES["heart3"].upper())
    # Bo wrote with Ann, and Di is her colleague.
    assert names(text, "--author", "Rookwood, A.") == ["Cy Larkspur", "Ed Swiftly"]
    assert names(text, "--since", 2020) == ["Cy Larkspur"]
    file = jsonl("new.jsonl", {"id": "s1", "title": text, "authors": ["Ann Rookwood"]})
    assert {*names(text)} - {*names(file)} == {"Ann Rookwood"}
    rows = cli("experts", file, "--no-conflicts", "--format", "json").rows
    assert [(row["query"], row["name"]) for row in rows] == [
        ("s1", "Cy Larkspur"),
        ("s1", "Ed Swiftly"),
    ]


def test_an_assistant_asks_over_mcp_and_cannot_write(corpus, cypher):
    async def converse():
        arguments = ["-m", "kg", "mcp", "--home", str(corpus.home)]
        server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with Client(server) as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            calls = [
                ("search", {"text": "galaxy", "limit": 1}),
                ("experts", {"text": "quasar", "limit": 1}),
                ("concept", {"name": "QQN"}),
                (
                    "cypher",
                    {
                        "text": "MATCH (p:Paper {id: $id}) RETURN p.year AS year",
                        "parameters": {"id": "odd1"},
                    },
                ),
                ("cypher", {"text": "MATCH (p:Paper) DETACH DELETE p"}),
                ("cypher", {"text": "LOAD CSV FROM 'file:///none' AS row RETURN row"}),
                ("themes", {}),
                ("search", {"text": "asdfghjk"}),
            ]
            return tools, [await client.call_tool(*call) for call in calls]

    tools, replies = asyncio.run(converse())
    assert tools >= {"search", "concept", "themes", "trends", "experts", "cypher"}
    found, expert, concept, year = (json.loads(r.content[0].text)["rows"][0] for r in replies[:4])
    assert (found["paper"], expert["name"], concept["name"]) == ("star2", "Ed Swiftly", "saltpetre")
    assert year == {"year": 2018}
    refusals = [reply.content[0].text for reply in replies[4:] if reply.is_error]
    reasons = ("only read", "only read", "kg build-themes", "No title or abstract has")
    for refusal, text in zip(refusals, reasons, strict=True):
        assert text in refusal
    assert cypher("MATCH (p:Paper) RETURN count(p) AS papers") == [{"papers": len(TITLES)}]


def test_cypher_finds_papers_by_vector_and_by_word(corpus, cli):
    by_word = "CALL db.index.fulltext.queryNodes('paper_text', 'quasars') YIELD node RETURN node.id"
    assert "Run `kg build-index` first" in cli("query", by_word).err
    assert cli("build-index").code == 0
    assert ("index", "current") in {(row["name"], row["value"]) for row in status(corpus).iloc}
    assert "star1" in cli("query", by_word).out
    nearest = query(
        corpus,
        "MATCH (p:Paper {id: 'star1'}) CALL db.index.vector.queryNodes('paper_vector', 2, "
        "p.embedding) YIELD node RETURN node.id AS id",
    )
    assert nearest["id"][0] == "star1" and nearest["id"][1].startswith("star")


def test_the_vectors_need_no_cache_and_do_not_follow_the_tagger(corpus, jsonl, monkeypatch):
    before = search(corpus, "quasar")
    options = json.dumps({"encoder": "/no/such/model"})
    corpus.graph.write("store/begin_stage", name="tag", options=options, is_update=False)
    assert search(corpus, "quasar").equals(before)
    corpus.graph.write("store/finish_stage", name="tag", record={})

    shutil.rmtree(corpus.cache)  # as after a restore
    encoded, encode = [], onnx_model.encode
    monkeypatch.setattr(
        onnx_model, "encode", lambda texts, *how: encoded.extend(texts) or encode(texts, *how)
    )
    import_files(corpus, [jsonl("one.jsonl", {"id": "one", "title": "Tides of the moon"})])
    build_index(corpus)
    assert encoded == ["Tides of the moon"]
    lacking = query(corpus, "MATCH (p:Paper) WHERE p.embedding IS NULL RETURN p.id")
    assert lacking.empty


def test_the_index_follows_the_papers_and_mends_itself(corpus, jsonl, monkeypatch, cli, cypher):
    search(corpus, "whale")
    [folder] = encoders.indexes(corpus)
    for damage in (
        lambda: (folder / "vectors.npy").write_bytes(b""),
        (folder / "references-data.npy").unlink,
        (folder / "about.json").unlink,
    ):
        corpus.close()  # which unmaps the files, as the end of a command does
        damage()
        assert search(corpus, "quasar", like=["star2"])["paper"][0] == "star1"
    for module in (encoders, stage):
        monkeypatch.setattr(module, "MOST_ENCODED", 5)
    import_files(corpus, [jsonl("more.jsonl", {"id": "sea", "title": "Songs of humpback whales"})])
    outcome = cli("search", "the sounds that dolphins make at sea", "--format", "json")
    assert outcome.rows[0]["paper"] == "sea" and "sums of word vectors" in outcome.err
    assert len(encoders.indexes(corpus)) == 1
    build_index(corpus)
    assert not cypher("MATCH (p:Paper) WHERE p.embedding IS NOT NULL RETURN p.id")
    assert not cypher("SHOW INDEXES WHERE name IN ['paper_vector', 'paper_text']")
