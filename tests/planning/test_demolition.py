"""The demolition planner, against every way worked out from the separate calculators."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore import calc, roll

BLAST_DOOR = {"dr": 70, "hp": 60, "skill": 13}


def chance(rule, outcome, **inputs):
    return calc(f"destruction.{rule}", **inputs).odds.get(outcome, 0)


def supplies(job, halved, spare_minutes):
    """Each supply that is within the limits, with the chance of having it."""
    dice = (job["dr"] + job["hp"]) // 3

    def enough(carried, **explosive):
        needed = calc("destruction.charges", dice=dice, halved=halved, **explosive)
        return needed.values["charges"] <= job[carried]

    if enough("sticks", explosive="dynamite"):
        yield "Dynamite", 1
    if enough("blocks", explosive="plastique"):
        yield "Plastique", 1
    if enough("shells", explosive="shell", shell_dice=12):
        yield "Shells", chance("rig-shells", "ready", skill=job["armoury"])
    cook = {"scrounging": job["scrounging"], "chemistry": job["chemistry"]}
    yield "Home-cooked", chance("home-cook", "made", hours=spare_minutes / 60, **cook)


def every_open_way(job):
    techniques = {"plain": (1, 10)}
    if not job["quiet"]:
        techniques["tamped"] = chance("tamping", "halved", skill=job["skill"]), 490
    if job["inside"]:
        techniques["placed"] = chance("placement", "halved", skill=job["placing"]), 10
    ready = chance("prepare", "ready", skill=job["skill"])
    return {
        f"{supply}, {name}": supplied * ready * halving
        for name, (halving, minutes) in techniques.items()
        if (spare := job["hours"] * 60 - minutes) >= 0
        for supply, supplied in supplies(job, name != "plain", spare)
    }


SKILLS = dict.fromkeys(
    ["skill", "placing", "armoury", "scrounging", "chemistry"], st.integers(2, 18)
)
CARRIED = dict.fromkeys(["sticks", "blocks", "shells"], st.integers(0, 20))
LIMITS = {"quiet": st.booleans(), "inside": st.booleans(), "hours": st.integers(1, 60)}
TARGET = {"dr": st.integers(0, 100), "hp": st.integers(1, 80)}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.fixed_dictionaries(SKILLS | CARRIED | LIMITS | TARGET))
def test_the_plan_is_the_best_of_every_open_way(job):
    expected, result = every_open_way(job), calc("plan.demolition", **job)
    assert {way.label: way.chance() for way in result.fields["ways"] if not way.needs} == expected
    assert result.success == expected.get(result.values["plan"], 0) == max(expected.values())


def test_tamping_the_blast_door():
    result = calc("plan.demolition", **BLAST_DOOR, sticks=12, blocks=5)
    success, failure, disaster = Fraction(181, 216), Fraction(31, 216), Fraction(4, 216)
    assert result.odds == {
        "works": success**2,
        "falls_short": success * failure,
        "dud": failure * (1 - disaster),
        "disaster": 1 - (1 - disaster) ** 2,
    }
    assert result.sentence.startswith("Plastique, tamped: 5 blocks and 8 h 10 min.")


def test_a_dud_is_still_tamped():
    play = roll("plan.demolition", **BLAST_DOOR, sticks=0, blocks=5, entered=[15, 18])
    assert play.outcome.key == "disaster"


@pytest.mark.parametrize(
    ("inputs", "load"),
    [
        ({}, "9 blocks"),
        ({"blocks": 0}, "25 sticks"),
        ({"destroy": True}, "16 blocks"),
        ({"destroy": True, "exact_count": True}, "18 blocks"),
    ],
)
def test_equal_chances_go_to_the_fewest_charges(inputs, load):
    assert calc("plan.demolition", **BLAST_DOOR, **inputs).fields["ways"][0].load == load


def test_a_cook_takes_no_longer_than_helps():
    # Chemistry 15 and +1 for 24 hours is 16, which no bonus improves on.
    inputs = {"sticks": 0, "blocks": 0, "scrounging": 12, "chemistry": 15, "hours": 1000}
    assert calc("plan.demolition", **BLAST_DOOR, **inputs).fields["ways"][0].minutes == 24 * 60 + 10


@pytest.mark.parametrize(
    ("limits", "nearest"),
    [
        ({"blocks": 4}, "plastique, tamped: it needs 1 more block"),
        ({"blocks": 5, "hours": 8}, "plastique, tamped: it needs 10 min more"),
        (
            {"blocks": 5, "hours": 0, "inside": True, "placing": 12},
            "plastique, placed: it needs 10 min more",
        ),
        # Cooking is open to this crew, but in a hurry it could never work.
        (
            {"blocks": 4, "hours": 9, "quiet": True, "inside": True, "placing": 12}
            | {"scrounging": 12, "chemistry": 5},
            "plastique, placed: it needs 1 more block",
        ),
        ({"blocks": 5, "has_tools": False}, "plastique, tamped: it needs tools"),
        ({"blocks": 5, "quiet": True, "placing": 16}, "plastique, placed: it needs a way inside"),
    ],
)
def test_an_impossible_job_names_the_nearest_way(limits, nearest):
    result = calc("plan.demolition", **BLAST_DOOR, sticks=0, **limits)
    assert result.odds == {"not_tried": 1}
    assert nearest in result.sentence


def test_no_skill_means_no_chance():
    result = calc("plan.demolition", **BLAST_DOOR, modifiers="dark -12")
    assert result.success == 0
    assert result.sentence.endswith("a chance with +2 to Explosives (Demolition).")


def test_one_stick_short_is_nearer_than_six_hours_short():
    short = {"sticks": 24, "blocks": 0, "hours": 2}
    alone = calc("plan.demolition", **BLAST_DOOR, **short)
    assert "The nearest is dynamite, plain: it needs 1 more stick" in alone.sentence
    cooking = calc("plan.demolition", **BLAST_DOOR, **short, scrounging=12, chemistry=12)
    assert cooking.sentence.endswith("would work 83.8% of the time, but needs 1 more stick.")
