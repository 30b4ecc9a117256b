"""What a rule is: a typed function whose signature declares its inputs."""

from rulecore.rule.inputs import Choice, Input, Parameter, When
from rulecore.rule.modifiers import Extras, Modifier, described
from rulecore.rule.outcomes import Chance, Mean, Option, Outcome, Tone
from rulecore.rule.registry import Rule, rule
from rulecore.rule.results import Play, Result
from rulecore.rule.rulings import Ruling, Switch

__all__ = [
    "Chance",
    "Choice",
    "Extras",
    "Input",
    "Mean",
    "Modifier",
    "Option",
    "Outcome",
    "Parameter",
    "Play",
    "Result",
    "Rule",
    "Ruling",
    "Switch",
    "Tone",
    "When",
    "described",
    "rule",
]
