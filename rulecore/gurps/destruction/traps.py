"""Setting traps."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice, Expression
from rulecore.gurps.destruction.demolition import Demolition, Rigging, prepare
from rulecore.gurps.destruction.sabotage import Electrician, HasTools, Tampering, Target, sabotage
from rulecore.gurps.inputs import Bad, own_skill, rival_skill, skill_by
from rulecore.gurps.rolls import Check, Checked, complementary_roll, quick_contest, success_roll
from rulecore.rule import Choice, Extras, Input, Modifier, Outcome, Ruling, Switch, Tone, When, rule

SOLDIER_BONUS = Ruling(
    "Does Soldier get the +4 for flares and grenades?",
    "No. Traps gets it, and Soldier may be rolled without it.",
    "The source attaches the bonus to Traps, and says only that Soldier is good enough.",
    Switch("soldier_bonus", "Soldier gets the +4 too"),
)


class TrapKind(Choice):
    CUSTOM = "Your own design"
    FLARE = "A tripwire flare"
    GRENADE = "A tripwire grenade"


class Trap(Outcome):
    WORKS = Tone.GOOD, "the trap works"
    DUD = Tone.POOR, "the trap is a dud"
    BACKFIRES = Tone.WORST, "the trap catches you"


@rule(
    "destruction.trap",
    "Setting a trap",
    secret=True,
    rulings=(SOLDIER_BONUS,),
    keywords=("tripwire", "booby trap", "flare", "grenade"),
)
def trap(
    dice: Dice,
    skill: Annotated[
        int,
        own_skill(
            label="Traps", sheet=lambda inputs: ("Soldier" if inputs["use_soldier"] else "Traps",)
        ),
    ],
    kind: Annotated[TrapKind, Input("Kind of trap")] = TrapKind.CUSTOM,
    use_soldier: Annotated[
        bool,
        Input("That skill is Soldier", when=When("kind", TrapKind.FLARE, TrapKind.GRENADE)),
    ] = False,
    modifiers: Extras = (),
) -> Checked[Trap]:
    """Build a trap from what you have."""
    simple = kind is not TrapKind.CUSTOM and (not use_soldier or SOLDIER_BONUS.switched(dice))
    bonus = Modifier(4 if simple else 0, "simple trap")
    check = Check("Soldier" if use_soldier else "Traps", skill, bonus, *modifiers)
    result = success_roll(dice, check).pick(Trap.WORKS, Trap.DUD, Trap.BACKFIRES)
    return Checked(result, check.effective)


class Setting(Choice):
    OUTDOORS = "Outdoors (Camouflage)", "Camouflage"
    INDOORS = "Indoors or in a vehicle (Smuggling)", "Smuggling"

    def __init__(self, _label: str, skill: str) -> None:
        self.skills = (skill,)


class Concealment(Outcome):
    HIDDEN = Tone.GOOD, "the trap stays hidden"
    SPOTTED = Tone.POOR, "the seeker spots the trap"


@rule("destruction.conceal-trap", "Hiding a trap", keywords=("conceal", "camouflage"))
def conceal_trap(
    dice: Dice,
    skill: Annotated[int, skill_by("setting", "Camouflage or Smuggling")],
    seeker: Annotated[int, rival_skill("Seeker's skill")],
    setting: Annotated[Setting, Input("Where it is")] = Setting.OUTDOORS,
    modifiers: Extras = (),
) -> Concealment:
    """Hide a trap from someone who knows to look. They must win, so a tie is yours."""
    check = Check(setting.skills[0], skill, *modifiers)
    lost = quick_contest(dice, check, Check("Seeker", seeker)).tone > Tone.MIXED
    return Concealment.SPOTTED if lost else Concealment.HIDDEN


class BombTrap(Outcome):
    WORKS = Tone.GOOD, "the bomb trap works"
    DUD = Tone.POOR, "the charge or its trigger is a dud"
    BACKFIRES = Tone.BAD, "you set the trap off yourself"
    DISASTER = Tone.WORST, "the charge goes off as you prepare it"


@rule(
    "destruction.bomb-trap",
    "Bomb trap",
    secret=True,
    sweep="traps_skill",
    keywords=("car bomb", "booby trap"),
)
def bomb_trap(
    dice: Dice,
    skill: Demolition,
    traps_skill: Annotated[int, own_skill("Traps")],
    machine_skill: Annotated[
        int | None,
        own_skill("Electronics Repair", "Mechanic", help="Complementary, if a machine sets it off"),
    ] = None,
    modifiers: Extras = (),
) -> BombTrap:
    """Prepare a charge, then set it as a trap."""
    rigging = prepare(dice, skill).outcome
    if rigging is Rigging.DISASTER:
        return BombTrap.DISASTER
    # The first roll is secret, so the trapper goes on to set a dud, which cannot hurt them.
    help_given = complementary_roll(dice, "Machine skill", machine_skill)
    setting = trap(dice, traps_skill, modifiers=(help_given, *modifiers)).outcome
    return BombTrap.DUD if rigging is Rigging.DUD else BombTrap[setting.name]


class Zapped(NamedTuple):
    outcome: Tampering
    effective_skill: int
    damage: str


@rule(
    "destruction.zap",
    "Zap!",
    says="The wiring works {works} of the time, for {damage} burning to whoever touches it.",
    keywords=("electrify", "shock", "live wire"),
)
def zap(
    dice: Dice,
    skill: Electrician,
    traps_skill: Annotated[int | None, own_skill("Traps", help="Complementary")] = None,
    industrial: Annotated[bool, Input("Industrial mains")] = False,
    has_tools: HasTools = True,
    bad: Bad = 0,
    modifiers: Extras = (),
) -> Zapped:
    """Make a metal object shock whoever touches it."""
    wiring = sabotage(dice, skill, Target.POWER, has_tools, True, traps_skill, bad, modifiers)
    damage = Expression(6 if industrial else 3)
    if wiring.outcome.succeeded:
        dice.aftermath("Burning damage to the victim", damage)
    return Zapped(wiring.outcome, wiring.effective_skill, f"{damage.count}d")
