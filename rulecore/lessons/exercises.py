"""The four kinds of exercise. Each draws fresh numbers and has the rule supply the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from random import Random
from typing import Literal

from rulecore.catalog import find_rule
from rulecore.errors import unknown
from rulecore.lessons.cases import SUCCESS, Case, Setting, Settings
from rulecore.lessons.draws import Span, drawn
from rulecore.lessons.questions import NumberQuestion, Question, agree, read_number
from rulecore.lessons.records import DATA, Record, load
from rulecore.lessons.slips import Slip
from rulecore.lessons.sources import Source
from rulecore.lessons.wording import fill, shown
from rulecore.lessons.working import before_rolling, explained, steps_to, withheld
from rulecore.rule import Outcome, Play
from rulecore.text import capitalised

CLEAR_LEAD = Fraction(1, 50)
"""How far ahead the better option must be, for the question to be fair."""

_MOST_DRAWS = 100


@dataclass(frozen=True, kw_only=True)
class _Drawn(Record):
    rule: str
    prompt: str
    hint: str
    inputs: Mapping[str, Span] = field(default_factory=dict)
    scenery: Mapping[str, Span] = field(default_factory=dict)
    """Numbers for the prompt, an option or a slip, which the rule itself is not given."""

    def draw(self, random: Random) -> tuple[Case, dict[str, Setting]]:
        """A case, and everything that was drawn."""
        inputs = drawn(self.inputs, random)
        return Case(rule=self.rule, inputs=inputs), inputs | drawn(self.scenery, random)


@dataclass(frozen=True, kw_only=True)
class WorkItOut(_Drawn):
    kind: Literal["number"]
    value: str
    unit: str = "{}"
    """How the answer is shown, as in `"{}d"`."""
    omit: tuple[str, ...] = ()
    """How those lines of the rule's working start that have no bearing on this value."""
    slips: tuple[Slip, ...] = ()

    def ask(self, random: Random) -> Question:
        case, story = self.draw(random)
        facts = case.facts, shown(story)
        number, chance = case.amount(self.value), case.is_chance(self.value)
        slips: dict[str, str] = {}
        for slip in self.slips:
            wrong = slip.number(case, story, self.value)
            if not agree(read_number(wrong, chance=chance), number, chance):
                slips.setdefault(wrong, fill(slip.label, *facts))
        answer = case.facts[self.value]
        steps = steps_to(answer, [line for line in case.working if not line.startswith(self.omit)])
        return NumberQuestion(
            rule=case.result.rule,
            prompt=fill(self.prompt, *facts),
            solution=self.unit.format(answer),
            working=(fill(self.hint, *facts), *steps),
            hints=(fill(self.hint, *facts), *steps[:-1], withheld(answer, steps[-1])),
            slips=slips,
            number=number,
            chance=chance,
        )


@dataclass(frozen=True, kw_only=True)
class ReadTheRoll(_Drawn):
    kind: Literal["roll"]
    rolls: int = 1
    """How many of the rule's rolls settle the outcome. Later ones would give it away."""
    slips: tuple[Slip, ...] = ()

    def ask(self, random: Random) -> Question:
        case, story = self.draw(random)
        facts = case.facts, shown(story)
        play = self._telling_play(case, story, random)
        slips: dict[str, str] = {}
        for slip in self.slips:
            if wrong := self._misled(slip, case, story, play):
                slips.setdefault(capitalised(wrong.phrase), fill(slip.label, *facts))
        return Question(
            rule=play.rule,
            prompt=fill(self.prompt, *facts),
            solution=play.sentence.removesuffix("."),
            working=(fill(self.hint, *facts), *explained(play)),
            hints=(fill(self.hint, *facts), *before_rolling(play)),
            options=tuple(capitalised(outcome.phrase) for outcome in case.outcomes),
            slips=slips,
            rolls=play.rolls[: self.rolls],
        )

    def _telling_play(self, case: Case, story: Settings, random: Random) -> Play:
        """Fair dice would seldom teach, so roll until they spring a slip or give one outcome."""
        possible = list(case.result.outcomes.weights)
        aim = random.choice(random.choice([possible, possible, self.slips or possible]))
        for _ in range(_MOST_DRAWS):
            play = case.roll(random)
            if self._misled(aim, case, story, play) if aim in self.slips else play.outcome is aim:
                break
        return play

    def _misled(self, slip: Slip, case: Case, story: Settings, play: Play) -> Outcome | None:
        believed = slip.outcome(case, story, [each.entry for each in play.rolls[: self.rolls]])
        return None if believed is play.outcome else believed


@dataclass(frozen=True, kw_only=True)
class WhichIsBetter(_Drawn):
    kind: Literal["better"]
    options: tuple[Case, ...]
    value: str = SUCCESS
    unit: str = "works {} of the time"

    def ask(self, random: Random) -> Question:
        for _ in range(_MOST_DRAWS):
            base, story = self.draw(random)
            cases = [option.over(base, story) for option in self.options]
            best, second, *_ = sorted(cases, key=lambda case: -case.amount(self.value))
            if best.amount(self.value) - second.amount(self.value) >= CLEAR_LEAD:
                return self._question(random.sample(cases, len(cases)), best, story)
        raise ValueError(f"The options are always too close to call: {self.prompt}")

    def _question(self, cases: Sequence[Case], best: Case, story: Settings) -> Question:
        def worded(template: str, case: Case) -> str:
            return fill(template, case.facts, shown(story))

        labels = [worded(case.label, case) for case in cases]
        setups = [
            f"{label}. {'; '.join(case.working[:2])}"
            for label, case in zip(labels, cases, strict=True)
        ]
        return Question(
            rule=best.result.rule,
            prompt=worded(self.prompt, best),
            solution=worded(best.label, best),
            working=tuple(
                f"{setup}. That {self.unit.format(case.facts[self.value])}."
                for setup, case in zip(setups, cases, strict=True)
            ),
            hints=(worded(self.hint, best), *setups),
            options=tuple(labels),
        )


@dataclass(frozen=True, kw_only=True)
class WhichRule(Record):
    kind: Literal["rule"]
    situations: Mapping[str, tuple[str, ...]]
    """For each of some rules, moments of play that call for it and for none of the others."""

    def ask(self, random: Random) -> Question:
        rules = [find_rule(each) for each in self.situations]
        rule, *others = random.sample(rules, len(rules))
        return Question(
            rule=rule,
            prompt=f"{random.choice(self.situations[rule.id])} Which rule applies?",
            solution=rule.title,
            working=(f"{rule.title}: {rule.summary}",),
            hints=(f"It is not “{others[0].title}”.", f"The rule in a line: {rule.summary}"),
            options=tuple(each.title for each in rules),
            slips={each.title: f"That rule is for another job. {each.summary}" for each in others},
        )


Exercise = WorkItOut | ReadTheRoll | WhichIsBetter | WhichRule


@cache
def _chapters_in(part: str) -> dict[str, dict[str, Exercise]]:
    chapters = load(dict[str, dict[str, Exercise]], "exercises", part)
    return {
        f"{part}/{chapter}": {f"{part}/{chapter}/{name}": each for name, each in found.items()}
        for chapter, found in chapters.items()
    }


def all_chapters() -> list[str]:
    """Each chapter that has exercises, by its path: “destruction/arson”."""
    return [chapter for part in _parts() for chapter in _chapters_in(part)]


def chapters_of(source: Source) -> list[str]:
    return [*filter(None, [source.basics]), *_chapters_in(source.key)]


def exercises_in(*chapters: str) -> dict[str, Exercise]:
    """The exercises of these chapters, by ID. Raises `InputError` for an unknown chapter."""
    found: dict[str, Exercise] = {}
    for chapter in chapters:
        part = chapter.partition("/")[0]
        if part not in _parts() or chapter not in _chapters_in(part):
            raise unknown("chapter", chapter, all_chapters())
        found |= _chapters_in(part)[chapter]
    return found


def find_exercise(exercise_id: str) -> Exercise:
    return exercises_in(exercise_id.rpartition("/")[0])[exercise_id]


@cache
def _parts() -> list[str]:
    return sorted(file.stem for file in (DATA / "exercises").glob("*.toml"))
