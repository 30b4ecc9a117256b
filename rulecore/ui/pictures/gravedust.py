"""Pictures for Gravedust: the D100 line, and a blast passing a bulkhead."""

from collections.abc import Iterator
from typing import NamedTuple

from htpy import Node, circle, figcaption, figure, li, path, rect, svg, text, ul

from rulecore.dice import D100
from rulecore.gravedust.blasts import Breach
from rulecore.rule import Outcome, Play, Result
from rulecore.ui.markup import tone_class
from rulecore.ui.pictures import picture, play_picture

_FACE_WIDTH = 3
_MARGIN = 10
_CHARACTER_WIDTH = 6
_BEAM = 64
"""The height of the arrow that stands for a charge's whole damage."""


class Band(NamedTuple):
    """The faces of the die that give one outcome."""

    outcome: Outcome
    first: int
    last: int

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def bands(result: Result) -> Iterator[Band]:
    """A higher roll is never worse, so the odds, worst first, lay out the faces in order."""
    last = 0
    for outcome, chance in reversed(result.outcomes.chances().items()):
        first, last = last + 1, last + int(chance * D100.sides)
        yield Band(outcome, first, last)


@picture("gravedust.set-charge", "gravedust.throw", "gravedust.dodge-blast", "gravedust.disarm")
def d100_line(result: Result) -> Node:
    return _line(result, None)


def _line(result: Result, rolled: int | None) -> Node:
    spans = list(bands(result))
    spoken = "; ".join(f"{band}: {band.outcome.phrase}" for band in spans)
    size = f"0 0 {D100.sides * _FACE_WIDTH + 2 * _MARGIN} 58"
    key = (li(class_=tone_class(b.outcome.tone))[f"{b}: {b.outcome.phrase}"] for b in spans)
    return figure(".rc-d100")[
        svg(viewBox=size, role="img", aria_label=f"What the D100 means. {spoken}")[
            map(_band, spans), _marker(rolled) if rolled else None
        ],
        None if rolled else figcaption["What each roll of the die means", ul(".rc-outcomes")[key]],
    ]


@play_picture("gravedust.set-charge", "gravedust.throw", "gravedust.dodge-blast")
def roll_on_the_line(play: Play) -> Node:
    return _line(play.rule.solve(play.inputs), D100.value(play.rolls[0].entry))


def _left_of(face: int) -> int:
    return _MARGIN + (face - 1) * _FACE_WIDTH


def _band(band: Band) -> Iterator[Node]:
    left, width = _left_of(band.first), _left_of(band.last + 1) - _left_of(band.first)
    yield rect(class_=tone_class(band.outcome.tone), x=left, y=20, width=width, height=22)
    if width >= _CHARACTER_WIDTH * len(str(band)):
        yield text(x=left + width // 2, y=54)[str(band)]


def _marker(face: int) -> Iterator[Node]:
    middle = _left_of(face) + _FACE_WIDTH / 2
    yield path(".marker", d=f"M{middle - 4} 13h8l-3 7v22h-2v-22z")
    yield text(".rolled", x=str(middle), y=10)[face]


@picture("gravedust.breach")
def blast_through_bulkhead(result: Result) -> Node:
    hole, damage = Breach(**result.fields), result.inputs["damage"]
    wall = "M152 20h16v14l-5 8-5-6-6 5zM152 120h16v-19l-6 5-5-7-5 7z"
    return figure(".rc-bulkhead")[
        svg(viewBox="0 0 320 140", role="img", aria_label=result.sentence)[
            rect(".hull", x=2, y=20, width=316, height=100, rx=14),
            _arrow(84, 150, damage, damage),
            path(".wall", d=wall if hole.destroyed else "M152 20h16v100h-16z"),
            _arrow(170, 250, hole.overflow, damage),
            _person(40, hurt=False),
            _person(282, hurt=hole.overflow > 0),
            text(x=160, y=13)[f"Bulkhead {result.inputs['bulkhead']}"],
            text(x=78, y=135)["Nobody hurt here"],
            text(x=242, y=135)[
                f"Evade against {hole.evade_against}" if hole.overflow else "Nobody hurt here"
            ],
        ]
    ]


def _arrow(start: int, tip: int, damage: int, whole: int) -> Iterator[Node]:
    if damage:
        half = max(1, _BEAM * damage // whole // 2)
        yield path(
            ".blast", d=f"M{start} {70 - half}H{tip - 16}L{tip} 70 {tip - 16} {70 + half}H{start}z"
        )
        yield text(".amount", x=(start + tip) // 2 - 4, y=66 - half)[damage]


def _person(x: int, hurt: bool) -> Iterator[Node]:
    style = "person hurt" if hurt else "person"
    yield circle(class_=style, cx=x, cy=68, r=8)
    yield path(class_=style, d=f"M{x - 11} 118V90a11 11 0 0 1 22 0v28z")
