"""Drawings that teach a rule better than a chart: one module for each game.

A picture is a pure function to HTML or SVG, so the same one serves calculators, the table and the
static edition. A button with `**setting(name=value)` changes its calculator's inputs.
"""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from htpy import Node

from rulecore.rule import Play, Result
from rulecore.rule.inputs import as_text

Picture = Callable[[Result], Node]
PlayPicture = Callable[[Play], Node]

_PICTURES: dict[str, Picture] = {}
_PLAY_PICTURES: dict[str, PlayPicture] = {}


def picture(*rule_ids: str) -> Callable[[Picture], Picture]:
    """Show this drawing of a result under these rules' answers."""

    def register(draw: Picture) -> Picture:
        _PICTURES.update(dict.fromkeys(rule_ids, draw))
        return draw

    return register


def play_picture(*rule_ids: str) -> Callable[[PlayPicture], PlayPicture]:
    """Show this drawing when these rules are rolled."""

    def register(draw: PlayPicture) -> PlayPicture:
        _PLAY_PICTURES.update(dict.fromkeys(rule_ids, draw))
        return draw

    return register


def draw(subject: Result | Play) -> Node:
    """The rule's picture of this result or play, if it has one."""
    load_pictures()
    rule_id = subject.rule.id
    if isinstance(subject, Play):
        return _PLAY_PICTURES[rule_id](subject) if rule_id in _PLAY_PICTURES else None
    return _PICTURES[rule_id](subject) if rule_id in _PICTURES else None


def setting(**inputs: object) -> dict[str, str]:
    """The attributes of a button that sets these inputs."""
    fields = {name: as_text(value) for name, value in inputs.items()}
    return {"data-action": "set", "data-fields": json.dumps(fields), "data-repeat": ""}


@cache
def load_pictures() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
