"""A ten-turn collapse in icepool and lea.

They get the fastest forms that we know. One packs
markers and fires into a single integer. The other is this book's own shortcut, which counts a fire
as the markers that it has time to add.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import icepool
import lea

TURNS, COUNT = 10, 12
RULE, OUTCOME = "epic.collapse", "collapsed"
INPUTS = {"building": "imperial", "markers_per_turn": 1, "turns": TURNS}
MARKER = 64
"""A marker's worth when packed. Fires are the digit below it."""


def one_marker(marker: int, fire: int, fall: int) -> Counter[int]:
    """What a marker comes to with its critical, out of 6 × 36 × 6 ways."""
    ways = Counter({marker: 5 * 216 + 90})
    ways[marker + fire] += 90
    ways[2 * marker] += 18
    ways[fall] += 6
    for face in range(1, 7):
        ways[(1 + face) * marker] += 2
    return ways


def burn(state: int) -> int:
    return state + state % MARKER * MARKER


def icepool_packed() -> Fraction:
    fall = COUNT * MARKER
    turn, state = icepool.Die(one_marker(MARKER, 1, fall)), icepool.Die([0])
    for _ in range(TURNS):
        state = (state.map(burn) + turn).clip(None, fall)
    return state.probability(fall)


def icepool_shortcut() -> Fraction:
    total = icepool.Die([0])
    for left in range(TURNS):
        total = (total + icepool.Die(one_marker(1, left, COUNT))).clip(None, COUNT)
    return total.probability(COUNT)


def lea_shortcut(numbers: str) -> Fraction | float:
    """With "r" for exact fractions, or "f" for floats, which are lea's fastest numbers."""
    total = lea.vals(0, prob_type=numbers)
    for left in range(TURNS):
        turn = lea.pmf(one_marker(1, left, COUNT), prob_type=numbers)
        total = (total + turn).map(lambda markers: min(markers, COUNT)).new()
    return total.p(COUNT)


RIVALS: dict[str, Callable[[], Fraction | float]] = {
    "icepool, packed": icepool_packed,
    "icepool, shortcut": icepool_shortcut,
    "lea, shortcut": partial(lea_shortcut, "r"),
    "lea, inexact": partial(lea_shortcut, "f"),
}
