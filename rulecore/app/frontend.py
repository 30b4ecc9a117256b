"""Voilà's own front end, trimmed to what the book uses and joined into two scripts."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from voila.utils import get_page_config

from rulecore.app.bundles import STATIC
from rulecore.ui.assets import joined

_CHUNKS: dict[str, list[int]] = tomllib.loads(joined([Path(__file__).with_suffix(".toml")]))
EXTENSIONS = [name for name in _CHUNKS if name != "voila"]
_NO_MATHJAX = joined([STATIC / "no-mathjax.js"])


class Frontend:
    def __init__(self, voila: Any, settings: dict[str, Any]) -> None:
        self._voila = voila
        config = get_page_config(voila.base_url, settings, voila.log, voila.voila_configuration)
        # Voilà adds a query to this address, which the closing // turns into a comment.
        self.config = config | {"fullMathjaxUrl": f"data:text/javascript,{quote(_NO_MATHJAX)}//"}

    @property
    def entry_points(self) -> list[str]:
        """The extensions' first scripts. Each must be fetched from its own address."""
        root = self.config["fullLabextensionsUrl"]
        return [f"{root}/{e['name']}/{e['load']}" for e in self.config["federated_extensions"]]

    def core_script(self) -> str:
        main = _first_existing(self._voila.static_paths, "voila.js")
        return joined([*_chunks(main.parent, "voila"), main])

    def extensions_script(self) -> str:
        folders = self._voila.labextensions_path
        return joined(
            chunk
            for name in EXTENSIONS
            for chunk in _chunks(_first_existing(folders, f"{name}/static"), name)
        )


def _first_existing(folders: list[str], name: str) -> Path:
    return next(path for folder in folders if (path := Path(folder, name)).exists())


def _chunks(folder: Path, package: str) -> Iterator[Path]:
    for number in _CHUNKS[package]:
        yield from folder.glob(f"{number}.*.js")
