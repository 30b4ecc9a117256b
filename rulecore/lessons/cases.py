"""A rule with its inputs: where everything that teaches gets its numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache, wraps
from random import Random
from types import SimpleNamespace
from typing import Any

from rulecore.catalog import find_rule
from rulecore.dice import Dice, RollNeededError, Throw
from rulecore.dice.throw import Reading
from rulecore.lessons.records import Record
from rulecore.rule import Outcome, Play, Result, Rule, Tone
from rulecore.rule.results import outcome_of
from rulecore.text import percent, signed

Setting = bool | int | float | str
Settings = Mapping[str, Setting]

SUCCESS = "success"
"""The name that stands for any good outcome."""


@dataclass(frozen=True, kw_only=True)
class Case(Record):
    rule: str = ""
    """Left out where the case only varies another."""
    inputs: Settings = field(default_factory=dict)
    """Text may name a number of the story's, as in `"{timer} min"`."""
    tries: int = 1
    """How often the rule may be played, for as long as it fails harmlessly."""
    label: str = ""

    def over(self, base: "Case", story: Settings) -> "Case":
        """The base as this case varies it, with the story's numbers put in."""
        inputs = {
            name: value.format_map(story) if isinstance(value, str) else value
            for name, value in {**base.inputs, **self.inputs}.items()
        }
        return Case(rule=self.rule or base.rule, inputs=inputs, tries=self.tries, label=self.label)

    @cached_property
    def result(self) -> Result:
        return _solved(self.rule, tuple(self.inputs.items()), self.tries)

    @property
    def working(self) -> tuple[str, ...]:
        return tuple(note.text for note in self.result.working)

    @property
    def outcomes(self) -> list[Outcome]:
        """Every named outcome that the rule has, whether or not these inputs can give it."""
        sample = next(iter(self.result.outcomes.weights), None)
        return list(type(sample)) if isinstance(sample, Outcome) else []

    @cached_property
    def facts(self) -> dict[str, str]:
        """The inputs, values and chances, as the book prints them."""
        result = self.result
        inputs = {
            name: signed(value) if name == "modifier" else result.rule.parameters[name].shown(value)
            for name, value in result.inputs.items()
        }
        chances = {name: percent(chance) for name, chance in self._chances.items()}
        facts = inputs | chances | result.shown
        if "pool" in result.fields:
            facts["pool"] = str(result.fields["pool"])
        if "effective_skill" in result.fields and "skill" in inputs:
            facts["net_modifier"] = signed(
                result.fields["effective_skill"] - result.inputs["skill"]
            )
        return facts

    def amount(self, name: str) -> Fraction:
        """A value, a chance or an input, exactly."""
        return Fraction({**self.result.inputs, **self._chances, **self.result.fields}[name])

    def is_chance(self, name: str) -> bool:
        return self.facts[name].endswith("%")

    def roll(self, random: Random) -> Play:
        return self.result.rule.roll(self.inputs, random)

    def replay(self, entries: Iterable[str], random: Random) -> Play:
        """Play with these rolls first, and the book's dice for any that follow."""
        entries = list(entries)
        while True:
            try:
                return self.result.rule.enter(self.inputs, entries, random)
            except RollNeededError as needed:
                entries.append(needed.throw.random_entry(random))

    @cached_property
    def _chances(self) -> dict[str, Fraction]:
        impossible = {outcome.key: Fraction(0) for outcome in self.outcomes}
        return impossible | self.result.odds | {SUCCESS: self.result.success}


def named(cases: Mapping[str, Case]) -> dict[str, SimpleNamespace]:
    """The cases' facts, for prose to quote as `{door.sticks}`."""
    return {name: SimpleNamespace(**case.facts) for name, case in cases.items()}


def outcome_key(returned: Any) -> str:
    outcome = outcome_of(returned)
    return outcome.key if isinstance(outcome, Outcome) else str(outcome)


def happened(name: str, returned: Any) -> bool:
    """Whether one play of a rule ended in the named outcome."""
    return outcome_of(returned).succeeded if name == SUCCESS else outcome_key(returned) == name


def bare(throw: Throw[object]) -> Throw[object]:
    """The dice themselves, without what a rule makes of them."""
    return bare(throw.throw) if isinstance(throw, Reading) else throw


@lru_cache(maxsize=512)
def _solved(rule_id: str, inputs: tuple[tuple[str, Setting], ...], tries: int) -> Result:
    rule = find_rule(rule_id)
    return (_retrying(rule, tries) if tries > 1 else rule).calc(dict(inputs))


def _retrying(rule: Rule, tries: int) -> Rule:
    def settled(returned: Any) -> bool:
        return returned is not None and outcome_of(returned).tone is not Tone.POOR

    @wraps(rule.function)
    def again(dice: Dice, **inputs: Any) -> Any:
        return dice.repeat(lambda dice, _: rule.function(dice, **inputs), None, tries, settled)

    return replace(rule, function=again)
