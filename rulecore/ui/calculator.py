"""The calculator: one component for every rule."""

from collections.abc import Callable, Mapping
from typing import Any

from htpy import Node, div, p
from traitlets import Dict, Unicode

from rulecore.catalog import find_rule
from rulecore.errors import InputError
from rulecore.rule import Result, Rule
from rulecore.ui.answers import answer_view
from rulecore.ui.form import RuleForm, held
from rulecore.ui.panel import Action, Panel, Visit
from rulecore.ui.plots import plot
from rulecore.ui.sweep import solved
from rulecore.ui.toolbox import Toolbox
from rulecore.ui.widgets import Group


def calculator(rule_id: str, /, **inputs: object) -> "Calculator":
    """A live calculator for a rule, which starts with these inputs."""
    return Calculator(find_rule(rule_id), inputs)


def opening_result(rule: Rule, inputs: Mapping[str, object]) -> Result:
    """The answer that a calculator shows before anything is changed."""
    return solved(rule, rule.read(rule.starting_inputs() | dict(inputs), skip_unused=True))


def root_classes(rule: Rule) -> tuple[str, str]:
    return "rc-calculator", f"rc-rule-{rule.id.replace('.', '-')}"


def headline(result: Result) -> Node:
    return [p(".rc-title")[result.rule.title], answer_view(result)]


class Answer(Panel):
    """The sentence and the chart. They change in one message, so they never disagree."""

    rule_id = Unicode().tag(sync=True)
    chart = Dict().tag(sync=True)
    typed = Dict().tag(sync=True)
    """The text of the inputs that this answers. The page dims it while its boxes differ."""

    def __init__(
        self,
        rule: Rule,
        on_open: Callable[[Visit], None],
        fill: Callable[[Mapping[str, object]], None],
    ) -> None:
        super().__init__(rule_id=rule.id)
        self._on_open = on_open
        self._fill = fill

    def opened(self, visit: Visit) -> None:
        self._on_open(visit)

    def do_set(self, action: Action) -> None:
        self._fill(action.fields)

    def update(self, result: Result, axis: str | None, typed: dict[str, str], good: bool) -> None:
        chart = plot(result, axis).as_json()
        with self.hold_sync():
            self.show(div(class_=["rc-odds", {"rc-outdated": not good}])[headline(result)])
            self.chart, self.typed = chart, typed


class Calculator(Group):
    """Builds its inputs once a page shows it, so that those on the screen come alive first."""

    def __init__(self, rule: Rule, inputs: Mapping[str, object]) -> None:
        self.rule = rule
        self._start = rule.starting_inputs() | dict(inputs)
        rule.read(self._start, skip_unused=True)
        self._axis: str | None = None
        self._started = False
        self.answer = Answer(rule, self.start, self.fill)
        super().__init__([self.answer], *root_classes(rule))

    def start(self, visit: Visit) -> None:
        """Take inputs from the page's link, or else from the reader's last visit."""
        if self._started:
            return
        self._started = True
        linked = visit.query.get("rule") == self.rule.id
        given = self._linked(visit.query) if linked else visit.recall(f"inputs:{self.rule.id}")
        values, refusal = self._usable(given)
        self.form = RuleForm(self.rule, self._recalculate, self._start | values)
        self.result, hint = self._answered(opening_result(self.rule, self._start))
        self.toolbox = Toolbox(self.result, hint, self.fill, lambda: self.fill(self._start))
        self.children = (self.answer, self.form, self.toolbox)
        if linked and refusal:
            self.toolbox.error = f"Part of this link was left out. {refusal}"
            self.toolbox.redraw()

    def fill(self, values: Mapping[str, object]) -> None:
        self.form.fill(values)

    def _linked(self, query: Mapping[str, str]) -> dict[str, Any]:
        """A link leaves out what is at its default, which may not be the chapter's example."""
        parameters = self.rule.parameters.values()
        defaults = {p.name: p.default for p in parameters if not (p.required or p.spec.needed)}
        return defaults | {name: text for name, text in query.items() if name != "rule"}

    def _usable(self, given: Mapping[str, Any]) -> tuple[dict[str, Any], str | None]:
        """The given values that a control can hold, and what was wrong with any other."""
        values, refusal = {}, None
        for name, value in given.items():
            try:
                values[name] = held(self.rule.parameter(name), value)
            except InputError as error:
                refusal = str(error)
        return values, refusal

    def _recalculate(self, changed: str | None) -> None:
        self._axis = changed or self._axis
        self.result, hint = self._answered(self.result)
        self.toolbox.update(self.result, hint)

    def _answered(self, last_good: Result) -> tuple[Result, str | None]:
        """Answer the form. If it is wrong, keep the last good answer and say why."""
        result, hint, wrong = last_good, None, None
        try:
            result = solved(self.rule, self.form.read())
        except InputError as error:
            hint, wrong = self._in_labels(error), error.name
        self.answer.update(result, self._axis, self.form.typed(), good=hint is None)
        self.form.mark_wrong(wrong)
        return result, hint

    def _in_labels(self, error: InputError) -> str:
        message, parameter = str(error), self.rule.parameters.get(error.name or "")
        if parameter and message.startswith(parameter.name):
            return parameter.spec.label + message.removeprefix(parameter.name)
        return message
