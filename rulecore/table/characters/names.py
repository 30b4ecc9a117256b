"""The book's own name for a skill or an attribute, from the ways in which people write it."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from rulecore.gurps.skills import DEFAULTS
from rulecore.table.characters.character import ATTRIBUTES, System, one_line
from rulecore.text import slug

_SHORT_NAMES: dict[str, dict[str, list[str]]] = tomllib.loads(
    files(__package__).joinpath("names.toml").read_text(encoding="utf-8")
)
_TECH_LEVEL = re.compile(r" ?/ ?TL ?\d{0,2}(?:\+\d{1,2})?\^?(?![a-z])", re.IGNORECASE)
_SPECIALTY = re.compile(r"([^(:]+)[(:](.+)")
_KNOWLEDGE = re.compile(r"knowledge ?[-:(] ?([^()]+)\)?", re.IGNORECASE)


@cache
def known_names(system: System) -> dict[str, str]:
    """The names that a game's rules use, by the slug of each way to write one."""
    short_names = _SHORT_NAMES[system]
    names = {*ATTRIBUTES[system], *short_names}
    if system == "gurps":
        skills = {*DEFAULTS, *(source for sources in DEFAULTS.values() for source in sources)}
        names |= skills | set(map(without_specialty, skills))
    return {slug(name): name for name in names} | {
        slug(short): name for name, shorts in short_names.items() for short in shorts
    }


def book_name(written: str, system: System) -> str:
    """“Explosives/TL8 (EOD)” or “Knowledge-Science” as the rules spell it. Others stay as given."""
    known = known_names(system)
    name = one_line(_TECH_LEVEL.sub("", written))
    if slug(name) in known:
        return known[slug(name)]
    if system == "genesys" and (field := _KNOWLEDGE.fullmatch(name)):
        return f"Knowledge ({field[1].strip()})"
    if (parts := _SPECIALTY.fullmatch(name)) and slug(parts[1]) in known:
        spelled_out = f"{known[slug(parts[1])]} ({parts[2].removesuffix(')').strip()})"
        return known.get(slug(spelled_out), spelled_out)
    return name


def without_specialty(skill: str) -> str:
    return skill.partition("(")[0].strip()
