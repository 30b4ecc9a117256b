"""Reads the JSON that GURPS Character Sheet saves."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from rulecore.errors import InputError, quoted
from rulecore.table.characters.character import (
    ATTRIBUTES,
    COMBAT_REFLEXES,
    Character,
    build_character,
)
from rulecore.table.characters.names import book_name
from rulecore.table.characters.shapes import UNNAMED, Whole, shaped
from rulecore.text import slug

VERSIONS = range(2, 6)

_SAVE_AGAIN = "Open it in a current GCS and save it again."
_PLACEHOLDER = re.compile(r"@([^@]{1,100})@")
_MAX_TEXT = 1000


class _Header(BaseModel):
    version: Whole
    type: str = "character"


class _Profile(BaseModel):
    name: str = ""


class _Score(BaseModel):
    value: Any = None
    """Checked only for the attributes that are kept: Basic Speed is a fraction."""


class _Attribute(BaseModel):
    attr_id: str = ""
    calc: _Score = _Score()


class _Level(BaseModel):
    level: Whole | None = None


class _Row(BaseModel):
    """A skill, a technique, a trait, or a container of them."""

    id: str = ""
    type: str | None = None
    name: str = ""
    specialization: str = ""
    optional_specialization: str = ""
    replacements: dict[str, str] = {}
    disabled: bool = False
    points: float = 0
    calc: _Level = _Level()
    children: list["_Row"] | None = None

    @property
    def is_skill(self) -> bool:
        if self.type is not None:
            return self.type == "skill"
        return self.children is None and not self.id.startswith(("S", "q"))

    @property
    def title(self) -> str:
        name, *specialties = (
            self._filled(text).strip()
            for text in (self.name, self.specialization, self.optional_specialization)
        )
        specialty = ", ".join(filter(None, specialties))
        return f"{name} ({specialty})" if specialty else name

    def _filled(self, text: str) -> str:
        def replacement(placeholder: re.Match[str]) -> str:
            return self.replacements.get(placeholder[1], placeholder[0])[:_MAX_TEXT]

        return _PLACEHOLDER.sub(replacement, text[:_MAX_TEXT])


class _Sheet(BaseModel):
    profile: _Profile = _Profile()
    attributes: list[_Attribute]
    skills: list[_Row] | None = None
    traits: list[_Row] | None = None
    advantages: list[_Row] | None = None


class _Scores(BaseModel):
    attributes: dict[str, Whole]


def read_gcs(document: dict[Any, Any]) -> Character:
    _check_kind(document)
    sheet = shaped(_Sheet, document)
    traits = {slug(row.title) for row in _active(sheet.traits or sheet.advantages)}
    return build_character(
        sheet.profile.name.strip() or UNNAMED,
        "gurps",
        _attributes(sheet.attributes),
        _skills(_active(sheet.skills)),
        combat_reflexes=slug(COMBAT_REFLEXES) in traits,
    )


def _check_kind(document: dict[Any, Any]) -> None:
    if not document.keys() & {"profile", "attributes"}:
        raise InputError(
            "This file has no attributes, so it is not a character sheet. "
            "GCS templates and lists of skills cannot be imported."
        )
    header = shaped(_Header, document)
    if header.type != "character":
        raise InputError(f"This GCS file is a {quoted(header.type)}, not a character.")
    if header.version == 1:
        raise InputError(f"GCS version 1 stores points but no skill levels. {_SAVE_AGAIN}")
    if header.version not in VERSIONS:
        raise InputError(
            f"This sheet is in GCS format version {quoted(header.version)}; "
            f"the book reads versions {VERSIONS[0]} to {VERSIONS[-1]}."
        )


def _attributes(rows: Iterable[_Attribute]) -> dict[str, int]:
    values = {row.attr_id: row.calc.value for row in rows}
    kept = {name: values[name.lower()] for name in ATTRIBUTES["gurps"] if name.lower() in values}
    if not kept or None in kept.values():
        raise InputError(f"This sheet holds no computed attributes. {_SAVE_AGAIN}")
    return shaped(_Scores, {"attributes": kept}).attributes


def _active(rows: Iterable[_Row] | None) -> Iterator[_Row]:
    for row in rows or ():
        if not row.disabled:
            yield row
            yield from _active(row.children)


def _skills(rows: Iterable[_Row]) -> Iterator[tuple[str, int]]:
    for row in rows:
        if not row.is_skill:
            continue
        if (level := row.calc.level or 0) > 0:
            yield book_name(row.title, "gurps"), level
        elif row.points:
            raise InputError(f"{quoted(row.title)} has points but no level. {_SAVE_AGAIN}")
