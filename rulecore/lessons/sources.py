"""The five sources, each of which has a path of lessons, a mission and a crib sheet."""

from typing import Self

from rulecore.errors import unknown
from rulecore.rule import Choice

_GURPS_BASICS = "basics/rolling-in-gurps"


class Source(Choice):
    DESTRUCTION = "Destruction", "GURPS Action", "gurps", _GURPS_BASICS
    SECURITY = "Providing Security", "GURPS Action", "gurps", _GURPS_BASICS
    GRAVEDUST = "Sapping", "Gravedust", "gravedust", None
    EMBERS = "Explosives", "Embers of the Imperium", "embers", "basics/genesys-dice"
    EPIC = "Building demolition", "Epic 40,000", "epic", None

    def __init__(self, label: str, game: str, colour: str, basics: str | None) -> None:
        self.title = f"{game}: {label}"
        self.colour = colour
        self.basics = basics
        """The chapter on its game's dice, if that is outside its own part of the book."""

    @property
    def pitch(self) -> str:
        """What it is about, for someone who knows none of the games."""
        return _PITCHES[self]

    @classmethod
    def named(cls, key: str) -> Self:
        """Raises `InputError`, with the nearest name, if there is no such source."""
        by_key = {source.key: source for source in cls}
        if key not in by_key:
            raise unknown("source", key, by_key)
        return by_key[key]


_PITCHES = {
    Source.DESTRUCTION: "Blow a door like an action hero, with three ordinary dice. Start here if "
    "you have never played.",
    Source.SECURITY: "Be the guard for once: spot the intruder, and beat the bomb's clock.",
    Source.GRAVEDUST: "Blast your way through an airship, on one roll out of a hundred.",
    Source.EMBERS: "Sabotage among the stars, with dice that show symbols and not numbers.",
    Source.EPIC: "Command an army, and bring down a city block.",
}
