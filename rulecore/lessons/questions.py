"""One question, and the marking of an answer to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rulecore.dice import Rolled
from rulecore.errors import InputError, quoted
from rulecore.rule import Rule
from rulecore.text import tidy

CHANCE_TOLERANCE = Fraction(1, 200)
"""A chance is right if it is given to the nearest percent."""

_TYPED = re.compile(
    r"(?:[a-z]+ )?\$?(?P<number>[+-]? ?(?:\d{1,3}(?:,\d{3}){1,3}|\d{0,9}\.?\d{1,9}))"
    r"(?: ?(?:/|in|out of) ?(?P<whole>[1-9]\d{0,8}))?"
    r" ?(?P<unit>%|\+|d6|[a-z ]*)\.?"
)
_SIGN_WORDS = re.compile(r"^(?:minus|negative) ")


def read_number(typed: str, *, chance: bool = False) -> Fraction:
    """The number in an answer such as “25”, “25 sticks”, “43d”, “$58,000” or “45%”.

    A chance may also be “45”, “0.45”, “9/20” or “9 in 20”.
    """
    match = _TYPED.fullmatch(_SIGN_WORDS.sub("-", tidy(typed).lower()))
    if not match:
        problem = f"{quoted(typed)} is not one number." if typed.strip() else "The box is empty."
        raise InputError(f"{problem} Answer in digits, such as {'45%' if chance else '12'}.")
    number = Fraction(re.sub("[ ,]", "", match["number"]))
    if match["whole"]:
        return number / int(match["whole"])
    in_percent = match["unit"] or number >= 1
    return number / 100 if chance and in_percent else number


class Mark(NamedTuple):
    given: str
    right: bool
    slip: str | None
    """The known mistake that leads to this answer, if there is one."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """A question whose answer is one of its `options`."""

    rule: Rule
    prompt: str
    solution: str
    """The right answer, as it is shown."""
    working: tuple[str, ...]
    hints: tuple[str, ...]
    options: tuple[str, ...] = ()
    slips: Mapping[str, str] = field(default_factory=dict)
    """Wrong answers, each with the mistake that leads to it."""
    rolls: tuple[Rolled, ...] = ()
    """The dice to read."""

    def mark(self, given: str) -> Mark:
        """Raises `InputError` if what is given is no answer at all."""
        if given not in self.options:
            raise InputError("Pick one of the answers.")
        return Mark(given, given == self.solution, self.slips.get(given))


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(Question):
    """A question whose answer is typed."""

    number: Fraction
    chance: bool

    def mark(self, given: str) -> Mark:
        typed = read_number(given, chance=self.chance)
        slips = (
            slip
            for wrong, slip in self.slips.items()
            if agree(typed, read_number(wrong, chance=self.chance), self.chance)
        )
        right = agree(typed, self.number, self.chance)
        return Mark(tidy(given), right, None if right else next(slips, None))


def agree(one: Fraction, other: Fraction, chance: bool) -> bool:
    return abs(one - other) <= (CHANCE_TOLERANCE if chance else 0)
