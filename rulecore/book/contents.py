"""Reads the `book` folder."""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

_PACKAGE = Path(__file__).parent.parent


class Call(NamedTuple):
    """A notebook's one-line call, such as `calculator("destruction.arson", skill=14)`."""

    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class Cell(NamedTuple):
    kind: str
    source: str

    @property
    def introduces_exercises(self) -> bool:
        """Whether this opens the “Check yourself” that ends a rules chapter."""
        return self.source.startswith("## Check yourself")

    @property
    def call(self) -> Call | None:
        """The call that a code cell ends with. Its arguments must be literals."""
        match ast.parse(self.source).body if self.kind == "code" else []:
            case [*_, ast.Expr(ast.Call(ast.Name(name), args, keywords))]:
                kwargs = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                return Call(name, tuple(map(ast.literal_eval, args)), kwargs)
        return None


@dataclass(frozen=True)
class Part:
    folder: str
    title: str
    door: str
    game: str


@dataclass(frozen=True)
class Chapter:
    """One notebook."""

    file: Path
    part: Part

    @property
    def url(self) -> str:
        """The page's path on the server: `destruction/2-arson.ipynb` is `/destruction/arson`."""
        if not self.part.folder:
            return "/"
        return f"/{self.part.folder}/{re.sub(r'^[0-9]+-', '', self.file.stem)}"

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        cells = json.loads(self.file.read_bytes())["cells"]
        return tuple(Cell(cell["cell_type"], "".join(cell["source"])) for cell in cells)

    @property
    def title(self) -> str:
        return self.cells[0].source.partition("\n")[0].removeprefix("# ")

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return tuple(filter(None, (cell.call for cell in self.cells)))

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """The rules that have a calculator here, in order."""
        return tuple(call.args[0] for call in self.calls if call.name == "calculator")


@dataclass(frozen=True)
class Book:
    folder: Path

    @cached_property
    def home(self) -> Chapter:
        return Chapter(self.folder / "index.ipynb", Part("", "Short Fuse", "", "book"))

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """Every notebook but the home page, in reading order."""
        parts = (Part(**part) for part in _read_toml(self.folder / "contents.toml")["parts"])
        return tuple(
            Chapter(file, part)
            for part in parts
            for file in sorted((self.folder / part.folder).glob("*.ipynb"), key=_number_first)
        )

    @cached_property
    def terms(self) -> dict[Part, dict[str, str]]:
        """The words that each part explains, from its `terms.toml`."""
        files = {c.part: c.file.with_name("terms.toml") for c in self.chapters}
        return {part: _read_toml(file) for part, file in files.items() if file.exists()}

    def __iter__(self) -> Iterator[Chapter]:
        return iter((self.home, *self.chapters))

    def chapter_of(self, rule_id: str) -> Chapter:
        """The first chapter with a calculator for this rule."""
        return self._chapter_by_rule[rule_id]

    def rule_url(self, rule_id: str) -> str:
        """The link to a rule's calculator."""
        return f"{self.chapter_of(rule_id).url}#{rule_id}"

    @cached_property
    def _chapter_by_rule(self) -> dict[str, Chapter]:
        return {rule: chapter for chapter in reversed(self.chapters) for rule in chapter.rule_ids}


@cache
def the_book() -> Book:
    """The book that came with this package: inside a wheel, or beside it in a checkout."""
    packaged = _PACKAGE / "_book"
    return Book(packaged if packaged.is_dir() else _PACKAGE.parent / "book")


def _read_toml(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _number_first(file: Path) -> tuple[int, str]:
    number = file.stem.partition("-")[0]
    return int(number) if number.isdecimal() else 0, file.stem
