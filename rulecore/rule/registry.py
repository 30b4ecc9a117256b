"""The `rule` decorator, and the `Rule` that it registers."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, TypedDict, TypeVar, Unpack

from rulecore.dice import Dice, EnteredDice, ExactDice, PlayedDice, RandomDice
from rulecore.errors import InputError, unknown
from rulecore.rule.inputs import Input, Parameter
from rulecore.rule.results import Play, Result
from rulecore.rule.rulings import Ruling

Function = TypeVar("Function", bound=Callable[..., Any])
Presets = Mapping[str, Mapping[str, Any]]

REGISTRY: dict[str, "Rule"] = {}


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule's function, with what the book needs to present it."""

    id: str
    title: str
    function: Callable[..., Any]
    says: str | Callable[[Result], str] | None = None
    """The answer as a sentence: a function, or a template over the names of inputs, values and
    outcomes, and `success`. By default it gives the chance of the first outcome."""
    counts: str = "The dice come to {}."
    """The sentence for one play, where the outcome is a number."""
    sweep: str | None = None
    """The input along the chart's axis until the reader changes another. By default, the first."""
    plot: str | None = None
    """The value to chart. By default the odds, or the first number of a rule without dice."""
    rulings: tuple[Ruling, ...] = ()
    """Rulings beyond those that its inputs bring."""
    presets: Presets = field(default_factory=dict)
    """Named sets of inputs to pick from."""
    example: Mapping[str, Any] = field(default_factory=dict)
    """Inputs that a calculator starts with, over the inputs' own defaults and examples."""
    keywords: tuple[str, ...] = ()
    """Other words that search should find it by."""
    secret: bool = False
    """Whether the game master rolls it out of the players' sight."""

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    @cached_property
    def arguments(self) -> tuple[Parameter, ...]:
        """The function's parameters after its dice."""
        _dice, *signed = inspect.signature(self.function).parameters.values()
        return tuple(map(Parameter.from_signature, signed))

    @cached_property
    def all_rulings(self) -> tuple[Ruling, ...]:
        of_inputs = (ruling for each in self.arguments for ruling in each.spec.rulings)
        return tuple(dict.fromkeys((*self.rulings, *of_inputs)))

    @cached_property
    def switches(self) -> tuple[Parameter, ...]:
        """A yes-or-no input for each house rule that touches this rule."""
        return tuple(
            Parameter(switch.name, bool, Input(f"House rule: {switch.label}", rare=True), False)
            for switch in (ruling.switch for ruling in self.all_rulings)
            if switch
        )

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """Every input, by name."""
        return {each.name: each for each in (*self.arguments, *self.switches)}

    def parameter(self, name: str) -> Parameter:
        """The input with this name. If there is none, the error suggests the nearest."""
        if name not in self.parameters:
            raise unknown(f"input of {self.id} called", name, self.parameters)
        return self.parameters[name]

    def starting_inputs(self) -> dict[str, Any]:
        """A value for every input, including those that do not apply yet, to start a form with."""
        start = {
            name: each.spec.example if each.required or each.spec.needed else each.default
            for name, each in self.parameters.items()
        }
        return {
            name: self.parameters[name].read(v) for name, v in (start | {**self.example}).items()
        }

    def read(self, given: Mapping[str, object], *, skip_unused: bool = False) -> dict[str, Any]:
        """Every input's value, checked, from what was typed or passed.

        An input that does not apply is an error, or with `skip_unused` is left at its default.
        """
        for name in given:
            self.parameter(name)
        inputs: dict[str, Any] = {}
        for name, parameter in self.parameters.items():
            applies = parameter.applies(inputs)
            if name in given and (applies or not skip_unused):
                inputs[name] = parameter.read(given[name])
            elif parameter.required:
                raise InputError(f"{name} is required: {parameter.allowed}.", name)
            else:
                inputs[name] = parameter.default
            _check_condition(parameter, inputs[name], applies)
        return inputs

    def calc(self, given: Mapping[str, object]) -> Result:
        """The exact answer."""
        return self.solve(self.read(given))

    def solve(self, inputs: Mapping[str, Any]) -> Result:
        """The exact answer for inputs that `read` has returned."""
        dice = ExactDice(self.house(inputs))
        returns = dice.odds(self.bound(inputs))
        return Result(self, inputs, returns, dice.working)

    def roll(self, given: Mapping[str, object], random: Random | None = None) -> Play:
        """Play it once with the book's dice."""
        inputs = self.read(given)
        return self._play(inputs, RandomDice(random, self.house(inputs)))

    def enter(
        self,
        given: Mapping[str, object],
        entries: Iterable[str],
        random: Random | None = None,
        *,
        roll_rivals: bool = False,
    ) -> Play:
        """Play it once with physical dice. Raises `RollNeededError` to ask for the next throw."""
        inputs = self.read(given)
        dice = EnteredDice(entries, random, self.house(inputs), roll_rivals=roll_rivals)
        play = self._play(inputs, dice)
        dice.check_all_used()
        return play

    def house(self, inputs: Mapping[str, Any]) -> frozenset[str]:
        """The switches that these inputs turn on."""
        return frozenset(each.name for each in self.switches if inputs[each.name])

    def bound(self, inputs: Mapping[str, Any]) -> Callable[[Dice], Any]:
        """The function with its inputs filled in, waiting only for dice."""
        function, arguments = self.function, {p.name: inputs[p.name] for p in self.arguments}
        return lambda dice: function(dice, **arguments)

    def _play(self, inputs: Mapping[str, Any], dice: PlayedDice) -> Play:
        returned = self.bound(inputs)(dice)
        return Play(self, inputs, returned, tuple(dice.working), tuple(dice.rolls))


def _check_condition(parameter: Parameter, value: object, applies: bool) -> None:
    name, when = parameter.name, parameter.spec.when
    if not applies and value != parameter.default:
        raise InputError(f"{name} applies only when {when}.", name)
    if applies and parameter.spec.needed and value is None:
        raise InputError(f"{name} is required when {when}: {parameter.allowed}.", name)


class _Presentation(TypedDict, total=False):
    says: str | Callable[[Result], str]
    counts: str
    sweep: str
    plot: str
    rulings: tuple[Ruling, ...]
    presets: Presets
    example: Mapping[str, Any]
    keywords: tuple[str, ...]
    secret: bool


def rule(
    rule_id: str, title: str, **presentation: Unpack[_Presentation]
) -> Callable[[Function], Function]:
    """Register a function as a rule, and leave it as it is. See `Rule` for the options."""

    def register(function: Function) -> Function:
        REGISTRY[rule_id] = Rule(rule_id, title, function, **presentation)
        return function

    return register
