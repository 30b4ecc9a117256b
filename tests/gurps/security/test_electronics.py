import pytest

from rulecore.errors import InputError
from tests.gurps.security.by_hand import calc, odds, outcome, play, success, victory


@pytest.mark.parametrize(
    ("console", "jammer", "own", "opposed"),
    [
        ("cameras", False, "Electronics Operation (Security)", "Stealth"),
        ("sensors", True, "Electronics Operation (Sensors)", "Jammer's Electronics Operation"),
    ],
)
def test_area_surveillance(console, jammer, own, opposed):
    inputs = {"skill": 13, "rival": 11, "console": console, "jammer": jammer}
    assert odds("area-surveillance", **inputs)["detected"] == victory(13, 11)
    assert [r.label for r in play("area-surveillance", 9, 9, **inputs).rolls] == [own, opposed]


def test_a_hacker_must_win_to_get_in():
    assert odds("computer-defense", skill=12, rival=14)["in"] == victory(14, 12)


def test_only_a_victory_evicts_a_hacker_and_each_action_allows_one_try():
    duel = {"skill": 12, "rival": 12, "task": "boot_out", "actions": 3}
    assert odds("computer-defense", **duel)["in"] == (1 - victory(12, 12)) ** 3
    tie_then_win = play("computer-defense", 10, 10, 9, 10, **duel)
    assert (tie_then_win.outcome.key, tie_then_win.values["actions_completed"]) == ("out", 1)


@pytest.mark.parametrize(
    ("roll", "ending"),
    [(6, "unseen"), (7, "first"), (11, "together"), (15, "second"), (16, "oblivious")],
)
def test_countersurveillance_counts_both_sides_equipment(roll, ending):
    sides = {"skill": 11, "gear_bonus": 3, "rival": 12, "rival_gear_bonus": 1}
    assert outcome("countersurveillance", roll, 10, **sides) == ending


def test_a_radio_duel():
    result = odds("radio-duel", skill=14, rival=12)
    assert (result["yours"], result["theirs"]) == (victory(14, 12), victory(12, 14))


@pytest.mark.parametrize(("no_time_limit", "bonus"), [(False, 0), (True, 5)])
def test_the_three_ways_to_find_a_bug(no_time_limit, bonus):
    def found(**how):
        return odds("find-bug", skill=14, no_time_limit=no_time_limit, **how)["found"]

    assert found(method="plain_sight", size=-8) == success(6 + bonus)
    assert found(method="hidden", size=-8, rival=11) == victory(6 + bonus, 11)
    assert found(method="detector", rival=11) == victory(14 + bonus, 11)


def test_size_is_needed_by_eye_and_refused_with_a_detector():
    with pytest.raises(InputError, match="size is required"):
        calc("find-bug", skill=14)
    with pytest.raises(InputError, match="size applies only"):
        calc("find-bug", skill=14, method="detector", rival=11, size=-8)
