"""The card for rolling a rule: by itself, on request, or as a scene's move."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from rulecore.errors import InputError
from rulecore.rule import Parameter, Play, Result, Rule
from rulecore.rule.inputs import as_text
from rulecore.table.access import Role
from rulecore.table.cards import Alternative, Card, Done, Preview, Task
from rulecore.table.characters import Filled, fill
from rulecore.table.events import GAME_MASTER, Changes, Texts
from rulecore.table.lookups import chosen_entries, with_entries
from rulecore.table.plays import (
    BAD,
    MODIFIERS,
    as_texts,
    entry_of,
    hidden_inputs,
    numbers_known,
    table_inputs,
)
from rulecore.table.questions import Pick, Questions
from rulecore.table.state import State
from rulecore.text import figure, percent

_MOST_NOTES = 8


@dataclass(frozen=True, kw_only=True)
class RollCard(Card):
    """Each input comes from the first that has it: `fixed`, the person, the sheet, `start`."""

    state: State
    role: Role
    task: Task
    rule: Rule
    title: str
    start: Texts
    fixed: Texts = field(default_factory=dict)
    secret: bool
    standing: tuple[str, ...]
    penalties: tuple[str, ...] = ()
    open_numbers: bool = False
    presets: Mapping[str, Texts] = field(default_factory=dict)
    choices: Mapping[str, Texts] = field(default_factory=dict)
    picks_character: bool = True
    lookups: tuple[Pick, ...] = ()

    @property
    def who(self) -> str:
        character = self.state.characters.get(self.task.character)
        return character.name if character else GAME_MASTER

    def objection(self, inputs: Mapping[str, Any]) -> str | None:
        return None

    def consequences(self, play: Play, random: Random) -> Done:
        answered = Changes(requests={self.task.request: None}) if self.task.request else None
        entry = entry_of(play, self.who, self.title, secret=self.secret)
        return Done(f"{self.who}: {self.title}", answered, [entry])

    def carry_out(self, random: Random, entered: Sequence[str] | None) -> Done:
        given = as_texts(self.inputs())
        if entered is None:
            return self.consequences(self.rule.roll(given, random), random)
        by_player = self.role is Role.PLAYER
        if by_player and self.secret:
            raise InputError("This roll is secret, so the book makes it.")
        play = self.rule.enter(given, entered, random, roll_rivals=by_player)
        return self.consequences(play, random)

    def inputs(self, **changes: str) -> dict[str, Any]:
        """What will be rolled. Raises `InputError` if something is missing or not allowed."""
        extras = (*(self.standing if self.task.standing else ()), *self.penalties)
        inputs = table_inputs(self.rule, self.given | changes, self.state.settings, *extras)
        if objection := self.objection(inputs):
            raise InputError(objection)
        return inputs

    @cached_property
    def given(self) -> Texts:
        levels = as_texts({name: each.value for name, each in self._filled.items()})
        return self._start | levels | self._typed | self.fixed

    def preview(self) -> Preview:
        preview = Preview(
            self.title,
            Questions(asked=(*self.lookups, *self._asked), presets=self.presets),
            {each.name: self.task.typed.get(each.name, "") for each in self.lookups}
            | {each.name: self.given[each.name] for each in self._asked},
            self.task.character,
            self.picks_character and self.role is Role.GAME_MASTER,
            self.rule.id,
            self.secret,
            self.standing if MODIFIERS in self.rule.parameters else (),
            self._sources(),
            alternatives=self._alternatives(),
        )
        try:
            result, known = self._solve(self.inputs())
        except InputError as error:
            return preview._replace(problem=str(error), wrong=error.name)
        notes = (note.text for note in result.working if known or not note.rival)
        working = tuple(dict.fromkeys(notes))[:_MOST_NOTES]
        return preview._replace(odds=result if known else None, working=working)

    def _solve(self, inputs: Mapping[str, Any]) -> tuple[Result, bool]:
        """The odds, and whether the reader may see them.

        If not, stand-ins replace the hidden inputs, so that the working cannot depend on them.
        """
        known = numbers_known(self.rule, inputs, self.open_numbers)
        if self.role is Role.GAME_MASTER or (known and (self.open_numbers or not self.secret)):
            return self.rule.solve(inputs), True
        stand_ins = {each.name: _stand_in(each) for each in hidden_inputs(self.rule, inputs)}
        disguised = self.rule.read(as_texts(inputs) | stand_ins, skip_unused=True)
        return self.rule.solve(disguised), False

    def _alternatives(self) -> tuple[Alternative, ...]:
        alternatives = []
        for label, typed in self.choices.items():
            with suppress(InputError):
                result, known = self._solve(self.inputs(**typed))
                skill = result.fields.get("effective_skill")
                figures = [] if skill is None else [f"skill {figure(skill)}"]
                figures += [percent(result.success)] if known else []
                chosen = typed.items() <= self.given.items()
                alternatives.append(Alternative(label, typed, " · ".join(figures), chosen))
        return tuple(alternatives) if len(alternatives) > 1 else ()

    @cached_property
    def _start(self) -> Texts:
        bad = {BAD: self.state.settings.bad} if BAD in self.rule.parameters else {}
        return self.start | as_texts(bad)

    @cached_property
    def _typed(self) -> Texts:
        allowed = {each.name for each in self._asked}
        return {name: text for name, text in self.task.typed.items() if name in allowed}

    @cached_property
    def _asked(self) -> tuple[Parameter, ...]:
        """The inputs that this person may set. One that hangs on another that they may not set is
        asked only if it applies."""
        settled = self.rule.read(self._start | self.fixed, skip_unused=True)
        asked: dict[str, Parameter] = {}
        for each in self.rule.arguments:
            when = each.spec.when
            withheld = self.role is Role.PLAYER and (each.spec.hidden or each.name == BAD)
            if withheld or each.name in self.fixed:
                continue
            if when is None or when.name in asked:
                asked[each.name] = each
            elif when.holds(settled):
                asked[each.name] = replace(each, spec=replace(each.spec, when=None))
        return tuple(asked.values())

    @cached_property
    def _filled(self) -> dict[str, Filled]:
        character = self.state.characters.get(self.task.character)
        if character is None:
            return {}
        usable = {n: text for n, text in self._typed.items() if _reads(self.rule, n, text)}
        try:
            inputs = self.rule.read(self._start | usable | self.fixed, skip_unused=True)
        except InputError:
            inputs = self.rule.read(self._start | self.fixed, skip_unused=True)
        entries = chosen_entries(self.lookups, self.task.typed)
        return fill(character, with_entries(self.rule, entries), inputs)

    def _sources(self) -> tuple[str, ...]:
        def source(name: str, filled: Filled) -> str:
            label, value = self.rule.parameters[name].spec.label, as_text(filled.value)
            if filled.value is None:
                return f"{label}: {filled.source}"
            changed = "" if self.given[name] == value else f"; changed to {self.given[name]}"
            origin = "on the sheet" if filled.source in label else filled.source
            return f"{label} {value}: {origin}{changed}"

        return tuple(source(name, filled) for name, filled in self._filled.items())


def _stand_in(parameter: Parameter) -> str:
    unset = parameter.required or parameter.default is None
    return as_text(parameter.spec.example if unset else parameter.default)


def _reads(rule: Rule, name: str, text: str) -> bool:
    try:
        rule.parameters[name].read(text)
    except InputError:
        return False
    return True
