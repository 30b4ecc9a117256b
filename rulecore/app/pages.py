"""Lays a chapter out as a page of the book."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from htpy import Node, div, fragment
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulecore.app.bundles import STATIC
from rulecore.app.prose import Prose
from rulecore.book import Book, Call, Chapter
from rulecore.ui.assets import joined

TEMPLATES = Environment(
    loader=PackageLoader("rulecore.app"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Edition:
    """What differs between the served book and the static one."""

    book: Book
    chapters: Sequence[Chapter]
    embed: Callable[[Call], Node]
    """What stands in the page for a notebook's call."""
    exercises: bool = True

    def page(self, chapter: Chapter, link: Callable[[str], str], **more: Any) -> str:
        """A page whose body is left open. `link` turns a page's path or an asset into a URL."""
        neighbours = [each for each in self.chapters if each.part.door == chapter.part.door]
        at = neighbours.index(chapter) if chapter in neighbours else None
        listed = neighbours or [each for each in self.chapters if each.part.door == "read"]
        doors: dict[str, Chapter] = {}
        for each in self.chapters:
            doors.setdefault(each.part.door, each)
        return TEMPLATES.get_template("page.html.j2").render(
            chapter=chapter,
            content=Markup(fragment[self._content(chapter, link)]),
            doors=doors,
            parts=[(part, list(each)) for part, each in groupby(listed, lambda c: c.part)],
            previous=neighbours[at - 1] if at else None,
            next=neighbours[at + 1] if at is not None and at + 1 < len(neighbours) else None,
            link=link,
            early_script=Markup(joined([STATIC / "early.js"])),
            **more,
        )

    def _content(self, chapter: Chapter, link: Callable[[str], str]) -> Iterator[Node]:
        prose = Prose(self.book, chapter, link)
        code_cells = 0
        for cell in chapter.cells:
            if cell.introduces_exercises and not self.exercises:
                return
            if cell.kind == "markdown":
                yield div(".rc-prose")[prose.render(cell.source)]
            elif cell.kind == "code":
                if call := cell.call:
                    anchor = call.args[0] if call.name == "calculator" else None
                    yield div(".rc-slot", id=anchor, data_cell=code_cells)[self.embed(call)]
                code_cells += 1
