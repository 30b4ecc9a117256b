"""A Quick Contest in icepool and lea: each side's margin, and then their difference."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import icepool
import lea

RULE, OUTCOME = "gurps.quick-contest", "win"
INPUTS = {"skill": 17, "rival": 14}


def margin(skill: int, roll: int) -> int:
    return min(skill - roll, -1) if roll >= 17 else skill - roll


def with_icepool() -> Fraction:
    three = 3 @ icepool.d6
    own, rival = (three.map(partial(margin, skill), star=False) for skill in INPUTS.values())
    return (own - rival).probability(">", 0)


def with_lea(numbers: str) -> Fraction | float:
    three = lea.interval(1, 6, prob_type=numbers).times(3)
    own, rival = (three.map(partial(margin, skill)).new() for skill in INPUTS.values())
    return lea.P(own > rival)


RIVALS: dict[str, Callable[[], Fraction | float]] = {
    "icepool": with_icepool,
    "lea": partial(with_lea, "r"),
    "lea, inexact": partial(with_lea, "f"),
}
