"""Genesys dice and symbols, and a map of where a pool's rolls land."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from htpy import (
    Node,
    div,
    figcaption,
    figure,
    li,
    path,
    span,
    svg,
    table,
    tbody,
    td,
    th,
    thead,
    tr,
    ul,
)

from rulecore.genesys.faces import Die
from rulecore.genesys.odds import Focus
from rulecore.genesys.pool import Pool
from rulecore.genesys.symbols import Symbols
from rulecore.rule import Play, Result, Tone
from rulecore.text import percent
from rulecore.ui.markup import fold, tone_class
from rulecore.ui.pictures import picture, play_picture

# Outlines, by number of faces, and glyphs are all drawn around the origin.
_OUTLINES = {
    6: "M-17-17h34v34h-34z",
    8: "M0-22 22 0 0 22-22 0z",
    12: "M0-22 19-11V11L0 22-19 11V-11z",
}
_GLYPHS = {
    "success": "M-8 0l2.5-2.5 3.5 3.5 7.5-7.5 2.5 2.5-10 10z",
    "advantage": "M0-7 7 6H-7z",
    "triumph": "M0-9l2.5 6 6.5.5-5 4.3 1.6 6.4L0 4.7l-5.6 3.5L-4 1.8l-5-4.3 6.5-.5z",
    "failure": "M-7-4.5-4.5-7 0-2.5 4.5-7 7-4.5 2.5 0 7 4.5 4.5 7 0 2.5-4.5 7-7 4.5-2.5 0z",
    "threat": "M-7.5-6h15L0 8zM-3.5-3.6 0 3l3.5-6.6z",
    "despair": "M0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9zM-6-2H6v4H-6z",
}
_MAP = Focus(failure=2, threat=4, advantage=4)
_MOST_SUCCESSES = 4
_EMBERS_CHECKS = "embers.set-charges", "embers.improvise"
_PLAIN_CHECKS = "genesys.pool", "genesys.skill-check"


@picture(*_PLAIN_CHECKS)
def pool_and_map(result: Result) -> Node:
    pool, shown = result.fields["pool"], result.shown
    rare = f"A Triumph comes up {shown['triumph']} of the time, and a Despair {shown['despair']}."
    return [pool_picture(pool), div(".rc-muted")[rare], tally_map(pool)]


@picture(*_EMBERS_CHECKS)
def pool_with_folded_map(result: Result) -> Node:
    pool = result.fields["pool"]
    return [pool_picture(pool), fold("Where the rolls land", tally_map(pool))]


@play_picture(*_PLAIN_CHECKS, *_EMBERS_CHECKS, "plan.charges")
def rolled_pool(play: Play) -> Node:
    return roll_picture(play.returned.pool, play.rolls[0].entry)


def pool_picture(pool: Pool) -> Node:
    """The dice to pick up."""
    return _by_kind((die, None) for die in pool.dice)


def roll_picture(pool: Pool, entry: str) -> Node:
    """Each die's face, or the symbols that were typed in, and then what is left of them."""
    showing, faces = Symbols.parse(entry), pool.faces(entry)
    return [
        _by_kind(faces) if faces else _symbol_row("Rolled", showing),
        _symbol_row("Net", showing.cancelled),
    ]


def _by_kind(dice: Iterable[tuple[Die, Symbols | None]]) -> Node:
    drawn: dict[Die, list[Node]] = {}
    for die, face in dice:
        drawn.setdefault(die, []).append(_die(die, face))
    return div(".rc-pool")[
        (figure[div[row], figcaption[f"{len(row)} {die.label}"]] for die, row in drawn.items())
    ]


def _die(die: Die, face: Symbols | None) -> Node:
    label = f"{die.label} die" if face is None else f"{die.label} die: {face}"
    return svg(class_=["rc-die", die.key], viewBox="-24 -24 48 48", role="img", aria_label=label)[
        path(".outline", d=_OUTLINES[len(die.faces)]), _face(face or Symbols())
    ]


def _face(face: Symbols) -> Iterator[Node]:
    names = [name for name, count in face._asdict().items() for _ in range(count)]
    places = (
        ["scale(1.2)"]
        if len(names) == 1
        else ["translate(-7.5) scale(.9)", "translate(7.5) scale(.9)"]
    )
    for name, place in zip(names, places, strict=False):
        yield path(".glyph", d=_GLYPHS[name], transform=place)


def _symbol(name: str) -> Node:
    return svg(".rc-symbol", viewBox="-10 -10 20 20", role="img", aria_label=name.title())[
        path(".glyph", d=_GLYPHS[name])
    ]


def _symbol_row(title: str, symbols: Symbols) -> Node:
    items = [li[_symbol(name), f"{n} {name.title()}"] for name, n in symbols._asdict().items() if n]
    return ul(".rc-symbols")[li(".rc-muted")[title], items or li["nothing"]]


def tally_map(pool: Pool) -> Node:
    """The chance of each net Success with each net Advantage."""
    tallies = pool.watching(_MAP).distribution()
    cells = tallies.map(lambda t: (t.advantage, min(t.successes, _MOST_SUCCESSES))).chances()
    rows = sorted({advantage for advantage, _ in cells}, reverse=True)
    columns = sorted({successes for _, successes in cells})
    likeliest = max(cells.values())

    def cell(advantage: int, successes: int) -> Node:
        chance = cells.get((advantage, successes), Fraction(0))
        return td(
            class_=tone_class(Tone.GOOD if successes > 0 else Tone.BAD),
            style=f"--share:{float(chance / likeliest):.2f}",
            title=percent(chance),
        )[percent(chance).removesuffix("%") if chance else ""]

    across = (_heading(n, "success", "failure", _MOST_SUCCESSES, _MAP.failure) for n in columns)
    return figure(".rc-tally-map")[
        table[
            thead[tr[th(scope="col")["%"], (th(scope="col")[each] for each in across)]],
            tbody[
                (
                    tr[
                        th(scope="row")[
                            _heading(n, "advantage", "threat", _MAP.advantage, _MAP.threat)
                        ],
                        (cell(n, successes) for successes in columns),
                    ]
                    for n in rows
                )
            ],
        ],
        figcaption[
            "Net ", _symbol("failure"), " Failure or ", _symbol("success"), " Success across, and ",
            _symbol("advantage"), " Advantage or ", _symbol("threat"), " Threat down. ",
            "The 0 column fails too.",
        ],
    ]  # fmt: skip


def _heading(net: int, good: str, bad: str, most_good: int, most_bad: int) -> Node:
    if not net:
        return "0"
    capped = net in (most_good, -most_bad)
    return span[f"{abs(net)}{'+' if capped else ''}", _symbol(good if net > 0 else bad)]
