"""The timer planner, against a search of every whole number of seconds."""

from fractions import Fraction
from functools import cache

import pytest

import rulecore
from tests.gurps.security.by_hand import fumble, success, victory


def time_modifier(seconds):
    if seconds <= 30:
        return -10
    if seconds < 300:
        return -sum(seconds < step for step in range(30, 301, 30))
    return sum(seconds >= 300 * times for times in (2, 4, 8, 15, 30))


@cache
def best_by_seconds(skill, bomber, limit):
    """The best chance for each time left, trying an attempt of every possible length."""
    attempts = {}
    for length in range(1, limit + 1):
        level = skill + time_modifier(length)
        if level >= 3:
            wins = success(level) if bomber is None else victory(level, bomber, clean=True)
            attempts[length] = float(wins), float(1 - wins - fumble(level)) * (length > 30)
    best = [0.0]
    for left in range(1, limit + 1):
        chances = (p + q * best[left - n] for n, (p, q) in attempts.items() if n <= left)
        best.append(max(chances, default=0.0))
    return best


def plan(**inputs):
    return rulecore.calc("plan.defuse", **inputs)


@pytest.mark.parametrize(("skill", "bomber"), [(13, 13), (9, 6), (22, 12), (25, 30), (15, None)])
@pytest.mark.parametrize("seconds", [1, 30, 31, 32, 61, 62, 63, 149, 301, 420, 931])
def test_no_cut_does_better(skill, bomber, seconds):
    chance = plan(skill=skill, bomber=bomber, seconds=seconds).values["best_chance"]
    assert chance == pytest.approx(best_by_seconds(skill, bomber, 931)[seconds], abs=1e-10)


def test_seven_minutes_between_equals():
    result = plan(skill=13, bomber=13, seconds="7:00")
    careful, hurried = victory(13, 13, clean=True), victory(7, 13, clean=True)
    goes_on = 1 - careful - fumble(13)
    assert result.values["plan"] == "Spend 5:00, then 2:00."
    assert result.odds["defused"] == careful + goes_on * hurried
    assert result.odds["detonates"] == fumble(13) + goes_on * fumble(7)

    options = {option.label: option for option in result.fields["options"]}
    assert [label for label in options if options[label].chosen] == ["Best: 5:00, then 2:00"]
    assert float(options["One try: 7:00"].odds[0][1]) == pytest.approx(0.454, abs=5e-4)
    assert float(options["Two equal tries: 2 × 3:30"].odds[0][1]) == pytest.approx(0.366, abs=5e-4)

    first, second = result.fields["timeline"]
    assert (first.seconds, second.seconds, second.label) == (300, 120, "−6")
    assert (first.defused, second.defused) == (float(careful), float(result.odds["defused"]))


def test_searching_and_the_trap_burn_the_same_clock():
    defuse = best_by_seconds(16, 12, 931)
    finds, spots, disarms = victory(12, 11), success(11), success(9)

    def from_trap(left, spotted):
        if left <= 60:
            return 0
        seen = 1 if spotted else spots
        after_seeing = disarms * defuse[left - 60] + (1 - disarms) * from_trap(left - 60, True)
        return seen * after_seeing + (1 - seen) * from_trap(left - 60, False)

    def from_search(left):
        if left <= 60:
            return 0
        return finds * from_trap(left - 60, False) + (1 - finds) * from_search(left - 60)

    result = plan(
        skill=16, bomber=12, seconds=500, search=12, concealment=11, traps=9, per_traps=11
    )
    assert result.values["best_chance"] == pytest.approx(from_search(500), abs=1e-10)
    assert dict(result.fields["options"][0].odds) == result.outcomes.chances()


@pytest.mark.parametrize(
    ("sting", "ending"), [("detonates", "detonates"), ("incapacitates", "incapacitated")]
)
def test_a_sprung_trap_can_end_the_job(sting, ending):
    result = plan(skill=12, seconds=360, traps=10, per_traps=10, sting=sting)
    fumbled = fumble(12) / 4 if sting == "detonates" else 0
    assert result.odds[ending] == Fraction(3, 4) + fumbled
    assert result.odds["defused"] == success(12) / 4


def test_a_roll_follows_the_plan():
    def ending(*rolls):
        inputs = {"skill": 13, "bomber": 13, "seconds": 420}
        return rulecore.roll("plan.defuse", entered=rolls, **inputs).outcome.key

    assert ending(10, 10, 4, 11) == "defused"
    assert ending(10, 10, 5, 11) == "time_runs_out"
    assert ending(17, 11) == "detonates"


@pytest.mark.parametrize(
    ("inputs", "advice"),
    [
        ({"skill": 5, "seconds": 100}, "4:00 on the timer or +5 to the roll"),
        ({"skill": 15, "seconds": 60, "search": 12}, "with 1:01 on the timer."),
        ({"skill": 0, "seconds": 300, "tools": "improvised"}, "with +8 to the roll."),
        ({"skill": 15, "seconds": 600, "search": 2}, "effective skill of 3 for the search"),
    ],
)
def test_a_hopeless_job_says_what_would_give_a_chance(inputs, advice):
    result = plan(**inputs)
    assert result.odds == {"time_runs_out": 1}
    assert result.sentence.startswith("It cannot be done.")
    assert advice in result.sentence


def test_the_house_rule_reaches_the_search():
    assert plan(skill=5, seconds=30).values["best_chance"] == 0
    assert plan(skill=5, seconds=30, roll_below_3=True).values["best_chance"] == Fraction(4, 216)


def test_bad_hampers_a_search_that_is_not_a_contest():
    # Only the first minute's search leaves time to defuse it, at −10.
    inputs = {"skill": 30, "seconds": 61, "search": 14, "bad": -4}
    assert rulecore.calc("plan.defuse", **inputs).success == success(10) * success(16)


def test_advice_never_asks_for_a_timer_past_the_limit():
    result = rulecore.calc("plan.defuse", skill=7, tools="improvised", features=4, seconds=300)
    assert result.sentence.endswith("a chance with +5 to the roll.")
