"""Finds rules by ID, loading only the game that is asked for."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from rulecore.errors import unknown
from rulecore.rule import Play, Result, Rule
from rulecore.rule.registry import REGISTRY

_PACKAGE_BY_PREFIX = {
    "gurps": "rulecore.gurps",
    "dice": "rulecore.gurps",
    "genesys": "rulecore.genesys",
    "destruction": "rulecore.gurps.destruction",
    "security": "rulecore.gurps.security",
    "gravedust": "rulecore.gravedust",
    "embers": "rulecore.genesys",
    "epic": "rulecore.epic",
    "plan": "rulecore.planning",
}


def calc(rule_id: str, /, **inputs: object) -> Result:
    """A rule's exact odds, values and working. Raises `InputError` on bad input."""
    return find_rule(rule_id).calc(inputs)


def roll(
    rule_id: str,
    /,
    *,
    seed: int | None = None,
    entered: Sequence[str | int] | None = None,
    **inputs: object,
) -> Play:
    """Play a rule once, with the book's dice or with an entry for each roll that you made."""
    rule, random = find_rule(rule_id), Random(seed)
    if entered is None:
        return rule.roll(inputs, random)
    return rule.enter(inputs, map(str, entered), random)


def find_rule(rule_id: str) -> Rule:
    """The rule with this ID. Raises `InputError`, with the nearest ID, if there is none."""
    rule_id = rule_id.strip().lower().replace("_", "-")
    if package := _PACKAGE_BY_PREFIX.get(rule_id.partition(".")[0]):
        _load(package)
    if rule_id not in REGISTRY:
        raise unknown("rule", rule_id, (rule.id for rule in all_rules()))
    return REGISTRY[rule_id]


def all_rules() -> list[Rule]:
    """Every rule, game by game."""
    for package in _PACKAGE_BY_PREFIX.values():
        _load(package)
    prefixes = list(_PACKAGE_BY_PREFIX)
    return sorted(
        REGISTRY.values(), key=lambda rule: (prefixes.index(rule.id.partition(".")[0]), rule.id)
    )


@cache
def _load(package: str) -> None:
    for module in iter_modules(import_module(package).__path__):
        if not module.ispkg:
            import_module(f"{package}.{module.name}")
