"""Improvised explosives in Embers."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.genesys.checks import DIFFICULTIES
from rulecore.genesys.explosives import Explosive, Volatility
from rulecore.genesys.inputs import (
    AbilityUpgrades,
    ExtraBoost,
    ExtraSetback,
    Intellect,
    Upgrades,
    ranks_in,
)
from rulecore.genesys.odds import Focus
from rulecore.genesys.pool import Pool
from rulecore.genesys.symbols import Tally
from rulecore.rule import Choice, Input, Mean, Outcome, Ruling, Tone, When, rule

BATCH_SYMBOLS = Ruling(
    "When do an improviser's symbols count?",
    "4 Threat or a Despair set off a charge only if the check failed. A success with 2 Advantage "
    "or a Triumph is always spent on a clean batch.",
    "The source adds the explosion to a failure, and a safe batch is what a player would buy.",
)
CONVERSION_YIELD = Ruling(
    "How many Shaped Charges does a conversion give?",
    "One for each Success, but no more than the Polymer Charges put in, if you say how many.",
    "The yield is the same for every recipe, yet reshaping a charge should not multiply it.",
)

_ADVANTAGE_TO_CLEAN = 2
_THREAT_TO_DETONATE = 4
_FOCUS = Focus(
    threat=_THREAT_TO_DETONATE, advantage=_ADVANTAGE_TO_CLEAN, triumph=True, despair=True
)


class Recipe(Choice):
    POLYMER = "Polymer Charge", Explosive.POLYMER, 2
    SHAPED = "Shaped Charge", Explosive.SHAPED, 4
    CONVERT = "Shaped Charge, from Polymer", Explosive.SHAPED, 3
    THERMOBARIC = "Thermobaric Gas", Explosive.THERMOBARIC, 2

    def __init__(self, _label: str, explosive: Explosive, difficulty: int) -> None:
        self.explosive = explosive
        self.difficulty = difficulty


class Cooking(Outcome):
    CLEAN = Tone.BEST, "you make a clean batch"
    VOLATILE = Tone.GOOD, "you make an unstable batch"
    WASTED = Tone.POOR, "the supplies are wasted"
    DETONATES = Tone.WORST, "the supplies are wasted and one charge goes off"


class Batch(NamedTuple):
    outcome: Cooking
    mean_charges: Mean
    charges: int
    explosive: Explosive
    volatility: Volatility | None
    """That of the charges made, if there are any."""
    effect: str
    spend: str
    pool: Pool


def _judge(tally: Tally) -> tuple[Cooking, int, str]:
    """The outcome, the net Success, and what the other symbols buy."""
    if tally.succeeded:
        if tally.triumph or tally.advantage >= _ADVANTAGE_TO_CLEAN:
            cost = "The Triumph" if tally.triumph else f"{_ADVANTAGE_TO_CLEAN} Advantage"
            return Cooking.CLEAN, tally.successes, f"{cost} pays for a clean batch."
        spend = f"A clean batch takes {_ADVANTAGE_TO_CLEAN} Advantage or a Triumph."
        if tally.despair or tally.threat:
            spend += " On a success, Threat and Despair buy only other complications."
        return Cooking.VOLATILE, tally.successes, spend
    if tally.despair or tally.threat >= _THREAT_TO_DETONATE:
        cost = "The Despair" if tally.despair else f"{_THREAT_TO_DETONATE} Threat"
        return Cooking.DETONATES, 0, f"{cost} can be spent to set off one charge."
    return Cooking.WASTED, 0, f"An explosion would take {_THREAT_TO_DETONATE} Threat or a Despair."


@rule(
    "embers.improvise",
    "Improvising explosives",
    says="You get a batch {success} of the time, and a clean one {clean}. An attempt averages "
    "{mean_charges} charges.",
    sweep="science",
    rulings=(BATCH_SYMBOLS,),
    keywords=("Knowledge (Science)", "home-made", "craft", "convert", "Very Volatile"),
)
def improvise(
    dice: Dice,
    intellect: Intellect,
    science: Annotated[int, ranks_in("Knowledge (Science)")],
    recipe: Annotated[Recipe, Input("What to make", example=Recipe.POLYMER)],
    upgrades: Upgrades = 0,
    polymer_charges: Annotated[
        int | None,
        Input(
            "Polymer Charges put in",
            1,
            20,
            2,
            help="They must not be improvised ones",
            when=When("recipe", Recipe.CONVERT),
            rulings=(CONVERSION_YIELD,),
        ),
    ] = None,
    ability_upgrades: AbilityUpgrades = 0,
    extra_boost: ExtraBoost = 0,
    extra_setback: ExtraSetback = 0,
) -> Batch:
    """Make charges with one Knowledge (Science) check. There is no second try."""
    pool = Pool.for_check(
        intellect,
        science,
        recipe.difficulty,
        upgrades=upgrades,
        ability_upgrades=ability_upgrades,
        boost=extra_boost,
        setback=extra_setback,
    )
    dice.note(f"{recipe.label} is {DIFFICULTIES[recipe.difficulty]}: roll {pool}")
    outcome, successes, spend = dice.roll("Knowledge (Science)", pool.watching(_FOCUS).read(_judge))
    explosive, made = recipe.explosive, min(successes, polymer_charges or successes)
    volatility, effect = None, "There is no second try."
    if outcome.succeeded:
        volatility = explosive.volatility if outcome is Cooking.CLEAN else _worsened(explosive)
        effect = f"{explosive.charges(made)}, {volatility.label}."
    elif outcome is Cooking.DETONATES:
        effect = f"{explosive.damage(1)} damage to all within {explosive.radius} range."
    return Batch(outcome, made, made, explosive, volatility, effect, spend, pool)


def _worsened(explosive: Explosive) -> Volatility:
    stable = explosive.volatility is Volatility.STABLE
    return Volatility.VOLATILE if stable else Volatility.VERY_VOLATILE
