from fractions import Fraction

import pytest

from rulecore.errors import InputError
from rulecore.lessons.questions import read_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("25", 25),
        (" 25 sticks ", 25),
        ("25 Sticks.", 25),
        ("43d", 43),
        ("43D6", 43),
        ("−3", -3),
        ("- 3", -3),
        ("minus 3", -3),
        ("+2", 2),
        ("12 or less", 12),
        ("45+", 45),
        ("about 9", 9),
        ("$58,000", 58_000),
        ("1,160 square feet", 1160),
        ("\N{FULLWIDTH DIGIT SEVEN}", 7),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    "typed", ["45%", "45 %", "45", "45 percent", "0.45", ".45", "9/20", "9 in 20"]
)
def test_a_chance_has_many_spellings(typed):
    assert read_number(typed, chance=True) == Fraction(9, 20)


def test_a_small_percentage_is_not_taken_for_a_share():
    assert read_number("0.5%", chance=True) == Fraction(1, 200)


@pytest.mark.parametrize(
    "typed", ["", " ", "many", "4 or 5", "4,5", "3d+1", "1/0", "1e9", "9" * 5000]
)
def test_anything_but_one_number_is_refused(typed):
    with pytest.raises(InputError, match="Answer in digits"):
        read_number(typed)
