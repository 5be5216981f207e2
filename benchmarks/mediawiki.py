"""Fetch from a real MediaWiki on loopback: python benchmarks/mediawiki.py DATA [--record].

It needs Debian's mediawiki and php-sqlite3. The wiki is loaded with the pages that have the name of
one export's terms, and some others, and what `kg fetch wikipedia --concepts` brings back is
compared with them. --record saves instead the replies that the tests play back, from a wiki of the
tests' own pages.
"""

import argparse
import gzip
import json
import os
import runpy
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from xml.sax.saxutils import escape

import httpx

from kg.api.discovery import discover
from kg.api.fetch import fetch_wikipedia
from kg.importers.fetch import pages
from kg.stages.discovery.kinds import is_sense_of
from kg.stages.discovery.stage import names_to_look_up
from kg.text.names import key_of
from scratch import imported

MEDIAWIKI = Path("/usr/share/mediawiki")
CORPUS, OTHERS = "uranium-remediation", 50


@contextmanager
def serving(texts: dict[str, str]) -> Iterator[str]:
    """Yield the address of the API of a new wiki that has these pages."""
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as free:
        host, env = f"127.0.0.1:{free.getsockname()[1]}", {**os.environ}
        free.close()
        env["MW_CONFIG_FILE"] = f"{folder}/LocalSettings.php"

        def maintain(script: str, *arguments: str, given: str = "") -> None:
            command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
            subprocess.run(command, input=given.encode(), env=env, check=True, capture_output=True)

        places = [f"--dbpath={folder}", f"--confpath={folder}", f"--server=http://{host}"]
        account = [f"--pass={os.urandom(12).hex()}", "Wiki", "Admin"]
        maintain("install.php", "--dbtype=sqlite", "--scriptpath=", *places, *account)
        dump = "".join(
            f"<page><title>{escape(title)}</title><revision><text>{escape(text)}</text></revision></page>"
            for title, text in texts.items()
        )
        maintain("importDump.php", given=f"<mediawiki>{dump}</mediawiki>")
        command = ["php", "-q", "-S", host, "-t", MEDIAWIKI]
        with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as server:
            try:
                time.sleep(2)
                yield f"http://{host}/api.php"
            finally:
                server.terminate()


@contextmanager
def recording() -> Iterator[list[dict]]:
    exchanges, send = [], httpx.Client.send

    def recorded(client, request, **options):
        response = send(client, request, **options)
        exchanges.append({"asked": dict(request.url.params), "reply": response.json()})
        return response

    with patch.object(httpx.Client, "send", recorded):
        yield exchanges


def record() -> None:
    own = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "fetch" / "wiki.py"))
    with serving(own["PAGES"]) as url, TemporaryDirectory() as folder, recording() as exchanges:
        # Every server lags by more than this, and so few redirects make a reply go on in another.
        httpx.get(url, params={"action": "query", "maxlag": -2, "format": "json"})
        with patch.dict(pages._PAGES, rdlimit=2):
            pages.fetch(own["NAMES"], is_sense_of, Path(folder, "pages.jsonl.gz"), url, False)
    kept = ("base", "generator", "lang")  # the rest describes the machine
    about = exchanges[1]["reply"]["query"]
    about["general"] = {key: about["general"][key] for key in kept}
    text = ",\n".join(map(json.dumps, exchanges)).replace(
        httpx.URL(url).netloc.decode(), "wiki.test"
    )
    own["REPLIES"].write_text(f"[\n{text}\n]\n")


def measure(data: Path) -> None:
    source = {}
    for name in ("science", "schools"):
        with gzip.open(data / "wikipedia" / f"{name}.jsonl.gz") as lines:
            source |= {page["title"]: page for page in map(json.loads, lines)}
    with imported(data / "topical" / CORPUS / "export") as workspace:
        keys = {*map(key_of, names_to_look_up(workspace.graph, workspace.cache))}
        named = [title for title in source if key_of(title) in keys]
        texts = {
            title: f"{source[title].get('text', '')}\n== See also ==\n"
            + "".join(f"* [[{link}]]\n" for link in source[title].get("links", ()))
            for title in [*named, *list(source)[:OTHERS]]
        }
        with serving(texts) as url, recording() as exchanges:
            fetch_wikipedia(workspace, url=url, concepts=True)
            requests = len(exchanges)
            fetch_wikipedia(workspace, url=url, concepts=True)
        with gzip.open(workspace.home / "fetched" / "enwiki-concepts.jsonl.gz") as lines:
            fetched = {page["title"]: page for page in map(json.loads, lines)}
        same = [
            (
                page.get("text", "").split()[:3] == source[title].get("text", "").split()[:3],
                {*page["links"]} == {*source[title].get("links", ())} - {title},
            )
            for title, page in fetched.items()
        ]
        print(f"{requests} requests, and {len(exchanges) - requests} for a repeat")
        print(f"{len(fetched)} of {len(named)} pages; missed: {sorted({*named} - fetched.keys())}")
        print(
            "the same opening words: {}; the same links: {}".format(
                *map(sum, zip(*same, strict=True))
            )
        )
        print(discover(workspace))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    os.environ["no_proxy"] = "127.0.0.1"
    record() if arguments.record else measure(arguments.data)
