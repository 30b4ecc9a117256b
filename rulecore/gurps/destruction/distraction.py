"""Destruction as a distraction."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.inputs import Bad, Skill
from rulecore.gurps.rolls import Check, Grade, success_roll
from rulecore.rule import Extras, Input, Modifier, rule


def eased(bad: int, relief: int) -> int:
    """BAD after a distraction, which can cancel it but never turns it into a bonus."""
    return min(0, bad + relief)


class Distracted(NamedTuple):
    outcome: Grade
    eased_bad: int
    bonus: int


@rule(
    "destruction.distraction",
    "Distraction",
    says="BAD counts as {eased_bad} for this roll, which succeeds {success} of the time.",
    sweep="relief",
    example={"bad": -4},
    keywords=("diversion",),
)
def distraction(
    dice: Dice,
    skill: Skill,
    bad: Bad = 0,
    relief: Annotated[int, Input("BAD erased by the distraction", 0, 2)] = 1,
    involves_mooks: Annotated[
        bool, Input("Busy guards make this task easier", help="Not so for locks or hacking")
    ] = True,
    modifiers: Extras = (),
) -> Distracted:
    """A later roll, made while the guards deal with your mess."""
    eased_bad = eased(bad, relief) if involves_mooks else bad
    bonus = Modifier(eased_bad - bad, "distraction")
    grade = success_roll(dice, Check("Skill", skill, Modifier(bad, "BAD"), bonus, *modifiers))
    return Distracted(grade, eased_bad, bonus.value)
