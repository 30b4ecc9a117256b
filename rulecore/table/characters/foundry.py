"""Reads an actor exported from Foundry, and hands it to the reader for its game system."""

from typing import Any

from rulecore.errors import InputError, quoted
from rulecore.table.characters.character import Character
from rulecore.table.characters.foundry_genesys import read_genesys, read_star_wars
from rulecore.table.characters.foundry_gurps import read_game_aid

_READERS = {"gurps": read_game_aid, "genesys": read_genesys, "starwarsffg": read_star_wars}


def read_foundry(actor: dict[Any, Any]) -> Character:
    system_id = _system_id(actor)
    if system_id not in _READERS:
        raise InputError(
            f"This actor is for the Foundry system {quoted(system_id)}; "
            f"the book reads {', '.join(_READERS)}."
        )
    return _READERS[system_id](actor)


def _system_id(actor: dict[Any, Any]) -> str:
    match actor:
        case {"_stats": {"systemId": str(name)}} | {
            "flags": {"exportSource": {"system": str(name)}}
        }:
            return name
    raise InputError(
        "This file names no Foundry game system. Use Export Data on the actor in Foundry."
    )
