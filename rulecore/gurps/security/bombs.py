"""Bomb disposal."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.inputs import bad_penalty, own_skill, rival_skill
from rulecore.gurps.measures import EXTRA_TIME_STEPS, INSTANT_PENALTY, duration, time_modifier
from rulecore.gurps.rolls import Check, complementary_roll, may_attempt
from rulecore.gurps.security.shapes import (
    FUMBLED_VICTORY,
    Attempts,
    Finding,
    finding,
    gear_bonus,
    keep_trying,
    operator,
    opponent,
    prevails,
    risky_roll,
)
from rulecore.rule import Chance, Choice, Extras, Input, Mean, Modifier, Outcome, Ruling, Tone, rule

KIT_ON_EVERY_ROLL = Ruling(
    "Which rolls does the tool kit modify?",
    "Search, the roll to work a metal detector, both Traps rolls, and defusing. It leaves a "
    "complementary roll alone.",
    "The source applies it to every task of bomb disposal, and not to defusing only.",
)
FRESH_SEARCH = Ruling(
    "What is rolled again in each minute of a search?",
    "Everything: the detector, the complementary skill and Search. A detector that works also "
    "removes any BAD that stands in for the bomber's concealment.",
    "The source counts each minute as an attempt, and makes those rolls part of one.",
)
LAST_SECONDS = Ruling(
    "How short can an attempt to defuse be?",
    "Any whole number of seconds. At 30 or fewer it is at −10 and is the last one. From 31 up it "
    "is ordinary haste on a 5-minute task.",
    "The source gives −10 at 30 seconds, where Time Spent alone would give −9.",
)
SPRUNG_TRAP = Ruling(
    "What does a failed roll against a bomb's trap do?",
    "Failing either roll springs it, with the effect that the game master chose. One attempt at "
    "both rolls takes a minute, and a trap that has been spotted stays spotted. Below 3 there is "
    "no roll, so the trap is left alone.",
    "The source allows more attempts unless a failure is final, but does not say when it is.",
)

EOD = "Explosives (Explosive Ordnance Disposal)"
MINUTE = 60
"""The seconds that one search takes, and one attempt on a trap."""
DEFUSE_SECONDS = 300
LAST_GASP_SECONDS = 30
LONGEST_DEFUSAL = DEFUSE_SECONDS * EXTRA_TIME_STEPS[-1]


class Kit(Choice):
    IMPROVISED = "Improvised (−5)", -5
    BASIC = "Basic", 0
    GOOD = "Good (+1)", 1
    FINE = "Fine (+2)", 2

    def __init__(self, _label: str, bonus: int) -> None:
        self.modifier = Modifier(bonus, f"{self.key} tools")


Tools = Annotated[Kit, Input("Tool kit", rulings=(KIT_ON_EVERY_ROLL,))]
Defuser = Annotated[int, own_skill(EOD, label="Explosives (EOD)", example=13)]
Bomber = Annotated[
    int | None,
    rival_skill("Bomber's Explosives", example=13, help="Leave it out for a simple roll with BAD"),
]
BomberBad = Annotated[int, bad_penalty("Instead of a contest with the bomber", unless="bomber")]
Features = Annotated[int, Input("Anti-tamper features", 0, 10, help="Each is −1")]


class Searched(NamedTuple):
    outcome: Finding
    minutes_spent: Mean


@rule(
    "security.find-bomb",
    "Finding a bomb",
    says="You find the bomb {found} of the time.",
    secret=True,
    rulings=(FRESH_SEARCH,),
    example={"search": 13, "concealment": 13},
    keywords=("bomb sweep", "metal detector", "endoscope", "stethoscope"),
)
def find_bomb(
    dice: Dice,
    search: Annotated[int, own_skill("Search")],
    tools: Tools = Kit.BASIC,
    concealment: Annotated[
        int | None, rival_skill("Bomber's Camouflage or Smuggling", help="If the bomb is hidden")
    ] = None,
    detector_skill: Annotated[int | None, operator(help="If you use a metal detector")] = None,
    endoscope: Annotated[bool, Input("Endoscope, on a visual search")] = False,
    stethoscope: Annotated[bool, Input("Stethoscope, on a bomb that makes a noise")] = False,
    minutes: Annotated[int, Input("Minutes to search", 1, 20, help="One attempt each")] = 1,
    complementary_skill: Annotated[
        int | None,
        own_skill(
            "Architecture",
            "Mechanic",
            help="Complementary in a building or a vehicle, if you suspect a bomb",
            rare=True,
        ),
    ] = None,
    bad: Annotated[int, bad_penalty("Instead of a contest, if it is hidden", "concealment")] = 0,
    modifiers: Extras = (),
) -> Searched:
    """Search for a bomb, a minute at a time."""
    check = Check(
        "Search",
        search,
        tools.modifier,
        Modifier(3 if endoscope else 0, "endoscope"),
        Modifier(1 if stethoscope else 0, "stethoscope"),
        *modifiers,
    )

    def one_minute(dice: Dice, _earlier: int) -> Finding:
        aided = check.plus(
            complementary_roll(dice, "Architecture or Mechanic", complementary_skill)
        )
        detector = gear_bonus(dice, Modifier(1, "metal detector"), detector_skill, tools.modifier)
        if detector.value:
            return finding(prevails(dice, aided.plus(detector)))
        hiding = opponent("Concealment", concealment)
        return finding(prevails(dice, aided.plus(Modifier(bad, "BAD")), hiding))

    return Searched(*keep_trying(dice, one_minute, minutes, Finding.MISSED))


class Bomb(Outcome):
    DEFUSED = Tone.GOOD, "you defuse the bomb"
    STILL_ARMED = Tone.POOR, "the bomb is still armed"
    DETONATES = Tone.WORST, "the bomb goes off, as a cinematic explosion"


class Defusal(NamedTuple):
    outcome: Bomb
    effective_skill: int
    last_attempt: bool


def is_last_attempt(seconds: int) -> bool:
    return seconds <= LAST_GASP_SECONDS


def defusing_time(seconds: int) -> Modifier:
    """What spending this long on one attempt does to the roll."""
    if is_last_attempt(seconds):
        return Modifier(INSTANT_PENALTY, "haste")
    return time_modifier(DEFUSE_SECONDS, seconds)


def device_modifiers(features: int, tools: Kit, bad: int) -> tuple[Modifier, ...]:
    """What applies to disarming any device, from a pipe bomb to a warhead."""
    return Modifier(-features, "anti-tamper features"), tools.modifier, Modifier(bad, "BAD")


@rule(
    "security.defuse",
    "Defusing a bomb",
    says="You defuse it {defused} of the time, and set it off {detonates} of the time.",
    rulings=(LAST_SECONDS, FUMBLED_VICTORY),
    example={"bomber": 13},
    keywords=("EOD", "explosive ordnance disposal", "bomb squad", "disarm", "anti-tamper"),
)
def defuse(
    dice: Dice,
    skill: Defuser,
    bomber: Bomber = None,
    features: Features = 0,
    tools: Tools = Kit.BASIC,
    seconds: Annotated[
        int, duration("Time spent on this attempt", DEFUSE_SECONDS, LONGEST_DEFUSAL)
    ] = DEFUSE_SECONDS,
    bad: BomberBad = 0,
    modifiers: Extras = (),
) -> Defusal:
    """One attempt to disarm a bomb."""
    device = device_modifiers(features, tools, bad)
    check = Check("Explosives (EOD)", skill, *device, defusing_time(seconds), *modifiers)
    grade = risky_roll(dice, check, opponent("Bomber", bomber))
    bomb = grade.pick(Bomb.DEFUSED, Bomb.STILL_ARMED, Bomb.DETONATES)
    return Defusal(bomb, check.effective, is_last_attempt(seconds))


class Trick(Outcome):
    DISARMED = Tone.GOOD, "you disarm the trap"
    SPOTTED = Tone.MIXED, "you have spotted the trap, but it is still live"
    UNNOTICED = Tone.POOR, "you have not found the trap"
    INCAPACITATED = Tone.BAD, "the trap puts you out of action"
    DETONATES = Tone.WORST, "the trap sets the bomb off"

    @property
    def final(self) -> bool:
        return self not in (Trick.SPOTTED, Trick.UNNOTICED)


class Sting(Choice):
    """What a trap does when it is sprung."""

    NUISANCE = "Cuts you or warns the villain", None
    INCAPACITATES = "Puts you out of action", Trick.INCAPACITATED
    DETONATES = "Sets the bomb off", Trick.DETONATES

    def __init__(self, _label: str, ending: Trick | None) -> None:
        self.ending = ending


class TrapWork(NamedTuple):
    outcome: Trick
    minutes_spent: Mean
    seen: Chance
    sprung: Chance


@rule(
    "security.dirty-trick",
    "A trap on the bomb",
    rulings=(SPRUNG_TRAP,),
    keywords=("dirty tricks", "razor blades", "booby trap", "transmitter"),
)
def dirty_trick(
    dice: Dice,
    per_traps: Annotated[int, own_skill("Per-based Traps", help="To spot it")],
    traps: Annotated[int, own_skill("Traps", help="To disarm it")],
    tools: Tools = Kit.BASIC,
    sting: Annotated[Sting, Input("On a failure the trap", hidden=True)] = Sting.NUISANCE,
    attempts: Attempts = 1,
    spotted: Annotated[bool, Input("Already spotted", rare=True)] = False,
    modifiers: Extras = (),
) -> TrapWork:
    """Spot and disarm a trap that guards a bomb, at a minute for each attempt."""
    spot = Check("Per-based Traps", per_traps, tools.modifier, *modifiers)
    disarm = Check("Traps", traps, tools.modifier, *modifiers)

    def one_minute(dice: Dice, so_far: TrapWork) -> TrapWork:
        seen = so_far.seen or prevails(dice, spot)
        if seen and prevails(dice, disarm):
            return TrapWork(Trick.DISARMED, so_far.minutes_spent + 1, True, so_far.sprung)
        sprung = may_attempt(dice, disarm if seen else spot)
        trick = (sprung and sting.ending) or (Trick.SPOTTED if seen else Trick.UNNOTICED)
        return TrapWork(trick, so_far.minutes_spent + 1, seen, so_far.sprung or sprung)

    start = TrapWork(Trick.SPOTTED if spotted else Trick.UNNOTICED, 0, spotted, False)
    return dice.repeat(one_minute, start, attempts, until=lambda work: work.outcome.final)
