"""Tells the formats of character files apart by what they hold, whatever they are called."""

import json
from typing import Any

from rulecore.errors import InputError
from rulecore.table.characters.character import Character
from rulecore.table.characters.foundry import read_foundry
from rulecore.table.characters.gcs import read_gcs

MAX_FILE_BYTES = 32 * 2**20

_FORMATS = "The book reads GCS sheets, and Foundry actors for GURPS, Genesys or Star Wars FFG."
_ROOT_WITHIN_BYTES = 1024


def read_character(content: bytes) -> Character:
    """The character in a file. Raises `InputError`, with the cause, if it cannot be read."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"A character file may be {MAX_FILE_BYTES >> 20} MiB at most.")
    match _json_in(content):
        case {"system": dict()} | {"data": dict()} as actor:
            return read_foundry(actor)
        case {"version": _} as sheet:
            return read_gcs(sheet)
    raise InputError(f"This file does not hold a character. {_FORMATS}")


def _json_in(content: bytes) -> Any:
    try:
        return json.loads(content)
    except RecursionError:
        raise InputError("This file is nested too deeply to be a character.") from None
    except ValueError as error:
        raise InputError(_why_not_json(content, error)) from None


def _why_not_json(content: bytes, error: ValueError) -> str:
    if not content.strip():
        return "This file is empty."
    if b"<character" in content[:_ROOT_WITHIN_BYTES]:
        return (
            "This is the XML format that GCS used until 2020, which holds no skill levels. "
            "Open it in GCS and save it again; an older GCS may be needed as a step between."
        )
    if isinstance(error, UnicodeDecodeError):
        return f"This file is not UTF-8 text. {_FORMATS}"
    if isinstance(error, json.JSONDecodeError) and error.doc.lstrip().startswith("{"):
        return (
            f"This file is damaged or cut short: its JSON breaks at line {error.lineno}, "
            f"column {error.colno}. Save or export it again."
        )
    return f"This file is not JSON that the book can read. {_FORMATS}"
