"""Fills a rule's inputs from a character, and says where each number came from."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rulecore.gurps.skills import Level, level_of
from rulecore.rule import Parameter, Rule
from rulecore.table.characters.character import (
    ATTRIBUTES,
    COMBAT_REFLEXES,
    GAME_NAMES,
    Character,
    System,
)
from rulecore.table.characters.names import known_names, without_specialty
from rulecore.text import capitalised, figure

AVERAGE_ATTRIBUTE = 10
AVERAGE_CHARACTERISTIC = 2

_BASE_ATTRIBUTE = {"HP": "ST", "FP": "HT"}
_SYSTEM_BY_PREFIX: dict[str, System] = {
    "genesys": "genesys",
    "embers": "genesys",
    "gravedust": "gravedust",
}


class Filled(NamedTuple):
    """A value for an input and where it came from; or None, and why there is none."""

    value: int | bool | None
    source: str


def fill(character: Character, rule: Rule, inputs: Mapping[str, Any]) -> dict[str, Filled]:
    """What the character brings to each input that a sheet can fill, by the input's name.

    `inputs` are values that the rule has read. An optional input that they leave out stays out.
    """
    filled: dict[str, Filled] = {}
    for name, parameter in rule.parameters.items():
        left_out = parameter.optional and inputs[name] is None and not parameter.spec.needed
        if left_out or not parameter.applies(inputs):
            continue
        if entries := parameter.sheet_entries(inputs):
            filled[name] = _fill_one(character, _system_of(rule, entries[0]), parameter, entries)
    return filled


def _system_of(rule: Rule, entry: str) -> System:
    """The rule's game. A planner's ID names none, so there the sheet entry tells."""
    if system := _SYSTEM_BY_PREFIX.get(rule.id.partition(".")[0]):
        return system
    others = _SYSTEM_BY_PREFIX.values()
    return next((each for each in others if entry in known_names(each).values()), "gurps")


def _fill_one(
    character: Character, system: System, parameter: Parameter, entries: tuple[str, ...]
) -> Filled:
    if system != character.system:
        theirs, its = GAME_NAMES[character.system], GAME_NAMES[system]
        return Filled(None, f"{character.name} is a {theirs} character, and this is a {its} rule")
    if parameter.kind is bool:
        has_it = COMBAT_REFLEXES in entries and character.combat_reflexes
        return Filled(has_it, COMBAT_REFLEXES if has_it else f"no {entries[0]} on the sheet")
    levels = filter(None, (_LEVEL_FINDERS[system](character, entry) for entry in entries))
    best = max(levels, key=lambda level: level.value, default=None)
    if best is None:
        return Filled(None, f"{character.name} lacks {' or '.join(entries)}, and has no default")
    return _within_limits(best, parameter)


def _within_limits(level: Level, parameter: Parameter) -> Filled:
    low, high = parameter.spec.low, parameter.spec.high
    if low is not None and level.value < low:
        return Filled(int(low), f"{level.source}; {figure(level.value)} counts as {figure(low)}")
    if high is not None and level.value > high:
        return Filled(int(high), f"{level.source}; {figure(level.value)} counts as {figure(high)}")
    return Filled(*level)


def _gurps_level(character: Character, entry: str) -> Level | None:
    if base := _BASE_ATTRIBUTE.get(entry):
        full = _gurps_level(character, base)
        return full and Level(full.value, f"full {entry}, taken from {full.source}")
    skills, general = character.skills, without_specialty(entry)
    if entry not in skills and general in skills:
        return Level(skills[general], f"{general}, with no specialty given")
    iq = character.attributes.get("IQ", AVERAGE_ATTRIBUTE)
    usual = dict.fromkeys(ATTRIBUTES["gurps"], AVERAGE_ATTRIBUTE) | {"Per": iq, "Will": iq}
    attributes = usual | character.attributes
    level = level_of(entry, attributes, skills)
    if level is None:
        return None
    assumptions = [
        f"{name} not given, so {value}"
        for name, value in usual.items()
        if name not in character.attributes
        and level_of(entry, attributes | {name: value - 1}, skills) != level
    ]
    sources = assumptions if level.source in usual and assumptions else [level.source, *assumptions]
    return Level(level.value, "; ".join(sources))


def _genesys_level(character: Character, entry: str) -> Level:
    if entry in ATTRIBUTES["genesys"]:
        return _listed(character.attributes, entry, AVERAGE_CHARACTERISTIC)
    # The stock list of skills has one Knowledge for every field.
    for name in entry, without_specialty(entry):
        if character.skills.get(name):
            return Level(character.skills[name], name)
    return Level(0, f"no ranks in {entry}")


def _gravedust_level(character: Character, entry: str) -> Level:
    return _listed(character.attributes | character.skills, entry, 0)


def _listed(levels: Mapping[str, int], entry: str, usual: int) -> Level:
    if entry in levels:
        return Level(levels[entry], capitalised(entry))
    return Level(usual, f"{capitalised(entry)} not given, so {usual}")


_LEVEL_FINDERS: dict[System, Callable[[Character, str], Level | None]] = {
    "gurps": _gurps_level,
    "genesys": _genesys_level,
    "gravedust": _gravedust_level,
}
