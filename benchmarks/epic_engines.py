"""Times a ten-turn collapse, from cold, against icepool and lea.

Run `python benchmarks/epic_engines.py`. The other two get the fastest forms that we know. One packs
markers and fires into a single integer. The other is this book's own shortcut, which counts a fire
as the markers that it has time to add.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import median
from subprocess import check_output
from sys import argv, executable
from time import process_time

import icepool
import lea

import rulecore
from rulecore.catalog import find_rule

RUNS = 7
TURNS, COUNT = 10, 12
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


def with_rulecore() -> Fraction:
    return rulecore.calc("epic.collapse", **INPUTS).odds["collapsed"]


ENGINES: dict[str, Callable[[], Fraction | float]] = {
    "rulecore": with_rulecore,
    "icepool, packed": icepool_packed,
    "icepool, shortcut": icepool_shortcut,
    "lea, shortcut": partial(lea_shortcut, "r"),
    "lea, inexact": partial(lea_shortcut, "f"),
}


def first_call_seconds(name: str) -> float:
    """The first odds that this process works out. Imports are not counted for any engine."""
    find_rule("epic.collapse").read(INPUTS)
    start = process_time()
    ENGINES[name]()
    return process_time() - start


def main() -> None:
    exact = with_rulecore()
    assert exact == icepool_packed() == icepool_shortcut() == lea_shortcut("r")
    assert abs(lea_shortcut("f") - exact) < 1e-9
    seconds = {
        name: median(float(check_output([executable, __file__, name])) for _ in range(RUNS))
        for name in ENGINES
    }
    for name, taken in seconds.items():
        print(f"{name:18}{taken * 1000:8.2f} ms{taken / seconds['rulecore']:8.1f}×")


if __name__ == "__main__":
    if len(argv) > 1:
        print(first_call_seconds(argv[1]))
    else:
        main()
