"""Arson."""

from typing import Annotated

from rulecore.dice import THREE_D6, Dice
from rulecore.gurps.inputs import bad_penalty, own_skill
from rulecore.gurps.rolls import Check, Checked, success_roll
from rulecore.rule import Choice, Extras, Input, Modifier, Outcome, Ruling, Tone, rule

BURNED_ARSONIST = Ruling(
    "Can an arsonist who caught fire keep trying?",
    "The run of attempts ends there. Start a new one if the character is still able.",
    "An injury of 3d may well put them down, so it is the player's decision.",
)


class Fuel(Choice):
    COMBUSTIBLES = "Whatever is lying around", -4
    ACCELERANT = "An accelerant", 0
    INCENDIARY = "A film-grade incendiary", 4

    def __init__(self, _label: str, bonus: int) -> None:
        self.modifier = Modifier(bonus, self.key)


class Fire(Outcome):
    BURNS = Tone.GOOD, "the fire takes hold"
    FIZZLES = Tone.POOR, "the fire is not enough"
    CATCHES_FIRE = Tone.WORST, "you catch fire, for 3d of injury"


@rule(
    "destruction.arson",
    "Arson",
    rulings=(BURNED_ARSONIST,),
    keywords=("fire", "thermite", "gasoline", "burn"),
)
def arson(
    dice: Dice,
    skill: Annotated[
        int,
        own_skill(
            "Explosives (Demolition)",
            "Explosives (Fireworks)",
            label="Explosives",
            help="Demolition or Fireworks",
        ),
    ],
    fuel: Annotated[Fuel, Input("Fuel")] = Fuel.ACCELERANT,
    bad: Annotated[int, bad_penalty("Only if the target is protected against fire")] = 0,
    attempts: Annotated[int, Input("Attempts", 1, 20)] = 1,
    modifiers: Extras = (),
) -> Checked[Fire]:
    """Set a fire that does the job."""
    check = Check("Explosives", skill, fuel.modifier, Modifier(bad, "BAD"), *modifiers)

    def attempt(dice: Dice, _so_far: Fire) -> Fire:
        return success_roll(dice, check).pick(Fire.BURNS, Fire.FIZZLES, Fire.CATCHES_FIRE)

    fire = dice.repeat(attempt, Fire.FIZZLES, attempts, until=lambda f: f is not Fire.FIZZLES)
    if fire is Fire.CATCHES_FIRE:
        dice.aftermath("Injury if you catch fire", THREE_D6)
    return Checked(fire, check.effective)
