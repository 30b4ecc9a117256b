"""Electronic security."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.inputs import own_skill, rival_skill, skill_by
from rulecore.gurps.measures import EXTRA_TIME_STEPS, time_modifier
from rulecore.gurps.rolls import Check, Checked, Standing, quick_contest
from rulecore.gurps.security.opposition import DEFENDERS_TIE, defend
from rulecore.gurps.security.shapes import (
    COMMUNICATIONS,
    SECURITY,
    SENSORS,
    SURVEILLANCE,
    Finding,
    Method,
    finding,
    keep_trying,
    opponent,
    prevails,
)
from rulecore.rule import Extras, Input, Mean, Modifier, Outcome, Ruling, Tone, When, rule

EVEN_MATCH = Ruling(
    "What does a tie mean between two sets of electronics?",
    "In countersurveillance, each side notices the other at the same moment. In a radio duel, "
    "nobody holds the channel.",
    "The source describes only what a winner gets.",
)

_ALL_THE_TIME = time_modifier(1, EXTRA_TIME_STEPS[-1])


class Console(Method):
    CAMERAS = "Cameras and alarms", SECURITY
    SENSORS = "Radar or sonar", SENSORS


class Intrusion(Outcome):
    DETECTED = Tone.GOOD, "you pick up the intruder"
    UNDETECTED = Tone.POOR, "the intruder goes unseen"


@rule(
    "security.area-surveillance",
    "Area surveillance",
    rulings=(DEFENDERS_TIE,),
    keywords=("cameras", "CCTV", "console", "sonar", "jammer"),
)
def area_surveillance(
    dice: Dice,
    skill: Annotated[int, skill_by("console", "Electronics Operation")],
    rival: Annotated[int, rival_skill("Intruder's skill", help="Stealth, unless they jam you")],
    console: Annotated[Console, Input("Your console")] = Console.CAMERAS,
    jammer: Annotated[bool, Input("They use a jammer", hidden=True)] = False,
    modifiers: Extras = (),
) -> Intrusion:
    """Watch an area from a console."""
    intruder = Check("Jammer's Electronics Operation" if jammer else "Stealth", rival)
    seen = prevails(dice, console.check(skill, *modifiers), intruder)
    return Intrusion.DETECTED if seen else Intrusion.UNDETECTED


class Firewall(Method):
    KEEP_OUT = "Keep a hacker out", "Expert Skill (Computer Security)"
    BOOT_OUT = "Throw out one who is in", "Computer Hacking"


class Hacker(Outcome):
    OUT = Tone.GOOD, "the hacker is shut out"
    IN = Tone.BAD, "the hacker has the run of the system"


class Evicted(NamedTuple):
    outcome: Hacker
    actions_completed: Mean


@rule(
    "security.computer-defense",
    "Computer security",
    rulings=(DEFENDERS_TIE,),
    keywords=("hacker", "hacking", "firewall"),
)
def computer_defense(
    dice: Dice,
    skill: Annotated[int, skill_by("task", "Computer Security, or Hacking to throw them out")],
    rival: Annotated[int, rival_skill("Hacker's Computer Hacking")],
    task: Annotated[Firewall, Input("Task")] = Firewall.KEEP_OUT,
    actions: Annotated[
        int, Input("Things that the hacker tries", 1, 10, when=When("task", Firewall.BOOT_OUT))
    ] = 1,
    modifiers: Extras = (),
) -> Hacker | Evicted:
    """Keep a hacker out, or get one chance to evict them for each thing that they try."""
    check, hacker = task.check(skill, *modifiers), Check("Hacker", rival)
    if task is Firewall.KEEP_OUT:
        return Hacker.OUT if defend(dice, check, hacker).succeeded else Hacker.IN
    out, tried = keep_trying(dice, lambda dice, _: prevails(dice, check, hacker), actions, False)
    return Evicted(Hacker.OUT, tried - 1) if out else Evicted(Hacker.IN, tried)


class Spyware(Method):
    SIMPLE = "Simple optics or microphones", "Observation"
    ELECTRONIC = "Electronic surveillance gear", SURVEILLANCE


class Stakeout(Outcome):
    UNSEEN = Tone.BEST, "you find them, and they never notice you"
    FIRST = Tone.GOOD, "you find them first, with time for one complex task"
    TOGETHER = Tone.MIXED, "each side notices the other at once"
    SECOND = Tone.POOR, "they find you first, with time for one complex task"
    OBLIVIOUS = Tone.WORST, "they find you, and you never notice them"


_STAKEOUT = dict(zip(Standing, Stakeout, strict=True))


@rule(
    "security.countersurveillance",
    "Countersurveillance",
    says="You find them first {success} of the time, and stay unnoticed {unseen} of the time.",
    rulings=(EVEN_MATCH,),
    keywords=("stakeout", "spies", "being watched"),
)
def countersurveillance(
    dice: Dice,
    skill: Annotated[int, skill_by("gear", "Your side's best skill")],
    rival: Annotated[int, rival_skill("Their best skill")],
    gear: Annotated[Spyware, Input("Your gear")] = Spyware.ELECTRONIC,
    gear_bonus: Annotated[int, Input("Your best equipment bonus", 0, 10)] = 0,
    rival_gear_bonus: Annotated[int, Input("Their best equipment bonus", 0, 10, hidden=True)] = 0,
    modifiers: Extras = (),
) -> Stakeout:
    """Look for the people who are looking for you. Range does not count."""
    check = gear.check(skill, Modifier(gear_bonus, "equipment"), *modifiers)
    watchers = Check("Watchers", rival, Modifier(rival_gear_bonus, "equipment"))
    return _STAKEOUT[quick_contest(dice, check, watchers)]


class Channel(Outcome):
    YOURS = Tone.GOOD, "the channel is yours, to seal or to fill with lies"
    CONTESTED = Tone.MIXED, "nobody holds the channel"
    THEIRS = Tone.BAD, "the channel is theirs"


@rule(
    "security.radio-duel",
    "Radio duel",
    says="You win the channel {yours} of the time, and lose it {theirs} of the time.",
    rulings=(EVEN_MATCH,),
    keywords=("ECCM", "electronic counter-countermeasures", "jamming"),
)
def radio_duel(
    dice: Dice,
    skill: Annotated[int, own_skill(COMMUNICATIONS)],
    rival: Annotated[int, rival_skill("Their operator's skill")],
    modifiers: Extras = (),
) -> Channel:
    """Fight over a channel, when both sides have powerful transmitters."""
    check = Check(COMMUNICATIONS, skill, *modifiers)
    standing = quick_contest(dice, check, Check("Their operator", rival))
    if standing is Standing.TIE:
        return Channel.CONTESTED
    return Channel.YOURS if standing.succeeded else Channel.THEIRS


class BugHunt(Method):
    PLAIN_SIGHT = "By eye, for a bug in plain sight", "Vision", "Observation"
    HIDDEN = "By hand, for a hidden bug", "Search"
    DETECTOR = "With a bug detector", SECURITY


@rule(
    "security.find-bug",
    "Finding a bug",
    says="You find the bug {found} of the time.",
    secret=True,
    example={"skill": 14, "method": BugHunt.HIDDEN, "no_time_limit": True},
    keywords=("beacon", "tracker", "listening device", "bug detector", "sweep"),
)
def find_bug(
    dice: Dice,
    skill: Annotated[int, skill_by("method", "Your skill for that method")],
    method: Annotated[BugHunt, Input("How you look")] = BugHunt.PLAIN_SIGHT,
    size: Annotated[
        int | None,
        Input(
            "The bug's SM",
            -20,
            0,
            -7,
            help="About −7 at 5 inches, −9 at 2 and −11 at 1",
            when=When("method", BugHunt.PLAIN_SIGHT, BugHunt.HIDDEN),
            needed=True,
            unofficial=True,
        ),
    ] = None,
    rival: Annotated[
        int | None,
        rival_skill(
            "Skill of whoever planted it",
            help="Camouflage, Holdout or Smuggling; against a detector, Surveillance",
            when=When("method", BugHunt.HIDDEN, BugHunt.DETECTOR),
            needed=True,
        ),
    ] = None,
    no_time_limit: Annotated[bool, Input("No time limit (+5)")] = False,
    modifiers: Extras = (),
) -> Checked[Finding]:
    """Sweep a room or a person for a bug or a beacon."""
    check = method.check(skill, Modifier(size or 0, "size"), *modifiers)
    if no_time_limit:
        check = check.plus(_ALL_THE_TIME)
    return Checked(finding(prevails(dice, check, opponent("Planter", rival))), check.effective)
