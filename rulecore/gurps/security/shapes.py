"""The few patterns of rolls that every section of Providing Security is made from."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from rulecore.dice import Dice
from rulecore.gurps.basics import team_check
from rulecore.gurps.inputs import own_skill
from rulecore.gurps.rolls import (
    Check,
    Grade,
    Score,
    Standing,
    contest,
    quick_contest,
    success_roll,
    victory_margin,
)
from rulecore.rule import Choice, Input, Modifier, Outcome, Ruling, Tone

T = TypeVar("T")

SECURITY = "Electronics Operation (Security)"
SENSORS = "Electronics Operation (Sensors)"
COMMUNICATIONS = "Electronics Operation (Communications)"
SURVEILLANCE = "Electronics Operation (Surveillance)"

FUMBLED_VICTORY = Ruling(
    "What if you win the contest with a critical failure?",
    "The critical failure counts: the bomb goes off, or the dogs run wild.",
    "The source ties the disaster to your own roll, however the contest ends.",
)


class Method(Choice):
    """A way to go about a task, with the skills that may be rolled for it."""

    def __init__(self, _label: str, *skills: str) -> None:
        self.skills = skills

    def check(self, skill: int, *modifiers: Modifier) -> Check:
        return Check(" or ".join(self.skills), skill, *modifiers)


class Finding(Outcome):
    FOUND = Tone.GOOD, "you find it"
    MISSED = Tone.POOR, "you miss it"


def finding(found: bool) -> Finding:
    return Finding.FOUND if found else Finding.MISSED


def opponent(name: str, skill: int | None, *modifiers: Modifier) -> Check | None:
    """The other side of a contest, if there is one."""
    return None if skill is None else Check(name, skill, *modifiers)


def _won(own: Score, rival: Score) -> bool:
    return victory_margin(own, rival) > 0


def prevails(dice: Dice, check: Check, rival: Check | None = None) -> bool:
    """Succeed at a roll or, against a rival, win a Quick Contest."""
    return contest(dice, check, rival, _won) if rival else success_roll(dice, check).succeeded


def _won_or_fumbled(own: Score, rival: Score) -> Grade:
    if own.grade is Grade.CRITICAL_FAILURE:
        return own.grade
    return Grade.SUCCESS if _won(own, rival) else Grade.FAILURE


def risky_roll(dice: Dice, check: Check, rival: Check | None = None) -> Grade:
    """Like `prevails`, for a task at which a critical failure is a disaster."""
    return contest(dice, check, rival, _won_or_fumbled) if rival else success_roll(dice, check)


def operator(**details: Any) -> Input:
    """The skill of whoever works a detector or a scanner."""
    return own_skill(SECURITY, **details)


def operates(dice: Dice, skill: int | None, *modifiers: Modifier) -> bool:
    """Whether a device has an operator, who makes their roll."""
    return skill is not None and prevails(dice, Check(SECURITY, skill, *modifiers))


def gear_bonus(dice: Dice, bonus: Modifier, skill: int | None, *modifiers: Modifier) -> Modifier:
    """A device's bonus if its operator unlocks it, and otherwise 0."""
    return bonus if operates(dice, skill, *modifiers) else Modifier(0, bonus.name)


class Tries(NamedTuple, Generic[T]):
    last: T
    made: int


def keep_trying(dice: Dice, attempt: Callable[[Dice, int], T], times: int, failure: T) -> Tries[T]:
    """Repeat an attempt while it ends in `failure`. It is told how many went before it."""

    def again(dice: Dice, so_far: Tries[T]) -> Tries[T]:
        return Tries(attempt(dice, so_far.made), so_far.made + 1)

    return dice.repeat(again, Tries(failure, 0), times, until=lambda tries: tries.last != failure)


def untrained(label: str, **details: Any) -> Input:
    """How many of a group lack the skill that it rolls under Got You Covered."""
    return Input(label, 0, 30, help="Got You Covered: each is −1", **details)


def group_check(name: str, best_skill: int, untrained: int) -> Check:
    # A trained member adds 1 and takes 1 away, so only the others need counting.
    return team_check(name, best_skill, 0, untrained)


class Edge(Outcome):
    YOURS_BY_5 = Tone.BEST, "your side gets +2"
    YOURS = Tone.GOOD, "your side gets +1"
    NEITHER = Tone.MIXED, "neither side gains"
    THEIRS = Tone.POOR, "the enemy gets +1"
    THEIRS_BY_5 = Tone.WORST, "the enemy gets +2"


class Advantage(NamedTuple):
    outcome: Edge
    edge: int
    """The winner's bonus: positive if it is yours, negative if it is the enemy's."""


_ADVANTAGE = {
    Standing.WIN_BY_5: Advantage(Edge.YOURS_BY_5, 2),
    Standing.WIN: Advantage(Edge.YOURS, 1),
    Standing.TIE: Advantage(Edge.NEITHER, 0),
    Standing.LOSE: Advantage(Edge.THEIRS, -1),
    Standing.LOSE_BY_5: Advantage(Edge.THEIRS_BY_5, -2),
}
EDGE_SENTENCE = "You gain the edge {success} of the time. The chance of +2 is {yours_by_5}."


def contest_for_edge(dice: Dice, check: Check, rival: Check) -> Advantage:
    """A Quick Contest whose winner gets +1, or +2 for winning by 5 or more."""
    return _ADVANTAGE[quick_contest(dice, check, rival)]


Attempts = Annotated[int, Input("Attempts", 1, 10)]
