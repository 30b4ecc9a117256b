"""Inputs that many GURPS rules share."""

from dataclasses import replace
from typing import Annotated, Any

from rulecore.gurps.rulings import BAD_OR_CONTEST, BELOW_THREE, CONTEST_WINNER
from rulecore.rule import Input, When

MAX_SKILL = 40


def own_skill(*sheet: str, label: str = "", **details: Any) -> Input:
    """A level of the roller's: the best of the `sheet` entries, which also name it by default."""
    skill = Input(
        label or " or ".join(sheet), 0, MAX_SKILL, 12, sheet=sheet, rulings=(BELOW_THREE,)
    )
    return replace(skill, **details)


def skill_by(choice: str, label: str, **details: Any) -> Input:
    """A level of the roller's, in the `skills` of whatever is picked for the input `choice`."""
    return replace(own_skill(label=label, **details), sheet=lambda inputs: inputs[choice].skills)


def rival_skill(label: str, **details: Any) -> Input:
    """A level of the opposition's, rolled in a Quick Contest."""
    skill = Input(label, 0, MAX_SKILL, 12, hidden=True, rulings=(CONTEST_WINNER, BELOW_THREE))
    return replace(skill, **details)


def bad_penalty(help_text: str = "", unless: str | None = None) -> Input:
    """BAD. With `unless`, it applies only while that rival's skill is left out."""
    when, rulings = (When(unless, None), (BAD_OR_CONTEST,)) if unless else (None, ())
    return Input("BAD", -10, 0, help=help_text, when=when, rulings=rulings)


Skill = Annotated[int, own_skill(label="Skill")]
Bad = Annotated[int, bad_penalty()]
