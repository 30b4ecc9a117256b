"""Setting a charge, spotting a booby trap, and disarming one."""

from operator import add, ge
from typing import Annotated, NamedTuple

from rulecore.dice import D100, Dice
from rulecore.gravedust.blasts import Aim, Aimed, amount
from rulecore.gravedust.rolls import MEETING_THE_TARGET, Handling, Roll, rating, skill, succeeds
from rulecore.rule import (
    Extras,
    Input,
    Modifier,
    Outcome,
    Ruling,
    Switch,
    Tone,
    When,
    described,
    rule,
)
from rulecore.text import capitalised, plural

TARGET_ROUNDS_UP = Ruling(
    "What if Handling Difficulty × 1.5 is not a whole number?",
    "Round up.",
    "Totals are whole, so a total of 43 has not reached 43.5.",
)
MISHAP_BANDS = Ruling(
    "What about missing by 11 to 19, or by 21 to 29?",
    "A miss by 1 to 10 fizzles, by 11 to 29 is a half blast, and by 30 or more a full one.",
    "The source names only three points: a fizzle up to 10, a half blast at 20, and a full one "
    "from 30. So the half blast fills the gap.",
    Switch("fizzle_up_to_19", "a miss by up to 19 only fizzles"),
)
HALF_ROUNDS_DOWN = Ruling(
    "What is half of an odd damage?",
    "Round down.",
    "The source does not say, and this is the kinder reading.",
)
NO_EVADING_A_MISHAP = Ruling(
    "Can anyone evade a charge that goes off by mistake?",
    "Not the person working on it, and nobody in a sapper's full blast.",
    "The source allows evasion only where it treats a charge as a thrown explosive.",
)

MINUTES_IN_A_DAY = 24 * 60
_FULL_BLAST_MISS = 30

RatedDamage = Annotated[int | None, rating("Explosive's damage", 20)]
HiddenDamage = rating("Explosive's damage", 20, hidden=True)


class Sapping(Outcome):
    SET = Tone.GOOD, "the charge is set"
    FIZZLE = Tone.POOR, "the charge fizzles and must be set again"
    HALF_BLAST = Tone.BAD, "you take half of the charge's damage"
    FULL_BLAST = Tone.WORST, "the charge goes off, hurting everyone in the compartment"


def sapping_result(margin: int, lenient: bool) -> Sapping:
    """What a margin means. `lenient` is the house rule of `MISHAP_BANDS`."""
    if succeeds(margin):
        return Sapping.SET
    if -margin <= (19 if lenient else 10):
        return Sapping.FIZZLE
    return Sapping.HALF_BLAST if -margin < _FULL_BLAST_MISS else Sapping.FULL_BLAST


class Charge(NamedTuple):
    outcome: Sapping
    target: int
    roll_needed: int
    damage_to_sapper: int | None
    damage_to_others: int | None
    """Like the sapper's, it is None if the explosive's damage was not given."""
    effect: str


@rule(
    "gravedust.set-charge",
    "Setting a charge",
    example={"damage": 20},
    rulings=(
        MEETING_THE_TARGET,
        TARGET_ROUNDS_UP,
        MISHAP_BANDS,
        HALF_ROUNDS_DOWN,
        NO_EVADING_A_MISHAP,
    ),
    keywords=("sapper", "timer", "booby trap", "fizzle", "Checkmated", "machinery"),
)
def set_charge(
    dice: Dice,
    sapping: Annotated[int, skill("Sapping")],
    handling: Handling,
    damage: RatedDamage = None,
    aim: Aimed = Aim.BULKHEAD,
    booby_trap: Annotated[bool, Input("As a booby trap", rare=True)] = False,
    timer_minutes: Annotated[
        int | None,
        Input(
            "Timer, in minutes",
            0,
            MINUTES_IN_A_DAY,
            10,
            help="One day at most",
            when=When("booby_trap", False),
            rare=True,
        ),
    ] = None,
    in_combat: Annotated[bool, Input("In combat", rare=True)] = False,
    modifiers: Extras = (),
) -> Charge:
    """Lay a charge against a bulkhead, machinery or people."""
    target = (3 * handling + 1) // 2
    dice.note(f"Handling Difficulty {handling} × 1.5 gives a target of {target}")
    if in_combat:
        dice.note("It takes the whole round, during which you can be Checkmated")
    roll = Roll("Sapping", (Modifier(sapping, "Sapping"), *modifiers), target)
    outcome = roll.judged(dice, sapping_result, MISHAP_BANDS.switched(dice))

    to_sapper = to_others = None if damage is None else 0
    match outcome:
        case Sapping.SET:
            effect = f"{_trigger(booby_trap, timer_minutes)}, it does {aim.effect(damage)}."
        case Sapping.FIZZLE:
            effect = "Nobody is hurt."
        case Sapping.HALF_BLAST:
            to_sapper = damage and damage // 2
            effect = f"{capitalised(amount(to_sapper, 'half'))} to you alone."
        case Sapping.FULL_BLAST:
            to_sapper = to_others = damage
            effect = f"{capitalised(amount(damage))} to each person there, you included."
    return Charge(outcome, target, roll.needed, to_sapper, to_others, effect)


def _trigger(booby_trap: bool, timer_minutes: int | None) -> str:
    if booby_trap:
        return "When someone crosses the compartment unawares"
    return f"After {plural(timer_minutes, 'minute')}" if timer_minutes else "When it goes off"


class Trap(Outcome):
    SPOTTED = Tone.GOOD, "you notice the trap"
    TRIGGERED = Tone.WORST, "you set the trap off"


@rule(
    "gravedust.spot-trap",
    "Spotting a booby trap",
    example={"sapping": 50},
    rulings=(MEETING_THE_TARGET,),
    keywords=("notice", "booby-trap", "compartment"),
)
def spot_trap(
    dice: Dice,
    spot: Annotated[int, skill("Spot")],
    sapping: Annotated[int, skill("Sapper's Sapping", sheet=(), hidden=True)],
    damage: Annotated[int, HiddenDamage],
    modifiers: Extras = (),
) -> Trap:
    """Notice a charge on the way into a compartment. A bigger one is harder to hide."""
    looking = (Modifier(spot, "Spot"), *modifiers)
    hiding = (Modifier(sapping, "Sapping"), Modifier(-damage, "for the explosive's damage"))
    dice.note(f"You roll {described('D100', looking)}, and win ties")
    dice.note(f"The sapper rolls {described('D100', hiding)}", rival=True)
    own, rival = (D100.read(add, sum(each.value for each in side)) for side in (looking, hiding))
    return Trap.SPOTTED if dice.oppose("Spot", own, "Sapper", rival, ge) else Trap.TRIGGERED


class Disarming(Outcome):
    DISARMED = Tone.GOOD, "the charge is made safe"
    EXPLODES = Tone.WORST, "the charge explodes in your hands"


class Disarmed(NamedTuple):
    outcome: Disarming
    effect: str


@rule(
    "gravedust.disarm",
    "Disarming a charge",
    example={"damage": 20},
    rulings=(MEETING_THE_TARGET, NO_EVADING_A_MISHAP),
    keywords=("defuse", "Sabotage"),
)
def disarm(
    dice: Dice,
    sabotage: Annotated[int, skill("Sabotage", 20, help="Anyone may try: 0 if untrained")],
    handling: Annotated[int, rating("Handling Difficulty", 50, hidden=True)],
    damage: Annotated[int | None, HiddenDamage] = None,
    aim: Aimed = Aim.BULKHEAD,
    modifiers: Extras = (),
) -> Disarmed:
    """Make a charge safe. Any failure sets it off."""
    roll = Roll("Sabotage", (Modifier(sabotage, "Sabotage"), *modifiers), handling, hidden=True)
    if roll.judged(dice, succeeds):
        return Disarmed(Disarming.DISARMED, "Nobody is hurt.")
    effect = f"It does {aim.effect(damage)}. You take {amount(damage)} in all."
    return Disarmed(Disarming.EXPLODES, effect)
