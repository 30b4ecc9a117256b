"""Critical hits on a building, and what happens when it falls."""

from typing import Annotated, NamedTuple

from rulecore.dice import D6, TWO_D6, Dice
from rulecore.epic.buildings import Building, Damage, suffer, unconfirmed
from rulecore.epic.pool import count_hits
from rulecore.epic.rulings import CATASTROPHIC_CRITICAL, NO_CHAIN
from rulecore.rule import Input, Mean, Outcome, Tone, rule
from rulecore.text import capitalised, plural

CRITICAL_SCORE = 6
TRAPPED_SCORE = 6


class Critical(Outcome):
    CATASTROPHIC = Tone.BEST, "catastrophic damage brings the building down"
    SECTION_COLLAPSE = Tone.GOOD, "a section collapses"
    FIRE = Tone.MIXED, "a fire breaks out"
    UNDERMINED = Tone.POOR, "the building is undermined"
    NO_EFFECT = Tone.BAD, "the critical has no effect"


def read_critical(total: int) -> Critical:
    """The critical hit table, for a total on 2D6."""
    if total <= 6:
        return Critical.NO_EFFECT
    if total <= 9:
        return Critical.FIRE
    return (Critical.UNDERMINED, Critical.SECTION_COLLAPSE, Critical.CATASTROPHIC)[total - 10]


class CriticalHit(NamedTuple):
    outcome: Critical
    extra_markers: Mean
    """They go on the building, and as many again on its occupants."""

    @property
    def harm(self) -> Damage:
        fires = int(self.outcome is Critical.FIRE)
        return Damage(self.extra_markers, fires, fallen=self.outcome is Critical.CATASTROPHIC)


@rule(
    "epic.critical",
    "Critical hit",
    says="A critical starts a fire {fire} of the time, and fells the building {catastrophic}.",
    rulings=(NO_CHAIN, CATASTROPHIC_CRITICAL),
    keywords=("fire", "undermined", "section collapse"),
)
def critical(dice: Dice) -> CriticalHit:
    """Roll 2D6 for one critical on a building."""
    result = dice.roll("Critical", TWO_D6.read(read_critical))
    markers = int(result is Critical.UNDERMINED)
    if result is Critical.SECTION_COLLAPSE:
        markers = dice.roll("Markers from the falling section", D6)
    placed = f": {plural(markers, 'marker')} on it and on its occupants" if markers else ""
    dice.note(capitalised(result.phrase) + placed)
    return CriticalHit(result, markers)


def find_criticals(dice: Dice, damage: Damage) -> Damage:
    """Roll a D6 for each untested marker or hit. Every 6 becomes a critical."""
    found = count_hits(dice, "Critical test", damage.untested, CRITICAL_SCORE)
    return damage._replace(untested=0, criticals=damage.criticals + found)


def take_critical(dice: Dice, building: Building, damage: Damage, harm: Damage) -> Damage:
    """Exchange one waiting critical for the harm that it was rolled to do."""
    return suffer(dice, building, damage._replace(criticals=damage.criticals - 1), harm)


def resolve_criticals(dice: Dice, building: Building, damage: Damage) -> Damage:
    """Test for criticals, then roll each on the table until none is left or the building falls."""

    def roll_one(dice: Dice, so_far: Damage) -> Damage:
        return take_critical(dice, building, so_far, critical(dice).harm)

    damage = find_criticals(dice, damage)
    return dice.repeat(roll_one, damage, damage.criticals, until=lambda so_far: so_far.fallen)


class Catastrophe(Outcome):
    OUTWARD = Tone.BEST, "the building topples outwards"
    IMMEDIATE = Tone.GOOD, "the building drops at once"
    SUDDEN = Tone.MIXED, "the building gives way suddenly"
    SLOW = Tone.POOR, "the building sinks slowly"


def read_catastrophe(face: int) -> Catastrophe:
    """The Catastrophic Damage table, for a D6."""
    if face <= 4:
        return Catastrophe.SLOW if face <= 2 else Catastrophe.SUDDEN
    return Catastrophe.IMMEDIATE if face == 5 else Catastrophe.OUTWARD


class Fall(NamedTuple):
    outcome: Catastrophe
    occupants_lost: Mean
    occupants_hit: Mean
    fate: str


Occupants = Annotated[int, Input("Units inside", 0, 30)]
EscapeScore = Annotated[
    int, unconfirmed("Score to escape", 2, 6, "As for troops in a knocked-out vehicle")
]


@rule(
    "epic.catastrophe",
    "Catastrophic damage",
    says="Everyone has time to leave {slow} of the time. Of {occupants} inside, {occupants_lost} "
    "are lost and {occupants_hit} hit, on average.",
    plot="occupants_lost",
    keywords=("occupants", "escape", "garrison", "rubble"),
)
def catastrophe(dice: Dice, occupants: Occupants = 4, escape_score: EscapeScore = 4) -> Fall:
    """Roll for how a building falls, and for the units inside it."""
    dice.note("On a D6, 1 or 2 is slow, 3 or 4 sudden, 5 immediate and 6 outward")
    way = dice.roll("Catastrophic damage", D6.read(read_catastrophe))
    if way is Catastrophe.OUTWARD:
        reach = dice.roll("Reach of the rubble in cm", D6)
        return Fall(way, 0, occupants, f"Every unit inside, or within {reach} cm, takes a hit.")
    lost = 0
    if way is Catastrophe.SUDDEN:
        lost = count_hits(dice, "Occupants trapped", occupants, TRAPPED_SCORE)
    elif way is Catastrophe.IMMEDIATE:
        lost = occupants - count_hits(dice, "Occupants escaping", occupants, escape_score)
    if not occupants:
        return Fall(way, 0, 0, "Nobody is inside.")
    fate = f"{lost} of {plural(occupants, 'unit')} lost." if lost else "Everyone gets out."
    return Fall(way, lost, 0, fate)
