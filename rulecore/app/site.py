"""The served book's pages and files, each made once and then kept."""

import asyncio
from functools import cached_property
from typing import Any

from htpy import Element, div, script
from jinja2.utils import htmlsafe_json_dumps

from rulecore.app.bundles import STATIC, Bundle, by_name, page_bundles
from rulecore.app.frontend import Frontend
from rulecore.app.kernels import Outputs
from rulecore.app.pages import TEMPLATES, Edition
from rulecore.book import Book, Chapter
from rulecore.ui import assets
from rulecore.ui.previews import STILL, preview


class Site:
    def __init__(self, book: Book, frontend: Frontend) -> None:
        self.chapters = {chapter.url: chapter for chapter in book}
        self._frontend = frontend
        self._edition = Edition(book, book.chapters, preview)
        self._pages: dict[Chapter, str] = {}

    @cached_property
    def bundles(self) -> dict[str, Bundle]:
        live = assets.script() + assets.joined([STATIC / "live.js", STATIC / "connection.js"])
        ours = page_bundles(self._edition.book, self._edition.chapters)
        return ours | by_name(
            Bundle("live.js", live),
            Bundle("voila.js", self._frontend.core_script()),
            Bundle("extensions.js", self._frontend.extensions_script()),
        )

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
        return template.render(frontend=self._frontend, link=self._link, kernel_id=kernel_id)

    def ending(self, outputs: Outputs) -> str:
        """The notebook's outputs."""
        cells = (
            div(".rc-live", data_cell=at)[map(_placeholder, cell_outputs)]
            for at, cell_outputs in enumerate(outputs)
            if cell_outputs
        )
        return str(div(hidden=True)[cells, script["placeOutputs()"]])

    def _link(self, path: str) -> str:
        name = path.removeprefix("/assets/")
        return self.bundles[name].url if name != path else path


def needs_kernel(chapter: Chapter) -> bool:
    return any(call.name not in STILL for call in chapter.calls)


def _placeholder(output: dict[str, Any]) -> Element:
    """Where a widget will be drawn, or any other output in the form that Voilà draws."""
    if widget := output.get("data", {}).get("application/vnd.jupyter.widget-view+json"):
        return div(data_model=widget["model_id"])
    content = htmlsafe_json_dumps({"metadata": {}, "data": {}, **output, "trusted": True})
    return script(type="application/vnd.voila.cell-output+json")[content]
