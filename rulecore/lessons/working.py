"""A rule's working, cut or filled out for someone who is learning it."""

import re
from collections.abc import Iterator, Sequence
from operator import add

from rulecore.dice import RollNeededError
from rulecore.dice.throw import Reading
from rulecore.gurps.rolls import Score
from rulecore.rule import Play
from rulecore.text import figure, signed

_NUMBER = re.compile(r"[+−]?\d+(?:,\d{3})*")


def steps_to(answer: str, working: Sequence[str]) -> Sequence[str]:
    """The working as far as the line that ends in the answer, or else that holds it."""
    numbers = [_NUMBER.findall(line) for line in working]
    ending = (at for at, found in enumerate(numbers, start=1) if found[-1:] == [answer])
    holding = (at for at, found in enumerate(numbers, start=1) if answer in found)
    return working[: next(ending, None) or next(holding, None)]


def withheld(answer: str, line: str) -> str:
    """The line with a question mark where it last gives the answer."""
    for found in reversed(list(_NUMBER.finditer(line))):
        if found[0] == answer:
            return f"{line[: found.start()]}?{line[found.end() :]}"
    return line


def before_rolling(play: Play) -> list[str]:
    """The working up to the first roll, which gives nothing of the result away."""
    try:
        working = play.rule.enter(play.inputs, []).working
    except RollNeededError as needed:
        working = needed.working
    return [note.text for note in working]


def explained(play: Play) -> list[str]:
    """A play's working, and in a contest the numbers that were compared."""
    compared = list(_compared(play))
    lines = [note.text for note in play.working]
    return [*lines, "; ".join(compared)] if len(compared) == 2 else lines


def _compared(play: Play) -> Iterator[str]:
    for label, throw, entry, _rival in play.rolls:
        match throw.value(entry):
            case Score(margin):
                yield f"{label} has a margin of {signed(margin) if margin else 0}"
            case int(total) if isinstance(throw, Reading) and throw.reader is add:
                yield f"{label} has a total of {figure(total)}"
