"""Checkpoint security."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.gurps.inputs import own_skill, rival_skill, skill_by
from rulecore.gurps.rolls import Check
from rulecore.gurps.security.shapes import (
    FUMBLED_VICTORY,
    SECURITY,
    Attempts,
    Finding,
    Method,
    finding,
    gear_bonus,
    keep_trying,
    operates,
    operator,
    opponent,
    prevails,
    risky_roll,
)
from rulecore.rule import Choice, Extras, Input, Mean, Modifier, Outcome, Ruling, Tone, When, rule

DOG_ATTEMPTS = Ruling(
    "Do repeats and critical failures apply to sniffing, or only to a chase?",
    "To both.",
    "The source gives them after describing both uses, and limits them to neither.",
)
FULL_MINUTES = Ruling(
    "How is the time of a search counted?",
    "Each full minute gives +1, up to +5.",
    "The source gives the bonus by the minute, and nothing for part of one.",
)
MILLIMETER_WAVE = Ruling(
    "Does millimeter-wave gear give +3 or +4?",
    "There are two devices: a radar at +3, and a camera at +4 within 10 yards. Both need the "
    "operator's roll, cancel a bonus for clothing, and give a rough idea of what they find.",
    "The checkpoint rules say +3 of a radar, and the gear list +4 of a camera.",
)
VEHICLE_SCANS = Ruling(
    "Which devices help to search a vehicle?",
    "Only a chemical sensor. If its roll fails, the search by hand still goes ahead.",
    "The source rules out metal detectors, offers X-ray and CT for bags and packages, and lets "
    "millimeter waves through light cover only.",
)

MAX_TIME_BONUS = 5

Search = Annotated[int, own_skill("Search")]
OperatorModifier = Annotated[int, Input("Modifier to the operator's roll", -20, 20, rare=True)]
Minutes = Annotated[int, Input("Full minutes spent", 0, 60, rulings=(FULL_MINUTES,))]


class DogWork(Choice):
    SNIFF = "Sniff out bombs or drugs"
    CHASE = "Track or attack someone"


class Dogs(Outcome):
    SUCCEED = Tone.GOOD, "the dogs do their job"
    FAIL = Tone.POOR, "the dogs get nowhere"
    RUN_WILD = Tone.WORST, "the dogs run wild"


class Handled(NamedTuple):
    outcome: Dogs
    turns_given_away: Mean


@rule(
    "security.dogs",
    "Dogs",
    rulings=(DOG_ATTEMPTS, FUMBLED_VICTORY),
    keywords=("sniffer", "K9", "animal handling", "drugs"),
)
def dogs(
    dice: Dice,
    skill: Annotated[int, own_skill("Animal Handling")],
    task: Annotated[DogWork, Input("Task")] = DogWork.SNIFF,
    rival: Annotated[
        int | None,
        rival_skill("Their Holdout or Smuggling", when=When("task", DogWork.SNIFF), needed=True),
    ] = None,
    attempts: Attempts = 1,
    modifiers: Extras = (),
) -> Handled:
    """Set dogs to find contraband, or on a suspect. Each failure gives the enemy a turn."""
    check, smuggler = Check("Animal Handling", skill, *modifiers), opponent("Smuggler", rival)

    def attempt(dice: Dice, _earlier: int) -> Dogs:
        return risky_roll(dice, check, smuggler).pick(Dogs.SUCCEED, Dogs.FAIL, Dogs.RUN_WILD)

    result, made = keep_trying(dice, attempt, attempts, Dogs.FAIL)
    return Handled(result, made - 1 if result.succeeded else made)


class IdCheck(Method):
    IN_PERSON = "By eye and ear", "Perception", "Observation"
    RECORDS = "Against computer records", SECURITY


class Impostor(Outcome):
    CAUGHT = Tone.GOOD, "you catch the impostor"
    SLIPS_BY = Tone.POOR, "the impostor slips by"


@rule(
    "security.identity",
    "Checking identity",
    keywords=("false ID", "disguise", "forgery", "impersonation", "fingerprints", "database"),
)
def identity(
    dice: Dice,
    skill: Annotated[int, skill_by("method", "The squad's best skill for it")],
    method: Annotated[IdCheck, Input("How you check")] = IdCheck.IN_PERSON,
    rival: Annotated[
        int | None,
        rival_skill(
            "Impostor's skill",
            help="Acting, Disguise, Fast-Talk or Forgery",
            when=When("method", IdCheck.IN_PERSON),
            needed=True,
        ),
    ] = None,
    modifiers: Extras = (),
) -> Impostor:
    """Catch someone who has no business coming through."""
    caught = prevails(dice, method.check(skill, *modifiers), opponent("Impostor", rival))
    return Impostor.CAUGHT if caught else Impostor.SLIPS_BY


class _Gadget(Choice):
    def __init__(self, label: str, bonus: int) -> None:
        self.modifier = Modifier(bonus, f"from the {label[0].lower()}{label[1:]}")


class Device(_Gadget):
    NONE = "None", 0
    HANDHELD = "Handheld metal detector", 1
    PORTAL = "Portal metal detector", 3
    MILLIMETER_WAVE = "Millimeter-wave radar", 3
    MILLIMETER_CAMERA = "Millimeter-wave camera", 4


def _search(search: int, minutes: int, *modifiers: Modifier) -> Check:
    return Check("Search", search, Modifier(min(minutes, MAX_TIME_BONUS), "for time"), *modifiers)


@rule(
    "security.pat-down",
    "Pat-down",
    says="You find the hidden item {found} of the time.",
    sweep="minutes",
    example={"minutes": 1},
    keywords=("frisk", "holdout", "concealed weapon", "metal detector", "body search"),
)
def pat_down(
    dice: Dice,
    search: Search,
    holdout: Annotated[int, rival_skill("Their Holdout")],
    minutes: Minutes = 0,
    clothing_bonus: Annotated[int, Input("Their bonus for clothing", 0, 10, hidden=True)] = 0,
    device: Annotated[Device, Input("Device", rulings=(MILLIMETER_WAVE,))] = Device.NONE,
    operator_skill: Annotated[
        int | None, operator(when=When("device", *list(Device)[1:]), needed=True)
    ] = None,
    operator_modifier: OperatorModifier = 0,
    modifiers: Extras = (),
) -> Finding:
    """Search a person for something hidden."""
    scan = gear_bonus(
        dice, device.modifier, operator_skill, Modifier(operator_modifier, "modifier")
    )
    if scan.value and device in (Device.MILLIMETER_WAVE, Device.MILLIMETER_CAMERA):
        dice.note("A working scan also gives a rough idea of what it has found")
    hider = Check("Holdout", holdout, Modifier(0 if scan.value else clothing_bonus, "clothing"))
    return finding(prevails(dice, _search(search, minutes, scan, *modifiers), hider))


class Contraband(Choice):
    OTHER = "Anything else"
    METAL = "Something metal"
    EXPLOSIVES = "Explosives"
    DRUGS = "Drugs"


class Scanner(_Gadget):
    NONE = Device.NONE.value
    HANDHELD = Device.HANDHELD.value
    PORTAL = Device.PORTAL.value
    MILLIMETER_WAVE = Device.MILLIMETER_WAVE.value
    MILLIMETER_CAMERA = Device.MILLIMETER_CAMERA.value
    X_RAY = "Baggage X-ray", 3
    CT = "Baggage CT scanner", 4
    CHEMICAL = "Chemical sensor", 0


_SPECIALITIES = {(Scanner.X_RAY, Contraband.METAL): 4, (Scanner.CT, Contraband.EXPLOSIVES): 6}


@rule(
    "security.search-baggage",
    "Searching bags and vehicles",
    says="You find the contraband {found} of the time.",
    rulings=(VEHICLE_SCANS, MILLIMETER_WAVE),
    example={"scanner": Scanner.X_RAY, "contraband": Contraband.EXPLOSIVES},
    keywords=("luggage", "smuggling", "x-ray", "CT scanner", "chemical sensor", "customs"),
)
def search_baggage(
    dice: Dice,
    search: Search,
    smuggling: Annotated[int, rival_skill("Their Smuggling")],
    minutes: Minutes = 0,
    vehicle: Annotated[bool, Input("It is a vehicle")] = False,
    contraband: Annotated[Contraband, Input("What is hidden", hidden=True)] = Contraband.OTHER,
    scanner: Annotated[Scanner, Input("Device")] = Scanner.NONE,
    operator_skill: Annotated[
        int | None, operator(when=When("scanner", *list(Scanner)[1:]), needed=True)
    ] = None,
    operator_modifier: OperatorModifier = 0,
    modifiers: Extras = (),
) -> Finding:
    """Search luggage, a package or a vehicle."""
    check = _search(search, minutes, *modifiers)
    hindrance = Modifier(operator_modifier, "modifier")
    if scanner is Scanner.CHEMICAL:
        sensed = operates(dice, operator_skill, hindrance)
        if sensed and contraband in (Contraband.EXPLOSIVES, Contraband.DRUGS):
            return Finding.FOUND
    elif vehicle and scanner is not Scanner.NONE:
        dice.note(f"{scanner.label}: no help with a vehicle")
    else:
        bonus = _SPECIALITIES.get((scanner, contraband), scanner.modifier.value)
        scan = scanner.modifier._replace(value=bonus)
        check = check.plus(gear_bonus(dice, scan, operator_skill, hindrance))
    return finding(prevails(dice, check, Check("Smuggling", smuggling)))
