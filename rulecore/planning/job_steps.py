"""The steps of a job, and the text that carries them in a link or on the command line.

Steps have semicolons between them. Each is a rule's ID and then `name=value` pairs, where a value
runs up to the next name: `destruction.arson called=Start a fire skill=13 tries=2`. A pair written
`name?=value` is dropped if that input does not apply, which lets a form send all of its boxes.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, get_args

from rulecore.catalog import all_rules, find_rule
from rulecore.dice import Dice
from rulecore.errors import InputError, quoted, unknown
from rulecore.rule import Choice, Input, Outcome, Rule, When
from rulecore.rule.inputs import as_text

MAX_STEPS = 12
MAX_TRIES = 5
MAX_TITLE = 40

_NAME = re.compile(r" (\w+) ?(\??)=")


class Role(Choice):
    NEEDED = "The job needs it"
    FALLBACK = "Only if the step before fails"
    DISTRACTION = "A distraction"


def _parse_title(text: str) -> str:
    if len(text) > MAX_TITLE:
        raise ValueError(text)
    return text


def _settings(
    dice: Dice,
    called: Annotated[
        str, Input("Name", parse=_parse_title, allowed=f"up to {MAX_TITLE} characters")
    ] = "",
    tries: Annotated[int, Input("Tries", 1, MAX_TRIES)] = 1,
    role: Annotated[Role, Input("Part in the plan")] = Role.NEEDED,
    eases: Annotated[int, Input("BAD it erases", 1, 2, when=When("role", Role.DISTRACTION))] = 1,
    guarded: Annotated[bool, Input("Easier after a distraction")] = False,
) -> None:
    """What any step takes beside its rule's inputs, declared as a rule's are."""


SETTINGS = Rule("step", "Step", _settings)


@dataclass(frozen=True)
class Step:
    """One of the book's rolls, with its inputs and its place in a plan."""

    rule: Rule
    values: tuple[tuple[str, Any], ...]
    called: str = ""
    tries: int = 1
    role: Role = Role.NEEDED
    eases: int = 1
    guarded: bool = False

    @property
    def title(self) -> str:
        return self.called or self.rule.title

    @property
    def inputs(self) -> dict[str, Any]:
        return dict(self.values)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SETTINGS.parameters}

    def with_inputs(self, **changes: Any) -> "Step":
        return replace(self, values=tuple((self.inputs | changes).items()))

    def __str__(self) -> str:
        parameters = self.rule.parameters | SETTINGS.parameters
        pairs = (
            f"{name}={as_text(value)}"
            for name, value in (self.inputs | self.settings).items()
            if value != parameters[name].default
        )
        return " ".join([self.rule.id, *pairs])


@dataclass(frozen=True)
class Job:
    steps: tuple[Step, ...]

    @classmethod
    def parse(cls, text: str) -> "Job":
        parts = [part.strip() for part in text.split(";") if part.strip()]
        if not 1 <= len(parts) <= MAX_STEPS:
            raise InputError(f"A job has 1 to {MAX_STEPS} steps, not {len(parts)}.")
        steps = []
        for number, part in enumerate(parts, start=1):
            try:
                steps.append(_parse_step(part))
            except InputError as error:
                raise InputError(f"in step {number}, {error}") from None
        return cls(tuple(steps))

    def __str__(self) -> str:
        return "; ".join(map(str, self.steps))


@cache
def step_rules() -> tuple[Rule, ...]:
    """The rules that can be steps: those that roll and can go well or badly, planners aside."""
    return tuple(
        rule
        for rule in all_rules()
        if not rule.id.startswith("plan.")
        and {outcome.succeeded for outcome in _possible_outcomes(rule)} == {True, False}
    )


def example_step(rule: Rule) -> Step:
    """A step with the numbers that the rule's calculator starts with."""
    return Step(rule, tuple(rule.read(rule.starting_inputs(), skip_unused=True).items()))


def _possible_outcomes(rule: Rule) -> list[Outcome]:
    """The members of the `Outcome` in a return type such as `Fire`, `Checked[Fire]` or a tuple."""
    returned = rule.function.__annotations__["return"]
    field = getattr(returned, "__annotations__", {}).get("outcome")
    for kind in (*get_args(returned), field, returned):
        if isinstance(kind, type) and issubclass(kind, Outcome):
            return list(kind)
    return []


def _parse_step(text: str) -> Step:
    rule_id, *pairs = _NAME.split(text)
    if " " in rule_id.strip():
        raise InputError(f"{quoted(rule_id)} should be a rule's ID and then name=value pairs.")
    rule = find_rule(rule_id)
    if rule not in step_rules():
        raise InputError(f"{rule.id} is not a single roll that succeeds or fails.")
    given: dict[str, str] = {}
    droppable = set()
    for name, mark, value in zip(pairs[::3], pairs[1::3], pairs[2::3], strict=True):
        _check_name(rule, name, given)
        given[name] = value
        if mark:
            droppable.add(name)
    inputs, settings = (_read(each, given, droppable) for each in (rule, SETTINGS))
    if settings["guarded"] and "bad" not in inputs:
        raise InputError(f"guarded needs a roll that takes BAD, and {rule.id} does not.")
    return Step(rule, tuple(inputs.items()), **settings)


def _check_name(rule: Rule, name: str, earlier: Mapping[str, str]) -> None:
    if name in earlier:
        raise InputError(f"{name} is given twice. Put a semicolon between steps.")
    if any(switch.name == name for switch in rule.switches):
        raise InputError(f"{name} is a house rule. Set it for the whole job.")
    if name not in (known := rule.parameters | SETTINGS.parameters):
        raise unknown(f"input of {rule.id} called", name, known)


def _read(rule: Rule, given: Mapping[str, str], droppable: set[str]) -> dict[str, Any]:
    its_own = {name: value for name, value in given.items() if name in rule.parameters}
    applicable = rule.read(its_own, skip_unused=True)
    return rule.read(applicable | {name: its_own[name] for name in its_own.keys() - droppable})
