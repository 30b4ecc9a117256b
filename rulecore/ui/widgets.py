"""Layouts and styles that all stock widgets share.

Left alone, every widget makes its own of each, and that triples what a page must load.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from ipywidgets import Box, Layout, Widget


@cache
def shared_layout() -> Layout:
    return Layout()


@cache
def _shared_style(style: type[Widget]) -> Widget:
    return style()


def control(kind: Any, *classes: str, **traits: Any) -> Any:
    """A stock control with these CSS classes."""
    style = _shared_style(kind.style.klass)
    return kind(layout=shared_layout(), style=style, _dom_classes=classes, **traits)


class Group(Box):
    """A box that the style sheet lays out."""

    def __init__(self, children: Iterable[Widget], *classes: str) -> None:
        super().__init__(tuple(children), layout=shared_layout(), _dom_classes=classes)


def set_class(widget: Widget, name: str, present: bool) -> None:
    (widget.add_class if present else widget.remove_class)(name)
