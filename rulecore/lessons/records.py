"""Reads the teaching material in the `data` folder."""

import tomllib
from pathlib import Path
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")

DATA = Path(__file__).with_name("data")


class Record:
    """The base of each dataclass that is read from TOML. A misspelt key is an error."""

    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


def load(shape: type[T], folder: str, name: str) -> T:
    from pydantic import TypeAdapter  # Slow to import, and most pages never get here.

    text = (DATA / folder / f"{name}.toml").read_text(encoding="utf-8")
    return TypeAdapter(shape).validate_python(tomllib.loads(text))
