"""The lower half of a calculator: rolling, pinning, the picture, the working and the rulings."""

import json
from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from htpy import Node, button, div

from rulecore.dice import RollNeededError
from rulecore.rule import Play, Result
from rulecore.rule.inputs import as_text
from rulecore.text import plural
from rulecore.ui.answers import details_view, play_view, working_view
from rulecore.ui.comparison import comparison
from rulecore.ui.defaults import default_level, defaults_view
from rulecore.ui.entry import entry_form
from rulecore.ui.markup import action_button, fold, problem, working_list
from rulecore.ui.panel import Action, Panel, Visit
from rulecore.ui.rulings import ruling_view

_ATTRIBUTES_KEY = "attributes"


class Toolbox(Panel):
    def __init__(
        self,
        result: Result,
        hint: str | None,
        fill: Callable[[Mapping[str, object]], None],
        reset: Callable[[], None],
    ) -> None:
        self._result = result
        self._fill = fill
        self._reset = reset
        self._hint = hint
        self._pinned: Result | None = None
        self._attributes: Mapping[str, str] = {}
        self._entries: list[str] = []
        self._roll: Play | RollNeededError | None = None
        self.error = None
        super().__init__(self.view())

    def update(self, result: Result, hint: str | None) -> None:
        """Show a new answer. With a hint, the inputs are wrong and this is the last good one."""
        if result is not self._result:
            self._roll = None
        self._result, self._hint, self.error = result, hint, None
        self.redraw()

    def opened(self, visit: Visit) -> None:
        self._attributes = visit.recall(_ATTRIBUTES_KEY)

    def view(self) -> Node:
        result = self._result
        rolls = bool(result.outcomes.weights)
        return [
            problem(self._hint and f"{self._hint} The answer above is the last good one."),
            div(".rc-row.rc-tools")[
                rolls and action_button("roll", "primary")["Roll"],
                rolls and action_button("use_own_dice")["My dice"],
                action_button("pin", "quiet")["Unpin" if self._pinned else "Pin"],
                action_button("reset", "quiet")["Reset"],
                button(".rc-button.quiet", type="button", data_copy=link(result))["Copy link"],
            ],
            problem(self.error),
            div(".rc-odds")[
                self._roll_view(),
                div(".rc-pinned")[comparison(self._pinned, result)] if self._pinned else None,
                details_view(result),
            ],
            fold("The working", div(".rc-odds")[working_view(result)], name=self._id("working")),
            defaults_view(result, self._attributes),
            rulings_fold(result, self._id("rulings")),
        ]

    def do_roll(self, _action: Action) -> None:
        if not self._hint:
            self._roll = self._result.rule.roll(self._result.inputs)

    def do_use_own_dice(self, _action: Action) -> None:
        if not self._hint:
            self._play_entries([])

    def do_enter(self, action: Action) -> None:
        self._play_entries([*self._entries, action.fields["entry"]])

    def do_pin(self, _action: Action) -> None:
        self._pinned = None if self._pinned else self._result

    def do_reset(self, _action: Action) -> None:
        self._roll = None
        self._reset()

    def do_set(self, action: Action) -> None:
        rule = self._result.rule
        self._fill({name: rule.parameter(name).read(text) for name, text in action.fields.items()})

    def do_use_default(self, action: Action) -> None:
        parameter = self._result.rule.parameters[action.fields["input"]]
        level = default_level(parameter, self._result, action.fields)
        self._attributes = action.fields
        self.remember(_ATTRIBUTES_KEY, json.dumps(action.fields))
        self._fill({parameter.name: level})

    def _play_entries(self, entries: list[str]) -> None:
        try:
            self._roll = self._result.rule.enter(self._result.inputs, entries)
        except RollNeededError as needed:
            self._roll = needed
        self._entries = entries

    def _roll_view(self) -> Node:
        match self._roll:
            case Play() as play:
                return play_view(play)
            case RollNeededError() as needed:
                form = entry_form(needed.label, needed.throw, "enter")
                return div(".rc-play")[working_list(needed.working), form]
        return None

    def _id(self, part: str) -> str:
        return f"{part}-{id(self)}"


def rulings_fold(result: Result, name: str | None = None) -> Node:
    rulings = result.rule.all_rulings
    title = plural(len(rulings), "ruling")
    return fold(title, map(ruling_view, rulings), name=name) if rulings else None


def link(result: Result) -> str:
    """The query that opens a calculator with these inputs. It never carries a key."""
    parameters = result.rule.parameters
    unusual = {n: as_text(v) for n, v in result.inputs.items() if v != parameters[n].default}
    return f"?{urlencode({'rule': result.rule.id, **unusual})}"
