"""Weapons of mass destruction. Each step that can waste time returns the haste that it adds."""

from typing import Annotated, NamedTuple

from rulecore.dice import D6, Dice, exact_odds
from rulecore.gurps.inputs import own_skill, skill_by
from rulecore.gurps.rolls import Check, Checked, Grade, success_roll
from rulecore.gurps.security.bombs import (
    EOD,
    Bomber,
    BomberBad,
    Features,
    Kit,
    Tools,
    device_modifiers,
)
from rulecore.gurps.security.shapes import (
    SECURITY,
    Attempts,
    Finding,
    Method,
    keep_trying,
    operator,
    opponent,
    prevails,
    risky_roll,
)
from rulecore.rule import (
    Chance,
    Extras,
    Input,
    Mean,
    Modifier,
    Outcome,
    Ruling,
    Tone,
    When,
    rule,
)

SECOND_ROLL = Ruling(
    "What is the second roll after a critical failure on a WMD?",
    "A simple roll at the same effective skill, even if the first was a contest. If you survive "
    "it, the attempt has failed and the next is at a further −1.",
    "The source says only to roll again, and then to treat the attempt as a normal failure.",
)

MAX_HASTE = 100
EXPOSURE = Modifier(-5, "exposure")

Informed = Annotated[bool, Input("Knows the weapon's details", help="Otherwise −2")]


def _ignorance(informed: bool) -> Modifier:
    return Modifier(0 if informed else -2, "too few details")


class Subject(Method):
    WEAPON = "Finding and disarming it", "Expert Skill (Military Science)"
    BIOLOGICAL = "Cleaning up a biological weapon", "Expert Skill (Epidemiology)"
    CHEMICAL = "Cleaning up a chemical weapon", "Chemistry"


class Briefing(Outcome):
    INFORMED = Tone.GOOD, "you know enough to escape the penalty"
    UNINFORMED = Tone.POOR, "you are left with the −2"


@rule(
    "security.wmd-knowledge",
    "Knowing the weapon",
    keywords=("WMD", "know thy enemy", "military science", "epidemiology"),
)
def wmd_knowledge(
    dice: Dice,
    skill: Annotated[int, skill_by("subject", "Military Science, Epidemiology or Chemistry")],
    subject: Annotated[Subject, Input("What you need to know for")] = Subject.WEAPON,
    modifiers: Extras = (),
) -> Checked[Briefing]:
    """Make up for missing details with expertise."""
    check = subject.check(skill, *modifiers)
    known = prevails(dice, check)
    return Checked(Briefing.INFORMED if known else Briefing.UNINFORMED, check.effective)


class Sweep(NamedTuple):
    outcome: Finding
    added_haste: Mean


@rule(
    "security.wmd-detect",
    "Detecting a WMD",
    says="You locate it {found} of the time. Haste averages {added_haste}.",
    example={"attempts": 3},
    keywords=("geiger counter", "radiation", "sweep"),
)
def wmd_detect(
    dice: Dice,
    skill: Annotated[int, operator()],
    attempts: Attempts = 1,
    informed: Informed = True,
    counting_down: Annotated[bool, Input("It is armed and counting down")] = True,
    modifiers: Extras = (),
) -> Sweep:
    """Sweep for the weapon. Failures leave less time to disarm it."""
    check = Check(SECURITY, skill, _ignorance(informed), *modifiers)

    def attempt(dice: Dice, so_far: Sweep) -> Sweep:
        grade = success_roll(dice, check)
        if grade.succeeded:
            return Sweep(Finding.FOUND, so_far.added_haste)
        if not counting_down:
            return so_far
        lost = dice.roll("Haste", D6) if grade is Grade.CRITICAL_FAILURE else 1
        return Sweep(Finding.MISSED, so_far.added_haste - lost)

    return dice.repeat(attempt, Sweep(Finding.MISSED, 0), attempts, lambda s: s.outcome.succeeded)


class Suit(Outcome):
    PROTECTED = Tone.GOOD, "the suit protects you"
    BAILS_OUT = Tone.POOR, "a scare drives you out, for −1 to disarm"
    EXPOSED = Tone.WORST, "you are exposed"


class Suited(NamedTuple):
    outcome: Suit
    added_haste: Mean


@rule("security.wmd-suit", "Protective gear", keywords=("NBC suit", "gas mask", "hazmat suit"))
def wmd_suit(
    dice: Dice,
    skill: Annotated[int, own_skill("NBC Suit")],
    press_on: Annotated[bool, Input("After a scare, stay and be exposed")] = False,
    modifiers: Extras = (),
) -> Suited:
    """Work in a sealed suit without a slip."""
    scare = Suit.EXPOSED if press_on else Suit.BAILS_OUT
    grade = success_roll(dice, Check("NBC Suit", skill, *modifiers))
    suit = grade.pick(Suit.PROTECTED, scare, Suit.EXPOSED)
    return Suited(suit, -1 if suit is Suit.BAILS_OUT else 0)


class Weapon(Method):
    DISPERSAL = "A bomb that scatters something", EOD
    SPRAYER = "A sprayer or pump", "Armoury (Heavy Weapons)"
    NUCLEAR = "A nuclear bomb", "Explosives (Nuclear Ordnance Disposal)"


class Doomsday(Outcome):
    DISARMED = Tone.GOOD, "you disarm the weapon"
    STILL_ARMED = Tone.POOR, "the weapon is still armed"
    THE_END = Tone.WORST, "it goes off: The End, unless you buy success"


class Disarming(NamedTuple):
    outcome: Doomsday
    added_haste: Mean


@rule(
    "security.wmd-disarm",
    "Disarming a WMD",
    says="You disarm it {disarmed} of the time. The chance of The End is {the_end}.",
    rulings=(SECOND_ROLL,),
    example={"skill": 14, "attempts": 3, "hazmat": 13},
    keywords=("nuke", "nuclear", "dirty bomb", "hazardous materials"),
)
def wmd_disarm(
    dice: Dice,
    skill: Annotated[int, skill_by("device", "Explosives or Armoury, to suit the device")],
    attempts: Attempts = 1,
    device: Annotated[Weapon, Input("Device")] = Weapon.DISPERSAL,
    hazmat: Annotated[
        int | None,
        own_skill(
            "Hazardous Materials",
            help="The lower of the two skills is rolled",
            when=When("device", Weapon.DISPERSAL, Weapon.SPRAYER),
        ),
    ] = None,
    informed: Informed = True,
    haste: Annotated[int, Input("Haste so far", -MAX_HASTE, 0, marks=tuple(range(-8, 1)))] = 0,
    bomber: Bomber = None,
    bad: BomberBad = 0,
    features: Features = 0,
    tools: Tools = Kit.BASIC,
    modifiers: Extras = (),
) -> Disarming:
    """Disarm the weapon. Only two critical failures in a row set it off."""
    base = device.check(skill)
    if hazmat is not None and hazmat < skill:
        base = Check("Hazardous Materials", hazmat)
    base = base.plus(_ignorance(informed), *device_modifiers(features, tools, bad), *modifiers)

    def attempt(dice: Dice, failures: int) -> Doomsday:
        check = base.plus(Modifier(haste - failures, "haste"))
        grade = risky_roll(dice, check, opponent("Bomber", bomber))
        if grade is Grade.CRITICAL_FAILURE and success_roll(dice, check) is Grade.CRITICAL_FAILURE:
            return Doomsday.THE_END
        return grade.pick(Doomsday.DISARMED, Doomsday.STILL_ARMED)

    ending, made = keep_trying(dice, attempt, attempts, Doomsday.STILL_ARMED)
    return Disarming(ending, -made if ending is Doomsday.STILL_ARMED else 1 - made)


class Agent(Method):
    BIOLOGICAL = "Biological", "Hazardous Materials (Biological)"
    CHEMICAL = "Chemical", "Hazardous Materials (Chemical)"
    RADIOACTIVE = "Radioactive", "Hazardous Materials (Radioactive)"


class Site(Outcome):
    CLEAN = Tone.GOOD, "the site is made safe"
    RESIDUE = Tone.POOR, "something dangerous is left behind"
    EXPOSED = Tone.WORST, "you are exposed"


@rule("security.wmd-cleanup", "Cleaning up", keywords=("decontaminate", "hazmat", "disposal"))
def wmd_cleanup(
    dice: Dice,
    skill: Annotated[int, skill_by("agent", "Hazardous Materials")],
    agent: Annotated[Agent, Input("Kind of weapon")] = Agent.BIOLOGICAL,
    informed: Annotated[
        bool,
        Input(
            "Made the Epidemiology or Chemistry roll",
            help="Otherwise −2",
            when=When("agent", Agent.BIOLOGICAL, Agent.CHEMICAL),
        ),
    ] = True,
    modifiers: Extras = (),
) -> Checked[Site]:
    """Get rid of a dismantled weapon, or of what a used one left."""
    check = agent.check(skill, _ignorance(informed), *modifiers)
    site = success_roll(dice, check).pick(Site.CLEAN, Site.RESIDUE, Site.EXPOSED)
    return Checked(site, check.effective)


class MildCase(NamedTuple):
    fp_left: int
    hp_left: int
    effective_skill: int
    chance_of_success: Chance


@rule(
    "security.wmd-exposure",
    "Exposure",
    says="You have {fp_left} FP and {hp_left} HP, and that roll succeeds {chance_of_success} of "
    "the time.",
    sweep="skill",
    plot="chance_of_success",
    keywords=("mild case", "contaminated", "cure"),
)
def wmd_exposure(
    dice: Dice,
    fp: Annotated[int, Input("FP now", -100, 100, sheet=("FP",))] = 10,
    hp: Annotated[int, Input("HP now", -100, 100, sheet=("HP",))] = 10,
    skill: Annotated[int, own_skill(label="A skill that you then need")] = 12,
) -> MildCase:
    """What is left of an exposed hero until the cure arrives."""
    check = Check("Skill", skill, EXPOSURE)
    dice.note("FP and HP each drop to 1, unless they are lower already")
    dice.note(str(check))
    chance = exact_odds(lambda dice: prevails(dice, check), dice.house).chance(bool)
    return MildCase(min(fp, 1), min(hp, 1), check.effective, chance)
