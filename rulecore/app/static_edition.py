"""The book as files that open from a disk or any static host."""

from pathlib import Path

from htpy import Node

from rulecore.app.bundles import page_bundles
from rulecore.app.pages import Edition
from rulecore.book import Call, Chapter, the_book
from rulecore.catalog import find_rule
from rulecore.errors import InputError
from rulecore.ui import assets
from rulecore.ui.previews import preview
from rulecore.ui.printed import printed_calculator


class StaticEdition:
    """The chapters behind the Read door. The table and the lessons need Python."""

    def __init__(self, folder: Path) -> None:
        if folder.is_dir() and any(folder.iterdir()) and not (folder / "assets/book.css").exists():
            raise InputError(f"{folder} holds other files. Give an empty or new folder.")
        self._folder = folder
        self._book = the_book()
        readable = [each for each in self._book.chapters if each.part.door == "read"]
        self._edition = Edition(self._book, readable, _embed, exercises=False)
        self.chapters = [self._book.home, *readable]

    def write_assets(self) -> None:
        for bundle in page_bundles(self._book, self._edition.chapters).values():
            self._write(f"assets/{bundle.name}", bundle.text)
        self._write("assets/sortable.js", assets.joined([assets.STATIC / "sortable.js"]))

    def write_page(self, chapter: Chapter) -> None:
        root = "../" if chapter.part.folder else ""
        pages = {each.url: _file_name(each) for each in self.chapters}

        def link(path: str) -> str:
            if path.startswith("/assets/"):
                return root + path.removeprefix("/")
            return root + pages.get(path, "index.html#the-static-edition")

        html = self._edition.page(chapter, link, root=root, suffix=".html")
        for url in pages.keys() - {"/"}:  # Views link to rules by their served paths.
            html = html.replace(f'href="{url}#', f'href="{link(url)}#')
        self._write(pages[chapter.url], f"{html}</body></html>\n")

    def _write(self, name: str, text: str) -> None:
        file = self._folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")


def _file_name(chapter: Chapter) -> str:
    return f"{chapter.url.removeprefix('/') or 'index'}.html"


def _embed(call: Call) -> Node:
    if call.name == "calculator":
        return printed_calculator(find_rule(call.args[0]), call.kwargs)
    return preview(call)
