"""The vocabulary in which a rule says what happened.

A rule returns an `Outcome`, or a `NamedTuple` of values with, if it rolls dice, an `outcome` field.
"""

from enum import Enum, IntEnum
from fractions import Fraction
from typing import Annotated, NamedTuple


class Tone(IntEnum):
    """How welcome an outcome is to whoever rolls. It sets colour, and what counts as success."""

    BEST = 0
    GOOD = 1
    MIXED = 2
    POOR = 3
    BAD = 4
    WORST = 5


class Outcome(Enum):
    """Members are `NAME = Tone.GOOD, "a clause that says what happens"`, best first."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and odds hash outcomes often.

    def __init__(self, tone: Tone, phrase: str) -> None:
        self.tone = tone
        self.phrase = phrase
        self.key = self._name_.lower()
        self.succeeded = tone <= Tone.GOOD


class Averaged(Enum):
    """Marks a field whose value in the odds is its average over all branches."""

    CHANCE = "chance"
    MEAN = "mean"


Chance = Annotated[bool | Fraction, Averaged.CHANCE]
"""A flag in one play; in the odds, the chance that it is set."""

Mean = Annotated[int, Averaged.MEAN]
"""An amount in one play; in the odds, its mean."""


class Option(NamedTuple):
    """One of the choices that a rule sets side by side, in a field called `options`."""

    label: str
    odds: tuple[tuple[Outcome, Fraction], ...]
    facts: tuple[tuple[str, str], ...] = ()
    """Other things to weigh, as heading and text: `("Time", "5 min")`."""
    chosen: bool = False

    @property
    def success(self) -> Fraction:
        return sum((chance for outcome, chance in self.odds if outcome.succeeded), Fraction(0))
