"""The Altair charts. Their data is named, so that a change of input sends only rows.

Run this module to compile them again after an edit: `python -m rulecore.ui.charts`.
"""

import json
from typing import Any

import altair as alt
import vl_convert

from rulecore.ui.assets import CHART_SPECS
from rulecore.ui.plots import Plot

HEIGHT = 150
_VEGA_LITE_VERSION = "6.1"
_SHARE = alt.Scale(domain=[0, 1])
_BANDS = alt.Scale(paddingInner=0.14, paddingOuter=0.05)


def columns() -> alt.LayerChart:
    """Stacked columns along an input, each labelled above and below."""
    x = alt.X("at:O", axis=None, scale=_BANDS)
    bars = _bars().encode(x=x, y=alt.Y("low:Q", axis=None, scale=_SHARE), y2="high:Q")
    amounts = _labels("amount", dy=-7).encode(x=x, y=alt.Y("high:Q", axis=None, scale=_SHARE))
    names = _labels("name", dy=13).encode(x=x, y=alt.value(HEIGHT))
    return _framed(bars + amounts + names, {"top": 16, "bottom": 22, "left": 0, "right": 0})


def rows() -> alt.LayerChart:
    """One stacked bar for each choice, with its name above it."""
    y = alt.Y("at:O", axis=None, scale=alt.Scale(paddingInner=0.6, paddingOuter=0.2))
    top = y.bandPosition(0)
    bars = _bars().encode(y=y, x=alt.X("low:Q", axis=None, scale=_SHARE), x2="high:Q")
    names = _labels("name", align="left", dy=-7, limit=alt.expr("width - 50")).encode(
        y=top, x=alt.value(0)
    )
    amounts = _labels("amount", align="right", dy=-7).encode(y=top, x=alt.value("width"))
    return _framed(bars + names + amounts, {"top": 16, "bottom": 0, "left": 0, "right": 0}, 22)


def _bars() -> alt.Chart:
    chart: alt.Chart = (
        alt.Chart(alt.NamedData("bars"))
        .mark_bar(aria=False, opacity=alt.expr("datum.chosen ? 1 : 0.55"))
        .encode(fill=alt.Fill("colour:N", scale=None))
    )
    return chart


def _labels(field: str, **position: Any) -> alt.Chart:
    chart: alt.Chart = (
        alt.Chart(alt.NamedData("labels"))
        .mark_text(
            aria=False,
            font="Liberation Sans, Arial, sans-serif",
            fontSize=12,
            fontWeight=alt.expr("datum.chosen ? 'bold' : 'normal'"),
            fill=alt.expr("datum.chosen ? 'var(--ink)' : 'var(--muted)'"),
            **position,
        )
        .encode(text=f"{field}:N")
    )
    return chart


def _framed(chart: Any, padding: dict[str, int], extra: int = 0) -> alt.LayerChart:
    # A fixed size spares Vega a layout pass, and keeps the inputs below from jumping.
    framed: alt.LayerChart = chart.properties(
        width=600, height=HEIGHT + extra, padding=padding, autosize="none", background="transparent"
    ).configure_view(stroke=None)
    return framed


_CHARTS = {"columns": columns, "rows": rows}


def compiled() -> dict[str, Any]:
    """Each chart as Vega, by name."""
    return {
        name: vl_convert.vegalite_to_vega(chart().to_dict(), _VEGA_LITE_VERSION)
        for name, chart in _CHARTS.items()
    }


def as_svg(plot: Plot, width: int) -> str:
    """A plot drawn without a browser."""
    spec = json.loads(CHART_SPECS.read_bytes())[plot.kind] | {"width": width}
    for data in spec["data"]:
        if data["name"] in ("bars", "labels"):
            data["values"] = getattr(plot, data["name"])
    return vl_convert.vega_to_svg(spec)


if __name__ == "__main__":
    CHART_SPECS.write_text(json.dumps(compiled()) + "\n", encoding="utf-8")
