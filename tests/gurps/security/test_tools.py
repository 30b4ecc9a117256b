from fractions import Fraction

import pytest

from tests.gurps.security.by_hand import calc, odds, outcome, play, success, victory


@pytest.mark.parametrize(
    ("tool", "cost", "pounds", "external"),
    [
        ("countersniper", 10_000, 30, False),
        ("ct_scanner", 2_000_000, 6 * 2000, True),
        ("car_stopper", 10_000, 0, True),
        ("hydrophone", 5_000, 200, True),
        ("millimeter_camera", 100_000, 50, True),
        ("polygraph", 1_500, 1, False),
        ("portal_detector", 5_000, 50, True),
        ("direction_finder", 75_000, 100, True),
        ("shielding", 50, 0, False),
        ("radar", 50_000, 15, True),
        ("x_ray", 50_000, 1_000, True),
    ],
)
def test_every_tool(tool, cost, pounds, external):
    values = calc("equipment", **{tool: 1}).values
    assert values == {"cost": cost, "pounds": pounds, "needs_external_power": external}


def test_a_basket_adds_up():
    sentence = calc("equipment", polygraph=2, radar=3, shielding=100).sentence
    assert sentence == "The basket costs $158,000 and weighs 47 lb."


def test_a_shielded_room():
    values = calc("shielded-room", length_feet=10, width_feet=10, height_feet=10).values
    assert values == {"square_feet": 600, "cost": 30_000, "spying_modifier": -5}


def test_only_a_silencer_makes_the_countersniper_system_roll():
    assert odds("countersniper") == {"located": 1}
    assert odds("countersniper", silencer=-3)["located"] == Fraction(35, 216)


@pytest.mark.parametrize(
    ("ht", "roll", "seconds"), [(14, 6, 0), (14, 7, 1), (10, 4, 0), (10, 11, 9)]
)
def test_a_car_stops_for_its_margin_of_failure(ht, roll, seconds):
    assert play("car-stopper", roll, ht=ht).values["seconds_stopped"] == seconds


def test_the_direction_finder_reaches_200_miles():
    assert odds("direction-finder", skill=14, rival=12, miles=200)["located"] == victory(14, 12)
    assert odds("direction-finder", skill=14, rival=12, miles=200.5) == {"not_located": 1}


@pytest.mark.parametrize(
    ("yards", "ending"), [(1000, "classified"), (1001, "spotted"), (10_560, "spotted")]
)
def test_radar_ranges(yards, ending):
    assert odds("radar", skill=12, yards=yards)[ending] == success(12)
    assert odds("radar", skill=12, yards=yards, stealth=14)[ending] == victory(12, 14)


@pytest.mark.parametrize("target", [{"yards": 10_561}, {"moving": False}])
def test_radar_misses_what_is_distant_or_still(target):
    assert odds("radar", skill=18, **target) == {"missed": 1}


def test_a_hydrophone_always_hears_ultrasonic_communicators():
    assert odds("hydrophone", skill=9)["located"] == Fraction(81, 216)
    assert odds("hydrophone", skill=9, ultrasonic=True) == {"located": 1}


@pytest.mark.parametrize(
    ("reading", "question", "ending"),
    [
        (7, 12, "truth"),
        (7, 13, "nothing"),
        (12, 13, "nothing"),
        (12, 14, "lie"),
    ],
)
def test_the_polygraphs_margin_modifies_interrogation(reading, question, ending):
    levels = {"skill": 12, "interrogation": 12, "will": 12}
    assert outcome("polygraph", reading, 10, question, 10, **levels) == ending


def test_a_polygraph_with_a_fixed_bonus():
    result = odds("polygraph", skill=10, interrogation=11, will=12, fixed_bonus=2)
    assert result["truth"] == (victory(13, 12) + victory(11, 12)) / 2
