"""Bunkers and other small buildings, which hits wear down."""

from typing import Annotated

from rulecore.dice import Dice
from rulecore.epic.buildings import unconfirmed
from rulecore.epic.criticals import CRITICAL_SCORE
from rulecore.epic.pool import any_hit, count_hits
from rulecore.epic.shooting import DEATH_RAY_SCORE, DeathRays
from rulecore.rule import Input, Outcome, Tone, rule


class Bunker(Outcome):
    BLOWN_APART = Tone.BEST, "a critical destroys it"
    WORN_DOWN = Tone.GOOD, "the hits destroy it"
    DAMAGED = Tone.MIXED, "it is hit but stands"
    UNHARMED = Tone.POOR, "nothing hits it"


@rule(
    "epic.small-building",
    "Small buildings",
    says="It is destroyed {success} of the time: {blown_apart} by a critical, {worn_down} by hits.",
    keywords=("bunker", "pillbox", "damage capacity"),
)
def small_building(
    dice: Dice,
    shots: Annotated[int, Input("Dice rolled to hit", 0, 40, 8)],
    armour: Annotated[int, unconfirmed("Its armour", 2, 6, rare=False)] = 5,
    capacity: Annotated[int, unconfirmed("Hits that it can still take", 1, 20, rare=False)] = 4,
    death_rays: DeathRays = 0,
) -> Bunker:
    """Shoot a small building as a war engine that no critical spares."""
    dice.note(f"Armour {armour}: any critical destroys it, and so do hits that reach {capacity}")
    if any_hit(dice, "Death Rays, whose hits are all criticals", death_rays, DEATH_RAY_SCORE):
        return Bunker.BLOWN_APART
    hits = count_hits(dice, "To hit", shots, armour)
    if any_hit(dice, "Critical test", hits, CRITICAL_SCORE):
        return Bunker.BLOWN_APART
    if hits >= capacity:
        return Bunker.WORN_DOWN
    return Bunker.DAMAGED if hits else Bunker.UNHARMED
