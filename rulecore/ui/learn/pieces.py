"""Pieces of HTML that the teaching screens share."""

from collections.abc import Iterable, Iterator, Sequence

from htpy import Node, a, b, circle, div, figcaption, figure, h2, li, p, rect, span, svg, ul

from rulecore.dice import D6, Expression, Rolled
from rulecore.epic.pool import Pool as Handful
from rulecore.genesys.pool import Pool
from rulecore.genesys.symbols import Symbols
from rulecore.lessons.cases import bare
from rulecore.lessons.sources import Source
from rulecore.lessons.wording import NEW_WORD
from rulecore.lessons.working import explained
from rulecore.rule import Outcome, Play
from rulecore.ui.markup import fold, tone_class, working_list
from rulecore.ui.pictures.genesys import roll_picture

_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))
"""Where a die's pips go, in the order that higher faces add them."""
_PIP_SPACING = 10
_SHORT_WORKING = 6
_MOST_THROWS_DRAWN = 4


def path_url(source: Source, lesson: str = "") -> str:
    return f"/learn/{source.key}" + (f"?lesson={lesson}" if lesson else "")


def mission_url(source: Source) -> str:
    return f"/learn/missions?source={source.key}"


def link_button(href: str, text: str, style: str = "") -> Node:
    return a(class_=["rc-button", style], href=href)[text]


def prose(text: str) -> Iterator[Node]:
    """Text with each word that it explains in bold."""
    return (b[piece] if at % 2 else piece for at, piece in enumerate(NEW_WORD.split(text)))


def heading(text: Node, screen: str, focus: bool) -> Node:
    """The top of a screen. A new `screen` name moves the keyboard here, if `focus` allows."""
    return h2(id=f"rc-screen-{screen}", tabindex=-1, data_focus=focus)[text]


def glossary(sentences: Iterable[str]) -> Node:
    items = [li[prose(sentence)] for sentence in sentences]
    return fold("Words explained", ul(".rc-glossary")[items]) if items else None


def _die(face: int) -> Node:
    pips = [*_CORNERS[: face - face % 2], *[(0, 0)] * (face % 2)]
    return svg(".rc-d6", viewBox="-22 -22 44 44", role="img", aria_label=f"A die showing {face}")[
        rect(x=-20, y=-20, width=40, height=40, rx=8),
        (circle(cx=x * _PIP_SPACING, cy=y * _PIP_SPACING, r=4) for x, y in pips),
    ]


def _thrown(rolled: Rolled, unread: bool) -> Node:
    throw, entry = bare(rolled.throw), rolled.entry
    if isinstance(throw, Pool):
        # The style sheet hides what is left after cancelling, where that is the question.
        return div(class_={"rc-unread": unread})[
            roll_picture(throw, entry),
            p(".rc-muted")[f"Showing: {Symbols.parse(entry)}"] if unread else None,
        ]
    faces = entry.split("+")
    adds_up = isinstance(throw, Expression) and throw.sides == D6.sides
    if not (adds_up or isinstance(throw, Handful)) or not _every_face(faces, throw):
        return div(".rc-dice")[span(".rc-tile")[entry]]
    total = span(".rc-total")[f"= {throw.value(entry)}"] if adds_up and len(faces) > 1 else None
    return div(".rc-dice")[(_die(int(face)) for face in faces), total]


def _every_face(faces: Sequence[str], throw: object) -> bool:
    """Dice that were typed in may have been given as one total."""
    return len(faces) == getattr(throw, "count", 0) and all(map(str.isdecimal, faces))


def dice_view(rolls: Sequence[Rolled], *, unread: bool = False) -> Node:
    """The dice as they fell, each throw with its name if there are several."""
    return div(".rc-throws")[
        (
            figure[figcaption[each.label] if len(rolls) > 1 else None, _thrown(each, unread)]
            for each in rolls
        )
    ]


def rolled_view(play: Play, name: str, *, brief: bool = False) -> Node:
    """One play: the dice, what they mean, and why. A new `name` makes the dice tumble again."""
    folded = brief or len(play.working) > _SHORT_WORKING
    # A bare total needs no explaining.
    working = None if play.rule.id == "dice.expression" else working_list(explained(play))
    tone = tone_class(play.tone) if isinstance(play.outcome, Outcome) else None
    return div(id=f"rc-rolled-{name}", class_=["rc-play", tone])[
        None if len(play.rolls) > _MOST_THROWS_DRAWN else dice_view(play.rolls),
        p(".rc-sentence")[play.sentence],
        fold("Roll by roll", working) if folded else working,
    ]
