"""A bomb on a timer: playing the job through, and finding the best way to cut up the time."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rulecore.dice import Dice, exact_odds
from rulecore.gurps.security.bombs import (
    LAST_GASP_SECONDS,
    LONGEST_DEFUSAL,
    MINUTE,
    Bomb,
    Kit,
    Sting,
    Trick,
    defuse,
    defusing_time,
    dirty_trick,
    find_bomb,
    is_last_attempt,
)
from rulecore.gurps.security.shapes import Finding
from rulecore.rule import Modifier, Outcome, Tone

Cut = tuple[int, ...]
"""The length of each attempt in seconds, in order."""

Strategy = Callable[[int], Cut]
"""How to cut up whatever time is left on reaching the bomb."""

_NOISE = 1e-13
"""A gain this small is rounding, and not worth a more hurried plan."""


def runs(cut: Cut) -> list[tuple[int, int]]:
    """Each length with how often it comes in a row. The odds of a run need working out once."""
    return [(length, len(list(run))) for length, run in groupby(cut)]


class Ending(Outcome):
    DEFUSED = Tone.GOOD, "you defuse the bomb"
    TIME_RUNS_OUT = Tone.POOR, "the time runs out"
    INCAPACITATED = Tone.BAD, "the trap puts you out of action"
    DETONATES = Tone.WORST, "you set the bomb off"


_ENDINGS: dict[Outcome, Ending] = {
    Bomb.DEFUSED: Ending.DEFUSED,
    Bomb.DETONATES: Ending.DETONATES,
    Trick.DETONATES: Ending.DETONATES,
    Trick.INCAPACITATED: Ending.INCAPACITATED,
}


class Approach(NamedTuple):
    """How far the work before defusing has got."""

    stage: Finding | Trick
    seconds_left: int

    @property
    def over(self) -> bool:
        return isinstance(self.stage, Trick) and self.stage.final


@dataclass(frozen=True)
class Job:
    """The defuser and the bomb. Without `search` it is in view, and without `traps` unguarded."""

    skill: int
    bomber: int | None = None
    features: int = 0
    tools: Kit = Kit.BASIC
    bad: int = 0
    modifiers: tuple[Modifier, ...] = ()
    search: int | None = None
    concealment: int | None = None
    detector_skill: int | None = None
    endoscope: bool = False
    stethoscope: bool = False
    traps: int | None = None
    per_traps: int | None = None
    sting: Sting = Sting.NUISANCE

    @property
    def preliminaries(self) -> tuple[str, ...]:
        """The tasks that come first, each of which takes a minute or more."""
        tasks = {"Search": self.search, "Trap": self.traps}
        return tuple(task for task, skill in tasks.items() if skill is not None)

    def attempt(self, dice: Dice, seconds: int) -> Bomb:
        device = self.bomber, self.features, self.tools
        return defuse(dice, self.skill, *device, seconds, self.bad, self.modifiers).outcome

    def attempts(self, dice: Dice, cut: Cut) -> Bomb:
        """Make these attempts until one settles it."""
        for length, times in runs(cut):
            bomb = self._again_and_again(dice, length, times)
            if bomb is not Bomb.STILL_ARMED:
                return bomb
        return Bomb.STILL_ARMED

    def approach(self, dice: Dice, seconds: int) -> int | Ending:
        """Find the bomb and disarm its trap. Returns the seconds left, unless that ends the job."""
        start = Approach(self._at_bomb if self.search is None else Finding.MISSED, seconds)
        minutes = (seconds - 1) // MINUTE if self.preliminaries else 0
        stage, left = dice.repeat(self._one_minute, start, minutes, until=lambda now: now.over)
        return left if stage is Trick.DISARMED else _ENDINGS.get(stage, Ending.TIME_RUNS_OUT)

    def finish(self, dice: Dice, reached: int | Ending, strategy: Strategy) -> Ending:
        """Play the rest of the job, from what `approach` returned."""
        if isinstance(reached, Ending):
            return reached
        last = dice.as_one(lambda dice: self.attempts(dice, strategy(reached)))
        return _ENDINGS.get(last, Ending.TIME_RUNS_OUT)

    @property
    def _at_bomb(self) -> Trick:
        return Trick.DISARMED if self.traps is None else Trick.UNNOTICED

    def _again_and_again(self, dice: Dice, length: int, times: int) -> Bomb:
        return dice.repeat(
            lambda dice, _so_far: self.attempt(dice, length),
            Bomb.STILL_ARMED,
            times,
            until=lambda bomb: bomb is not Bomb.STILL_ARMED,
        )

    def _one_minute(self, dice: Dice, now: Approach) -> Approach:
        stage = now.stage
        if stage is Finding.MISSED and self.search is not None:
            aids = self.detector_skill, self.endoscope, self.stethoscope
            bad = self.bad if self.concealment is None else 0
            searched = find_bomb(dice, self.search, self.tools, self.concealment, *aids, bad=bad)
            if searched.outcome.succeeded:
                stage = self._at_bomb
        elif self.traps is not None and self.per_traps is not None:
            skills, spotted = (self.per_traps, self.traps), stage is Trick.SPOTTED
            stage = dirty_trick(dice, *skills, self.tools, self.sting, spotted=spotted).outcome
        return Approach(stage, now.seconds_left - MINUTE)


@cache
def worthwhile_lengths() -> Cut:
    """The shortest attempt that earns each modifier, longest first. Others only waste time."""
    lengths = range(1, LONGEST_DEFUSAL + 1)

    def modifier(seconds: int) -> int:
        return defusing_time(seconds).value

    values = range(modifier(lengths[-1]), modifier(lengths[0]) - 1, -1)
    return tuple(lengths[bisect_left(lengths, value, key=modifier)] for value in values)


class Timetable:
    """The best cut of every time up to a limit, by dynamic programming on the seconds left."""

    def __init__(self, job: Job, house: frozenset[str], limit: int) -> None:
        self.lengths: dict[int, tuple[float, float]] = {}
        """Each attempt that can work, with its chances to defuse and to allow another."""
        for length in worthwhile_lengths():
            self._consider(job, house, length)
        self._chance = [0.0] * (limit + 1)
        self._opening = [0] * (limit + 1)
        for left in range(1, limit + 1):
            for length in self.lengths:
                if length > left:
                    continue
                chance = self.chance_opening_with(length, left)
                if not self._opening[left] or chance > self._chance[left] + _NOISE:
                    self._chance[left], self._opening[left] = chance, length

    def chance_opening_with(self, length: int, left: int) -> float:
        defused, goes_on = self.lengths[length]
        return defused + goes_on * self._chance[left - length]

    def best(self, left: int) -> Cut:
        cut: list[int] = []
        while length := self._opening[left]:
            if is_last_attempt(length):
                return *cut, min(left, LAST_GASP_SECONDS)
            cut.append(length)
            left -= length
        return tuple(cut)

    def best_including(self, length: int, left: int) -> Cut:
        """An attempt of this length, if it fits, and the best cut of the rest. Longest first."""
        if length > left:
            return self.best(left)
        return tuple(sorted((length, *self.best(left - length)), reverse=True))

    def _consider(self, job: Job, house: frozenset[str], length: int) -> None:
        odds = exact_odds(lambda dice: job.attempt(dice, length), house).chances()
        if Bomb.DEFUSED in odds:
            goes_on = 0 if is_last_attempt(length) else odds.get(Bomb.STILL_ARMED, 0)
            self.lengths[length] = float(odds[Bomb.DEFUSED]), float(goes_on)
