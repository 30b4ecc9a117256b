"""A thousand rolls, drawn as they settle on the exact odds. The style sheet animates them."""

from collections.abc import Iterator, Mapping
from math import log

from htpy import Node, b, div, figcaption, figure, g, i, li, line, polyline, span, svg, text, ul

from rulecore.lessons.paths import THOUSAND, Tally
from rulecore.rule import Outcome, Tone
from rulecore.text import capitalised, percent
from rulecore.ui.markup import tone_class

_LEFT, _TOP, _WIDTH, _HEIGHT = 38, 8, 290, 140
_CHECKPOINTS = (1, 10, 100, THOUSAND)
_PLOTTED = sorted({round(THOUSAND ** (step / 120)) for step in range(121)})
"""Evenly spaced along an axis that gives each power of ten the same room."""
_COLOURS = (Tone.GOOD, Tone.BAD, Tone.BEST, Tone.WORST)


def _x(plays: int) -> str:
    return f"{_LEFT + _WIDTH * log(plays, THOUSAND):.1f}"


def _y(share: float) -> str:
    return f"{_TOP + _HEIGHT * (1 - share):.1f}"


def _level(share: float, style: str) -> Node:
    return line(style, x1=_x(1), x2=_x(THOUSAND), y1=_y(share), y2=_y(share))


def _axes() -> Iterator[Node]:
    for share in (0, 0.5, 1):
        yield _level(share, ".grid")
        yield text(".share", x=_LEFT - 5, y=_y(share), dy=4)[percent(share)]
    for plays in _CHECKPOINTS:
        yield text(x=_x(plays), y=_TOP + _HEIGHT + 16)[f"{plays:,}"]
    yield text(x=_LEFT + _WIDTH // 2, y=_TOP + _HEIGHT + 30)["Rolls so far"]


def tally_view(tallies: Mapping[str, Tally], counted: str) -> Node:
    """Each labelled tally's running share, against a dashed line at its exact chance."""
    coloured = list(zip(tallies.items(), map(tone_class, _COLOURS), strict=False))
    lines = (
        g(class_=colour)[
            _level(float(tally.exact), ".exact"),
            polyline(points=" ".join(f"{_x(n)},{_y(tally.share(n))}" for n in _PLOTTED)),
        ]
        for (_, tally), colour in coloured
    )
    key = (
        li(class_=colour)[
            b[label],
            f": {tally.running[-1]:,} of {THOUSAND:,} {counted}. "
            f"The exact chance is {percent(tally.exact)}.",
        ]
        for (label, tally), colour in coloured
    )
    only, *others = tallies.values()
    return [
        figure(".rc-tally")[
            svg(viewBox="0 0 346 184", role="img", aria_label=f"The share of rolls that {counted}")[
                _axes(), lines
            ],
            figcaption[f"The share of rolls that {counted}. A dashed line is the exact chance."],
            ul(".rc-outcomes")[key],
        ],
        None if others else _outcome_bars(only),
    ]


def _outcome_bars(tally: Tally) -> Node:
    counts = {plays: tally.counts(plays) for plays in _CHECKPOINTS}

    def bar(outcome: Outcome, exact: float) -> Node:
        shares = (f"--after-{plays}:{seen[outcome] / plays:.1%}" for plays, seen in counts.items())
        return li(class_=tone_class(outcome.tone), style=f"{';'.join(shares)};--exact:{exact:.1%}")[
            span[capitalised(outcome.phrase)], b[counts[THOUSAND][outcome]], div[i]
        ]

    chances = tally.case.result.outcomes.chances()
    return figure[
        ul(".rc-bars")[(bar(outcome, float(chance)) for outcome, chance in chances.items())],
        figcaption["Every result of the thousand. A notch is the exact chance."],
    ]
