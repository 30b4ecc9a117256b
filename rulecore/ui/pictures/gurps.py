"""Pictures for GURPS rolls and for Destruction."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, product
from random import Random

from htpy import Node, div, figcaption, figure, path, rect, span, svg, text

from rulecore.dice import THREE_D6, EnteredDice
from rulecore.gurps.destruction.charges import Charges, Damage, Explosive
from rulecore.rule import Outcome, Result
from rulecore.text import plural
from rulecore.ui.markup import tone_class
from rulecore.ui.pictures import picture

_GRID = 216
_MARGIN = 26
_MOST_DRAWN = 60
_LABELLED_WEIGHT = 10


@picture("gurps.quick-contest")
def contest_grid(result: Result) -> Node:
    """Every pair of rolls, with each row and column as wide as that total is likely."""
    weights = THREE_D6.distribution().weights
    starts = dict(zip(weights, accumulate(weights.values(), initial=_MARGIN), strict=False))
    cells: defaultdict[Outcome, list[str]] = defaultdict(list)
    play, house, unused = (
        result.rule.bound(result.inputs),
        result.rule.house(result.inputs),
        Random(),
    )
    for own, rival in product(weights, weights):
        outcome = play(EnteredDice([str(own), str(rival)], unused, house)).outcome
        width, height = weights[own], weights[rival]
        cells[outcome].append(f"M{starts[own]} {starts[rival]}h{width}v{height}h-{width}z")
    middles = {n: starts[n] + w / 2 for n, w in weights.items() if w >= _LABELLED_WEIGHT}
    size = _GRID + _MARGIN
    return figure(".rc-contest-grid")[
        svg(viewBox=f"0 0 {size} {size}", role="img", aria_label="Who wins each pair of rolls")[
            (path(class_=tone_class(o.tone), d="".join(each)) for o, each in cells.items()),
            (text(x=str(at), y=22)[total] for total, at in middles.items()),
            (text(x=19, y=str(at + 3))[total] for total, at in middles.items()),
            text(x=_MARGIN + _GRID // 2, y=9)["Your roll"],
            text(transform=f"translate(8 {_MARGIN + _GRID // 2}) rotate(-90)")["Rival's roll"],
        ],
        figcaption["All 16 × 16 pairs of totals. Each cell's area is its chance."],
    ]


@picture("destruction.damage-needed")
def charges_against_target(result: Result) -> Node:
    damage = Damage(**result.fields)
    return div(".rc-charges")[
        div(".rc-target")[
            span[f"DR {result.inputs['dr']}"],
            span[f"HP {result.inputs['hp']}"],
            span[f"{damage.disable_dice}d"],
        ],
        div[
            _pile(Explosive.DYNAMITE, damage.sticks, damage.sticks_tamped),
            _pile(Explosive.PLASTIQUE, damage.blocks, damage.blocks_tamped),
        ],
    ]


@picture("destruction.charges")
def charges_pile(result: Result) -> Node:
    count = Charges(**result.fields).charges
    return div(".rc-charges")[_pile(result.inputs["explosive"], count, count)]


def _pile(explosive: Explosive, count: int, kept: int) -> Node:
    """A row of charges, with those that tamping saves drawn hollow."""
    width, height = (6, 24) if explosive is Explosive.DYNAMITE else (16, 12)
    per_row = 300 // (width + 3)
    drawn = min(count, _MOST_DRAWN)

    def charges() -> Iterator[Node]:
        for at in range(drawn):
            row, column = divmod(at, per_row)
            yield rect(
                class_="saved" if at * count >= kept * drawn else None,
                x=1 + column * (width + 3),
                y=1 + row * (height + 3),
                width=width,
                height=height,
                rx=2,
            )

    rows = -(-drawn // per_row)
    return figure[
        svg(viewBox=f"0 0 302 {rows * (height + 3)}", aria_hidden="true")[charges()],
        figcaption[
            plural(count, explosive.unit),
            kept < count and f", or {kept:,} if tamped",
            drawn < count and f" ({drawn} drawn)",
        ],
    ]
