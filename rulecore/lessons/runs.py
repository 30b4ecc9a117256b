"""One run through a mission, and its debrief."""

import json
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple, Self

from rulecore.dice import Distribution
from rulecore.lessons.cases import Case
from rulecore.lessons.missions import Ending, Mission, Move, State, Step


class Run:
    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.steps: list[Step] = []

    @classmethod
    def restored(cls, mission: Mission, saved: str) -> Self:
        """The run that `saved` describes, as far as that makes sense."""
        run = cls(mission)
        with suppress(ValueError, TypeError, RecursionError):
            for number, *entries in json.loads(saved):
                run.make(mission.move(run.state, number), list(map(str, entries)), Random())
        return run

    @property
    def saved(self) -> str:
        """Each choice with its rolls, which is all that it takes to play the run again."""
        return json.dumps(
            [
                [step.move.number, *(each.entry for each in (step.play.rolls if step.play else ()))]
                for step in self.steps
            ]
        )

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.mission.start

    @property
    def ending(self) -> Ending | None:
        return self.mission.endings.get(self.state.place)

    def make(self, move: Move, entries: Sequence[str], random: Random) -> None:
        self.steps.append(self.mission.step(self.state, move, entries, random))


def following(mission: Mission, state: State, move: Move) -> Distribution[State]:
    """Where a move can lead, with exact odds."""
    returns = move.case.result.returns if move.case.rule else Distribution({None: 1})
    story = state.story
    turns = returns.map(lambda returned: (move.turn(story, returned), move.gains(returned)))
    return turns.map(lambda each: mission.advance(state, move, *each))


@cache
def best_chance(mission: Mission, state: State) -> Fraction:
    """The chance of a win from here, with the best choice every time."""
    if state.place in mission.endings:
        return Fraction(mission.endings[state.place].won)
    return max(chance_after(mission, state, move) for move in mission.moves(state))


def chance_after(mission: Mission, state: State, move: Move) -> Fraction:
    """The chance of a win with this move, and the best ones after it."""
    return following(mission, state, move).mean(lambda after: best_chance(mission, after))


class Review(NamedTuple):
    """One step, looked back on. Its two parts add up to its change in the chance of a win."""

    step: Step
    chances: tuple[tuple[Move, Fraction], ...]
    """Each choice that was open, best first."""
    judgement: Fraction
    """What the choice gave away against the best one: zero or less."""
    luck: Fraction
    """What the dice then added or took away."""
    planner: Case | None


class Debrief(NamedTuple):
    start: Fraction
    reviews: tuple[Review, ...]

    @property
    def judgement(self) -> Fraction:
        return sum((each.judgement for each in self.reviews), Fraction(0))

    @property
    def luck(self) -> Fraction:
        return sum((each.luck for each in self.reviews), Fraction(0))


def debrief(run: Run) -> Debrief:
    mission = run.mission
    reviews = tuple(_review(mission, step) for step in run.steps)
    return Debrief(best_chance(mission, mission.start), reviews)


def _review(mission: Mission, step: Step) -> Review:
    state, planner = step.before, step.move.scene.planner
    chances = [(move, chance_after(mission, state, move)) for move in mission.moves(state)]
    chosen = chance_after(mission, state, step.move)
    return Review(
        step,
        tuple(sorted(chances, key=lambda each: -each[1])),
        judgement=chosen - best_chance(mission, state),
        luck=best_chance(mission, step.after) - chosen,
        planner=planner and planner.over(Case(), state.story),
    )
