"""Bodyguard duty."""

from typing import Annotated

from rulecore.dice import Dice
from rulecore.gurps.inputs import own_skill, rival_skill, skill_by
from rulecore.gurps.measures import Yards, range_modifier
from rulecore.gurps.rolls import Check, Checked, scored_roll, success_roll
from rulecore.gurps.security.shapes import (
    EDGE_SENTENCE,
    Advantage,
    Method,
    contest_for_edge,
    group_check,
    opponent,
    prevails,
    untrained,
)
from rulecore.rule import Extras, Input, Modifier, Outcome, Tone, rule

_DETAILED_WARNING = 4
"""The highest roll on which Danger Sense says what the danger is."""


class Sign(Method):
    SUSPECT = "A suspect or a sniper", "Observation"
    GESTURE = "A draw or a signal", "Body Language"


class Lookout(Outcome):
    SPOTTED = Tone.GOOD, "you spot the trouble and react first"
    MISSED = Tone.POOR, "you miss it"


@rule(
    "security.spot-trouble",
    "Spotting trouble",
    secret=True,
    sweep="yards",
    example={"observation": 16, "yards": 10},
    keywords=("sniper", "crowd", "body language", "assassin"),
)
def spot_trouble(
    dice: Dice,
    observation: Annotated[int, skill_by("sign", "Observation or Body Language")],
    yards: Yards,
    above: Annotated[bool, Input("They are higher than you")] = False,
    rival: Annotated[
        int | None, rival_skill("Suspect's skill", help="Camouflage, Shadowing or Stealth, if used")
    ] = None,
    sign: Annotated[Sign, Input("What there is to see")] = Sign.SUSPECT,
    modifiers: Extras = (),
) -> Checked[Lookout]:
    """Pick out an attacker before they act."""
    height = Modifier(-2 if above else 0, "above you")
    check = sign.check(observation, range_modifier(yards), height, *modifiers)
    spotted = prevails(dice, check, opponent("Suspect", rival))
    return Checked(Lookout.SPOTTED if spotted else Lookout.MISSED, check.effective)


class Premonition(Outcome):
    DETAILED = Tone.BEST, "you are warned, with some idea of the danger"
    WARNED = Tone.GOOD, "you are warned in time"
    UNAWARE = Tone.POOR, "you sense nothing"


@rule(
    "security.danger-sense",
    "Danger Sense",
    says="You are warned in time {success} of the time.",
    secret=True,
    keywords=("sixth sense", "premonition"),
)
def danger_sense(
    dice: Dice, perception: Annotated[int, own_skill("Perception")], modifiers: Extras = ()
) -> Premonition:
    """Feel a threat that nobody could see."""
    check = Check("Perception", perception, *modifiers)
    margin, grade = scored_roll(dice, check)
    detailed = check.effective - margin <= _DETAILED_WARNING
    return grade.pick(Premonition.DETAILED if detailed else Premonition.WARNED, Premonition.UNAWARE)


class Tackle(Outcome):
    COVERED = Tone.GOOD, "you shield the client behind cover"
    IN_THE_OPEN = Tone.POOR, "you both stay upright and exposed"
    YOU_FALL = Tone.WORST, "you go down and the client does not"


@rule("security.tackle", "The tackle", keywords=("client", "cover", "judo", "wrestling"))
def tackle(
    dice: Dice,
    skill: Annotated[int, own_skill("DX", "Judo", "Wrestling", label="DX, Judo or Wrestling")],
    modifiers: Extras = (),
) -> Checked[Tackle]:
    """Spend a turn bundling a helpless client into cover."""
    check = Check("DX, Judo or Wrestling", skill, *modifiers)
    result = success_roll(dice, check).pick(Tackle.COVERED, Tackle.IN_THE_OPEN, Tackle.YOU_FALL)
    return Checked(result, check.effective)


class Client(Outcome):
    LISTENS = Tone.GOOD, "the client takes cover"
    HESITATES = Tone.POOR, "the client dithers for a turn"
    RASH = Tone.WORST, "the client does something reckless"


@rule("security.get-down", "Get down, sir!", keywords=("client", "cover", "savoir-faire"))
def get_down(
    dice: Dice,
    skill: Annotated[int, own_skill("Savoir-Faire (Servant)")],
    tough_client: Annotated[bool, Input("A tough client, who needs no telling")] = False,
    modifiers: Extras = (),
) -> Client:
    """Send the client to cover, and keep your turn for something else."""
    if tough_client:
        dice.note("The game master waives the roll")
        return Client.LISTENS
    check = Check("Savoir-Faire (Servant)", skill, *modifiers)
    return success_roll(dice, check).pick(Client.LISTENS, Client.HESITATES, Client.RASH)


@rule(
    "security.bodyguard-tactics",
    "Bodyguard tactics",
    says=EDGE_SENTENCE,
    example={"skill": 14},
    keywords=("shootout", "assassins", "dodge"),
)
def bodyguard_tactics(
    dice: Dice,
    skill: Annotated[int, own_skill("Tactics", label="Guards' best Tactics")],
    rival: Annotated[int, rival_skill("Attackers' best Tactics")],
    untrained: Annotated[int, untrained("Guards without Tactics")] = 0,
    rival_untrained: Annotated[int, untrained("Attackers without Tactics", hidden=True)] = 0,
    modifiers: Extras = (),
) -> Advantage:
    """The side that planned better gets a bonus to its dodging, hiding and use of cover."""
    guards = group_check("Tactics", skill, untrained).plus(*modifiers)
    return contest_for_edge(dice, guards, group_check("Attackers' Tactics", rival, rival_untrained))
