import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rulecore.lessons.paths import path
from rulecore.lessons.sources import Source
from tests.harness import PHONE


def ready(page):
    expect(page.locator(".rc-learn")).to_be_visible()
    return page


def has(page, name):
    return page.get_by_role("button", name=name, exact=True).count() > 0


def tab_to(page, target):
    """Reach a control with the Tab key alone, from wherever the screen has put the keyboard."""
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard cannot reach {target}")


def press(page, target):
    """Work a button by keyboard, wait for the screen to change, and check that it fits."""
    if isinstance(target, str):
        target = page.get_by_role("button", name=target, exact=True)
    tab_to(page, target)
    before = page.locator(".rc-learn").inner_html()
    page.keyboard.press("Enter")
    page.wait_for_function(
        "old => document.querySelector('.rc-learn').innerHTML !== old", arg=before
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def answer(page, typed="0"):
    if page.locator(".rc-choices").count():
        press(page, page.locator(".rc-choices button").first)
    else:
        tab_to(page, page.get_by_label("Your answer"))
        page.keyboard.type(typed)
        press(page, "Check")
    expect(page.locator(".rc-feedback")).to_be_focused()


def take_lesson(page):
    while has(page, "Next"):
        if has(page, "Roll"):
            press(page, "Roll")
            expect(page.locator(".rc-play")).to_be_visible()
            page.locator(".rc-learn h2").focus()
        press(page, "Next")
    if page.get_by_role("slider").count():
        tab_to(page, page.get_by_role("slider"))
        for _ in range(4):
            page.keyboard.press("ArrowRight")
        press(page, "That is my guess")
    else:
        press(page, page.locator(".rc-choices button").first)
    if has(page, "Roll"):
        press(page, "Roll")
        press(page, "Roll a thousand")
        expect(page.locator(".rc-tally")).to_contain_text("of 1,000")
    expect(page.locator(".rc-moral")).to_contain_text(re.compile("You (guessed [1-9]|picked)"))
    press(page, "Try one yourself")
    answer(page)


def play_mission(page):
    while not page.locator(".rc-ending").count():
        press(page, page.locator(".rc-choices button, button.primary:visible").first)


@pytest.mark.parametrize("source", Source, ids=lambda source: source.key)
def test_a_newcomer_takes_a_path_and_its_mission_on_a_phone_by_keyboard(server, open_page, source):
    page = ready(open_page(f"{server.url}/learn/start", PHONE))
    page.locator(f"#rc-map-{source.key}").get_by_role("link", name="Start").press("Enter")
    for lesson in path(source).values():
        expect(page.locator(".rc-learn h2")).to_have_text(lesson.title)
        take_lesson(page)
        if has(page, "Next lesson"):
            press(page, "Next lesson")
    page.get_by_role("link", name="Play the mission").press("Enter")
    expect(page.get_by_role("button", name="Begin")).to_be_visible()
    play_mission(page)
    expect(page.locator(".rc-debrief")).to_contain_text("Your choices moved that chance by")
    expect(page.locator(".rc-debrief .rc-bars").first).to_contain_text("your choice")
    page.get_by_role("link", name="Your map").press("Enter")
    card = page.locator(f"#rc-map-{source.key}")
    expect(card).to_contain_text("4 of 4 lessons done")
    expect(card).to_contain_text(re.compile(r"1 of \d endings found"))


def test_a_slip_is_named_and_what_was_missed_comes_back(server, open_page):
    page = ready(open_page(f"{server.url}/learn/practice?topic=destruction/blowing-stuff-up"))
    door = re.compile(r"DR (\d+) and HP (\d+). How many sticks")
    prompt = page.locator(".rc-prompt")
    for _ in range(100):
        found = door.search(prompt.inner_text())
        multiple = found and int((int(found[1]) + int(found[2])) // 3 / 9 + 0.5)
        if found and multiple > 1:
            break
        answer(page)
        press(page, "Next question")
    press(page, "Hint")
    expect(page.locator(".rc-hints li")).to_have_count(1)
    press(page, "Another hint")
    expect(page.locator(".rc-hints li")).to_have_count(2)
    prompt.focus()
    answer(page, f"{multiple} sticks")
    feedback = page.locator(".rc-feedback")
    expect(feedback).to_contain_text("You forgot to square it")
    expect(feedback).to_contain_text(f"rounded and squared: {multiple**2} sticks")

    for _ in range(100):
        press(page, "Next question")
        if door.search(prompt.inner_text()):
            break
        answer(page)
    expect(prompt).to_contain_text(door)
    expect(page.get_by_text("One that you missed before")).to_be_visible()


def test_a_chapter_ends_with_a_question(server, open_page):
    page = open_page(f"{server.url}/destruction/arson#check-yourself")
    answer(ready(page))


def test_progress_outlives_a_restart_and_can_be_reset(start_server, open_page):
    first = start_server()
    page = ready(open_page(f"{first.url}/learn/gravedust"))
    take_lesson(page)
    page.goto(f"{first.url}/learn/missions?source=destruction")
    for target in ("Begin", page.get_by_role("button", name="Fetch proper fuel")):
        press(ready(page), target)
    page.get_by_text("Use my own dice").click()
    page.get_by_label("Roll 3d6").fill("9")
    press(page, "Enter")
    page.goto("about:blank")
    first.stop()

    second = start_server(port=first.port)
    page.goto(f"{second.url}/learn/missions?source=destruction")
    expect(page.locator(".rc-learn")).to_contain_text("BAD now counts as −2")
    page.goto(f"{second.url}/learn/start")
    card = page.locator("#rc-map-gravedust")
    expect(card).to_contain_text("1 of 4 lessons done")
    press(page, "Reset my progress")
    press(page, "Forget them")
    page.reload()
    expect(card).to_contain_text("0 of 4 lessons done")


def test_a_copied_link_opens_one_lesson_for_someone_else(server, open_page):
    master = ready(open_page(f"{server.url}/learn/security"))
    press(master, master.get_by_role("button", name="Lesson 4"))
    master.get_by_role("button", name="Copy a link to this lesson").click()
    expect(master.locator(".rc-copied")).to_be_visible()
    player = open_page(master.evaluate("navigator.clipboard.readText()"), PHONE)
    expect(player.locator(".rc-learn h2")).to_have_text("Against the clock")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_the_tally_moves_only_if_motion_is_welcome(server, open_page, motion, moves):
    page = ready(open_page(f"{server.url}/learn/epic?lesson=criticals", reduced_motion=motion))
    for name in ("Next", "Next", "That is my guess", "Roll", "Roll a thousand"):
        press(page, name)
    names = page.locator(".rc-tally polyline, .rc-bars i").evaluate_all(
        "all => all.map(each => getComputedStyle(each).animationName)"
    )
    assert {name != "none" for name in names} == {moves}
    assert not Axe().run(page, context=".rc-learn").response["violations"]


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_crib_sheet_prints_on_one_page(server, open_page, paper):
    page = open_page(f"{server.url}/learn/crib-sheets")
    printing = {
        "format": paper,
        "margin": dict.fromkeys(["top", "right", "bottom", "left"], "15mm"),
    }
    assert pages_in(page.pdf(**printing)) == len(Source)
    for source in Source:
        page.locator(f"#crib-{source.key}").get_by_role("link", name="Print only this one").click()
        assert pages_in(page.pdf(**printing)) == 1


def test_a_worksheet_has_a_key_on_its_own_page(server, open_page):
    page = ready(open_page(f"{server.url}/learn/worksheets?source=gravedust&sheet=3"))
    expect(page.locator(".rc-key h2")).to_have_text("Answer key: Gravedust: Sapping, sheet 3")
    page.get_by_label("Rules").select_option("destruction")
    expect(page.locator(".rc-questions h2")).to_contain_text("Destruction, sheet 3")
    expect(page.locator(".rc-questions > ol > li")).to_have_count(8)
    expect(page.locator(".rc-key > ol > li")).to_have_count(8)
    assert pages_in(page.pdf(format="A4")) == 2
