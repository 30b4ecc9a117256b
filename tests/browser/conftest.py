import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.harness import LAPTOP, Server, chromium

PATIENCE_MS = int(os.environ.get("RULECORE_TEST_PATIENCE_MS", 40_000))
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that leave it as they found it."""
    with Server(tmp_path_factory.mktemp("data"), RULECORE_SPARE_KERNELS="1") as server:
        yield server


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of a test's own, all on one data folder."""
    with ExitStack() as stack:

        def start(*options, **settings):
            settings = {"RULECORE_SPARE_KERNELS": "1"} | settings
            return stack.enter_context(Server(tmp_path / "data", *options, **settings))

        yield start


@pytest.fixture
def open_page(browser):
    """Opens a URL as a new visitor. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def keep_local(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname != "127.0.0.1":
            faults.append(f"outside request: {request.url}")

    def keep_ours(event):
        if "/static/lab/" not in (event.error.stack or ""):  # JupyterLab's own are not the book's.
            faults.append(event.error.stack)

    def open_page(url, viewport=LAPTOP, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(viewport=viewport, permissions=permissions, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", keep_local)
        context.on("weberror", keep_ours)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert not found
