"""Puts numbers into prose, and finds the words that prose explains."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

from rulecore.lessons.figures import figures
from rulecore.text import figure

NEW_WORD = re.compile(r"\*\*(.+?)\*\*")
"""Prose marks a word like `**this**` in the sentence that explains it."""


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = str(value)
        return text[:1].lower() + text[1:] if format_spec == "lower" else text


def fill(template: str, *facts: Mapping[str, object]) -> str:
    """The template with each `{name}` taken from the facts, or else from the rules' figures.

    `{name:lower}` drops the capital from a label, for the middle of a sentence.
    """
    return _Wording().vformat(template, (), ChainMap(*map(dict, facts), figures()))


def shown(story: Mapping[str, str | float]) -> dict[str, str]:
    """A story's own numbers, as the book prints them."""
    return {name: each if isinstance(each, str) else figure(each) for name, each in story.items()}


def definitions(text: str) -> Iterator[str]:
    """The sentences that explain a word."""
    return filter(NEW_WORD.search, re.split(r"(?<=[.?!])\s+", text))
