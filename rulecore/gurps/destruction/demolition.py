"""Blowing stuff up: the rolls that get charges made, rigged and placed."""

from typing import Annotated

from rulecore.dice import Dice
from rulecore.gurps.inputs import own_skill, skill_by
from rulecore.gurps.measures import time_modifier
from rulecore.gurps.rolls import Check, Checked, success_roll
from rulecore.gurps.rulings import HASTE
from rulecore.rule import Choice, Extras, Input, Outcome, Ruling, Tone, When, rule

FAILED_TAMPING = Ruling(
    "What does failed tamping or placement cost?",
    "The halved charge goes off and is too small. Those charges are spent.",
    "The source has the blast fail to do its job, so there was a blast.",
)
EVERY_PLACEMENT = Ruling(
    "How many of a large structure's placement rolls must succeed?",
    "All of them, and the first failure ends the run.",
    "The source asks for several rolls and offers no allowance for a miss.",
)
DISASTER_DAMAGE = Ruling(
    "What damage does an explosives disaster roll?",
    "That of one charge, however many there are. For a home-cooked batch, one stick of dynamite.",
    "The source names no damage, and means a disaster to singe the heroes, not to kill them.",
)

COOKING_HOURS = 12
DEMOLITION = "Explosives (Demolition)"
Demolition = Annotated[int, own_skill(DEMOLITION, example=13)]

_DISASTER = Tone.WORST, "it goes off in your face"


class Rigging(Outcome):
    READY = Tone.GOOD, "the charges are ready"
    DUD = Tone.POOR, "the charges will not go off"
    DISASTER = _DISASTER


@rule(
    "destruction.prepare",
    "Preparing charges",
    rulings=(DISASTER_DAMAGE,),
    secret=True,
    keywords=("detonator", "blasting cap", "timer", "rig"),
)
def prepare(dice: Dice, skill: Demolition, modifiers: Extras = ()) -> Checked[Rigging]:
    """Rig charges so that anyone can place them and set them off."""
    check = Check(DEMOLITION, skill, *modifiers)
    rigging = success_roll(dice, check).pick(Rigging.READY, Rigging.DUD, Rigging.DISASTER)
    return Checked(rigging, check.effective)


class Batch(Outcome):
    MADE = Tone.GOOD, "you make enough for the job"
    NO_INGREDIENTS = Tone.MIXED, "you find nothing to work with"
    WASTED = Tone.POOR, "the materials are wasted"
    DISASTER = _DISASTER


@rule(
    "destruction.home-cook",
    "Home-cooked explosives",
    rulings=(DISASTER_DAMAGE,),
    sweep="chemistry",
    keywords=("improvised", "serendipity"),
)
def home_cook(
    dice: Dice,
    scrounging: Annotated[int, own_skill("Scrounging")],
    chemistry: Annotated[int, own_skill("Chemistry")],
    hours: Annotated[
        float,
        Input(
            "Hours of work",
            0,
            1000,
            marks=(2, 4, 6, 8, 10, 12, 24, 48, 96, 180, 360),
            rulings=(HASTE,),
        ),
    ] = COOKING_HOURS,
    serendipity: Annotated[bool, Input("Serendipity finds the materials", rare=True)] = False,
    modifiers: Extras = (),
) -> Batch:
    """Find materials, then turn them into enough explosive for the job."""
    if not (serendipity or success_roll(dice, Check("Scrounging", scrounging)).succeeded):
        return Batch.NO_INGREDIENTS
    check = Check("Chemistry", chemistry, time_modifier(COOKING_HOURS, hours), *modifiers)
    return success_roll(dice, check).pick(Batch.MADE, Batch.WASTED, Batch.DISASTER)


class Halving(Outcome):
    HALVED = Tone.GOOD, "half the charges do the job"
    FALLS_SHORT = Tone.POOR, "the blast falls short"
    DISASTER = _DISASTER


def _halve(dice: Dice, check: Check) -> Checked[Halving]:
    halving = success_roll(dice, check).pick(Halving.HALVED, Halving.FALLS_SHORT, Halving.DISASTER)
    return Checked(halving, check.effective)


@rule(
    "destruction.tamping",
    "Tamping",
    rulings=(FAILED_TAMPING, DISASTER_DAMAGE),
    keywords=("tamped",),
)
def tamping(dice: Dice, skill: Demolition, modifiers: Extras = ()) -> Checked[Halving]:
    """Pack the charges in, slowly and loudly, so that half as many will do."""
    return _halve(dice, Check(DEMOLITION, skill, *modifiers))


class Structure(Choice):
    BUILDING = "A building (Architecture)", "Architecture"
    FORTIFICATION = "A fortification (Combat Engineer)", "Engineer (Combat)"
    VEHICLE = "A vehicle (Mechanic)", "Mechanic"

    def __init__(self, _label: str, skill: str) -> None:
        self.skills = (skill,)


@rule(
    "destruction.placement",
    "Strategic placement",
    rulings=(FAILED_TAMPING, DISASTER_DAMAGE),
    keywords=("weak point", "structural"),
)
def placement(
    dice: Dice,
    skill: Annotated[int, skill_by("target", "Skill for the target")],
    target: Annotated[Structure, Input("Target")] = Structure.BUILDING,
    modifiers: Extras = (),
) -> Checked[Halving]:
    """Put the charges on the parts that matter, instead of tamping them, so that half will do."""
    return _halve(dice, Check(target.skills[0], skill, *modifiers))


class Shells(Outcome):
    READY = Tone.GOOD, "the shells are ready to use as charges"
    DISASTER = _DISASTER


@rule(
    "destruction.rig-shells", "Rigging shells", rulings=(DISASTER_DAMAGE,), keywords=("artillery",)
)
def rig_shells(
    dice: Dice,
    skill: Annotated[int, own_skill("Armoury (Heavy Weapons)")],
    modifiers: Extras = (),
) -> Checked[Shells]:
    """Turn shells into charges. Here every failure is a disaster."""
    check = Check("Armoury (Heavy Weapons)", skill, *modifiers)
    return Checked(success_roll(dice, check).pick(Shells.READY, Shells.DISASTER), check.effective)


class Shot(Outcome):
    HITS = Tone.GOOD, "the obstacle is hit"
    MISSES = Tone.POOR, "the shooting misses"


@rule("destruction.artillery", "Artillery", keywords=("heavy weapons", "cannon", "shoot"))
def artillery(
    dice: Dice,
    skill: Annotated[int, own_skill("Artillery", "Gunner")],
    shots: Annotated[int, Input("Shots", 1, 20)] = 1,
    modifiers: Extras = (),
) -> Checked[Shot]:
    """Shoot an obstacle away with ordinary attack rolls."""
    check = Check("Artillery or Gunner", skill, *modifiers)

    def shoot(dice: Dice, _so_far: Shot) -> Shot:
        return success_roll(dice, check).pick(Shot.HITS, Shot.MISSES)

    shot = dice.repeat(shoot, Shot.MISSES, shots, until=lambda shot: shot.succeeded)
    return Checked(shot, check.effective)


class Method(Choice):
    FUSE = "One fuse for a big load"
    PLACEMENTS = "Several placement rolls"


class Collapse(Outcome):
    FALLS = Tone.GOOD, "the structure comes down"
    STANDS = Tone.POOR, "the structure still stands"
    DISASTER = _DISASTER


_PLACING = When("method", Method.PLACEMENTS)


@rule(
    "destruction.large-structure",
    "Large structures",
    rulings=(EVERY_PLACEMENT, DISASTER_DAMAGE),
    keywords=("bridge", "building", "fuse"),
)
def large_structure(
    dice: Dice,
    skill: Annotated[
        int,
        own_skill(
            label="Skill",
            help="Demolition for a fuse, or the target's skill for placing",
            sheet=lambda inputs: (
                inputs["target"].skills if _PLACING.holds(inputs) else (DEMOLITION,)
            ),
        ),
    ],
    method: Annotated[Method, Input("Method")] = Method.FUSE,
    target: Annotated[Structure, Input("Target", when=_PLACING)] = Structure.BUILDING,
    placements: Annotated[int, Input("Placement rolls", 1, 20, when=_PLACING)] = 3,
    modifiers: Extras = (),
) -> Collapse:
    """Bring down something that takes more explosives than a squad can carry."""

    def work(dice: Dice, _so_far: Collapse) -> Collapse:
        result: Outcome
        if method is Method.FUSE:
            result = prepare(dice, skill, modifiers).outcome
        else:
            result = placement(dice, skill, target, modifiers).outcome
        if result.tone is Tone.WORST:
            return Collapse.DISASTER
        return Collapse.FALLS if result.succeeded else Collapse.STANDS

    rolls = 1 if method is Method.FUSE else placements
    return dice.repeat(work, Collapse.FALLS, rolls, until=lambda so_far: not so_far.succeeded)
