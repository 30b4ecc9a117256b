from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulecore import InputError
from rulecore.dice import D6, D100, THREE_D6, EnteredDice, Expression, RollNeededError, exact_odds
from rulecore.dice.distribution import sum_of_dice


@given(st.integers(1, 30), st.integers(2, 20))
def test_sums_of_dice_match_icepool(count, sides):
    assert sum_of_dice(count, sides).weights == dict((count @ icepool.d(sides)).items())


def test_the_largest_sum_counts_every_roll():
    assert sum_of_dice(1000, 6).total == 6**1000


@pytest.mark.parametrize(
    ("text", "least", "most", "totals"),
    [
        ("5dx3", 15, 90, 26),
        ("5d×3", 15, 90, 26),
        (" 5D * 3 ", 15, 90, 26),
        ("9d+1", 10, 55, 46),
        ("4d−1", 3, 23, 21),
        ("d%", 1, 100, 100),
        ("2D6", 2, 12, 11),
    ],
)
def test_notation_as_people_type_it(text, least, most, totals):
    weights = Expression.parse(text).distribution().weights
    assert (min(weights), max(weights), len(weights)) == (least, most, totals)


@pytest.mark.parametrize("text", ["", "1001d", "0d6", "3d1", "500d100", "3d6x0", "9" * 5000 + "d"])
def test_notation_past_the_limits_is_refused(text):
    with pytest.raises(InputError):
        Expression.parse(text)


@given(st.text("0123456789dDx×*+-−% ²", max_size=10) | st.text())
def test_any_notation_is_refused_or_reads_back(text):
    with suppress(InputError):
        expression = Expression.parse(text)
        assert Expression.parse(str(expression)) == expression


@pytest.mark.parametrize("entry", ["11", " 11 ", "3+4+4", "3 4 4", "3, 4, 4"])
def test_a_roll_is_its_total_or_its_faces(entry):
    assert THREE_D6.value(entry) == 11


@pytest.mark.parametrize("entry", ["19", "2", "3 4", "7 1 1", "", "-5", "ten"])
def test_a_roll_that_the_dice_cannot_show_is_refused(entry):
    with pytest.raises(InputError, match="from 3 to 18"):
        THREE_D6.value(entry)


def test_two_noughts_on_percentile_dice_are_a_hundred():
    assert [D100.value(entry) for entry in ("00", "07")] == [100, 7]


def test_branches_of_different_depths_share_one_denominator():
    def explode_once(dice):
        first = dice.roll("first", D6)
        return first + dice.roll("second", D6) if first == 6 else first

    pairs = Counter(a + b if a == 6 else a for a, b in product(range(1, 7), repeat=2))
    assert exact_odds(explode_once).chances() == {n: Fraction(w, 36) for n, w in pairs.items()}


def test_repeat_merges_states_so_that_a_long_run_is_possible():
    def count_sixes(dice, sixes):
        return sixes + (dice.roll("die", D6) == 6)

    odds = exact_odds(lambda dice: dice.repeat(count_sixes, 0, 200, until=lambda n: n == 2))
    assert odds.chances()[0] == Fraction(5, 6) ** 200
    assert odds.chances()[1] == 200 * Fraction(1, 6) * Fraction(5, 6) ** 199


def test_entered_dice_ask_for_the_next_throw():
    dice = EnteredDice(["10"])
    assert dice.roll("mine", THREE_D6) == 10
    with pytest.raises(RollNeededError, match="1d6 for theirs"):
        dice.roll("theirs", D6)
