"""The five sample explosives of Embers, and what a load of them costs."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.genesys.checks import DIFFICULTIES
from rulecore.rule import Choice, Input, Result, Ruling, rule
from rulecore.text import plural

EVERY_SUCCESS = Ruling(
    "Does the first Success add damage?",
    "Yes, every net Success adds 1. Planetary Scale multiplies the total.",
    "That is how Genesys counts weapon damage.",
)
PER_CHARGE = Ruling(
    "Are price and encumbrance for one charge?",
    "Yes. A load costs and weighs the sum of its charges.",
    "The table does not say, but its base damage is for one charge.",
)
FINDING_A_SELLER = Ruling(
    "How hard is it to find a seller?",
    "One Streetwise check, with half the highest rarity in Difficulty dice, rounded down.",
    "All five are restricted. The source gives rarity and leaves its use to the core rules.",
)

RANGE_BANDS = ("Engaged", "Short", "Medium", "Long", "Extreme")
MOST_IN_BASKET = 99
PLANETARY_SCALE = 10
"""Points of personal damage in one point of planetary damage."""


class Volatility(Choice):
    STABLE = "Stable"
    VOLATILE = "Volatile"
    VERY_VOLATILE = "Very Volatile"


class Explosive(Choice):
    DET_TAPE = "Det-Tape", 5, 2, "Engaged", 1, 50, 3, "Always Easy to set"
    POLYMER = "Polymer Charge", 15, 10, "Short", 2, 100, 4, ""
    SHAPED = "Shaped Charge", 15, 5, "Engaged", 2, 1000, 6, "Breach and Vicious 1 per charge"
    ISOTOPES = "Superpositional Isotopes", 3, 1, "Long", 2, 1500, 8, "Planetary Scale, Deadly"
    THERMOBARIC = (
        "Thermobaric Gas",
        10,
        9,
        "Medium",
        3,
        300,
        4,
        "Concussive 1 per charge, Knockdown",
    )

    def __init__(
        self,
        _label: str,
        base_damage: int,
        added_damage: int,
        radius: str,
        encumbrance: int,
        price: int,
        rarity: int,
        special: str,
    ) -> None:
        self.base_damage = base_damage
        self.added_damage = added_damage
        self.radius = radius
        self.encumbrance = encumbrance
        self.price = price
        self.rarity = rarity
        self.special = special

    @property
    def volatility(self) -> Volatility:
        """As sold, or as a clean improvised batch."""
        listed = self in (Explosive.ISOTOPES, Explosive.THERMOBARIC)
        return Volatility.VOLATILE if listed else Volatility.STABLE

    @property
    def scale(self) -> int:
        """What one point of its damage does to a person."""
        return PLANETARY_SCALE if self is Explosive.ISOTOPES else 1

    def damage(self, charges: int, successes: int = 0) -> int:
        """The damage on its own scale, before soak or armour."""
        return self.base_damage + self.added_damage * (charges - 1) + successes

    def charges(self, count: int) -> str:
        """An amount in words: “3 Polymer Charges”, “1 charge of Det-Tape”."""
        if self.label.endswith("Charge"):
            return plural(count, self.label)
        return f"{plural(count, 'charge')} of {self.label}"


WhichExplosive = Annotated[Explosive, Input("Explosive", example=Explosive.POLYMER)]


class Load(NamedTuple):
    price: int
    encumbrance: int
    charges: int
    rarity: int


def total_load(counts: dict[Explosive, int]) -> Load:
    """What these charges come to. The rarity is that of the rarest."""
    return Load(
        sum(kind.price * count for kind, count in counts.items()),
        sum(kind.encumbrance * count for kind, count in counts.items()),
        sum(counts.values()),
        max((kind.rarity for kind, count in counts.items() if count), default=0),
    )


def _describe_load(result: Result) -> str:
    load = Load(**result.fields)
    if not load.charges:
        return "The basket is empty."
    return (
        f"{plural(load.charges, 'charge')}: price {load.price:,}, encumbrance {load.encumbrance}. "
        f"At rarity {load.rarity}, the Streetwise check to find a seller is "
        f"{DIFFICULTIES[load.rarity // 2]}."
    )


def _in_basket(explosive: Explosive) -> Input:
    return Input(explosive.label, 0, MOST_IN_BASKET)


@rule(
    "embers.loadout",
    "Sample explosives",
    says=_describe_load,
    sweep="polymer",
    example={"polymer": 3},
    rulings=(PER_CHARGE, FINDING_A_SELLER),
    keywords=("gear", "price", "rarity", "encumbrance", *(each.label for each in Explosive)),
)
def loadout(
    dice: Dice,
    det_tape: Annotated[int, _in_basket(Explosive.DET_TAPE)] = 0,
    polymer: Annotated[int, _in_basket(Explosive.POLYMER)] = 0,
    shaped: Annotated[int, _in_basket(Explosive.SHAPED)] = 0,
    isotopes: Annotated[int, _in_basket(Explosive.ISOTOPES)] = 0,
    thermobaric: Annotated[int, _in_basket(Explosive.THERMOBARIC)] = 0,
) -> Load:
    """Fill a basket with charges, and see its price, encumbrance and rarity."""
    counts = dict(zip(Explosive, (det_tape, polymer, shaped, isotopes, thermobaric), strict=True))
    for kind, count in counts.items():
        if count:
            line = total_load({kind: count})
            dice.note(
                f"{kind.charges(count)}: price {line.price:,}, encumbrance {line.encumbrance}"
            )
    return total_load(counts)
