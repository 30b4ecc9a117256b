"""How a job moves from step to step, and what its exact odds say about each one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rulecore.dice import THREE_D6, Dice, Distribution, exact_odds
from rulecore.errors import InputError
from rulecore.gurps.destruction.distraction import eased
from rulecore.gurps.rulings import BELOW_THREE
from rulecore.planning.job_steps import Job, Role, Step
from rulecore.rule import Outcome, Parameter, Tone
from rulecore.rule.results import outcome_of

MAX_ROLLS = 1200
_MOST_WAYS = THREE_D6.distribution().total ** MAX_ROLLS


class Ending(Outcome):
    """How one step ends, or the whole job."""

    COMES_OFF = Tone.GOOD, "it all comes off"
    FAILS = Tone.POOR, "a step fails"
    DISASTER = Tone.WORST, "a step ends in disaster"


class Progress(NamedTuple):
    at: int = 0
    """The step to roll next or, once there is an ending, the step that it came at."""
    relief: int = 0
    ending: Ending | None = None


class _Try(NamedTuple):
    ending: Ending
    final: bool


def attempt(dice: Dice, step: Step) -> Ending:
    """Roll a step until it succeeds, ends in disaster, or has no tries left."""
    inputs, tries = step.inputs, step.tries
    if "attempts" in inputs:  # Such a rule knows when a retry is allowed, and what it costs.
        inputs, tries = inputs | {"attempts": inputs["attempts"] * tries}, 1
    play = step.rule.bound(inputs)

    def once(dice: Dice, _so_far: _Try) -> _Try:
        returned = play(dice)
        outcome = outcome_of(returned)
        if outcome.succeeded or outcome.tone is Tone.WORST:
            return _Try(Ending.COMES_OFF if outcome.succeeded else Ending.DISASTER, final=True)
        return _Try(Ending.FAILS, final=getattr(returned, "last_attempt", False))

    return dice.repeat(once, _Try(Ending.FAILS, False), tries, until=lambda last: last.final).ending


def next_step(steps: Sequence[Step], progress: Progress) -> Step:
    """The step to roll, with what a distraction has taken off its BAD."""
    step = steps[progress.at]
    if step.guarded:
        return step.with_inputs(bad=eased(step.inputs["bad"], progress.relief))
    return step


def advance(steps: Sequence[Step], progress: Progress, ending: Ending) -> Progress:
    """Where the job stands after the present step ends this way."""
    at, relief, _ = progress
    first, after = _stage_around(steps, at)
    is_distraction = steps[first].role is Role.DISTRACTION
    if ending is Ending.FAILS and at + 1 < after:
        return Progress(at + 1, relief)
    if ending is Ending.DISASTER or (ending is Ending.FAILS and not is_distraction):
        return Progress(at, ending=ending)
    if after == len(steps):
        return Progress(at, ending=Ending.COMES_OFF)
    if is_distraction and ending is Ending.COMES_OFF:
        relief = max(relief, steps[first].eases)
    return Progress(after, relief)


def _stage_around(steps: Sequence[Step], at: int) -> tuple[int, int]:
    """The bounds of a step and its fallbacks, which stand or fall together."""
    starts = [n for n, step in enumerate(steps) if step.role is not Role.FALLBACK]
    first = max((n for n in starts if n <= at), default=0)
    return first, min((n for n in starts if n > at), default=len(steps))


class StepOdds(NamedTuple):
    """One step's share of all the ways that the job can go."""

    rolled: Fraction
    succeeds: Fraction
    fails_job: Fraction
    disaster: Fraction

    @property
    def stops_job(self) -> Fraction:
        return self.fails_job + self.disaster


class Boost(NamedTuple):
    """A +1 to one of the crew's numbers, and the job's odds with it."""

    at: int
    label: str
    odds: tuple[tuple[Ending, Fraction], ...]

    @property
    def success(self) -> Fraction:
        return dict(self.odds)[Ending.COMES_OFF]


class Review(NamedTuple):
    odds: tuple[tuple[Ending, Fraction], ...]
    steps: tuple[StepOdds, ...]
    boosts: tuple[Boost, ...]
    """Those that help, the most helpful first."""

    @property
    def weakest(self) -> int | None:
        """The step at which the job most often goes wrong, if it can."""
        at = max(range(len(self.steps)), key=lambda at: self.steps[at].stops_job)
        return at if self.steps[at].stops_job else None


@lru_cache(maxsize=32)
def review(job: Job, house: frozenset[str]) -> Review:
    """The job's odds step by step, and what each +1 would do for them."""
    _check_steps(job.steps, house)
    odds, by_step = _follow(job.steps, house)
    success = dict(odds)[Ending.COMES_OFF]
    helpful = (boost for boost in _boosts(job.steps, house) if boost.success > success)
    return Review(odds, by_step, tuple(sorted(helpful, key=lambda boost: -boost.success)))


def _check_steps(steps: Sequence[Step], house: frozenset[str]) -> None:
    """Refuse a step that its rule refuses, and a job whose odds would be too long to print."""
    ways, most_relief = 1, max(step.eases for step in steps)
    for at in range(len(steps)):
        try:
            ways *= _attempt_odds(next_step(steps, Progress(at, most_relief)), house).total
        except InputError as error:
            raise InputError(f"steps: in step {at + 1}, {error}", "steps") from None
        if ways > _MOST_WAYS:
            raise InputError(
                f"steps: by step {at + 1} the job could take more dice than {MAX_ROLLS:,} rolls of "
                "3d6. Allow fewer tries, attempts or minutes.",
                "steps",
            )


@lru_cache(maxsize=512)
def _attempt_odds(step: Step, house: frozenset[str]) -> Distribution[Ending]:
    return exact_odds(lambda dice: attempt(dice, step), house)


def _follow(
    steps: Sequence[Step], house: frozenset[str]
) -> tuple[tuple[tuple[Ending, Fraction], ...], tuple[StepOdds, ...]]:
    """Carry the chance of each state forward. A job only ever moves to a later step."""
    chances = defaultdict(Fraction, {Progress(): Fraction(1)})
    by_step = []
    for at in range(len(steps)):
        rolled = succeeds = Fraction(0)
        for progress in [each for each in chances if each.at == at and not each.ending]:
            reached = chances.pop(progress)
            for ending, chance in (
                _attempt_odds(next_step(steps, progress), house).chances().items()
            ):
                chances[advance(steps, progress, ending)] += reached * chance
                succeeds += reached * chance if ending.succeeded else 0
            rolled += reached
        lost = (chances[Progress(at, ending=each)] for each in (Ending.FAILS, Ending.DISASTER))
        by_step.append(StepOdds(rolled, succeeds, *lost))
    totals = dict.fromkeys(Ending, Fraction(0))
    for progress, chance in chances.items():
        if progress.ending:
            totals[progress.ending] += chance
    return tuple(totals.items()), tuple(by_step)


def _boosts(steps: Sequence[Step], house: frozenset[str]) -> Iterator[Boost]:
    for at, step in enumerate(steps):
        for parameter in step.rule.arguments:
            level = step.inputs[parameter.name]
            if not _is_crews_level(parameter, step) or level == parameter.spec.high:
                continue
            boosted = (
                *steps[:at],
                step.with_inputs(**{parameter.name: level + 1}),
                *steps[at + 1 :],
            )
            yield Boost(at, _skill_name(parameter, step), _follow(boosted, house)[0])


def _skill_name(parameter: Parameter, step: Step) -> str:
    """Where the skill depends on another input, the label is only a description of it."""
    picked = parameter.sheet_entries(step.inputs) if callable(parameter.spec.sheet) else ()
    return " or ".join(picked) or parameter.spec.label


def _is_crews_level(parameter: Parameter, step: Step) -> bool:
    """Whether it is a skill or an attribute of the roller's, and in use."""
    spec, inputs = parameter.spec, step.inputs
    is_level = parameter.kind is int and bool(spec.sheet or BELOW_THREE in spec.rulings)
    in_use = inputs[parameter.name] is not None and parameter.applies(inputs)
    return is_level and in_use and not spec.hidden
