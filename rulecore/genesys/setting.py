"""Setting charges in Embers: the Mechanics check, and what its symbols buy."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple

from rulecore.dice import Dice, Throw
from rulecore.genesys.checks import DIFFICULTIES
from rulecore.genesys.explosives import EVERY_SUCCESS, Explosive, Volatility, WhichExplosive
from rulecore.genesys.inputs import (
    AbilityUpgrades,
    ExtraBoost,
    ExtraSetback,
    Intellect,
    Mechanics,
    Upgrades,
)
from rulecore.genesys.odds import Focus
from rulecore.genesys.pool import Pool
from rulecore.genesys.symbols import Tally
from rulecore.rule import Input, Outcome, Result, Ruling, Switch, Tone, rule
from rulecore.text import figure, percent, plural

SPOILS_ONLY_A_FAILURE = Ruling(
    "Can 2 Threat or a Despair waste the charges on a successful check?",
    "No, only on a failed one. The odds assume that the game master then always spends them.",
    "The option comes straight after failure in the source. Otherwise most successes with a big "
    "charge would be undone: four charges at Intellect 3 and Mechanics 2 would work 18.5% of the "
    "time instead of 46.8%.",
    Switch("threat_spoils_success", "2 Threat or a Despair spoils any check"),
)
VOLATILE_ON_ANY_RESULT = Ruling(
    "Does a Volatile explosive go off early even on a success?",
    "Yes. A Despair sets it off whatever else is rolled, and so do 4 net Threat if it is Very "
    "Volatile. All the charges explode, with nothing added for Success.",
    "The quality makes the spend compulsory, and does not mention failing.",
)
PAST_THE_FIFTH = Ruling(
    "What do charges past the fifth add?",
    "One upgrade each: six charges roll 4 Difficulty and 1 Challenge, and eleven roll 1 and 5. "
    "They add no time. More Det-Tape is no harder to set, but the game master's upgrades apply.",
    "Time follows difficulty, which stops at 5, and Det-Tape is said to stay Easy.",
)
BETWEEN_HALVINGS = Ruling(
    "What if the time falls between two halvings?",
    "It counts as the next halving: 8 minutes of a 20-minute job is two Setback dice.",
    "Rounding the other way would make some haste free.",
)
SETTING_RULINGS = (SPOILS_ONLY_A_FAILURE, VOLATILE_ON_ANY_RESULT, PAST_THE_FIFTH, EVERY_SUCCESS)

MOST_SET = 20
_HARDEST = len(DIFFICULTIES) - 1
_MINUTES_PER_DIFFICULTY = 5
_CAREFUL_MINUTES_PER_DIFFICULTY = 30
_THREAT_TO_WASTE = 2
_THREAT_TO_DETONATE = 4
_FOCUS = Focus(threat=_THREAT_TO_DETONATE, despair=True)


class Setting(Outcome):
    WORKS = Tone.GOOD, "the charges go off as planned"
    DUD = Tone.POOR, "nothing goes off, and you may try again"
    WASTED = Tone.BAD, "the charges go off uselessly and draw attention"
    PREMATURE = Tone.WORST, "the charges go off while you are setting them"


class Verdict(NamedTuple):
    """What a roll comes to."""

    outcome: Setting
    successes: int
    """Those that add to the damage."""
    spend: str


def _judge(tally: Tally, volatility: Volatility, spoils_success: bool) -> Verdict:
    if tally.despair and volatility is not Volatility.STABLE:
        return Verdict(Setting.PREMATURE, 0, "The Despair must be spent to set it off at once.")
    if tally.threat >= _THREAT_TO_DETONATE and volatility is Volatility.VERY_VOLATILE:
        spend = f"{_THREAT_TO_DETONATE} Threat must be spent to set it off at once."
        return Verdict(Setting.PREMATURE, 0, spend)
    can_waste = tally.despair or tally.threat >= _THREAT_TO_WASTE
    if can_waste and (spoils_success or not tally.succeeded):
        cost = "The Despair" if tally.despair else f"{_THREAT_TO_WASTE} Threat"
        otherwise = "it works" if tally.succeeded else "it is a dud and you may try again"
        spend = f"{cost} can be spent to waste the charges. If not, {otherwise}."
        return Verdict(Setting.WASTED, 0, spend)
    spend = "There is no Threat or Despair to spend."
    if tally.despair or tally.threat:
        symbol = "Despair" if tally.despair else "Threat"
        spend = (
            f"The {symbol} cannot waste the charges here. The game master may spend it on another "
            "complication, such as strain or lost time."
        )
    return Verdict(Setting.WORKS if tally.succeeded else Setting.DUD, tally.successes, spend)


class Saboteur(NamedTuple):
    """Whoever sets the charges, and the dice that their situation adds."""

    intellect: int
    mechanics: int
    upgrades: int = 0
    ability_upgrades: int = 0
    boost: int = 0
    setback: int = 0


@dataclass(frozen=True)
class Job:
    """One attempt to set some charges."""

    saboteur: Saboteur
    explosive: Explosive
    charges: int
    minutes: float | None = None
    """The time spent, if it is not the normal time."""
    volatility: Volatility | None = None
    """If it is not as listed."""

    @property
    def difficulty(self) -> int:
        return min(self._counted_charges, _HARDEST)

    @property
    def normal_minutes(self) -> int:
        return self.difficulty * _MINUTES_PER_DIFFICULTY

    @property
    def careful_minutes(self) -> int:
        """The least time that earns a Boost die."""
        return self.difficulty * _CAREFUL_MINUTES_PER_DIFFICULTY

    @property
    def minutes_spent(self) -> float:
        return self.minutes or self.normal_minutes

    @property
    def careful(self) -> bool:
        return self.minutes_spent >= self.careful_minutes

    @property
    def halvings(self) -> int:
        halvings = 0
        while self.minutes_spent * 2**halvings < self.normal_minutes:
            halvings += 1
        return halvings

    @cached_property
    def pool(self) -> Pool:
        saboteur = self.saboteur
        return Pool.for_check(
            saboteur.intellect,
            saboteur.mechanics,
            self.difficulty,
            upgrades=self._counted_charges - self.difficulty + saboteur.upgrades,
            ability_upgrades=saboteur.ability_upgrades,
            boost=self.careful + saboteur.boost,
            setback=self.halvings + saboteur.setback,
        )

    def check(self, dice: Dice) -> Throw[Verdict]:
        """The Mechanics check, under the house rules that these dice carry."""
        volatility = self.volatility or self.explosive.volatility
        spoils_success = SPOILS_ONLY_A_FAILURE.switched(dice)
        return self.pool.watching(_FOCUS).read(_judge, volatility, spoils_success)

    def damage(self, verdict: Verdict) -> int:
        """The damage that this result does to anything, before scale, soak or Breach."""
        if verdict.outcome in (Setting.DUD, Setting.WASTED):
            return 0
        return self.explosive.damage(self.charges, verdict.successes)

    @property
    def _counted_charges(self) -> int:
        return 1 if self.explosive is Explosive.DET_TAPE else self.charges


class Attempt(NamedTuple):
    outcome: Setting
    difficulty: int
    challenge: int
    setback: int
    boost: int
    normal_minutes: int
    listed_damage: int
    damage: int
    effect: str
    spend: str
    pool: Pool


def attempt(dice: Dice, job: Job) -> Attempt:
    """Roll for a job, and say what comes of it."""
    pool, working = _prepared(job)
    for line in working:
        dice.note(line)
    verdict = dice.roll("Mechanics", job.check(dice))
    damage = job.damage(verdict)
    return Attempt(
        verdict.outcome,
        pool.difficulty,
        pool.challenge,
        pool.setback,
        pool.boost,
        job.normal_minutes,
        job.explosive.damage(job.charges),
        damage,
        _effect(job.explosive, damage, verdict.outcome),
        verdict.spend,
        pool,
    )


@lru_cache(maxsize=256)
def _prepared(job: Job) -> tuple[Pool, tuple[str, ...]]:
    """The pool and its working, which are the same on every branch."""
    working = [
        f"{job.explosive.charges(job.charges)}: {DIFFICULTIES[job.difficulty]}, normally "
        f"{job.normal_minutes} minutes"
    ]
    if job.halvings:
        added = plural(job.halvings, "Setback die", "Setback dice")
        working.append(f"Hurrying it into {plural(job.minutes_spent, 'minute')} adds {added}")
    if job.careful:
        working.append(f"Taking {figure(job.careful_minutes)} minutes or more adds a Boost die")
    return job.pool, (*working, f"Roll {job.pool}")


def _effect(explosive: Explosive, damage: int, outcome: Setting) -> str:
    if not damage:
        return "The charges are kept." if outcome is Setting.DUD else "The charges are lost."
    scaled = f" ({damage * explosive.scale} to people)" if explosive.scale > 1 else ""
    you = ", you included" if outcome is Setting.PREMATURE else ""
    return f"{damage} damage{scaled} to all within {explosive.radius} range{you}."


def premature_warning(result: Result) -> str:
    """A sentence to add to an answer, or nothing if the charges cannot go off early."""
    early = result.odds.get(Setting.PREMATURE.key)
    return f" It goes off in your hands {percent(early)} of the time." if early else ""


def _describe_attempt(result: Result) -> str:
    scale = result.inputs["explosive"].scale
    return (
        f"It works {percent(result.success)} of the time, for {result.values['listed_damage']} "
        f"damage plus 1 for each Success."
        + (f" People take {scale} times that." if scale > 1 else "")
        + premature_warning(result)
    )


VolatilityOverride = Annotated[
    Volatility | None,
    Input("Volatility", help="For an improvised batch. Otherwise it is as listed"),
]


@rule(
    "embers.set-charges",
    "Setting charges",
    says=_describe_attempt,
    sweep="charges",
    rulings=SETTING_RULINGS,
    keywords=("Mechanics", "saboteur", "detonator", "Volatile", "plant a bomb"),
)
def set_charges(
    dice: Dice,
    intellect: Intellect,
    mechanics: Mechanics,
    explosive: WhichExplosive,
    charges: Annotated[int, Input("Charges", 1, MOST_SET, 3, marks=(1, 2, 3, 4, 5, 6, 8, 10, 12))],
    minutes: Annotated[
        float | None,
        Input(
            "Minutes spent",
            0.1,
            1440,
            15,
            help="Leave it empty for the normal time",
            marks=(1, 2.5, 5, 10, 15, 25, 60, 90, 150),
            rulings=(BETWEEN_HALVINGS,),
        ),
    ] = None,
    upgrades: Upgrades = 0,
    volatility: VolatilityOverride = None,
    ability_upgrades: AbilityUpgrades = 0,
    extra_boost: ExtraBoost = 0,
    extra_setback: ExtraSetback = 0,
) -> Attempt:
    """Set charges with a Mechanics check. More of them hit harder, and fail more often."""
    saboteur = Saboteur(
        intellect, mechanics, upgrades, ability_upgrades, extra_boost, extra_setback
    )
    return attempt(dice, Job(saboteur, explosive, charges, minutes, volatility))
