"""Every chapter beside a stock Voilà page with as many calculators.

Each load is a new browser profile with an empty cache, after the machine has come to rest.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.report import heading, row
from benchmarks.stock import stock_voila
from rulecore.book import the_book
from tests.harness import LAPTOP, Server, chromium, kernel_process

RUNS = int(os.environ.get("RUNS", 3))
MIB = 2**20
_REST_SECONDS = 4
_QUERIES = "blast door", "tampnig", "mega canon", "e", "how do i defuse a bomb quickly with tools"


class Load(NamedTuple):
    working_ms: float
    readable_ms: float
    megabytes: float
    kernel_mib: float


@contextmanager
def visit(browser: Browser, url: str) -> Iterator[tuple[Page, list[float]]]:
    """A page, and a list that grows by the size of everything that it receives."""
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        page, sizes = context.new_page(), []
        network = context.new_cdp_session(page)
        network.send("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0})
        network.on(
            "Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"])
        )
        network.on("Network.webSocketFrameReceived", lambda event: sizes.append(_frame_size(event)))
        page.goto(url, wait_until="commit")
        yield page, sizes
        page.goto("about:blank")  # Leaving a page ends its kernel.


def _frame_size(event: dict[str, dict[str, str]]) -> float:
    frame = event["response"]
    return len(frame["payloadData"]) * (1 if frame["opcode"] == 1 else 3 / 4)  # Binary is base64.


@contextmanager
def quiet_visit(browser: Browser, url: str) -> Iterator[Page]:
    """Without the recording of traffic, which slows a page that receives a lot."""
    with browser.new_context(viewport=LAPTOP) as context:
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        page = context.new_page()
        time.sleep(_REST_SECONDS)  # Chromium spends most of a second on each new window.
        page.goto(url, wait_until="commit")
        yield page
        page.goto("about:blank")


def all_drawn(page: Page, count: int) -> None:
    drawn = "n => document.querySelectorAll('.rc-calculator .rc-chart svg.marks').length === n"
    page.wait_for_function(drawn, arg=count, timeout=120_000)


def load(browser: Browser, url: str, count: int, server_pid: int) -> Load:
    times = []
    for _ in range(RUNS):
        with quiet_visit(browser, url) as page:
            times.append(page.evaluate("Promise.all([probe.working, probe.readable])"))
    with visit(browser, url) as (page, sizes):
        all_drawn(page, count)
        page.wait_for_timeout(300)
        return Load(
            *map(median, zip(*times, strict=True)),
            sum(sizes) / 1e6,
            kernel_process(page, server_pid).memory_info().rss / MIB,
        )


def redraw_ms(browser: Browser, urls: list[str], count: int) -> list[float]:
    """The pages take turns, so that a busy moment slows them alike."""
    with ExitStack() as stack:
        times = {stack.enter_context(quiet_visit(browser, url)): [] for url in urls}
        for page in times:
            all_drawn(page, count)
            page.locator(".rc-chart").first.scroll_into_view_if_needed()
        time.sleep(_REST_SECONDS)
        for skill in [*range(5, 17), *range(15, 4, -1), *range(6, 17)]:
            for page, taken in times.items():
                page.wait_for_timeout(300)
                taken.append(page.evaluate("skill => probe.redraw(skill)", skill))
        return [median(taken) for taken in times.values()]


def slowest_search_ms(browser: Browser, url: str) -> float:
    with quiet_visit(browser, url) as page:
        page.get_by_role("button", name="Search").click()
        page.get_by_role("searchbox").fill("arson")
        page.wait_for_selector("#rc-search li")
        return max(page.evaluate("query => probe.search(query)", query) for query in _QUERIES)


def measure() -> None:
    wanted = os.environ.get("CHAPTER", "")
    chapters = [each for each in the_book() if each.rule_ids and wanted in each.url]
    counts = sorted({len(each.rule_ids) for each in chapters})
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as ours,
        stock_voila(Path(folder), counts) as (stock_url, stock_pid),
        chromium() as browser,
    ):
        stock = {n: load(browser, f"{stock_url}/{n}.ipynb", n, stock_pid) for n in counts}
        heading("Chapter (calculators)", "Working, ms", "Readable, ms", "Bytes, MB", "Kernel, MiB")
        for chapter in chapters:
            count = len(chapter.rule_ids)
            own = load(browser, ours.url + chapter.url, count, ours.process.pid)
            cells = (
                f"{a:.{digits}f} / {b:.{digits}f} = **{a / b:.1f}×**"
                for a, b, digits in zip(stock[count], own, (0, 0, 1, 0), strict=True)
            )
            row(f"{chapter.title} ({count})", *cells)

        basics = the_book().chapter_of("gurps.success-roll")
        if basics in chapters:
            count = len(basics.rule_ids)
            urls = [f"{stock_url}/{count}.ipynb", ours.url + basics.url]
            slow, fast = redraw_ms(browser, urls, count)
            print(f"\nInput to redrawn chart: {slow:.1f} / {fast:.1f} ms = {slow / fast:.1f}×")
            print(f"Slowest search: {slowest_search_ms(browser, ours.url):.1f} ms")
