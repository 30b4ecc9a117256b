"""Exact distributions, dice notation, and the kinds of dice that a rule can be handed."""

from rulecore.dice.base import Dice, Note
from rulecore.dice.distribution import Distribution
from rulecore.dice.exact import ExactDice, exact_odds
from rulecore.dice.notation import D6, D100, THREE_D6, TWO_D6, Expression
from rulecore.dice.played import EnteredDice, PlayedDice, RandomDice, Rolled, RollNeededError
from rulecore.dice.throw import Throw

__all__ = [
    "D6",
    "D100",
    "THREE_D6",
    "TWO_D6",
    "Dice",
    "Distribution",
    "EnteredDice",
    "ExactDice",
    "Expression",
    "Note",
    "PlayedDice",
    "RandomDice",
    "RollNeededError",
    "Rolled",
    "Throw",
    "exact_odds",
]
