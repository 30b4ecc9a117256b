"""Pictures for Providing Security: the rota, the timer and the gear list."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from htpy import (
    Node,
    b,
    button,
    div,
    figcaption,
    figure,
    rect,
    small,
    span,
    svg,
    table,
    tbody,
    td,
    text,
    th,
    thead,
    tr,
)

from rulecore.gurps.security.gear import Tool
from rulecore.planning.defuse import Leg
from rulecore.planning.timer import Ending
from rulecore.rule import Result
from rulecore.text import clock, percent
from rulecore.text import figure as number
from rulecore.ui.markup import tone_class
from rulecore.ui.pictures import picture, setting

_WIDTH = 340
_PLOT_TOP, _PLOT_HEIGHT = 16, 110
_BAR_TOP, _BAR_HEIGHT = 131, 24
_LETTER_WIDTH = 6.5
_LEGIBLE_SHARE = 0.13


@picture("security.watch")
def rota(result: Result) -> Node:
    """The night as a row of watches. Tapping one brings the trouble then."""
    inputs = result.inputs
    if not inputs["later_watches"]:
        return None

    def one_watch(position: int, score: int) -> Node:
        chance = result.rule.solve({**inputs, "trouble_in": position}).success
        chosen = inputs["trouble_in"] == position
        return button(
            ".rc-button",
            setting(trouble_in=None if chosen else position),
            type="button",
            aria_pressed=str(chosen).lower(),
            style=f"--share: {float(chance):.1%}",
        )[small[f"Watch {position}"], b[percent(chance)], small[f"score {score}"]]

    scores = inputs["perception"], *inputs["later_watches"]
    return figure(".rc-rota")[
        div[(one_watch(*each) for each in enumerate(scores, start=1))],
        figcaption["Each watch's chance to locate the threat. Pick one to bring the trouble then."],
    ]


@picture("plan.defuse")
def timeline(result: Result) -> Node:
    """The timer cut into attempts, under the chances as they stand after each."""
    legs: tuple[Leg, ...] = result.fields["timeline"]
    if not legs:
        return None
    total = result.inputs["seconds"]
    ticks = list(accumulate((leg.seconds for leg in legs), initial=0))
    edges = [_WIDTH * tick / total for tick in ticks]
    last = legs[-1]
    ends = (
        f"{percent(last.defused)} defused, {percent(last.detonated)} set off, "
        f"{percent(1 - last.defused - last.detonated)} out of time"
    )
    first = " and the ".join(leg.label.lower() for leg in legs if not leg.defused)
    return figure(".rc-timeline")[
        svg(viewBox=f"0 0 {_WIDTH} 172", role="img", aria_label=f"Timeline of attempts: {ends}")[
            (_leg(leg, *span) for leg, span in zip(legs, pairwise(edges), strict=True)),
            _countdown(total, ticks),
        ],
        div(".rc-row")[
            (
                span(class_=tone_class(ending.tone))[name]
                for ending, name in (
                    (Ending.DEFUSED, "Defused"),
                    (Ending.TIME_RUNS_OUT, "Still ticking"),
                    (Ending.DETONATES, "Set off"),
                )
            )
        ],
        figcaption[
            first and f"This starts with the {first}, and supposes success at the first try. ",
            "Each block is an attempt, with its modifier for time, and above it is how things "
            f"stand once it is rolled. In the end: {ends}.",
        ],
    ]


def _leg(leg: Leg, left: float, right: float) -> Iterator[Node]:
    x, width, middle = f"{left:.1f}", f"{right - left:.1f}", f"{(left + right) / 2:.1f}"
    top = float(_PLOT_TOP)
    for ending, share in (
        (Ending.DETONATES, leg.detonated),
        (Ending.TIME_RUNS_OUT, 1 - leg.defused - leg.detonated),
        (Ending.DEFUSED, leg.defused),
    ):
        height = max(share, 0) * _PLOT_HEIGHT
        yield rect(
            class_=tone_class(ending.tone), x=x, y=f"{top:.1f}", width=width, height=f"{height:.1f}"
        )
        top += height
    yield rect(".attempt", x=x, y=_BAR_TOP, width=width, height=_BAR_HEIGHT)
    for label, y in ((leg.label, _BAR_TOP + 16), (leg.defused and percent(leg.defused), 11)):
        if label and len(label) * _LETTER_WIDTH < right - left:
            yield text(x=middle, y=y)[label]


def _countdown(total: int, ticks: list[int]) -> Iterator[Node]:
    """What the timer shows at each end, and between attempts where there is room."""
    y, gap = _BAR_TOP + _BAR_HEIGHT + 13, total * _LEGIBLE_SHARE
    yield text(".tick.start", x=0, y=y)[clock(total)]
    yield text(".tick.end", x=_WIDTH, y=y)[clock(0)]
    shown = 0
    for tick in ticks:
        if shown + gap <= tick <= total - gap:
            shown = tick
            yield text(".tick", x=f"{_WIDTH * tick / total:.1f}", y=y)[clock(total - tick)]


@picture("security.equipment")
def gear_table(result: Result) -> Node:
    """Every tool, with buttons that put it in the basket."""
    headings = (th(scope="col")[button(type="button")[name]] for name in ("Tool", "$", "lb"))
    return div[
        table(".rc-sortable.rc-gear")[
            thead[tr[headings, th(scope="col")["Basket"]]],
            tbody[(_gear_row(tool, result) for tool in Tool)],
        ],
        div(".rc-gear-total")[result.sentence],
    ]


def _gear_row(tool: Tool, result: Result) -> Node:
    count, spec = result.inputs[tool.key], result.rule.parameters[tool.key].spec

    def stepper(sign: str, verb: str, direction: int) -> Node:
        wanted = int(max(0, min(count + direction * spec.step, spec.high or 0)))
        return button(
            ".rc-button",
            setting(**{tool.key: wanted}),
            type="button",
            aria_label=f"{verb}: {tool.label}",
            disabled=wanted == count,
        )[sign]

    return tr(class_={"chosen": bool(count)})[
        th(scope="row")[b[tool.label], small[f"{tool.effect}. {tool.power.label}."]],
        td(data_sort=tool.cost)[number(tool.cost), tool is Tool.SHIELDING and small["a sq ft"]],
        td(data_sort=tool.pounds)[number(tool.pounds) if tool.pounds else "–"],
        td[div[stepper("−", "Remove", -1), span[number(count)], stepper("+", "Add", 1)]],
    ]
