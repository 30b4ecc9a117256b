"""A rule's inputs as stock ipywidgets, derived from its signature."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from typing import Any

from ipywidgets import Button, Checkbox, Dropdown, Text, Widget

from rulecore.errors import InputError
from rulecore.rule import Parameter, Rule
from rulecore.rule.inputs import as_text
from rulecore.ui.sweep import stepped
from rulecore.ui.widgets import Group, control, set_class

_NO_PRESET = "Your own numbers"
_NOT_GIVEN = "Not given"


class RuleForm(Group):
    """Shows the inputs that apply, and folds the rare ones away.

    `on_change` gets the name of the input that changed, or None if several did.
    """

    def __init__(
        self,
        rule: Rule,
        on_change: Callable[[str | None], None] = lambda _name: None,
        values: Mapping[str, object] | None = None,
    ) -> None:
        self.rule = rule
        self._on_change = on_change
        self._filling = False
        self._unfolded = False
        start = rule.starting_inputs() | dict(values or {})
        self._controls = {
            name: _control(each, start[name]) for name, each in rule.parameters.items()
        }
        self._rows = {name: self._row(each) for name, each in rule.parameters.items()}
        self._preset = self._preset_picker() if rule.presets else None
        self._more = control(Button, "rc-more")
        self._more.on_click(self._toggle_rare)
        for name, each in self._controls.items():
            each.observe(lambda _change, name=name: self._changed(name), "value")
        rare = [row for name, row in self._rows.items() if rule.parameters[name].spec.rare]
        common = [row for row in self._rows.values() if row not in rare]
        self._arrange()
        super().__init__(filter(None, [self._preset, *common, self._more, *rare]), "rc-form")

    def typed(self) -> dict[str, str]:
        """What every control holds, as text."""
        return {
            name: each.label if isinstance(each, Dropdown) else as_text(each.value)
            for name, each in self._controls.items()
        }

    def read(self) -> dict[str, Any]:
        """The rule's inputs. Raises `InputError` for the first that cannot be used."""
        given = {name: each.value for name, each in self._controls.items()}
        return self.rule.read(given, skip_unused=True)

    def fill(self, values: Mapping[str, object]) -> None:
        """Set several inputs, and report one change."""
        self._filling = True
        try:
            for name in values.keys() & self._controls.keys():
                self._controls[name].value = held(self.rule.parameters[name], values[name])
        finally:
            self._filling = False
        self._changed(next(iter(values)) if len(values) == 1 else None)

    def mark_wrong(self, name: str | None) -> None:
        """Point out the input that an error names, or none."""
        for each, row in self._rows.items():
            set_class(row, "rc-wrong", each == name)

    def close(self) -> None:
        """Free the form's widgets, in the kernel and in the page."""
        for widget in {*self.children, *(c for row in self.children for c in _children(row))}:
            widget.close()
        super().close()

    def _changed(self, name: str | None) -> None:
        if not self._filling:
            self._on_change(name)
            self._arrange()

    def _arrange(self) -> None:
        inputs: dict[str, Any] = {}
        folded = False
        for name, parameter in self.rule.parameters.items():
            applies = parameter.applies(inputs)
            try:
                inputs[name] = parameter.read(self._controls[name].value)
            except InputError as error:
                inputs[name] = error  # Counts as given, and as unusual.
            foldable = applies and parameter.spec.rare and inputs[name] == parameter.default
            folded |= foldable
            set_class(
                self._rows[name], "rc-hidden", not applies or (foldable and not self._unfolded)
            )
            if not applies:
                inputs[name] = parameter.default
        set_class(self._more, "rc-hidden", not folded)
        self._more.description = "Fewer options" if self._unfolded else "More options"
        if self._preset:
            self._filling = True
            self._preset.value = matching_preset(self.rule, inputs) or _NO_PRESET
            self._filling = False

    def _toggle_rare(self, _button: Button) -> None:
        self._unfolded = not self._unfolded
        self._arrange()

    def _row(self, parameter: Parameter) -> Widget:
        box = self._controls[parameter.name]
        if not parameter.numeric:
            return box
        steppers = []
        for direction, word in ((-1, "Lower"), (1, "Raise")):
            # The words are for screen readers. The style sheet draws − and + in their place.
            stepper = control(Button, "rc-step", description=f"{word} {parameter.spec.label}")
            stepper.on_click(lambda _, direction=direction: self._step(parameter, direction))
            steppers.append(stepper)
        return Group([box, *steppers], "rc-number")

    def _step(self, parameter: Parameter, direction: int) -> None:
        box = self._controls[parameter.name]
        starts = parameter.spec.example, parameter.default, parameter.spec.low
        value = next(each for each in starts if isinstance(each, int | float))
        with suppress(InputError):
            if (present := parameter.read(box.value)) is not None:
                value = stepped(parameter, present, direction)
        box.value = as_text(value)

    def _preset_picker(self) -> Widget:
        def pick(change: Mapping[str, Any]) -> None:
            if not self._filling and change["new"] != _NO_PRESET:
                self.fill(self.rule.presets[change["new"]])

        options = [_NO_PRESET, *self.rule.presets]
        picker = control(Dropdown, "rc-preset", description="Preset", options=options)
        picker.observe(pick, "value")
        return picker


def matching_preset(rule: Rule, inputs: Mapping[str, Any]) -> str | None:
    for label, preset in rule.presets.items():
        if all(inputs[name] == rule.parameters[name].read(v) for name, v in preset.items()):
            return label
    return None


def _children(widget: Widget) -> tuple[Widget, ...]:
    return getattr(widget, "children", ())


def _control(parameter: Parameter, value: object) -> Widget:
    spec = parameter.spec
    notes = [spec.help, "No source gives this number" if spec.unofficial else ""]
    note = ". ".join(each.removesuffix(".") for each in notes if each)
    classes = ["rc-input", f"rc-input-{parameter.name}"]
    common = {
        "description": escape(spec.label) + (f" <em>{escape(note)}</em>" if note else ""),
        "description_allow_html": True,
        "value": held(parameter, value),
    }
    if parameter.kind is bool:
        return control(Checkbox, *classes, indent=False, **common)
    if parameter.choices:
        options = [(label, as_text(choice)) for choice, label in parameter.choices.items()]
        blank = [(_NOT_GIVEN, "")] if parameter.optional else []
        return control(Dropdown, *classes, options=blank + options, **common)
    placeholder = "none" if parameter.optional or parameter.default == () else ""
    return control(Text, *classes, placeholder=placeholder, **common)


def held(parameter: Parameter, value: object) -> bool | str:
    """A value in the form that its control holds. Typed text is kept as it is, right or wrong."""
    if parameter.kind is bool:
        return bool(parameter.read(value))
    if parameter.choices:
        return as_text(parameter.read(None if value == _NOT_GIVEN else value))
    return as_text(value)
