"""Close combat, against hand arithmetic and dice chosen to reach each line of the rules."""

from fractions import Fraction

import pytest

from rulecore import calc, roll
from rulecore.dice import EnteredDice
from rulecore.epic.assault import Charge, assault, fight
from rulecore.epic.buildings import Building, Damage


def play(step, entries, charge, markers=0):
    dice = EnteredDice(map(str, entries))
    result = step(dice, Building.IMPERIAL, Damage(markers), charge)
    dice.check_all_used()
    return result


@pytest.mark.parametrize(
    ("charge", "markers", "edge"),
    [
        (Charge(16), 0, 0),
        (Charge(17), 0, 1),
        (Charge(31), 0, 1),
        (Charge(32), 0, 2),
        (Charge(48), 0, 3),
        (Charge(200), 0, 4),
        (Charge(8), 0, -2),
        (Charge(8, close_combat_weapon=True), 0, 0),
        (Charge(15, close_combat_weapon=True, supports=1), 0, 1),
        (Charge(16, enemy_supports=1), 0, -1),
        (Charge(16), 4, 1),
        (Charge(16), 5, 2),
        (Charge(16, markers=5), 4, -2),
        (Charge(16, markers=5), 5, 0),
        (Charge(16, psyker_lead=3), 0, 1),
        (Charge(16, psyker_lead=-1), 0, -1),
        (Charge(20, close_combat_weapon=True, enemy_supports=3), 9, 4),
    ],
)
def test_bonuses(charge, markers, edge):
    assert play(fight, [6, 1], charge, markers).lead == 5 + edge


@pytest.mark.parametrize(
    ("own", "rival", "markers", "hits"),
    [
        (2, 1, 1, 3),
        (3, 1, 2, 4),
        (4, 1, 3, 4),
        (5, 1, 4, 5),
        (6, 1, 4, 5),
        (1, 2, 0, 3),
        (1, 3, 0, 3),
        (1, 4, 0, 2),
        (1, 5, 0, 2),
        (1, 6, 0, 1),
    ],
)
def test_the_margin_sets_markers_and_the_score_to_hit(own, rival, markers, hits):
    after = play(assault, [own, rival, "1+2+3+4+5+6"], Charge(16, units=6))
    assert after == Damage(markers, untested=hits)


def test_a_tie_marks_both_sides_and_is_rolled_again():
    # From 4 markers to 5, which is worth +1 in the second round.
    combat = play(fight, [3, 4, 3, 4], Charge(16), markers=4)
    assert (combat.damage.markers, combat.lead) == (5, 1)


def test_a_tie_can_place_the_last_marker():
    assert play(assault, [1, 3], Charge(16), markers=11) == Damage(12, fallen=True)


def test_a_close_combat_weapon_fells_it_only_on_a_win():
    gargant = Charge(8, close_combat_weapon=True)
    assert play(assault, [2, 1], gargant).fallen
    assert not play(assault, [1, 2, 1], gargant).fallen


def test_the_examples_charge():
    result = calc(
        "epic.assault", assault_value=20, close_combat_weapon=True, markers=9, enemy_supports=3
    )
    assert (result.values["total"], result.values["defence"]) == (40, 19)
    # At +4, one pair of dice loses and two tie. The third tie places the twelfth marker.
    tie = Fraction(2, 36)
    loses = Fraction(1, 36) * (1 + tie + tie**2)
    assert result.odds == {"falls": 1 - loses, "loses": loses}


def test_a_fallen_building_is_not_fought_for():
    assert "already fallen" in calc("epic.assault", assault_value=1, markers=12).sentence
    last_marker = calc("epic.assault", assault_value=200, markers=11)
    assert last_marker.sentence.endswith(
        "Before any critical, it fells the building 100% of the time."
    )


def test_a_roll_goes_on_to_the_hits_and_their_critical_test():
    play = roll("epic.assault", assault_value=16, units=3, entered=[3, 1, "2+3+6"])
    assert (play.outcome.key, play.values["markers_added"]) == ("wins", 2)
    assert "of 2 dice" in play.working[-1].text
