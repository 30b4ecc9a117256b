from fractions import Fraction

import pytest

from rulecore.errors import InputError
from tests.gurps.security.by_hand import calc, odds, outcome, play, success, victory


def test_an_intruder_has_to_win_outright():
    assert odds("oppose", skill=14, rival=11) == {
        "foiled": victory(14, 11),
        "held": victory(14, 11, 0) - victory(14, 11),
        "breached": victory(11, 14),
    }
    assert calc("oppose", skill=14, rival=11).success == 1 - victory(11, 14)


def test_bad_sets_a_nameless_intruders_skill_and_is_no_penalty():
    assert odds("oppose", skill=12, bad=-4)["foiled"] == victory(12, 14)
    with pytest.raises(InputError, match="bad applies only"):
        calc("oppose", skill=12, rival=12, bad=-4)


def test_suitable_gear_cancels_darkness_and_nothing_else():
    night = {"perception": 14, "darkness": -4, "modifier": -1}
    assert odds("watch", **night)["detected"] == success(9)
    assert odds("watch", **night, night_vision=True)["detected"] == success(13)


def test_a_tie_with_stealth_finds_nothing():
    assert outcome("watch", 10, 10, perception=12, stealth=12) == "surprised"
    assert outcome("watch", 9, 10, perception=12, stealth=12) == "detected"


def test_an_alarm_prevents_surprise_but_locates_nobody():
    assert odds("watch", perception=9, alarm=True) == {
        "detected": Fraction(81, 216),
        "alerted": Fraction(135, 216),
    }


def test_hidden_guards_use_got_you_covered_for_their_second_chance():
    result = odds("watch", perception=10, camouflage=14, untrained=3, enemy_vision=12)
    assert result["detected"] == Fraction(1, 2) + victory(11, 12) * Fraction(1, 4)


@pytest.mark.parametrize(("edge", "ours", "theirs"), [(2, 2, 0), (-1, 0, 1)])
def test_the_edge_helps_its_winner_to_spot_and_to_hide(edge, ours, theirs):
    spots, hides = victory(12 + ours, 11 + theirs), victory(13 + ours, 10 + theirs)
    result = odds("watch", perception=12, stealth=11, camouflage=13, enemy_vision=10, edge=edge)
    assert result["detected"] == spots + (1 - spots) * hides * spots


def test_only_the_watch_on_duty_counts():
    rota = {"perception": 16, "later_watches": "8, 12"}
    assert odds("watch", **rota, trouble_in=2)["detected"] == success(8)
    assert odds("watch", **rota)["detected"] == (success(16) + success(8) + success(12)) / 3


def test_quiet_watches_are_rolled_too():
    night = play("watch", 9, 3, 3, perception=16, later_watches="8, 12", trouble_in=2)
    assert (night.outcome.key, len(night.rolls)) == ("surprised", 3)


def test_trouble_cannot_come_after_the_last_watch():
    with pytest.raises(InputError, match="from 1 to 2"):
        calc("watch", perception=12, later_watches="11", trouble_in=3)


def test_recovery_gains_one_a_turn_and_acting_waits_a_turn():
    recovery = play("surprise", 11, 12, 12, iq=10, turns=5)
    assert recovery.outcome.key == "recovered"
    assert recovery.values["acts_on_turn"] == 4


def test_one_later_turn_can_be_rolled_alone():
    late = {"iq": 5, "first_turn": 3, "combat_reflexes": True, "edge": 1}
    assert odds("surprise", **late)["recovered"] == success(5 + 2 + 6 + 1)
    assert play("surprise", 14, **late).values["acts_on_turn"] == 4


def test_the_stunned_must_roll_however_low_their_iq():
    assert odds("surprise", iq=2)["recovered"] == Fraction(4, 216)


@pytest.mark.parametrize(
    ("own", "enemy", "edge"), [(5, 10, 2), (6, 10, 1), (10, 10, 0), (14, 10, -1), (15, 10, -2)]
)
def test_the_commando_edge_is_two_from_a_margin_of_five(own, enemy, edge):
    assert play("commando-edge", own, enemy, skill=12, rival=12).values["edge"] == edge


def test_soldier_is_a_group_roll_and_tactics_is_not():
    result = odds("commando-edge", skill=15, untrained=2, rival=14, rival_untrained=3)
    assert result["yours_by_5"] == victory(13, 11, 5)
    with pytest.raises(InputError, match="untrained applies only"):
        calc("commando-edge", skill=15, rival=14, method="tactics", untrained=2)
