"""The source's worked example: an Ork horde shells a building, and then a Gargant charges it."""

from functools import lru_cache, partial
from typing import NamedTuple

from rulecore.dice import Dice, Distribution
from rulecore.epic.assault import Charge, charge_home
from rulecore.epic.buildings import UNDAMAGED, Building, Damage, Target
from rulecore.epic.collapse import Tactic
from rulecore.epic.criticals import Occupants, catastrophe, resolve_criticals
from rulecore.epic.forecast import Forecast
from rulecore.epic.rulings import (
    COMBAT_VALUE,
    NO_FIGHTING_BACK,
    SEVEN_TURNS,
    SHOOTING_RULINGS,
    STANDING_RULINGS,
)
from rulecore.epic.shooting import Detachment, shoot, volley
from rulecore.rule import Outcome, Tone, rule
from rulecore.text import capitalised

HORDE = {
    "The first detachment fires": Detachment(firepower=10),
    "The Pulsa Rocket detachment fires": Detachment(firepower=7, pulsa_rockets=6),
    "The Death Ray detachment fires": Detachment(death_rays=6),
    "The Gargant fires": Detachment(firepower=8, mega_cannons=1),
}
GARGANT = Charge(20, close_combat_weapon=True, enemy_supports=3)
CRITICALS, CHARGE, FALL = "Criticals", "The Gargant charges", "The building falls"

SOURCE_DICE = (
    "1",  # Firepower 7: one of three dice hits.
    "3",  # Pulsa Rockets that place a marker.
    "2",  # Mega Cannon dice that hit.
    "0",  # Sixes in the critical test.
    "8",  # The Death Rays' critical.
    "2",  # The source gives only the result of the roll-off. This die and the next lead to it.
    "4",
    "2",  # Catastrophic damage.
)
SOURCE_TURNS = 7
"""How long the example says that its fire would take."""


class Ending(Outcome):
    SHOT_DOWN = Tone.BEST, "the shooting alone brings the building down"
    TORN_DOWN = Tone.GOOD, "the Gargant's charge brings the building down"
    STANDING = Tone.POOR, "the building outlasts the turn"


class Stage(NamedTuple):
    """A step of the story. Its title is also the line of the working where it starts."""

    title: str
    damage: Damage


class Bombardment(NamedTuple):
    outcome: Ending
    stages: tuple[Stage, ...] = ()


@rule(
    "epic.bombardment",
    "A worked bombardment",
    says="Played afresh, this attack fells the building {success} of the time: {shot_down} by "
    "shooting, and {torn_down} by the charge.",
    rulings=(SEVEN_TURNS, COMBAT_VALUE, NO_FIGHTING_BACK, *SHOOTING_RULINGS, *STANDING_RULINGS),
    keywords=("example", "orks", "gargant", "ripper fist"),
)
def bombardment(
    dice: Dice,
    building: Target = Building.IMPERIAL,
    occupants: Occupants = 4,
) -> Bombardment:
    """One whole turn against a building: four detachments shoot, and a Gargant charges."""
    dice.note(f"{building.label}: armour {building.armour}, assault value {building.assault_value}")
    return dice.as_one(
        lambda dice: _play(dice, building, occupants),
        lambda: _odds(building, dice.house),
    )


def _play(dice: Dice, building: Building, occupants: int) -> Bombardment:
    steps: dict[str, Tactic] = {
        **{title: partial(shoot, detachment=each) for title, each in HORDE.items()},
        CRITICALS: resolve_criticals,
        CHARGE: partial(charge_home, charge=GARGANT),
    }
    damage, stages = UNDAMAGED, []
    for title, step in steps.items():
        dice.note(title)
        damage = step(dice, building, damage)
        stages.append(Stage(title, damage))
        if damage.fallen:
            dice.note(FALL)
            fall = catastrophe(dice, occupants)
            dice.note(f"{capitalised(fall.outcome.phrase)}. {fall.fate}")
            ending = Ending.TORN_DOWN if title == CHARGE else Ending.SHOT_DOWN
            return Bombardment(ending, (*stages, Stage(FALL, damage)))
    return Bombardment(Ending.STANDING, tuple(stages))


@lru_cache(maxsize=32)
def _odds(building: Building, house: frozenset[str]) -> Distribution[Bombardment]:
    forecast = Forecast(building, house, one_turn=True)
    charged = forecast.assaulted_by(GARGANT)

    def endings(shot: Damage) -> Distribution[Ending]:
        if shot.fallen:
            return Distribution({Ending.SHOT_DOWN: 1})
        return charged(shot).map(lambda each: Ending.TORN_DOWN if each.fallen else Ending.STANDING)

    attacks = (partial(volley, building=building, detachment=each) for each in HORDE.values())
    return forecast.shooting(attacks).then(endings).map(Bombardment)
