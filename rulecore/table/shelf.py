"""The tables in a data folder, and which of them is in play."""

import glob
from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

from rulecore.errors import InputError
from rulecore.table import log
from rulecore.table.events import Event
from rulecore.table.files import StorageError, drafted, saving_in

_FIRST_KEY, _FIRST_NAME = "first", "First table"
_SUFFIX = ".sqlite3"


class Shelf:
    """A file for each table, so that damage to one spares the rest."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "tables"
        self._bookmark = self._folder / "in-play"

    @property
    def in_play(self) -> Path:
        """The file that every page follows. A new data folder is given its first table."""
        if self._bookmark.exists():
            return self._path(self._bookmark.read_text("utf-8", "replace").replace("\0", ""))
        first = self._path(_FIRST_KEY)
        if not first.exists():
            log.create(first, _FIRST_NAME)
        return first

    def names(self) -> dict[str, str]:
        """Each table's name, by its key."""
        names = {path.stem: _name(path) for path in self._folder.glob(f"*{_SUFFIX}")}
        return dict(sorted(names.items(), key=lambda item: item[1].casefold()))

    def add(self, name: str, events: Iterable[Event] = ()) -> str:
        """Make a table, and return its key."""
        key = token_hex(4)
        log.create(self._path(key), self._free(name), events)
        return key

    def play(self, key: str) -> None:
        self._check_known(key)
        with drafted(self._bookmark, replace=True) as draft:
            draft.write_text(key, "utf-8", "replace")

    def rename(self, key: str, name: str) -> None:
        self._check_known(key)
        log.rename(self._path(key), self._free(name, but=key))

    def discard(self, key: str) -> None:
        """Move a table out of the list. Its file is kept, since a tap can be a mistake."""
        self._check_known(key)
        if self._path(key) == self.in_play:
            raise InputError("That table is in play. Open another one first.")
        kept = self._folder / "deleted" / token_hex(4)
        with saving_in(kept):
            for file in self._folder.glob(f"{glob.escape(key)}{_SUFFIX}*"):  # With its WAL.
                file.rename(kept / file.name)

    def _check_known(self, key: str) -> None:
        if key not in self.names():
            raise InputError("That table is no longer in the data folder.")

    def _free(self, name: str, but: str = "") -> str:
        """A name that another table has gets a number."""
        taken = {each for key, each in self.names().items() if key != but}
        candidates = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
        return next(each for each in candidates if each not in taken)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}{_SUFFIX}"


def _name(path: Path) -> str:
    try:
        return log.name_of(path)
    except StorageError:
        return f"{path.name} (cannot be opened)"
