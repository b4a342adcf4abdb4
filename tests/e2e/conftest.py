import os

import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import CHROMIUM_PATH, LAPTOP_VIEWPORT, launch_chromium, start_server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM_PATH and not os.environ.get("CI"):
        pytest.skip("browser tests need chromium on PATH")
    assert CHROMIUM_PATH, "browser tests never skip in CI: install chromium"
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def server(browser):
    with start_server() as process:
        yield process


@pytest.fixture
def open_page(browser, server):
    """Open a path in a new session. A JS error, a traceback or an external request fails."""
    pages, errors = [], []

    def record_external_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            errors.append(request.url)

    def create_page(path="/", url=server.url, **context_options):
        defaults = {"viewport": LAPTOP_VIEWPORT, "reduced_motion": "reduce"}
        page = browser.new_context(**defaults | context_options).new_page()
        page.on("pageerror", errors.append)
        page.on("request", record_external_request)
        pages.append(page)
        page.goto(url + path)
        return page

    yield create_page
    for page in pages:
        errors += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not errors
