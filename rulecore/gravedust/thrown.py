"""Throwing explosives, and getting out of their way."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from rulecore.dice import Dice, exact_odds
from rulecore.gravedust.blasts import evasion_target
from rulecore.gravedust.rolls import MEETING_THE_TARGET, Damage, Handling, Roll, skill, succeeds
from rulecore.gravedust.sapping import MISHAP_BANDS, Sapping, sapping_result
from rulecore.rule import (
    Chance,
    Extras,
    Input,
    Modifier,
    Option,
    Outcome,
    Result,
    Ruling,
    Tone,
    When,
    rule,
)
from rulecore.text import percent, signed

FAILED_THROW = Ruling(
    "What happens on a failed throw?",
    "The game master decides. The book gives the margin, and suggests what the same miss would "
    "do to a sapper.",
    "The source calls throwing risky, but gives no result for a failure.",
)
COVER_BONUS = Ruling(
    "How much does cover help against a blast?",
    "+10 to evade. You can enter any other bonus.",
    "The source gives no number, so this mirrors the 10 that cover is worth against shooting.",
)

_RANGED_ATTACK_MODIFIER = -10
_USUAL_COVER_BONUS = 10
_SUGGESTIONS = {
    Sapping.FIZZLE: "it does not go off",
    Sapping.HALF_BLAST: "the thrower takes half damage",
    Sapping.FULL_BLAST: "it goes off in the thrower's own compartment",
}

_COVER = Input("Bonus for cover", 0, 100, step=5, unofficial=True, rulings=(COVER_BONUS,))
Agility = Annotated[int, skill("Agility", 40)]
Size = Annotated[int, skill("Size", 10, label="Total Size", step=1)]


class Throwing(Outcome):
    THROWN = Tone.GOOD, "the throw lands where you meant"
    FAILED = Tone.BAD, "the throw goes wrong"


class Thrown(NamedTuple):
    outcome: Throwing
    roll_needed: int
    missed_by: int
    effect: str


@rule(
    "gravedust.throw",
    "Throwing an explosive",
    rulings=(MEETING_THE_TARGET, FAILED_THROW, MISHAP_BANDS),
    keywords=("grenade", "bomb", "toss"),
)
def throw(
    dice: Dice,
    sapping: Annotated[int, skill("Sapping", help="Anyone may try: 0 if untrained")],
    handling: Handling,
    modifiers: Extras = (),
) -> Thrown:
    """Throw an armed explosive, which goes off on impact."""
    roll = Roll("Sapping", (Modifier(sapping, "Sapping"), *modifiers), handling)
    margin = roll.judged(dice, min, 0)
    if succeeds(margin):
        return Thrown(Throwing.THROWN, roll.needed, 0, "Everyone there must evade or be hit.")
    suggestion = _SUGGESTIONS[sapping_result(margin, MISHAP_BANDS.switched(dice))]
    effect = f"Missed by {-margin}. A suggestion, not a rule: {suggestion}."
    return Thrown(Throwing.FAILED, roll.needed, -margin, effect)


class Evasion(Outcome):
    EVADES = Tone.GOOD, "you get behind cover unharmed"
    HIT = Tone.BAD, "the blast catches you"


class Dodged(NamedTuple):
    outcome: Evasion
    target: int
    roll_needed: int
    damage_taken: int
    effect: str


@rule(
    "gravedust.dodge-blast",
    "Evading a blast",
    sweep="damage",
    rulings=(MEETING_THE_TARGET,),
    keywords=("dodge", "scurry", "Agility"),
)
def dodge_blast(
    dice: Dice,
    agility: Agility,
    size: Size,
    damage: Damage,
    in_cover: Annotated[bool, Input("Already Taking Cover")] = False,
    cover_bonus: Annotated[int, replace(_COVER, when=When("in_cover"))] = _USUAL_COVER_BONUS,
    modifiers: Extras = (),
) -> Dodged:
    """Dive out of the way of an explosion in your compartment."""
    cover = Modifier(cover_bonus if in_cover else 0, "cover")
    bonuses = Modifier(agility, "Agility"), Modifier(-size, "Size"), cover, *modifiers
    roll = Roll("Agility", bonuses, evasion_target(damage))
    if roll.judged(dice, succeeds):
        return Dodged(Evasion.EVADES, roll.target, roll.needed, 0, "You take no damage.")
    return Dodged(Evasion.HIT, roll.target, roll.needed, damage, f"You take {damage} damage.")


class Cover(NamedTuple):
    allowed: bool
    ranged_attack_modifier: int
    evade_bonus: int
    evades_in_the_open: Chance
    evades_in_cover: Chance
    options: tuple[Option, ...]


def _describe_cover(result: Result) -> str:
    cover = Cover(**result.fields)
    exposed, covered = percent(cover.evades_in_the_open), percent(cover.evades_in_cover)
    if not cover.allowed:
        why = "while you duck and weave" if result.inputs["ducking"] else "here"
        return f"You cannot Take Cover {why}. You evade this blast {exposed} of the time."
    return (
        f"Ranged attacks on you are at {signed(cover.ranged_attack_modifier)}. You evade this "
        f"blast {covered} of the time, against {exposed} in the open."
    )


@rule(
    "gravedust.take-cover",
    "Taking cover",
    says=_describe_cover,
    rulings=(MEETING_THE_TARGET,),
    keywords=("duck and weave", "ranged attack"),
)
def take_cover(
    dice: Dice,
    agility: Agility,
    size: Size,
    damage: Damage,
    cover_available: Annotated[bool, Input("There is cover to take")] = True,
    ducking: Annotated[bool, Input("Ducking and weaving this round")] = False,
    cover_bonus: Annotated[int, _COVER] = _USUAL_COVER_BONUS,
) -> Cover:
    """What Take Cover is worth against shots and blasts, and whether you may do it."""
    allowed = cover_available and not ducking
    modifier, bonus = (_RANGED_ATTACK_MODIFIER, cover_bonus) if allowed else (0, 0)
    dice.note(f"Ranged attacks {signed(modifier)}, evading a blast {signed(bonus)}")

    def stance(label: str, in_cover: bool) -> tuple[Fraction, Option]:
        odds = exact_odds(lambda d: dodge_blast(d, agility, size, damage, in_cover, bonus))
        evades = odds.chance(lambda dodged: dodged.outcome.succeeded)
        split = (Evasion.EVADES, evades), (Evasion.HIT, 1 - evades)
        facts = (("Ranged attacks", signed(modifier if in_cover else 0)),)
        return evades, Option(label, split, facts, chosen=in_cover == allowed)

    in_the_open, exposed = stance("In the open", False)
    in_cover, covered = stance("Taking Cover", True)
    options = (covered, exposed) if allowed else (exposed,)
    return Cover(allowed, modifier, bonus, in_the_open, in_cover, options)
