"""Characters: read from a file or typed in, and used to fill a rule's inputs."""

from rulecore.table.characters.character import GAME_NAMES, Character, System
from rulecore.table.characters.files import MAX_FILE_BYTES, read_character
from rulecore.table.characters.filling import Filled, fill
from rulecore.table.characters.typed import as_typed, typed_character

__all__ = [
    "GAME_NAMES",
    "MAX_FILE_BYTES",
    "Character",
    "Filled",
    "System",
    "as_typed",
    "fill",
    "read_character",
    "typed_character",
]
