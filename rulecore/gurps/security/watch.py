"""Keeping watch."""

from typing import Annotated, NamedTuple

from rulecore.dice import THREE_D6, Dice, Expression
from rulecore.errors import InputError
from rulecore.gurps.inputs import MAX_SKILL, own_skill, rival_skill, skill_by
from rulecore.gurps.rolls import Check, success_roll
from rulecore.gurps.security.shapes import (
    EDGE_SENTENCE,
    Advantage,
    Method,
    contest_for_edge,
    group_check,
    keep_trying,
    opponent,
    prevails,
    untrained,
)
from rulecore.rule import Extras, Input, Modifier, Outcome, Result, Ruling, Tone, When, rule
from rulecore.text import percent, plural

SECOND_CHANCE = Ruling(
    "How does a camouflaged position give its second chance?",
    "The position has one contest. If the squad wins, a failed detection is rolled once more.",
    "The source promises one further chance, and says nothing of hiding a second time.",
)
ALARM_RAISED = Ruling(
    "Is a squad stunned if an alarm sounds but the sentry finds nobody?",
    "No. Everyone is ready, but does not know where the enemy is.",
    "The alarm alerts them all, and the roll that remains is only for locating the threat.",
)
UNKNOWN_HOUR = Ruling(
    "In which watch does the trouble come?",
    "The game master says. If not, every watch is equally likely.",
    "The source leaves it to the plot, and the odds for a whole night need some assumption.",
)

MAX_WATCHES = 8
REFLEXES_BONUS = 6
MAX_TURNS = 20


class Vigil(Outcome):
    DETECTED = Tone.GOOD, "the sentry locates the threat"
    ALERTED = Tone.MIXED, "everyone is alert, but the threat is not located"
    SURPRISED = Tone.BAD, "the squad is surprised"


class Watched(NamedTuple):
    outcome: Vigil
    watch: int | None
    """Which watch of a rota the trouble came in."""


def _troubled_watch(dice: Dice, watches: int, trouble_in: int | None) -> int:
    if trouble_in is None:
        return dice.roll("Which watch", Expression(1, watches), rival=True) if watches > 1 else 1
    if trouble_in > watches:
        raise InputError(f"trouble_in must be a watch from 1 to {watches}.", "trouble_in")
    return trouble_in


@rule(
    "security.watch",
    "Keeping watch",
    secret=True,
    rulings=(SECOND_CHANCE, ALARM_RAISED, UNKNOWN_HOUR),
    sweep="darkness",
    example={"stealth": 12},
    keywords=("sentry", "guard", "ambush", "night", "rota", "alarm", "camouflaged position"),
)
def watch(
    dice: Dice,
    perception: Annotated[
        int, own_skill("Perception", "Observation", help="The best among those on this watch")
    ],
    modifier: Annotated[int, Input("Other modifier", -20, 20, rare=True)] = 0,
    stealth: Annotated[int | None, rival_skill("Intruder's Stealth")] = None,
    camouflage: Annotated[
        int | None, own_skill("Camouflage", help="The squad's best, if the guards are hidden")
    ] = None,
    enemy_vision: Annotated[
        int | None,
        rival_skill(
            "Enemy's Vision",
            help="After any penalty for darkness",
            when=When("camouflage"),
            needed=True,
        ),
    ] = None,
    untrained: Annotated[int, untrained("Guards without Camouflage", when=When("camouflage"))] = 0,
    darkness: Annotated[int, Input("Darkness or fog", -10, 0)] = 0,
    night_vision: Annotated[bool, Input("Gear for darkness or fog")] = False,
    alarm: Annotated[bool, Input("The enemy trips an alarm or flare")] = False,
    later_watches: Annotated[
        tuple[int, ...],
        Input(
            "Later watches",
            0,
            MAX_SKILL,
            most=MAX_WATCHES - 1,
            help="The best score on each, in order. For example: 11, 14",
        ),
    ] = (),
    trouble_in: Annotated[
        int | None,
        Input("Trouble comes in watch", 1, MAX_WATCHES, 1, when=When("later_watches"), hidden=True),
    ] = None,
    edge: Annotated[
        int, Input("Commando edge", -2, 2, help="Negative if the enemy won it", rare=True)
    ] = 0,
    modifiers: Extras = (),
) -> Watched:
    """Notice trouble before it reaches the camp."""
    rota = dict(enumerate((perception, *later_watches), start=1))
    number = _troubled_watch(dice, len(rota), trouble_in)
    ours, theirs = Modifier(max(edge, 0), "edge"), Modifier(max(-edge, 0), "edge")
    sentry = Check(
        f"Sentry (watch {number})" if later_watches else "Sentry",
        rota.pop(number),
        Modifier(0 if night_vision else darkness, "darkness or fog"),
        Modifier(modifier, "modifier"),
        ours,
        *modifiers,
    )
    hiding = None if camouflage is None else group_check("Camouflage", camouflage, untrained)
    hidden = hiding is not None and prevails(
        dice, hiding.plus(ours), opponent("Enemy's Vision", enemy_vision, theirs)
    )
    intruder = opponent("Stealth", stealth, theirs)
    located = prevails(dice, sentry, intruder) or (hidden and prevails(dice, sentry, intruder))
    for quiet in rota:
        dice.aftermath(f"Watch {quiet}, if nothing is there", THREE_D6)
    missed = Vigil.ALERTED if alarm else Vigil.SURPRISED
    return Watched(Vigil.DETECTED if located else missed, number if later_watches else None)


class Wits(Outcome):
    RECOVERED = Tone.GOOD, "you recover, and can act on the next turn"
    STUNNED = Tone.POOR, "you are still stunned"


class Recovery(NamedTuple):
    outcome: Wits
    acts_on_turn: int | None


def _describe_recovery(result: Result) -> str:
    turns = plural(result.inputs["turns"], "turn")
    return f"You shake it off within {turns} {percent(result.success)} of the time."


@rule(
    "security.surprise",
    "Recovering from surprise",
    says=_describe_recovery,
    sweep="turns",
    example={"turns": 2},
    keywords=("mental stun", "stunned", "combat reflexes", "ambush"),
)
def surprise(
    dice: Dice,
    iq: Annotated[int, Input("IQ", 1, MAX_SKILL, 10, sheet=("IQ",))],
    turns: Annotated[int, Input("Turns of rolling", 1, MAX_TURNS)] = 1,
    combat_reflexes: Annotated[bool, Input("Combat Reflexes", sheet=("Combat Reflexes",))] = False,
    edge: Annotated[int, Input("Commando edge", 0, 2, rare=True)] = 0,
    first_turn: Annotated[
        int, Input("Starting on turn", 1, 100, help="If earlier rolls have failed", rare=True)
    ] = 1,
    modifiers: Extras = (),
) -> Recovery:
    """Roll IQ each turn until the stun wears off."""
    check = Check(
        "IQ",
        iq,
        Modifier(REFLEXES_BONUS if combat_reflexes else 0, "Combat Reflexes"),
        Modifier(edge, "edge"),
        *modifiers,
    )

    def turn(dice: Dice, failed: int) -> Wits:
        waited = Modifier(first_turn - 1 + failed, f"on turn {first_turn + failed}")
        return success_roll(dice, check.plus(waited), forced=True).pick(
            Wits.RECOVERED, Wits.STUNNED
        )

    wits, rolls = keep_trying(dice, turn, turns, Wits.STUNNED)
    return Recovery(wits, first_turn + rolls if wits.succeeded else None)


class Fieldcraft(Method):
    SOLDIER = "Soldier, as a group", "Soldier"
    TACTICS = "The best Tactics", "Tactics"


@rule(
    "security.commando-edge",
    "Commando edge",
    says=EDGE_SENTENCE,
    example={"skill": 14},
    keywords=("soldier", "tactics", "cool commando stuff"),
)
def commando_edge(
    dice: Dice,
    skill: Annotated[int, skill_by("method", "Your side's best level")],
    rival: Annotated[int, rival_skill("Enemy's best level")],
    method: Annotated[Fieldcraft, Input("Your side rolls")] = Fieldcraft.SOLDIER,
    untrained: Annotated[
        int, untrained("Yours without Soldier", when=When("method", Fieldcraft.SOLDIER))
    ] = 0,
    rival_method: Annotated[Fieldcraft, Input("The enemy rolls", hidden=True)] = Fieldcraft.SOLDIER,
    rival_untrained: Annotated[
        int,
        untrained(
            "Enemies without Soldier", when=When("rival_method", Fieldcraft.SOLDIER), hidden=True
        ),
    ] = 0,
    modifiers: Extras = (),
) -> Advantage:
    """The better soldiers get a bonus to spot, to stay unseen and to recover."""
    own = group_check(method.skills[0], skill, untrained).plus(*modifiers)
    enemy = group_check(f"Enemy's {rival_method.skills[0]}", rival, rival_untrained)
    return contest_for_edge(dice, own, enemy)
