"""Success rolls, contests, and the ways that a team helps with them."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice, Expression
from rulecore.errors import InputError
from rulecore.gurps.inputs import Bad, Skill, own_skill, rival_skill
from rulecore.gurps.rolls import (
    Check,
    Checked,
    Grade,
    Standing,
    complementary_roll,
    quick_contest,
    success_roll,
)
from rulecore.rule import Chance, Extras, Input, Mean, Modifier, Outcome, Tone, rule

MAX_GROUP = 50


def graded(dice: Dice, check: Check) -> Checked[Grade]:
    """A success roll that is a whole rule by itself."""
    return Checked(success_roll(dice, check), check.effective)


@rule(
    "gurps.success-roll",
    "Success roll",
    says="Against {effective_skill}, you succeed {success} of the time.",
    keywords=("3d6", "skill check", "critical"),
)
def skill_roll(
    dice: Dice,
    skill: Skill,
    modifier: Annotated[int, Input("Modifier", -30, 30)] = 0,
    modifiers: Extras = (),
) -> Checked[Grade]:
    """Roll 3d6 and try not to go over your effective skill."""
    return graded(dice, Check("Skill", skill, Modifier(modifier, "modifier"), *modifiers))


class Duel(Outcome):
    WIN = Tone.GOOD, "you win"
    TIE = Tone.MIXED, "it is a tie"
    LOSE = Tone.POOR, "you lose"


class Contested(NamedTuple):
    outcome: Duel
    win_by_5: Chance


@rule(
    "gurps.quick-contest",
    "Quick Contest",
    says="You win {win} of the time, and by 5 or more {win_by_5} of the time.",
    example={"skill": 14},
    keywords=("opposed roll", "margin of victory"),
)
def contest_roll(
    dice: Dice,
    skill: Skill,
    rival: Annotated[int, rival_skill("Rival's skill")],
    modifiers: Extras = (),
) -> Contested:
    """Both sides roll, and the better margin wins."""
    result = quick_contest(dice, Check("Skill", skill, *modifiers), Check("Rival", rival))
    outcome = Duel.WIN if result.succeeded else Duel.TIE if result is Standing.TIE else Duel.LOSE
    return Contested(outcome, result is Standing.WIN_BY_5)


def team_check(name: str, best_skill: int, trained: int, group_size: int) -> Check:
    """The one roll that a whole group makes under Got You Covered."""
    if trained > group_size:
        raise InputError(f"trained must be no more than the group's size, {group_size}.", "trained")
    return Check(
        name, best_skill, Modifier(trained, "trained"), Modifier(-group_size, "in the group")
    )


@rule(
    "gurps.got-you-covered",
    "Got You Covered",
    says="The group rolls against {effective_skill} and succeeds {success} of the time.",
    sweep="trained",
    keywords=("group roll", "teamwork"),
)
def got_you_covered(
    dice: Dice,
    best_skill: Annotated[int, own_skill(label="Best skill in the group", example=14)],
    trained: Annotated[int, Input("Members with the skill", 0, MAX_GROUP, 2)],
    group_size: Annotated[int, Input("Size of the group", 1, MAX_GROUP, 5)],
    modifiers: Extras = (),
) -> Checked[Grade]:
    """One roll for a whole group, in which the experts carry the rest."""
    return graded(dice, team_check("Best skill", best_skill, trained, group_size).plus(*modifiers))


@rule(
    "gurps.complementary",
    "Complementary skill",
    says="With the help, the main roll succeeds {success} of the time.",
    sweep="complementary_skill",
    keywords=("assist", "helper"),
)
def complementary(
    dice: Dice,
    skill: Annotated[int, own_skill(label="Main skill")],
    complementary_skill: Annotated[int, own_skill(label="Complementary skill")],
    modifiers: Extras = (),
) -> Grade:
    """Roll a related skill first, to help or hinder the main roll."""
    help_given = complementary_roll(dice, "Complementary skill", complementary_skill)
    return success_roll(dice, Check("Main skill", skill, help_given, *modifiers))


def opponent_skill(bad: int) -> int:
    """The skill of a nameless opponent in an adventure with this BAD."""
    return 10 - bad


class UnderBad(NamedTuple):
    outcome: Grade
    effective_skill: int
    opponent_skill: int


@rule(
    "gurps.bad",
    "BAD",
    says="You succeed {success} of the time. Nameless opponents have skill {opponent_skill}.",
    sweep="bad",
    example={"skill": 14, "bad": -3},
    keywords=("basic abstract difficulty", "mook skill"),
)
def under_bad(dice: Dice, skill: Skill, bad: Bad = 0, modifiers: Extras = ()) -> UnderBad:
    """One penalty for everything that the opposition has done to make life hard."""
    check = Check("Skill", skill, Modifier(bad, "BAD"), *modifiers)
    return UnderBad(*graded(dice, check), opponent_skill(bad))


class Total(NamedTuple):
    outcome: int
    minimum: int
    maximum: int
    mean: Mean


@rule(
    "dice.expression",
    "Any dice",
    says="{expression} gives {minimum} to {maximum}, and {mean} on average.",
    keywords=("damage roll", "notation"),
)
def dice_expression(
    dice: Dice,
    expression: Annotated[
        Expression,
        Input(
            "Dice",
            example="5d×3",
            help="For example: 3d6, 9d+1, 5d×3, D100",
            parse=Expression.parse,
            allowed="dice notation such as 3d6, 9d+1 or 5dx3",
        ),
    ],
) -> Total:
    """Roll any handful of dice."""
    dice.note(f"Roll {expression}")
    total = dice.roll("Dice", expression)
    return Total(total, expression.minimum, expression.maximum, total)
