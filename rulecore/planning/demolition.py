"""The best way for a GURPS crew to get through a door, a wall or a vehicle."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.destruction.charges import NEAREST_MULTIPLE, TARGETS, Dr, Hp, dice_needed
from rulecore.gurps.destruction.demolition import DEMOLITION, FAILED_TAMPING, Demolition, Structure
from rulecore.gurps.inputs import own_skill, skill_by
from rulecore.gurps.rolls import LEAST_SKILL, Check
from rulecore.gurps.rulings import HASTE
from rulecore.planning.demolition_ways import Blast, Crew, Job, Way, attempt, span, ways
from rulecore.rule import Chance, Extras, Input, Option, Result, Ruling, rule
from rulecore.text import percent, signed

ONE_ATTEMPT = Ruling(
    "Which rolls make up a demolition?",
    "Cook the explosive or rig the shells if need be, prepare the charges, and then tamp or "
    "place them, once each. A dud goes unnoticed, so the last roll is still made.",
    "Rigged shells are used like other charges, and the roll to prepare them is secret.",
)
WORKING_TIMES = Ruling(
    "How long does a demolition take?",
    "Ten minutes to prepare and set the charges, and eight hours more to tamp them; change "
    "either. A cook uses whatever time is left, or 12 hours if there is no limit.",
    "The source times only the cooking, and suggests a whole night for tamping.",
)

_MOST_SHOWN = 5
_FAR_BETTER = 2
"""A way that is shut is worth a mention if it is this many times as likely to work."""
_MOST_CARRIED = 100_000
_NO_LIMIT = "Empty for no limit"


class Plan(NamedTuple):
    outcome: Blast
    plan: str
    best_chance: Chance
    dice_needed: int
    options: tuple[Option, ...]
    ways: tuple[Way, ...]


def _option(way: Way, chosen: bool) -> Option:
    needs = (("Needs", ", ".join(way.needs)),) if way.needs else ()
    facts = ("Charges", way.load), ("Time", span(way.minutes)), *needs
    return Option(way.label, way.odds, facts, chosen)


def _describe_plan(result: Result) -> str:
    best: Way = result.fields["ways"][0]
    chance = percent(best.chance())
    if not best.chance():
        preparing = Check(DEMOLITION, result.inputs["skill"], *result.inputs["modifiers"])
        return (
            "No way can work, because the charges cannot be prepared. You would have a chance "
            f"with {signed(LEAST_SKILL - preparing.effective)} to {DEMOLITION}."
        )
    if best.needs:
        return (
            f"Nothing within these limits will do. The nearest is {best.label.lower()}: "
            f"it needs {' and '.join(best.needs)}, and would work {chance} of the time."
        )
    answer = (
        f"{best.label}: {best.load} and {span(best.minutes)}. It works {chance} of the time, "
        f"and is a disaster {percent(best.chance(Blast.DISASTER))}."
    )
    for shut in result.fields["ways"]:
        if shut.chance() >= _FAR_BETTER * best.chance():
            return (
                f"{answer} {shut.label} would work {percent(shut.chance())} of the time, "
                f"but needs {' and '.join(shut.needs)}."
            )
    return answer


@rule(
    "plan.demolition",
    "Open that door",
    says=_describe_plan,
    presets=TARGETS,
    rulings=(ONE_ATTEMPT, WORKING_TIMES, NEAREST_MULTIPLE, FAILED_TAMPING, HASTE),
    example={
        "sticks": 12,
        "blocks": 6,
        "hours": 10,
        "inside": True,
        "placing": 12,
        "scrounging": 12,
        "chemistry": 13,
    },
    keywords=("planner", "best way", "compare methods"),
)
def plan_demolition(
    dice: Dice,
    dr: Dr,
    hp: Hp,
    skill: Demolition,
    destroy: Annotated[bool, Input("Destroy it for good")] = False,
    sticks: Annotated[
        int | None, Input("Sticks of dynamite carried", 0, _MOST_CARRIED, 12, _NO_LIMIT)
    ] = None,
    blocks: Annotated[
        int | None, Input("Blocks of plastique carried", 0, _MOST_CARRIED, 6, _NO_LIMIT)
    ] = None,
    hours: Annotated[float | None, Input("Hours to spare", 0, 1000, 10, _NO_LIMIT)] = None,
    quiet: Annotated[bool, Input("The work must be quiet")] = False,
    inside: Annotated[bool, Input("You can reach its vital parts")] = False,
    target: Annotated[Structure, Input("Target")] = Structure.BUILDING,
    placing: Annotated[int | None, skill_by("target", "Skill for placing")] = None,
    scrounging: Annotated[int | None, own_skill("Scrounging")] = None,
    chemistry: Annotated[int | None, own_skill("Chemistry")] = None,
    shells: Annotated[int, Input("Shells to hand", 0, _MOST_CARRIED, rare=True)] = 0,
    shell_dice: Annotated[int, Input("One shell's dice", 1, 1000, rare=True, unofficial=True)] = 12,
    armoury: Annotated[int | None, own_skill("Armoury (Heavy Weapons)", rare=True)] = None,
    has_tools: Annotated[bool, Input("You have tools for tamping", rare=True)] = True,
    exact_count: Annotated[bool, Input("Count charges by exact arithmetic", rare=True)] = False,
    setting_minutes: Annotated[
        int, Input("Minutes to prepare and set", 0, 600, step=5, rare=True, unofficial=True)
    ] = 10,
    tamping_hours: Annotated[float, Input("Hours to tamp", 0, 100, rare=True, unofficial=True)] = 8,
    modifiers: Extras = (),
) -> Plan:
    """Rank every explosive, plain, tamped or placed, within the limits of the job."""
    crew = Crew(skill, placing, armoury, scrounging, chemistry, modifiers)
    job = Job(
        dice_needed=dice_needed(dr, hp, destroy),
        structure=target,
        sticks=sticks,
        blocks=blocks,
        shells=shells,
        shell_dice=shell_dice,
        quiet=quiet,
        inside=inside,
        has_tools=has_tools,
        minutes=None if hours is None else round(hours * 60),
        setting_minutes=setting_minutes,
        tamping_minutes=round(tamping_hours * 60),
        exact_count=exact_count,
    )
    found = ways(crew, job, dice.house)
    best, open_ways = found[0], [way for way in found if way.chance() and not way.needs]
    dice.note(f"It takes {job.dice_needed}d. Ways open to you: {len(open_ways)} of {len(found)}")
    shown = ([way for way in found if way.odds] if best.needs else open_ways)[:_MOST_SHOWN]
    options = tuple(_option(way, chosen=way is best and not way.needs) for way in shown)
    if best.needs:
        return Plan(Blast.NOT_TRIED, "none", False, job.dice_needed, options, found)
    dice.note(f"{best.label}: {best.load}")
    blast = attempt(dice, crew, target, best.steps)
    return Plan(blast, best.label, best.chance(), job.dice_needed, options, found)
