"""Reads an actor of either Foundry system for Genesys: FVTT-Genesys, or StarWarsFFG."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rulecore.errors import InputError
from rulecore.table.characters.character import ATTRIBUTES, Character, build_character
from rulecore.table.characters.names import book_name
from rulecore.table.characters.shapes import FOUNDRY_DATA, UNNAMED, Whole, shaped

MAX_MINION_RANK = 5

_ADD = 2  # Foundry's number for an effect that adds to a value.
_EFFECT_KEY = re.compile(r"(?:system|data)\.(?:characteristics\.(.+)\.value|skills\.(.+)\.rank)")


class _Value(BaseModel):
    value: Whole


class _Wounds(BaseModel):
    value: Whole = 0
    threshold: Whole = 0


class _Rank(BaseModel):
    rank: Whole


class _SkillItem(BaseModel):
    name: str
    data: Annotated[_Rank, FOUNDRY_DATA]


class _Skills(BaseModel):
    skills: list[_SkillItem]


class _GenesysData(BaseModel):
    characteristics: dict[str, Whole] = {}


class _GenesysActor(BaseModel):
    name: str = ""
    type: str = ""
    data: Annotated[_GenesysData, FOUNDRY_DATA]
    items: list[dict[str, Any]]


class _GenesysGroup(BaseModel):
    size: Whole = Field(alias="groupSize")
    wounds: _Wounds = _Wounds()


class _GenesysMinions(BaseModel):
    data: Annotated[_GenesysGroup, FOUNDRY_DATA]


def read_genesys(document: dict[Any, Any]) -> Character:
    actor = shaped(_GenesysActor, document)
    characteristics = _characteristics(actor.data.characteristics)
    items = [item for item in actor.items if item.get("type") == "skill"]
    ranks = {each.name: each.data.rank for each in shaped(_Skills, {"skills": items}).skills}
    if actor.type == "minion":
        group = shaped(_GenesysMinions, document).data
        rank = _minion_rank(group.size, group.wounds.value, group.wounds.threshold)
        ranks = dict.fromkeys(ranks, rank)
    return _character(actor.name, characteristics, ranks)


class _Change(BaseModel):
    key: str = ""
    mode: Whole | None = None
    value: Any = None


class _Effect(BaseModel):
    disabled: bool = False
    changes: list[_Change] = []


class _Item(BaseModel):
    effects: list[_Effect] = []


class _StarWarsSkill(_Rank):
    groupskill: bool = False


class _StarWarsData(BaseModel):
    characteristics: dict[str, _Value] = {}
    skills: dict[str, _StarWarsSkill] = {}


class _StarWarsActor(_Item):
    name: str = ""
    type: str = ""
    data: Annotated[_StarWarsData, FOUNDRY_DATA]
    items: list[_Item] = []


class _Quantity(BaseModel):
    max: Whole


class _Stats(BaseModel):
    wounds: _Wounds = _Wounds()


class _StarWarsGroup(BaseModel):
    quantity: _Quantity
    unit_wounds: _Value = _Value(value=0)
    stats: _Stats = _Stats()


class _StarWarsMinions(BaseModel):
    data: Annotated[_StarWarsGroup, FOUNDRY_DATA]


class _Bonus(BaseModel):
    effects: dict[str, Whole]


def read_star_wars(document: dict[Any, Any]) -> Character:
    actor = shaped(_StarWarsActor, document)
    added = _added_by(effect for owner in (actor, *actor.items) for effect in owner.effects)
    stored, skills = actor.data.characteristics, actor.data.skills
    characteristics = _characteristics({name: stored[name].value + added[name] for name in stored})
    ranks = {name: skill.rank + added[name] for name, skill in skills.items()}
    if actor.type == "minion":
        group = shaped(_StarWarsMinions, document).data
        rank = _minion_rank(group.quantity.max, group.stats.wounds.value, group.unit_wounds.value)
        ranks = {name: rank if skill.groupskill else 0 for name, skill in skills.items()}
    return _character(actor.name, characteristics, ranks)


def _added_by(effects: Iterable[_Effect]) -> Counter[str]:
    """What Active Effects add to each characteristic and skill: species, and XP spent."""
    added: Counter[str] = Counter()
    for change in (change for each in effects if not each.disabled for change in each.changes):
        if change.mode == _ADD and (key := _EFFECT_KEY.fullmatch(change.key)):
            name = key[1] or key[2]
            added.update(shaped(_Bonus, {"effects": {name: change.value}}).effects)
    return added


def _minion_rank(members: int, wounds: int, wounds_each: int) -> int:
    """A rank for each member left after the first. One falls when its wounds are exceeded."""
    fallen = max(wounds - 1, 0) // wounds_each if wounds_each > 0 else 0
    return min(max(members - fallen - 1, 0), MAX_MINION_RANK)


def _characteristics(stored: Mapping[str, int]) -> dict[str, int]:
    values = {name.lower(): value for name, value in stored.items()}
    if not any(values.values()):
        raise InputError("This actor has no characteristics. A vehicle cannot be imported.")
    for name in ATTRIBUTES["genesys"]:
        if name not in values:
            raise InputError(f"This actor has no {name.capitalize()}.")
    return values


def _character(
    name: str, characteristics: Mapping[str, int], ranks: Mapping[str, int]
) -> Character:
    skills = ((book_name(skill, "genesys"), rank) for skill, rank in ranks.items())
    return build_character(name.strip() or UNNAMED, "genesys", characteristics, skills)
