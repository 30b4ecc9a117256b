"""A rule's answers at the values on either side of one input."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rulecore.errors import InputError
from rulecore.rule import Parameter, Result, Rule

POINTS = 9
_MOST_CHOICES = 6


def solved(rule: Rule, inputs: Mapping[str, Any]) -> Result:
    """`rule.solve`, remembered: one step of an input leaves most of a sweep as it was."""
    return _solved(rule, tuple(inputs.items()))


@lru_cache(maxsize=128)
def _solved(rule: Rule, inputs: tuple[tuple[str, Any], ...]) -> Result:
    return rule.solve(dict(inputs))


def axis_of(result: Result, wanted: str | None = None) -> Parameter | None:
    """The input to sweep: the wanted one if it can be, else the rule's own choice."""
    parameters, inputs = result.rule.parameters, result.inputs
    candidates = (parameters[name] for name in (wanted, result.rule.sweep, *parameters) if name)
    return next(
        (
            each
            for each in candidates
            if each.applies(inputs)
            and inputs[each.name] is not None
            and (each.numeric or each.kind is bool or 0 < len(each.choices) <= _MOST_CHOICES)
        ),
        None,
    )


def sweep(result: Result, axis: Parameter, points: int = POINTS) -> dict[Any, Result]:
    """The answer at each nearby value of `axis` that the rule accepts."""
    rule, answers = result.rule, {}
    present = result.inputs[axis.name]
    nearby = (
        _numbers_near(axis, present, points)
        if axis.numeric
        else list(axis.choices or (False, True))
    )
    for value in nearby:
        with suppress(InputError):
            inputs = {**result.inputs, axis.name: value}
            if any(each.spec.when and each.spec.when.name == axis.name for each in rule.arguments):
                inputs = rule.read(_with_newly_needed(rule, inputs), skip_unused=True)
            answers[value] = solved(rule, inputs)
    return answers


def _with_newly_needed(rule: Rule, inputs: dict[str, Any]) -> dict[str, Any]:
    start = rule.starting_inputs()
    needed = (each.name for each in rule.arguments if each.spec.needed)
    return inputs | {name: start[name] for name in needed if inputs[name] is None}


def _numbers_near(axis: Parameter, present: float, points: int = POINTS) -> list[float]:
    spec = axis.spec
    steps = (round(present + spec.step * count, 9) for count in range(1 - points, points))
    allowed = sorted(
        axis.kind(value)
        for value in {present, *(spec.marks or steps)}
        if (spec.low or 0) <= value <= (spec.high or 0)
    )
    first = max(0, min(allowed.index(present) - points // 2, len(allowed) - points))
    return allowed[first : first + points]


def stepped(parameter: Parameter, present: float, direction: int) -> float:
    """The next value up or down that a sweep would show, or the same one at a limit."""
    nearby = _numbers_near(parameter, present)
    return nearby[max(0, min(nearby.index(present) + direction, len(nearby) - 1))]
