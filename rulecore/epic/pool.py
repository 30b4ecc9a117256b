"""A handful of D6, each of which hits or misses."""

import re
from dataclasses import dataclass
from math import comb
from random import Random

from rulecore.dice import Dice, Distribution, Throw
from rulecore.errors import InputError, quoted
from rulecore.text import tidy

SIDES = 6


@dataclass(frozen=True)
class Pool(Throw[int]):
    """How many of `count` dice show `score` or more."""

    count: int
    score: int

    def __str__(self) -> str:
        return f"{self.count}d6 for {self._wanted}"

    def distribution(self) -> Distribution[int]:
        miss = self.score - 1
        ways = {
            hits: comb(self.count, hits) * (SIDES - miss) ** hits * miss ** (self.count - hits)
            for hits in range(self.count + 1)
        }
        return Distribution({hits: each for hits, each in ways.items() if each})

    def random_entry(self, random: Random) -> str:
        return "+".join(map(str, random.choices(range(1, SIDES + 1), k=self.count)))

    def value(self, entry: str) -> int:
        numbers = self._numbers(entry)
        if len(numbers) == self.count:
            return sum(face >= self.score for face in numbers)
        return numbers[0]

    def hint(self) -> str:
        if self.count == 1:
            return "Give the face, from 1 to 6."
        return f"Say how many show {self._wanted}, or give all {self.count} faces joined by +."

    def show(self, entry: str) -> str:
        numbers = self._numbers(entry)
        if self.count == 1:
            return f"{numbers[0]}, needing {self._wanted}"
        faces = f" ({', '.join(map(str, numbers))})" if len(numbers) > 1 else ""
        return f"{self._wanted} on {self.value(entry) or 'none'} of {self.count} dice{faces}"

    @property
    def _wanted(self) -> str:
        return "a 6" if self.score == SIDES else f"{self.score}+"

    def _numbers(self, entry: str) -> list[int]:
        """An entry is every face or, for several dice, the number that hit."""
        words = re.split(r" ?[,+] ?| ", tidy(entry))
        if all(word.isdecimal() and len(word) <= 3 for word in words):
            numbers = [int(word) for word in words]
            if len(numbers) == self.count:
                if all(1 <= face <= SIDES for face in numbers):
                    return numbers
            elif len(numbers) == 1 and numbers[0] <= self.count:
                return numbers
        raise InputError(f"{self.count}d6 cannot show {quoted(entry)}. {self.hint()}", "dice")


def count_hits(dice: Dice, label: str, count: int, score: int) -> int:
    """Roll `count` dice, if there are any, and count those that reach `score`."""
    return dice.roll(label, Pool(count, score)) if count else 0


def any_hit(dice: Dice, label: str, count: int, score: int) -> bool:
    """Like `count_hits`, where one hit is as good as several."""
    return count > 0 and dice.roll(label, Pool(count, score).read(bool))
