"""Missions: scenes joined by choices, whose rolls are the book's rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, NamedTuple

from rulecore.errors import InputError
from rulecore.lessons.cases import SUCCESS, Case, Setting, Settings, named, outcome_key
from rulecore.lessons.records import Record, load
from rulecore.lessons.sources import Source
from rulecore.lessons.wording import fill, shown
from rulecore.rule import Play
from rulecore.rule.results import outcome_of

FAILURE = "failure"
SHORT = "short"


@dataclass(frozen=True, kw_only=True, eq=False)
class Turn(Record):
    """Where the story goes after a choice."""

    text: str
    to: str
    sets: Settings = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Choice(Case):
    """Something to do: a variation of its scene's case. With no rule in either, it just works."""

    note: str = ""
    spends: Mapping[str, int | str] = field(default_factory=dict)
    """What it costs: a number, or the name of one of its case's."""
    requires: Mapping[str, int] = field(default_factory=dict)
    """What must be held, and is not used up."""
    turns: Mapping[str, Turn] = field(default_factory=dict)
    """By outcome, or else by `success` or `failure`. They go before the scene's."""


@dataclass(frozen=True, kw_only=True)
class Scene(Case):
    text: str
    choices: tuple[Choice, ...]
    turns: Mapping[str, Turn] = field(default_factory=dict)
    at_least: Mapping[str, str] = field(default_factory=dict)
    """Values of the roll, each with the story's number that it must reach, or else be `short`."""
    gains: Mapping[str, str] = field(default_factory=dict)
    """The story's numbers, each with the value of the roll that is added to it."""
    otherwise: str = ""
    """The ending when no choice can be paid for."""
    planner: Case | None = None


@dataclass(frozen=True, kw_only=True)
class Ending(Record):
    title: str
    text: str
    won: bool = False


class State(NamedTuple):
    """A scene or an ending, and the story's numbers on reaching it."""

    place: str
    held: tuple[tuple[str, Setting], ...]

    @property
    def story(self) -> dict[str, Any]:
        return dict(self.held)


class Move(NamedTuple):
    """A choice that is open, with the story's numbers put in."""

    number: int
    scene: Scene
    choice: Choice
    case: Case
    cost: Mapping[str, int]

    def turn(self, story: Mapping[str, Any], returned: Any) -> Turn:
        """Where the story goes, given what the rule returned."""
        outcome = outcome_of(returned)
        keys = [outcome_key(returned), SUCCESS]
        if outcome is not None and not outcome.succeeded:
            keys[-1] = FAILURE
        elif any(getattr(returned, v) < story[least] for v, least in self.scene.at_least.items()):
            keys = [SHORT]
        turns = {**self.scene.turns, **self.choice.turns}
        return next(turns[key] for key in keys if key in turns)

    def gains(self, returned: Any) -> tuple[tuple[str, int], ...]:
        gains = self.scene.gains.items() if self.case.rule else ()
        return tuple((name, getattr(returned, value)) for name, value in gains)


class Step(NamedTuple):
    """A move that was made, and what came of it."""

    before: State
    move: Move
    play: Play | None
    turn: Turn
    after: State


@dataclass(frozen=True, kw_only=True, eq=False)
class Mission(Record):
    title: str
    character: str
    briefing: str
    story: Settings
    """The numbers that it starts with."""
    sheet: Mapping[str, str]
    """Those that are the character's, with their labels."""
    supplies: Mapping[str, str]
    """Those that change as it goes, with their labels."""
    scenes: Mapping[str, Scene]
    endings: Mapping[str, Ending]
    examples: Mapping[str, Case] = field(default_factory=dict)

    @property
    def start(self) -> State:
        return State(next(iter(self.scenes)), tuple(self.story.items()))

    def say(self, template: str, state: State, case: Case | None = None) -> str:
        return fill(template, case.facts if case and case.rule else {}, self._facts(state))

    def tell(self, step: Step) -> str:
        """What came of a step. Its text may quote the values of its roll."""
        return fill(step.turn.text, step.play.shown if step.play else {}, self._facts(step.before))

    def _facts(self, state: State) -> dict[str, object]:
        examples = {name: each.over(Case(), state.story) for name, each in self.examples.items()}
        return {**shown(state.story), **named(examples)}

    def moves(self, state: State) -> list[Move]:
        """The choices that can be paid for. An ending has none."""
        return _moves(self, state) if state.place in self.scenes else []

    def advance(
        self, state: State, move: Move, turn: Turn, gains: Iterable[tuple[str, int]]
    ) -> State:
        story = state.story
        for name, change in (*gains, *((name, -cost) for name, cost in move.cost.items())):
            story[name] += change
        after = State(turn.to, tuple((story | dict(turn.sets)).items()))
        if turn.to in self.scenes and not self.moves(after):
            return after._replace(place=self.scenes[turn.to].otherwise)
        return after

    def move(self, state: State, number: object) -> Move:
        """The open choice with this number. Raises `InputError` if there is none."""
        for move in self.moves(state):
            if str(move.number) == str(number):
                return move
        raise InputError("That choice is not open now.")

    def step(self, state: State, move: Move, entries: Sequence[str], random: Random) -> Step:
        """Make a move, with these rolls first and the book's dice for the rest."""
        play = move.case.replay(entries, random) if move.case.rule else None
        returned = play and play.returned
        turn = move.turn(state.story, returned)
        return Step(state, move, play, turn, self.advance(state, move, turn, move.gains(returned)))


@cache
def _moves(mission: Mission, state: State) -> list[Move]:
    scene, story = mission.scenes[state.place], state.story
    moves = []
    for number, choice in enumerate(scene.choices):
        if any(story[name] < least for name, least in choice.requires.items()):
            continue
        case = choice.over(scene, story)
        cost = {
            name: int(case.amount(price)) if isinstance(price, str) else price
            for name, price in choice.spends.items()
        }
        if all(story[name] >= price for name, price in cost.items()):
            moves.append(Move(number, scene, choice, case, cost))
    return moves


@cache
def mission_of(source: Source) -> Mission:
    return load(Mission, "missions", source.key)
