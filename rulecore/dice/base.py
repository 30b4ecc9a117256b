"""What a rule may ask of its dice, whatever kind they are."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from rulecore.dice.distribution import Distribution
from rulecore.dice.throw import Throw

T = TypeVar("T")
Rival = TypeVar("Rival")
Judged = TypeVar("Judged")


class Note(NamedTuple):
    """One line of the working."""

    text: str
    rival: bool = False
    """Whether it gives away a number of the opposition's."""


def never(_state: object) -> bool:
    return False


class Dice(ABC):
    """The source of a rule's rolls, and the place where it writes its working.

    A rule must depend only on its inputs and on what the dice return: for exact odds it is run
    again for every branch.
    """

    def __init__(self, house: frozenset[str] = frozenset()) -> None:
        self.house = house
        """The house-rule switches that are on."""

    @abstractmethod
    def note(self, text: str, *, rival: bool = False) -> None:
        """Add a line to the working."""

    @abstractmethod
    def roll(self, label: str, throw: Throw[T], *, rival: bool = False) -> T:
        """Make one throw. `rival` marks it as the opposition's."""

    @abstractmethod
    def aftermath(self, label: str, throw: Throw[object]) -> None:
        """Make a throw that only adds detail, such as an injury, and changes no odds."""

    def oppose(
        self,
        label: str,
        throw: Throw[T],
        rival_label: str,
        rival_throw: Throw[Rival],
        judge: Callable[[T, Rival], Judged],
    ) -> Judged:
        """Make two throws against each other. Odds branch only on what `judge` returns."""
        return judge(self.roll(label, throw), self.roll(rival_label, rival_throw, rival=True))

    def repeat(
        self,
        step: Callable[["Dice", T], T],
        state: T,
        times: int,
        until: Callable[[T], bool] = never,
    ) -> T:
        """Apply `step` to a hashable state `times` times, or `until` the state is final.

        Odds merge equal states, so the cost follows the number of states, not of histories.
        """
        for _ in range(times):
            if until(state):
                break
            state = step(self, state)
        return state

    def as_one(
        self, play: Callable[["Dice"], T], odds: Callable[[], Distribution[T]] | None = None
    ) -> T:
        """Play several rolls. Odds branch only on what `play` returns.

        Where walking the branches of `play` is too slow, `odds` gives their distribution instead.
        """
        return play(self)
