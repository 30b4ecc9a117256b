"""A pool of Genesys dice: building it, rolling it and typing it in."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from rulecore.dice import Distribution, Throw
from rulecore.errors import InputError
from rulecore.genesys.faces import Die
from rulecore.genesys.odds import EVERYTHING, Focus, tally_odds
from rulecore.genesys.symbols import BLANK, HOW_TO_TYPE, Symbols, Tally

# Each side of a pool: its rare symbol, the die that has it, and its two common symbols.
_SIDES = (
    ("triumph", Die.PROFICIENCY, "success", "advantage"),
    ("despair", Die.CHALLENGE, "failure", "threat"),
)


@dataclass(frozen=True)
class Pool(Throw[Tally]):
    """How many of each die there are."""

    ability: int = 0
    proficiency: int = 0
    boost: int = 0
    difficulty: int = 0
    challenge: int = 0
    setback: int = 0
    focus: Focus = EVERYTHING

    @classmethod
    def for_check(
        cls,
        characteristic: int,
        ranks: int,
        difficulty: int,
        *,
        upgrades: int = 0,
        ability_upgrades: int = 0,
        boost: int = 0,
        setback: int = 0,
    ) -> Self:
        """The pool of a skill check. `upgrades` are to its difficulty."""
        fewer, more = sorted((characteristic, ranks))
        return cls(
            *upgraded(more, fewer + ability_upgrades),
            boost,
            *upgraded(difficulty, upgrades),
            setback,
        )

    def watching(self, focus: Focus) -> Self:
        """The same dice, for a rule that tells only so much apart. Its odds come much faster."""
        return replace(self, focus=focus)

    @property
    def counts(self) -> dict[Die, int]:
        """The kinds of die that are in the pool, with how many."""
        return {die: count for die in Die if (count := getattr(self, die.key))}

    @property
    def dice(self) -> list[Die]:
        return [die for die, count in self.counts.items() for _ in range(count)]

    def __str__(self) -> str:
        return ", ".join(f"{count} {die.label}" for die, count in self.counts.items()) or "no dice"

    def distribution(self) -> Distribution[Tally]:
        return tally_odds(self.dice, self.focus)

    def random_entry(self, random: Random) -> str:
        return "+".join(random.choice(die.entries) for die in self.dice) or BLANK

    def value(self, entry: str) -> Tally:
        showing = Symbols.parse(entry)
        self._check_possible(showing)
        return self.focus.narrow(showing.tally)

    def hint(self) -> str:
        return HOW_TO_TYPE

    def symbols(self) -> tuple[str, ...]:
        possible = (name for name in Symbols._fields if _most(self.counts, name))
        return (*possible, BLANK)

    def show(self, entry: str) -> str:
        showing = Symbols.parse(entry)
        net = showing.cancelled
        if net == showing:
            return str(showing)
        return f"{showing} (net: {net if any(net) else 'nothing'})"

    def faces(self, entry: str) -> list[tuple[Die, Symbols]] | None:
        """Each die with its face, if the entry gives them one by one, as the book's rolls do."""
        dice, parts = self.dice, entry.split("+")
        if len(parts) == len(dice) and all(
            p in d.entries for d, p in zip(dice, parts, strict=True)
        ):
            return list(zip(dice, map(Symbols.parse, parts), strict=True))
        return None

    def _check_possible(self, showing: Symbols) -> None:
        counts, shown = self.counts, showing._asdict()
        for rare, bearer, first, second in _SIDES:
            # A Triumph or Despair takes a whole face. On the other dice, any mix of two symbols
            # can come up so long as there is room for each alone and for both together.
            others = counts | {bearer: counts.get(bearer, 0) - shown[rare]}
            beside = f" beside {shown[rare]} {rare.title()}" if shown[rare] else ""
            for dice, names, condition in (
                (counts, [rare], f", as it is only on {bearer.label} dice"),
                (others, [first], beside),
                (others, [second], beside),
                (others, [first, second], f" together{beside}"),
            ):
                most, given = _most(dice, *names), sum(shown[name] for name in names)
                if given > most:
                    limit = f"at most {most}" if most else "no"
                    what = f"{limit} {' and '.join(map(str.title, names))}{condition}"
                    message = f"This pool ({self}) can show {what}. You gave {given}."
                    raise InputError(message, "dice")


def upgraded(plain: int, times: int) -> tuple[int, int]:
    """The plain and the better dice that come of upgrading `plain` dice this many times.

    With no plain die left, an upgrade adds one, and the next upgrade improves it.
    """
    if times <= plain:
        return plain - times, times
    pairs, odd = divmod(times - plain, 2)
    return odd, plain + pairs


def _most(dice: dict[Die, int], *names: str) -> int:
    """The most of these symbols, taken together, that the dice can show."""
    return sum(
        count * max(sum(getattr(face, name) for name in names) for face in die.faces)
        for die, count in dice.items()
    )
