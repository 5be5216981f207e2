"""Both downloads, against a server on loopback that each test scripts."""

import bz2
import gzip
import json
import logging
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from kg.errors import InputError
from kg.importers.fetch import openalex, wikipedia
from kg.importers.fetch.client import ATTEMPTS, FetchError

KEY = "not-a-real-key"
QUERY = {"search": "soil"}
DUMP = bz2.compress(
    b"<mediawiki><page><title>Soil</title><ns>0</ns>"
    b"<revision><text>Soil is what plants grow in.</text></revision></page></mediawiki>"
)
BUSY = (503, {"Retry-After": "0"}, b"")
MONDAY, FRIDAY = {"Last-Modified": "Monday"}, {"Last-Modified": "Friday"}
HALF_A_DUMP = (200, MONDAY | {"Content-Length": len(DUMP)}, DUMP[:50])
THE_REST = {"Content-Range": f"bytes 50-{len(DUMP) - 1}/{len(DUMP)}"}


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.asked.append({"path": address.path, **dict(parse_qsl(address.query))})
        self.server.headers.append(self.headers)
        status, headers, body = self.server.replies.pop(0)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(openalex.KEY_VARIABLE, KEY)
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.asked, server.headers = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "saved"


def page(cursor, *numbers):
    works = [{"id": f"https://openalex.org/W{n}", "title": f"Soil {n}"} for n in numbers]
    reply = {"meta": {"count": 3, "next_cursor": cursor}, "results": works}
    return 200, {}, json.dumps(reply, indent=1).encode()


def titles(file):
    return [json.loads(line)["title"] for line in gzip.decompress(file.read_bytes()).splitlines()]


@pytest.mark.parametrize("ending", [[page(None, 3)], [page("c", 3), page("d")]])
def test_pages_are_followed_to_either_kind_of_end(server, file, ending):
    server.replies = [page("a+b/=", 1, 2), *ending]
    openalex.fetch(QUERY, file, server.url, None, False)
    assert titles(file) == ["Soil 1", "Soil 2", "Soil 3"]
    assert server.asked[1] == {"path": "/works", "per_page": "100", "cursor": "a+b/=", **QUERY}
    assert {headers["Authorization"] for headers in server.headers} == {f"Bearer {KEY}"}


def test_a_429_with_allowance_left_is_retried(server, file):
    hurried = (
        429,
        {"X-RateLimit-Remaining": 50, "X-RateLimit-Reset": 40000, "Retry-After": 0},
        b"",
    )
    server.replies = [page("b", 1), hurried, BUSY, page(None, 2)]
    openalex.fetch(QUERY, file, server.url, None, False)
    assert titles(file) == ["Soil 1", "Soil 2"]


def test_a_spent_allowance_stops_and_a_repeat_resumes(server, workspace, cli, cypher, tmp_path):
    spent = (429, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 40000}, b"")
    server.replies = [page("b", 1), spent, page(None, 2)]
    command = ["fetch", "openalex", "--search", "soil", "--url", server.url, "--output", tmp_path]
    stopped = cli(*command)
    assert stopped.code == 1 and "(in 11.1 hours)" in " ".join(stopped.err.split())
    assert cypher("MATCH (p:Paper) RETURN p.title AS t") == [{"t": "Soil 1"}]
    [summary] = cli(*command, "--format", "json").rows
    assert (summary["records"], summary["new"]) == (2, 1)
    assert [asked["cursor"] for asked in server.asked] == ["*", "b", "b"]
    assert not [path for path in tmp_path.iterdir() if KEY.encode() in path.read_bytes()]


def test_a_torn_page_is_dropped_on_resuming(server, file):
    server.replies = [page("b", 1), *[BUSY] * ATTEMPTS, page(None, 2)]
    with pytest.raises(FetchError, match=r"503 .*Repeat the command"):
        openalex.fetch(QUERY, file, server.url, None, False)
    file.write_bytes(file.read_bytes() + b"\x1f\x8b torn")
    openalex.fetch(QUERY, file, server.url, None, False)
    assert titles(file) == ["Soil 1", "Soil 2"]


def count(works):
    return 200, {}, json.dumps({"meta": {"count": works}, "results": []}).encode()


def test_a_limit_draws_a_random_sample_that_can_be_enlarged(server, file, caplog, monkeypatch):
    monkeypatch.setattr(openalex, "log", logging.getLogger("fetched"))
    caplog.set_level("INFO")
    server.replies = [count(8), page(None, 7, 2), count(8), page(None, 2, 5, 1)]
    for limit in 2, 4:
        openalex.fetch(QUERY, file, server.url, limit, False)
    assert titles(file) == ["Soil 7", "Soil 2", "Soil 5", "Soil 1"]
    paging = {"path": "/works", "page": "1", "per_page": "100", **QUERY}
    assert server.asked[1::2] == [
        {"sample": "2", "seed": "1", **paging},
        {"sample": "3", "seed": "2", **paging},
    ]
    assert "a random sample of 4 of the 8 works" in caplog.text
    server.replies = [count(1), page(None, 9)]
    openalex.fetch(QUERY, file, server.url, 4, False)
    assert titles(file) == ["Soil 9"] and server.asked[-1]["cursor"] == "*"


def test_a_large_sample_takes_several_seeds_and_resumes(server, file, monkeypatch):
    monkeypatch.setattr(openalex, "LARGEST_SAMPLE", 4)
    monkeypatch.setattr(openalex, "PAGE_SIZE", 2)
    # The head of the list, which an unfinished whole fetch left, is no part of a sample.
    server.replies = [page("b", 99), (403, {}, b""), count(50), page(None, 1, 2), (403, {}, b"")]
    for limit in None, 5:
        with pytest.raises(FetchError):
            openalex.fetch(QUERY, file, server.url, limit, False)
    file.write_bytes(file.read_bytes() + b"\x1f\x8b torn")
    server.replies = [count(50), page(None, 3, 4), page(None, 4, 5)]
    openalex.fetch(QUERY, file, server.url, 5, False)
    assert titles(file) == [f"Soil {n}" for n in range(1, 6)]
    drawn = [(asked["sample"], asked["seed"], asked["page"]) for asked in server.asked[-2:]]
    assert drawn == [("4", "1", "2"), ("2", "2", "1")]


def test_a_fetch_can_be_restarted(server, file):
    server.replies = [page(None, 1), page(None, 4)]
    for restart in False, False, True:
        openalex.fetch(QUERY, file, server.url, None, restart)
    assert titles(file) == ["Soil 4"]


def test_a_refusal_is_quoted_without_the_key(server, file):
    server.replies = [(401, {}, f"Bad key {KEY}".encode())]
    with pytest.raises(FetchError, match="Bad key … Check OPENALEX_API_KEY"):
        openalex.fetch(QUERY, file, server.url, None, False)


@pytest.mark.parametrize("filters", [[], ["doi:" + "|".join(map(str, range(101)))]])
def test_an_empty_or_overlong_query_is_refused(filters):
    with pytest.raises(InputError):
        openalex.make_query(None, filters)


def test_a_dump_is_resumed_and_imported(server, workspace, cli, cypher, tmp_path):
    server.replies = [HALF_A_DUMP, (206, MONDAY | THE_REST, DUMP[50:])]
    outcome = cli("fetch", "wikipedia", "simplewiki", "--url", server.url, "--output", tmp_path)
    assert outcome.code == 0, outcome.err
    assert server.asked[0]["path"] == "/simplewiki/latest/simplewiki-latest-pages-articles.xml.bz2"
    assert (server.headers[1]["Range"], server.headers[1]["If-Range"]) == ("bytes=50-", "Monday")
    assert cypher("MATCH (p:Page) RETURN p.text AS t") == [{"t": "Soil is what plants grow in."}]


def test_halves_of_two_dumps_are_never_joined(server, file):
    server.replies = [HALF_A_DUMP, (206, FRIDAY | THE_REST, b"other"), (200, FRIDAY, DUMP)]
    wikipedia.fetch("simplewiki", file, server.url, False)
    assert file.read_bytes() == DUMP


@pytest.mark.parametrize(("status", "cause"), [(404, "wiki's name"), (200, "did not send a dump")])
def test_no_dump_leaves_no_file(server, file, status, cause):
    server.replies = [(status, {}, b"<html>")]
    with pytest.raises(FetchError, match=cause):
        wikipedia.fetch("nowiki", file, server.url, False)
    assert not file.exists()


def test_a_wikis_name_is_no_path():
    with pytest.raises(InputError, match="not the name of a wiki"):
        wikipedia.file_name("../enwiki")


def test_a_429_that_asks_for_a_paid_plan_is_told_and_not_retried(server, file):
    said = {"error": "Plan upgrade required", "message": f"That filter is not open to {KEY}."}
    server.replies = [(429, {"Retry-After": 0}, json.dumps(said).encode())]
    with pytest.raises(FetchError, match=r"Plan upgrade required.*not open to …"):
        openalex.fetch(QUERY, file, server.url, None, False)
    assert len(server.asked) == 1


def test_a_busy_servers_own_words_are_passed_on(server, file):
    server.replies = [(503, {"Retry-After": 0}, b"<p>Search is down for repairs</p>")] * ATTEMPTS
    with pytest.raises(FetchError, match="Unavailable: Search is down for repairs"):
        openalex.fetch(QUERY, file, server.url, None, False)


def test_kg_names_its_version_and_contact_and_a_403_is_not_blamed_on_the_wiki(
    server, file, monkeypatch
):
    monkeypatch.setenv("KG_CONTACT", "desk@example.org")
    server.replies = [(403, {}, b"Please respect our robot policy")]
    with pytest.raises(FetchError, match=r"robot policy\. .*KG_CONTACT") as refusal:
        wikipedia.fetch("simplewiki", file, server.url, False)
    assert "wiki's name" not in str(refusal.value)
    assert re.match(r"kg/\d[\w.]+ \(.*; desk@example.org\)", server.headers[0]["User-Agent"])
