"""A player's screen, made for one hand and a phone."""

from contextlib import suppress

from htpy import Node, b, div, p, small, span

from rulecore.errors import InputError
from rulecore.table.access import Access, Role, data_folder
from rulecore.table.cards import Task
from rulecore.table.characters import GAME_NAMES, Character
from rulecore.table.seat import Seat
from rulecore.table.view import View
from rulecore.text import figure
from rulecore.ui.markup import action_button, fold
from rulecore.ui.panel import Action, Visit
from rulecore.ui.table import parts
from rulecore.ui.table.screen import Screen

_CHARACTER = "table:character"


class PlayerScreen(Screen[Seat]):
    def __init__(self) -> None:
        super().__init__()
        self._character = ""
        self._offered: set[str] = set()

    def sit(self, visit: Visit) -> Seat:
        self._character = visit.stored.get(_CHARACTER, "")
        folder = data_folder()
        with suppress(InputError):  # A damaged key is reported when the seat is first used.
            if Access(folder).admits(Role.GAME_MASTER, key := visit.stored.get("gm", "")):
                return Seat(folder, key)
        return Seat(folder, visit.stored.get("join", ""))

    def look(self) -> View:
        view = self.seat.view(self._character, items=self.items)
        self._offer_request(view)
        return view

    def page(self, view: View) -> Node:
        character = view.characters.get(self._character)
        requests = (
            action_button("request", "primary", key=each.key)[f"You are asked for: {each.title}"]
            for each in view.requests
        )
        return div(".rc-table-player")[
            self._sheet(character) if character else self._picker(view),
            _standing(view),
            view.scene
            and parts.block("scene", view.scene.title, parts.pieces(view.scene, view.house)),
            parts.block("log", "Log", parts.log_list(view)),
            self.dock(requests),
        ]

    def _sheet(self, character: Character) -> Node:
        return fold(
            [b[character.name], " · ", GAME_NAMES[character.system]],
            parts.character_form(self._character, character),
            action_button("pick", "quiet", key="")["Play someone else"],
            name="rc-table-sheet",
        )

    def _picker(self, view: View) -> Node:
        choices = (
            action_button("pick", key=key)[each.name, small[GAME_NAMES[each.system]]]
            for key, each in view.characters.items()
        )
        return parts.block(
            "party",
            "Who are you playing?",
            div(".rc-table-choices")[choices],
            None if view.characters else p[f"{view.table} has no characters yet."],
            parts.new_character(),
        )

    def _offer_request(self, view: View) -> None:
        """Each request opens by itself once, when no other card is in the way."""
        fresh = next((each.key for each in view.requests if each.key not in self._offered), None)
        if fresh and not self.card.hand:
            self._offered.add(fresh)
            with suppress(InputError):  # Its button stays, and says what is wrong when tapped.
                self.card.show(self.seat, Task(request=fresh, character=self._character))

    def _play_as(self, key: str) -> None:
        self._character = key
        self.remember(_CHARACTER, key)
        self.card.put_away()

    def keep(self, tap: str, character: Character, key: str = "") -> None:
        self._play_as(self.seat.save_character(tap, character, key and self._character))

    def do_pick(self, action: Action) -> None:
        self._play_as(action.fields.get("key", ""))

    def do_request(self, action: Action) -> None:
        self.begin(action.id, Task(request=action.fields.get("key", ""), character=self._character))

    def do_move(self, action: Action) -> None:
        scene, piece, move = (action.fields.get(name, "") for name in ("scene", "piece", "move"))
        self.begin(action.id, Task(scene=scene, piece=piece, move=move, character=self._character))


def _standing(view: View) -> Node:
    notes = [*([f"BAD {figure(view.bad)}"] if view.bad else []), *view.modifiers]
    return div("#rc-table-standing.rc-table-chips")[
        (span(".rc-table-chip")[each] for each in notes)
    ]
