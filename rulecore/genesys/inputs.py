"""Inputs that Genesys checks share."""

from typing import Annotated

from rulecore.rule import Input, Ruling

NO_CHALLENGE_NO_DESPAIR = Ruling(
    "Where does a Despair come from on an ordinary check?",
    "Only from a Challenge die. The game master can add upgrades for a Story Point, a hazard or "
    "an adversary. With no Challenge die in the pool, nothing that needs a Despair can happen.",
    "The explosives rules spend Despair on checks whose listed difficulty cannot roll one.",
)


def ranks_in(skill: str) -> Input:
    return Input(f"Ranks in {skill}", 0, 5, 2, sheet=(skill,))


Intellect = Annotated[int, Input("Intellect", 1, 7, 3, sheet=("intellect",))]
Mechanics = Annotated[int, ranks_in("Mechanics")]
Upgrades = Annotated[
    int,
    Input(
        "Difficulty upgrades",
        0,
        5,
        help="From the game master. Only a Challenge die can roll a Despair",
        rulings=(NO_CHALLENGE_NO_DESPAIR,),
    ),
]
AbilityUpgrades = Annotated[
    int, Input("Ability upgrades", 0, 3, help="From a Story Point or a talent", rare=True)
]
ExtraBoost = Annotated[int, Input("Extra Boost dice", 0, 4, help="Good tools, help", rare=True)]
ExtraSetback = Annotated[
    int, Input("Extra Setback dice", 0, 4, help="Darkness, being shot at", rare=True)
]
