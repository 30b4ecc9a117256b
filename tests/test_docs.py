"""The manual's examples, run as they are written."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rulecore.app.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def test_python_examples():
    outcome = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("example", blocks(ROOT / "docs/api.md", "console"))
def test_command_line_examples(example):
    command, _, output = example.partition("\n")
    assert CliRunner().invoke(main, shlex.split(command)[2:]).stdout == output


def test_a_new_rule_is_three_files(tmp_path):
    for folder in ("rulecore", "book"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for block in blocks(ROOT / "docs/adding.md", "python"):
        name, _, code = block.removeprefix("# ").partition("\n")
        if name.endswith(".ipynb"):
            cells = [new_markdown_cell("# Smoke"), new_code_cell(code)]
            code = nbformat.writes(new_notebook(cells=cells))
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code, encoding="utf-8")

    def run(*words):
        return subprocess.check_output([sys.executable, "-m", *words], cwd=tmp_path, text=True)

    assert "1 passed" in run("pytest", "tests")
    assert '"url": "/destruction/smoke"' in run("rulecore", "list", "--json")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
