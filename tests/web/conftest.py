import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import sync_playwright

from kg.web.server import Server


@pytest.fixture(scope="session")
def serving():
    """Serves a workspace on a free port of loopback, and yields a client of it."""

    @contextmanager
    def serve(workspace, **options):
        server = Server(workspace, port=0, **options)
        thread = threading.Thread(target=server.serve_until_stopped)
        thread.start()
        try:
            with httpx.Client(base_url=server.address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()

    return serve


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium, client):
    """A tab that fails its test if a script fails or a request goes to another host."""
    address, faults = str(client.base_url), []
    page = chromium.new_page(base_url=address)
    page.set_default_timeout(60_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
    yield page
    page.close()
    assert not faults
