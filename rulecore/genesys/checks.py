"""Rolling a pool, and building one for a skill check."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.genesys.inputs import AbilityUpgrades, Upgrades
from rulecore.genesys.odds import Focus
from rulecore.genesys.pool import Pool
from rulecore.genesys.symbols import Tally
from rulecore.rule import Chance, Input, Outcome, Tone, rule

DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
"""The name of each number of Difficulty dice."""

_MOST_OF_A_KIND = 10
_RARE_SYMBOLS = Focus(triumph=True, despair=True)


class Check(Outcome):
    SUCCESS = Tone.GOOD, "the check succeeds"
    FAILURE = Tone.BAD, "the check fails"


class Checked(NamedTuple):
    outcome: Check
    triumph: Chance
    despair: Chance
    pool: Pool


def _judge(tally: Tally) -> tuple[Check, bool, bool]:
    return Check.SUCCESS if tally.succeeded else Check.FAILURE, tally.triumph, tally.despair


def roll_pool(dice: Dice, pool: Pool) -> Checked:
    dice.note(f"Roll {pool}. It takes one more Success than Failure")
    return Checked(*dice.roll("Check", pool.watching(_RARE_SYMBOLS).read(_judge)), pool)


def _count(label: str, help_text: str) -> Input:
    return Input(label, 0, _MOST_OF_A_KIND, help=help_text)


Boost = Annotated[int, _count("Boost dice", "Pale blue, six sides")]
Setback = Annotated[int, _count("Setback dice", "Black, six sides")]


@rule(
    "genesys.pool",
    "A dice pool",
    sweep="difficulty",
    example={"ability": 1, "proficiency": 2, "difficulty": 2},
    keywords=("narrative dice", "symbols", "Triumph", "Despair", "Advantage", "Threat"),
)
def pool(
    dice: Dice,
    ability: Annotated[int, _count("Ability dice", "Green, eight sides")] = 0,
    proficiency: Annotated[int, _count("Proficiency dice", "Yellow, twelve sides")] = 0,
    boost: Boost = 0,
    difficulty: Annotated[int, _count("Difficulty dice", "Purple, eight sides")] = 0,
    challenge: Annotated[int, _count("Challenge dice", "Red, twelve sides")] = 0,
    setback: Setback = 0,
) -> Checked:
    """Roll any handful of Genesys dice."""
    return roll_pool(dice, Pool(ability, proficiency, boost, difficulty, challenge, setback))


def _difficulty_by_name(text: str) -> int | str:
    return DIFFICULTIES.index(text.title()) if text.title() in DIFFICULTIES else text


@rule(
    "genesys.skill-check",
    "Skill check",
    sweep="difficulty",
    keywords=("upgrade", "build a pool", *DIFFICULTIES),
)
def skill_check(
    dice: Dice,
    characteristic: Annotated[int, Input("Characteristic", 1, 7, 3)],
    ranks: Annotated[int, Input("Ranks in the skill", 0, 5, 2)],
    difficulty: Annotated[
        int,
        Input(
            "Difficulty",
            0,
            len(DIFFICULTIES) - 1,
            help=", ".join(f"{count} {name}" for count, name in enumerate(DIFFICULTIES)),
            parse=_difficulty_by_name,
        ),
    ] = 2,
    upgrades: Upgrades = 0,
    boost: Boost = 0,
    setback: Setback = 0,
    ability_upgrades: AbilityUpgrades = 0,
) -> Checked:
    """Build the pool from a characteristic, ranks and a difficulty, and roll it."""
    dice.note(
        f"Characteristic {characteristic} and ranks {ranks}: the larger gives dice, and the "
        f"smaller upgrades them. The check is {DIFFICULTIES[difficulty]}"
    )
    built = Pool.for_check(
        characteristic,
        ranks,
        difficulty,
        upgrades=upgrades,
        ability_upgrades=ability_upgrades,
        boost=boost,
        setback=setback,
    )
    return roll_pool(dice, built)
