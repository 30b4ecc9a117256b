"""What comes of a rule: its exact odds, or one play of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, get_type_hints

from rulecore.dice import Distribution, Note, Rolled
from rulecore.rule.inputs import Choice, as_text
from rulecore.rule.outcomes import Averaged, Outcome, Tone
from rulecore.text import capitalised, figure, percent, signed

if TYPE_CHECKING:
    from rulecore.rule.registry import Rule

Value = bool | int | float | Fraction | str


@dataclass(frozen=True, eq=False)
class Result:
    """A rule's exact answer for one set of inputs."""

    rule: "Rule"
    inputs: Mapping[str, Any]
    returns: Distribution[Any]
    """Everything that the rule's function can return."""
    working: tuple[Note, ...]

    @cached_property
    def outcomes(self) -> Distribution[Any]:
        """The outcomes that can happen: best first, or totals in order. Empty without dice."""
        weights = self.returns.map(outcome_of).weights
        sample = next(iter(weights))
        if sample is None:
            return Distribution({})
        order = type(sample) if isinstance(sample, Outcome) else sorted(weights)
        return Distribution({each: weights[each] for each in order if each in weights})

    @cached_property
    def odds(self) -> dict[str, Fraction]:
        """The chance of each outcome that can happen, by name."""
        return {_key(outcome): chance for outcome, chance in self.outcomes.chances().items()}

    @cached_property
    def success(self) -> Fraction:
        """The chance of a good outcome."""
        return self.returns.chance(lambda each: getattr(outcome_of(each), "succeeded", False))

    @cached_property
    def fields(self) -> dict[str, Any]:
        """Each returned field that is the same on every branch, or is declared as averaged."""
        returns = list(self.returns.weights)
        averaged = self._averaged
        fields: dict[str, Any] = {}
        for name, first in _fields(returns[0]).items():
            if name in averaged:
                mean = self.returns.mean(attrgetter(name))
                whole = averaged[name] is Averaged.MEAN and mean.denominator == 1
                fields[name] = int(mean) if whole else mean
            elif all(getattr(each, name) == first for each in returns):
                fields[name] = first
        return fields

    @cached_property
    def values(self) -> dict[str, Value]:
        """The fields that are numbers, flags or text."""
        return _plain(self.fields)

    @cached_property
    def shown(self) -> dict[str, str]:
        """The values as the book prints them."""
        return _all_shown(self.fields, self._averaged)

    @property
    def _averaged(self) -> dict[str, Averaged]:
        returned_type: type = type(next(iter(self.returns.weights)))
        return _averaged_fields(returned_type)

    @property
    def sentence(self) -> str:
        """The answer in words."""
        says = self.rule.says
        if callable(says):
            return says(self)
        sample = next(iter(self.outcomes.weights), None)
        kinds = list(type(sample)) if isinstance(sample, Outcome) else []
        chances = {kind.key: percent(self.odds.get(kind.key, 0)) for kind in kinds}
        if says is None:
            return f"{capitalised(kinds[0].phrase)} {chances[kinds[0].key]} of the time."
        inputs = {name: _shown(name, value) for name, value in self.inputs.items()}
        return says.format_map(inputs | chances | self.shown | {"success": percent(self.success)})

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule.id,
            "inputs": _jsonable(self.inputs),
            "values": _jsonable(self.values),
            "odds": _jsonable(self.odds),
        }


@dataclass(frozen=True, eq=False)
class Play:
    """What happened when a rule was played once."""

    rule: "Rule"
    inputs: Mapping[str, Any]
    returned: Any
    """What the rule's function returned."""
    working: tuple[Note, ...]
    rolls: tuple[Rolled, ...]

    @property
    def outcome(self) -> Outcome | int | None:
        outcome: Outcome | int | None = outcome_of(self.returned)
        return outcome

    @property
    def tone(self) -> Tone:
        return self.outcome.tone if isinstance(self.outcome, Outcome) else Tone.MIXED

    @property
    def values(self) -> dict[str, Value]:
        return _plain(_fields(self.returned))

    @property
    def shown(self) -> dict[str, str]:
        """The values as the book prints them."""
        returned_type: type = type(self.returned)
        return _all_shown(_fields(self.returned), _averaged_fields(returned_type))

    @property
    def sentence(self) -> str:
        """What happened, in words. A rule without dice gives its answer."""
        match self.outcome:
            case Outcome() as outcome:
                return f"{capitalised(outcome.phrase)}."
            case int() as total:
                return self.rule.counts.format(figure(total))
        return Result(self.rule, self.inputs, Distribution({self.returned: 1}), ()).sentence

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule.id,
            "inputs": _jsonable(self.inputs),
            "outcome": None if self.outcome is None else _key(self.outcome),
            "values": _jsonable(self.values),
            "dice": [rolled.entry for rolled in self.rolls],
            "working": [note.text for note in self.working],
        }


def outcome_of(returned: Any) -> Any:
    """The outcome in what a rule's function returned: an `Outcome`, a total, or None."""
    return getattr(returned, "outcome", None) if isinstance(returned, tuple) else returned


def _key(outcome: Outcome | int) -> str:
    return outcome.key if isinstance(outcome, Outcome) else str(outcome)


def _fields(returned: Any) -> dict[str, Any]:
    names = getattr(returned, "_fields", ())
    return {name: getattr(returned, name) for name in names if name != "outcome"}


@cache
def _averaged_fields(returned_type: type) -> dict[str, Averaged]:
    if not issubclass(returned_type, tuple):
        return {}
    hints = get_type_hints(returned_type, include_extras=True)
    return {
        name: mark
        for name, hint in hints.items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Averaged)
    }


def _plain(fields: Mapping[str, Any]) -> dict[str, Value]:
    return {
        name: value.key if isinstance(value, Choice) else value
        for name, value in fields.items()
        if isinstance(value, Value | Choice)
    }


def _all_shown(fields: Mapping[str, Any], averaged: Mapping[str, Averaged]) -> dict[str, str]:
    return {
        name: percent(value)
        if averaged.get(name) is Averaged.CHANCE and isinstance(value, Fraction)
        else _shown(name, value)
        for name, value in fields.items()
        if isinstance(value, Value | Choice)
    }


def _shown(name: str, value: object) -> str:
    match value:
        case Choice():
            return value.label
        case bool():
            return as_text(value)
        case int() if name.endswith(("modifier", "bonus")):
            return signed(value)
        case int() | float() | Fraction():
            return figure(value)
    return as_text(value)


def _jsonable(values: Mapping[str, Any]) -> dict[str, Any]:
    def convert(value: object) -> object:
        if isinstance(value, Fraction):
            return f"{value.numerator}/{value.denominator}"
        return value if isinstance(value, int | float | None) else as_text(value)

    return {name: convert(value) for name, value in values.items()}
