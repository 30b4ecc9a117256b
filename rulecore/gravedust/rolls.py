"""The D100 roll that Gravedust uses for everything, and the inputs that its rules share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, TypeVar

from rulecore.dice import D100, Dice
from rulecore.rule import Input, Modifier, Ruling, described

T = TypeVar("T")

MEETING_THE_TARGET = Ruling(
    "Does a total equal to the target succeed?",
    "Yes. When a spotter and a sapper tie, the trap is seen.",
    "The source sets one number against another and never mentions ties.",
)
LOST_GEAR_LIST = Ruling(
    "What are the explosives' ratings?",
    "You supply them. Every Handling Difficulty, damage and durability shown here is an example.",
    "The source links to a gear list that is lost.",
)

MAX_RATING = 1000


def skill(name: str, example: int = 30, **details: Any) -> Input:
    """A number from the roller's sheet."""
    return replace(Input(name, 0, 200, example, step=5, sheet=(name,)), **details)


def rating(label: str, example: int, **details: Any) -> Input:
    """A number from the lost gear list."""
    declared = Input(label, 0, MAX_RATING, example, step=5, unofficial=True)
    return replace(declared, rulings=(LOST_GEAR_LIST, *details.pop("rulings", ())), **details)


Handling = Annotated[int, rating("Handling Difficulty", 50)]
Damage = Annotated[int, rating("Explosive's damage", 20)]


class Roll(NamedTuple):
    """D100 plus some bonuses, against a target."""

    label: str
    bonuses: tuple[Modifier, ...]
    target: int
    hidden: bool = False
    """Whether the target is the game master's to know."""

    @property
    def needed(self) -> int:
        """The least that the die must show."""
        return self.target - sum(bonus.value for bonus in self.bonuses)

    def judged(self, dice: Dice, judge: Callable[..., T], *args: object) -> T:
        """Roll, and return `judge(margin, *args)`. A margin of zero or more is a success."""
        goal = f"roll {self.needed} or more"
        if not D100.minimum < self.needed <= D100.maximum:
            goal = "any roll succeeds" if self.needed <= D100.minimum else "no roll is enough"
        bonuses = described("D100", self.bonuses)
        dice.note(f"{bonuses}, against {self.target}: {goal}", rival=self.hidden)
        return dice.roll(self.label, D100.read(_by_margin, self.needed, judge, args))


def _by_margin(face: int, needed: int, judge: Callable[..., T], args: tuple[object, ...]) -> T:
    return judge(face - needed, *args)


def succeeds(margin: int) -> bool:
    return margin >= 0
