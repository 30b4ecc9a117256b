"""Lessons: an idea, a prediction, and then the dice."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate
from random import Random
from typing import Any, Literal

from rulecore.dice import RandomDice
from rulecore.lessons.cases import SUCCESS, Case, happened, named
from rulecore.lessons.records import Record, load
from rulecore.lessons.sources import Source
from rulecore.lessons.wording import definitions, fill
from rulecore.rule.results import outcome_of

THOUSAND = 1000


@dataclass(frozen=True, kw_only=True)
class Screen(Record):
    """One idea."""

    text: str
    case: str = ""
    show: Literal["", "dice", "pool", "bands", "picture"] = ""
    """What of that case to draw under the text."""
    roll: str = ""
    """For `dice`, the roll to draw. Without it, the learner rolls."""


@dataclass(frozen=True, kw_only=True)
class Pick(Record):
    """An answer to “which is greatest?”: one case's chance, or its gain on another's."""

    label: str
    case: str
    less: str = ""


@dataclass(frozen=True, kw_only=True)
class Lesson(Record):
    title: str
    screens: tuple[Screen, ...]
    question: str
    moral: str
    exercise: str
    cases: Mapping[str, Case]
    """What is rolled. Without `picks`, the learner guesses at the last of them."""
    examples: Mapping[str, Case] = field(default_factory=dict)
    """Other cases for the screens to quote or draw."""
    watch: str = SUCCESS
    """The outcome or value that the question is about."""
    counted: str = "succeeded"
    """The watched outcome, as the tally words it."""
    picks: tuple[Pick, ...] = ()
    most: int = 100
    """The top of the scale for a guess."""

    @cached_property
    def all_cases(self) -> dict[str, Case]:
        return {**self.examples, **self.cases}

    @property
    def subject(self) -> Case:
        return list(self.cases.values())[-1]

    @property
    def has_dice(self) -> bool:
        return self.subject.is_chance(self.watch)

    @property
    def truth(self) -> Fraction:
        """What a perfect guess would be, on the guess's scale."""
        return self.subject.amount(self.watch) * (100 if self.has_dice else 1)

    @property
    def best_pick(self) -> Pick:
        def size(pick: Pick) -> Fraction:
            less = self.cases[pick.less].amount(self.watch) if pick.less else 0
            return self.cases[pick.case].amount(self.watch) - less

        return max(self.picks, key=size)

    def say(self, template: str) -> str:
        return fill(template, named(self.all_cases))

    def words(self) -> Iterator[str]:
        """The sentences in which this lesson explains a word."""
        for screen in self.screens:
            yield from definitions(self.say(screen.text))


@cache
def path(source: Source) -> dict[str, Lesson]:
    """A source's lessons in order, by name."""
    return load(dict[str, Lesson], "paths", source.key)


class Tally:
    """A thousand plays of a case."""

    def __init__(self, case: Case, watch: str, random: Random) -> None:
        play = case.result.rule.bound(case.result.inputs)
        returns = [play(RandomDice(random)) for _ in range(THOUSAND)]
        self.case = case
        self.exact = case.amount(watch)
        self.running = list(accumulate(int(happened(watch, each)) for each in returns))
        """How often the watched outcome had come up, after each play."""
        self._outcomes = list(map(outcome_of, returns))

    def share(self, plays: int = THOUSAND) -> float:
        return self.running[plays - 1] / plays

    def counts(self, plays: int = THOUSAND) -> Counter[Any]:
        return Counter(self._outcomes[:plays])
