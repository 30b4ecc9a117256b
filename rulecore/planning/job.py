"""The whole job: a chain of the book's rolls."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.planning.job_flow import Ending, Progress, Review, advance, attempt, next_step, review
from rulecore.planning.job_steps import Job, step_rules
from rulecore.rule import Chance, Input, Option, Result, Ruling, rule
from rulecore.text import percent, plural

RETRIES = Ruling(
    "Which failures may a step of a job try again?",
    "Any but the rule's worst result, which ends the job. A new try is at the same odds, unless "
    "the rule itself forbids one or sets a penalty for it.",
    "What a retry costs differs from scene to scene, so the game master sets the number of tries.",
)
FAILED_DISTRACTION = Ruling(
    "What if a job's distraction fails, or there are two?",
    "After a plain failure the job goes on with BAD as it was. Of two, the larger counts.",
    "The source offers 1 or 2 points for keeping the guards busy, and they can only be so busy.",
)

_BOOSTS_SHOWN = 5

EXAMPLES = {
    "Raid on the fuel depot": (
        "destruction.prepare called=Prepare the charges skill=14",
        "destruction.arson called=Set fire to the sheds skill=14 role=distraction eases=2",
        "gurps.bad called=Slip past the watch skill=15 bad=-3 guarded=yes",
        "destruction.cut-power called=Cut the power skill=12 tries=2",
        "destruction.placement called=Place the charges skill=13",
        "gurps.bad called=Get away skill=15 bad=-3 guarded=yes",
    ),
    "Defending the summit": (
        "security.pat-down called=Catch the courier search=14 holdout=13 minutes=1",
        "security.spot-trouble called=Spot the drop observation=15 yards=10 role=fallback",
        "security.find-bomb called=Find the bomb search=14 concealment=13 minutes=3",
        "security.dirty-trick called=Deal with its trap per_traps=14 traps=13",
        "security.defuse called=Defuse it skill=15 bomber=13 tries=2",
    ),
    "Into the Imperial vault": (
        "genesys.pool called=Bluff the gate ability=2 proficiency=1 difficulty=2",
        "genesys.pool called=Climb the wall ability=3 difficulty=2 role=fallback",
        "embers.improvise called=Cook the charges intellect=4 science=2 recipe=polymer",
        "embers.set-charges called=Blow the door intellect=4 mechanics=2 explosive=polymer"
        " charges=3 volatility=volatile upgrades=1",
    ),
}
_PRESETS = {name: {"steps": "; ".join(steps)} for name, steps in EXAMPLES.items()}
_HOUSE_RULES = tuple(
    dict.fromkeys(ruling for each in step_rules() for ruling in each.all_rulings if ruling.switch)
)


class JobResult(NamedTuple):
    outcome: Ending
    stopped: str | None
    """Where one play of the job went wrong."""
    weakest_step: int | None
    best_step_to_boost: int | None
    chance_with_boost: Chance
    review: Review
    options: tuple[Option, ...]


def _describe(result: Result) -> str:
    steps, found = result.inputs["steps"].steps, result.fields["review"]
    if found.weakest is None:
        return "The job cannot fail."
    if result.success:
        weakest, lost = steps[found.weakest].title, found.steps[found.weakest].stops_job
        verdict = (
            f"The job comes off {percent(result.success)} of the time. "
            f"It most often goes wrong at “{weakest}” ({percent(lost)})."
        )
    else:
        last = max(at for at, odds in enumerate(found.steps) if odds.rolled)
        verdict = (
            f"The job cannot come off: it never gets past “{steps[last].title}”, "
            f"which it reaches {percent(found.steps[last].rolled)} of the time."
        )
    if not found.boosts:
        return verdict
    best = found.boosts[0]
    return (
        f"{verdict} A +1 to {best.label} at “{steps[best.at].title}” would help most, "
        f"for {percent(best.success)}."
    )


@rule(
    "plan.job",
    "The whole job",
    says=_describe,
    presets=_PRESETS,
    example=next(iter(_PRESETS.values())),
    rulings=(RETRIES, FAILED_DISTRACTION, *_HOUSE_RULES),
    keywords=("heist", "mission", "chain of rolls", "plan"),
    secret=True,  # Its steps may hold secret rolls, and the opposition's numbers.
)
def whole_job(
    dice: Dice,
    steps: Annotated[
        Job,
        Input(
            "The plan as text",
            help="The cards below write this for you",
            parse=Job.parse,
            allowed="steps such as “destruction.prepare skill=13; destruction.tamping skill=13”",
            hidden=True,
        ),
    ],
) -> JobResult:
    """The chance that a chain of rolls all comes off, where it breaks, and which +1 helps most."""
    found, plan = review(steps, dice.house), steps.steps

    def play_step(dice: Dice, progress: Progress) -> Progress:
        step = next_step(plan, progress)
        tries = f", {plural(step.tries, 'try', 'tries')} at most" if step.tries > 1 else ""
        dice.note(f"Step {progress.at + 1}: {step.title}{tries}")
        return advance(plan, progress, attempt(dice, step))

    at, _, ending = dice.repeat(play_step, Progress(), len(plan), until=lambda p: bool(p.ending))
    assert ending is not None  # Every step either ends the job or moves it on.
    best = found.boosts[0] if found.boosts else None
    return JobResult(
        ending,
        None if ending.succeeded else f"it went wrong at step {at + 1}, “{plan[at].title}”.",
        None if found.weakest is None else found.weakest + 1,
        best.at + 1 if best else None,
        best.success if best else dict(found.odds)[Ending.COMES_OFF],
        found,
        _options(steps, found),
    )


def _options(job: Job, found: Review) -> tuple[Option, ...]:
    boosted = (
        Option(f"{job.steps[boost.at].title}: +1 {boost.label}", boost.odds)
        for boost in found.boosts[:_BOOSTS_SHOWN]
    )
    return (Option("As planned", found.odds, chosen=True), *boosted)
