"""Voilà's own front end, trimmed to what the book uses."""

from pathlib import Path
from typing import Any

from voila.utils import get_page_config

from rulecore.ui.assets import joined

EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]
_UNUSED_PLUGINS = [
    "@jupyterlab/mathjax-extension",
    "@jupyterlab/mathjax2-extension",
    "@jupyterlab/codemirror-extension",
    "@jupyterlab/markedparser-extension",
    "@voila-dashboards/voila:theme",
    "@voila-dashboards/voila:theme-manager",
]


class Frontend:
    def __init__(self, app: Any, settings: dict[str, Any]) -> None:
        self._static = next(Path(p) for p in app.static_paths if Path(p, "voila.js").exists())
        config = get_page_config(app.base_url, settings, app.log, app.voila_configuration)
        self.config = config | {"disabledExtensions": _UNUSED_PLUGINS}

    def script(self) -> str:
        return joined([self._static / "voila.js"])
