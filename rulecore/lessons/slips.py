"""Known mistakes. Each is the rule itself, played with what the learner believed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from math import isqrt
from random import Random

from rulecore.dice import THREE_D6
from rulecore.errors import InputError
from rulecore.genesys.symbols import Symbols
from rulecore.lessons.cases import Case, Settings
from rulecore.rule import Outcome
from rulecore.text import figure


class Misreading(Enum):
    """A wrong way to read the dice."""

    HIGH_IS_GOOD = "high_is_good"
    TIE_SUCCEEDS = "tie_succeeds"
    ADVANTAGE_SUCCEEDS = "advantage_succeeds"
    TRIUMPH_CANCELS_DESPAIR = "triumph_cancels_despair"


def _upside_down(entry: str) -> str:
    return str(THREE_D6.minimum + THREE_D6.maximum - THREE_D6.value(entry))


def _tie_broken(entry: str) -> str:
    seen = Symbols.parse(entry)
    return str(seen._replace(success=seen.success + (seen.tally.successes == 0)))


def _advantage_as_success(entry: str) -> str:
    seen = Symbols.parse(entry)
    return str(seen._replace(success=seen.success + seen.advantage, advantage=0))


def _rare_symbols_cancelled(entry: str) -> str:
    seen = Symbols.parse(entry)
    pairs = min(seen.triumph, seen.despair)
    return str(seen._replace(triumph=seen.triumph - pairs, despair=seen.despair - pairs))


_AS_MISREAD: dict[Misreading | None, Callable[[str], str]] = {
    None: str,
    Misreading.HIGH_IS_GOOD: _upside_down,
    Misreading.TIE_SUCCEEDS: _tie_broken,
    Misreading.ADVANTAGE_SUCCEEDS: _advantage_as_success,
    Misreading.TRIUMPH_CANCELS_DESPAIR: _rare_symbols_cancelled,
}


@dataclass(frozen=True, kw_only=True)
class Slip(Case):
    """A variation of an exercise's case. Its label tells the learner what went wrong."""

    value: str = ""
    """The value that was worked out, if it was not the one asked for."""
    unsquared: bool = False
    misreading: Misreading | None = None

    def number(self, case: Case, story: Settings, asked: str) -> str:
        """The answer that this slip gives, as it is shown."""
        slipped, name = self.over(case, story), self.value or asked
        return figure(isqrt(int(slipped.amount(name)))) if self.unsquared else slipped.facts[name]

    def outcome(self, case: Case, story: Settings, entries: Sequence[str]) -> Outcome | None:
        """What this slip makes of a roll, if the dice could show what was misread."""
        misread = map(_AS_MISREAD[self.misreading], entries)
        try:
            outcome = self.over(case, story).replay(misread, Random(0)).outcome
        except InputError:
            return None
        return outcome if isinstance(outcome, Outcome) else None
