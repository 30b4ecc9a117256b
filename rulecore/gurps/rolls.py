"""The two rolls of GURPS: the success roll and the Quick Contest."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from rulecore.dice import THREE_D6, Dice
from rulecore.gurps.rulings import BELOW_THREE
from rulecore.rule import Modifier, Outcome, Tone, described
from rulecore.text import figure

T = TypeVar("T")
Ending = TypeVar("Ending", bound=Outcome)

LEAST_SKILL = 3
DECISIVE_MARGIN = 5


class Grade(Outcome):
    CRITICAL_SUCCESS = Tone.BEST, "a critical success"
    SUCCESS = Tone.GOOD, "a success"
    FAILURE = Tone.POOR, "a failure"
    CRITICAL_FAILURE = Tone.WORST, "a critical failure"

    def pick(self, success: T, failure: T, critical_failure: T | None = None) -> T:
        """What this grade means for a task. A critical failure is a failure unless given."""
        if self is Grade.CRITICAL_FAILURE and critical_failure is not None:
            return critical_failure
        return success if self.succeeded else failure


class Checked(NamedTuple, Generic[Ending]):
    """The result of a rule that comes down to one roll."""

    outcome: Ending
    effective_skill: int


class Check:
    """A skill and its modifiers: what 3d6 is rolled against."""

    __slots__ = ("effective", "modifiers", "name", "skill")

    def __init__(self, name: str, skill: int, *modifiers: Modifier) -> None:
        self.name = name
        self.skill = skill
        self.modifiers = modifiers
        self.effective = skill + sum(modifier.value for modifier in modifiers)

    def __str__(self) -> str:
        return described(f"{self.name} {self.skill}", self.modifiers)

    def plus(self, *modifiers: Modifier) -> "Check":
        return Check(self.name, self.skill, *self.modifiers, *modifiers)


def grade(roll: int, effective: int) -> Grade:
    """How a total on 3d6 fares against an effective skill."""
    if roll <= 4 or roll <= min(6, effective - 10):
        return Grade.CRITICAL_SUCCESS
    if roll == 18 or (roll == 17 and effective <= 15) or roll >= effective + 10:
        return Grade.CRITICAL_FAILURE
    return Grade.SUCCESS if roll <= min(effective, 16) else Grade.FAILURE


class Score(NamedTuple):
    """A roll's margin and grade. Every success is 0 or more, and every failure −1 or less."""

    margin: int
    grade: Grade


def score(roll: int, effective: int) -> Score:
    result, margin = grade(roll, effective), effective - roll
    return Score(max(margin, 0) if result.succeeded else min(margin, -1), result)


def may_attempt(dice: Dice, check: Check) -> bool:
    return check.effective >= LEAST_SKILL or BELOW_THREE.switched(dice)


def _may_roll(dice: Dice, check: Check, *, forced: bool = False, rival: bool = False) -> bool:
    """Whether the check is rolled at all. Either way the working says so."""
    allowed = forced or may_attempt(dice, check)
    target = figure(check.effective)
    verdict = f"roll against {target}" if allowed else f"{target} is below 3, so there is no roll"
    dice.note(f"{check}: {verdict}", rival=rival)
    return allowed


def success_roll(dice: Dice, check: Check, *, forced: bool = False, rival: bool = False) -> Grade:
    """Roll 3d6 against a check. A `forced` roll is made even below 3."""
    if not _may_roll(dice, check, forced=forced, rival=rival):
        return Grade.FAILURE
    return dice.roll(check.name, THREE_D6.read(grade, check.effective), rival=rival)


def scored_roll(dice: Dice, check: Check, *, forced: bool = False) -> Score:
    """A success roll whose margin matters."""
    if not _may_roll(dice, check, forced=forced):
        return Score(-1, Grade.FAILURE)
    return dice.roll(check.name, THREE_D6.read(score, check.effective))


def contest(dice: Dice, check: Check, rival: Check, judge: Callable[[Score, Score], T]) -> T:
    """A Quick Contest, read by a module-level `judge` of the two scores."""
    rolls, rival_rolls = _may_roll(dice, check), _may_roll(dice, rival, rival=True)
    if rolls and rival_rolls:
        return dice.oppose(
            check.name,
            THREE_D6.read(score, check.effective),
            rival.name,
            THREE_D6.read(score, rival.effective),
            judge,
        )
    forfeit = Score(-DECISIVE_MARGIN, Grade.FAILURE)
    if rolls:
        unopposed = dice.roll(check.name, THREE_D6.read(grade, check.effective))
        return judge(Score(0, unopposed), forfeit)
    return judge(forfeit, Score(0, Grade.SUCCESS) if rival_rolls else forfeit)


def victory_margin(own: Score, rival: Score) -> int:
    """The judge for a contest whose exact margin matters. A loss is negative."""
    return own.margin - rival.margin


class Standing(Outcome):
    WIN_BY_5 = Tone.BEST, "you win by 5 or more"
    WIN = Tone.GOOD, "you win"
    TIE = Tone.MIXED, "it is a tie"
    LOSE = Tone.POOR, "you lose"
    LOSE_BY_5 = Tone.WORST, "you lose by 5 or more"


_WORST_FIRST = tuple(reversed(Standing))
_LEAST_MARGINS = (1 - DECISIVE_MARGIN, 0, 1, DECISIVE_MARGIN)
"""The least margin for each standing above the worst."""


def standing(own: Score, rival: Score) -> Standing:
    return _WORST_FIRST[bisect_right(_LEAST_MARGINS, victory_margin(own, rival))]


def quick_contest(dice: Dice, check: Check, rival: Check) -> Standing:
    """A Quick Contest. It has `succeeded` only if it was won."""
    return contest(dice, check, rival, standing)


_COMPLEMENTARY_BONUS = {
    Grade.CRITICAL_SUCCESS: 2,
    Grade.SUCCESS: 1,
    Grade.FAILURE: -1,
    Grade.CRITICAL_FAILURE: -2,
}


def complementary_roll(dice: Dice, name: str, skill: int | None) -> Modifier:
    """Roll a complementary skill, if one is used, for its effect on the main roll."""
    bonus = 0 if skill is None else _COMPLEMENTARY_BONUS[success_roll(dice, Check(name, skill))]
    return Modifier(bonus, f"from {name}")
