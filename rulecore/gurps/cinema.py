"""The rules that make it an action film: bought luck, called-in favours and harmless blasts."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice, Expression
from rulecore.errors import InputError
from rulecore.gurps.inputs import own_skill
from rulecore.gurps.rolls import Check, Checked, complementary_roll, success_roll
from rulecore.gurps.rulings import BELOW_THREE
from rulecore.rule import Choice, Extras, Input, Mean, Modifier, Outcome, Ruling, Tone, rule
from rulecore.text import plural

ASSISTANCE_ROW = Ruling(
    "What does an Assistance Roll need?",
    "Rank 0 to 8 rolls against 3, 5, 7, 9, 10, 11, 12, 13 and 14. You may give another target.",
    "That is the row for ordinary Rank in a large organisation. The book could not confirm that "
    "Action uses the same one.",
)


class Rung(Choice):
    """The grades of a roll, each with the points that it costs to climb there from the bottom."""

    CRITICAL_FAILURE = "Critical failure", 0
    FAILURE = "Failure", 2
    SUCCESS = "Success", 3
    CRITICAL_SUCCESS = "Critical success", 5

    def __init__(self, _label: str, points: int) -> None:
        self.points = points


class Price(NamedTuple):
    points: int


@rule(
    "gurps.buying-success",
    "Buying Success",
    says=lambda result: f"That costs {plural(result.fields['points'], 'character point')}.",
    sweep="wanted",
    example={"rolled": Rung.CRITICAL_FAILURE},
    keywords=("character points", "luck"),
)
def buying_success(
    dice: Dice,
    rolled: Annotated[Rung, Input("What you rolled")] = Rung.FAILURE,
    wanted: Annotated[Rung, Input("What you want")] = Rung.SUCCESS,
    in_combat: Annotated[bool, Input("In combat")] = False,
) -> Price:
    """Spend character points to improve a roll after the fact."""
    points = max(0, wanted.points - rolled.points)
    if points and in_combat and wanted is Rung.CRITICAL_SUCCESS:
        raise InputError("wanted cannot be a critical success in combat.", "wanted")
    dice.note("The steps up from a critical failure cost 2, then 1, then 2")
    return Price(points)


class Aid(Outcome):
    GRANTED = Tone.GOOD, "help arrives"
    REFUSED = Tone.POOR, "the request is turned down"


_TARGET_BY_RANK = (3, 5, 7, 9, 10, 11, 12, 13, 14)
_TOP_RANK = len(_TARGET_BY_RANK) - 1


@rule(
    "gurps.assistance-roll",
    "Assistance Roll",
    rulings=(ASSISTANCE_ROW, BELOW_THREE),
    keywords=("pulling rank", "requisition", "backup"),
)
def assistance_roll(
    dice: Dice,
    rank: Annotated[int, Input("Highest Rank in the team", 0, _TOP_RANK, 3)],
    other_ranks: Annotated[int, Input("Everyone else's Rank, added up", 0, 100)] = 0,
    earlier_requests: Annotated[int, Input("Earlier requests this adventure", 0, 20)] = 0,
    aptness: Annotated[
        int, Input("How fitting the request is", -10, 5, help="Up to +5, or a penalty")
    ] = 0,
    administration: Annotated[
        int | None, own_skill("Administration", help="Complementary", rare=True)
    ] = None,
    target: Annotated[
        int | None, Input("Target instead of Rank's", 3, 18, 9, rare=True, unofficial=True)
    ] = None,
    modifiers: Extras = (),
) -> Checked[Aid]:
    """Ask your employer for people, gear or a favour."""
    team_rank = min(rank + other_ranks // 5, _TOP_RANK)
    check = Check(
        f"Assistance at Rank {team_rank}, target",
        target or _TARGET_BY_RANK[team_rank],
        Modifier(-earlier_requests, "earlier requests"),
        Modifier(aptness, "for the request"),
        complementary_roll(dice, "Administration", administration),
        *modifiers,
    )
    return Checked(success_roll(dice, check).pick(Aid.GRANTED, Aid.REFUSED), check.effective)


class Knockback(NamedTuple):
    outcome: int
    yards: Mean
    injury: Mean


def knockback_yards(damage: int, strength: int) -> int:
    return max(damage, 0) // max(strength - 2, 1)


@rule(
    "gurps.cinematic-explosion",
    "Cinematic explosion",
    says="On average the blast throws you {yards} yards, for {injury} HP of injury.",
    counts="Yards of knockback, and HP of injury: {}.",
    keywords=("knockback", "explosives disaster"),
)
def cinematic_explosion(
    dice: Dice,
    damage: Annotated[
        Expression,
        Input(
            "Damage of the blast",
            example="9d+1",
            parse=Expression.parse,
            allowed="dice notation such as 9d+1 or 5dx3",
        ),
    ],
    st: Annotated[int, Input("Victim's ST", 1, 100, sheet=("ST",))] = 10,
) -> Knockback:
    """A film blast only throws people about, at 1 HP for each yard."""
    dice.note(f"One yard, and 1 HP, for every full {plural(max(st - 2, 1), 'point')} of {damage}")
    yards = dice.roll("Damage", damage.read(knockback_yards, st))
    return Knockback(yards, yards, yards)
