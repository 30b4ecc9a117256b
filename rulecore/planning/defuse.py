"""Beat the timer: how to cut the time that is left into attempts."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count
from typing import Annotated, NamedTuple

from rulecore.dice import Dice, exact_odds
from rulecore.gurps.inputs import bad_penalty, own_skill, rival_skill
from rulecore.gurps.measures import duration
from rulecore.gurps.security.bombs import (
    FRESH_SEARCH,
    LAST_SECONDS,
    MINUTE,
    SPRUNG_TRAP,
    Bomb,
    Bomber,
    Defuser,
    Features,
    Kit,
    Sting,
    Tools,
    defusing_time,
    is_last_attempt,
)
from rulecore.gurps.security.shapes import FUMBLED_VICTORY, operator
from rulecore.planning.timer import Cut, Ending, Job, Strategy, Timetable, runs
from rulecore.rule import Chance, Extras, Input, Option, Result, When, rule
from rulecore.text import capitalised, clock, percent, signed

MAX_TIMER = 3600
_RUNNERS_UP = 2


class Leg(NamedTuple):
    """One stretch of the timeline, and how things stand at its end."""

    label: str
    seconds: int
    defused: float = 0
    detonated: float = 0


class Advice(NamedTuple):
    strategy: Strategy
    plan: str
    timeline: tuple[Leg, ...]
    options: tuple[Option, ...]


class TimerPlan(NamedTuple):
    outcome: Ending
    best_chance: Chance
    plan: str
    timeline: tuple[Leg, ...]
    """What happens if any search and trap go right at the first try."""
    options: tuple[Option, ...]


def _one_try(seconds: int) -> Cut:
    return (seconds,)


def _two_tries(seconds: int) -> Cut:
    half = seconds // 2
    return _one_try(seconds) if is_last_attempt(half) else (half, half)


def _in_words(cut: Cut) -> str:
    return ", then ".join(clock(s) if n == 1 else f"{n} × {clock(s)}" for s, n in runs(cut))


def _strategies(table: Timetable, left: int) -> list[tuple[str, Strategy]]:
    """The best strategy, the next best, and the obvious ones, without mere reorderings."""
    distinct: dict[Cut, tuple[str, Strategy]] = {}

    def offer(name: str, strategy: Strategy) -> None:
        modifiers = sorted(defusing_time(length).value for length in strategy(left))
        distinct.setdefault(tuple(modifiers), (name, strategy))

    offer("Best", table.best)
    offer("One try", _one_try)
    offer("Two equal tries", _two_tries)
    wanted = len(distinct) + _RUNNERS_UP
    openings = (
        length for length in table.lengths if length <= left and not is_last_attempt(length)
    )
    for length in sorted(openings, key=lambda length: -table.chance_opening_with(length, left)):
        if len(distinct) < wanted:
            offer("Runner-up", partial(table.best_including, length))
    return list(distinct.values())


def _timeline(job: Job, cut: Cut, house: frozenset[str]) -> tuple[Leg, ...]:
    def leg(made: int, length: int) -> Leg:
        odds = exact_odds(lambda dice: job.attempts(dice, cut[:made]), house).chances()
        defused, detonated = odds.get(Bomb.DEFUSED, 0), odds.get(Bomb.DETONATES, 0)
        return Leg(signed(defusing_time(length).value), length, float(defused), float(detonated))

    first = (Leg(task, MINUTE) for task in job.preliminaries)
    return *first, *(leg(made, length) for made, length in enumerate(cut, start=1))


def _nearest(job: Job, table: Timetable, left: int, house: frozenset[str]) -> str:
    """What would give a hopeless job a chance."""
    before = MINUTE * len(job.preliminaries)
    reaches = exact_odds(lambda dice: job.approach(dice, before + 1), house)
    if not reaches.chance(lambda reached: isinstance(reached, int)):
        tasks = " and the ".join(job.preliminaries).lower()
        return f"You need an effective skill of 3 for the {tasks}."

    def works_with(bonus: int) -> bool:
        better = replace(job, skill=job.skill + bonus)
        return Bomb.DEFUSED in exact_odds(lambda dice: better.attempt(dice, left), house).weights

    least = before + min(table.lengths, default=MAX_TIMER + 1)
    wants = [f"{clock(least)} on the timer"] if least <= MAX_TIMER else []
    if left > 0:
        wants.append(f"{signed(next(filter(works_with, count(1))))} to the roll")
    return f"You would have a chance with {' or '.join(wants or ['more time and more skill'])}."


@lru_cache(maxsize=32)
def _advise(job: Job, seconds: int, house: frozenset[str]) -> Advice:
    table = Timetable(job, house, seconds)
    left = max(seconds - MINUTE * len(job.preliminaries), 0)
    reached = exact_odds(lambda dice: job.approach(dice, seconds), house)
    cut = table.best(left)
    if not cut or left not in reached.weights:
        return Advice(table.best, _nearest(job, table, left, house), (), ())

    def option(name: str, strategy: Strategy) -> Option:
        odds = reached.then(
            lambda start: exact_odds(lambda dice: job.finish(dice, start, strategy), house)
        ).chances()
        return Option(
            f"{name}: {_in_words(strategy(left))}",
            tuple((ending, odds[ending]) for ending in Ending if ending in odds),
            chosen=strategy == table.best,
        )

    best, *others = (option(*each) for each in _strategies(table, left))
    others.sort(key=lambda each: -dict(each.odds).get(Ending.DEFUSED, Fraction(0)))
    plan = f"spend {_in_words(cut)}."
    if job.preliminaries:
        plan = f"if you get to work with {clock(left)} left, {plan}"
    return Advice(table.best, capitalised(plan), _timeline(job, cut, house), (best, *others))


def _answer(result: Result) -> str:
    plan, chance = result.fields["plan"], result.fields["best_chance"]
    if not chance:
        return f"It cannot be done. {plan}"
    return f"At best you defuse it {percent(chance)} of the time. {plan}"


_SEARCHING, _TRAPPED = When("search"), When("traps")


@rule(
    "plan.defuse",
    "Beat the timer",
    says=_answer,
    rulings=(LAST_SECONDS, FUMBLED_VICTORY, FRESH_SEARCH, SPRUNG_TRAP),
    example={"bomber": 13},
    keywords=("countdown", "time bomb", "ticking clock", "planner"),
)
def beat_the_timer(
    dice: Dice,
    skill: Defuser,
    seconds: Annotated[int, duration("Time on the timer", 420, MAX_TIMER)],
    bomber: Bomber = None,
    features: Features = 0,
    tools: Tools = Kit.BASIC,
    bad: Annotated[
        int, bad_penalty("On each roll to find or defuse it that is not a contest", "bomber")
    ] = 0,
    search: Annotated[int | None, own_skill("Search", help="If it must be found first")] = None,
    concealment: Annotated[
        int | None, rival_skill("Bomber's Camouflage or Smuggling", when=_SEARCHING)
    ] = None,
    detector_skill: Annotated[
        int | None, operator(help="If you use a metal detector", when=_SEARCHING)
    ] = None,
    endoscope: Annotated[bool, Input("Endoscope", when=_SEARCHING)] = False,
    stethoscope: Annotated[bool, Input("Stethoscope, on a noisy bomb", when=_SEARCHING)] = False,
    traps: Annotated[int | None, own_skill("Traps", help="If a trap guards it")] = None,
    per_traps: Annotated[
        int | None, own_skill("Per-based Traps", when=_TRAPPED, needed=True)
    ] = None,
    sting: Annotated[
        Sting, Input("On a failure the trap", when=_TRAPPED, hidden=True)
    ] = Sting.NUISANCE,
    modifiers: Extras = (),
) -> TimerPlan:
    """Cut the time on a bomb's timer into the attempts that give the best chance."""
    searching = search, concealment, detector_skill, endoscope, stethoscope
    job = Job(skill, bomber, features, tools, bad, modifiers, *searching, traps, per_traps, sting)
    strategy, plan, timeline, options = _advise(job, seconds, dice.house)
    ending = dice.as_one(lambda dice: job.finish(dice, job.approach(dice, seconds), strategy))
    return TimerPlan(
        ending, options[0].success if options else Fraction(0), plan, timeline, options
    )
