"""The kinds of building, and the damage that one carries."""

from dataclasses import replace
from math import ceil
from typing import Annotated, Any, NamedTuple

from rulecore.dice import Dice, ExactDice
from rulecore.epic.rulings import BASE_GAME_NUMBERS, REACHING_THE_COUNT, SEVERAL_FIRES
from rulecore.rule import Choice, Input, Result
from rulecore.text import plural

ALREADY_FALLEN = "With that many markers, the building has already fallen."
UNITS_IN_A_BUILDING = 4
"""What a building counts as, under a template or in base contact."""


class Building(Choice):
    IMPERIAL = "Imperial building", 6, 12, 16
    ORK = "Ork building", 5, 16, 8
    LIGHT = "Light building", 4, 16, 4
    CITY_WALL = "City wall (6 cm section)", 7, 24, 50

    def __init__(self, _label: str, armour: int, count: int, assault_value: int) -> None:
        self.armour = armour
        self.count = count
        """The Blast markers that the table gives it."""
        self.assault_value = assault_value


class Damage(NamedTuple):
    """What is on a building, or what one attack adds to that."""

    markers: int = 0
    fires: int = 0
    untested: int = 0
    """Markers and hits that have yet to roll their D6 for a critical."""
    criticals: int = 0
    """Criticals that have yet to be rolled on the table."""
    fallen: bool = False

    def plus(self, other: "Damage") -> "Damage":
        return Damage(
            self.markers + other.markers,
            self.fires + other.fires,
            self.untested + other.untested,
            self.criticals + other.criticals,
            self.fallen or other.fallen,
        )


UNDAMAGED = Damage()


def suffer(dice: Dice, building: Building, damage: Damage, harm: Damage) -> Damage:
    """Add new harm to a building. If that brings it down, no criticals are left to roll."""
    total = damage.plus(harm)
    if total.fires > 1 and SEVERAL_FIRES.switched(dice):
        total = total._replace(fires=1)
    if total.fallen or total.markers >= falls_at(dice, building):
        return Damage(total.markers, total.fires, fallen=True)
    return total


def damaged(dice: Dice, building: Building, markers: int = 0, fires: int = 0) -> Damage:
    """The damage on a building that starts with these markers and fires."""
    return suffer(dice, building, UNDAMAGED, Damage(markers, fires))


def already_down(result: Result) -> bool:
    """Whether the markers that the building starts with have felled it."""
    inputs = result.inputs
    dice = ExactDice(result.rule.house(inputs))
    return damaged(dice, inputs["building"], inputs["markers"]).fallen


def falls_at(dice: Dice, building: Building) -> int:
    """The number of markers that brings a building down, under the dice's house rules."""
    return building.count + REACHING_THE_COUNT.switched(dice)


def burn(dice: Dice, building: Building, damage: Damage) -> Damage:
    """Start a turn: each fire puts a marker on the building, and one on its occupants."""
    if damage.fallen or not damage.fires:
        return damage
    dice.note(f"Fire adds {plural(damage.fires, 'marker')} to the building and to its occupants")
    return suffer(dice, building, damage, Damage(markers=damage.fires))


def turns_to_burn_down(dice: Dice, building: Building, damage: Damage) -> int | None:
    """How long the fires alone will take. None if nothing is burning."""
    if damage.fallen:
        return 0
    return (
        ceil((falls_at(dice, building) - damage.markers) / damage.fires) if damage.fires else None
    )


def unconfirmed(label: str, low: int, high: int, help_text: str = "", **details: Any) -> Input:
    """A number that belongs to the main Epic rules, which the reader should check."""
    number = Input(label, low, high, help=help_text, rare=True, unofficial=True)
    return replace(number, rulings=(BASE_GAME_NUMBERS,), **details)


Target = Annotated[Building, Input("Building", example=Building.IMPERIAL)]
Markers = Annotated[int, Input("Markers already on it", 0, max(kind.count for kind in Building))]
Fires = Annotated[int, Input("Fires already burning", 0, 12)]
Turns = Annotated[int, Input("Turns", 1, 20, 6)]
