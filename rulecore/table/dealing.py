"""Turns a task into its card, if the role may have it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rulecore.catalog import find_rule
from rulecore.errors import InputError
from rulecore.rule import Parameter, Play
from rulecore.table.access import NotAllowedError, Role
from rulecore.table.cards import Card, Done, Preview, Task
from rulecore.table.events import Changes
from rulecore.table.lookups import chosen_entries, lookups
from rulecore.table.plays import as_texts, plain_inputs
from rulecore.table.questions import Pick, Questions
from rulecore.table.rolling import RollCard
from rulecore.table.scenes import stage_of
from rulecore.table.scenes.pieces import Piece
from rulecore.table.scenes.stage import Deed, Move, Roll, Stage
from rulecore.table.state import State, still_there
from rulecore.text import capitalised

_GONE = "That can no longer be done: the table has moved on."


def deal(state: State, role: Role, task: Task) -> Card:
    if role is Role.PLAYER:
        still_there(state.characters, task.character, "character")
        task = replace(task, secret=None, standing=True)
    if task.request:
        return _requested(state, role, task)
    if task.scene:
        return _in_scene(state, role, task)
    return rule_card(state, role, task)


def rule_card(state: State, role: Role, task: Task) -> RollCard:
    if role is not Role.GAME_MASTER:
        raise NotAllowedError("Only the game master chooses a rule to roll.")
    rule = find_rule(task.rule)
    picks = lookups(rule, state.characters.values())
    entries = ", ".join(map(capitalised, chosen_entries(picks, task.typed).values()))
    return RollCard(
        state=state,
        role=role,
        task=task,
        rule=rule,
        title=f"{rule.title}: {entries}" if entries else rule.title,
        lookups=picks,
        start=as_texts(rule.starting_inputs()),
        secret=rule.secret if task.secret is None else task.secret,
        standing=state.settings.modifiers,
        presets={name: as_texts(inputs) for name, inputs in rule.presets.items()},
    )


def moves_on(stage: Stage, piece: Piece, role: Role) -> list[Move[Any]]:
    """The moves that are open to this role, and to the stage's actor if it is a player."""
    players_may = piece.owner in ("", stage.actor) and not piece.look(stage).concealed
    return [
        move
        for move in stage.kind.moves
        if isinstance(piece, move.on)
        and move.offered(piece)
        and (role is Role.GAME_MASTER or (move.players and players_may))
    ]


def _requested(state: State, role: Role, task: Task) -> Card:
    request = state.requests.get(task.request)
    if request is None or (role is Role.PLAYER and request.character != task.character):
        raise InputError(_GONE)
    rule = find_rule(request.rule)
    inputs = plain_inputs(rule) | request.inputs
    return RollCard(
        state=state,
        role=role,
        task=replace(task, character=request.character),
        rule=rule,
        title=request.title,
        start=inputs,
        fixed=inputs,
        secret=request.secret if task.secret is None else task.secret,
        standing=state.settings.modifiers if request.standing else (),
        picks_character=False,
    )


def _in_scene(state: State, role: Role, task: Task) -> Card:
    # To a player, a piece that is hidden must be no different from one that is not there.
    if role is Role.PLAYER and not (task.move and task.scene == state.settings.scene):
        raise InputError(_GONE)
    stage = stage_of(still_there(state.scenes, task.scene, "scene"), state, task.character)
    piece = stage.piece_type(task.add)() if task.add else stage.pieces.get(task.piece)
    if piece is None:
        raise InputError(_GONE)
    if not task.move:
        fields = tuple(name for name, each in piece.parameters().items() if each.spec.label)
        edit = Deed("Add" if task.add else "Edit", type(piece), _put, asks=fields)
        return DeedCard(stage, role, task, piece, edit)
    move = next((each for each in moves_on(stage, piece, role) if each.key == task.move), None)
    if task.add or not isinstance(move, Deed | Roll):
        raise InputError(_GONE)
    if piece.owner:
        stage.actor = piece.owner
        task = replace(task, character=piece.owner)
    if isinstance(move, Deed):
        return DeedCard(stage, role, task, piece, move)
    rule = find_rule(move.rule)
    return MoveCard(
        state=state,
        role=role,
        task=task,
        rule=rule,
        title=f"{move.label}: {piece.name}",
        start=plain_inputs(rule) | as_texts(move.suggested(stage, piece)),
        fixed=as_texts(move.fixed(stage, piece)),
        secret=rule.secret if task.secret is None else task.secret,
        standing=state.settings.modifiers if move.standing else (),
        penalties=tuple(map(str, move.penalties(stage))),
        open_numbers=stage.scene.open_numbers,
        presets={name: as_texts(inputs) for name, inputs in move.presets(stage).items()},
        choices={name: as_texts(inputs) for name, inputs in move.choices(piece).items()},
        picks_character=not piece.owner,
        stage=stage,
        piece=piece,
        move=move,
    )


def _put(stage: Stage, piece: Piece) -> None:
    stage.put(piece)


def _done(stage: Stage, key: str, summary: str) -> Done:
    """What happens in a scene that is only being prepared stays secret."""
    entries = stage.entries
    if key != stage.state.settings.scene:
        entries = [entry.model_copy(update={"secret": True}) for entry in entries]
    return Done(summary, Changes(scenes={key: stage.scene}), entries)


@dataclass(frozen=True, kw_only=True)
class MoveCard(RollCard):
    stage: Stage
    piece: Piece
    move: Roll[Any]

    def objection(self, inputs: Mapping[str, Any]) -> str | None:
        return self.move.objection(self.piece, inputs)

    def consequences(self, play: Play, random: Random) -> Done:
        self.stage.dice.random = random
        self.stage.log(play, self.who, secret=self.secret, title=self.title)
        self.move.then(self.stage, self.piece, play)
        return _done(self.stage, self.task.scene, self.title)


@dataclass(frozen=True)
class DeedCard(Card):
    stage: Stage
    role: Role
    task: Task
    piece: Piece
    deed: Deed[Any]

    @property
    def _title(self) -> str:
        return f"{self.deed.label}: {self.piece.name}"

    def preview(self) -> Preview:
        stored = self.piece.stored().values
        links = {name: "" for name in self.piece.links if stored[name] not in self.stage.pieces}
        values = stored | links | self.task.typed
        preview = Preview(
            self._title,
            Questions(asked=tuple(map(self._question, self.deed.asks))),
            {name: values[name] for name in self.deed.asks},
            self.task.character,
            self.deed.needs_character and self.role is Role.GAME_MASTER,
        )
        try:
            self._answered()
        except InputError as error:
            return preview._replace(problem=str(error), wrong=error.name)
        return preview

    def carry_out(self, random: Random, entered: Sequence[str] | None) -> Done:
        self.stage.dice.random = random
        self.deed.then(self.stage, self._answered())
        return _done(self.stage, self.task.scene, self._title)

    def _answered(self) -> Piece:
        if self.deed.needs_character and not self.stage.name_of(self.stage.actor):
            raise InputError("Choose who does it.")
        typed = {name: text for name, text in self.task.typed.items() if name in self.deed.asks}
        return replace(self.piece, **{n: self._question(n).read(text) for n, text in typed.items()})

    def _question(self, name: str) -> Parameter:
        declared = self.piece.parameters()[name]
        if name not in self.piece.links:
            return declared
        linked = enumerate(self.stage.all(self.piece.links[name]), 1)
        others = {each.key: f"{number}. {each.name}" for number, each in linked}
        return Pick(name, str, declared.spec, "", labels={"": "None"} | others)
