"""The Embers rules, with expected values worked out from the source."""

from fractions import Fraction

import pytest

from rulecore import calc, roll
from rulecore.errors import InputError

SABOTEUR = {"intellect": 3, "mechanics": 2, "explosive": "polymer", "charges": 4}


def setting(**changes):
    return calc("embers.set-charges", **SABOTEUR | changes)


def played(entry, **changes):
    return roll("embers.set-charges", entered=[entry], **SABOTEUR | {"upgrades": 1} | changes)


@pytest.mark.parametrize(
    ("explosive", "charges", "upgrades", "expected"),
    [
        ("polymer", 1, 0, (1, 0, 5)),
        ("polymer", 5, 0, (5, 0, 25)),
        ("polymer", 6, 0, (4, 1, 25)),
        ("polymer", 11, 0, (1, 5, 25)),
        ("shaped", 6, 2, (2, 3, 25)),
        ("det_tape", 20, 0, (1, 0, 5)),
        ("det_tape", 20, 1, (0, 1, 5)),
    ],
)
def test_charges_set_difficulty_and_time(explosive, charges, upgrades, expected):
    values = setting(explosive=explosive, charges=charges, upgrades=upgrades).values
    assert (values["difficulty"], values["challenge"], values["normal_minutes"]) == expected


@pytest.mark.parametrize(
    ("minutes", "setback", "boost"),
    [
        (20, 0, 0),
        (19, 1, 0),
        (10, 1, 0),
        (8, 2, 0),
        (2.5, 3, 0),
        (119, 0, 0),
        (120, 0, 1),
        (1440, 0, 1),
    ],
)
def test_haste_and_care_on_a_twenty_minute_job(minutes, setback, boost):
    values = setting(minutes=minutes).values
    assert (values["setback"], values["boost"]) == (setback, boost)


def test_extra_dice_join_those_for_time():
    pool = setting(minutes=10, extra_setback=2, extra_boost=1, ability_upgrades=1).fields["pool"]
    assert (pool.setback, pool.boost, pool.proficiency, pool.ability) == (3, 1, 3, 0)


@pytest.mark.parametrize("minutes", [0, -5, "nan", "inf"])
def test_impossible_times_are_refused(minutes):
    with pytest.raises(InputError, match="minutes"):
        setting(minutes=minutes)


@pytest.mark.parametrize(
    ("entry", "changes", "outcome", "damage", "spend"),
    [
        ("SSS F", {}, "works", 47, "no Threat"),
        ("S TT", {}, "works", 46, "Threat cannot waste"),
        ("SS despair", {}, "works", 46, "Despair cannot waste"),
        ("T", {}, "dud", 0, "Threat cannot waste"),
        ("TT A", {}, "dud", 0, "Threat cannot waste"),
        ("TT", {}, "wasted", 0, "2 Threat can be spent"),
        ("despair", {}, "wasted", 0, "Despair can be spent"),
        ("S TT", {"threat_spoils_success": True}, "wasted", 0, "If not, it works"),
        ("SSS despair", {"explosive": "thermobaric"}, "premature", 37, "Despair must"),
        ("despair", {"explosive": "isotopes"}, "premature", 6, "Despair must"),
        ("despair", {"explosive": "isotopes", "volatility": "stable"}, "wasted", 0, "can be"),
        ("S TTTT", {"volatility": "volatile"}, "works", 46, "cannot waste"),
        ("S TTT", {"volatility": "very_volatile"}, "works", 46, "cannot waste"),
        ("S TTTT", {"volatility": "very_volatile"}, "premature", 45, "4 Threat must"),
        ("SS despair", {"volatility": "very_volatile"}, "premature", 45, "Despair must"),
    ],
)
def test_what_the_symbols_buy(entry, changes, outcome, damage, spend):
    play = played(entry, **changes)
    assert (play.outcome.key, play.values["damage"]) == (outcome, damage)
    assert spend in play.values["spend"]


def test_a_roll_gives_planetary_damage_on_both_scales():
    effect = played("SS", explosive="isotopes").values["effect"]
    assert effect == "8 damage (80 to people) to all within Long range."


def test_the_house_rule_on_threat():
    assert float(setting().success) == pytest.approx(0.468, abs=5e-4)
    assert float(setting(threat_spoils_success=True).success) == pytest.approx(0.185, abs=5e-4)


def test_volatile_needs_a_challenge_die():
    assert "premature" not in setting(explosive="thermobaric").odds
    assert setting(explosive="thermobaric", upgrades=1).odds["premature"] == Fraction(1, 12)


@pytest.mark.parametrize(
    ("explosive", "one", "three", "radius", "encumbrance", "price", "rarity"),
    [
        ("det_tape", 5, 9, "Engaged", 1, 50, 3),
        ("polymer", 15, 35, "Short", 2, 100, 4),
        ("shaped", 15, 25, "Engaged", 2, 1000, 6),
        ("isotopes", 3, 5, "Long", 2, 1500, 8),
        ("thermobaric", 10, 28, "Medium", 3, 300, 4),
    ],
)
def test_the_five_samples(explosive, one, three, radius, encumbrance, price, rarity):
    single, triple = (calc("embers.blast", explosive=explosive, charges=n).values for n in (1, 3))
    assert (single["damage"], triple["damage"], triple["radius"]) == (one, three, radius)
    load = calc("embers.loadout", **{explosive: 1}).values
    assert load == {"price": price, "encumbrance": encumbrance, "charges": 1, "rarity": rarity}


@pytest.mark.parametrize(
    ("explosive", "inputs", "expected"),
    [
        ("polymer", {"soak": 6}, {"wounds": 29, "damage_to_vehicles": 3, "critical_bonus": 0}),
        ("polymer", {"soak": 50, "armour": 4}, {"wounds": 0, "damage_to_vehicles": 0}),
        ("shaped", {"soak": 34, "armour": 4}, {"wounds": 21, "damage_to_vehicles": 1}),
        ("shaped", {"soak": 5}, {"wounds": 25, "breach": 3, "vicious": 3, "critical_bonus": 30}),
        ("isotopes", {"soak": 5, "armour": 2}, {"wounds": 45, "damage_to_vehicles": 3}),
        ("isotopes", {"successes": 2}, {"damage_to_people": 70, "critical_bonus": 0}),
        ("isotopes", {"engaged": True}, {"critical_bonus": 50, "knockdown": False}),
        ("thermobaric", {}, {"concussive": 3, "knockdown": True, "breach": 0}),
    ],
)
def test_qualities_of_three_charges(explosive, inputs, expected):
    values = calc("embers.blast", explosive=explosive, charges=3, **inputs).values
    assert {name: values[name] for name in expected} == expected


@pytest.mark.parametrize("paid_for", [False, True])
def test_the_house_rule_on_qualities(paid_for):
    gas = calc(
        "embers.blast", explosive="thermobaric", charges=2, qualities_cost_advantage=paid_for
    )
    assert ("2 Advantage" in gas.sentence) == paid_for


def test_a_mixed_basket():
    result = calc("embers.loadout", det_tape=4, shaped=2, thermobaric=1)
    assert result.values == {"price": 2500, "encumbrance": 11, "charges": 7, "rarity": 6}
    assert result.sentence.endswith("is Hard.")
    assert calc("embers.loadout").sentence == "The basket is empty."


@pytest.mark.parametrize(
    ("recipe", "difficulty"), [("polymer", 2), ("shaped", 4), ("convert", 3), ("thermobaric", 2)]
)
def test_recipe_difficulties(recipe, difficulty):
    result = calc("embers.improvise", intellect=3, science=2, recipe=recipe)
    assert result.fields["pool"].difficulty == difficulty


def cooked(entry, recipe, **more):
    cook = {"intellect": 3, "science": 2, "upgrades": 1, "extra_setback": 1}
    return roll("embers.improvise", entered=[entry], recipe=recipe, **cook, **more)


@pytest.mark.parametrize(
    ("entry", "recipe", "outcome", "charges", "volatility"),
    [
        ("SSS A", "polymer", "volatile", 3, "volatile"),
        ("S AA", "polymer", "clean", 1, "stable"),
        ("S AA T", "shaped", "volatile", 1, "volatile"),
        ("triumph", "convert", "clean", 1, "stable"),
        ("SS", "thermobaric", "volatile", 2, "very_volatile"),
        ("SS AA", "thermobaric", "clean", 2, "volatile"),
        ("SS despair", "polymer", "volatile", 1, "volatile"),
        ("S TTTT", "polymer", "volatile", 1, "volatile"),
        ("triumph F", "polymer", "wasted", 0, None),
        ("TTT", "polymer", "wasted", 0, None),
        ("TTTT", "polymer", "detonates", 0, None),
        ("despair", "polymer", "detonates", 0, None),
    ],
)
def test_improvised_batches(entry, recipe, outcome, charges, volatility):
    play = cooked(entry, recipe)
    made = play.outcome.key, play.values["charges"], play.values.get("volatility")
    assert made == (outcome, charges, volatility)


def test_an_accident_is_one_charge_of_what_was_being_made():
    assert cooked("despair", "thermobaric").values["effect"].startswith("10 damage")


def test_a_conversion_yields_no_more_than_went_in():
    assert cooked("SSS", "convert", polymer_charges=2).values["charges"] == 2
    assert cooked("S", "convert", polymer_charges=2).values["charges"] == 1
    with pytest.raises(InputError, match="polymer_charges applies only"):
        cooked("S", "shaped", polymer_charges=2)


@pytest.mark.parametrize(("explosive", "warned"), [("isotopes", True), ("polymer", False)])
def test_the_answer_warns_of_planetary_scale(explosive, warned):
    result = calc("embers.set-charges", intellect=3, mechanics=2, explosive=explosive, charges=1)
    assert ("People take 10 times that." in result.sentence) == warned
