"""A table's state, derived from its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from rulecore.errors import InputError
from rulecore.table.characters import Character
from rulecore.table.events import Changes, Kind, Request, Scene, Settings

T = TypeVar("T")

MAX_OF_A_KIND = 50


@dataclass(frozen=True, slots=True)
class State:
    settings: Settings = field(default_factory=Settings)
    characters: Mapping[str, Character] = field(default_factory=dict)
    requests: Mapping[str, Request] = field(default_factory=dict)
    scenes: Mapping[str, Scene] = field(default_factory=dict)

    def after(self, changes: Changes | None) -> "State":
        """The next state. It shares all that is unchanged, so every past state is cheap to keep."""
        if changes is None:
            return self
        return State(
            changes.settings or self.settings,
            _merged(self.characters, changes.characters, "characters"),
            _merged(self.requests, changes.requests, "open requests"),
            _merged(self.scenes, changes.scenes, "scenes"),
        )


def _merged(old: Mapping[str, T], new: Mapping[str, T | None], nouns: str) -> Mapping[str, T]:
    if not new:
        return old
    merged = {key: value for key, value in {**old, **new}.items() if value is not None}
    if len(merged) > MAX_OF_A_KIND:
        raise InputError(f"A table holds {MAX_OF_A_KIND} {nouns} at most. Remove one first.")
    return merged


def still_there(things: Mapping[str, T], key: str, noun: str) -> T:
    """The thing that a page named, which someone else may have removed meanwhile."""
    if key not in things:
        raise InputError(f"That {noun} is no longer at the table.")
    return things[key]


class Step(NamedTuple):
    number: int
    """The event's place in the log, from 1."""
    state: State


class History:
    """The events that stand, and those that can be redone."""

    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.length = 0

    @property
    def state(self) -> State:
        return self.done[-1].state if self.done else State()

    def add(self, kind: Kind, changes: Changes | None) -> None:
        if kind == "act":
            self.done.append(Step(self.length + 1, self.state.after(changes)))
            self.undone.clear()
        else:
            source, target = (
                (self.done, self.undone) if kind == "undo" else (self.undone, self.done)
            )
            if not source:
                raise InputError(f"There is nothing to {kind}.")
            target.append(source.pop())
        self.length += 1
