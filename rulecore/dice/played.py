"""Dice that play a rule once: the book's own, or the ones on the table."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple, TypeVar

from rulecore.dice.base import Dice, Note
from rulecore.dice.throw import Throw
from rulecore.errors import InputError, quoted

T = TypeVar("T")


class Rolled(NamedTuple):
    """A throw that was made."""

    label: str
    throw: Throw[object]
    entry: str
    rival: bool


class RollNeededError(InputError):
    """The entries ran out. Ask for this throw, then play again with one entry more."""

    def __init__(self, label: str, throw: Throw[object], working: Iterable[Note]) -> None:
        super().__init__(f"Another roll is needed: {throw} for {label}.", "dice")
        self.label = label
        self.throw = throw
        self.working = tuple(working)


class PlayedDice(Dice):
    """Keeps the working and the rolls of one play, in order."""

    def __init__(self, random: Random, house: frozenset[str]) -> None:
        super().__init__(house)
        self.random = random
        self.working: list[Note] = []
        self.rolls: list[Rolled] = []

    def note(self, text: str, *, rival: bool = False) -> None:
        self.working.append(Note(text, rival))

    def roll(self, label: str, throw: Throw[T], *, rival: bool = False) -> T:
        return self._record(label, throw, self._entry(label, throw, rival), rival)

    def aftermath(self, label: str, throw: Throw[object]) -> None:
        self._record(label, throw, throw.random_entry(self.random), False)

    @abstractmethod
    def _entry(self, label: str, throw: Throw[object], rival: bool) -> str:
        """What the dice show for this throw."""

    def _record(self, label: str, throw: Throw[T], entry: str, rival: bool) -> T:
        value = throw.value(entry)
        self.rolls.append(Rolled(label, throw, entry, rival))
        self.note(f"{label}: rolled {throw.show(entry)}", rival=rival)
        return value


class RandomDice(PlayedDice):
    """The book rolls everything."""

    def __init__(self, random: Random | None = None, house: frozenset[str] = frozenset()) -> None:
        super().__init__(random or Random(), house)

    def _entry(self, label: str, throw: Throw[object], rival: bool) -> str:
        return throw.random_entry(self.random)


class EnteredDice(PlayedDice):
    """Physical dice, one entry for each throw.

    The book rolls an aftermath that has no entry and, with `roll_rivals`, the opposition's dice.
    """

    def __init__(
        self,
        entries: Iterable[str],
        random: Random | None = None,
        house: frozenset[str] = frozenset(),
        *,
        roll_rivals: bool = False,
    ) -> None:
        super().__init__(random or Random(), house)
        self._entries = deque(entries)
        self._roll_rivals = roll_rivals

    def aftermath(self, label: str, throw: Throw[object]) -> None:
        if self._entries:
            self.roll(label, throw)
        else:
            super().aftermath(label, throw)

    def check_all_used(self) -> None:
        """Refuse entries that the rule never asked for: one of them was probably meant."""
        if self._entries:
            raise InputError(
                f"The rule has no roll for {quoted(' '.join(self._entries))}. "
                "Give one entry for each roll, and join the faces of one roll with +.",
                "dice",
            )

    def _entry(self, label: str, throw: Throw[object], rival: bool) -> str:
        if rival and self._roll_rivals:
            return throw.random_entry(self.random)
        if not self._entries:
            raise RollNeededError(label, throw, self.working)
        return self._entries.popleft()
