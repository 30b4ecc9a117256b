"""GURPS odds counted straight from the faces of the dice, and short ways to call a rule."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import rulecore

TOTALS = {
    total: Fraction(ways, 216)
    for total, ways in Counter(map(sum, product(range(1, 7), repeat=3))).items()
}


def succeeds(roll, skill):
    return roll <= 4 or roll <= min(skill, 16)


def fumbles(roll, skill):
    return roll == 18 or (roll == 17 and skill <= 15) or roll - skill >= 10


def margin(roll, skill):
    return max(skill - roll, 0) if succeeds(roll, skill) else min(skill - roll, -1)


def success(skill):
    return sum(chance for roll, chance in TOTALS.items() if succeeds(roll, skill))


def fumble(skill):
    return sum(chance for roll, chance in TOTALS.items() if fumbles(roll, skill))


@cache
def victory(skill, rival, by=1, *, clean=False):
    """The chance to win by this much or more; if `clean`, without a critical failure."""
    return sum(
        TOTALS[own] * TOTALS[other]
        for own, other in product(TOTALS, TOTALS)
        if margin(own, skill) - margin(other, rival) >= by and not (clean and fumbles(own, skill))
    )


def calc(name, **inputs):
    return rulecore.calc(f"security.{name}", **inputs)


def odds(name, **inputs):
    return calc(name, **inputs).odds


def play(name, *rolls, **inputs):
    """Play with exactly these rolls: too few or too many is an error."""
    return rulecore.roll(f"security.{name}", entered=rolls, **inputs)


def outcome(name, *rolls, **inputs):
    return play(name, *rolls, **inputs).outcome.key
