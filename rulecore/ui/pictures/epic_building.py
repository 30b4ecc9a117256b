"""An Epic building, filling with Blast markers and fires. Calculators and the table share it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from htpy import Node, b, div, figcaption, figure, g, path, rect, svg

from rulecore.dice import ExactDice
from rulecore.epic.buildings import Building, Damage, falls_at
from rulecore.text import plural

_CELL = 22
_MARGIN = 6
_SKY = 34
_COLUMNS = 4
_WALL_COLUMNS = 8
_FLAME_WIDTH = 18
_MOST_IN_A_ROW = 8

_BURST = "M0-9l2 5 5-3-2 5 5 2-5 2 2 5-5-3-2 5-2-5-5 3 2-5-5-2 5-2-2-5 5 3z"
_FLAME = "M0 0c-9 0-10-9-5-15 0 3 2 4 3 4-2-6 0-11 4-15 0 7 7 10 7 18 0 5-4 8-9 8z"


def building_figure(
    building: Building,
    damage: Damage,
    house: frozenset[str] = frozenset(),
    *,
    title: str = "",
    likely: Sequence[Fraction] = (),
) -> Node:
    """A building with a window for each marker that it can take, and a flame for each fire.

    `likely` shades the next windows by the chance that each will get a marker.
    """
    limit = falls_at(ExactDice(house), building)
    columns = _WALL_COLUMNS if building is Building.CITY_WALL else _COLUMNS
    width, height = columns * _CELL + 2 * _MARGIN, ceil(limit / columns) * _CELL + 2 * _MARGIN
    words = _in_words(damage, limit)
    filled = [1] * damage.markers + [float(chance) for chance in likely]
    return figure(class_=["rc-building", {"wide": building is Building.CITY_WALL}])[
        svg(
            viewBox=f"-4 {-_SKY} {width + 8} {height + _SKY + 2}",
            role="img",
            aria_label=f"{building.label}: {words}",
        )[
            path(".rubble", d=_rubble(width, height))
            if damage.fallen
            else [
                _flames(min(damage.fires, width // _FLAME_WIDTH), width),
                path(".walls", d=_outline(building, width, height)),
                _windows(limit, columns, height, filled),
            ],
            path(".ground", d=f"M-4 {height}h{width + 8}"),
        ],
        figcaption[title and b[title], words],
    ]


def building_by_turn(building: Building, history: Sequence[Damage], house: frozenset[str]) -> Node:
    """The building at the end of each turn. A long siege shows every second or third."""
    step = ceil(len(history) / _MOST_IN_A_ROW) or 1
    turns = reversed(range(len(history), 0, -step))
    return div(".rc-skyline")[
        (building_figure(building, history[n - 1], house, title=f"Turn {n}") for n in turns)
    ]


def _in_words(damage: Damage, limit: int) -> str:
    if damage.fallen:
        return "Fallen"
    fires = f", {plural(damage.fires, 'fire')}" if damage.fires else ""
    return f"{damage.markers} of {limit} markers{fires}"


def _outline(building: Building, width: int, height: int) -> str:
    merlon = width / 15
    roofs = {
        Building.IMPERIAL: f"l8-14 8 14h{width / 2 - 28}l12-24 12 24h{width / 2 - 28}l8-14 8 14",
        Building.ORK: "l5-12 17 5 6-9 20 10 14-7 9 9 23-8",
        Building.LIGHT: f"l{width / 2}-14",
        Building.CITY_WALL: f"v-9h{merlon}v9h{merlon}" * 7 + f"v-9h{merlon}",
    }
    return f"M0 {height}V0{roofs[building]}L{width} 0V{height}z"


def _rubble(width: int, height: int) -> str:
    heap = (20, 34, 16, 24, 12, 28, 38, 14, 18, 6)
    peaks = (f"L{width * (at + 0.5) / len(heap)} {height - up}" for at, up in enumerate(heap))
    return f"M0 {height}{''.join(peaks)}L{width} {height}z"


def _flames(count: int, width: int) -> Iterator[Node]:
    for at in range(count):
        x = width * (at + 1) / (count + 1)
        yield path(".flame", d=_FLAME, transform=f"translate({x:.0f} -7)")


def _windows(limit: int, columns: int, height: int, filled: Sequence[float]) -> Iterator[Node]:
    for at in range(limit):
        floor, column = divmod(at, columns)
        x, y = _MARGIN + (column + 0.5) * _CELL, height - _MARGIN - (floor + 0.5) * _CELL
        yield g(transform=f"translate({x:.0f} {y:.0f})")[
            rect(x=-9, y=-9, width=18, height=18, rx=2),
            at < len(filled) and path(".marker", d=_BURST, opacity=f"{filled[at]:.2f}"),
        ]
