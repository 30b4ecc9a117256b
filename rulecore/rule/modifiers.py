"""Named modifiers, such as “darkness −3”, and the input that adds any of them to a roll."""

import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from rulecore.errors import InputError, quoted
from rulecore.rule.inputs import Input
from rulecore.text import signed, tidy

MAX_MODIFIERS = 12
MAX_SIZE = 100

_NUMBER = r"[+-]? ?\d{1,9}"
_SIGNED_FIRST = re.compile(r"(?P<value>[+-] ?\d{1,9})(?: (?P<name>.+))?")
_NUMBER_LAST = re.compile(rf"(?:(?P<name>.*?[^\d +-])[ :=]*)??(?P<value>{_NUMBER})")
_NUMBER_FIRST = re.compile(rf"(?P<value>{_NUMBER}) (?P<name>.+)")
_SIGNED_LAST = re.compile(r"(?P<name>.+?)[ :=]*(?P<value>[+-] ?\d{1,9})")


class Modifier(NamedTuple):
    value: int
    name: str

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.name}"


def described(start: str, modifiers: Iterable[Modifier]) -> str:
    """A number and what changes it, for the working: “Traps 12, +4 flare, −2 BAD”."""
    return ", ".join([start, *(str(modifier) for modifier in modifiers if modifier.value)])


def parse_modifiers(text: str) -> tuple[Modifier, ...]:
    """Read a list such as “darkness -3, +1 good light”."""
    parts = [part.strip() for part in re.split("[,;]", tidy(text)) if part.strip()]
    if len(parts) > MAX_MODIFIERS:
        raise InputError(f"Give {MAX_MODIFIERS} at most.")
    return tuple(map(_parse_modifier, parts))


def _parse_modifier(text: str) -> Modifier:
    forms = _SIGNED_FIRST, _SIGNED_LAST, _NUMBER_LAST, _NUMBER_FIRST
    match = next(filter(None, (form.fullmatch(text) for form in forms)), None)
    if not match:
        raise InputError(f"{quoted(text)} needs a name and a number, as in “darkness −3”.")
    name = (match["name"] or "extra").strip(" :=") or "extra"
    if re.search(r"(?<!\w)[+-] ?\d", name):
        raise InputError(f"Put a comma between the modifiers in {quoted(text)}.")
    value = int(match["value"].replace(" ", ""))
    if abs(value) > MAX_SIZE:
        raise InputError(f"{quoted(text)} is outside −{MAX_SIZE} to +{MAX_SIZE}.")
    return Modifier(value, name)


Extras = Annotated[
    tuple[Modifier, ...],
    Input(
        "Extra modifiers",
        help="For example: darkness −3, steady hands +1",
        parse=parse_modifiers,
        allowed="names and numbers, as in “darkness -3, steady hands +1”",
    ),
]
"""Always the parameter `modifiers: Extras = ()`. They apply to the rule's main roll."""
