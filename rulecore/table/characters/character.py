"""What the book keeps of a character: a name, a game, and numbers to roll against."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rulecore.errors import InputError, quoted

System = Literal["gurps", "genesys", "gravedust"]

GAME_NAMES: dict[System, str] = {"gurps": "GURPS", "genesys": "Genesys", "gravedust": "Gravedust"}
ATTRIBUTES: dict[System, tuple[str, ...]] = {
    "gurps": ("ST", "DX", "IQ", "HT", "Per", "Will"),
    "genesys": ("brawn", "agility", "intellect", "cunning", "willpower", "presence"),
    "gravedust": ("Agility", "Size"),
}
COMBAT_REFLEXES = "Combat Reflexes"

MAX_NAME = 200
MAX_SKILLS = 500
MAX_LEVEL = 9999
MAX_GENESYS_LEVEL = 10

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str) -> str:
    """A name on one line, with accents composed, so that equal names compare equal."""
    return unicodedata.normalize("NFC", " ".join(_CONTROLS.sub(" ", text).split()))


_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(one_line)]
_Levels = dict[_Name, Annotated[int, Field(ge=0, le=MAX_LEVEL)]]


class Character(BaseModel):
    """In Genesys, the attributes are the characteristics in lower case, and skills are ranks."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: _Name
    system: System
    attributes: Annotated[_Levels, Field(max_length=max(map(len, ATTRIBUTES.values())))]
    skills: Annotated[_Levels, Field(max_length=MAX_SKILLS)]
    combat_reflexes: bool = False

    def as_json(self) -> dict[str, Any]:
        return self.model_dump()


def build_character(
    name: str,
    system: System,
    attributes: Mapping[str, int],
    skills: Iterable[tuple[str, int]],
    *,
    combat_reflexes: bool = False,
) -> Character:
    """A character, or an `InputError` that says which limit it is past.

    A skill that is listed twice, as it is at two tech levels, keeps its higher level.
    """
    best: dict[str, int] = {}
    for listed, level in skills:
        skill = _checked_name(listed, "A skill")
        best[skill] = max(level, best.get(skill, level))
        if len(best) > MAX_SKILLS:
            raise InputError(f"A character may have {MAX_SKILLS} skills at most.")
    highest = MAX_GENESYS_LEVEL if system == "genesys" else MAX_LEVEL
    for entry, level in (*attributes.items(), *best.items()):
        if not 0 <= level <= highest:
            raise InputError(f"{quoted(entry)} must be from 0 to {highest:,}, not {quoted(level)}.")
    return Character(
        name=_checked_name(name, "The character"),
        system=system,
        attributes={each: attributes[each] for each in ATTRIBUTES[system] if each in attributes},
        skills=best,
        combat_reflexes=combat_reflexes,
    )


def _checked_name(given: str, owner: str) -> str:
    name = one_line(given)
    if not name:
        raise InputError(f"{owner} needs a name.")
    if len(name) > MAX_NAME:
        raise InputError(f"The name {quoted(name)} is longer than {MAX_NAME} characters.")
    return name
