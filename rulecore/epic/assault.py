"""Close combat against a building."""

from functools import lru_cache, partial
from operator import sub
from typing import Annotated, NamedTuple

from rulecore.dice import D6, Dice, Distribution
from rulecore.epic.buildings import (
    ALREADY_FALLEN,
    UNDAMAGED,
    UNITS_IN_A_BUILDING,
    Building,
    Damage,
    Markers,
    Target,
    already_down,
    damaged,
    falls_at,
    suffer,
    unconfirmed,
)
from rulecore.epic.criticals import CRITICAL_SCORE, resolve_criticals
from rulecore.epic.pool import Pool, count_hits
from rulecore.epic.rulings import COMBAT_VALUE, NO_FIGHTING_BACK, REACHING_THE_COUNT
from rulecore.rule import Input, Mean, Modifier, Outcome, Result, Tone, described, rule
from rulecore.text import percent, plural

MANY_MARKERS = 5
_RATIOS = ("the higher total", "double the total", "triple the total", "four times the total")


class CombatResult(NamedTuple):
    name: str
    winner_score: int
    loser_score: int


COMBAT_RESULTS = (
    CombatResult("Narrow Win", 4, 4),
    CombatResult("Forced Back", 3, 4),
    CombatResult("Driven Off", 3, 5),
    CombatResult("Hurled Back", 2, 5),
    CombatResult("Overwhelmed", 2, 6),
)
"""By the difference between the scores, from 1 up."""


class Charge(NamedTuple):
    """The attackers in an assault, and who helps either side."""

    assault_value: int
    close_combat_weapon: bool = False
    units: int = 1
    """In base contact, and so the dice that they roll to hit."""
    markers: int = 0
    supports: int = 0
    enemy_supports: int = 0
    psyker_lead: int = 0

    @property
    def total(self) -> int:
        return self.assault_value * (2 if self.close_combat_weapon else 1) + self.supports

    def against(self, building: Building) -> int:
        """The building's total."""
        return building.assault_value + self.enemy_supports


class Combat(NamedTuple):
    """A close combat, decided once the attackers' `lead` is not 0 or the building has fallen."""

    damage: Damage
    ties: int = 0
    lead: int = 0

    @property
    def decided(self) -> bool:
        return self.lead != 0 or self.damage.fallen


class _Side(NamedTuple):
    total: int
    markers: int
    psyker_lead: int

    def bonuses(self, enemy: "_Side") -> list[Modifier]:
        ratio = min(self.total // enemy.total, len(_RATIOS)) if self.total > enemy.total else 0
        return [
            Modifier(ratio, f"for {_RATIOS[ratio - 1]}"),
            Modifier(enemy.markers > self.markers, "for having fewer markers"),
            Modifier(enemy.markers >= MANY_MARKERS, f"for {MANY_MARKERS}+ markers on the enemy"),
            Modifier(self.psyker_lead > 0, "for more psykers"),
        ]


def fight(dice: Dice, building: Building, damage: Damage, charge: Charge) -> Combat:
    """Roll off until a side wins."""
    dice.note(f"Assault value {charge.total} against {charge.against(building)}")
    most_rounds = falls_at(dice, building) - damage.markers
    one_round = partial(roll_off, building=building, charge=charge)
    return dice.repeat(one_round, Combat(damage), most_rounds, until=lambda each: each.decided)


def roll_off(dice: Dice, so_far: Combat, building: Building, charge: Charge) -> Combat:
    """One round. A tie puts a marker on both sides, and leaves the combat to be rolled again."""
    edge, working = _edge(building, charge, so_far.ties, so_far.damage.markers)
    dice.note(working)
    if lead := edge + dice.oppose("Attackers", D6, "Building", D6, sub):
        return Combat(so_far.damage, lead=lead)
    dice.note("A tie: both sides take a marker and roll again")
    return Combat(suffer(dice, building, so_far.damage, Damage(markers=1)), so_far.ties + 1)


@lru_cache(maxsize=1024)
def _edge(building: Building, charge: Charge, ties: int, markers: int) -> tuple[int, str]:
    """The attackers' bonuses less the building's, and the working, which no roll changes."""
    attackers = _Side(charge.total, charge.markers + ties, charge.psyker_lead)
    defenders = _Side(charge.against(building), markers, -charge.psyker_lead)
    own, rival = attackers.bonuses(defenders), defenders.bonuses(attackers)
    edge = sum(bonus.value for bonus in own) - sum(bonus.value for bonus in rival)
    return edge, f"{described('Attackers: D6', own)}. {described('Building: D6', rival)}"


def _combat_result(lead: int) -> CombatResult:
    return COMBAT_RESULTS[min(abs(lead), len(COMBAT_RESULTS)) - 1]


def _harm_from_result(dice: Dice, charge: Charge, lead: int) -> Damage:
    name = _combat_result(lead).name
    if lead < 0:
        taken = plural(min(-lead, charge.units), "marker")
        dice.note(f"Lost by {-lead}, {name}: {taken} on the attackers")
        return UNDAMAGED
    markers = min(lead, UNITS_IN_A_BUILDING)
    dice.note(f"Won by {lead}, {name}: {plural(markers, 'marker')} on the building")
    if charge.close_combat_weapon:
        dice.note("Any win with a Close Combat Weapon is catastrophic damage")
    return Damage(markers, fallen=charge.close_combat_weapon)


def _hits(dice: Dice, charge: Charge, lead: int) -> int:
    result = _combat_result(lead)
    score = result.winner_score if lead > 0 else result.loser_score
    return count_hits(dice, "Attacks", charge.units, score)


def blows(dice: Dice, charge: Charge, lead: int) -> Damage:
    """The harm to a building from a combat that the attackers won or lost by `lead`."""
    harm = _harm_from_result(dice, charge, lead)
    return harm if harm.fallen else harm._replace(untested=_hits(dice, charge, lead))


def assault(dice: Dice, building: Building, damage: Damage, charge: Charge) -> Damage:
    """Charge a building. The hits on it wait for `resolve_criticals`."""
    if damage.fallen:
        return damage
    damage, _, lead = fight(dice, building, damage, charge)
    return damage if damage.fallen else suffer(dice, building, damage, blows(dice, charge, lead))


def charge_home(dice: Dice, building: Building, damage: Damage, charge: Charge) -> Damage:
    """An assault, and then its criticals."""
    return resolve_criticals(dice, building, assault(dice, building, damage, charge))


class Storming(Outcome):
    FALLS = Tone.BEST, "the building comes down"
    WINS = Tone.GOOD, "you win, but the building holds"
    LOSES = Tone.POOR, "you lose the combat"


class Assaulted(NamedTuple):
    outcome: Storming
    total: int
    defence: int
    markers_added: Mean


AssaultValue = Annotated[int, Input("Attackers' assault value", 1, 200, 20, step=4)]
CombatWeapon = Annotated[bool, Input("A war engine with a Close Combat Weapon")]
Units = Annotated[
    int,
    unconfirmed("Attack dice", 1, 10, "One for each unit in base contact", rare=False),
]
EnemySupports = Annotated[int, Input("Enemy units within 15 cm", 0, 50)]


def _describe_assault(result: Result) -> str:
    falls = result.odds.get(Storming.FALLS.key, 0)
    if already_down(result):
        return ALREADY_FALLEN
    return (
        f"At {result.fields['total']} against {result.fields['defence']} the assault succeeds "
        f"{percent(result.success)} of the time. Before any critical, it fells the building "
        f"{percent(falls)} of the time."
    )


def _test_hits(dice: Dice, charge: Charge, lead: int) -> None:
    if hits := _hits(dice, charge, lead):
        dice.aftermath("Critical test", Pool(hits, CRITICAL_SCORE))


@rule(
    "epic.assault",
    "Assaulting a building",
    says=_describe_assault,
    sweep="assault_value",
    rulings=(COMBAT_VALUE, NO_FIGHTING_BACK, REACHING_THE_COUNT),
    presets={
        "The example's Gargant": {
            "building": "imperial",
            "assault_value": 20,
            "close_combat_weapon": True,
            "markers": 9,
            "enemy_supports": 3,
        }
    },
    keywords=("close combat", "charge", "firefight", "gargant", "supports"),
)
def storm(
    dice: Dice,
    assault_value: AssaultValue,
    building: Target = Building.IMPERIAL,
    close_combat_weapon: CombatWeapon = False,
    markers: Markers = 0,
    enemy_supports: EnemySupports = 0,
    units: Units = 1,
    supports: Annotated[int, Input("Friendly units within 15 cm", 0, 50, rare=True)] = 0,
    own_markers: Annotated[int, Input("Markers on the attackers", 0, 30, rare=True)] = 0,
    psyker_lead: Annotated[int, Input("Your psykers less theirs", -9, 9, rare=True)] = 0,
) -> Assaulted:
    """Charge a building as you would a war engine, but one that never hits back."""
    charge = Charge(
        assault_value,
        close_combat_weapon,
        units,
        own_markers,
        supports,
        enemy_supports,
        psyker_lead,
    )
    damage, _, lead = fight(dice, building, damaged(dice, building, markers), charge)
    if not damage.fallen:
        damage = suffer(dice, building, damage, _harm_from_result(dice, charge, lead))
    if not damage.fallen:
        # This rule stops short of the critical table, so its odds need not branch on the hits.
        dice.as_one(lambda dice: _test_hits(dice, charge, lead), lambda: Distribution({None: 1}))
    won = Storming.WINS if lead > 0 else Storming.LOSES
    outcome = Storming.FALLS if damage.fallen else won
    return Assaulted(outcome, charge.total, charge.against(building), damage.markers - markers)
