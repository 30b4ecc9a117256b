"""“Use my default”: fills a GURPS skill for a reader who has not learned it."""

from collections.abc import Mapping

from htpy import Node, button, div, form, input, label, span

from rulecore.catalog import find_rule
from rulecore.errors import InputError
from rulecore.gurps.skills import has_default, level_of
from rulecore.rule import Parameter, Result
from rulecore.ui.markup import fold

_ATTRIBUTES = {"iq": "IQ", "dx": "DX", "per": "Per"}


def defaults_view(result: Result, attributes: Mapping[str, str]) -> Node:
    """Boxes for the reader's attributes, and a button for each skill that has a default."""
    skills = [
        each
        for each in result.rule.arguments
        if each.applies(result.inputs) and any(map(has_default, each.sheet_entries(result.inputs)))
    ]
    boxes = (
        label(".rc-field")[
            span[title], input(name=name, value=attributes.get(name, "10"), inputmode="numeric")
        ]
        for name, title in _ATTRIBUTES.items()
    )
    buttons = (
        button(".rc-button", name="input", value=each.name)[f"Fill {each.spec.label}"]
        for each in skills
    )
    content = form(".rc-defaults", data_action="use_default")[
        div(".rc-row")[boxes], div(".rc-row")[buttons]
    ]
    return fold("Use my default", content) if skills else None


def default_level(parameter: Parameter, result: Result, typed: Mapping[str, str]) -> int:
    """The best default for an input, from attributes as they were typed."""
    readers = find_rule("gurps.skill-default").parameters
    attributes = {
        title: readers[name].read(typed.get(name, "")) for name, title in _ATTRIBUTES.items()
    }
    levels = [level_of(name, attributes, {}) for name in parameter.sheet_entries(result.inputs)]
    if not any(levels):
        raise InputError(f"{parameter.spec.label} has no default from an attribute.")
    return max(0, *(level.value for level in levels if level))
