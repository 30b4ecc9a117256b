"""A pinned answer beside the present one."""

from collections.abc import Iterator
from fractions import Fraction

from htpy import Node

from rulecore.rule import Result
from rulecore.text import figure, percent
from rulecore.ui.answers import named_odds
from rulecore.ui.markup import data_table, field_label


def comparison(pinned: Result, present: Result) -> Node:
    return data_table(["Compared", "Pinned", "Now", "Change"], _rows(pinned, present))


def _rows(pinned: Result, present: Result) -> Iterator[list[str]]:
    for name, parameter in present.rule.parameters.items():
        old, new = pinned.inputs[name], present.inputs[name]
        if old != new:
            texts = (parameter.shown(v) or "none" for v in (old, new))
            yield [parameter.spec.label, *texts, _change(old, new)]
    before, after = named_odds(pinned), named_odds(present)
    for outcome in before | after:
        old, new = before.get(outcome, Fraction(0)), after.get(outcome, Fraction(0))
        yield [field_label(outcome.key), percent(old), percent(new), _points(old, new)]
    for name, shown in present.shown.items():
        if name in pinned.values and not isinstance(present.values[name], str):
            change = _points if shown.endswith("%") else _change
            difference = change(pinned.values[name], present.values[name])
            yield [field_label(name), pinned.shown[name], shown, difference]


def _change(old: object, new: object) -> str:
    if isinstance(old, bool) or not isinstance(old, int | float | Fraction):
        return ""
    if not isinstance(new, int | float | Fraction) or new == old:
        return ""
    return f"{'+' if new > old else ''}{figure(new - old)}"


def _points(old: object, new: object) -> str:
    if not (isinstance(old, Fraction) and isinstance(new, Fraction)) or new == old:
        return ""
    return f"{'+' if new > old else '−'}{percent(abs(new - old)).removesuffix('%')} points"
