"""What a notebook's call looks like without a kernel: before a page is live, or on paper."""

from collections.abc import Callable

from htpy import Node, div, p

from rulecore.book import Call
from rulecore.catalog import find_rule
from rulecore.ui.calculator import headline, opening_result
from rulecore.ui.learn.handouts import crib_view
from rulecore.ui.rulings import all_rulings_view

STILL: dict[str, Callable[..., Node]] = {"crib_sheet": crib_view, "rulings": all_rulings_view}
"""The calls whose whole output is fixed, so that a page needs no kernel for them."""


def preview(call: Call) -> Node:
    if call.name in STILL:
        return div(".rc-panel")[STILL[call.name](*call.args, **call.kwargs)]
    if call.name != "calculator":
        return div(".rc-preview.rc-panel")[p(".rc-muted")["Starting…"]]
    result = opening_result(find_rule(call.args[0]), call.kwargs)
    return div(".rc-preview.rc-card.rc-panel")[
        headline(result), p(".rc-muted.rc-waking")["The chart and inputs are on their way…"]
    ]
