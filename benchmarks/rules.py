"""Every rule through `calc` and through its calculator, with nothing remembered.

The calculator's time is one change of one input: the answer, the chart's sweep along that input,
the picture and the working, as HTML. "Ordinary" is the slowest such change from the chapter's own
inputs. "Largest" is the slowest over seeded draws in which most numbers are at their limits.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import _lru_cache_wrapper, cache, partial
from random import Random
from time import process_time
from typing import Any

from benchmarks.report import heading, row
from rulecore import InputError, all_rules
from rulecore.rule import Rule
from rulecore.ui.calculator import Calculator
from rulecore.ui.panel import Visit

DRAWS = 12
_LARGEST_TEXT = {
    "dice.expression": {"expression": "1000d"},
    "gurps.cinematic-explosion": {"damage": "1000d"},
}


@cache
def memories() -> list[Any]:
    caches = (each for each in gc.get_objects() if isinstance(each, _lru_cache_wrapper))
    return [each for each in caches if each.cache_info().maxsize and "rulecore" in each.__module__]


def cold_ms(work: Callable[[], object]) -> float:
    """The better of two runs, so that a garbage collection is not blamed on the rule."""
    times = []
    for _ in range(2):
        for memory in memories():
            memory.cache_clear()
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times) * 1000


def large_inputs(rule: Rule) -> Iterator[dict[str, Any]]:
    random, start = Random(rule.id), rule.starting_inputs() | _LARGEST_TEXT.get(rule.id, {})
    for _ in range(DRAWS):
        drawn = dict(start)
        for name, each in rule.parameters.items():
            if each.numeric:
                anywhere = random.randint(int(each.spec.low), int(each.spec.high))
                drawn[name] = random.choice([each.spec.high, each.spec.high, anywhere, start[name]])
            elif each.choices or each.kind is bool:
                drawn[name] = random.choice(list(each.choices or (False, True)))
        with suppress(InputError):
            rule.solve(rule.read(drawn, skip_unused=True))
            yield drawn


def slowest(rule: Rule, inputs: dict[str, Any]) -> tuple[float, float]:
    widget = Calculator(rule, inputs)
    widget.start(Visit())
    calc = cold_ms(lambda: rule.calc(widget.result.inputs).as_json())
    # A planner draws no sweep, so one change is like any other.
    changed = [None] if "options" in widget.result.fields else [None, *rule.parameters]
    changes = ({name: inputs[name]} if name else {} for name in changed)
    return calc, max(cold_ms(partial(widget.fill, change)) for change in changes)


def measure() -> None:
    heading("Rule", "calc, ordinary, ms", "calc, largest", "Calculator, ordinary", "Largest")
    for rule in all_rules():
        calc, widget = slowest(rule, rule.starting_inputs())
        large = [(calc, widget), *(slowest(rule, inputs) for inputs in large_inputs(rule))]
        calc_large, widget_large = map(max, zip(*large, strict=True))
        row(rule.id, *(f"{ms:.1f}" for ms in (calc, calc_large, widget, widget_large)))
