"""Numbered dice, and the notation for them: 3d6, 9d+1, 5d×3, D100."""

import re
from dataclasses import dataclass
from random import Random
from typing import Self

from rulecore.dice.distribution import Distribution, sum_of_dice
from rulecore.dice.throw import Throw
from rulecore.errors import InputError, quoted
from rulecore.text import signed, tidy

MAX_DICE = 1000
MAX_FACES = 10_000
"""The most faces, dice times sides, in one expression."""

_FACES_SHOWN = 12
_NOTATION = re.compile(
    r"(?P<count>\d{1,9})? ?d ?(?P<sides>\d{1,9}|%)?"
    r"(?: ?[x×*] ?(?P<times>\d{1,6}))?"
    r"(?: ?(?P<sign>[+-]) ?(?P<plus>\d{1,6}))?"
)


@dataclass(frozen=True)
class Expression(Throw[int]):
    """The total of some like dice, multiplied and then added to."""

    count: int = 1
    sides: int = 6
    times: int = 1
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read dice notation. Dice are six-sided unless it says otherwise."""
        match = _NOTATION.fullmatch(tidy(text).lower())
        if not match:
            raise InputError(f"{quoted(text)} is not dice notation such as 3d6, 9d+1 or 5d×3.")
        count = int(match["count"] or 1)
        sides = 100 if match["sides"] == "%" else int(match["sides"] or 6)
        times = int(match["times"] or 1)
        if not 1 <= count <= MAX_DICE:
            raise InputError(f"Roll from 1 to {MAX_DICE:,} dice, not {count:,}.")
        if sides < 2 or times < 1:
            raise InputError("Dice have 2 sides or more, and a multiplier is 1 or more.")
        if count * sides > MAX_FACES:
            raise InputError(f"Dice times sides may be {MAX_FACES:,} at most.")
        return cls(count, sides, times, int(match["sign"] + match["plus"]) if match["plus"] else 0)

    def __str__(self) -> str:
        times = f"×{self.times}" if self.times != 1 else ""
        return f"{self.count}d{self.sides}{times}{signed(self.plus) if self.plus else ''}"

    @property
    def minimum(self) -> int:
        return self._total(self.count)

    @property
    def maximum(self) -> int:
        return self._total(self.count * self.sides)

    def distribution(self) -> Distribution[int]:
        return sum_of_dice(self.count, self.sides).map(self._total)

    def random_entry(self, random: Random) -> str:
        faces = random.choices(range(1, self.sides + 1), k=self.count)
        return "+".join(map(str, faces)) if self.count <= _FACES_SHOWN else str(sum(faces))

    def value(self, entry: str) -> int:
        return self._total(sum(self._numbers(entry)))

    def hint(self) -> str:
        faces = f", or all {self.count} faces joined by +" if self.count > 1 else ""
        return f"Give a total from {self.count} to {self.count * self.sides}{faces}."

    def show(self, entry: str) -> str:
        numbers, total = self._numbers(entry), self.value(entry)
        return str(total) if numbers == [total] else f"{total} ({' + '.join(map(str, numbers))})"

    def _total(self, pips: int) -> int:
        return pips * self.times + self.plus

    def _numbers(self, entry: str) -> list[int]:
        """An entry is every face, or the sum of the faces."""
        words = re.split(r" ?[,+] ?| ", tidy(entry))
        if self.sides == 100:  # Percentile dice show 100 as two noughts.
            words = ["100" if word in ("00", "000") else word for word in words]
        if all(word.isdecimal() and len(word) <= 9 for word in words):
            numbers = [int(word) for word in words]
            if len(numbers) == self.count and all(1 <= face <= self.sides for face in numbers):
                return numbers
            if len(numbers) == 1 and self.count <= numbers[0] <= self.count * self.sides:
                return numbers
        dice = f"{self.count}d{self.sides}"
        raise InputError(f"{dice} cannot show {quoted(entry)}. {self.hint()}", "dice")


D6 = Expression(1)
TWO_D6 = Expression(2)
THREE_D6 = Expression(3)
D100 = Expression(1, 100)
