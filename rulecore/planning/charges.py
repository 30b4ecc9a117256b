"""How many charges to set in Embers, and whether another explosive or pace would do better."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple

from rulecore.dice import Dice, Distribution, ExactDice
from rulecore.dice.throw import remembered
from rulecore.genesys.explosives import Explosive, WhichExplosive, total_load
from rulecore.genesys.inputs import (
    AbilityUpgrades,
    ExtraBoost,
    ExtraSetback,
    Intellect,
    Mechanics,
    Upgrades,
)
from rulecore.genesys.pool import Pool
from rulecore.genesys.setting import (
    MOST_SET,
    SETTING_RULINGS,
    Job,
    Saboteur,
    Setting,
    Verdict,
    VolatilityOverride,
    attempt,
    premature_warning,
)
from rulecore.rule import Chance, Input, Option, Outcome, Result, Ruling, Tone, rule
from rulecore.text import figure, percent, plural

COMPARING_SCALES = Ruling(
    "How are Superpositional Isotopes compared with the other explosives?",
    "The damage needed is on the scale of the explosive that you picked. For the others it is "
    "converted at ten to one. Soak, armour and Breach are left out.",
    "Otherwise 3 planetary damage would look weaker than 5 personal damage.",
)

MOST_CHARGES = 12
_RUNNERS_UP = 2


class Demolition(Outcome):
    ENOUGH = Tone.GOOD, "the blast does the damage needed"
    FALLS_SHORT = Tone.MIXED, "the blast is too weak"
    DUD = Setting.DUD.value
    WASTED = Setting.WASTED.value
    PREMATURE = Setting.PREMATURE.value


def _graded(outcome: Setting, damage: int, needed: int) -> Demolition:
    if outcome is Setting.WORKS:
        return Demolition.ENOUGH if damage >= needed else Demolition.FALLS_SHORT
    return Demolition[outcome.name]


class Pace(Enum):
    NORMAL = ""
    CAREFUL = ", with care"
    HURRIED = ", hurried"

    def applied(self, job: Job) -> Job:
        minutes = {Pace.CAREFUL: job.careful_minutes, Pace.HURRIED: job.normal_minutes / 2}
        return replace(job, minutes=minutes.get(self))


@dataclass(frozen=True, eq=False)
class Candidate:
    """One way to do it, with its exact odds."""

    job: Job
    pace: Pace
    needed: int
    verdicts: Distribution[Verdict]

    @cached_property
    def odds(self) -> tuple[tuple[Demolition, Fraction], ...]:
        chances = self.verdicts.map(self._grade).chances()
        return tuple((each, chances[each]) for each in Demolition if each in chances)

    @cached_property
    def chance(self) -> Fraction:
        return self.verdicts.chance(lambda verdict: self._grade(verdict).succeeded)

    @property
    def most_damage(self) -> int:
        working = (each for each in self.verdicts.weights if each.outcome is Setting.WORKS)
        return max(map(self.job.damage, working))

    @property
    def label(self) -> str:
        return self.job.explosive.charges(self.job.charges) + self.pace.value

    def option(self, chosen: bool) -> Option:
        job = self.job
        load = total_load({job.explosive: job.charges})
        facts = (
            ("Time", f"{figure(job.minutes_spent)} min"),
            ("Price", figure(load.price)),
            ("Encumbrance", figure(load.encumbrance)),
        )
        return Option(self.label, self.odds, facts, chosen)

    def _grade(self, verdict: Verdict) -> Demolition:
        return _graded(verdict.outcome, self.job.damage(verdict), self.needed)


@dataclass(frozen=True, eq=False)
class Survey:
    """Everything that the search found."""

    by_count: tuple[Candidate, ...]
    """The chosen explosive at the normal pace, from one charge up."""
    alternatives: tuple[Candidate, ...]
    """The best count at each other pace and of each other explosive, where it has a chance."""

    @cached_property
    def best(self) -> Candidate:
        return _ranked(self.by_count)[0]

    @cached_property
    def options(self) -> tuple[Option, ...]:
        runners_up = [each for each in _ranked(self.by_count)[1:] if each.chance][:_RUNNERS_UP]
        shown = self.best, *runners_up, *self.alternatives
        return tuple(each.option(chosen=each is self.best) for each in shown)


def _ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The likeliest first. The sort is stable, so fewer charges win a tie."""
    return sorted(candidates, key=lambda each: each.chance, reverse=True)


@lru_cache(maxsize=64)
def survey(largest: Job, needed: int, house: frozenset[str]) -> Survey:
    """Try every count of charges up to this job's, at each pace and with each explosive."""
    dice = ExactDice(house)

    def counts(kind: Job, pace: Pace = Pace.NORMAL) -> tuple[Candidate, ...]:
        on_its_scale = -(-needed * largest.explosive.scale // kind.explosive.scale)
        jobs = (pace.applied(replace(kind, charges=n + 1)) for n in range(largest.charges))
        return tuple(Candidate(j, pace, on_its_scale, remembered(j.check(dice))) for j in jobs)

    paces = [_ranked(counts(largest, pace))[0] for pace in (Pace.CAREFUL, Pace.HURRIED)]
    explosives = _ranked(
        _ranked(counts(replace(largest, explosive=other, volatility=None)))[0]
        for other in Explosive
        if other is not largest.explosive
    )
    return Survey(counts(largest), tuple(each for each in (*paces, *explosives) if each.chance))


class Plan(NamedTuple):
    outcome: Demolition
    best_charges: int
    best_chance: Chance
    effect: str
    spend: str
    options: tuple[Option, ...]
    survey: Survey
    pool: Pool


def _damage(amount: int, explosive: Explosive) -> str:
    if explosive.scale == 1:
        return f"{amount:,} damage"
    return f"{amount:,} planetary damage ({amount * explosive.scale:,} to people)"


def _out_of_reach(most: Candidate, needed: int) -> str:
    goal = _damage(needed, most.job.explosive)
    answer = f"{goal} is out of reach: {most.label} can do {most.most_damage} at most."
    for count in range(most.job.charges + 1, MOST_SET + 1):
        if most.job.explosive.damage(count, successes=1) >= needed:
            return f"{answer} With {count}, any success would do it."
    return answer


def _describe_plan(result: Result) -> str:
    found: Survey = result.fields["survey"]
    best, needed = found.best, result.inputs["damage_needed"]
    if best.chance:
        goal = _damage(needed, best.job.explosive)
        answer = f"Set {best.label}: {percent(best.chance)} to do {goal} or more."
        answer += premature_warning(result)
    else:
        answer = _out_of_reach(found.by_count[-1], needed)
    rival = next(iter(_ranked(found.alternatives)), best)
    if rival.chance > best.chance:
        explosive = rival.job.explosive
        reach = "" if explosive is best.job.explosive else f", with {explosive.radius} radius"
        answer += f" The best alternative is {rival.label}: {percent(rival.chance)}{reach}."
    return answer


@rule(
    "plan.charges",
    "How many charges?",
    says=_describe_plan,
    rulings=(*SETTING_RULINGS, COMPARING_SCALES),
    keywords=("best", "planner", "compare explosives", "hurry"),
)
def plan_charges(
    dice: Dice,
    intellect: Intellect,
    mechanics: Mechanics,
    explosive: WhichExplosive,
    damage_needed: Annotated[
        int, Input("Damage needed", 1, 10_000, 37, help="Before scale, soak or Breach")
    ],
    carried: Annotated[int, Input("Charges to hand", 1, MOST_CHARGES)] = MOST_CHARGES,
    upgrades: Upgrades = 0,
    volatility: VolatilityOverride = None,
    ability_upgrades: AbilityUpgrades = 0,
    extra_boost: ExtraBoost = 0,
    extra_setback: ExtraSetback = 0,
) -> Plan:
    """The number of charges most likely to do the damage needed, in one attempt."""
    saboteur = Saboteur(
        intellect, mechanics, upgrades, ability_upgrades, extra_boost, extra_setback
    )
    largest = Job(saboteur, explosive, carried, volatility=volatility)
    found = survey(largest, damage_needed, dice.house)
    best = found.best
    dice.note(f"Tried every count up to {plural(carried, 'charge')}, at the normal time")
    tried = attempt(dice, best.job)
    return Plan(
        _graded(tried.outcome, tried.damage, damage_needed),
        best.job.charges,
        best.chance,
        tried.effect,
        tried.spend,
        found.options,
        found,
        tried.pool,
    )
