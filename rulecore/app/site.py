"""The served book's pages and files, each made once and then kept."""

import asyncio
from functools import cached_property

from htpy import div

from rulecore.app.bundles import Bundle, live_bundles, page_bundles
from rulecore.app.kernels import Widgets
from rulecore.app.pages import TEMPLATES, Edition
from rulecore.book import Book, Chapter
from rulecore.ui.previews import STILL, preview


class Site:
    def __init__(self, book: Book) -> None:
        self.chapters = {chapter.url: chapter for chapter in book}
        self._edition = Edition(book, book.chapters, preview)
        self._pages: dict[Chapter, str] = {}

    @cached_property
    def bundles(self) -> dict[str, Bundle]:
        return page_bundles(self._edition.book, self._edition.chapters) | live_bundles()

    async def prepare(self) -> None:
        """Make everything ahead of the first visitor, pausing for any who come meanwhile."""
        for bundle in self.bundles.values():
            await asyncio.to_thread(getattr, bundle, "gzipped")
        for chapter in self.chapters.values():
            await asyncio.sleep(0.02)
            self.opening(chapter)

    def opening(self, chapter: Chapter) -> str:
        """All that a page can show before it has a kernel: its text and default answers."""
        if chapter not in self._pages:
            self._pages[chapter] = self._edition.page(chapter, self._link, root="/", suffix="")
        return self._pages[chapter]

    def scripts(self, kernel_id: str | None) -> str:
        """What brings a page to life on this kernel, or has it wait for one."""
        template = TEMPLATES.get_template("live.html.j2")
        return template.render(link=self._link, kernel_id=kernel_id)

    def ending(self, widgets: Widgets) -> str:
        """The widgets to draw, and where."""
        places = (div(".rc-live", data_cell=at, data_model=model) for at, model in widgets.items())
        return str(div(hidden=True)[places])

    def _link(self, path: str) -> str:
        name = path.removeprefix("/assets/")
        return self.bundles[name].url if name != path else path


def needs_kernel(chapter: Chapter) -> bool:
    return any(call.name not in STILL for call in chapter.calls)
