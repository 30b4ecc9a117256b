"""What both screens do: take a seat, follow the log, and open cards."""

import asyncio
from contextlib import suppress
from typing import Generic, TypeVar

from htpy import Node, div, p
from ipywidgets import Widget

from rulecore.errors import InputError
from rulecore.table.cards import Task
from rulecore.table.characters import Character, read_character, typed_character
from rulecore.table.seat import Seat
from rulecore.table.view import View
from rulecore.ui.markup import action_button, problem
from rulecore.ui.panel import Action, Panel, Visit
from rulecore.ui.table.card import Card
from rulecore.ui.widgets import Group

AnySeat = TypeVar("AnySeat", bound=Seat)

_POLL_SECONDS = 0.015
_RETRY_SECONDS = 1
_PAGE = 15
_MOST_ITEMS = 300


class Screen(Panel, Generic[AnySeat]):
    """It holds nothing but a greeting until the page has shown its key."""

    def __init__(self) -> None:
        super().__init__(p(".rc-muted")["Opening the table…"])
        self.card = Card(self.card_done)
        self.items = _PAGE
        self._seat: AnySeat | None = None
        self._seen: object = None
        self._watcher: asyncio.TimerHandle | None = None

    def with_card(self) -> Widget:
        return Group([self, self.card], "rc-table")

    def sit(self, visit: Visit) -> AnySeat:
        raise NotImplementedError

    def look(self) -> View:
        raise NotImplementedError

    def page(self, view: View) -> Node:
        raise NotImplementedError

    def trouble(self, error: InputError) -> Node:
        """What to show when the table cannot be seen."""
        return problem(str(error))

    def card_done(self, task: Task) -> None:
        self.redraw()

    @property
    def seat(self) -> AnySeat:
        if self._seat is None:
            raise InputError("The table is still opening.")
        return self._seat

    def opened(self, visit: Visit) -> None:
        if self._seat:
            self._seat.close()
        self._seat = self.sit(visit)
        if self._watcher is None:
            with suppress(RuntimeError):  # Outside a kernel there is no loop to follow the log in.
                self._watch_later()

    def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
        super().close()

    def view(self) -> Node:
        if self._seat is None:
            return None
        self._seen = self._version()
        self.card.refresh()
        try:
            return self.page(self.look())
        except InputError as error:
            return [self.trouble(error), self.dock()]

    def dock(self, *content: Node) -> Node:
        """What stays in sight at the foot of the screen."""
        complaint = (
            self.error
            and div(".rc-table-title")[
                problem(self.error),
                action_button("dismiss", "quiet", {"aria-label": "Dismiss"})["✕"],
            ]
        )
        return div("#rc-table-dock")[complaint, content]

    def follow(self) -> None:
        """Redraw if the table has changed. A page that would look the same is sent nothing."""
        if self._version() != self._seen:
            self.redraw()

    def _watch_later(self) -> None:
        delay = _RETRY_SECONDS if isinstance(self._seen, str) else _POLL_SECONDS
        self._watcher = asyncio.get_running_loop().call_later(delay, self._watch)

    def _watch(self) -> None:
        self._watch_later()  # First, so that one failed redraw does not leave the page stale.
        self.follow()

    def _version(self) -> tuple[str, int] | str:
        try:
            return self.seat.version()
        except InputError as error:
            return str(error)

    def begin(self, tap: str, task: Task) -> None:
        """Open a task's card, or just do it if there is nothing to ask."""
        preview = self.seat.preview(task)
        if preview.rule or preview.values or preview.picks_character:
            self.card.show(self.seat, task)
        else:
            self.seat.carry_out(tap, task)

    def keep(self, tap: str, character: Character, key: str = "") -> None:
        self.seat.save_character(tap, character, key)

    def do_save_character(self, action: Action) -> None:
        name, system, levels, key = (
            action.fields.get(each, "") for each in ("name", "system", "levels", "key")
        )
        self.keep(action.id, typed_character(name, system, levels), key)

    def do_import_character(self, action: Action) -> None:
        self.keep(action.id, read_character(action.file))

    def do_earlier(self, _action: Action) -> None:
        if self.items >= _MOST_ITEMS:
            raise InputError("That is as far back as the screen goes. Save the log to read it all.")
        self.items = min(2 * self.items, _MOST_ITEMS)

    def do_export_markdown(self, _action: Action) -> None:
        self.download("short-fuse-log.md", self.seat.export_markdown())

    def do_export_csv(self, _action: Action) -> None:
        self.download("short-fuse-log.csv", self.seat.export_csv())

    def do_dismiss(self, _action: Action) -> None:
        """Any action clears the last complaint."""
