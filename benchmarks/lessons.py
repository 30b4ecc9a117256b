"""The time from an answer to its feedback, and of a lesson's slowest steps, in the browser."""

from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page

from benchmarks.report import heading, row
from rulecore.lessons.paths import path
from rulecore.lessons.sources import Source
from tests.harness import PHONE, Server, chromium

QUESTIONS = 30

# From the press to the first frame after the panel has changed, on the page's own clock.
_TIMED_PRESS = """button => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - start));
    }).observe(button.closest(".rc-panel"), { childList: true, subtree: true });
    button.click();
})"""


def _press(page: Page, button: Locator | str) -> float:
    if isinstance(button, str):
        button = page.get_by_role("button", name=button, exact=True)
    page.wait_for_timeout(50)
    return float(button.evaluate(_TIMED_PRESS))


def _any_choice(page: Page) -> Locator:
    return page.locator(".rc-choices button, button.primary:visible").first


def _practice(page: Page) -> tuple[list[float], list[float]]:
    feedback, drawing = [], []
    for _ in range(QUESTIONS):
        if page.get_by_label("Your answer").count():
            page.get_by_label("Your answer").fill("9")
        feedback.append(_press(page, _any_choice(page)))
        drawing.append(_press(page, "Next question"))
    return feedback, drawing


def _thousands(page: Page, lessons: int) -> list[float]:
    times = []
    for number in range(lessons):
        if number:
            _press(page, page.locator(".rc-stepper button").nth(number))
        while not page.locator(".rc-moral").count():
            elapsed = _press(page, _any_choice(page))
        times.append(elapsed)
    return times


def _debrief(page: Page) -> float:
    while not page.locator(".rc-debrief").count():
        elapsed = _press(page, _any_choice(page))
    return elapsed


def measure() -> None:
    print(f"Milliseconds at phone size, over {QUESTIONS} questions for each source.")
    heading(
        "Source",
        "Feedback, median",
        "Feedback, worst",
        "Next question, worst",
        "A thousand rolls, worst",
        "Debrief",
    )
    with TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        page = browser.new_page(viewport=PHONE)

        def visit(address: str) -> Page:
            page.goto(f"{server.url}/learn/{address}")
            page.locator(".rc-learn").wait_for()
            page.wait_for_timeout(3000)  # The server is replacing the kernel that this page took.
            return page

        for source in Source:
            feedback, drawing = _practice(visit(f"practice?topic={source.key}"))
            thousands = _thousands(visit(source.key), len(path(source)))
            debrief = _debrief(visit(f"missions?source={source.key}"))
            times = median(feedback), max(feedback), max(drawing), max(thousands), debrief
            row(source.title, *map(round, times))


if __name__ == "__main__":
    measure()
