"""Blowing stuff up: how much damage a target takes, and how many charges that is."""

from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.rule import Choice, Input, Result, Ruling, When, rule
from rulecore.text import plural

NEAREST_MULTIPLE = Ruling(
    "How is the number of charges rounded?",
    "Round to the nearest multiple, halves up, and use at least one charge. The exact count "
    "stands beside it: dice over the charge's dice, squared, rounded up.",
    "The shortcut can fall short: it gives 16 blocks for 63d, and they reach only 60d.",
)
TARGET_PRESETS = Ruling(
    "Where do the targets' DR and HP come from?",
    "Only the blast door is the source's own. The others are stand-ins from other GURPS tables, "
    "and you can type any numbers.",
    "The source points to tables of doors and vehicles that this book does not have.",
)

TARGETS = {
    name: {"dr": dr, "hp": hp}
    for name, dr, hp in [
        ("Blast door", 70, 60),
        ("Wallboard, 1/2 inch", 1, 18),
        ("Wooden door, 2 inches", 2, 29),
        ("Steel door, 1/4 inch", 14, 38),
        ("Steel door, 1 inch", 56, 60),
        ("Brick wall, 6 inches", 16, 67),
        ("Reinforced concrete, 8 inches", 96, 80),
        ("Bank safe", 120, 73),
        ("Bank vault", 400, 127),
        ("Pickup or minivan", 5, 56),
        ("Full-size van", 5, 70),
    ]
}

Dr = Annotated[int, Input("Target's DR", 0, 10_000, 70, step=10, rulings=(TARGET_PRESETS,))]
Hp = Annotated[int, Input("Target's HP", 1, 10_000, 60, step=10)]


class Explosive(Choice):
    DYNAMITE = "Dynamite", "stick", 9
    PLASTIQUE = "Plastique", "block", 15
    SHELL = "Artillery shells", "shell", 0

    def __init__(self, _label: str, unit: str, dice: int) -> None:
        self.unit = unit
        self.dice = dice
        """The damage of one charge. A shell's depends on the weapon."""


class Charges(NamedTuple):
    charges: int
    exact_charges: int


def count_charges(needed: int, each: int, halved: bool = False) -> Charges:
    """How many charges of `each` dice it takes to do `needed` dice."""
    multiple = max(1, (2 * needed + each) // (2 * each))
    counts = multiple**2, max(1, ceil(Fraction(needed, each) ** 2))
    return Charges(*(ceil(count / 2) if halved else count for count in counts))


def dice_needed(dr: int, hp: int, destroy: bool = False) -> int:
    """The dice of damage that disable a target, or that destroy it for good."""
    return (dr + (2 if destroy else 1) * hp) // 3


class Damage(NamedTuple):
    disable_dice: int
    destroy_dice: int
    sticks: int
    blocks: int
    sticks_tamped: int
    blocks_tamped: int


def _describe_damage(result: Result) -> str:
    damage = Damage(**result.fields)
    return (
        f"It takes {damage.disable_dice}d to open or disable: {plural(damage.sticks, 'stick')} of "
        f"dynamite or {plural(damage.blocks, 'block')} of plastique; {damage.sticks_tamped} or "
        f"{damage.blocks_tamped} if tamped. Destroying it takes {damage.destroy_dice}d."
    )


@rule(
    "destruction.damage-needed",
    "Damage needed",
    says=_describe_damage,
    plot="sticks",
    presets=TARGETS,
    rulings=(NEAREST_MULTIPLE,),
    keywords=("breach", "demolish"),
)
def damage_needed(dice: Dice, dr: Dr, hp: Hp) -> Damage:
    """The dice of damage, and the charges, that get through a door, wall or vehicle."""
    disable, destroy = dice_needed(dr, hp), dice_needed(dr, hp, destroy=True)
    dice.note(f"To disable: ({dr} + {hp}) ÷ 3 = {disable}d, dropping fractions")
    dice.note(f"To destroy: ({dr} + 2 × {hp}) ÷ 3 = {destroy}d")
    counts = [
        charges_needed(dice, disable, explosive, halved=halved).charges
        for halved in (False, True)
        for explosive in (Explosive.DYNAMITE, Explosive.PLASTIQUE)
    ]
    return Damage(disable, destroy, *counts)


def _describe_charges(result: Result) -> str:
    count, unit = Charges(**result.fields), result.inputs["explosive"].unit
    return f"Use {plural(count.charges, unit)}. By exact arithmetic it is {count.exact_charges:,}."


@rule(
    "destruction.charges",
    "Number of charges",
    says=_describe_charges,
    rulings=(NEAREST_MULTIPLE,),
    keywords=("dynamite", "plastique", "sticks", "blocks"),
)
def charges_needed(
    rolls: Dice,
    /,
    dice: Annotated[int, Input("Dice of damage needed", 0, 10_000, 43, step=5)],
    explosive: Annotated[Explosive, Input("Explosive")] = Explosive.DYNAMITE,
    shell_dice: Annotated[
        int | None,
        Input(
            "One shell's dice", 1, 1000, 12, when=When("explosive", Explosive.SHELL), needed=True
        ),
    ] = None,
    halved: Annotated[bool, Input("Tamped or well placed")] = False,
) -> Charges:
    """Turn dice of damage into sticks, blocks or shells."""
    each = shell_dice or explosive.dice
    full, count = count_charges(dice, each), count_charges(dice, each, halved)
    if halved:
        rolls.note(f"Half of {full.charges}, rounded up: {plural(count.charges, explosive.unit)}")
    else:
        least = ", and at least one" if 0 < 2 * dice < each else ""
        load = plural(full.charges, explosive.unit)
        rolls.note(f"{dice}d ÷ {each}, rounded and squared{least}: {load}")
    return count
