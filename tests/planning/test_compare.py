from collections import Counter
from fractions import Fraction

import pytest

import rulecore


def odds(game, hand, size, **inputs):
    return rulecore.calc("plan.compare", game=game, hand=hand, size=size, **inputs).odds


@pytest.mark.parametrize("size", [1, 8])
def test_gurps_takes_no_notice_of_size(size):
    ways = {"works": 181, "dud": 31, "self_harm": 4}
    assert odds("gurps", "professional", size) == {k: Fraction(n, 216) for k, n in ways.items()}


@pytest.mark.parametrize(
    ("hand", "sapping"), [("novice", 20), ("professional", 50), ("master", 80)]
)
@pytest.mark.parametrize("size", [1, 4, 8])
def test_gravedust_against_every_roll(hand, sapping, size):
    misses = (15 * size - sapping - roll for roll in range(1, 101))
    ways = Counter("works" if by <= 0 else "dud" if by <= 10 else "self_harm" for by in misses)
    assert odds("gravedust", hand, size) == {k: Fraction(n, 100) for k, n in ways.items()}


@pytest.mark.parametrize(("size", "challenge_dice"), [(5, 0), (6, 1), (8, 3)])
def test_embers_hurts_only_on_a_despair(size, challenge_dice):
    assert (
        odds("embers", "master", size).get("self_harm", 0) == 1 - Fraction(11, 12) ** challenge_dice
    )
    assert "self_harm" not in odds("embers", "master", size, volatility="stable")


def test_embers_counts_wasted_charges_as_a_dud():
    alone = rulecore.calc(
        "embers.set-charges", intellect=3, mechanics=2, explosive="polymer", charges=4
    ).odds
    assert odds("embers", "professional", 4)["dud"] == alone["dud"] + alone["wasted"]


def test_epic_hurts_one_time_in_six_when_the_building_falls():
    assert odds("epic", "novice", 6) == {"works": Fraction(5, 6), "self_harm": Fraction(1, 6)}
    small = odds("epic", "master", 2)
    assert small["works"] == 5 * small["self_harm"] > 0


def test_the_options_are_the_four_games_under_the_same_house_rules():
    result = rulecore.calc("plan.compare", size=6, fizzle_up_to_19=True)
    for option in result.fields["options"]:
        listed = {blast.key: chance for blast, chance in option.odds if chance}
        assert listed == odds(option.label, "professional", 6, fizzle_up_to_19=True)
    assert "hurt in Gravedust (20%)" in result.sentence
