"""Twelve small charts: each game and each level of skill, as the charge grows."""

from collections.abc import Iterator

from htpy import Node, b, div, figcaption, figure, li, p, rect, span, svg, text, ul

from rulecore.planning.compare import SIZES, Blast, Game, Hand, Trial, trial_odds
from rulecore.rule import Result
from rulecore.text import percent
from rulecore.ui.markup import tone_class
from rulecore.ui.pictures import picture

_COLUMN = 12
_HEIGHT = 56
_AXIS = 11


@picture("plan.compare")
def games_by_size(result: Result) -> Node:
    rows = (
        [_heading(result, game), (_chart(result, game, hand) for hand in Hand)] for game in Game
    )
    return figure(".rc-compare")[
        div[(span[hand.label] for hand in Hand), rows],
        ul(".rc-outcomes")[(li(class_=tone_class(each.tone))[each.phrase] for each in Blast)],
        figcaption["One column for each size of charge. Your size and skill are outlined."],
    ]


def _heading(result: Result, game: Game) -> Node:
    inputs = result.inputs
    chosen = Trial(game, inputs["hand"], inputs["size"], inputs["volatility"])
    return p[b[game.label], " ", span(".rc-muted")[chosen.in_game_terms]]


def _chart(result: Result, game: Game, hand: Hand) -> Node:
    inputs, house = result.inputs, result.rule.house(result.inputs)
    odds = {n: trial_odds(Trial(game, hand, n, inputs["volatility"]), house) for n in SIZES}

    def column(size: int) -> Iterator[Node]:
        left, top = (size - SIZES[0]) * _COLUMN + 1, _HEIGHT + 1.0
        for blast, chance in odds[size]:
            height = float(chance) * _HEIGHT
            top -= height
            if chance:
                yield rect(
                    class_=tone_class(blast.tone),
                    x=left,
                    y=f"{top:.2f}",
                    width=_COLUMN - 2,
                    height=f"{height:.2f}",
                )
        if (size, hand) == (inputs["size"], inputs["hand"]):
            yield rect(".chosen", x=left, y=1, width=_COLUMN - 2, height=_HEIGHT)
        yield text(x=left + _COLUMN // 2 - 1, y=_HEIGHT + _AXIS - 1)[size]

    ends = (
        f"At size {size}, "
        + ", ".join(f"{blast.phrase} {percent(share)}" for blast, share in odds[size])
        for size in (SIZES[0], SIZES[-1])
    )
    return svg(
        viewBox=f"0 0 {len(SIZES) * _COLUMN} {_HEIGHT + _AXIS}",
        role="img",
        aria_label=f"{game.label}, {hand.label}. {'. '.join(ends)}",
    )[map(column, SIZES)]
