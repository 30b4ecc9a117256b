"""The documents that search looks through: one for each section, and one for each term."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import pairwise, takewhile
from typing import Any

from rulecore.app.prose import MARKDOWN, plain_text
from rulecore.book import Book, Chapter
from rulecore.catalog import find_rule
from rulecore.text import slug

_WEIGHT_BY_DOOR = {"read": 1.0, "play": 0.5, "learn": 0.3}
_TERM_WEIGHT = 0.25


@dataclass
class Document:
    page: str
    anchor: str
    title: str
    chapter: str
    weight: float
    names: str = ""
    """The titles, keywords, presets and choices of the section's rules."""
    text: str = ""


def documents(book: Book, chapters: Iterable[Chapter]) -> list[dict[str, Any]]:
    found = [section for chapter in chapters for section in _sections(chapter)]
    return [asdict(each) for each in (*found, *_terms(book, found))]


def _sections(chapter: Chapter) -> list[Document]:
    sections: list[Document] = []
    weight = _WEIGHT_BY_DOOR[chapter.part.door]
    for cell in takewhile(lambda cell: not cell.introduces_exercises, chapter.cells):
        if (call := cell.call) and call.name == "calculator":
            rule = find_rule(call.args[0])
            short_lists = (each.choices for each in rule.arguments if len(each.choices) <= 12)
            labels = (label for choices in short_lists for label in choices.values())
            sections[-1].names += " ".join((" ", rule.title, *rule.keywords, *rule.presets))
            sections[-1].text += " ".join((" ", *labels))
        tokens = MARKDOWN.parse(cell.source) if cell.kind == "markdown" else []
        for before, token in pairwise(tokens):
            if before.type == "heading_open":
                title = plain_text(token)
                within = chapter.title if sections else chapter.part.title
                sections.append(Document(chapter.url, slug(title), title, within, weight))
            elif token.type == "inline":
                sections[-1].text += f" {plain_text(token)}"
    return sections


def _terms(book: Book, sections: list[Document]) -> Iterator[Document]:
    """Each term leads to the section of its part that uses it most."""
    for part, terms in book.terms.items():
        within = [each for each in sections if each.page.startswith(f"/{part.folder}/")]
        for term, meaning in terms.items():
            uses = [f"{each.title} {each.text}".lower().count(term.lower()) for each in within]
            home = within[uses.index(max(uses))]
            yield Document(home.page, home.anchor, term, meaning, _TERM_WEIGHT)
