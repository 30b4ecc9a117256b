"""The six symbols: how they are typed, and how they cancel."""

import re
from collections import Counter
from typing import NamedTuple, Self

from rulecore.errors import InputError, quoted
from rulecore.text import tidy

BLANK = "blank"
HOW_TO_TYPE = (
    "Give the symbols, as in “2 success 1 threat”, “SSAT” or “blank”. Spell out Triumph and "
    "Despair, and do not add their own Success or Failure."
)

_LETTERS = {"s": "success", "a": "advantage", "f": "failure", "t": "threat"}
_WORDS = {
    word: symbol
    for symbol, words in {
        "success": "s success successes suc succ",
        "advantage": "a advantage advantages adv",
        "triumph": "triumph triumphs tri",
        "failure": "f failure failures fail fails",
        "threat": "t threat threats thr",
        "despair": "d despair despairs des",
        BLANK: "blank blanks nothing none",
    }.items()
    for word in words.split()
}
_SEPARATORS = re.compile(r"\band\b|[,;+/]")
_TERM = re.compile(r" *(?:([0-9]{1,3}) ?[x×]? ?)?([a-z]+) *")


class Tally(NamedTuple):
    """What is left of a roll after cancelling."""

    successes: int
    """Net Success, or below zero net Failure."""
    advantage: int
    """Net Advantage, or below zero net Threat."""
    triumph: bool
    despair: bool

    @property
    def succeeded(self) -> bool:
        return self.successes > 0

    @property
    def threat(self) -> int:
        return max(0, -self.advantage)


class Symbols(NamedTuple):
    """How many of each symbol are showing, on one face or on a whole pool."""

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    failure: int = 0
    threat: int = 0
    despair: int = 0

    @classmethod
    def parse(cls, entry: str) -> Self:
        """Read words, with or without counts, and runs of the letters S, A, F and T."""
        text = _SEPARATORS.sub(" ", tidy(entry).lower())
        if not text.strip() or _TERM.sub("", text):
            raise InputError(f"{quoted(entry)} is not a roll. {HOW_TO_TYPE}", "dice")
        counts: Counter[str] = Counter()
        for count, word in _TERM.findall(text):
            if word in _WORDS:
                counts[_WORDS[word]] += int(count or 1)
            elif not count and set(word) <= set(_LETTERS):
                counts.update(_LETTERS[letter] for letter in word)
            else:
                raise InputError(f"{quoted(count + word)} is not a symbol. {HOW_TO_TYPE}", "dice")
        return cls(*(counts[name] for name in cls._fields))

    def __str__(self) -> str:
        return ", ".join(f"{n} {name.title()}" for name, n in self._asdict().items() if n) or BLANK

    @property
    def tally(self) -> Tally:
        return Tally(
            self.success + self.triumph - self.failure - self.despair,
            self.advantage - self.threat,
            self.triumph > 0,
            self.despair > 0,
        )

    @property
    def cancelled(self) -> "Symbols":
        """The net symbols. The Success and Failure here include those of Triumph and Despair."""
        successes, advantage, *_ = self.tally
        return self._replace(
            success=max(0, successes),
            failure=max(0, -successes),
            advantage=max(0, advantage),
            threat=max(0, -advantage),
        )
