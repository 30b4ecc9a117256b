"""How an Epic force best brings a building down, and how little firepower would do."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import accumulate
from math import ceil
from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.epic.assault import Charge, charge_home
from rulecore.epic.buildings import (
    ALREADY_FALLEN,
    Building,
    Damage,
    Fires,
    Markers,
    Target,
    Turns,
    already_down,
    damaged,
    unconfirmed,
)
from rulecore.epic.collapse import (
    Fate,
    Tactic,
    bombard,
    describe,
    ordeal_odds,
    play_turns,
)
from rulecore.epic.forecast import Attack, Forecast, Phase, certainly, fallen_chance
from rulecore.epic.rulings import COMBAT_VALUE, NO_FIGHTING_BACK, SHOOTING_RULINGS, STANDING_RULINGS
from rulecore.epic.shooting import (
    FIREPOWER_PER_MARKER,
    DeathRays,
    Detachment,
    MegaCannons,
    PulsaRockets,
    PulsaScore,
    volley,
)
from rulecore.rule import Chance, Input, Option, Result, Ruling, When, rule
from rulecore.rule.results import outcome_of
from rulecore.text import percent, plural

SIEGE_TERMS = Ruling(
    "What does the siege planner assume?",
    "Each turn the force either shoots or charges, and it loses nothing. Each kind of special "
    "weapon is a detachment of its own. Every charge starts with no markers on the attackers.",
    "A building does not fight back, and what the rest of the enemy does is beyond these rules.",
)
LEAST_FIREPOWER = Ruling(
    "How is the least firepower organised?",
    "In detachments of 8, with what is left over in one more. No other weapon helps it.",
    "Eight is the least that places a marker with no roll, and 16 or 24 do no better per point.",
)


class Force(NamedTuple):
    detachments: tuple[Detachment, ...]
    charge: Charge | None


class Course(NamedTuple):
    """Shoot for some turns, and charge on the rest."""

    shooting_turns: int
    fallen_by: tuple[Fraction, ...]
    """The chance that the building has fallen by the end of each turn."""

    @property
    def chance(self) -> Fraction:
        return self.fallen_by[-1]

    @property
    def label(self) -> str:
        if self.shooting_turns == len(self.fallen_by):
            return "Shoot every turn"
        if self.shooting_turns:
            return f"Shoot for {plural(self.shooting_turns, 'turn')}, then assault"
        return "Assault every turn"

    def option(self, chosen: bool) -> Option:
        even = bisect_left(self.fallen_by, Fraction(1, 2)) + 1
        facts = (("Even odds by", f"turn {even}" if even <= len(self.fallen_by) else "–"),)
        odds = ordeal_odds(self.chance).map(outcome_of).chances()
        return Option(self.label, tuple(odds.items()), facts, chosen)


def _attacks(building: Building, detachments: Sequence[Detachment]) -> list[Attack]:
    return [partial(volley, building=building, detachment=each) for each in detachments]


@lru_cache(maxsize=32)
def courses(
    building: Building, start: Damage, force: Force, turns: int, house: frozenset[str]
) -> tuple[Course, ...]:
    """Shooting, assault, and a mix if one beats both. The likeliest is first, then the soonest."""
    forecast = Forecast(building, house)
    harms = forecast.shooting(_attacks(building, force.detachments))
    found = [Course(turns, tuple(forecast.falling(start, harms, turns)))]
    if force.charge:
        shooting, charging = forecast.harmed_by(harms), forecast.assaulted_by(force.charge)

        def course(shooting_turns: int) -> Course:
            phases = [shooting] * shooting_turns + [charging] * (turns - shooting_turns)
            _, *states = accumulate(phases, forecast.turn, initial=certainly(start))
            return Course(shooting_turns, tuple(map(fallen_chance, states)))

        found = [*found, course(0)] if force.detachments else [course(0)]
        if force.detachments:
            change = _best_change(forecast, start, shooting, charging, turns)
            if 0 < change < turns:
                found.append(course(change))
    return tuple(sorted(found, key=lambda each: each.fallen_by[::-1], reverse=True))


def _best_change(
    forecast: Forecast, start: Damage, shooting: Phase, charging: Phase, turns: int
) -> int:
    """The best number of turns to shoot for. It may be all or none, and those win a tie."""

    @cache
    def survivors(phase: Phase, damage: Damage) -> list[tuple[Damage, float]]:
        after = phase(forecast.burning(damage))
        return [(d, ways / after.total) for d, ways in after.weights.items() if not d.fallen]

    @cache
    def outlasts(damage: Damage, charges: int) -> float:
        if not charges:
            return 1
        return sum(p * outlasts(after, charges - 1) for after, p in survivors(charging, damage))

    standing, still_stands = {start: 1.0}, [outlasts(start, turns)]
    for shots in range(1, turns + 1):
        shelled: defaultdict[Damage, float] = defaultdict(float)
        for damage, chance in standing.items():
            for after, p in survivors(shooting, damage):
                shelled[after] += chance * p
        standing = shelled
        still_stands.append(sum(p * outlasts(d, turns - shots) for d, p in standing.items()))
    return min((turns, *range(turns)), key=still_stands.__getitem__)


@lru_cache(maxsize=64)
def least_firepower(
    building: Building, start: Damage, turns: int, wanted: Fraction, house: frozenset[str]
) -> int:
    """The least firepower that, fired every turn, has the wanted chance."""
    forecast = Forecast(building, house)

    def is_enough(firepower: int) -> bool:
        full, rest = divmod(firepower, FIREPOWER_PER_MARKER)
        detachments = [Detachment(FIREPOWER_PER_MARKER)] * full + [Detachment(rest)]
        *_, chance = forecast.falling(
            start, forecast.shooting(_attacks(building, detachments)), turns
        )
        return chance >= wanted

    certain = FIREPOWER_PER_MARKER * ceil((building.count + 1 - start.markers) / turns)
    return bisect_left(range(certain), True, key=is_enough)


class Siege(NamedTuple):
    outcome: Fate
    history: tuple[Damage, ...]
    plan: str
    best_chance: Chance
    least_firepower: int
    options: tuple[Option, ...]
    courses: tuple[Course, ...]


def _describe_siege(result: Result) -> str:
    if already_down(result):
        return ALREADY_FALLEN
    best: Course = result.fields["courses"][0]
    turn, wanted = result.inputs["turns"], result.inputs["wanted_chance"]
    needed = result.fields["least_firepower"]
    if not needed:
        return f"Hold your fire: the building is down by turn {turn} without it."
    # One detachment places three markers at most, however much firepower it has.
    split = f", in detachments of {FIREPOWER_PER_MARKER}" if needed > FIREPOWER_PER_MARKER else ""
    advice = f"{wanted}% by firepower alone takes {needed} every turn{split}."
    if not best.chance:
        return f"This force cannot bring it down by turn {turn}. A chance of {advice}"
    return f"{best.label}: {percent(best.chance)} to fell it by turn {turn}. A chance of {advice}"


_CHARGING = When("assault_value")


@rule(
    "plan.siege",
    "Bring it down",
    says=_describe_siege,
    rulings=(
        SIEGE_TERMS,
        LEAST_FIREPOWER,
        *STANDING_RULINGS,
        *SHOOTING_RULINGS,
        COMBAT_VALUE,
        NO_FIGHTING_BACK,
    ),
    example={"firepower": "10, 7", "assault_value": 16, "turns": 5},
    keywords=("siege", "planner", "least firepower", "shoot or assault"),
)
def plan_siege(
    dice: Dice,
    building: Target,
    turns: Turns,
    firepower: Annotated[
        tuple[int, ...],
        Input("Firepower of each detachment", 1, 100, help="For example: 10, 7, 8", most=6),
    ] = (),
    mega_cannons: MegaCannons = 0,
    death_rays: DeathRays = 0,
    pulsa_rockets: PulsaRockets = 0,
    assault_value: Annotated[
        int | None, Input("Assault value", 1, 200, 16, help="Leave it empty if you cannot charge")
    ] = None,
    close_combat_weapon: Annotated[
        bool, Input("A war engine with a Close Combat Weapon", when=_CHARGING)
    ] = False,
    units: Annotated[
        int,
        unconfirmed("Attack dice", 1, 10, "One for each unit in base contact", when=_CHARGING),
    ] = 1,
    enemy_supports: Annotated[
        int, Input("Enemy units within 15 cm", 0, 50, when=_CHARGING, rare=True)
    ] = 0,
    wanted_chance: Annotated[int, Input("Chance wanted, in percent", 1, 100, step=5)] = 90,
    markers: Markers = 0,
    fires: Fires = 0,
    pulsa_score: PulsaScore = 4,
) -> Siege:
    """Whether to shoot or to charge, the chance of a fall by each turn, and the least firepower."""
    detachments = [Detachment(each) for each in firepower]
    if mega_cannons:
        detachments.append(Detachment(mega_cannons=mega_cannons))
    if death_rays:
        detachments.append(Detachment(death_rays=death_rays))
    if pulsa_rockets:
        detachments.append(Detachment(pulsa_rockets=pulsa_rockets, pulsa_score=pulsa_score))
    charge = None
    if assault_value:
        charge = Charge(assault_value, close_combat_weapon, units, enemy_supports=enemy_supports)

    start = damaged(dice, building, markers, fires)
    found = courses(building, start, Force(tuple(detachments), charge), turns, dice.house)
    best = found[0]
    dice.note(f"{building.label}. {describe(dice, building, start)}")
    dice.note(f"{best.label}, with {plural(turns, 'turn')} to do it in")
    tactics: list[Tactic] = [partial(bombard, attacks=_attacks(building, detachments))]
    tactics *= best.shooting_turns
    if charge:
        tactics += [partial(charge_home, charge=charge)] * (turns - best.shooting_turns)
    ordeal = dice.as_one(
        lambda dice: play_turns(dice, building, start, tactics),
        lambda: ordeal_odds(best.chance),
    )
    return Siege(
        ordeal.outcome,
        ordeal.history,
        best.label,
        best.chance,
        least_firepower(building, start, turns, Fraction(wanted_chance, 100), dice.house),
        tuple(each.option(chosen=each is best) for each in found),
        found,
    )
