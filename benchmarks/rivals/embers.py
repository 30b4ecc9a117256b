"""A 19-dice Embers check in icepool and lea.

They get the fastest form that we know: each
face is one integer, with net Success, net Advantage and Despair in separate digits.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce
from operator import add

import icepool
import lea

from rulecore.genesys.faces import Die

RULE, OUTCOME = "embers.set-charges", "works"
INPUTS = {
    "intellect": 5,
    "mechanics": 3,
    "explosive": "thermobaric",
    "charges": 12,
    "minutes": 2,
    "upgrades": 2,
    "extra_boost": 3,
}
POOL = {Die.BOOST: 3, Die.SETBACK: 4, Die.ABILITY: 2, Die.PROFICIENCY: 3, Die.CHALLENGE: 7}
BASE = 100


def packed(die: Die) -> Counter[int]:
    tallies = (face.tally for face in die.faces)
    return Counter((t.despair * BASE + t.advantage) * BASE + t.successes for t in tallies)


def outcome(total: int) -> str:
    rest, successes = divmod(total + BASE // 2 * (BASE + 1), BASE)
    despairs, advantage = divmod(rest, BASE)
    if despairs:
        return "premature"
    if successes > BASE // 2:
        return "works"
    return "wasted" if advantage <= BASE // 2 - 2 else "dud"


def chance_of(weights: Iterable[tuple[int, float]]) -> Fraction:
    ways: Counter[str] = Counter()
    for total, weight in weights:
        ways[outcome(total)] += weight
    return Fraction(ways[OUTCOME]) / Fraction(ways.total())


def batches(grouped: bool) -> list[tuple[Die, int]]:
    """The pool as groups of like dice, or one die at a time. Either may be the faster."""
    return list(POOL.items()) if grouped else [(die, 1) for die in Counter(POOL).elements()]


def with_icepool(grouped: bool) -> Fraction:
    dice = (count @ icepool.Die(packed(die)) for die, count in batches(grouped))
    return chance_of(reduce(add, dice).items())


def with_lea(grouped: bool) -> Fraction:
    # Floats are lea's fastest numbers, so it alone is excused from being exact.
    dice = (lea.pmf(packed(die), prob_type="f").times(count) for die, count in batches(grouped))
    total = reduce(lambda a, b: (a + b).new(), dice)
    return chance_of(zip(total.support(), total.ps(), strict=True))


RIVALS: dict[str, Callable[[], Fraction]] = {
    "icepool, grouped": partial(with_icepool, grouped=True),
    "icepool, singly": partial(with_icepool, grouped=False),
    "lea, inexact, grouped": partial(with_lea, grouped=True),
    "lea, inexact, singly": partial(with_lea, grouped=False),
}
