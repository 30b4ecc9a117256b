"""Many page loads, and a crowd, on loopback."""

import time
from collections import deque
from contextlib import ExitStack
from itertools import cycle, islice
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from benchmarks.report import heading, row
from rulecore.book import the_book
from tests.harness import Server, chromium

LOADS = 200
CROWD = 30
MIB = 2**20
_LIVE = ".rc-calculator .rc-chart svg"


def report(label: str, server: Server) -> None:
    process = psutil.Process(server.process.pid)
    memory = f"{process.memory_info().rss / MIB:.0f}", f"{server.memory() / MIB:.0f}"
    row(label, len(server.kernels()), *memory, len(process.net_connections()))


def abandon_tabs(browser: Browser, server: Server) -> None:
    """Every fifth page is left while it loads. The rest linger, and close without a goodbye."""
    heading("After", "Kernels", "Server, MiB", "All, MiB", "Sockets")
    chapters = cycle(each for each in the_book() if each.rule_ids)
    with browser.new_context() as context:
        lingering = deque()
        for count, chapter in enumerate(islice(chapters, LOADS), start=1):
            page = context.new_page()
            page.goto(server.url + chapter.url, wait_until="domcontentloaded")
            if count % 5:
                page.wait_for_selector(_LIVE, timeout=120_000)
            else:
                page.goto("about:blank")
            lingering.append(page)
            if len(lingering) > 3:
                lingering.popleft().close()
            if count % 50 == 0:
                report(f"{count} loads", server)
    time.sleep(60)
    report("a minute's rest", server)


def crowd(browser: Browser, server: Server) -> None:
    with ExitStack() as stack:
        pages = [stack.enter_context(browser.new_context()).new_page() for _ in range(CROWD)]
        start = time.monotonic()
        for page in pages:
            page.evaluate("url => { location = url }", f"{server.url}/destruction/arson")
        for page in pages:
            page.wait_for_selector(f"{_LIVE}, #rc-notice:has-text('busy')", timeout=120_000)
        served = [page for page in pages if page.locator(_LIVE).count()]
        print(f"\n{CROWD} at once: {len(served)} live and the rest queued, with the text readable,")
        print(f"after {time.monotonic() - start:.0f} s, in {server.memory() / MIB:.0f} MiB.")
        start = time.monotonic()
        for page in served:
            page.close()
        for page in set(pages) - set(served):
            page.wait_for_selector(_LIVE, timeout=120_000)
        print(f"Once those left, the queue was served in {time.monotonic() - start:.0f} s.")


def measure() -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        abandon_tabs(browser, server)
        crowd(browser, server)
        print(server.log.read_text("utf-8") or "The server logged no error.")
