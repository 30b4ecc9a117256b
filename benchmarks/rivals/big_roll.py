"""The chance of every total of 200d in icepool and lea."""

from collections.abc import Callable
from fractions import Fraction

import icepool
import lea

RULE, OUTCOME = "dice.expression", "700"
INPUTS = {"expression": "200d"}

RIVALS: dict[str, Callable[[], Fraction | float]] = {
    "icepool": lambda: (200 @ icepool.d6).probability(int(OUTCOME)),
    "lea": lambda: lea.interval(1, 6, prob_type="r").times(200).p(int(OUTCOME)),
    "lea, inexact": lambda: lea.interval(1, 6).times(200).p(int(OUTCOME)),
}
