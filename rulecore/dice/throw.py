"""A handful of dice, thrown together."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Generic, TypeVar, TypeVarTuple

from rulecore.dice.distribution import Distribution

T_co = TypeVar("T_co", covariant=True)
Read = TypeVar("Read")
Args = TypeVarTuple("Args")


class Throw(ABC, Generic[T_co]):
    """Dice that can be counted, rolled, or typed in. Subclasses are hashable values.

    A roll travels as an *entry*: the text that a person would type for it. Random rolls are
    entries too, so that any play can be stored and shown in one form.
    """

    @abstractmethod
    def __str__(self) -> str:
        """The dice to pick up, such as “3d6”."""

    @abstractmethod
    def distribution(self) -> Distribution[T_co]:
        """Every value that the throw can show."""

    @abstractmethod
    def random_entry(self, random: Random) -> str:
        """One roll of the dice."""

    @abstractmethod
    def value(self, entry: str) -> T_co:
        """What an entry comes to. Raises `InputError` if these dice cannot show it."""

    @abstractmethod
    def hint(self) -> str:
        """What to type, for someone who has rolled these dice by hand."""

    def symbols(self) -> tuple[str, ...]:
        """The words that an entry is made of, if the dice show symbols rather than numbers."""
        return ()

    def show(self, entry: str) -> str:
        """An entry as the working prints it."""
        return entry

    def read(self, reader: Callable[[T_co, *Args], Read], *args: *Args) -> "Throw[Read]":
        """The same dice, read as `reader(value, *args)`.

        Odds branch once for each distinct reading, so read no more than the rule tells apart.
        With a module-level `reader`, the readings are worked out once and remembered.
        """
        return Reading(self, reader, args)


@dataclass(frozen=True)
class Reading(Throw[T_co]):
    """A throw, and what a rule makes of it."""

    throw: Throw[Any]
    reader: Callable[..., T_co]
    args: tuple[Any, ...]

    def __str__(self) -> str:
        return str(self.throw)

    def distribution(self) -> Distribution[T_co]:
        return remembered(self.throw).map(lambda value: self.reader(value, *self.args))

    def random_entry(self, random: Random) -> str:
        return self.throw.random_entry(random)

    def value(self, entry: str) -> T_co:
        return self.reader(self.throw.value(entry), *self.args)

    def hint(self) -> str:
        return self.throw.hint()

    def symbols(self) -> tuple[str, ...]:
        return self.throw.symbols()

    def show(self, entry: str) -> str:
        return self.throw.show(entry)


@lru_cache(maxsize=512)
def remembered(throw: Throw[Any]) -> Distribution[Any]:
    """A throw's distribution, worked out once."""
    return throw.distribution()
