"""Security tools that have a roll of their own."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.inputs import MAX_SKILL, own_skill, rival_skill
from rulecore.gurps.rolls import Check, Score, contest, scored_roll, victory_margin
from rulecore.gurps.rulings import BELOW_THREE
from rulecore.gurps.security.shapes import (
    COMMUNICATIONS,
    SECURITY,
    SENSORS,
    gear_bonus,
    operator,
    opponent,
    prevails,
)
from rulecore.rule import Extras, Input, Mean, Modifier, Outcome, Ruling, Tone, rule

POLYGRAPH_MARGIN = Ruling(
    "What modifier does a polygraph give?",
    "The operator has a Quick Contest with the subject's Will, and the margin, won or lost, "
    "modifies Interrogation. If that takes it below 3 there is no roll, and so no lie either. You "
    "may instead name a fixed bonus for a successful roll.",
    "The source points to a rule that is not in this book. The contest is GURPS High-Tech's.",
)

COUNTERSNIPER_SKILL = 10
DIRECTION_FINDER_MILES = 200
RADAR_YARDS = 6 * 1760
RADAR_CLASSIFIES_YARDS = 1000
_CONVINCING_LIE = -6

Sensors = Annotated[int, own_skill(SENSORS)]


class Fix(Outcome):
    LOCATED = Tone.GOOD, "you locate them"
    NOT_LOCATED = Tone.POOR, "you get no fix"


def _fix(located: bool) -> Fix:
    return Fix.LOCATED if located else Fix.NOT_LOCATED


@rule(
    "security.countersniper",
    "Countersniper system",
    says="The system pinpoints the shooter {located} of the time.",
    example={"silencer": -2},
    keywords=("sniper", "gunshot", "silencer"),
)
def countersniper(
    dice: Dice,
    silencer: Annotated[
        int, Input("Silencer's Hearing penalty", -6, 0, help="0 if there is none")
    ] = 0,
) -> Fix:
    """Trace a shot back to the gun."""
    if not silencer:
        dice.note("Without a silencer there is no roll")
        return Fix.LOCATED
    return _fix(
        prevails(dice, Check("System", COUNTERSNIPER_SKILL, Modifier(silencer, "silencer")))
    )


class Car(Outcome):
    UNAFFECTED = Tone.GOOD, "the vehicle drives on"
    STOPPED = Tone.BAD, "the vehicle is knocked out"


class Pulsed(NamedTuple):
    outcome: Car
    seconds_stopped: Mean


@rule(
    "security.car-stopper",
    "Electromagnetic car stopper",
    says="The vehicle stops {stopped} of the time, and loses {seconds_stopped} seconds on average.",
    plot="seconds_stopped",
    rulings=(BELOW_THREE,),
    keywords=("EMP", "pulse", "roadblock"),
)
def car_stopper(
    dice: Dice, ht: Annotated[int, Input("Vehicle's HT", 1, MAX_SKILL, 11)], modifiers: Extras = ()
) -> Pulsed:
    """The vehicle rolls to resist the pulse, and stalls for a second per point of failure."""
    check = Check("HT", ht, Modifier(-8, "pulse"), *modifiers)
    margin, grade = scored_roll(dice, check, forced=True)
    return grade.pick(Pulsed(Car.UNAFFECTED, 0), Pulsed(Car.STOPPED, -margin))


@rule(
    "security.direction-finder",
    "Radio direction finder",
    says="You locate the radio {located} of the time.",
    keywords=("triangulate", "transmitter", "RDF"),
)
def direction_finder(
    dice: Dice,
    skill: Annotated[int, own_skill(COMMUNICATIONS)],
    rival: Annotated[int, rival_skill("Their operator's skill")],
    miles: Annotated[float, Input("Distance in miles", 0, 1000, step=25, hidden=True)] = 50,
    modifiers: Extras = (),
) -> Fix:
    """Pinpoint one particular radio."""
    if miles > DIRECTION_FINDER_MILES:
        dice.note(f"It reaches only {DIRECTION_FINDER_MILES} miles", rival=True)
        return Fix.NOT_LOCATED
    check = Check(COMMUNICATIONS, skill, *modifiers)
    return _fix(prevails(dice, check, Check("Their operator", rival)))


class Blip(Outcome):
    CLASSIFIED = Tone.BEST, "you spot the target and can tell what it is"
    SPOTTED = Tone.GOOD, "you see that something is moving"
    MISSED = Tone.POOR, "the screen shows nothing"


@rule(
    "security.radar",
    "Tactical radar",
    says="The radar picks up the target {success} of the time.",
    keywords=("ground radar", "perimeter"),
)
def radar(
    dice: Dice,
    skill: Sensors,
    yards: Annotated[
        float,
        Input(
            "Distance in yards",
            0,
            100_000,
            help="6 miles is 10,560 yards",
            step=100,
            marks=(500, RADAR_CLASSIFIES_YARDS, 2000, 5000, RADAR_YARDS, 12_000),
            hidden=True,
        ),
    ] = 500,
    moving: Annotated[bool, Input("The target is moving", hidden=True)] = True,
    stealth: Annotated[
        int | None, rival_skill("Intruder's Stealth", help="If they are on their guard")
    ] = None,
    modifiers: Extras = (),
) -> Blip:
    """Watch open ground for movement, whatever the light or weather."""
    if not moving or yards > RADAR_YARDS:
        dice.note("It shows only moving targets within 6 miles", rival=True)
        return Blip.MISSED
    if not prevails(dice, Check(SENSORS, skill, *modifiers), opponent("Stealth", stealth)):
        return Blip.MISSED
    return Blip.CLASSIFIED if yards <= RADAR_CLASSIFIES_YARDS else Blip.SPOTTED


@rule(
    "security.hydrophone",
    "Hydrophone",
    says="You discover them {located} of the time.",
    keywords=("divers", "underwater", "submarine"),
)
def hydrophone(
    dice: Dice,
    skill: Sensors,
    ultrasonic: Annotated[bool, Input("They use ultrasonic communicators", hidden=True)] = False,
    modifiers: Extras = (),
) -> Fix:
    """Listen for intruders under water."""
    if ultrasonic:
        dice.note("Ultrasonic communicators are heard without a roll")
        return Fix.LOCATED
    return _fix(prevails(dice, Check(SENSORS, skill, *modifiers)))


class Answer(Outcome):
    TRUTH = Tone.GOOD, "you get the truth"
    NOTHING = Tone.POOR, "you get nothing useful"
    LIE = Tone.WORST, "you believe a lie"


class Questioned(NamedTuple):
    outcome: Answer
    polygraph_modifier: Mean


def _answer(own: Score, subject: Score) -> Answer:
    margin = victory_margin(own, subject)
    return (
        Answer.TRUTH if margin > 0 else Answer.NOTHING if margin > _CONVINCING_LIE else Answer.LIE
    )


@rule(
    "security.polygraph",
    "Polygraph",
    says="A question gets the truth {truth} of the time, and a convincing lie {lie} of the time.",
    rulings=(POLYGRAPH_MARGIN,),
    example={"skill": 14},
    keywords=("lie detector", "interrogation", "making them talk"),
)
def polygraph(
    dice: Dice,
    skill: Annotated[int, operator()],
    interrogation: Annotated[int, own_skill("Interrogation")],
    will: Annotated[int, rival_skill("Subject's Will")],
    fixed_bonus: Annotated[
        int | None, Input("Fixed bonus instead of a contest", 0, 10, 2, unofficial=True, rare=True)
    ] = None,
    modifiers: Extras = (),
) -> Questioned:
    """Read the machine, then put one question."""
    subject = Check("Will", will)
    if fixed_bonus is None:
        margin = contest(dice, Check(SECURITY, skill), subject, victory_margin)
        reading = Modifier(margin, "polygraph")
    else:
        reading = gear_bonus(dice, Modifier(fixed_bonus, "polygraph"), skill)
    question = Check("Interrogation", interrogation, reading, *modifiers)
    return Questioned(contest(dice, question, subject, _answer), reading.value)
