"""The notebooks: complete, output-free, well linked, and runnable."""

import ast
import json
from itertools import pairwise
from urllib.parse import urldefrag

import nbformat
import pytest

from rulecore import all_rules
from rulecore.app.prose import MARKDOWN, linked_chapter, plain_text
from rulecore.book import the_book
from rulecore.text import slug

BOOK = the_book()
every_chapter = pytest.mark.parametrize("chapter", list(BOOK), ids=lambda chapter: chapter.url)


def tokens_of(chapter):
    return [
        t for cell in chapter.cells if cell.kind == "markdown" for t in MARKDOWN.parse(cell.source)
    ]


def anchors_of(chapter):
    pairs = pairwise(tokens_of(chapter))
    return [slug(plain_text(token)) for before, token in pairs if before.type == "heading_open"]


def test_every_rule_has_a_calculator_and_every_calculator_a_rule():
    assert {rule for each in BOOK for rule in each.rule_ids} == {rule.id for rule in all_rules()}


@every_chapter
def test_a_notebook_is_valid_and_holds_only_prose_and_short_calls(chapter):
    nbformat.validate(nbformat.read(chapter.file, 4))
    assert not any(cell.get("outputs") for cell in json.loads(chapter.file.read_bytes())["cells"])
    assert chapter.cells[0].source.startswith("# ")
    for cell in chapter.cells:
        statements = ast.parse(cell.source).body if cell.kind == "code" else []
        assert all(isinstance(each, ast.ImportFrom | ast.Expr) for each in statements)
    for names in (anchors_of(chapter), chapter.rule_ids):
        assert len(set(names)) == len(names)


@every_chapter
def test_every_link_leads_somewhere(chapter):
    inline = (child for token in tokens_of(chapter) for child in token.children or ())
    for href in (token.attrGet("href") for token in inline if token.type == "link_open"):
        if not href.startswith("https://"):
            path, anchor = urldefrag(href)
            target = linked_chapter(BOOK, chapter, path) if path else chapter
            assert anchor in ("", *anchors_of(target)), href
