"""The exact odds of a pool.

The ways to reach each (net Advantage, net Success) form a grid, which is kept in one big integer:
a row for each Advantage and a fixed number of bytes for each cell. Adding a die is then a few
shifts and additions of that integer, and Python's arithmetic does the loops.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from rulecore.dice import Distribution
from rulecore.genesys.faces import Die
from rulecore.genesys.symbols import Tally

_NO_CAP = 1000
_Flags = tuple[bool, bool]
"""Whether a Triumph has come up, and whether a Despair has. Each pair has a grid of its own."""


class Focus(NamedTuple):
    """What a rule tells apart besides Success. Counts above these read as these."""

    failure: int = 0
    threat: int = 0
    advantage: int = 0
    triumph: bool = False
    despair: bool = False

    def narrow(self, tally: Tally) -> Tally:
        return Tally(
            max(-self.failure, tally.successes),
            max(-self.threat, min(self.advantage, tally.advantage)),
            self.triumph and tally.triumph,
            self.despair and tally.despair,
        )


EVERYTHING = Focus(_NO_CAP, _NO_CAP, _NO_CAP, triumph=True, despair=True)


class _Steps(NamedTuple):
    """A die's faces as steps across the grid, counted from its lowest values."""

    least_successes: int
    least_advantage: int
    columns: int
    ways: tuple[tuple[Tally, int], ...]


def tally_odds(dice: Sequence[Die], focus: Focus) -> Distribution[Tally]:
    """The distribution of the dice's tally, as `focus` narrows it."""
    # Dice that raise a flag go last, so that most of the work is done on a single grid.
    steps = sorted((_steps(die, focus) for die in dice), key=_raises_a_flag)
    cell = prod(len(die.faces) for die in dice).bit_length() // 8 + 1
    row = cell * (1 + sum(die.columns for die in steps))
    grids = {(False, False): 1}
    for die in steps:
        grids = _with_die(grids, die, 8 * cell, 8 * row)

    least_successes = sum(die.least_successes for die in steps)
    least_advantage = sum(die.least_advantage for die in steps)
    weights: dict[Tally, int] = {}
    for flags, grid in grids.items():
        rows = _unpacked(grid, row, least_advantage, -focus.threat, focus.advantage)
        for advantage, cells in rows.items():
            columns = _unpacked(cells, cell, least_successes, -focus.failure, _NO_CAP)
            for successes, ways in columns.items():
                weights[Tally(successes, advantage, *flags)] = ways
    return Distribution(weights)


@cache
def _steps(die: Die, focus: Focus) -> _Steps:
    # A count can be capped only once every die is in, but what is ignored can go now.
    counts = EVERYTHING if focus.threat or focus.advantage else Focus(failure=_NO_CAP)
    kept = counts._replace(triumph=focus.triumph, despair=focus.despair)
    faces = [kept.narrow(face.tally) for face in die.faces]
    left, top = min(f.successes for f in faces), min(f.advantage for f in faces)
    ways = Counter(Tally(s - left, a - top, *flags) for s, a, *flags in faces)
    return _Steps(left, top, max(step.successes for step in ways), tuple(ways.items()))


def _raises_a_flag(die: _Steps) -> bool:
    return any(step.triumph or step.despair for step, _ in die.ways)


def _with_die(
    grids: dict[_Flags, int], die: _Steps, cell_bits: int, row_bits: int
) -> dict[_Flags, int]:
    grown: defaultdict[_Flags, int] = defaultdict(int)
    for (triumph, despair), grid in grids.items():
        for step, ways in die.ways:
            shift = step.successes * cell_bits + step.advantage * row_bits
            moved = (grid if ways == 1 else grid * ways) << shift
            grown[triumph or step.triumph, despair or step.despair] += moved
    return grown


def _unpacked(packed: int, size: int, first: int, low: int, high: int) -> dict[int, int]:
    """The `size`-byte parts, numbered from `first`. Those past `low` or `high` are added to it."""
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    parts: defaultdict[int, int] = defaultdict(int)
    for number, at in enumerate(range(0, len(data), size), first):
        if part := int.from_bytes(data[at : at + size], "little"):
            parts[low if number < low else min(number, high)] += part
    return parts
