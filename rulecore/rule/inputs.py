"""How a rule declares an input, and how typed text becomes its value."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from inspect import Parameter as Signed
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from pydantic_core import SchemaValidator, core_schema

from rulecore.errors import InputError, quoted
from rulecore.rule.rulings import Ruling
from rulecore.text import clock, figure, parse_seconds, slug, tidy

MAX_TEXT = 4000
REQUIRED = Signed.empty

_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_NOT_GIVEN = {"", "-", "none"}


class Choice(Enum):
    """One of a few named things. A member's value is its label, or a tuple that starts with it."""

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return str(self.value[0] if isinstance(self.value, tuple) else self.value)


class When:
    """The condition on an earlier input under which this one applies.

    `When("as_trap")` holds if that input is given, `When("kind", A, B)` if it is one of those
    values, and `When("rival", None)` if it is left out.
    """

    def __init__(self, name: str, *values: object) -> None:
        self.name = name
        self.values = values

    def holds(self, inputs: Mapping[str, Any]) -> bool:
        value = inputs[self.name]
        if self.values:
            return value in self.values
        return value is not None and value is not False and value != ()

    def __str__(self) -> str:
        if self.values == (None,):
            return f"{self.name} is left out"
        if self.values:
            return f"{self.name} is {' or '.join(map(as_text, self.values))}"
        return f"{self.name} is given"


@dataclass(frozen=True, eq=False)
class Input:
    """The declaration of an input, as in `skill: Annotated[int, Input("Skill", 1, 40)]`.

    The type may be `int`, `float`, `bool`, a `Choice`, `str` with `options`, a tuple of numbers,
    or anything hashable with a `parse`; and any of them `| None`.
    """

    label: str
    low: float | None = None
    high: float | None = None
    example: Any = None
    """What a calculator starts with, if the input has no default."""
    help: str = ""
    step: float = 1
    marks: tuple[float, ...] = ()
    """The values worth charting, where even steps would not do."""
    options: tuple[str, ...] = ()
    parse: Callable[[str], Any] | None = None
    """Reads typed text. What `as_text` writes, it must read back."""
    allowed: str = ""
    """What `parse` accepts, for messages."""
    most: int = 12
    """The most items in a tuple of numbers."""
    when: When | None = None
    needed: bool = False
    """Whether it must be given whenever it applies."""
    rare: bool = False
    """Whether calculators fold it away."""
    unofficial: bool = False
    """Whether it stands for a number that no source gives."""
    hidden: bool = False
    """Whether it is the game master's to know, like an opponent's skill."""
    sheet: tuple[str, ...] | Callable[[Mapping[str, Any]], tuple[str, ...]] = ()
    """The character-sheet entries whose best fills it, or a function of the inputs for them."""
    rulings: tuple[Ruling, ...] = ()


def as_text(value: object) -> str:
    """A value as a link, a box or the command line holds it."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Choice():
            return value.key
        case float():
            return str(value).removesuffix(".0")
        case tuple() if type(value) is tuple:
            return ", ".join(map(as_text, value))
    return str(value)


@dataclass(frozen=True, eq=False)
class Parameter:
    """An input as one rule takes it: the declaration, with its name, type and default."""

    name: str
    kind: Any
    spec: Input
    default: Any = REQUIRED
    optional: bool = False

    @classmethod
    def from_signature(cls, signed: Signed) -> "Parameter":
        kind, *_, spec = get_args(signed.annotation)
        optional = get_origin(kind) in (Union, UnionType)
        if optional:
            (kind,) = set(get_args(kind)) - {NoneType}
        return cls(signed.name, kind, spec, signed.default, optional)

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def numeric(self) -> bool:
        return self.kind in (int, float)

    @cached_property
    def choices(self) -> dict[Any, str]:
        """Each value that can be picked, with its label. Empty for an input that is typed."""
        if isinstance(self.kind, type) and issubclass(self.kind, Choice):
            return {member: member.label for member in self.kind}
        return {option: option for option in self.spec.options}

    @property
    def allowed(self) -> str:
        """What the input accepts, in words."""
        if self.spec.allowed:
            return self.spec.allowed
        if self.kind is bool:
            return "yes or no"
        if self.choices:
            return f"one of {', '.join(map(as_text, self.choices))}"
        limits = f"from {figure(self.spec.low or 0)} to {figure(self.spec.high or 0)}"
        if self.numeric:
            return f"a {'whole ' if self.kind is int else ''}number {limits}"
        return f"up to {self.spec.most} numbers {limits}, with commas between"

    def applies(self, inputs: Mapping[str, Any]) -> bool:
        return self.spec.when is None or self.spec.when.holds(inputs)

    def sheet_entries(self, inputs: Mapping[str, Any]) -> tuple[str, ...]:
        """The entries of a character sheet that can fill this input, given the others."""
        sheet = self.spec.sheet
        return sheet(inputs) if callable(sheet) else sheet

    def shown(self, value: Any) -> str:
        """A value as the book prints it."""
        if self.numeric and value is not None:
            return clock(value) if self.spec.parse is parse_seconds else figure(value)
        return self.choices.get(value) or as_text(value)

    def read(self, given: object) -> Any:
        """The value of what was typed or passed. Raises `InputError` if it has none."""
        if isinstance(given, str) and len(given) > MAX_TEXT:
            raise InputError(f"{self.name} may be {MAX_TEXT:,} characters at most.", self.name)
        value = tidy(given) if isinstance(given, str) else given
        if self.optional and (
            value is None or (isinstance(value, str) and value.lower() in _NOT_GIVEN)
        ):
            return None
        try:
            return self._convert(value)
        except InputError as error:
            raise InputError(f"{self.name}: {error}", self.name) from None
        except (ValueError, KeyError):
            shown = "empty" if value == "" else quoted(given)
            message = f"{self.name} must be {self.allowed}, not {shown}."
            raise InputError(message, self.name) from None

    def _convert(self, value: object) -> Any:
        if self.choices:
            return self._by_name[slug(as_text(value))]
        if self.spec.parse and not self.numeric:
            return self.spec.parse(as_text(tuple(value) if isinstance(value, list) else value))
        if self.kind is bool:
            return self._validator.validate_python(value)
        if isinstance(value, bool):
            raise ValueError(value)
        if isinstance(value, str):
            value = self._numbers_in(value)
        elif not self.numeric and isinstance(value, int):
            value = [value]
        return self._validator.validate_python(value)

    def _numbers_in(self, text: str) -> object:
        text = re.sub(r"(?<=[+-]) ", "", text)
        if not self.numeric:
            return re.findall(r"[^,; ]+", text)
        text = _THOUSANDS.sub("", text)
        return self.spec.parse(text) if self.spec.parse and text else text

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        by_label = {slug(label): value for value, label in self.choices.items()}
        return by_label | {slug(as_text(value)): value for value in self.choices}

    @cached_property
    def _validator(self) -> SchemaValidator:
        """From pydantic's core: pydantic itself takes longer to import than a command to run."""
        if self.kind is bool:
            return SchemaValidator(core_schema.bool_schema())
        limits: dict[str, Any] = {"ge": self.spec.low, "le": self.spec.high}
        if self.kind is float:
            return SchemaValidator(core_schema.float_schema(**limits))
        whole = core_schema.int_schema(**limits)
        several = core_schema.tuple_schema(
            [whole], variadic_item_index=0, max_length=self.spec.most
        )
        return SchemaValidator(whole if self.kind is int else several)
