"""A character's level in any skill of the book, learned or by default."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.errors import InputError, unknown
from rulecore.rule import Input, Result, rule
from rulecore.rule.modifiers import Modifier, parse_modifiers
from rulecore.text import signed

DEFAULTS: dict[str, dict[str, int]] = tomllib.loads(
    files(__package__).joinpath("skills.toml").read_text(encoding="utf-8")
)
ATTRIBUTE_CAP = 20
"""An attribute above this is no better as a default."""

_ATTRIBUTE_BY_NAME = {"Perception": "Per", "Vision": "Per", "Hearing": "Per"}
_PER_BASED = "Per-based "


class Level(NamedTuple):
    """A number to roll against, and where it came from."""

    value: int
    source: str


def level_of(name: str, attributes: Mapping[str, int], skills: Mapping[str, int]) -> Level | None:
    """The best level that a character has for a roll, or None if they cannot attempt it.

    `name` is an attribute, a sense, a skill, or “Per-based” and an IQ skill. A skill named without
    its specialty is met by any specialty.
    """
    if (attribute := _ATTRIBUTE_BY_NAME.get(name, name)) in attributes:
        return Level(attributes[attribute], attribute)
    if name.startswith(_PER_BASED):
        base = level_of(name.removeprefix(_PER_BASED), attributes, skills)
        if base is None or not {"IQ", "Per"} <= attributes.keys():
            return None
        shift = attributes["Per"] - attributes["IQ"]
        return Level(base.value + shift, f"{base.source}, based on Per")
    learned = max(_learned(name, skills), default=None)
    return learned or max(_defaults(name, attributes, skills), default=None)


def has_default(name: str) -> bool:
    """Whether this is a skill that can be attempted from an attribute alone."""
    average = dict.fromkeys(("IQ", "DX", "Per"), 10)
    return any(_defaults(name.removeprefix(_PER_BASED), average, {}))


def _learned(name: str, skills: Mapping[str, int]) -> Iterator[Level]:
    wanted = name.casefold()
    for skill, level in skills.items():
        if wanted in (skill.casefold(), _without_specialty(skill).casefold()):
            yield Level(level, skill)


def _defaults(
    name: str, attributes: Mapping[str, int], skills: Mapping[str, int]
) -> Iterator[Level]:
    defaults = DEFAULTS.get(_without_specialty(name), {}) | DEFAULTS.get(name, {})
    for source, penalty in defaults.items():
        if source in attributes:
            bases = [Level(min(attributes[source], ATTRIBUTE_CAP), source)]
        else:
            bases = list(_learned(source, skills))
        for base in bases:
            yield Level(base.value + penalty, f"default from {base.source}{signed(penalty)}")


def _without_specialty(skill: str) -> str:
    return re.sub(r" \(.*", "", skill)


def _parse_known(text: str) -> tuple[Modifier, ...]:
    """Levels such as “Chemistry 14”. A name that gives no default is probably a slip."""
    sources = {source for defaults in DEFAULTS.values() for source in defaults} | DEFAULTS.keys()
    names = {_without_specialty(source).casefold() for source in sources}
    known = parse_modifiers(text)
    for skill in known:
        if _without_specialty(skill.name).casefold() not in names:
            raise unknown("related skill", skill.name, names)
        if skill.value < 0:
            raise InputError(f"The level of {skill.name} cannot be negative.")
    return known


class Default(NamedTuple):
    can_attempt: bool
    level: int | None
    source: str | None


def _describe_default(result: Result) -> str:
    skill, fields = result.inputs["skill"], result.fields
    if not fields["can_attempt"]:
        return f"You have no default for {skill}, so you cannot attempt it."
    return f"Roll {skill} at {result.shown['level']} ({fields['source']})."


@rule(
    "gurps.skill-default",
    "Skill default",
    says=_describe_default,
    sweep="iq",
    plot="level",
    keywords=("untrained", "unskilled"),
)
def skill_default(
    dice: Dice,
    skill: Annotated[str, Input("Skill", example="Traps", options=tuple(DEFAULTS))],
    iq: Annotated[int, Input("IQ", 1, 40, sheet=("IQ",))] = 10,
    dx: Annotated[int, Input("DX", 1, 40, sheet=("DX",))] = 10,
    per: Annotated[int, Input("Perception", 1, 40, sheet=("Per",))] = 10,
    known: Annotated[
        tuple[Modifier, ...],
        Input(
            "Related skills that you know",
            help="For example: Lockpicking 14, Chemistry 12",
            parse=_parse_known,
            allowed="skills and levels, as in “Lockpicking 14, Chemistry 12”",
        ),
    ] = (),
) -> Default:
    """The level at which someone untrained attempts a skill."""
    attributes = {"IQ": iq, "DX": dx, "Per": per}
    skills = {each.name: each.value for each in known}
    for option in _defaults(skill, attributes, skills):
        dice.note(f"{option.value}: {option.source}")
    level = level_of(skill, attributes, skills)
    return Default(True, *level) if level else Default(False, None, None)
