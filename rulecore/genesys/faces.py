"""The six kinds of die, and what is on their faces."""

from enum import Enum

from rulecore.genesys.symbols import Symbols


class Die(Enum):
    """In the order that a pool is laid out."""

    PROFICIENCY = "blank S S SS SS A SA SA SA AA AA Triumph"
    ABILITY = "blank S S SS A A SA AA"
    BOOST = "blank blank S SA AA A"
    CHALLENGE = "blank F F FF FF T T FT FT TT TT Despair"
    DIFFICULTY = "blank F FF T T T TT FT"
    SETBACK = "blank blank F F T T"

    def __init__(self, faces: str) -> None:
        self.key = self._name_.lower()
        self.label = self._name_.title()
        self.entries = tuple(faces.split())
        """Each face as it is typed."""
        self.faces = tuple(map(Symbols.parse, self.entries))
