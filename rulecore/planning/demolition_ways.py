"""Every way for a GURPS crew to blow a target, with its odds and what stands in its way."""

from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from rulecore.dice import Dice, exact_odds
from rulecore.gurps.destruction.charges import Explosive, count_charges
from rulecore.gurps.destruction.demolition import (
    COOKING_HOURS,
    Batch,
    Halving,
    Rigging,
    Shells,
    Structure,
    home_cook,
    placement,
    prepare,
    rig_shells,
    tamping,
)
from rulecore.gurps.measures import EXTRA_TIME_STEPS
from rulecore.rule import Choice, Modifier, Outcome, Tone
from rulecore.text import plural

_NORMAL_COOKING = COOKING_HOURS * 60
_COOKING_MINUTES = (
    *(_NORMAL_COOKING * tenths // 10 for tenths in range(11)),
    *(_NORMAL_COOKING * times for times in EXTRA_TIME_STEPS),
)
"""The least time that earns each Time Spent modifier."""


class Supply(Choice):
    DYNAMITE = "Dynamite", Explosive.DYNAMITE
    PLASTIQUE = "Plastique", Explosive.PLASTIQUE
    SHELLS = "Shells", Explosive.SHELL
    HOME_COOKED = "Home-cooked", None

    def __init__(self, _label: str, explosive: Explosive | None) -> None:
        self.explosive = explosive


class Technique(Choice):
    PLAIN = "plain"
    TAMPED = "tamped"
    PLACED = "placed"


class Blast(Outcome):
    WORKS = Tone.GOOD, "the blast does the job"
    NO_EXPLOSIVE = Tone.MIXED, "you have nothing to blow it with"
    NOT_TRIED = Tone.MIXED, "there is no way to try"
    FALLS_SHORT = Halving.FALLS_SHORT.value
    DUD = Tone.BAD, "the charges do not go off"
    DISASTER = Rigging.DISASTER.value


class Crew(NamedTuple):
    """The crew's best levels. None is a skill that nobody will try."""

    demolition: int
    placing: int | None = None
    armoury: int | None = None
    scrounging: int | None = None
    chemistry: int | None = None
    modifiers: tuple[Modifier, ...] = ()


class Job(NamedTuple):
    """A target, and the limits on the work. None is no limit."""

    dice_needed: int
    structure: Structure
    sticks: int | None
    blocks: int | None
    shells: int
    shell_dice: int
    quiet: bool
    inside: bool
    has_tools: bool
    minutes: int | None
    setting_minutes: int
    tamping_minutes: int
    exact_count: bool

    def carried(self, explosive: Explosive) -> int | None:
        return {
            Explosive.DYNAMITE: self.sticks,
            Explosive.PLASTIQUE: self.blocks,
            Explosive.SHELL: self.shells,
        }[explosive]


class Steps(NamedTuple):
    supply: Supply
    technique: Technique
    cooking_minutes: int = 0


class Way(NamedTuple):
    """Some steps, and what they come to."""

    steps: Steps
    charges: int | None
    """None for a home-cooked batch, which is always big enough."""
    minutes: int
    odds: tuple[tuple[Blast, Fraction], ...]
    """Empty if the crew lacks a skill for it."""
    needs: tuple[str, ...]
    """What the crew lacks for it. Empty for a way that is open."""

    @property
    def label(self) -> str:
        return f"{self.steps.supply.label}, {self.steps.technique.label}"

    @property
    def load(self) -> str:
        explosive = self.steps.supply.explosive
        return plural(self.charges, explosive.unit) if explosive and self.charges else "one batch"

    def chance(self, blast: Blast = Blast.WORKS) -> Fraction:
        return dict(self.odds).get(blast, Fraction(0))


def attempt(dice: Dice, crew: Crew, structure: Structure, steps: Steps) -> Blast:
    """Get the explosive, prepare it, and tamp or place it. The crew has the skills for this."""
    if setback := _obtain(dice, crew, steps):
        return setback
    rigging = prepare(dice, crew.demolition, crew.modifiers).outcome
    if rigging is Rigging.DISASTER:
        return Blast.DISASTER
    # Nobody knows of a dud until the end, so the work goes on, and so does its risk.
    halving = None
    if steps.technique is Technique.TAMPED:
        halving = tamping(dice, crew.demolition, crew.modifiers).outcome
    elif steps.technique is Technique.PLACED:
        halving = placement(dice, crew.placing or 0, structure, crew.modifiers).outcome
    if halving is Halving.DISASTER:
        return Blast.DISASTER
    if rigging is Rigging.DUD:
        return Blast.DUD
    return Blast.FALLS_SHORT if halving is Halving.FALLS_SHORT else Blast.WORKS


def _obtain(dice: Dice, crew: Crew, steps: Steps) -> Blast | None:
    """What goes wrong in coming by the explosive, if anything does."""
    if steps.supply is Supply.SHELLS:
        shells = rig_shells(dice, crew.armoury or 0, crew.modifiers).outcome
        return Blast.DISASTER if shells is Shells.DISASTER else None
    if steps.supply is Supply.HOME_COOKED:
        batch = _cook(dice, crew, steps.cooking_minutes)
        if not batch.succeeded:
            return Blast.DISASTER if batch is Batch.DISASTER else Blast.NO_EXPLOSIVE
    return None


def _cook(dice: Dice, crew: Crew, minutes: int) -> Batch:
    return home_cook(
        dice, crew.scrounging or 0, crew.chemistry or 0, minutes / 60, modifiers=crew.modifiers
    )


@lru_cache(maxsize=64)
def ways(crew: Crew, job: Job, house: frozenset[str]) -> tuple[Way, ...]:
    """All twelve: the open ones first, by chance, then by safety, time and charges.

    Those with the fewest needs follow, by the share of their charges and time that is lacking.
    Any that could never work come last.
    """
    found = (_weigh(crew, job, house, *each) for each in product(Supply, Technique))
    return tuple(sorted(found, key=partial(_rank, job)))


def _rank(job: Job, way: Way) -> tuple[float | Fraction, ...]:
    charges_lacking = _shortfall(job, way.steps.supply, way.charges) / (way.charges or 1)
    overtime = _overtime(job, way.minutes)
    lacking = charges_lacking + overtime / (way.minutes or 1)
    distance = not way.chance(), not way.odds, len(way.needs), lacking, overtime
    return *distance, -way.chance(), way.chance(Blast.DISASTER), way.minutes, way.charges or 0


def _weigh(
    crew: Crew, job: Job, house: frozenset[str], supply: Supply, technique: Technique
) -> Way:
    minutes = job.setting_minutes + (job.tamping_minutes if technique is Technique.TAMPED else 0)
    steps, charges = Steps(supply, technique), None
    if supply.explosive:
        each = supply.explosive.dice or job.shell_dice
        count = count_charges(job.dice_needed, each, halved=technique is not Technique.PLAIN)
        charges = count.exact_charges if job.exact_count else count.charges
    else:
        spare = _NORMAL_COOKING if job.minutes is None else max(0, job.minutes - minutes)
        steps = Steps(supply, technique, _best_cooking_time(crew, spare, house))
    minutes += steps.cooking_minutes
    skills = _missing_skills(crew, job, steps)
    odds = (
        {}
        if skills
        else exact_odds(lambda d: attempt(d, crew, job.structure, steps), house).chances()
    )
    needs = *skills, *_unmet_limits(job, steps, charges, minutes)
    return Way(steps, charges, minutes, tuple((b, odds[b]) for b in Blast if b in odds), needs)


@lru_cache(maxsize=16)
def _best_cooking_time(crew: Crew, spare: int, house: frozenset[str]) -> int:
    def merit(minutes: int) -> tuple[Fraction, Fraction]:
        batches = exact_odds(partial(_cook, crew=crew, minutes=minutes), house).chances()
        return batches.get(Batch.MADE, Fraction(0)), -batches.get(Batch.DISASTER, Fraction(0))

    return max((minutes for minutes in _COOKING_MINUTES if minutes <= spare), key=merit)


def _missing_skills(crew: Crew, job: Job, steps: Steps) -> list[str]:
    cooking = steps.supply is Supply.HOME_COOKED
    skills = [
        ("Armoury", crew.armoury, steps.supply is Supply.SHELLS),
        ("Scrounging", crew.scrounging, cooking),
        ("Chemistry", crew.chemistry, cooking),
        (job.structure.skills[0], crew.placing, steps.technique is Technique.PLACED),
    ]
    return [name for name, level, used in skills if used and level is None]


def _unmet_limits(job: Job, steps: Steps, charges: int | None, minutes: int) -> list[str]:
    explosive, tamped = steps.supply.explosive, steps.technique is Technique.TAMPED
    needs = []
    if explosive and (short := _shortfall(job, steps.supply, charges)):
        needs.append(plural(short, f"more {explosive.unit}"))
    if tamped and job.quiet:
        needs.append("freedom to make noise")
    if tamped and not job.has_tools:
        needs.append("tools")
    if steps.technique is Technique.PLACED and not job.inside:
        needs.append("a way inside")
    if overtime := _overtime(job, minutes):
        needs.append(f"{span(overtime)} more")
    return needs


def _overtime(job: Job, minutes: int) -> int:
    return 0 if job.minutes is None else max(0, minutes - job.minutes)


def _shortfall(job: Job, supply: Supply, charges: int | None) -> int:
    carried = job.carried(supply.explosive) if supply.explosive else None
    return 0 if carried is None or charges is None else max(0, charges - carried)


def span(minutes: int) -> str:
    """A length of time: “10 min”, “8 h”, “8 h 10 min”."""
    hours, rest = divmod(minutes, 60)
    parts = [f"{hours} h"] * (hours > 0) + [f"{rest} min"] * (rest > 0 or not hours)
    return " ".join(parts)
