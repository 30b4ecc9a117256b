"""What the book does where a source is silent or contradicts itself."""

from dataclasses import dataclass
from typing import NamedTuple

from rulecore.dice import Dice


class Switch(NamedTuple):
    """A house rule that reverses a ruling. Rules that it touches take it as a yes-or-no input."""

    name: str
    label: str


@dataclass(frozen=True)
class Ruling:
    """One open question, the book's answer, and why."""

    question: str
    decision: str
    reason: str
    switch: Switch | None = None

    def switched(self, dice: Dice) -> bool:
        """Whether this game is played with the house rule instead."""
        return self.switch is not None and self.switch.name in dice.house
