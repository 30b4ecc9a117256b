"""What the readers of character files share: checking the shape of someone else's JSON."""

from typing import Annotated, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from rulecore.errors import InputError, quoted

Shape = TypeVar("Shape", bound=BaseModel)

UNNAMED = "Unnamed character"

_EXPECTED = {
    "int": "a whole number",
    "finite": "a whole number",
    "value": "a whole number",
    "float": "a number",
    "string": "text",
    "bool": "true or false",
    "list": "a list",
    "dict": "an object",
    "model": "an object",
}


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):  # Pydantic would read false as 0.
        raise ValueError(value)
    return value


def _blank_as_none(value: object) -> object:
    return None if value == "" else value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
"""A whole number, which a file may hold as text."""

WholeOrBlank = Annotated[Whole | None, BeforeValidator(_blank_as_none)]

FOUNDRY_DATA = Field(validation_alias=AliasChoices("system", "data"))
"""Where a Foundry document keeps its numbers: `system` from version 10 on, `data` before."""


def shaped(shape: type[Shape], data: object) -> Shape:
    """The data as this shape. Raises `InputError` with the first place where it is not."""
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    place = ".".join(str(step)[:40] for step in first["loc"][-8:])
    if first["type"] == "missing":
        raise InputError(f"The sheet has no {place}.")
    if first["type"].startswith("recursion"):
        raise InputError("The sheet's rows are nested too deeply.")
    expected = _EXPECTED.get(first["type"].partition("_")[0], "something else")
    raise InputError(f"The sheet's {place} should be {expected}, not {_shown(first['input'])}.")


def _shown(value: object) -> str:
    match value:
        case None | "":
            return "empty"
        case list():
            return "a list"
        case dict():
            return "an object"
    return quoted(value)
