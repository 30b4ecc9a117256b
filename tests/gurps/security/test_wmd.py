from fractions import Fraction

import pytest

import rulecore.catalog
from rulecore.errors import InputError
from tests.gurps.security.by_hand import calc, fumble, odds, outcome, play, success, victory


@pytest.mark.parametrize(
    ("subject", "skill"),
    [
        ("weapon", "Expert Skill (Military Science)"),
        ("biological", "Expert Skill (Epidemiology)"),
        ("chemical", "Chemistry"),
    ],
)
def test_each_kind_of_knowledge_has_its_skill(subject, skill):
    result = calc("wmd-knowledge", skill=11, subject=subject)
    assert result.odds["informed"] == Fraction(135, 216)
    assert result.working[0].text.startswith(f"{skill} 11")


def test_detection_is_harder_without_details():
    assert odds("wmd-detect", skill=12, informed=False, attempts=2)["found"] == Fraction(3, 4)


def test_failed_sweeps_add_one_haste_or_a_die_of_it():
    sweep = play("wmd-detect", 13, 18, 4, 12, skill=12, attempts=5)
    assert (sweep.outcome.key, sweep.values["added_haste"]) == ("found", -5)
    mean = -(52 + 4 * Fraction(7, 2)) / 216
    assert calc("wmd-detect", skill=12).values["added_haste"] == mean


def test_there_is_no_haste_without_a_countdown():
    assert calc("wmd-detect", skill=8, attempts=5, counting_down=False).values["added_haste"] == 0


@pytest.mark.parametrize(
    ("roll", "press_on", "ending", "haste"),
    [
        (12, False, "protected", 0),
        (13, False, "bails_out", -1),
        (13, True, "exposed", 0),
        (17, False, "exposed", 0),
    ],
)
def test_the_suit(roll, press_on, ending, haste):
    suited = play("wmd-suit", roll, skill=12, press_on=press_on)
    assert (suited.outcome.key, suited.values["added_haste"]) == (ending, haste)


@pytest.mark.parametrize(
    ("device", "skill"),
    [
        ("dispersal", "Explosives (Explosive Ordnance Disposal)"),
        ("sprayer", "Armoury (Heavy Weapons)"),
        ("nuclear", "Explosives (Nuclear Ordnance Disposal)"),
    ],
)
def test_each_device_has_its_skill(device, skill):
    rule = rulecore.catalog.find_rule("security.wmd-disarm")
    inputs = rule.read({"skill": 12, "device": device})
    assert rule.parameters["skill"].sheet_entries(inputs) == (skill,)


def test_hazardous_materials_caps_the_skill_except_for_a_nuclear_bomb():
    assert odds("wmd-disarm", skill=15, device="sprayer", hazmat=9)["disarmed"] == success(9)
    assert odds("wmd-disarm", skill=9, device="sprayer", hazmat=15)["disarmed"] == success(9)
    with pytest.raises(InputError, match="hazmat applies only"):
        calc("wmd-disarm", skill=15, device="nuclear", hazmat=9)


def test_disarming_as_a_contest_with_the_modifiers_of_bomb_disposal():
    result = odds("wmd-disarm", skill=16, bomber=12, haste=-2, features=3, tools="fine")
    assert result["disarmed"] == victory(13, 12, clean=True)
    assert result["the_end"] == fumble(13) ** 2


def test_only_a_second_critical_failure_is_the_end():
    assert outcome("wmd-disarm", 18, 18, skill=12, attempts=3) == "the_end"
    assert outcome("wmd-disarm", 18, 3, skill=12) == "still_armed"


@pytest.mark.parametrize(
    ("rolls", "ending", "haste"),
    [((13, 12, 10), "disarmed", -2), ((13, 12, 11), "still_armed", -3)],
)
def test_each_failure_adds_haste(rolls, ending, haste):
    work = play("wmd-disarm", *rolls, skill=12, attempts=3)
    assert (work.outcome.key, work.values["added_haste"]) == (ending, haste)


def test_cleanup():
    assert odds("wmd-cleanup", skill=12, agent="chemical", informed=False) == {
        "clean": Fraction(108, 216),
        "residue": Fraction(104, 216),
        "exposed": Fraction(4, 216),
    }
    with pytest.raises(InputError, match="informed applies only"):
        calc("wmd-cleanup", skill=12, agent="radioactive", informed=False)


def test_exposure_never_improves_fp_or_hp():
    assert calc("wmd-exposure", fp=12, hp=-3, skill=14).values == {
        "fp_left": 1,
        "hp_left": -3,
        "effective_skill": 9,
        "chance_of_success": Fraction(81, 216),
    }
