"""What a role may see of a table. Screens are built from this and from cards, never from state."""

from itertools import islice
from typing import NamedTuple

from rulecore.table import journal
from rulecore.table.access import Role
from rulecore.table.characters import Character
from rulecore.table.dealing import moves_on
from rulecore.table.journal import Item
from rulecore.table.log import Log
from rulecore.table.scenes import stage_of
from rulecore.table.scenes.pieces import Look
from rulecore.table.state import State, Step


class PieceView(NamedTuple):
    key: str
    kind: str
    name: str
    look: Look
    moves: dict[str, str]
    """Each label, by its key."""


class SceneView(NamedTuple):
    key: str
    title: str
    pieces: tuple[PieceView, ...]
    in_play: bool
    open_numbers: bool
    addable: tuple[str, ...]
    cast: tuple[str, ...]
    """The characters of the scene's game."""


class RequestView(NamedTuple):
    key: str
    who: str
    title: str


class Undoable(NamedTuple):
    number: int
    summary: str


class View(NamedTuple):
    table: str
    characters: dict[str, Character]
    bad: int
    modifiers: tuple[str, ...]
    house: tuple[str, ...]
    requests: tuple[RequestView, ...]
    scene: SceneView | None
    items: tuple[Item, ...]
    has_earlier: bool
    # The rest are the game master's alone.
    scenes: tuple[tuple[str, str], ...] = ()
    scene_in_play: str = ""
    favourites: tuple[str, ...] = ()
    undo: Undoable | None = None
    redo: Undoable | None = None


def view_of(log: Log, role: Role, character: str = "", scene: str = "", items: int = 20) -> View:
    """`scene` lets the game master look at one that is being prepared."""
    state, settings = log.state, log.state.settings
    knows_all = role is Role.GAME_MASTER
    shown = scene if knows_all and scene in state.scenes else settings.scene
    latest = tuple(islice(journal.read(log, role), items + 1))
    view = View(
        log.name,
        dict(state.characters),
        settings.bad,
        settings.modifiers,
        settings.house,
        tuple(
            RequestView(key, state.characters[request.character].name, request.title)
            for key, request in state.requests.items()
            if request.character in state.characters
            and (knows_all or request.character == character)
        ),
        _scene(state, shown, role, character) if shown in state.scenes else None,
        latest[:items],
        has_earlier=len(latest) > items,
    )
    if not knows_all:
        return view
    return view._replace(
        scenes=tuple((key, each.title) for key, each in state.scenes.items()),
        scene_in_play=settings.scene,
        favourites=settings.favourites,
        undo=_last(log, log.history.done),
        redo=_last(log, log.history.undone),
    )


def _last(log: Log, steps: list[Step]) -> Undoable | None:
    return Undoable(steps[-1].number, log.story(steps[-1].number).summary) if steps else None


def _scene(state: State, key: str, role: Role, character: str) -> SceneView:
    scene = state.scenes[key]
    stage = stage_of(scene, state, character)
    may_act = role is Role.GAME_MASTER or character in state.characters
    pieces = []
    for piece in (piece for kind in stage.kind.pieces for piece in stage.all(kind)):
        look = piece.look(stage)
        if role is Role.PLAYER:
            if look.concealed:
                continue
            look = look._replace(secrets=(), numbers=look.numbers if scene.open_numbers else ())
        moves = {move.key: move.label for move in moves_on(stage, piece, role) if may_act}
        pieces.append(PieceView(piece.key, piece.kind, piece.name, look, moves))
    addable = tuple(kind.kind for kind in stage.kind.pieces if kind.addable)
    return SceneView(
        key,
        scene.title,
        tuple(pieces),
        key == state.settings.scene,
        scene.open_numbers,
        addable if role is Role.GAME_MASTER else (),
        tuple(stage.party(stage.kind.system) if stage.kind.system else ()),
    )
