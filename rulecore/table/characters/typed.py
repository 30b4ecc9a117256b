"""A character as a line of text: “IQ 12, EOD 14, Traps-12, Combat Reflexes”."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rulecore.errors import InputError, quoted, unknown
from rulecore.table.characters.character import (
    ATTRIBUTES,
    COMBAT_REFLEXES,
    GAME_NAMES,
    MAX_NAME,
    MAX_SKILLS,
    Character,
    System,
    build_character,
)
from rulecore.table.characters.names import book_name, known_names, without_specialty
from rulecore.text import capitalised, slug, tidy

MAX_TYPED = 40_000

_SEPARATORS = re.compile(r"[\s,;.]*")
_REFLEXES = re.compile(r"(?:combat[ -]?reflexes|cr)\b(?: ?\[15\])?", re.IGNORECASE)
_ENTRY = re.compile(
    rf"""
    (?: (?P<exact> "(?: [^"\\\x00-\x1f] | \\["\\] )++" )
      | (?P<name> [^\W\d] (?: \([^()\n]*+\) | /TL\d*+ | [^\d(),;"+\n] ){{0,{MAX_NAME}}}+ ) )
    [ :=]*+ (?P<level> \d{{1,9}}+ ) (?! \w | [./]\d )
    (?: \ ?\[-?\d+\] )?  # The point cost, in a pasted stat block.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NEGATIVE = re.compile(r"[\s:=][-−–]$")
_NEAR_MISS = 0.88  # “Serch” is a slip for Search, but “Research” is not.
_TELLTALES: dict[str, System] = {"iq": "gurps", "intellect": "genesys", "sapping": "gravedust"}


class _Entry(NamedTuple):
    name: str
    level: int
    is_attribute: bool = False


_HAS_REFLEXES = _Entry(COMBAT_REFLEXES, -1)


def typed_character(name: str, system: str, text: str) -> Character:
    """The character that this text describes. Raises `InputError` at the first unclear entry."""
    game = next((each for each in GAME_NAMES if each == slug(system)), None)
    if game is None:
        raise unknown("game", system, GAME_NAMES)
    if len(text) > MAX_TYPED:
        raise InputError(f"A typed character may be {MAX_TYPED:,} characters at most.")
    entries = list(_entries(text, game))
    rated = [entry for entry in entries if entry is not _HAS_REFLEXES]
    _check_no_clash(rated)
    return build_character(
        name,
        game,
        {entry.name: entry.level for entry in rated if entry.is_attribute},
        ((entry.name, entry.level) for entry in rated if not entry.is_attribute),
        combat_reflexes=len(rated) < len(entries),
    )


def as_typed(character: Character) -> str:
    """The text that `typed_character` reads back as this character."""
    parts = [f"{capitalised(name)} {level}" for name, level in character.attributes.items()]
    parts += [_typed_skill(*skill, character.system) for skill in character.skills.items()]
    return ", ".join(parts + [COMBAT_REFLEXES] * character.combat_reflexes)


def _typed_skill(name: str, level: int, system: System) -> str:
    try:
        if list(_entries(f"{name} {level}", system)) == [_Entry(name, level)]:
            return f"{name} {level}"
    except InputError:
        pass
    return f"{json.dumps(name, ensure_ascii=False)} {level}"


def _entries(text: str, system: System) -> Iterator[_Entry]:
    text = text.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ")
    for _ in range(2 * MAX_SKILLS):
        if not (text := _SEPARATORS.sub("", text, count=1)):
            return
        if match := _REFLEXES.match(text):
            yield _HAS_REFLEXES
        elif match := _ENTRY.match(text):
            yield _entry(match, system)
        else:
            entry = re.split(r"[,;\r\n]", text, maxsplit=1)[0]
            raise InputError(f"{quoted(entry)} needs a name and a whole number, as in “Traps 12”.")
        text = text[match.end() :]
    raise InputError(f"A character may have {MAX_SKILLS} skills at most.")


def _entry(match: re.Match[str], system: System) -> _Entry:
    level = int(match["level"])
    if match["exact"]:
        return _Entry(json.loads(match["exact"]), level)
    if _NEGATIVE.search(match["name"]):
        raise InputError(f"{quoted(match[0])} looks negative. Levels are 0 or more.")
    written = tidy(match["name"]).rstrip(" :=-")
    name = book_name(written, system)
    if name in ATTRIBUTES[system]:
        return _Entry(name, level, is_attribute=True)
    _check_spelling(without_specialty(name), system)
    return _Entry(capitalised(name), level)


def _check_spelling(skill: str, system: System) -> None:
    """A slip would otherwise be kept as some other skill, and the real one rolled at default."""
    known, key = known_names(system), slug(skill)
    if key in known:
        return
    keep = "To keep it as it is, put it in double quotes."
    if game := _TELLTALES.get(key):
        raise InputError(
            f"{quoted(skill)} belongs to {GAME_NAMES[game]}, "
            f"but this is a {GAME_NAMES[system]} character. {keep}"
        )
    for near in get_close_matches(key, known, n=1, cutoff=_NEAR_MISS):
        raise InputError(f"Did you mean “{capitalised(known[near])}” by {quoted(skill)}? {keep}")


def _check_no_clash(entries: list[_Entry]) -> None:
    levels: dict[tuple[str, bool], int] = {}
    for name, level, is_attribute in entries:
        if (first := levels.setdefault((name, is_attribute), level)) != level:
            raise InputError(f"{quoted(name)} is given twice, as {first} and as {level}.")
