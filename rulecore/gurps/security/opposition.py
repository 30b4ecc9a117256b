"""Turning the tables."""

from typing import Annotated

from rulecore.dice import Dice
from rulecore.gurps.basics import opponent_skill
from rulecore.gurps.inputs import bad_penalty, own_skill, rival_skill
from rulecore.gurps.rolls import Check, Standing, quick_contest
from rulecore.rule import Extras, Outcome, Ruling, Tone, rule

DEFENDERS_TIE = Ruling(
    "Who takes a tie when the squad is defending?",
    "The squad, unless a rule asks it to win or to spot someone.",
    "The intruders are the ones attempting something, and a tie is no victory.",
)


class Defence(Outcome):
    FOILED = Tone.BEST, "you foil them"
    HELD = Tone.GOOD, "it is a tie, so they get nowhere"
    BREACHED = Tone.BAD, "they get past you"


def defend(dice: Dice, check: Check, intruder: Check) -> Defence:
    """Resist something that the other side attempts."""
    standing = quick_contest(dice, check, intruder)
    if standing is Standing.TIE:
        return Defence.HELD
    return Defence.FOILED if standing.succeeded else Defence.BREACHED


@rule(
    "security.oppose",
    "Opposing an intruder",
    says="You stop them {success} of the time.",
    rulings=(DEFENDERS_TIE,),
    example={"skill": 14, "bad": -3},
    keywords=("defend", "guard duty", "go-to skills"),
)
def oppose(
    dice: Dice,
    skill: Annotated[int, own_skill(label="The squad's opposing skill")],
    rival: Annotated[
        int | None, rival_skill("Intruder's skill", help="Leave it out to work it out from BAD")
    ] = None,
    bad: Annotated[int, bad_penalty("A nameless intruder has 10 plus its size", "rival")] = 0,
    modifiers: Extras = (),
) -> Defence:
    """What heroes would roll with BAD, villains roll as a Quick Contest against the squad."""
    intruder = Check("Intruder", opponent_skill(bad) if rival is None else rival)
    return defend(dice, Check("Squad", skill, *modifiers), intruder)
