"""The scripts and styles of a page, joined into a few files."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from rulecore.app.search import documents
from rulecore.book import Book, Chapter
from rulecore.ui import assets

STATIC = Path(__file__).with_name("static")


@dataclass(frozen=True)
class Bundle:
    name: str
    text: str

    @cached_property
    def url(self) -> str:
        """Changes with the content, so that a browser may keep the file for good."""
        return f"/assets/{self.name}?v={sha256(self.text.encode()).hexdigest()[:12]}"

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.text.encode(), compresslevel=6)


def page_bundles(book: Book, chapters: Iterable[Chapter]) -> dict[str, Bundle]:
    """What both the served book and the static edition need."""
    sections = f"const SECTIONS = {json.dumps(documents(book, chapters), ensure_ascii=False)};"
    search = assets.joined([assets.VENDOR / "minisearch.min.js", STATIC / "search.js"])
    scripts = [STATIC / "page.js", STATIC / "terms.js"]
    return _by_name(
        Bundle("book.css", assets.styles() + assets.joined([STATIC / "page.css"])),
        Bundle("page.js", assets.joined(scripts)),
        Bundle("search.js", f"{sections}\n{search}"),
    )


def live_bundles() -> dict[str, Bundle]:
    """What brings a served page to life."""
    widgets = [assets.VENDOR / "widgets.min.js", STATIC / "widgets.js"]
    return _by_name(
        Bundle("connection.js", assets.joined([STATIC / "connection.js"])),
        Bundle("live.js", assets.script() + assets.joined([STATIC / "live.js"])),
        Bundle("widgets.js", assets.joined(widgets)),
        Bundle("widgets.css", assets.joined([assets.VENDOR / "widgets.min.css"])),
    )


def _by_name(*bundles: Bundle) -> dict[str, Bundle]:
    return {bundle.name: bundle for bundle in bundles}
