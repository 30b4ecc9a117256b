"""Pictures for Embers: the explosives, their reach, and the best number of charges."""

from collections.abc import Iterator

from htpy import (
    Node,
    b,
    button,
    div,
    figcaption,
    figure,
    g,
    li,
    ol,
    rect,
    small,
    svg,
    table,
    tbody,
    td,
    text,
    th,
    thead,
    tr,
)

from rulecore.genesys.explosives import MOST_IN_BASKET, RANGE_BANDS, Explosive, Volatility
from rulecore.planning.charges import MOST_CHARGES, Candidate, Survey
from rulecore.rule import Result
from rulecore.text import percent
from rulecore.ui.markup import tone_class
from rulecore.ui.pictures import picture, setting
from rulecore.ui.pictures.genesys import pool_picture

_HEADINGS = "Explosive", "Basket", "Base", "Added", "Radius", "Enc.", "Price", "Rarity"
_COLUMN, _TOP, _HEIGHT = 26, 14, 90


@picture("embers.loadout")
def explosives_table(result: Result) -> Node:
    headings = (th(scope="col")[button(type="button")[each]] for each in _HEADINGS)
    rows = (_explosive_row(each, result.inputs[each.key]) for each in Explosive)
    return table(".rc-sortable.rc-explosives", aria_label="The five explosives")[
        thead[tr[headings]], tbody[rows]
    ]


def _explosive_row(explosive: Explosive, count: int) -> Node:
    def step(change: int, sign: str, word: str) -> Node:
        return button(
            ".rc-button",
            setting(**{explosive.key: count + change}),
            type="button",
            aria_label=f"{word} {explosive.label}",
            disabled=not 0 <= count + change <= MOST_IN_BASKET,
        )[sign]

    volatile = "" if explosive.volatility is Volatility.STABLE else explosive.volatility.label
    qualities = ", ".join(filter(None, (explosive.special, volatile)))
    return tr[
        th(scope="row")[b[explosive.label], small[qualities]],
        td(data_sort=count)[div[step(-1, "−", "Remove"), b[count], step(1, "+", "Add")]],
        td[explosive.base_damage],
        td(data_sort=explosive.added_damage)[f"+{explosive.added_damage}"],
        td(data_sort=RANGE_BANDS.index(explosive.radius))[explosive.radius],
        td[explosive.encumbrance],
        td(data_sort=explosive.price)[f"{explosive.price:,}"],
        td[explosive.rarity],
    ]


@picture("embers.blast")
def blast_reach(result: Result) -> Node:
    reach, damage = RANGE_BANDS.index(result.fields["radius"]), result.shown["damage_to_people"]
    return figure(".rc-reach")[
        ol[
            (
                li(class_={"hit": at <= reach})[b[damage if at <= reach else "safe"], band]
                for at, band in enumerate(RANGE_BANDS)
            )
        ],
        figcaption["Damage to a person in each range band, before soak."],
    ]


@picture("plan.charges")
def odds_by_count(result: Result) -> Node:
    found: Survey = result.fields["survey"]
    spoken = "; ".join(f"{each.label}: {percent(each.chance)}" for each in found.by_count)
    size = f"0 0 {MOST_CHARGES * _COLUMN} {_TOP + _HEIGHT + 30}"
    return [
        figure(".rc-by-count")[
            svg(viewBox=size, role="img", aria_label=f"The chance of enough damage. {spoken}")[
                (g(class_={"best": c is found.best})[_column(c)] for c in found.by_count)
            ],
            figcaption[
                "Above each column, the chance in 100 of enough damage. Below it, the charges and "
                "their damage before Success."
            ],
        ],
        pool_picture(found.best.job.pool),
    ]


def _column(candidate: Candidate) -> Iterator[Node]:
    job = candidate.job
    left, floor = (job.charges - 1) * _COLUMN, _TOP + _HEIGHT
    middle, top = left + _COLUMN // 2, float(floor)
    for outcome, chance in candidate.odds:
        height = _HEIGHT * float(chance)
        top -= height
        yield rect(
            class_=tone_class(outcome.tone),
            x=left + 2,
            y=f"{top:.1f}",
            width=_COLUMN - 4,
            height=f"{height:.1f}",
        )
    yield text(x=middle, y=_TOP - 4)[percent(candidate.chance).removesuffix("%")]
    yield text(".count", x=middle, y=floor + 13)[job.charges]
    yield text(x=middle, y=floor + 26)[job.explosive.damage(job.charges)]
