from fractions import Fraction

import pytest

from rulecore.errors import InputError
from tests.gurps.security.by_hand import calc, fumble, odds, outcome, play, success, victory


def test_each_minute_of_a_search_is_another_attempt():
    result = calc("find-bomb", search=10, minutes=3)
    assert result.odds["found"] == Fraction(7, 8)
    assert result.values["minutes_spent"] == Fraction(7, 4)


def test_aids_to_a_search_add_up():
    aids = {"endoscope": True, "stethoscope": True, "detector_skill": 10, "tools": "good"}
    works = success(11)
    assert odds("find-bomb", search=6, concealment=13, **aids)["found"] == (
        works * success(6 + 1 + 3 + 1 + 1) + (1 - works) * victory(6 + 1 + 3 + 1, 13)
    )


def test_architecture_or_mechanic_is_complementary():
    ways_by_bonus = {2: 4, 1: 104, -1: 104, -2: 4}
    expected = sum(ways * success(12 + bonus) for bonus, ways in ways_by_bonus.items()) / 216
    assert odds("find-bomb", search=12, complementary_skill=10)["found"] == expected


def test_a_detector_bypasses_the_bad_that_stands_for_concealment():
    result = odds("find-bomb", search=12, bad=-4, detector_skill=10)
    assert result["found"] == (success(13) + success(8)) / 2


@pytest.mark.parametrize(
    ("rule", "inputs"),
    [
        ("find-bomb", {"search": 12, "concealment": 12}),
        ("defuse", {"skill": 12, "bomber": 12}),
        ("wmd-disarm", {"skill": 12, "bomber": 12}),
    ],
)
def test_bad_never_joins_a_contest(rule, inputs):
    with pytest.raises(InputError, match="bad applies only"):
        calc(rule, **inputs, bad=-1)


def test_defusing_as_a_simple_roll():
    result = odds("defuse", skill=16, bad=-3, features=2, tools="fine")
    assert (result["defused"], result["detonates"]) == (success(13), fumble(13))


@pytest.mark.parametrize(
    ("seconds", "modifier", "last"),
    [(1, -10, True), (30, -10, True), (31, -9, False), (150, -5, False), (9000, 5, False)],
)
def test_time_spent_defusing(seconds, modifier, last):
    values = calc("defuse", skill=15, seconds=seconds).values
    assert values == {"effective_skill": 15 + modifier, "last_attempt": last}


def test_only_a_critical_failure_detonates_however_the_contest_went():
    assert outcome("defuse", 16, 3, skill=12, bomber=18) == "still_armed"
    assert outcome("defuse", 17, 16, skill=15, bomber=8) == "detonates"


def test_a_trap_needs_two_rolls_and_both_take_the_tool_kit():
    spots, disarms = success(14 - 5), success(15 - 5)
    result = calc("dirty-trick", per_traps=14, traps=15, tools="improvised")
    assert result.odds == {
        "disarmed": spots * disarms,
        "spotted": spots * (1 - disarms),
        "unnoticed": 1 - spots,
    }
    assert result.values["minutes_spent"] == 1


def test_a_spotted_trap_stays_spotted():
    skills = {"per_traps": 12, "traps": 10}
    work = play("dirty-trick", 13, 12, 11, 10, **skills, attempts=5)
    assert (work.outcome.key, work.values["minutes_spent"]) == ("disarmed", 3)
    assert odds("dirty-trick", **skills, spotted=True)["disarmed"] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("sting", "ending"), [("incapacitates", "incapacitated"), ("detonates", "detonates")]
)
def test_a_final_failure_allows_no_repeat(sting, ending):
    assert odds("dirty-trick", per_traps=10, traps=10, sting=sting, attempts=4) == {
        "disarmed": Fraction(1, 4),
        ending: Fraction(3, 4),
    }


def test_a_trap_that_cannot_be_rolled_against_is_left_alone():
    hopeless = {"per_traps": 7, "traps": 7, "tools": "improvised", "sting": "detonates"}
    assert calc("dirty-trick", **hopeless).odds == {"unnoticed": 1}
    assert calc("dirty-trick", **hopeless, spotted=True).odds == {"spotted": 1}
    assert calc("dirty-trick", **hopeless, roll_below_3=True).odds["detonates"] > Fraction(99, 100)
