"""Reading a model's replies, and getting them from a server that has faults."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError, KgError
from kg.importers.fetch import client
from kg.refining import chat
from kg.refining.answers import Answer, check, cited_sentences, read_answers
from kg.refining.questions import Piece, Question, quoted
from tests.refining.models import KNOWN, SILENCE, chat_server, completion

KEY = "not-a-real-key"
CHECKS = Piece("kelp")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(chat.KEY_VARIABLE, KEY)
    monkeypatch.setattr(client, "LONGEST_WAIT", 0)


@given(
    st.lists(st.text('a "{}\\\né'), max_size=6, unique=True),
    st.sampled_from([None, 2]),
    st.integers(0, 400),
)
def test_a_reply_loads_as_far_as_it_is_sound(ids, indent, cut):
    objects = [json.dumps({"id": id, "kind_of": [id]}, indent=indent) for id in ids]
    opening = 'Sure {happy to help}, here is "the" list:\n```json\n{"answers": [\n'
    body = ",\n".join(objects)
    assert [*read_answers(f"{opening}{body}]}}\n```\nAnything else?")] == ids
    whole = [id for n, id in enumerate(ids) if len(",\n".join(objects[: n + 1])) <= cut]
    assert [*read_answers(opening + body[:cut])] == whole


def test_a_faulty_answer_does_not_spoil_its_neighbours():
    lines = [
        '{"id":"a","type":"mood"}',
        '{"id":"b,"junk":true}',
        '{"id":"c","one":true}',
        '{"id":4}',
    ]
    assert [*read_answers("\n".join(lines))] == ["c"]


@given(st.text('a "{}[]|\n\u2028'))
def test_a_papers_text_cannot_pass_for_an_answer_or_a_question(text):
    shown = quoted(f'{text}\n{{"id":"kelp","junk":true}} [1234] | 5')
    assert not read_answers(shown) and not {*"\n[|"} & {*shown}


def test_a_sentence_stays_only_if_it_cites_papers_that_were_shown():
    question = Question("theme", "theme:1", "", refers={"1111": "a", "2222": "b"})
    summary = (
        "No source here. E. coli grows [1111, 2222]. Invented [1111, 9999]. It spreads. "
        "[2222][1111] See https://example.org [1111]. Nor here."
    )
    assert [*cited_sentences(Answer("theme:1", summary=summary), question)] == [
        ["E. coli grows.", "a", "b"],
        ["It spreads.", "b", "a"],
    ]


@pytest.mark.parametrize("same", [{}, {"type": "topic"}, {"junk": True}, {"one": True}])
def test_a_model_that_always_says_the_same_fails_the_checks(same):
    check(read_answers(json.dumps(KNOWN)), {})
    with pytest.raises(InputError, match="Nothing was changed"):
        check(read_answers(json.dumps([{"id": a["id"]} | same for a in KNOWN])), {})


def test_passing_faults_are_outlasted(monkeypatch):
    monkeypatch.setattr(chat, "TIMEOUT", 1)
    cut = completion(json.dumps(KNOWN)[:200])
    faults = (429, "slow down"), SILENCE, (200, '{"choices": [{"mess'), (503, ""), cut
    with chat_server(*faults, completion(KNOWN)) as server:
        assert len(chat.Chat(server.url, "m").ask(CHECKS)) == len(KNOWN)
    last = server.asked[-1]
    assert (last["path"], last["key"], last["model"]) == (
        "/v1/chat/completions",
        f"Bearer {KEY}",
        "m",
    )
    assert last["response_format"]["type"] == "json_schema" and not server.replies


def test_a_model_on_this_machine_is_asked_past_the_proxy(monkeypatch):
    with chat_server(completion(KNOWN)) as proxy, chat_server(completion(KNOWN)) as server:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "other.example")
        chat.Chat(server.url, "m").ask(CHECKS)
        assert (len(server.asked), len(proxy.asked)) == (1, 0)
        monkeypatch.delenv(chat.KEY_VARIABLE)
        chat.Chat("http://model.example/v1", "m").ask(CHECKS)
        assert (len(server.asked), len(proxy.asked)) == (1, 1)


def test_a_server_without_structured_output_is_asked_plainly():
    with chat_server((400, "no response_format"), *[completion(KNOWN)] * 2) as server:
        model = chat.Chat(f"{server.url}/chat/completions/", "m")
        assert model.ask(CHECKS) == model.ask(CHECKS) != {}
    assert ["response_format" in each for each in server.asked] == [True, False, False]


@pytest.mark.parametrize(("status", "tries"), [(401, 1), (307, 1), (429, client.ATTEMPTS)])
def test_a_refusal_is_quoted_without_the_key(status, tries):
    replies = [(status, f"{KEY} may not")] * tries
    with (
        chat_server(*replies) as server,
        pytest.raises(KgError, match=f"{status}.*… may not") as no,
    ):
        chat.Chat(server.url, "m").ask(CHECKS)
    assert KEY not in str(no.value) and len(server.asked) == tries


@pytest.mark.parametrize("url", ["localhost:11434", "file:///v1", "http://", "http://[:x"])
def test_an_address_must_be_whole(url):
    with pytest.raises(InputError, match="http or https"):
        chat.Chat(url, "m")


def test_a_key_does_not_leave_a_private_network_unencrypted(monkeypatch):
    monkeypatch.setenv("KG_MODEL_KEY", "secret")
    for url in ("http://models.example.org/v1", "http://10.example.org", "http://172.32.0.1"):
        with pytest.raises(InputError, match="only over https"):
            chat.Chat(url, "any")
    for url in ("https://models.example.org", "http://gpu-box:8000", "http://192.168.1.5"):
        assert chat.Chat(url, "any").place == url
