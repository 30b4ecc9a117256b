"""The Destruction rules that have no pinned cases. Chances are counts of the 216 rolls of 3d6."""

from fractions import Fraction

import pytest

from rulecore import calc, roll

AT_MOST = {7: 35, 8: 56, 10: 108, 11: 135, 12: 160, 13: 181, 14: 196}
FUMBLE = Fraction(4, 216)


def chance(skill):
    return Fraction(AT_MOST[skill], 216)


@pytest.mark.parametrize(
    ("bad", "mooks", "effective"), [(-4, True, 10), (-1, True, 12), (-4, False, 8)]
)
def test_a_distraction_eases_bad_only_where_guards_matter(bad, mooks, effective):
    result = calc("destruction.distraction", skill=12, bad=bad, relief=2, involves_mooks=mooks)
    assert result.success == chance(effective)


def test_arson_is_tried_again_only_after_a_plain_failure():
    fizzle = 1 - chance(12) - FUMBLE
    assert calc("destruction.arson", skill=12, attempts=2).odds == {
        "burns": chance(12) * (1 + fizzle),
        "fizzles": fizzle**2,
        "catches_fire": FUMBLE * (1 + fizzle),
    }


def test_an_arsonist_who_catches_fire_takes_3d():
    injury = roll("destruction.arson", skill=12, entered=[18, 11]).rolls[-1]
    assert (str(injury.throw), injury.entry) == ("3d6", "11")


def test_the_blast_door():
    assert calc("destruction.damage-needed", dr=70, hp=60).values == {
        "disable_dice": 43,
        "destroy_dice": 63,
        "sticks": 25,
        "blocks": 9,
        "sticks_tamped": 13,
        "blocks_tamped": 5,
    }


def test_serendipity_skips_scrounging_and_a_tenth_of_the_time_is_minus_nine():
    result = calc("destruction.home-cook", scrounging=3, chemistry=19, hours=1.2, serendipity=True)
    assert result.success == chance(10)


def test_placement_goes_as_tamping_does():
    odds = calc("destruction.placement", skill=13, target="vehicle").odds
    assert (odds["halved"], odds["disaster"]) == (chance(13), FUMBLE)


def test_artillery_needs_one_hit():
    assert calc("destruction.artillery", skill=10, shots=3).success == Fraction(7, 8)


def test_a_large_structure_takes_one_fuse_or_every_placement():
    assert calc("destruction.large-structure", skill=12).success == chance(12)
    placed = calc("destruction.large-structure", skill=12, method="placements", placements=3)
    assert placed.success == chance(12) ** 3


def test_bad_applies_to_all_three_rolls_of_a_blackout():
    result = calc("destruction.cut-power", skill=14, area_knowledge=12, climbing=13, bad=-2)
    assert result.success == chance(10) * chance(11) * chance(12)
    assert result.odds["shocked"] == chance(10) * chance(11) * FUMBLE


@pytest.mark.parametrize(("house", "effective"), [(False, 10), (True, 14)])
def test_soldier_sets_a_simple_trap(house, effective):
    result = calc(
        "destruction.trap", skill=10, kind="grenade", use_soldier=True, soldier_bonus=house
    )
    assert result.success == chance(effective)


@pytest.mark.parametrize(("seeker_rolls", "outcome"), [(10, "hidden"), (9, "spotted")])
def test_a_tie_keeps_a_trap_hidden(seeker_rolls, outcome):
    play = roll("destruction.conceal-trap", skill=12, seeker=12, entered=[10, seeker_rolls])
    assert play.outcome.key == outcome


def test_a_bomb_trap_is_prepared_and_then_set():
    assert calc("destruction.bomb-trap", skill=13, traps_skill=11).success == chance(13) * chance(
        11
    )
    helped = roll(
        "destruction.bomb-trap", skill=13, traps_skill=11, machine_skill=12, entered=[9, 9, 12]
    )
    assert helped.outcome.key == "works"


@pytest.mark.parametrize(("industrial", "damage"), [(False, "3d"), (True, "6d")])
def test_zap(industrial, damage):
    result = calc("destruction.zap", skill=14, industrial=industrial)
    assert (result.success, result.values["damage"]) == (chance(12), damage)
