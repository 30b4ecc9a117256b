from fractions import Fraction

import pytest

from rulecore.errors import InputError
from tests.gurps.security.by_hand import calc, fumble, odds, play, success, victory


def test_sniffing_is_a_contest():
    result = odds("dogs", skill=13, rival=8)
    assert (result["succeed"], result["run_wild"]) == (victory(13, 8, clean=True), fumble(13))


def test_each_failed_order_gives_the_enemy_a_turn():
    chase = play("dogs", 13, 14, 12, skill=12, task="chase", attempts=5)
    assert (chase.outcome.key, chase.values["turns_given_away"]) == ("succeed", 2)


def test_identity_is_a_contest_in_person_and_a_roll_against_records():
    assert odds("identity", skill=13, rival=14)["caught"] == victory(13, 14)
    assert odds("identity", skill=13, method="records")["caught"] == success(13)


@pytest.mark.parametrize(
    ("device", "bonus"),
    [("handheld", 1), ("portal", 3), ("millimeter_wave", 3), ("millimeter_camera", 4)],
)
def test_a_working_device_adds_its_bonus_and_cancels_clothing(device, bonus):
    result = odds(
        "pat-down", search=11, holdout=12, clothing_bonus=3, device=device, operator_skill=10
    )
    assert result["found"] == (victory(11 + bonus, 12) + victory(11, 15)) / 2


@pytest.mark.parametrize("inputs", [{"device": "portal"}, {"operator_skill": 12}])
def test_a_device_and_its_operator_go_together(inputs):
    with pytest.raises(InputError, match="operator_skill"):
        calc("pat-down", search=12, holdout=12, **inputs)


def test_only_millimeter_waves_hint_at_what_was_found():
    def hints(device):
        scan = play("pat-down", 9, 9, 9, search=12, holdout=12, device=device, operator_skill=12)
        return any("rough idea" in note.text for note in scan.working)

    assert hints("millimeter_wave")
    assert not hints("portal")


@pytest.mark.parametrize(("minutes", "bonus"), [(0, 0), (2, 2), (5, 5), (9, 5)])
def test_time_spent_on_bags(minutes, bonus):
    result = odds("search-baggage", search=9, smuggling=12, minutes=minutes)
    assert result["found"] == victory(9 + bonus, 12)


def scanned(scanner, contraband, **more):
    inputs = {"scanner": scanner, "contraband": contraband, "operator_skill": 10, **more}
    return odds("search-baggage", search=10, smuggling=12, **inputs)["found"]


@pytest.mark.parametrize(
    ("scanner", "contraband", "bonus"),
    [
        ("handheld", "metal", 1),
        ("portal", "metal", 3),
        ("x_ray", "explosives", 3),
        ("x_ray", "metal", 4),
        ("ct", "metal", 4),
        ("ct", "explosives", 6),
    ],
)
def test_scanners_help_with_bags_but_not_vehicles(scanner, contraband, bonus):
    assert scanned(scanner, contraband) == (victory(10 + bonus, 12) + victory(10, 12)) / 2
    assert scanned(scanner, contraband, vehicle=True) == victory(10, 12)


def test_a_chemical_sensor_finds_bombs_and_drugs_outright():
    outright = Fraction(1, 2) + victory(10, 12) / 2
    assert scanned("chemical", "drugs") == outright
    assert scanned("chemical", "explosives", vehicle=True) == outright
    assert scanned("chemical", "metal") == victory(10, 12)
