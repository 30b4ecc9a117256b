"""Reads an actor of Foundry's GURPS Game Aid."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rulecore.errors import InputError, quoted
from rulecore.table.characters.character import COMBAT_REFLEXES, Character, build_character
from rulecore.table.characters.names import book_name
from rulecore.table.characters.shapes import FOUNDRY_DATA, UNNAMED, Whole, WholeOrBlank, shaped
from rulecore.text import slug


class _Score(BaseModel):
    imported: Whole = Field(alias="import")
    """The `value` beside it can be stale."""


class _Attributes(BaseModel):
    ST: _Score
    DX: _Score
    IQ: _Score
    HT: _Score
    Per: _Score = Field(alias="PER")
    Will: _Score = Field(alias="WILL")


class _Row(BaseModel):
    """A skill, a technique, a trait, or a container of them."""

    name: str = ""
    type: str | None = None
    level: WholeOrBlank = Field(None, alias="import")
    points: Any = None
    disabled: bool = False
    contains: dict[str, "_Row"] = {}
    collapsed: dict[str, "_Row"] = {}


class _Data(BaseModel):
    attributes: _Attributes
    skills: dict[str, _Row]
    ads: dict[str, _Row] = {}


class _Actor(BaseModel):
    name: str = ""
    data: Annotated[_Data, FOUNDRY_DATA]


def read_game_aid(document: dict[Any, Any]) -> Character:
    if document.get("type") == "characterV2":
        raise InputError(
            "This actor is in the Game Aid's new “characterV2” format, which the book cannot read. "
            "Import the GCS sheet that it was made from."
        )
    actor = shaped(_Actor, document)
    traits = {slug(row.name) for row in _active(actor.data.ads)}
    return build_character(
        actor.name.strip() or UNNAMED,
        "gurps",
        {name: score.imported for name, score in actor.data.attributes},
        _skills(_active(actor.data.skills)),
        combat_reflexes=slug(COMBAT_REFLEXES) in traits,
    )


def _active(rows: Mapping[str, _Row]) -> Iterator[_Row]:
    for row in rows.values():
        if not row.disabled:
            yield row
            yield from _active(row.contains)
            yield from _active(row.collapsed)


def _skills(rows: Iterable[_Row]) -> Iterator[tuple[str, int]]:
    for row in rows:
        kind = (row.type or "").lower()
        if "technique" in kind or "container" in kind:
            continue
        if (level := row.level or 0) > 0:
            yield book_name(row.name, "gurps"), level
        elif row.points not in (None, "", 0, "0") and not (row.contains or row.collapsed):
            raise InputError(
                f"{quoted(row.name)} has points but no level. Import the sheet into Foundry again."
            )
