"""Shooting at a building, or at the troops inside it."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.epic.buildings import (
    UNITS_IN_A_BUILDING,
    Building,
    Damage,
    Target,
    suffer,
    unconfirmed,
)
from rulecore.epic.criticals import find_criticals
from rulecore.epic.pool import SIDES, any_hit, count_hits
from rulecore.epic.rulings import (
    ARMOUR_SEVEN,
    DEATH_RAY_CRITICALS,
    FIREPOWER_DICE,
    SHOOTING_RULINGS,
    TEMPLATES,
)
from rulecore.rule import Chance, Input, Mean, Result, rule
from rulecore.text import percent, plural

FIREPOWER_PER_MARKER = 8
MOST_FIREPOWER_MARKERS = 3
SUPER_HEAVY_STEPS = (4, 9)
"""The numbers of super heavy weapons that earn a first and a second automatic marker."""
DEATH_RAY_SCORE = 2
FOLLOW_UP_SCORE = 4


class Detachment(NamedTuple):
    """The weapons that fire together at one target."""

    firepower: int = 0
    barrages: int = 0
    heavy_barrages: int = 0
    mega_cannons: int = 0
    death_rays: int = 0
    pulsa_rockets: int = 0
    anti_tank: int = 0
    heavy_weapons: int = 0
    """Other super heavy weapons, which roll one die each against armour."""
    pulsa_score: int = 4
    anti_tank_score: int = 4

    def templates(self) -> "Detachment":
        """The part that reaches the building when the target is the troops inside."""
        return Detachment(
            barrages=self.barrages,
            heavy_barrages=self.heavy_barrages,
            mega_cannons=self.mega_cannons,
        )


def shot_markers(count: int) -> Damage:
    """Markers placed by shooting, each of which will roll for a critical."""
    return Damage(markers=count, untested=count)


def volley(dice: Dice, building: Building, detachment: Detachment) -> Damage:
    """The harm that one detachment's fire does. It is the same whatever is on the building."""
    markers = _firepower_markers(dice, building, detachment)
    if cannons := detachment.mega_cannons:
        dice.note(f"Mega Cannon: {plural(cannons, 'marker')}, one for each template")
    super_heavy = _super_heavy_harm(dice, building, detachment)
    rockets = count_hits(dice, "Pulsa Rockets", detachment.pulsa_rockets, detachment.pulsa_score)
    return super_heavy.plus(shot_markers(markers + cannons + rockets))


def shoot(dice: Dice, building: Building, damage: Damage, detachment: Detachment) -> Damage:
    """One detachment fires at a building. Its criticals wait for `resolve_criticals`."""
    if damage.fallen:
        return damage
    return suffer(dice, building, damage, volley(dice, building, detachment))


def _firepower_markers(dice: Dice, building: Building, detachment: Detachment) -> int:
    barrage = UNITS_IN_A_BUILDING * (detachment.barrages + 2 * detachment.heavy_barrages)
    firepower = detachment.firepower + barrage
    if not firepower:
        return 0
    name = f"Firepower {firepower}" + (f", {barrage} of it from barrages" if barrage else "")
    if automatic := min(firepower // FIREPOWER_PER_MARKER, MOST_FIREPOWER_MARKERS):
        dice.note(f"{name}: {plural(automatic, 'marker')}, with no roll")
        return automatic
    count = firepower if FIREPOWER_DICE.switched(dice) else max(1, firepower // 2)
    dice.note(f"{name}: {plural(count, 'die', 'dice')}, and one marker if any hits")
    return int(_beats_armour(dice, "Firepower", count, building.armour))


def _super_heavy_harm(dice: Dice, building: Building, detachment: Detachment) -> Damage:
    rays, cannons = detachment.death_rays, detachment.mega_cannons
    weapons = rays + cannons + detachment.anti_tank + detachment.heavy_weapons
    if not weapons:
        return Damage()
    markers = sum(weapons >= step for step in SUPER_HEAVY_STEPS)
    earned = f"{plural(markers, 'marker')}, with no roll" if markers else "one marker if any hits"
    dice.note(f"{plural(weapons, 'super heavy weapon')}: {earned}")
    per_hit = DEATH_RAY_CRITICALS.switched(dice)
    if per_hit:
        criticals = count_hits(dice, "Death Rays", rays, DEATH_RAY_SCORE)
    else:
        criticals = min(rays, markers) or int(any_hit(dice, "Death Rays", rays, DEATH_RAY_SCORE))
    if criticals:
        dice.note(f"Death Rays: {plural(criticals, 'automatic critical')}")
    against_armour = UNITS_IN_A_BUILDING * cannons + detachment.heavy_weapons
    markers = markers or int(
        criticals > 0
        or any_hit(dice, "Anti-tank shots", detachment.anti_tank, detachment.anti_tank_score)
        or _beats_armour(dice, "Super heavy weapons", against_armour, building.armour)
    )
    return Damage(markers, untested=max(0, markers - criticals), criticals=criticals)


def _beats_armour(dice: Dice, label: str, count: int, armour: int) -> bool:
    """Whether any of `count` dice hits."""
    if armour <= SIDES or not count:
        return any_hit(dice, label, count, armour)
    if not ARMOUR_SEVEN.switched(dice):
        dice.note(f"No die can hit armour {armour}")
        return False

    def six_then_four(dice: Dice) -> bool:
        sixes = count_hits(dice, label, count, SIDES)
        return any_hit(dice, "Those sixes again", sixes, FOLLOW_UP_SCORE)

    return dice.as_one(six_then_four)


class Shelling(NamedTuple):
    outcome: int
    markers: Mean
    criticals: Mean
    any_critical: Chance


def _shell(dice: Dice, building: Building, detachment: Detachment) -> Shelling:
    dice.note(f"{building.label}: armour {building.armour}")
    harm = find_criticals(dice, dice.as_one(lambda dice: volley(dice, building, detachment)))
    return Shelling(harm.markers, harm.markers, harm.criticals, harm.criticals > 0)


def _describe_shelling(result: Result) -> str:
    totals = list(result.outcomes.weights)
    if totals == [0]:
        return "This fire cannot mark the building."
    markers = plural(result.fields["markers"], "marker") + (" on average" if totals[1:] else "")
    critical = percent(result.fields["any_critical"])
    return f"The building takes {markers}, with a critical {critical} of the time."


Firepower = Annotated[int, Input("Firepower", 0, 100, marks=(0, 2, 4, 6, 7, 8, 15, 16, 24))]
Barrages = Annotated[int, Input("Barrage templates", 0, 12)]
HeavyBarrages = Annotated[int, Input("Heavy barrage templates", 0, 12)]
MegaCannons = Annotated[int, Input("Mega Cannons", 0, 6)]
DeathRays = Annotated[int, Input("Death Rays", 0, 12)]
PulsaRockets = Annotated[int, Input("Pulsa Rockets", 0, 12)]
PulsaScore = Annotated[int, unconfirmed("Score for a Pulsa Rocket's marker", 2, 6)]


@rule(
    "epic.shooting",
    "Shooting at a building",
    says=_describe_shelling,
    counts="Markers placed: {}.",
    sweep="firepower",
    rulings=SHOOTING_RULINGS,
    example={"firepower": 7, "pulsa_rockets": 6},
    keywords=("mega cannon", "megacannon", "death ray", "pulsa rokkit", "barrage", "blast marker"),
)
def shooting(
    dice: Dice,
    building: Target = Building.IMPERIAL,
    firepower: Firepower = 0,
    barrages: Barrages = 0,
    heavy_barrages: HeavyBarrages = 0,
    mega_cannons: MegaCannons = 0,
    death_rays: DeathRays = 0,
    pulsa_rockets: PulsaRockets = 0,
    anti_tank: Annotated[int, Input("Anti-tank shots", 0, 12, rare=True)] = 0,
    heavy_weapons: Annotated[int, Input("Other super heavy weapons", 0, 12, rare=True)] = 0,
    pulsa_score: PulsaScore = 4,
    anti_tank_score: Annotated[int, unconfirmed("Score for an anti-tank hit", 2, 6)] = 4,
) -> Shelling:
    """The Blast markers and criticals that one detachment puts on a building."""
    detachment = Detachment(
        firepower=firepower,
        barrages=barrages,
        heavy_barrages=heavy_barrages,
        mega_cannons=mega_cannons,
        death_rays=death_rays,
        pulsa_rockets=pulsa_rockets,
        anti_tank=anti_tank,
        heavy_weapons=heavy_weapons,
        pulsa_score=pulsa_score,
        anti_tank_score=anti_tank_score,
    )
    return _shell(dice, building, detachment)


@rule(
    "epic.collateral",
    "Collateral damage",
    says=_describe_shelling,
    counts="Markers on the building: {}.",
    sweep="barrages",
    plot="markers",
    rulings=(TEMPLATES, FIREPOWER_DICE, ARMOUR_SEVEN),
    example={"barrages": 1, "firepower": 12},
    keywords=("intermingled", "troops inside", "garrison"),
)
def collateral(
    dice: Dice,
    building: Target = Building.IMPERIAL,
    barrages: Barrages = 0,
    heavy_barrages: HeavyBarrages = 0,
    mega_cannons: MegaCannons = 0,
    firepower: Annotated[int, Input("Other firepower", 0, 100)] = 0,
    anti_tank: Annotated[int, Input("Anti-tank shots", 0, 12)] = 0,
) -> Shelling:
    """What a building suffers when you shoot at the troops inside it."""
    detachment = Detachment(firepower, barrages, heavy_barrages, mega_cannons, anti_tank=anti_tank)
    if detachment != detachment.templates():
        dice.note("Only templates reach the building; the rest falls on the troops alone")
    return _shell(dice, building, detachment.templates())
