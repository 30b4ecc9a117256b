"""The siege planner, against every plan walked step by step."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial

import pytest

from rulecore import calc, roll
from rulecore.dice import Distribution, exact_odds
from rulecore.epic.assault import Charge, charge_home
from rulecore.epic.buildings import Building, Damage, burn
from rulecore.epic.criticals import resolve_criticals
from rulecore.epic.shooting import Detachment, shoot


def shelling(*detachments):
    def step(dice, building, damage):
        for detachment in detachments:
            damage = shoot(dice, building, damage, detachment)
        return resolve_criticals(dice, building, damage)

    return step


@cache
def one_turn(step, building, house, damage):
    return exact_odds(lambda dice: step(dice, building, burn(dice, building, damage)), house)


def walk(building, start, steps, house=frozenset()):
    """The chance of a fall by each turn."""
    states, chances = Distribution({start: 1}), []
    for step in steps:
        states = states.then(partial(one_turn, step, building, house))
        chances.append(states.chance(lambda damage: damage.fallen))
    return tuple(chances)


@pytest.mark.parametrize(
    ("inputs", "detachments", "charge", "house"),
    [
        (
            {"firepower": "10, 7", "assault_value": 16},
            [Detachment(10), Detachment(7)],
            Charge(16),
            (),
        ),
        (
            {"pulsa_rockets": 2, "assault_value": 9, "units": 2, "markers": 4, "fires": 1},
            [Detachment(pulsa_rockets=2)],
            Charge(9, units=2),
            ("one_fire", "fall_on_exceeding"),
        ),
        (
            {"death_rays": 1, "mega_cannons": 1, "assault_value": 4, "close_combat_weapon": True},
            [Detachment(death_rays=1), Detachment(mega_cannons=1)],
            Charge(4, close_combat_weapon=True),
            (),
        ),
        (
            {"firepower": "3", "assault_value": 40, "enemy_supports": 5, "markers": 6},
            [Detachment(3)],
            Charge(40, enemy_supports=5),
            (),
        ),
    ],
)
def test_no_turn_to_stop_shooting_beats_the_plan(inputs, detachments, charge, house):
    turns, start = 4, Damage(inputs.get("markers", 0), inputs.get("fires", 0))
    shooting, charging = shelling(*detachments), partial(charge_home, charge=charge)
    plans = [[shooting] * k + [charging] * (turns - k) for k in range(turns + 1)]
    walked = [walk(Building.IMPERIAL, start, plan, frozenset(house)) for plan in plans]

    switches = dict.fromkeys(house, True)
    result = calc("plan.siege", building="imperial", turns=turns, **inputs, **switches)
    assert result.success == result.values["best_chance"] == max(each[-1] for each in walked)
    courses = result.fields["courses"]
    assert {0, turns} <= {course.shooting_turns for course in courses}
    for course in courses:
        assert course.fallen_by == walked[course.shooting_turns]


@pytest.mark.parametrize(
    ("markers", "turns", "wanted"), [(8, 2, 10), (8, 2, 50), (9, 1, 100), (6, 4, 35)]
)
def test_least_firepower_is_the_first_that_is_enough(markers, turns, wanted):
    def chance(firepower):
        step = shelling(*[Detachment(8)] * (firepower // 8), Detachment(firepower % 8))
        return walk(Building.IMPERIAL, Damage(markers), [step] * turns)[-1]

    least = next(each for each in range(100) if chance(each) >= Fraction(wanted, 100))
    result = calc(
        "plan.siege", building="imperial", markers=markers, turns=turns, wanted_chance=wanted
    )
    assert result.values["least_firepower"] == least


def test_a_hopeless_force_is_told_what_it_would_take():
    result = calc("plan.siege", building="city_wall", turns=3, firepower="7, 7", wanted_chance=100)
    assert result.odds == {"standing": 1}
    assert "cannot bring it down" in result.sentence
    assert result.values["least_firepower"] == 64  # Eight markers in each of three turns.
    assert result.sentence.endswith("takes 64 every turn, in detachments of 8.")


def test_fires_that_will_do_it_need_no_help():
    result = calc("plan.siege", building="imperial", turns=3, markers=9, fires=1)
    assert (result.success, result.values["least_firepower"]) == (1, 0)
    assert result.sentence.startswith("Hold your fire")


def test_rolling_the_plan_agrees_with_its_odds():
    inputs = {"building": "imperial", "turns": 5, "firepower": "10, 7", "assault_value": 16}
    ends = Counter(roll("plan.siege", seed=seed, **inputs).outcome.key for seed in range(600))
    assert ends["collapsed"] / 600 == pytest.approx(calc("plan.siege", **inputs).success, abs=0.05)
