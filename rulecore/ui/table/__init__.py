"""The game master's screen and the player's."""

from ipywidgets import Widget

from rulecore.ui.table.game_master import GameMasterScreen
from rulecore.ui.table.player import PlayerScreen

__all__ = ["game_master", "player"]


def game_master() -> Widget:
    """The party, the scene, the log, and every rule in the book."""
    return GameMasterScreen().with_card()


def player() -> Widget:
    """One character's rolls, and what the whole table can see."""
    return PlayerScreen().with_card()
