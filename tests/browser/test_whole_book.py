"""Every page, served and in JupyterLab. `RULECORE_INSTALLED` names a command to use instead."""

import os
import re
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from rulecore.book import the_book
from tests.harness import PHONE, RULECORE, Server

COMMAND = [os.environ["RULECORE_INSTALLED"]] if "RULECORE_INSTALLED" in os.environ else RULECORE


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), command=COMMAND) as server:
        yield server


@pytest.mark.parametrize("chapter", list(the_book()), ids=lambda chapter: chapter.url)
def test_a_notebook_runs_and_fits_a_phone(installed, open_page, chapter):
    page = open_page(installed.url + chapter.url, PHONE)
    expect(page.locator("h1").first).to_have_text(chapter.title)
    expect(page.locator(".rc-preview")).to_have_count(0)
    expect(page.locator(".rc-calculator .rc-chart > svg")).to_have_count(len(chapter.rule_ids))
    expect(page.locator(".rc-calculator :is(.rc-problem, .rc-outdated)")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert "Traceback" not in installed.log.read_text(encoding="utf-8")


def test_a_chapter_works_in_jupyterlab(tmp_path, open_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    options.append("--expose-app-in-browser")
    private = {f"JUPYTER{name}_DIR": str(tmp_path / name) for name in ("_CONFIG", "LAB_WORKSPACES")}
    with subprocess.Popen(
        [*COMMAND, "lab", f"--data={tmp_path}", *options],
        stderr=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
        env=os.environ | private,
    ) as lab:
        try:
            token = next(
                found[1] for line in lab.stderr if (found := re.search(r"token=(\w+)", line))
            )
            notebook = f"http://127.0.0.1:{port}/lab/tree/destruction/2-arson.ipynb"
            page = open_page(f"{notebook}?token={token}", {"width": 1280, "height": 2400})
            expect(page.get_by_text("| Idle")).to_be_visible()
            page.evaluate("jupyterapp.restored.then(() => null)")
            page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
            page.locator(".rc-input-skill input").fill("10")
            expect(page.locator(".rc-result")).to_contain_text("takes hold 50%")
            expect(page.locator(".rc-chart svg")).to_contain_text("50%")
            page.close()
        finally:
            lab.terminate()
            lab.communicate(timeout=30)
