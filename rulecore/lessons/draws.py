"""The values that an exercise draws an input from, or that a table runs over."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from rulecore.lessons.cases import Setting

Span = Setting | list[Setting]
"""One value, a list of them, or a range such as `"10..16"` or `"20..60 by 5"`."""

_RANGE = re.compile(r"(-?\d+)\.\.(-?\d+)(?: by (\d+))?")


def values_of(span: Span) -> Sequence[Setting]:
    if isinstance(span, str) and (match := _RANGE.fullmatch(span)):
        first, last, step = map(int, match.groups("1"))
        return range(first, last + 1, step)
    return span if isinstance(span, list) else [span]


def drawn(spans: Mapping[str, Span], random: Random) -> dict[str, Setting]:
    return {name: random.choice(values_of(span)) for name, span in spans.items()}
