"""What only the game master may do."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from secrets import token_hex
from typing import Literal

from rulecore.catalog import all_rules, find_rule
from rulecore.errors import InputError, unknown
from rulecore.gurps.inputs import bad_penalty
from rulecore.rule import Parameter
from rulecore.rule.modifiers import parse_modifiers
from rulecore.table import transfer
from rulecore.table.access import Role
from rulecore.table.cards import Done, Task
from rulecore.table.dealing import rule_card
from rulecore.table.events import (
    GAME_MASTER,
    MAX_NOTE,
    Amendment,
    Changes,
    Entry,
    Event,
    Request,
    Scene,
    Settings,
    story,
    written,
)
from rulecore.table.scenes import KINDS, new_scene
from rulecore.table.seat import Seat
from rulecore.table.state import State, still_there

MAX_STANDING = 8
_BAD = Parameter("BAD", int, bad_penalty())


def house_rules() -> dict[str, str]:
    """The label of every switch in the book, by its name."""
    rulings = (ruling for rule in all_rules() for ruling in rule.all_rulings)
    return {ruling.switch.name: ruling.switch.label for ruling in rulings if ruling.switch}


class GameMasterSeat(Seat):
    role = Role.GAME_MASTER

    # Rolls and the log

    def ask(self, tap: str, task: Task, *, everyone: bool = False) -> None:
        """Send a rule to the task's character, or to all whose sheets can fill it."""

        def decide(state: State) -> Done:
            requests: dict[str, Request | None] = {}
            refusal = InputError("Choose a character to ask.")
            for key in (each for each in state.characters if everyone or each == task.character):
                card = rule_card(state, self.role, replace(task, character=key))
                try:
                    card.inputs()
                except InputError as error:
                    refusal = error
                    continue
                requests[token_hex(4)] = Request(
                    character=key,
                    rule=card.rule.id,
                    title=card.title,
                    inputs=card.given,
                    secret=card.secret,
                    standing=task.standing,
                )
            if not requests:
                raise refusal
            return Done(f"Ask for {find_rule(task.rule).title}", Changes(requests=requests))

        self._act(tap, decide)

    def withdraw(self, tap: str, request: str) -> None:
        def decide(state: State) -> Done:
            still_there(state.requests, request, "request")
            return Done("Withdraw a request", Changes(requests={request: None}))

        self._act(tap, decide)

    def note(self, tap: str, text: str, *, secret: bool = False) -> None:
        entry = Entry(who=GAME_MASTER, says=written(text, "A note", MAX_NOTE), secret=secret)
        self._act(tap, lambda _state: Done("A note", entries=[entry]))

    def correct(self, tap: str, event: int, entry: int, text: str) -> None:
        correction = written(text, "A correction", MAX_NOTE)
        self._amend(tap, "A correction", Amendment(event=event, entry=entry, correction=correction))

    def reveal(self, tap: str, event: int, entry: int, what: Literal["entry", "numbers"]) -> None:
        self._amend(tap, "A reveal", Amendment(event=event, entry=entry, reveals=what))

    def step(self, tap: str, kind: Literal["undo", "redo"], number: int) -> None:
        """Undo or redo the event with this number, but never one that slipped in after it."""
        log = self._log()

        def decide(_state: State) -> Event:
            steps = log.history.done if kind == "undo" else log.history.undone
            if not steps or steps[-1].number != number:
                raise InputError(f"Something else has just happened. Look again, then {kind}.")
            return Event(id=tap, kind=kind, story=story(kind))

        log.append(tap, decide)

    def _amend(self, tap: str, summary: str, amendment: Amendment) -> None:
        log = self._log()

        def decide(_state: State) -> Event:
            stands = any(step.number == amendment.event for step in log.history.done)
            if not stands or amendment.entry not in range(len(log.story(amendment.event).entries)):
                raise InputError("That entry is no longer in the log.")
            return Event(id=tap, story=story(summary, amendment=amendment))

        log.append(tap, decide)

    # What is set once

    def set_bad(self, tap: str, typed: str) -> None:
        self._set(tap, "Change BAD", lambda _: {"bad": _BAD.read(typed)})

    def add_modifiers(self, tap: str, typed: str) -> None:
        """A modifier replaces any that has its name."""
        added = parse_modifiers(written(typed, "A modifier", MAX_NOTE // 10))

        def change(settings: Settings) -> dict[str, object]:
            standing = (*parse_modifiers(", ".join(settings.modifiers)), *added)
            by_name = {each.name.casefold(): str(each) for each in standing}
            if len(by_name) > MAX_STANDING:
                raise InputError(f"{MAX_STANDING} modifiers may stand at once. Remove one first.")
            return {"modifiers": tuple(by_name.values())}

        self._set(tap, "Add a modifier", change)

    def remove_modifier(self, tap: str, modifier: str) -> None:
        self._set(
            tap, f"Remove {modifier}", lambda s: {"modifiers": _without(s.modifiers, modifier)}
        )

    def set_house_rules(self, tap: str, names: Iterable[str]) -> None:
        house, known = tuple(names), house_rules()
        for name in set(house) - known.keys():
            raise unknown("house rule", name, known)
        self._set(tap, "Change the house rules", lambda _: {"house": house})

    def swap_favourite(self, tap: str, rule_id: str) -> None:
        rule = find_rule(rule_id).id

        def change(settings: Settings) -> dict[str, object]:
            others = _without(settings.favourites, rule)
            return {"favourites": others if rule in settings.favourites else (*others, rule)}

        self._set(tap, "Change the favourites", change)

    def _set(self, tap: str, summary: str, change: Callable[[Settings], dict[str, object]]) -> None:
        def decide(state: State) -> Done:
            settings = state.settings.model_copy(update=change(state.settings))
            return Done(summary, Changes(settings=settings))

        self._act(tap, decide)

    # The party and the scenes

    def remove_character(self, tap: str, key: str) -> None:
        def decide(state: State) -> Done:
            name = still_there(state.characters, key, "character").name
            theirs = {k: None for k, request in state.requests.items() if request.character == key}
            return Done(f"Remove {name}", Changes(characters={key: None}, requests=dict(theirs)))

        self._act(tap, decide)

    def add_scene(self, tap: str, kind: str, *, start: bool = False) -> str:
        """Prepare a scene out of the players' sight, or `start` it at once. Returns its key."""
        if kind not in KINDS:
            raise unknown("kind of scene", kind, KINDS)
        key = token_hex(4)

        def decide(state: State) -> Done:
            scene = new_scene(kind, KINDS[kind].title, state)
            settings = state.settings.model_copy(update={"scene": key}) if start else None
            return Done(f"Add {scene.title}", Changes(scenes={key: scene}, settings=settings))

        self._act(tap, decide)
        return key

    def play_scene(self, tap: str, key: str) -> None:
        """Show a scene to the players. An empty key puts the present one away, as it stands."""

        def decide(state: State) -> Done:
            title = still_there(state.scenes, key, "scene").title if key else ""
            changes = Changes(settings=state.settings.model_copy(update={"scene": key}))
            return Done(f"Start {title}" if key else "Put a scene away", changes)

        self._act(tap, decide)

    def rename_scene(self, tap: str, key: str, title: str) -> None:
        self._change_scene(tap, key, "Rename", lambda _: {"title": written(title)})

    def open_numbers(self, tap: str, key: str, known: bool) -> None:
        summary = "Open the numbers of" if known else "Hide the numbers of"
        self._change_scene(tap, key, summary, lambda _: {"open_numbers": known})

    def remove_piece(self, tap: str, key: str, piece: str) -> None:
        def change(scene: Scene) -> dict[str, object]:
            still_there(scene.pieces, piece, "piece")
            return {"pieces": {k: each for k, each in scene.pieces.items() if k != piece}}

        self._change_scene(tap, key, "Remove a piece from", change)

    def remove_scene(self, tap: str, key: str) -> None:
        self._change_scene(tap, key, "Delete", None)

    def _change_scene(
        self, tap: str, key: str, verb: str, change: Callable[[Scene], dict[str, object]] | None
    ) -> None:
        def decide(state: State) -> Done:
            scene = still_there(state.scenes, key, "scene")
            changed = scene.model_copy(update=change(scene)) if change else None
            return Done(f"{verb} {scene.title}", Changes(scenes={key: changed}))

        self._act(tap, decide)

    # Tables and keys. These work even while the table in play is damaged.

    def tables(self) -> dict[str, str]:
        self._check_key()
        return self._shelf.names()

    def play_table(self, key: str) -> None:
        self._check_key()
        self._shelf.play(key)

    def new_table(self, name: str) -> None:
        self._check_key()
        self._shelf.play(self._shelf.add(written(name)))

    def rename_table(self, key: str, name: str) -> None:
        self._check_key()
        self._shelf.rename(key, written(name))

    def remove_table(self, key: str) -> None:
        self._check_key()
        self._shelf.discard(key)

    def import_table(self, content: bytes) -> None:
        """An import is always a new table, so that it can overwrite nothing."""
        self._check_key()
        archive = transfer.from_json(content)
        self._shelf.play(self._shelf.add(archive.name, archive.events))

    def export_table(self) -> bytes:
        log = self._log()
        return transfer.to_json(log.name, log.events())

    def join_url(self, origin: str) -> str:
        self._check_key()
        return self._access.join_url(origin)

    def renew_join_link(self) -> None:
        self._check_key()
        self._access.renew_join_key()


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(each for each in items if each != item)
