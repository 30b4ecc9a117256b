"""One table's append-only log in SQLite, which referees between the pages' processes."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from rulecore.errors import InputError
from rulecore.table.events import FORMAT, Changes, Event, Story
from rulecore.table.files import StorageError, drafted
from rulecore.table.state import History, State

MAX_EVENTS = 50_000

_APPLICATION_ID = int.from_bytes(b"Fuse")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE about (name TEXT NOT NULL);
    CREATE TABLE events (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL CHECK (kind IN ('act', 'undo', 'redo')),
        changes TEXT,
        story TEXT NOT NULL
    );
    CREATE TRIGGER no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'append only'); END;
    CREATE TRIGGER no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'append only'); END;
"""
_INSERT = "INSERT INTO events (id, kind, changes, story) VALUES (?, ?, ?, ?)"
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk refused; it may be full. Free some space and try again.",
    sqlite3.SQLITE_BUSY: "Another program is holding the file. Close it and try again.",
    sqlite3.SQLITE_READONLY: "The file is read-only.",
    sqlite3.SQLITE_CANTOPEN: "The file is missing, or may not be opened.",
}


def create(path: Path, name: str, events: Iterable[Event] = ()) -> None:
    """Write a new table's file. One that is already there is left alone."""
    with _explained(path), drafted(path) as draft, closing(sqlite3.connect(draft)) as db:
        db.executescript(_SCHEMA)
        with db:
            db.execute("INSERT INTO about VALUES (?)", (name,))
            db.executemany(_INSERT, map(_row, events))
        db.execute("PRAGMA journal_mode = WAL")


def name_of(path: Path) -> str:
    with _explained(path), closing(_connect(path)) as db:
        return _checked_name(db, path)


def rename(path: Path, name: str) -> None:
    with _explained(path), closing(_connect(path)) as db:
        _checked_name(db, path)
        db.execute("UPDATE about SET name = ?", (name,))


class Log:
    """An open table. `history` follows the file whenever `refresh` or `append` is called."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.history = History()
        self.story = lru_cache(maxsize=512)(self._read_story)
        self._data_version = None
        with _explained(path):
            self._db = _connect(path)
        try:
            with _explained(path):
                self.name = _checked_name(self._db, path)
                if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise _damaged(path)
                self._db.execute("PRAGMA synchronous = FULL")
            self.refresh()
        except StorageError:
            self.close()
            raise

    @property
    def state(self) -> State:
        return self.history.state

    def close(self) -> None:
        self._db.close()

    def refresh(self) -> None:
        """Take in what other pages have added. With nothing new, this costs microseconds."""
        with _explained(self.path):
            (version,) = self._db.execute("PRAGMA data_version").fetchone()
            if version != self._data_version:
                self.name = _checked_name(self._db, self.path)
                self._catch_up()
                self._data_version = version

    def append(self, tap: str, decide: Callable[[State], Event]) -> None:
        """Add the event that `decide` makes of the present state, unless this tap is logged.

        No other page can write meanwhile, and the event is on the disk when this returns.
        """
        with _explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._catch_up()
            if self._db.execute("SELECT 1 FROM events WHERE id = ?", (tap,)).fetchone():
                return
            if self.history.length >= MAX_EVENTS:
                raise InputError(f"This table has its {MAX_EVENTS:,} events. Start a new one.")
            event = decide(self.state)
            self.state.after(event.changes)  # Raises now if the event would pass a limit.
            self._db.execute(_INSERT, _row(event))
        self._catch_up()

    def events(self) -> list[Event]:
        """Every event, undone ones too."""
        query = "SELECT id, kind, changes, story FROM events ORDER BY number"
        with self._reading():
            return [
                Event(id=tap, kind=kind, changes=_changes(changes), story=_story(told))
                for tap, kind, changes, told in self._db.execute(query)
            ]

    def _catch_up(self) -> None:
        query = "SELECT number, kind, changes FROM events WHERE number > ? ORDER BY number"
        with self._reading():
            for number, kind, changes in self._db.execute(query, (self.history.length,)).fetchall():
                if number != self.history.length + 1:
                    raise _damaged(self.path)
                self.history.add(kind, _changes(changes))

    def _read_story(self, number: int) -> Story:
        query = "SELECT story FROM events WHERE number = ?"
        with self._reading():
            return _story(self._db.execute(query, (number,)).fetchone()[0])

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with _explained(self.path):
            try:
                yield
            except ValueError as error:
                raise _damaged(self.path) from error


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)


def _checked_name(db: sqlite3.Connection, path: Path) -> str:
    if db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise _damaged(path)
    if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
        raise StorageError(f"{path.name} is from a later release. Upgrade Short Fuse to open it.")
    match db.execute("SELECT name FROM about").fetchall():
        case [(str(name),)]:
            return name
    raise _damaged(path)


def _row(event: Event) -> tuple[str, str, str | None, str]:
    try:
        changes = event.changes.model_dump_json() if event.changes else None
        return event.id, event.kind, changes, event.story.model_dump_json(exclude_defaults=True)
    except ValueError:
        raise InputError("That text has a broken character in it. Type it again.") from None


def _changes(text: str | None) -> Changes | None:
    return None if text is None else Changes.model_validate_json(text)


_story = Story.model_validate_json


def _damaged(path: Path) -> StorageError:
    return StorageError(
        f"{path.name} is damaged, and has been left as it is. "
        "Import an export of it, or open another table."
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if cause := _CAUSES.get(primary_code):
            raise StorageError(f"Nothing was changed in {path.name}. {cause}") from error
        raise _damaged(path) from error
