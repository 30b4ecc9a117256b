"""A place at the table. Every reading and every action checks its key first."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from secrets import token_hex

from rulecore.table import journal, transfer
from rulecore.table.access import Access, NotAllowedError, Role
from rulecore.table.cards import Done, Preview, Task
from rulecore.table.characters import Character
from rulecore.table.dealing import deal
from rulecore.table.events import Changes, Event, story
from rulecore.table.log import Log
from rulecore.table.shelf import Shelf
from rulecore.table.state import State
from rulecore.table.view import View, view_of


class Seat:
    """A player's seat. It follows whichever table the game master has in play.

    An action takes the ID of the `tap` that caused it, and does nothing if that is already logged.
    """

    role = Role.PLAYER

    def __init__(self, folder: Path, key: str) -> None:
        self._access, self._shelf = Access(folder), Shelf(folder)
        self._key = key
        self._open: Log | None = None
        self._previewed: tuple[State, Task, Preview] | None = None

    def close(self) -> None:
        if self._open:
            self._open.close()
            self._open = None

    def version(self) -> tuple[str, int]:
        """The table in play and the length of its log. It is cheap enough to poll."""
        log = self._log()
        return log.path.stem, log.history.length

    def view(self, character: str = "", scene: str = "", items: int = 20) -> View:
        return view_of(self._log(), self.role, character, scene, items)

    def preview(self, task: Task) -> Preview:
        """The last one is kept, since most events change nothing that its odds depend on."""
        state = self._log().state
        if self._previewed is None or self._previewed[:2] != (state, task):
            self._previewed = state, task, deal(state, self.role, task).preview()
        return self._previewed[2]

    def carry_out(
        self, tap: str, task: Task, entered: Sequence[str] | None = None, seed: int | None = None
    ) -> None:
        """Roll, or make a move. While physical dice are being entered one throw at a time, the
        same `seed` keeps the book's own dice the same."""
        self._act(tap, lambda state: deal(state, self.role, task).carry_out(Random(seed), entered))

    def save_character(self, tap: str, character: Character, key: str = "") -> str:
        """Add a character, or replace the one with this key or this name. Returns its key."""
        known = self._log().state.characters
        namesakes = (each for each in known if known[each].name == character.name)
        key = key if key in known else next(namesakes, token_hex(4))
        changes = Changes(characters={key: character})
        self._act(tap, lambda _state: Done(f"Save {character.name}", changes))
        return key

    def export_markdown(self) -> bytes:
        return transfer.to_markdown(self._log().name, self._items())

    def export_csv(self) -> bytes:
        return transfer.to_csv(self._items())

    def _items(self) -> list[journal.Item]:
        return list(journal.read(self._log(), self.role))[::-1]

    def _check_key(self) -> None:
        if not self._access.admits(self.role, self._key):
            raise NotAllowedError(_WRONG_KEY[self.role])

    def _log(self) -> Log:
        self._check_key()
        path = self._shelf.in_play
        if self._open is None or self._open.path != path:
            self.close()
            self._open = Log(path)
        self._open.refresh()
        return self._open

    def _act(self, tap: str, decide: Callable[[State], Done]) -> None:
        def event(state: State) -> Event:
            done = decide(state)
            return Event(id=tap, changes=done.changes, story=story(done.summary, done.entries))

        self._log().append(tap, event)


_WRONG_KEY = {
    Role.PLAYER: "To join, scan the code on the game master's screen. Any older link has lapsed.",
    Role.GAME_MASTER: "This is the game master's screen. Open the address that the server printed.",
}
