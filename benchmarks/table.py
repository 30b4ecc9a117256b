"""A game master and eight players on loopback, with an empty log and with 10,000 events in it.

All nine browser profiles run on the server's machine and start with empty caches.
"""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.report import heading, row
from rulecore.table.access import Access
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.shelf import Shelf
from tests.harness import LAPTOP, PHONE, Server, chromium
from tests.table.pages import Screen, game_master_url, join_url
from tests.table.party import Table, tap

PLAYERS, ROLLS, LONG_LOG = 8, 60, 10_000
_WARM_UP_SECONDS = 25
_SHEETS = {f"Player {n}": ("gurps", "IQ 12, Search 13, EOD 14") for n in range(PLAYERS)}

_STOPWATCH = """
addEventListener("click", () => (window.tappedAt = Date.now()), true);
new MutationObserver(() => {
  const newest = document.querySelector(".rc-table-log > li")?.id;
  if (document.querySelector("#rc-table-log")) window.joinedAt ??= Date.now();
  if (newest !== window.newest) Object.assign(window, { newest, changedAt: Date.now() });
}).observe(document, { childList: true, subtree: true, attributeFilter: ["id"] });
"""


def _prepare(folder: Path, events: int) -> None:
    """A checkpoint in play. A third of the events are its moves, which store the whole scene."""
    with closing(Table(folder, _SHEETS)) as table:
        table.start("checkpoint")
        table.move("A courier", "pat-down", "Player 0")
        table.roll("security.defuse")
        table.roll("security.watch")
        log = table.gm._log().events()
        copies = [
            log[-1 - n % 3].model_copy(update={"id": tap()}) for n in range(events - len(log))
        ]
        shelf = Shelf(folder)
        shelf.play(shelf.add("Benchmark", log + copies))


def _seconds_to_open(server: Server, key: str) -> float:
    start = time.perf_counter()
    with closing(GameMasterSeat(server.data, key)) as seat:
        seat.view()
    return time.perf_counter() - start


def _join(stack: ExitStack, browser: Browser, server: Server) -> tuple[list[Screen], float]:
    pages = []
    for viewport in [LAPTOP, *[PHONE] * PLAYERS]:
        context = stack.enter_context(browser.new_context(viewport=viewport))
        context.set_default_timeout(120_000)
        context.add_init_script(_STOPWATCH)
        pages.append(context.new_page())
    time.sleep(_WARM_UP_SECONDS / 2)  # Chromium spends most of a second on each new window.
    start = time.time()
    for page, url in zip(
        pages, [game_master_url(server), *[join_url(server)] * PLAYERS], strict=True
    ):
        page.evaluate("url => { setTimeout(() => (location = url)) }", url)
    for page in pages:
        page.wait_for_function("window.joinedAt", polling=500)
    joined = max(page.evaluate("joinedAt") for page in pages) / 1000
    return [Screen(page) for page in pages], joined - start


def _roll(roller: Screen, screens: list[Screen]) -> float:
    """Milliseconds from the tap on Roll until the last screen has the entry."""
    roller.move("A courier", "Pat down")
    roller.card.locator(".rc-input-search").wait_for()
    time.sleep(0.5)
    roller.card.locator(".rc-table-go .primary").evaluate("button => button.click()")
    time.sleep(0.7)  # Asking the pages any sooner would slow them.
    tapped = roller.page.evaluate("tappedAt")
    for screen in screens:
        screen.page.wait_for_function("tapped => changedAt >= tapped", arg=tapped)
    return max(screen.page.evaluate("changedAt") for screen in screens) - tapped


def _evening(browser: Browser, events: int) -> None:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        _prepare(Path(folder), events)
        server = stack.enter_context(Server(folder, "--lan"))
        time.sleep(_WARM_UP_SECONDS)
        opening = median(_seconds_to_open(server, Access(server.data).gm_key) for _ in range(3))
        screens, joining = _join(stack, browser, server)
        for name, screen in zip(_SHEETS, screens[1:], strict=True):
            screen.tap(name)
        time.sleep(_WARM_UP_SECONDS / 2)  # The spares are replaced, and count towards the memory.
        times = [_roll(screens[n % len(screens)], screens) for n in range(ROLLS)]
        row(
            f"{events:,}",
            f"{opening * 1000:.0f} ms",
            f"{joining:.1f} s",
            f"{server.memory() / 2**30:.2f} GiB ({len(server.kernels())} kernels)",
            f"{median(times):.0f} ms",
            f"{quantiles(times, n=20)[-1]:.0f} ms",
        )


def measure() -> None:
    heading("Events", "Log opens", "Nine join", "Memory", "Roll, median", "Roll, 95th percentile")
    with chromium() as browser:
        for events in PLAYERS + 4, LONG_LOG:
            _evening(browser, events)
