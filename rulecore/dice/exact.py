"""Dice that take every branch in turn, and so give exact odds."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from math import lcm
from typing import Any, TypeVar

from rulecore.dice.base import Dice, Note, never
from rulecore.dice.distribution import Distribution
from rulecore.dice.throw import Throw, remembered

T = TypeVar("T")
Rival = TypeVar("Rival")
Judged = TypeVar("Judged")


class _Fork:
    """A point where the dice decide, and the branch that the present run takes there."""

    __slots__ = ("_branches", "_ways_before", "total", "value", "ways")

    def __init__(self, branches: Distribution[Any], ways_before: int, total_before: int) -> None:
        self._branches = iter(branches.weights.items())
        self._ways_before = ways_before
        self.total = total_before * branches.total
        self.advance()

    def advance(self) -> bool:
        """Take the next branch, if one is left."""
        for value, weight in self._branches:
            self.value, self.ways = value, self._ways_before * weight
            return True
        return False


class ExactDice(Dice):
    """Runs a rule once for each branch, depth first."""

    def __init__(self, house: frozenset[str] = frozenset()) -> None:
        super().__init__(house)
        self._notes: dict[tuple[str, bool], None] = {}
        self._path: list[_Fork] = []
        self._depth = 0

    @property
    def working(self) -> tuple[Note, ...]:
        """The notes of all branches, each once."""
        return tuple(Note(*note) for note in self._notes)

    def odds(self, play: Callable[[Dice], T]) -> Distribution[T]:
        """The distribution of what `play` returns."""
        outer = self._path, self._depth
        path = self._path = []
        ways_by_total: defaultdict[int, dict[T, int]] = defaultdict(dict)
        while True:
            self._depth = 0
            result = play(self)
            ways, total = self._reach()
            tally = ways_by_total[total]
            tally[result] = tally.get(result, 0) + ways
            while path and not path[-1].advance():
                path.pop()
            if not path:
                break
        self._path, self._depth = outer
        return _on_one_denominator(ways_by_total)

    def note(self, text: str, *, rival: bool = False) -> None:
        self._notes[text, rival] = None

    def roll(self, label: str, throw: Throw[T], *, rival: bool = False) -> T:
        value: T = self._choose(lambda: remembered(throw))
        return value

    def aftermath(self, label: str, throw: Throw[object]) -> None:
        self.note(f"{label}: {throw}")

    def oppose(
        self,
        label: str,
        throw: Throw[T],
        rival_label: str,
        rival_throw: Throw[Rival],
        judge: Callable[[T, Rival], Judged],
    ) -> Judged:
        verdict: Judged = self._choose(lambda: _opposed(throw, rival_throw, judge))
        return verdict

    def repeat(
        self,
        step: Callable[[Dice, T], T],
        state: T,
        times: int,
        until: Callable[[T], bool] = never,
    ) -> T:
        def final_states() -> Distribution[T]:
            @cache
            def follow(present: T) -> Distribution[T]:
                if until(present):
                    return Distribution({present: 1})
                return self.odds(lambda dice: step(dice, present))

            states = Distribution({state: 1})
            for _ in range(times):
                states = states.then(follow)
            return states

        return self._choose(final_states)

    def as_one(
        self, play: Callable[[Dice], T], odds: Callable[[], Distribution[T]] | None = None
    ) -> T:
        return self._choose(odds or (lambda: self.odds(play)))

    def _reach(self) -> tuple[int, int]:
        """The chance of the present path, as ways and total."""
        return (self._path[-1].ways, self._path[-1].total) if self._path else (1, 1)

    def _choose(self, branches: Callable[[], Distribution[T]]) -> T:
        if self._depth == len(self._path):
            self._path.append(_Fork(branches(), *self._reach()))
        value: T = self._path[self._depth].value
        self._depth += 1
        return value


def exact_odds(play: Callable[[Dice], T], house: frozenset[str] = frozenset()) -> Distribution[T]:
    """The distribution of what `play` returns, under the given house rules."""
    return ExactDice(house).odds(play)


@lru_cache(maxsize=1024)
def _opposed(throw: Throw[Any], rival: Throw[Any], judge: Callable[..., Any]) -> Distribution[Any]:
    return remembered(throw).combine(remembered(rival), judge)


def _on_one_denominator(ways_by_total: dict[int, dict[T, int]]) -> Distribution[T]:
    if len(ways_by_total) == 1:
        return Distribution(*ways_by_total.values())
    common = lcm(*ways_by_total)
    merged: defaultdict[T, int] = defaultdict(int)
    for total, tally in ways_by_total.items():
        for result, ways in tally.items():
            merged[result] += ways * (common // total)
    return Distribution(dict(merged))
