"""Something that a person is about to do: what it asks of them, its odds, and its event."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from rulecore.rule import Result
from rulecore.table.events import Changes, Entry, Texts
from rulecore.table.questions import Questions


@dataclass(frozen=True)
class Task:
    """What a page asks for. It is checked against the role and the state every time it is used.

    It names a `rule`, or a `request`, or a `scene` with a `piece` and a `move`. With no move the
    piece is edited, and with `add` in place of a piece a new one of that kind is made.
    """

    rule: str = ""
    request: str = ""
    scene: str = ""
    piece: str = ""
    move: str = ""
    add: str = ""
    character: str = ""
    typed: Texts = field(default_factory=dict)
    """Only the inputs that the person has changed. The rest follow the sheet and the table."""
    secret: bool | None = None
    """None leaves it to the rule."""
    standing: bool = True

    def typing(self, typed: Texts) -> "Task":
        return replace(self, typed=self.typed | typed)


class Alternative(NamedTuple):
    label: str
    typed: Texts
    figures: str
    chosen: bool


class Preview(NamedTuple):
    """A card as its reader may see it."""

    title: str
    questions: Questions
    values: Texts
    character: str = ""
    picks_character: bool = False
    rule: str = ""
    """The rule that it rolls, if it rolls one."""
    secret: bool = False
    standing: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    odds: Result | None = None
    """None where they would give a hidden number away."""
    working: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    problem: str = ""
    wrong: str | None = None
    """The input that the problem is with."""


class Done(NamedTuple):
    summary: str
    changes: Changes | None = None
    entries: Sequence[Entry] = ()


class Card(ABC):
    @abstractmethod
    def preview(self) -> Preview:
        """What to show before it is done."""

    @abstractmethod
    def carry_out(self, random: Random, entered: Sequence[str] | None) -> Done:
        """Do it, with physical dice if any were `entered`. Raises `RollNeededError` for more."""
