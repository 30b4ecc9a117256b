"""Sabotage."""

from typing import Annotated

from rulecore.dice import THREE_D6, Dice
from rulecore.gurps.inputs import bad_penalty, own_skill, skill_by
from rulecore.gurps.rolls import Check, Checked, complementary_roll, success_roll
from rulecore.rule import Choice, Extras, Input, Modifier, Outcome, Ruling, Tone, When, rule

COMPUTER_BAD = Ruling(
    "Does BAD apply to sabotaging a computer?",
    "Only if it is secured.",
    "The source is silent on computers, and for every other target keeps BAD for protected ones.",
)
FAILED_APPROACH = Ruling(
    "What if the saboteur fails to find or reach the junction?",
    "That attempt ends there, and the game master decides whether a bad climb is a fall.",
    "The source names the two rolls as complications and gives them no results.",
)


class Target(Choice):
    MACHINE = "A big machine", ("Machinist",), "an accident does 3d or more"
    COMPUTER = "A computer", ("Electronics Repair (Computers)", "Computer Hacking"), ""
    POWER = "The power supply", ("Electrician",), "a shock does 3d burning"
    VEHICLE = "A vehicle", ("Mechanic",), ""
    WEAPON = "A weapon", ("Armoury",), "a shot goes off or bursts in the breech, and hurts you"

    def __init__(self, _label: str, skills: tuple[str, ...], danger: str) -> None:
        self.skills = skills
        self.mishap = f"any tools break, and {danger}" if danger else "any tools break"


class Tampering(Outcome):
    WORKS = Tone.GOOD, "the sabotage works"
    FAILS = Tone.POOR, "it fails, and guards get another chance to notice"
    MISHAP = Tone.WORST, "there is a mishap, and any tools break"


HasTools = Annotated[bool, Input("Has the right tools")]
Electrician = Annotated[int, own_skill("Electrician")]


@rule(
    "destruction.sabotage",
    "Sabotage",
    rulings=(COMPUTER_BAD,),
    keywords=("disable", "elevator", "brakes", "machinery"),
)
def sabotage(
    dice: Dice,
    skill: Annotated[int, skill_by("target", "Repair skill for the target")],
    target: Annotated[Target, Input("Target")] = Target.MACHINE,
    has_tools: HasTools = True,
    as_trap: Annotated[bool, Input("Make it a trap")] = False,
    traps_skill: Annotated[
        int | None, own_skill("Traps", help="Complementary", when=When("as_trap"))
    ] = None,
    bad: Annotated[int, bad_penalty("Only if the target is secured or high-value")] = 0,
    modifiers: Extras = (),
) -> Checked[Tampering]:
    """Break something quietly, with the skill that would mend it."""
    check = Check(
        " or ".join(target.skills),
        skill,
        Modifier(0 if has_tools else -5, "no tools"),
        Modifier(-2 if as_trap else 0, "as a trap"),
        complementary_roll(dice, "Traps", traps_skill),
        Modifier(bad, "BAD"),
        *modifiers,
    )
    result = success_roll(dice, check).pick(Tampering.WORKS, Tampering.FAILS, Tampering.MISHAP)
    if result is Tampering.MISHAP:
        dice.note(f"On a mishap {target.mishap}")
        if target in (Target.MACHINE, Target.POWER):
            dice.aftermath("Damage from a mishap", THREE_D6)
    return Checked(result, check.effective)


class Blackout(Outcome):
    CUT = Tone.GOOD, "the power goes out"
    NOT_FOUND = Tone.MIXED, "you cannot find the junction"
    NOT_REACHED = Tone.POOR, "you cannot reach the junction"
    FAILS = Tone.BAD, "the power stays on"
    SHOCKED = Tone.WORST, "you take a shock, for 3d burning"


_BLACKOUT = {
    Tampering.WORKS: Blackout.CUT,
    Tampering.FAILS: Blackout.FAILS,
    Tampering.MISHAP: Blackout.SHOCKED,
}


@rule(
    "destruction.cut-power",
    "Cutting the power",
    rulings=(FAILED_APPROACH,),
    keywords=("blackout", "mains", "electric fence"),
)
def cut_power(
    dice: Dice,
    skill: Electrician,
    area_knowledge: Annotated[
        int | None, own_skill("Area Knowledge", help="If the junction must be found")
    ] = None,
    climbing: Annotated[int | None, own_skill("Climbing", help="If it is out of reach")] = None,
    has_tools: HasTools = True,
    bad: Annotated[int, bad_penalty("Only if the supply is isolated; on all three rolls")] = 0,
    modifiers: Extras = (),
) -> Blackout:
    """Find the junction, get to it, and cut the mains."""
    for name, level, setback in (
        ("Area Knowledge", area_knowledge, Blackout.NOT_FOUND),
        ("Climbing", climbing, Blackout.NOT_REACHED),
    ):
        if level is None:
            continue
        if not success_roll(dice, Check(name, level, Modifier(bad, "BAD"))).succeeded:
            return setback
    cut = sabotage(dice, skill, Target.POWER, has_tools, bad=bad, modifiers=modifiers)
    return _BLACKOUT[cut.outcome]
