"""Modifiers for time and distance."""

from bisect import bisect_right
from fractions import Fraction
from itertools import count
from math import ceil
from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.rulings import HASTE, RANGE_ROWS
from rulecore.rule import Input, Modifier, rule
from rulecore.text import figure, parse_seconds, plural

INSTANT_PENALTY = -10
EXTRA_TIME_STEPS = (2, 4, 8, 15, 30)
_RANGE_ROWS = (2, 3, 5, 7, 10, 15)
"""In yards. The table goes on by multiplying these by ten."""

_MAX_SECONDS = 10_000_000


def time_modifier(normal: float, actual: float) -> Modifier:
    """Time Spent, for two times in the same unit."""
    # Through text, so that 1.2 of 12 hours is exactly a tenth.
    share = Fraction(str(actual)) / Fraction(str(normal))
    if share >= 1:
        return Modifier(bisect_right(EXTRA_TIME_STEPS, share), "extra time")
    return Modifier(-ceil((1 - share) * 10), "haste")


def range_modifier(yards: float) -> Modifier:
    rows = (row * 10**power for power in count() for row in _RANGE_ROWS)
    return Modifier(-next(at for at, row in enumerate(rows) if yards <= row), "range")


def duration(label: str, example: int, high: int, low: int = 1, step: int = 30) -> Input:
    """A time in seconds, which may be typed as a timer shows it."""
    return Input(
        label,
        low,
        high,
        example,
        help="Seconds, or a time such as 3:30",
        step=step,
        parse=parse_seconds,
        rulings=(HASTE,),
    )


Yards = Annotated[
    float,
    Input(
        "Distance in yards",
        0,
        1_000_000,
        20,
        marks=(2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200),
        rulings=(RANGE_ROWS,),
    ),
]


class Modified(NamedTuple):
    modifier: int


@rule(
    "gurps.time-spent",
    "Time Spent",
    says="Taking that long gives {modifier} to the roll.",
    sweep="actual_seconds",
    keywords=("haste", "hurry", "extra time"),
)
def time_spent(
    dice: Dice,
    normal_seconds: Annotated[int, duration("Normal time", 300, _MAX_SECONDS)],
    actual_seconds: Annotated[int, duration("Time taken", 210, _MAX_SECONDS, low=0)],
) -> Modified:
    """Hurry for a penalty, or take your time for a bonus."""
    modifier = time_modifier(normal_seconds, actual_seconds)
    share = figure(100 * actual_seconds / normal_seconds)
    dice.note(f"{plural(actual_seconds, 'second')} is {share}% of the normal time: {modifier}")
    return Modified(modifier.value)


@rule(
    "gurps.range",
    "Range",
    says="At {yards} yd the roll is at {modifier}.",
    keywords=("distance", "size modifier", "SM"),
)
def range_penalty(dice: Dice, yards: Yards) -> Modified:
    """The penalty for distance."""
    modifier = range_modifier(yards)
    dice.note(f"{plural(yards, 'yard')} on the range table: {modifier}")
    return Modified(modifier.value)
