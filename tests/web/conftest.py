import shutil

import pytest
from playwright.sync_api import sync_playwright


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
