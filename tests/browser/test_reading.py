"""The reading scenes, and the calculator as a reader uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness import PHONE


def rule(page, rule_id):
    return page.locator(f".rc-calculator.rc-rule-{rule_id.replace('.', '-')}")


def box(calculator, name):
    return calculator.locator(f".rc-input-{name} :is(input, select)")


def search(page, query):
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill(query)
    return page.locator("#rc-search li a").first


def test_the_blast_door(server, open_page):
    page = open_page(server.url)
    search(page, "blast door").click()
    expect(page.locator("h1")).to_have_text("Blowing stuff up")
    door = rule(page, "destruction.damage-needed")
    door.get_by_label("Preset").select_option("Bank safe")
    expect(door.locator(".rc-result")).to_contain_text("64d")
    door.get_by_label("Preset").select_option("Blast door")
    expect(door.locator(".rc-result")).to_contain_text(
        re.compile("43d.*25 sticks.*9 blocks.*13 or 5")
    )
    expect(door.locator(".rc-chart svg")).to_contain_text("25")

    tamping = rule(page, "destruction.tamping")
    page.locator("#tamping").scroll_into_view_if_needed()
    expect(tamping.locator(".rc-result")).to_contain_text("83.8%")
    box(tamping, "skill").fill("10")
    expect(tamping.locator(".rc-result")).to_contain_text("50%")
    tamping.get_by_role("button", name="Copy link").click()
    expect(tamping.locator(".rc-copied")).to_be_visible()

    linked = rule(open_page(page.evaluate("navigator.clipboard.readText()")), "destruction.tamping")
    expect(box(linked, "skill")).to_have_value("10")
    expect(linked.locator(".rc-result")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("queries", "url"),
    [
        (["EOD", "eodd"], "/security/bomb-disposal"),
        (["thermite", "thermit", "thremite", "termite"], "/destruction/arson"),
        (["mega cannon", "mega canon", "megacanon"], "/epic/shooting-at-buildings"),
        (["tamping", "tampnig", "tampin", "tamoing"], "/destruction/blowing-stuff-up#tamping"),
        (["hydrophone", "hydrofone"], "/security/security-tools"),
    ],
)
def test_search_forgives_a_typo(server, open_page, queries, url):
    page = open_page(server.url)
    first = search(page, "")
    for query in queries:
        page.get_by_role("searchbox").fill(query)
        expect(first, query).to_have_attribute("href", re.compile(f"^{url}"), timeout=5000)


def test_pin_and_compare_then_come_back(server, open_page):
    page = open_page(f"{server.url}/destruction/arson?rule=destruction.arson&skill=10")
    arson = rule(page, "destruction.arson")
    arson.get_by_role("button", name="Pin").click()
    expect(arson.locator(".rc-pinned")).to_be_visible()
    box(arson, "skill").fill("11")
    row = arson.locator(".rc-pinned tr", has_text="Burns").locator("td")
    expect(row).to_have_text(["50%", "62.5%", "+12.5 points"])

    box(arson, "fuel").select_option("A film-grade incendiary")
    expect(arson.locator(".rc-result")).to_contain_text("95.4%")
    page.reload()
    expect(box(arson, "skill")).to_have_value("11")
    page.locator("a[rel=next]").click()
    page.locator("a[rel=prev]").click()
    expect(arson.locator(".rc-result")).to_contain_text("95.4%")
    arson.get_by_role("button", name="Reset").click()
    expect(box(arson, "skill")).to_have_value("12")


def test_typing_stepping_and_rolling(server, open_page):
    page = open_page(f"{server.url}/basics/rolling-in-gurps")
    success = rule(page, "gurps.success-roll")
    answer, modifier = success.locator(".rc-result"), box(success, "modifier")
    for typed, effective in [("+2", 14), ("−2", 10), (" 2 ", 14)]:
        modifier.fill(typed)
        expect(answer).to_contain_text(f"Against {effective},")
    modifier.fill("")
    expect(success.get_by_role("alert")).to_contain_text("Modifier must be a whole number")
    expect(answer).to_contain_text("Against 14,")
    modifier.fill("0")
    modifier.press("ArrowUp")
    expect(answer).to_contain_text("Against 13,")
    success.get_by_role("button", name="Lower Skill").click()
    box(success, "modifiers").fill("<i>fog</i> -3")
    expect(answer).to_contain_text("Against 9,")
    expect(success).not_to_have_class(re.compile("rc-behind"))

    success.get_by_role("button", name="Roll").click()
    expect(success.locator(".rc-play")).to_contain_text("−3 <i>fog</i>")
    success.get_by_role("button", name="My dice").click()
    entry = success.get_by_label("Roll 3d6")
    expect(entry).to_be_focused()
    entry.fill("19")
    entry.press("Enter")
    expect(success.get_by_role("alert")).to_contain_text("from 3 to 18")
    page.wait_for_timeout(600)  # Sooner would be a double tap.
    entry.fill("1 1 2")
    entry.press("Enter")
    expect(success.locator(".rc-play")).to_contain_text("A critical success.")


def test_on_a_phone(server, open_page):
    page = open_page(f"{server.url}/destruction/sabotage", PHONE, has_touch=True)
    page.locator(".rc-term", has_text="BAD").first.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("Basic Abstract Difficulty")

    sabotage = rule(page, "destruction.sabotage")
    expect(box(sabotage, "as_trap")).to_be_visible()
    expect(box(sabotage, "traps_skill")).to_be_hidden()
    box(sabotage, "as_trap").check()
    expect(box(sabotage, "traps_skill")).to_be_visible()

    sabotage.get_by_text("Use my default").tap()
    sabotage.get_by_label("IQ").fill("14")
    sabotage.get_by_role("button", name="Fill Repair skill").tap()
    expect(box(sabotage, "skill")).to_have_value("9")

    for control in sabotage.locator("button:visible, select:visible, [type=text]:visible").all():
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44

    page.get_by_role("button", name="Contents").tap()
    page.get_by_role("link", name="Arson").tap()
    expect(page.locator("h1")).to_have_text("Arson")
