"""Turns a chapter's Markdown into HTML, with anchors, working links and self-explaining terms."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from urllib.parse import urldefrag

from htpy import span
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from rulecore.book import Book, Chapter
from rulecore.text import capitalised, slug

MARKDOWN = MarkdownIt("commonmark").enable("table")
_SHARED_TERMS = "basics"


def plain_text(inline: Token) -> str:
    return "".join(
        child.content or " " * (child.type == "softbreak") for child in inline.children or ()
    )


def linked_chapter(book: Book, chapter: Chapter, href: str) -> Chapter:
    """The chapter that a notebook's relative link leads to. Raises `KeyError` if there is none."""
    by_file = {each.file.resolve(): each for each in book}
    return by_file[(chapter.file.parent / href).resolve()]


class Prose:
    """Renders one chapter's cells in order, since a term is explained once in each section."""

    def __init__(self, book: Book, chapter: Chapter, link: Callable[[str], str]) -> None:
        self._book = book
        self._chapter = chapter
        self._link = link
        self._terms = _terms_for(book, chapter)
        longest_first = sorted(self._terms, key=len, reverse=True)
        self._pattern = re.compile(
            rf"(?<![\w-])({'|'.join(map(re.escape, longest_first))})(?![\w-])"
        )
        self._explained: set[str] = set()

    def render(self, source: str) -> Markup:
        tokens = MARKDOWN.parse(source)
        for before, token in pairwise(tokens):
            if before.type == "heading_open":
                before.attrSet("id", slug(plain_text(token)))
                self._explained.clear()
            elif token.children:
                token.children = list(self._inline(token.children))
        html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
        html = html.replace("<table>", '<div class="rc-scroll" tabindex="0"><table>')
        return Markup(html.replace("</table>", "</table></div>"))

    def _inline(self, tokens: list[Token]) -> Iterator[Token]:
        in_link = False
        for token in tokens:
            in_link = token.type == "link_open" or (in_link and token.type != "link_close")
            if token.type == "link_open":
                token.attrSet("href", self._href(str(token.attrGet("href"))))
            if token.type == "text" and not in_link:
                yield from self._with_terms(token.content)
            else:
                yield token

    def _href(self, href: str) -> str:
        path, anchor = urldefrag(href)
        if not path.endswith(".ipynb"):
            return href
        url = linked_chapter(self._book, self._chapter, path).url
        return self._link(url) + (f"#{anchor}" if anchor else "")

    def _with_terms(self, text: str) -> Iterator[Token]:
        for piece in self._pattern.split(text):
            meaning = self._terms.get(piece)
            if meaning is None or meaning in self._explained:
                yield Token("text", "", 0, content=piece)
            else:
                self._explained.add(meaning)
                term = span(".rc-term", tabindex=0, data_meaning=meaning)[piece]
                yield Token("html_inline", "", 0, content=str(term))


def _terms_for(book: Book, chapter: Chapter) -> Mapping[str, str]:
    """The shared terms, and then the part's own, as written and at the start of a sentence."""
    folders = _SHARED_TERMS, chapter.part.folder
    return {
        spelling: meaning
        for part, terms in book.terms.items()
        if part.folder in folders
        for term, meaning in terms.items()
        for spelling in (term, capitalised(term))
    }
