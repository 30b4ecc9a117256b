"""The script and the styles that panels need in the browser."""

import json
from collections.abc import Iterable
from pathlib import Path

STATIC = Path(__file__).with_name("static")
VENDOR = STATIC / "vendor"
CHART_SPECS = STATIC / "charts.vega.json"
"""The Altair charts of `charts.py`, compiled, so that no kernel has to import Altair."""


def joined(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


LOADER = joined([STATIC / "loader.js"])


def script() -> str:
    names = (
        "vendor/vega.min.js",
        "vendor/idiomorph.min.js",
        "chart.js",
        "inputs.js",
        "sortable.js",
        "turns.js",
        "panel.js",
    )
    specs = f"const CHART_SPECS = {joined([CHART_SPECS])};"
    return f"(() => {{\n{specs}\n{joined(STATIC / name for name in names)}\n}})();"


def styles() -> str:
    """Every style sheet, with the shared one first."""
    return joined(sorted(STATIC.glob("*.css"), key=lambda file: (file.stem != "base", file)))


def script_with_styles() -> str:
    """Both at once, for a page that the book's server did not make, such as JupyterLab's."""
    style = (
        f"Object.assign(document.createElement('style'), {{textContent: {json.dumps(styles())}}})"
    )
    return f"document.head.append({style});\n{script()}"
