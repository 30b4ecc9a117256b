"""Four games, one blast: what a bigger charge costs in each system."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple, assert_never

from rulecore.dice import Dice, exact_odds
from rulecore.epic.buildings import Building
from rulecore.epic.collapse import collapse
from rulecore.epic.criticals import Catastrophe, catastrophe
from rulecore.epic.rulings import REACHING_THE_COUNT, SEVERAL_FIRES
from rulecore.genesys.explosives import Explosive, Volatility
from rulecore.genesys.setting import SPOILS_ONLY_A_FAILURE, Setting, set_charges
from rulecore.gravedust.sapping import MISHAP_BANDS, Sapping, set_charge
from rulecore.gurps.destruction.demolition import Rigging, prepare
from rulecore.rule import Choice, Input, Option, Outcome, Result, Ruling, Tone, rule
from rulecore.text import percent, plural

OUR_EQUIVALENCES = Ruling(
    "How do skill and charge size carry from one game to another?",
    "By this book's own scale, which the chapter sets out. None of it is official.",
    "The games share no units, and no source compares them.",
)

SIZES = range(1, 9)
HANDLING_PER_SIZE = 10
EPIC_TURNS = 2


class Game(Choice):
    GURPS = "GURPS"
    GRAVEDUST = "Gravedust"
    EMBERS = "Embers"
    EPIC = "Epic"


class Hand(Choice):
    NOVICE = "Novice", 10, 20, 2, 1
    PROFESSIONAL = "Professional", 13, 50, 3, 2
    MASTER = "Master", 16, 80, 5, 4

    def __init__(
        self, _label: str, explosives: int, sapping: int, intellect: int, mechanics: int
    ) -> None:
        self.explosives = explosives
        self.sapping = sapping
        self.intellect = intellect
        self.mechanics = mechanics


class Blast(Outcome):
    WORKS = Tone.GOOD, "it works"
    DUD = Tone.POOR, "it fails harmlessly"
    SELF_HARM = Tone.WORST, "you get hurt"


_HARMFUL = {Rigging.DISASTER, Sapping.HALF_BLAST, Sapping.FULL_BLAST, Setting.PREMATURE}


class Trial(NamedTuple):
    """One person's try at a charge of one size, in one game."""

    game: Game
    hand: Hand
    size: int
    volatility: Volatility

    def play(self, dice: Dice) -> Blast:
        hand = self.hand
        outcome: Outcome
        match self.game:
            case Game.GURPS:
                outcome = prepare(dice, hand.explosives).outcome
            case Game.GRAVEDUST:
                outcome = set_charge(dice, hand.sapping, self._handling).outcome
            case Game.EMBERS:
                skill = hand.intellect, hand.mechanics
                load = Explosive.POLYMER, self.size
                outcome = set_charges(dice, *skill, *load, volatility=self.volatility).outcome
            case Game.EPIC:
                outcome = collapse(dice, Building.IMPERIAL, self.size, EPIC_TURNS).outcome
                if outcome.succeeded and catastrophe(dice, 0).outcome is Catastrophe.OUTWARD:
                    return Blast.SELF_HARM
            case _:
                assert_never(self.game)
        if outcome in _HARMFUL:
            return Blast.SELF_HARM
        return Blast.WORKS if outcome.succeeded else Blast.DUD

    @property
    def in_game_terms(self) -> str:
        hand, charges = self.hand, plural(self.size, "charge")
        return {
            Game.GURPS: f"Explosives {hand.explosives}",
            Game.GRAVEDUST: f"Sapping {hand.sapping}, Handling {self._handling}",
            Game.EMBERS: f"Intellect {hand.intellect}, Mechanics {hand.mechanics}, {charges}",
            Game.EPIC: f"{plural(self.size, 'marker')} a turn, {EPIC_TURNS} turns",
        }[self.game]

    @property
    def _handling(self) -> int:
        return self.size * HANDLING_PER_SIZE


@lru_cache(maxsize=512)
def trial_odds(trial: Trial, house: frozenset[str]) -> tuple[tuple[Blast, Fraction], ...]:
    """The chance of each result, best first."""
    chances = exact_odds(trial.play, house).chances()
    return tuple((blast, chances.get(blast, Fraction(0))) for blast in Blast)


class Compared(NamedTuple):
    outcome: Blast
    options: tuple[Option, ...]


def _describe(result: Result) -> str:
    options, inputs = result.fields["options"], result.inputs
    surest = max(options, key=lambda option: option.success)
    riskiest = max(options, key=lambda option: dict(option.odds)[Blast.SELF_HARM])
    return (
        f"In {inputs['game'].label} it works {percent(result.success)} of the time. "
        f"A {inputs['hand'].label.lower()} does best at this size in {surest.label} "
        f"({percent(surest.success)}), and is likeliest to get hurt in {riskiest.label} "
        f"({percent(dict(riskiest.odds)[Blast.SELF_HARM])})."
    )


@rule(
    "plan.compare",
    "Four games, one blast",
    says=_describe,
    rulings=(
        OUR_EQUIVALENCES,
        MISHAP_BANDS,
        SPOILS_ONLY_A_FAILURE,
        REACHING_THE_COUNT,
        SEVERAL_FIRES,
    ),
    keywords=("compare systems", "side by side", "convert"),
)
def compare(
    dice: Dice,
    size: Annotated[int, Input("Size of the charge", SIZES[0], SIZES[-1], unofficial=True)] = 4,
    hand: Annotated[Hand, Input("Who sets it", unofficial=True)] = Hand.PROFESSIONAL,
    game: Annotated[Game, Input("Game")] = Game.GURPS,
    volatility: Annotated[Volatility, Input("Embers charges are", rare=True)] = Volatility.VOLATILE,
) -> Compared:
    """The chances of success, a dud and self-harm for the same blast in all four games."""
    trials = {each: Trial(each, hand, size, volatility) for each in Game}
    options = tuple(
        Option(each.label, trial_odds(trial, dice.house), chosen=each is game)
        for each, trial in trials.items()
    )
    return Compared(dice.as_one(trials[game].play), options)
