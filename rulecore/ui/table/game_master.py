"""The game master's screen: what each of its buttons does."""

import os
from dataclasses import replace

from htpy import Node, div

from rulecore.errors import InputError
from rulecore.rule import Rule
from rulecore.table.access import data_folder
from rulecore.table.cards import Task
from rulecore.table.characters import Character
from rulecore.table.characters.character import one_line
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.search import find_rules
from rulecore.table.view import View
from rulecore.text import slug
from rulecore.ui.markup import fold
from rulecore.ui.panel import Action, Visit
from rulecore.ui.table import desk, parts
from rulecore.ui.table.screen import Screen

_SCENE = "table:scene"


class GameMasterScreen(Screen[GameMasterSeat]):
    def __init__(self) -> None:
        super().__init__()
        self._scene = self._query = self._editing = self._correcting = self._last_actor = ""
        self._choosing = False
        self._found: list[Rule] = []
        self._tables: dict[str, str] = {}

    def sit(self, visit: Visit) -> GameMasterSeat:
        self._scene = visit.stored.get(_SCENE, "")
        return GameMasterSeat(data_folder(), visit.stored.get("gm", ""))

    def look(self) -> View:
        return self.seat.view(scene=self._scene, items=self.items)

    def page(self, view: View) -> Node:
        origin = os.environ.get("RULECORE_LAN_ORIGIN")
        table, _length = self.seat.version()
        if table not in self._tables:
            self._tables = self.seat.tables()
        return div(".rc-table-desk")[
            desk.standing(view),
            desk.rules(view, self._query, self._found),
            desk.scenes(view, choosing=self._choosing),
            desk.log(view, self._correcting),
            div("#rc-table-setup")[
                desk.party(view, self._editing),
                desk.invitation(
                    self.seat.join_url(origin) if origin else None, urgent=not view.characters
                ),
                desk.house(view.house),
                fold(
                    f"Tables: {view.table}",
                    desk.tables(self._tables, table),
                    name="rc-table-tables",
                ),
            ],
            self.dock(),
        ]

    def trouble(self, error: InputError) -> Node:
        try:
            tables = desk.tables(self.seat.tables(), None)
        except InputError:  # The trouble is with the key.
            return super().trouble(error)
        return [super().trouble(error), parts.block("tables", "Tables", tables)]

    # Rolls

    def card_done(self, task: Task) -> None:
        self._last_actor = task.character or self._last_actor
        self._query = ""
        super().card_done(task)

    def do_search(self, action: Action) -> None:
        self._query = one_line(_text(action))
        self._found = find_rules(self._query)

    def do_rule(self, action: Action) -> None:
        if rule := action.fields.get("rule"):
            self.begin(action.id, Task(rule=rule))

    def do_request(self, action: Action) -> None:
        self.begin(action.id, Task(request=_key(action)))

    def do_withdraw(self, action: Action) -> None:
        self.seat.withdraw(action.id, _key(action))

    def do_move(self, action: Action) -> None:
        """A move is offered to whoever acted last, or else to the first who plays its game."""
        scene, piece, move, add = (
            action.fields.get(n, "") for n in ("scene", "piece", "move", "add")
        )
        task = Task(scene=scene, piece=piece, move=move, add=add)
        if self.seat.preview(task).picks_character:
            shown = self.seat.view(scene=scene, items=0).scene
            cast = shown.cast if shown else ()
            actor = self._last_actor if self._last_actor in cast else next(iter(cast), "")
            task = replace(task, character=actor)
        self.begin(action.id, task)

    # The log

    def do_undo(self, action: Action) -> None:
        self.seat.step(action.id, "undo", _whole(action.fields.get("number", "")))

    def do_redo(self, action: Action) -> None:
        self.seat.step(action.id, "redo", _whole(action.fields.get("number", "")))

    def do_note(self, action: Action) -> None:
        self.seat.note(action.id, _text(action), secret="secret" in action.fields)

    def do_reveal(self, action: Action) -> None:
        numbers = "numbers" in action.fields
        self.seat.reveal(action.id, *_place(action), "numbers" if numbers else "entry")

    def do_start_correction(self, action: Action) -> None:
        self._correcting = action.fields.get("place", "")

    def do_correct(self, action: Action) -> None:
        self.seat.correct(action.id, *_place(action), _text(action))
        self._correcting = ""

    # What is set once

    def do_bad(self, action: Action) -> None:
        by = _whole(action.fields.get("by", ""))
        self.seat.set_bad(action.id, str(self.seat.view(items=0).bad + by))

    def do_add_modifier(self, action: Action) -> None:
        self.seat.add_modifiers(action.id, _text(action))

    def do_remove_modifier(self, action: Action) -> None:
        self.seat.remove_modifier(action.id, _text(action))

    def do_house(self, action: Action) -> None:
        self.seat.set_house_rules(action.id, action.fields.get("on", "").split())

    # The party

    def keep(self, tap: str, character: Character, key: str = "") -> None:
        super().keep(tap, character, key)
        self._editing = ""

    def do_edit_character(self, action: Action) -> None:
        self._editing = "" if self._editing == _key(action) else _key(action)

    def do_remove_character(self, action: Action) -> None:
        self.seat.remove_character(action.id, _key(action))

    def do_renew(self, _action: Action) -> None:
        self.seat.renew_join_link()

    # Scenes

    def _show(self, scene: str) -> None:
        self._scene, self._choosing = scene, False
        self.remember(_SCENE, scene)

    def do_choose_scene(self, _action: Action) -> None:
        self._choosing = not self._choosing

    def do_show_scene(self, action: Action) -> None:
        self._show(_key(action))

    def do_add_scene(self, action: Action) -> None:
        kind = action.fields.get("kind", "")
        self._show(self.seat.add_scene(action.id, kind, start="start" in action.fields))

    def do_play_scene(self, action: Action) -> None:
        self.seat.play_scene(action.id, _key(action))
        self._show(_key(action))

    def do_open_numbers(self, action: Action) -> None:
        self.seat.open_numbers(action.id, _key(action), action.fields.get("known") == "1")

    def do_rename_scene(self, action: Action) -> None:
        self.seat.rename_scene(action.id, _key(action), _text(action))

    def do_remove_scene(self, action: Action) -> None:
        self.seat.remove_scene(action.id, _key(action))

    # Tables

    def do_play_table(self, action: Action) -> None:
        self.seat.play_table(_key(action))

    def do_new_table(self, action: Action) -> None:
        self.seat.new_table(_text(action))

    def do_rename_table(self, action: Action) -> None:
        self.seat.rename_table(_key(action), _text(action))
        self._tables = {}

    def do_remove_table(self, action: Action) -> None:
        self.seat.remove_table(_key(action))
        self._tables = {}

    def do_import_table(self, action: Action) -> None:
        self.seat.import_table(action.file)

    def do_export_table(self, _action: Action) -> None:
        name = slug(self.seat.view(items=0).table) or "table"
        self.download(f"{name}.json", self.seat.export_table())


def _key(action: Action) -> str:
    return action.fields.get("key", "")


def _text(action: Action) -> str:
    return action.fields.get("text", "")


def _place(action: Action) -> tuple[int, int]:
    event, _, entry = action.fields.get("place", "").partition(".")
    return _whole(event), _whole(entry)


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError("The page is out of date. Reload it.") from None
