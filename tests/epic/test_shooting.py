"""Shooting, against the source's tables and hand arithmetic."""

from fractions import Fraction

import icepool
import pytest

from rulecore import calc, roll
from rulecore.epic.buildings import Building
from rulecore.epic.pool import Pool
from rulecore.errors import InputError

MISS_ARMOUR_6 = Fraction(5, 6)


def markers(rule="epic.shooting", **inputs):
    return {int(total): chance for total, chance in calc(rule, **inputs).odds.items()}


def test_the_table_of_buildings():
    rows = {each.key: (each.armour, each.count, each.assault_value) for each in Building}
    assert rows == {
        "imperial": (6, 12, 16),
        "ork": (5, 16, 8),
        "light": (4, 16, 4),
        "city_wall": (7, 24, 50),
    }


@pytest.mark.parametrize(
    ("weapons", "expected"),
    [
        ({}, 0),
        ({"firepower": 8}, 1),
        ({"firepower": 15}, 1),
        ({"firepower": 16}, 2),
        ({"firepower": 23}, 2),
        ({"firepower": 24}, 3),
        ({"firepower": 100}, 3),
        ({"heavy_barrages": 1}, 1),
        ({"barrages": 1, "firepower": 4}, 1),
        ({"barrages": 2, "heavy_barrages": 1}, 2),
        ({"heavy_weapons": 4}, 1),
        ({"anti_tank": 8}, 1),
        ({"anti_tank": 5, "heavy_weapons": 4}, 2),
        ({"mega_cannons": 4}, 5),
    ],
)
@pytest.mark.parametrize("building", ["light", "city_wall"])
def test_automatic_markers_ignore_armour(building, weapons, expected):
    assert markers(building=building, **weapons) == {expected: 1}


@pytest.mark.parametrize(
    ("inputs", "all_miss"),
    [
        ({"firepower": 7}, MISS_ARMOUR_6**3),
        ({"firepower": 1}, MISS_ARMOUR_6),
        ({"firepower": 7, "die_per_firepower": True}, MISS_ARMOUR_6**7),
        ({"firepower": 7, "building": "ork"}, Fraction(4, 6) ** 3),
        ({"firepower": 7, "building": "light"}, Fraction(1, 8)),
        ({"firepower": 7, "building": "city_wall"}, 1),
        ({"firepower": 7, "building": "city_wall", "six_then_four": True}, Fraction(11, 12) ** 3),
        ({"barrages": 1}, MISS_ARMOUR_6**2),
        ({"heavy_weapons": 3}, MISS_ARMOUR_6**3),
        ({"anti_tank": 2, "building": "city_wall"}, Fraction(1, 4)),
        ({"anti_tank": 1, "anti_tank_score": 3}, Fraction(1, 3)),
        ({"death_rays": 2, "building": "city_wall"}, Fraction(1, 36)),
        ({"death_rays": 1, "anti_tank": 1, "heavy_weapons": 1}, Fraction(1 * 3 * 5, 216)),
    ],
)
def test_light_fire_places_one_marker_if_anything_hits(inputs, all_miss):
    odds = markers(**inputs)
    assert (odds[0], odds.get(1, 0)) == (all_miss, 1 - all_miss)


def test_a_mega_cannon_places_a_marker_and_rolls_four_dice():
    assert markers(mega_cannons=1) == {1: MISS_ARMOUR_6**4, 2: 1 - MISS_ARMOUR_6**4}


def test_pulsa_rockets_each_place_their_own_marker():
    assert markers(pulsa_rockets=6)[3] == Fraction(20, 64)
    assert calc("epic.shooting", pulsa_rockets=6, pulsa_score=5).values["markers"] == 2


@pytest.mark.parametrize(
    ("inputs", "mean"),
    [
        ({"firepower": 24}, Fraction(3, 6)),
        ({"death_rays": 6}, 1),
        ({"death_rays": 9}, 2),
        ({"death_rays": 1}, Fraction(5, 6)),
        ({"death_rays": 1, "anti_tank": 8}, 1 + Fraction(1, 6)),
        # Five hits on average; when all six miss, the marker rolls its own D6.
        ({"death_rays": 6, "critical_per_ray": True}, 5 + Fraction(1, 6**7)),
    ],
)
def test_criticals(inputs, mean):
    assert calc("epic.shooting", **inputs).values["criticals"] == mean


def test_only_templates_catch_the_building():
    at_troops = {"firepower": 30, "anti_tank": 12}
    assert markers("epic.collateral", **at_troops) == {0: 1}
    assert markers("epic.collateral", barrages=1, **at_troops)[0] == MISS_ARMOUR_6**2
    assert markers("epic.collateral", heavy_barrages=1, **at_troops) == {1: 1}
    assert markers("epic.collateral", mega_cannons=1, **at_troops)[1] == MISS_ARMOUR_6**4


def test_a_small_building_falls_to_any_critical_or_to_enough_hits():
    # Each of two dice: 1/2 misses, 5/12 hits, 1/12 is a critical.
    assert calc("epic.small-building", shots=2, armour=4, capacity=2).odds == {
        "blown_apart": 1 - Fraction(11, 12) ** 2,
        "worn_down": Fraction(5, 12) ** 2,
        "damaged": Fraction(5, 12),
        "unharmed": Fraction(1, 4),
    }
    assert calc("epic.small-building", shots=0, death_rays=1).odds["blown_apart"] == Fraction(5, 6)


@pytest.mark.parametrize(("count", "score"), [(1, 6), (5, 2), (12, 4)])
def test_a_pool_agrees_with_icepool(count, score):
    hits = count @ icepool.d6.map(lambda face: int(face >= score))
    assert Pool(count, score).distribution().chances() == {n: hits.probability(n) for n in hits}


@pytest.mark.parametrize(
    ("count", "entry", "hits"),
    [(3, "6+2+4", 2), (3, "2", 2), (3, "0", 0), (1, "1", 0), (1, "4", 1)],
)
def test_a_pool_takes_faces_or_a_count(count, entry, hits):
    assert Pool(count, 4).value(entry) == hits


@pytest.mark.parametrize("entry", ["4", "6+6", "7+1+1", "0+1+1", "-1", "", "six"])
def test_impossible_dice_are_refused(entry):
    with pytest.raises(InputError, match="3d6 cannot show"):
        roll("epic.shooting", firepower=7, entered=[entry])
