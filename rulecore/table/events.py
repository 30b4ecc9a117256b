"""Format 1: everything that a table stores.

Events hold results, never instructions, so reading a log runs no rule. Later releases may add
fields with defaults. Any other change needs a new `FORMAT`, and a reader for this one.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from rulecore.errors import InputError
from rulecore.rule import Tone
from rulecore.table.characters.character import Character, one_line

FORMAT = 1
MAX_NAME = 80
MAX_NOTE = 2000
GAME_MASTER = "Game master"

_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)

Key = Annotated[str, Field(pattern=r"^[\w.-]{1,80}$")]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Texts = dict[str, str]
"""Inputs by name, each as a person would type it."""

Kind = Literal["act", "undo", "redo"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Line(Record):
    text: str
    hidden: bool = False
    """Whether it gives away a number that is the game master's to know."""


class Entry(Record):
    """One item of the log: a roll as it fell, or a remark."""

    who: str
    title: str = ""
    says: str
    tone: Tone | None = None
    secret: bool = False
    details: tuple[Line, ...] = ()
    working: tuple[Line, ...] = ()
    rule: str = ""
    inputs: Texts = {}
    dice: tuple[Line, ...] = ()
    outcome: str = ""


class Amendment(Record):
    """A change to how an earlier entry is shown. The entry itself stays as it was."""

    event: int
    entry: int
    correction: str | None = None
    reveals: Literal["entry", "numbers"] | None = None


class Settings(Record):
    """What the game master sets once."""

    bad: Annotated[int, Field(ge=-10, le=0)] = 0
    modifiers: tuple[str, ...] = ()
    house: tuple[str, ...] = ()
    favourites: tuple[str, ...] = (
        "gurps.success-roll",
        "gurps.quick-contest",
        "genesys.skill-check",
        "dice.expression",
    )
    scene: str = ""
    """The scene in play."""


class Request(Record):
    """A roll that a character has been asked to make."""

    character: Key
    rule: str
    title: str
    inputs: Texts
    secret: bool = False
    standing: bool = True
    """Whether the modifiers that stand when it is rolled apply to it."""


class StoredPiece(Record):
    kind: str
    values: Texts


class Scene(Record):
    kind: str
    title: Name
    pieces: dict[Key, StoredPiece]
    open_numbers: bool = False
    """Whether the players know the opposition's numbers, and so their odds."""


class Changes(Record):
    """What an event sets. None removes the thing with that key."""

    settings: Settings | None = None
    characters: dict[Key, Character | None] = {}
    requests: dict[Key, Request | None] = {}
    scenes: dict[Key, Scene | None] = {}


class Story(Record):
    """What an event tells. It is read only when it is shown, so long logs open quickly."""

    at: Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)]
    summary: str = ""
    entries: tuple[Entry, ...] = ()
    amendment: Amendment | None = None


class Event(Record):
    id: Annotated[str, Field(min_length=1, max_length=200)]
    """The tap that caused it. A log holds each ID once, so a resend does nothing."""
    kind: Kind = "act"
    changes: Changes | None = None
    story: Story


def story(summary: str, entries: Iterable[Entry] = (), amendment: Amendment | None = None) -> Story:
    now = datetime.now(UTC).replace(microsecond=0)
    return Story(at=now, summary=summary, entries=tuple(entries), amendment=amendment)


def written(text: str, noun: str = "A name", most: int = MAX_NAME) -> str:
    """A name or a note as it is stored: one line, neither empty nor too long."""
    line = one_line(text)
    if len(line) > most:
        raise InputError(f"{noun} may be {most:,} characters at most.")
    if not line:
        raise InputError(f"{noun} cannot be empty.")
    return line
