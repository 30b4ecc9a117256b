"""What an Embers explosion does to people and to vehicles."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.genesys.explosives import EVERY_SUCCESS, PLANETARY_SCALE, Explosive, WhichExplosive
from rulecore.rule import Input, Result, Ruling, Switch, When, rule
from rulecore.text import plural

FREE_QUALITIES = Ruling(
    "Do Concussive and Knockdown cost Advantage?",
    "No. They affect everyone in the radius.",
    "A weapon pays 2 Advantage for each, but explosives are not weapons and make no attack roll.",
    Switch("qualities_cost_advantage", "Concussive and Knockdown cost Advantage"),
)
AGAINST_VEHICLES = Ruling(
    "What does a personal-scale explosive do to a vehicle?",
    "A tenth of its damage, rounded down, less the armour that Breach leaves.",
    "The source gives only the other direction: a planetary point is ten personal ones.",
)

_SOAK_PER_BREACH = 10
_CRITICAL_PER_VICIOUS = 10
_DEADLY_CRITICAL = 50


class Blast(NamedTuple):
    damage: int
    damage_to_people: int
    radius: str
    wounds: int
    damage_to_vehicles: int
    breach: int
    vicious: int
    concussive: int
    knockdown: bool
    critical_bonus: int
    qualities: str


def _describe_blast(result: Result) -> str:
    hit = Blast(**result.fields)
    soaked = f", or {plural(hit.wounds, 'wound')} after soak" if result.inputs["soak"] else ""
    return (
        f"Everyone within {hit.radius} range takes {hit.damage_to_people} damage{soaked}. "
        f"A vehicle takes {hit.damage_to_vehicles}. {hit.qualities}"
    ).strip()


@rule(
    "embers.blast",
    "Blast damage",
    says=_describe_blast,
    sweep="charges",
    plot="damage_to_people",
    rulings=(EVERY_SUCCESS, AGAINST_VEHICLES, FREE_QUALITIES),
    keywords=("radius", "soak", "Breach", "Vicious", "Concussive", "Planetary Scale", "Deadly"),
)
def blast(
    dice: Dice,
    explosive: WhichExplosive,
    charges: Annotated[int, Input("Charges", 1, 100, 3, marks=(1, 2, 3, 4, 5, 6, 8, 10, 12))],
    successes: Annotated[int, Input("Net Success", 0, 30, help="On the check to set it")] = 0,
    soak: Annotated[int, Input("A person's soak", 0, 100, hidden=True)] = 0,
    armour: Annotated[int, Input("A vehicle's armour", 0, 20, hidden=True)] = 0,
    engaged: Annotated[
        bool, Input("The target is Engaged with it", when=When("explosive", Explosive.ISOTOPES))
    ] = False,
) -> Blast:
    """The damage, reach and qualities of some charges."""
    damage = explosive.damage(charges, successes)
    to_people = damage * explosive.scale
    breach = vicious = charges if explosive is Explosive.SHAPED else 0
    concussive = charges if explosive is Explosive.THERMOBARIC else 0
    deadly = _DEADLY_CRITICAL if engaged and explosive is Explosive.ISOTOPES else 0
    critical = vicious * _CRITICAL_PER_VICIOUS + deadly
    soak_left = max(0, soak - breach * _SOAK_PER_BREACH)
    armour_left = max(0, armour - breach)

    dice.note(
        f"{explosive.base_damage} for the first charge, {charges - 1} × {explosive.added_damage} "
        f"for the rest and {successes} for Success: {damage}"
    )
    if explosive.scale > 1:
        dice.note(f"Planetary Scale: {damage} × {explosive.scale} = {to_people} against people")
    if breach and (soak or armour):
        dice.note(f"Breach {breach} leaves {soak_left} soak and {armour_left} armour", rival=True)
    return Blast(
        damage=damage,
        damage_to_people=to_people,
        radius=explosive.radius,
        wounds=max(0, to_people - soak_left),
        damage_to_vehicles=max(0, to_people // PLANETARY_SCALE - armour_left),
        breach=breach,
        vicious=vicious,
        concussive=concussive,
        knockdown=concussive > 0,
        critical_bonus=critical,
        qualities=_qualities(breach, concussive, critical, FREE_QUALITIES.switched(dice)),
    )


def _qualities(breach: int, concussive: int, critical: int, paid_for: bool) -> str:
    effects = []
    if breach:
        effects.append(f"Breach ignores {breach * _SOAK_PER_BREACH} soak or {breach} armour.")
    if critical:
        whose = "" if breach else " for those Engaged with it"
        effects.append(f"Critical rolls are at +{critical}{whose}.")
    if concussive:
        cost = " for 2 Advantage each" if paid_for else ""
        rounds = plural(concussive, "round")
        effects.append(f"The blast knocks people down and staggers them ({rounds}){cost}.")
    return " ".join(effects)
