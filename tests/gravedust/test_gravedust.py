"""The Gravedust rules, with expected values worked out from the source."""

from fractions import Fraction

import icepool
import pytest

from rulecore import calc, roll
from rulecore.errors import InputError

# The target is 75, so the die must show 45.
SAPPER = {"sapping": 30, "handling": 50, "damage": 21}


def laid(face, **changes):
    return roll("gravedust.set-charge", entered=[face], **SAPPER | changes)


@pytest.mark.parametrize(
    ("missed_by", "outcome", "sapper", "others"),
    [
        (0, "set", 0, 0),
        (1, "fizzle", 0, 0),
        (10, "fizzle", 0, 0),
        (11, "half_blast", 10, 0),
        (20, "half_blast", 10, 0),
        (29, "half_blast", 10, 0),
        (30, "full_blast", 21, 21),
    ],
)
def test_mishap_bands(missed_by, outcome, sapper, others):
    charge = laid(45 - missed_by).returned
    assert charge.outcome.key == outcome
    assert (charge.damage_to_sapper, charge.damage_to_others) == (sapper, others)


def test_the_house_rule_widens_the_fizzle():
    odds = calc("gravedust.set-charge", **SAPPER, fizzle_up_to_19=True).odds
    hundredths = {name: chance * 100 for name, chance in odds.items()}
    assert hundredths == {"set": 56, "fizzle": 19, "half_blast": 10, "full_blast": 15}


def test_the_target_rounds_up_and_modifiers_count():
    values = calc("gravedust.set-charge", sapping=10, handling=29, modifiers="dark -5").values
    assert (values["target"], values["roll_needed"]) == (44, 39)


def test_damage_is_not_invented_when_it_is_not_given():
    play = laid(25, damage=None)
    assert play.values["effect"] == "Half damage to you alone."
    assert "damage_to_sapper" not in play.values


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"aim": "bulkhead"}, "21 damage to the bulkhead, and what is left"),
        ({"aim": "machinery"}, "21 damage to the compartment's Durability"),
        ({"aim": "people"}, "21 damage to everyone in the compartment"),
        ({"booby_trap": True, "aim": "machinery"}, "When someone crosses"),
        ({"timer_minutes": 1440}, "After 1,440 minutes"),
    ],
)
def test_aims_and_triggers(changes, words):
    assert words in laid(100, **changes).values["effect"]


@pytest.mark.parametrize(
    "changes", [{"timer_minutes": 1441}, {"timer_minutes": 5, "booby_trap": True}]
)
def test_a_timer_runs_a_day_at_most_and_not_on_a_trap(changes):
    with pytest.raises(InputError, match="timer_minutes"):
        laid(100, **changes)


@pytest.mark.parametrize("in_combat", [False, True])
def test_combat_takes_the_round(in_combat):
    working = laid(100, in_combat=in_combat).working
    assert any("Checkmated" in note.text for note in working) == in_combat


@pytest.mark.parametrize(
    ("damage", "expected"), [(15, (False, 0, 5, 0)), (20, (True, 0, 0, 0)), (35, (True, 15, 0, 60))]
)
def test_breaching_a_bulkhead_of_twenty(damage, expected):
    assert tuple(calc("gravedust.breach", damage=damage, bulkhead=20).values.values()) == expected


def test_spotting_agrees_with_icepool():
    spotted = (icepool.d100 + 35 - 10 >= icepool.d100 + 60 - 18).probability(True)
    result = calc("gravedust.spot-trap", spot=35, sapping=60, damage=18, modifiers="smoke -10")
    assert result.odds["spotted"] == spotted


@pytest.mark.parametrize(("face", "outcome"), [(50, "spotted"), (49, "triggered")])
def test_the_spotter_takes_a_tie(face, outcome):
    play = roll("gravedust.spot-trap", spot=30, sapping=57, damage=17, entered=[face, 40])
    assert play.outcome.key == outcome
    assert not any("57" in note.text for note in play.working if not note.rival)


def test_anyone_may_disarm_and_failure_hurts_twice():
    inputs = {"sabotage": 0, "handling": 50, "damage": 20, "aim": "machinery"}
    assert calc("gravedust.disarm", **inputs).odds["disarmed"] == Fraction(51, 100)
    effect = roll("gravedust.disarm", **inputs, entered=[49]).values["effect"]
    assert effect.startswith("It does 20 damage to the compartment's")
    assert effect.endswith("You take 20 damage in all.")


@pytest.mark.parametrize(
    ("face", "missed_by", "words"),
    [
        (50, 0, "must evade"),
        (40, 10, "does not go off"),
        (39, 11, "half"),
        (20, 30, "own compartment"),
    ],
)
def test_an_untrained_throw_reports_its_margin(face, missed_by, words):
    values = roll("gravedust.throw", sapping=0, handling=50, entered=[face]).values
    assert values["missed_by"] == missed_by
    assert words in values["effect"]


@pytest.mark.parametrize(
    ("changes", "hundredths"),
    [
        ({}, 51),
        ({"in_cover": True}, 61),
        ({"in_cover": True, "cover_bonus": 5}, 56),
        ({"damage": 7}, 100),
        ({"damage": 32}, 3),
        ({"damage": 33}, 0),
    ],
)
def test_evading(changes, hundredths):
    result = calc("gravedust.dodge-blast", **{"agility": 40, "size": 10, "damage": 20} | changes)
    assert result.success * 100 == hundredths


@pytest.mark.parametrize(("face", "taken"), [(50, 0), (49, 20)])
def test_evading_is_all_or_nothing(face, taken):
    play = roll("gravedust.dodge-blast", agility=40, size=10, damage=20, entered=[face])
    assert play.values["damage_taken"] == taken


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, (True, -10, 61)),
        ({"cover_bonus": 20}, (True, -10, 71)),
        ({"ducking": True}, (False, 0, 51)),
        ({"cover_available": False}, (False, 0, 51)),
    ],
)
def test_taking_cover(changes, expected):
    values = calc("gravedust.take-cover", agility=40, size=10, damage=20, **changes).values
    cover = values["allowed"], values["ranged_attack_modifier"], values["evades_in_cover"] * 100
    assert cover == expected
