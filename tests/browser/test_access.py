"""axe-core on each kind of page, in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/destruction/sabotage",
        "/embers/explosive-statistics",
        "/reference/the-whole-job",
        "/play/game-master",
        "/learn/start",
    ],
)
def test_no_serious_fault(server, open_page, path):
    page = open_page(server.url + path)
    expect(page.locator("h1").first).not_to_have_text("Not Found")
    expect(page.locator(".rc-preview")).to_have_count(0)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for _theme in ("light", "dark"):
        violations = Axe().run(page).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]
        page.get_by_role("button", name="Switch between light and dark").click()
