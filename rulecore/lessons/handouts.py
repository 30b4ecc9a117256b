"""What goes on paper: a crib sheet and a worksheet for each source."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from random import Random

from rulecore.dice import Expression
from rulecore.lessons.cases import Case, bare, named
from rulecore.lessons.draws import Span, values_of
from rulecore.lessons.exercises import chapters_of, exercises_in
from rulecore.lessons.questions import Question
from rulecore.lessons.records import Record, load
from rulecore.lessons.sources import Source
from rulecore.lessons.wording import fill

WORKSHEET_QUESTIONS = 8
MOST_SHEETS = 9999

Rows = list[list[str]]


def bands(case: Case) -> Rows:
    """What each total on a rule's first roll means, under a row of headings."""
    throw = bare(case.roll(Random(0)).rolls[0].throw)
    if not isinstance(throw, Expression):
        raise TypeError(f"{case.rule} does not start with numbered dice.")

    def meaning(total: int) -> str:
        return case.replay([str(total)], Random(0)).sentence

    rows = [["Roll", "What happens"]]
    for sentence, group in groupby(range(throw.minimum, throw.maximum + 1), meaning):
        first, *rest = group
        rows.append([f"{first}–{rest[-1]}" if rest else str(first), sentence])
    return rows


@dataclass(frozen=True, kw_only=True)
class Table(Case):
    """A case solved for each value of one input. With no input to vary, its first roll's bands."""

    vary: str = ""
    values: Span = ""
    cells: Mapping[str, str] = field(default_factory=dict)
    """Each heading, with the template of what stands under it."""
    across: bool = False
    """Whether the values run along the top, not down the side."""

    def rows(self) -> Rows:
        """The headings, and then the body."""
        if not self.vary:
            return bands(self)
        cases = [Case(inputs={self.vary: each}).over(self, {}) for each in values_of(self.values)]
        rows = [
            [fill(heading, cases[0].facts) for heading in self.cells],
            *([fill(cell, case.facts) for cell in self.cells.values()] for case in cases),
        ]
        return list(map(list, zip(*rows, strict=True))) if self.across else rows


@dataclass(frozen=True, kw_only=True)
class Section(Record):
    title: str
    lines: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    examples: Mapping[str, Case] = field(default_factory=dict)

    def text(self) -> list[str]:
        return [fill(line, named(self.examples)) for line in self.lines]


@cache
def crib(source: Source) -> list[Section]:
    return load(dict[str, list[Section]], "cribs", source.key)["sections"]


def worksheet_questions(source: Source, number: int) -> list[Question]:
    """The same number always gives the same sheet, so its key can be printed again."""
    random = Random(f"{source.key} {number}")
    exercises = list(exercises_in(*chapters_of(source)).values())
    picked = sorted(random.sample(range(len(exercises)), WORKSHEET_QUESTIONS))
    return [exercises[at].ask(random) for at in picked]
