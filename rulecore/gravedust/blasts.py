"""Where a Gravedust charge's damage goes."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gravedust.rolls import Damage, rating
from rulecore.rule import Choice, Input, Result, Ruling, rule

EQUAL_DAMAGE = Ruling(
    "What if the damage equals a bulkhead's durability, or falls short?",
    "Equal damage destroys it, with nothing left over. Less comes off its durability.",
    "The source speaks only of what remains once the bulkhead is gone.",
)
EVADING_OVERFLOW = Ruling(
    "What do people beyond a broken bulkhead roll against?",
    "Four times the damage that got through, not the charge's whole rating.",
    "What is left is treated as a thrown explosive, so it is that explosive's damage.",
)

_EVASION_PER_DAMAGE = 4


class Aim(Choice):
    BULKHEAD = "A bulkhead", "the bulkhead, and what is left to anyone beyond it"
    MACHINERY = "Machinery", "the compartment's Durability, which may cause a malfunction"
    PEOPLE = "People", "everyone in the compartment who fails to evade"

    def __init__(self, _label: str, victim: str) -> None:
        self.victim = victim

    def effect(self, damage: int | None) -> str:
        """What a charge aimed this way does when it goes off."""
        return f"{amount(damage)} to {self.victim}"


Aimed = Annotated[Aim, Input("Set against")]


def amount(damage: int | None, unrated: str = "full") -> str:
    """Damage in words, whether or not the explosive's rating was given."""
    return f"{unrated if damage is None else damage} damage"


def evasion_target(damage: int) -> int:
    """What it takes to get behind cover from this much damage."""
    return damage * _EVASION_PER_DAMAGE


class Breach(NamedTuple):
    destroyed: bool
    overflow: int
    durability_left: int
    evade_against: int


def _describe_breach(result: Result) -> str:
    hole = Breach(**result.fields)
    if not hole.destroyed:
        return f"The bulkhead holds, with {hole.durability_left} durability left. Nobody is hurt."
    if not hole.overflow:
        return "The bulkhead is destroyed, and nothing gets through."
    return (
        f"The bulkhead is destroyed and {hole.overflow} damage gets through. Anyone beyond it "
        f"evades against {hole.evade_against}."
    )


@rule(
    "gravedust.breach",
    "Breaching a bulkhead",
    says=_describe_breach,
    plot="overflow",
    example={"damage": 35},
    rulings=(EQUAL_DAMAGE, EVADING_OVERFLOW),
    keywords=("wall", "floor", "ceiling", "hull", "airship", "compartment"),
)
def breach(
    dice: Dice,
    damage: Damage,
    bulkhead: Annotated[int, rating("Bulkhead's durability", 20, low=1)],
) -> Breach:
    """Blow a hole in a wall, floor or ceiling, and see what reaches the far side."""
    overflow = max(0, damage - bulkhead)
    dice.note(f"{damage} damage against durability {bulkhead} leaves {overflow}")
    return Breach(damage >= bulkhead, overflow, max(0, bulkhead - damage), evasion_target(overflow))
