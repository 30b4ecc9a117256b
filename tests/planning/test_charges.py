"""The charge planner against a brute-force count that shares no code with it."""

from collections import Counter
from fractions import Fraction

import pytest

from rulecore import calc, roll

# Net Success on each face.
ABILITY = 0, 1, 1, 2, 0, 0, 1, 0
PROFICIENCY = 0, 1, 1, 2, 2, 0, 1, 1, 1, 0, 0, 1
BOOST = 0, 0, 1, 1, 0, 0
DIFFICULTY = 0, -1, -2, 0, 0, 0, 0, -1
CHALLENGE = 0, -1, -1, -2, -2, 0, 0, -1, -1, 0, 0, -1
SETBACK = 0, 0, -1, -1, 0, 0
DESPAIR = -100
DAMAGE = {
    "det_tape": (5, 2),
    "polymer": (15, 10),
    "shaped": (15, 5),
    "isotopes": (3, 1),
    "thermobaric": (10, 9),
}
# Difficulty and Challenge dice for one to twelve charges.
OPPOSITION = [(n, 0) for n in range(1, 6)] + [(5 - n, n) for n in range(1, 6)] + [(1, 5), (0, 6)]
SABOTEUR = {"intellect": 3, "mechanics": 2}


def chance_of(explosive, charges, needed, extra=()):
    volatile = explosive in ("isotopes", "thermobaric")
    challenge = (*CHALLENGE[:-1], DESPAIR) if volatile else CHALLENGE
    plain, upgraded = OPPOSITION[0 if explosive == "det_tape" else charges - 1]
    totals = Counter([0])
    for die in [
        ABILITY,
        *[PROFICIENCY] * 2,
        *[DIFFICULTY] * plain,
        *[challenge] * upgraded,
        *extra,
    ]:
        before, totals = totals, Counter()
        for total, ways in before.items():
            totals.update({total + face: ways * die.count(face) for face in die})
    base, added = DAMAGE[explosive]
    least = max(1, needed - base - added * (charges - 1))
    return Fraction(sum(ways for total, ways in totals.items() if total >= least), totals.total())


def best_of(explosive, needed, extra=(), most=12):
    chances = [chance_of(explosive, n + 1, needed, extra) for n in range(most)]
    return chances.index(max(chances)) + 1, max(chances)


def plan(explosive, needed, **more):
    return calc("plan.charges", **SABOTEUR, explosive=explosive, damage_needed=needed, **more)


@pytest.mark.parametrize("explosive", DAMAGE)
@pytest.mark.parametrize("needed", [1, 11, 17, 29, 36, 37, 72, 111, 200])
def test_the_best_count(explosive, needed):
    result = plan(explosive, needed)
    charges, chance = best_of(explosive, needed)
    assert (result.values["best_charges"], result.values["best_chance"]) == (charges, chance)
    assert result.success == chance


def test_every_alternative_with_its_costs():
    options = {each.label: each for each in plan("polymer", 37).fields["options"]}
    expected = {
        "4 Polymer Charges": (best_of("polymer", 37)[1], "20 min", "400", "8"),
        "5 Polymer Charges": (chance_of("polymer", 5, 37), "25 min", "500", "10"),
        "3 Polymer Charges": (chance_of("polymer", 3, 37), "15 min", "300", "6"),
        "4 Polymer Charges, with care": (best_of("polymer", 37, [BOOST])[1], "120 min", "400", "8"),
        "4 Polymer Charges, hurried": (best_of("polymer", 37, [SETBACK])[1], "10 min", "400", "8"),
        "1 charge of Superpositional Isotopes": (best_of("isotopes", 4)[1], "5 min", "1,500", "2"),
        "4 charges of Thermobaric Gas": (best_of("thermobaric", 37)[1], "20 min", "1,200", "12"),
        "6 Shaped Charges": (best_of("shaped", 37)[1], "25 min", "6,000", "12"),
    }
    found = {label: (o.success, *dict(o.facts).values()) for label, o in options.items()}
    assert found == expected
    assert [label for label, each in options.items() if each.chosen] == ["4 Polymer Charges"]


def test_a_planetary_need_is_ten_times_as_much_for_the_others():
    options = plan("isotopes", 5).fields["options"]
    (polymer,) = (each for each in options if "Polymer" in each.label)
    assert polymer.success == best_of("polymer", 50)[1]


def test_only_the_charges_to_hand_are_used():
    values = plan("polymer", 37, carried=3).values
    assert (values["best_charges"], values["best_chance"]) == best_of("polymer", 37, most=3)


def test_out_of_reach_says_what_can_be_done():
    # Twelve strips do 27, and three dice can add 6.
    sentence = plan("det_tape", 34).sentence
    assert "out of reach: 12 charges of Det-Tape can do 33 at most" in sentence
    assert "With 15, any success would do it" in sentence  # 5 + 14 × 2, and one Success.
    assert "best alternative" in sentence
    assert "alternative" not in plan("det_tape", 10_000).sentence


def test_the_house_rule_reaches_the_search():
    strict = plan("polymer", 46, threat_spoils_success=True).values
    assert strict["best_charges"] == 4
    assert float(strict["best_chance"]) == pytest.approx(0.185, abs=5e-4)


@pytest.mark.parametrize(
    ("entry", "outcome"), [("SS", "enough"), ("S", "falls_short"), ("TT", "wasted")]
)
def test_the_plan_can_be_played(entry, outcome):
    inputs = SABOTEUR | {"explosive": "polymer", "damage_needed": 37, "carried": 3}
    assert roll("plan.charges", entered=[entry], **inputs).outcome.key == outcome
