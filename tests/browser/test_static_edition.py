import re
import subprocess
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

from rulecore import all_rules
from tests.harness import RULECORE


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("static edition")
    subprocess.run([*RULECORE, "build", folder], check=True, capture_output=True)
    return folder


def test_every_rule_is_there_and_every_link_leads_to_a_file(edition):
    pages = {file: file.read_text(encoding="utf-8") for file in edition.rglob("*.html")}
    for rule in all_rules():
        assert any(f'id="{rule.id}"' in html for html in pages.values())
    for file, html in pages.items():
        for url in re.findall(r'(?:href|src)="(?!https:|data:)([^"]+)"', html):
            path, anchor = urldefrag(url)
            target = (file.parent / path).resolve() if path else file
            assert target.is_file(), (file.name, url)
            assert not anchor or f'id="{anchor}"' in pages[target], (file.name, url)


def test_it_is_searched_and_read_from_a_disk(edition, open_page):
    page = open_page((edition / "index.html").as_uri())
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("thermite")
    page.locator("#rc-search li a").first.click()
    arson = page.locator(".rc-rule-destruction-arson")
    expect(arson.locator(".rc-result")).to_contain_text("74.1%")
    expect(arson.locator(".rc-chart svg")).to_contain_text("74%")
    expect(arson.get_by_role("row", name=re.compile("^10 "))).to_contain_text("50%")
