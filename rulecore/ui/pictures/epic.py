"""Pictures for Epic building demolition."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import count
from math import ceil
from operator import le

from htpy import Node, b, circle, div, figcaption, figure, g, li, p, path, span, svg, text, ul

from rulecore.dice import D6, TWO_D6, Distribution, EnteredDice, ExactDice, Expression
from rulecore.epic.buildings import Building, Damage, damaged
from rulecore.epic.criticals import read_catastrophe, read_critical
from rulecore.planning.siege import Course
from rulecore.rule import Outcome, Play, Result
from rulecore.text import percent
from rulecore.ui.markup import data_table, fold, tone_class
from rulecore.ui.pictures import picture, play_picture
from rulecore.ui.pictures.epic_building import building_by_turn, building_figure

_LEFT, _TOP, _WIDTH, _HEIGHT = 34, 8, 296, 120
_MOST_TICKS = 10


def _house(subject: Result | Play) -> frozenset[str]:
    return subject.rule.house(subject.inputs)


def _start(subject: Result | Play, more_markers: int = 0) -> Damage:
    inputs = subject.inputs
    markers, fires = inputs.get("markers", 0) + more_markers, inputs.get("fires", 0)
    return damaged(ExactDice(_house(subject)), inputs["building"], markers, fires)


def _likely_markers(result: Result, added: Distribution[int]) -> Node:
    likely = [added.chance(partial(le, nth)) for nth in range(1, max(added.weights) + 1)]
    building: Building = result.inputs["building"]
    return div(".rc-building-card")[
        building_figure(building, _start(result), _house(result), title="Before", likely=likely),
        div[
            p[b[building.label]],
            p[f"Armour {building.armour}, assault value {building.assault_value}"],
            p(".rc-muted")["New markers are drawn as boldly as they are likely."],
        ],
    ]


@picture("epic.shooting", "epic.collateral")
def shelled_building(result: Result) -> Node:
    return _likely_markers(result, result.outcomes)


@picture("epic.assault")
def charged_building(result: Result) -> Node:
    return _likely_markers(result, result.returns.map(lambda each: each.markers_added))


@play_picture("epic.shooting", "epic.collateral")
def building_after_shelling(play: Play) -> Node:
    damage = _start(play, play.returned.markers)
    return building_figure(play.inputs["building"], damage, _house(play))


@picture("epic.critical")
def critical_table(_result: Result) -> Node:
    return _table_strip(TWO_D6, read_critical)


@picture("epic.catastrophe")
def catastrophe_table(_result: Result) -> Node:
    return _table_strip(D6, read_catastrophe)


def _table_strip(dice: Expression, read: Callable[[int], Outcome]) -> Node:
    """Each total, in the colour of its result."""
    totals = dice.distribution().weights
    return figure[
        div(".rc-roll-strip")[
            (span(class_=tone_class(read(n).tone), title=read(n).phrase)[n] for n in totals)
        ],
        figcaption[f"The totals on {dice}, coloured like the results above."],
    ]


@picture("epic.collapse")
def without_criticals(result: Result) -> Node:
    """The slowest that it can go, played with dice that all show 1."""
    ones = "+".join("1" * result.inputs["markers_per_turn"])
    dice = EnteredDice([ones] * result.inputs["turns"], house=_house(result))
    history = result.rule.bound(result.inputs)(dice).history
    if not history:
        return None
    return [
        p(".rc-muted")["If no critical ever comes up:"],
        building_by_turn(result.inputs["building"], history, _house(result)),
    ]


@play_picture("epic.collapse", "plan.siege")
def turn_by_turn(play: Play) -> Node:
    return building_by_turn(play.inputs["building"], play.returned.history, _house(play))


@picture("plan.siege")
def falling_curves(result: Result) -> Node:
    """For each course of action, the chance of a fall by the end of each turn."""
    courses: tuple[Course, ...] = result.fields["courses"]
    turns = result.inputs["turns"]

    def x(turn: int) -> str:
        return f"{_LEFT + _WIDTH * turn / turns:.1f}"

    def y(chance: float | Fraction) -> str:
        return f"{_TOP + _HEIGHT * (1 - float(chance)):.1f}"

    def curve(rank: int, course: Course) -> Node:
        points = [(x(turn), y(chance)) for turn, chance in enumerate(course.fallen_by, start=1)]
        line = "L".join(f"{across} {down}" for across, down in points)
        return g(class_=f"course-{rank}")[
            path(d=f"M{line}"), (circle(cx=across, cy=down, r="2.5") for across, down in points)
        ]

    summary = "; ".join(f"{each.label}: {percent(each.chance)}" for each in courses)
    return figure(".rc-siege")[
        svg(viewBox="0 0 340 160", role="img", aria_label=f"Fallen by turn {turns}. {summary}")[
            (
                [
                    path(".grid", d=f"M{_LEFT} {y(level)}h{_WIDTH}"),
                    text(".level", x=_LEFT - 4, y=y(level))[percent(level)],
                ]
                for level in (0, 0.5, 1)
            ),
            (text(x=x(n), y=142)[n] for n in range(turns, 0, -ceil(turns / _MOST_TICKS))),
            text(x=_LEFT + _WIDTH // 2, y=156)["Chance that it has fallen, by turn"],
            reversed([curve(rank, course) for rank, course in enumerate(courses)]),
        ],
        ul[(li(class_=f"course-{rank}")[each.label] for rank, each in enumerate(courses))],
        fold(
            "Turn by turn",
            data_table(
                ["Turn", *(each.label for each in courses)],
                (
                    [str(turn), *map(percent, chances)]
                    for turn, *chances in zip(count(1), *(each.fallen_by for each in courses))
                ),
            ),
        ),
    ]
