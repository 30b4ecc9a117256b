"""A whole table as JSON, and its log as Markdown and CSV."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from rulecore.errors import InputError, quoted
from rulecore.table.events import FORMAT, Event, Record
from rulecore.table.journal import Item
from rulecore.table.log import MAX_EVENTS
from rulecore.table.scenes import check_scene
from rulecore.table.state import History

MAX_IMPORT_BYTES = 64 * 2**20

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&~|#$!]")
_STARTS_A_FORMULA = tuple("=+-@\t\r")


class _Header(BaseModel):
    short_fuse_table: int
    """The format's version."""


class Archive(Record):
    short_fuse_table: Literal[1]
    name: Annotated[str, Field(min_length=1, max_length=200)]
    events: Annotated[list[Event], Field(max_length=MAX_EVENTS)]


def to_json(name: str, events: list[Event]) -> bytes:
    return Archive(short_fuse_table=1, name=name, events=events).model_dump_json().encode()


def from_json(content: bytes) -> Archive:
    """An exported table, checked from end to end. Raises `InputError` with the first fault."""
    if len(content) > MAX_IMPORT_BYTES:
        raise InputError(f"A table's file may be {MAX_IMPORT_BYTES // 2**20} MiB at most.")
    try:
        text = content.decode("utf-8-sig")
        version = _Header.model_validate_json(text).short_fuse_table
    except ValueError:
        raise InputError("That is not a whole JSON export of a Short Fuse table.") from None
    if version > FORMAT:
        raise InputError("That table is from a later release. Upgrade Short Fuse to import it.")
    try:
        archive = Archive.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        place = quoted(".".join(map(str, fault["loc"])))
        raise InputError(f"That export is damaged at {place}: {fault['msg']}.") from None
    _check_replays(archive.events)
    return archive


def _check_replays(events: Iterable[Event]) -> None:
    history, ids = History(), set[str]()
    for number, event in enumerate(events, 1):
        try:
            if event.id in ids:
                raise InputError("It repeats an earlier one.")
            ids.add(event.id)
            history.add(event.kind, event.changes)
            for scene in filter(None, event.changes.scenes.values() if event.changes else ()):
                check_scene(scene)
        except InputError as error:
            raise InputError(f"That export is damaged at event {number}. {error}") from None


def to_markdown(name: str, items: Iterable[Item]) -> bytes:
    lines = [f"# {_plain(name)}"]
    for day, of_day in groupby(items, key=lambda item: item.at.astimezone().date()):
        lines += ["", f"## {day}", ""]
        for item in of_day:
            heading = ", ".join(filter(None, (item.who, item.title, *_marks(item))))
            told = " ".join((item.says, *item.details))
            lines.append(f"- {item.at.astimezone():%H:%M} {_plain(heading)}: {_plain(told)}")
            lines += [f"  - {_plain(line)}" for line in item.working]
    return "\n".join([*lines, ""]).encode()


def to_csv(items: Iterable[Item]) -> bytes:
    """With a byte-order mark, without which spreadsheets misread accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["time", "who", "what", "result", "details", "working", "marks"])
    for item in items:
        lists = ("; ".join(each) for each in (item.details, item.working, _marks(item)))
        cells = item.at.astimezone().isoformat(), item.who, item.title, item.says, *lists
        writer.writerow(
            f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell for cell in cells
        )
    return text.getvalue().encode("utf-8-sig")


def _marks(item: Item) -> list[str]:
    return [
        mark for mark, holds in [("secret", item.secret), ("corrected", item.corrected)] if holds
    ]


def _plain(text: str) -> str:
    """Text that Markdown shows as it is."""
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)
