"""A scene while one move is made in it, and how moves are declared."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from random import Random
from typing import Any, Generic, TypeVar

from rulecore.catalog import find_rule
from rulecore.dice import RandomDice
from rulecore.errors import InputError, unknown
from rulecore.rule import Modifier, Play, Tone
from rulecore.table.characters import Character, System, fill
from rulecore.table.events import GAME_MASTER, Entry, Line, Scene
from rulecore.table.plays import as_texts, entry_of, plain_inputs, table_inputs
from rulecore.table.scenes.pieces import Piece
from rulecore.table.state import State
from rulecore.text import slug

P = TypeVar("P", bound=Piece)
Inputs = Mapping[str, object]

MAX_PIECES = 60


@dataclass(frozen=True)
class Move(Generic[P]):
    """A button on every piece of one kind."""

    label: str
    on: type[P]
    _: KW_ONLY
    offered: Callable[[P], bool] = lambda _piece: True
    """For a players' move this must depend on nothing secret, or the button gives it away."""
    players: bool = True
    """Whether players may make it. On a piece with an owner, only the owner may."""

    @property
    def key(self) -> str:
        return slug(self.label)


@dataclass(frozen=True)
class Deed(Move[P]):
    """A move whose rolls, if it has any, the book makes."""

    then: Callable[["Stage", P], None]
    _: KW_ONLY
    asks: tuple[str, ...] = ()
    """Fields to ask for first. `then` gets the piece with the answers in them."""
    needs_character: bool = False


@dataclass(frozen=True)
class Roll(Move[P]):
    """A move that plays one of the book's rules. It asks for the inputs that are not `fixed`."""

    rule: str
    then: Callable[["Stage", P, Play], None]
    _: KW_ONLY
    fixed: Callable[["Stage", P], Inputs] = lambda _stage, _piece: {}
    suggested: Callable[["Stage", P], Inputs] = lambda _stage, _piece: {}
    presets: Callable[["Stage"], Mapping[str, Inputs]] = lambda _stage: {}
    penalties: Callable[["Stage"], Iterable[Modifier]] = lambda _stage: ()
    objection: Callable[[P, Mapping[str, Any]], str | None] = lambda _piece, _inputs: None
    """Why the scene does not allow these inputs, if it does not."""
    choices: Callable[[P], Mapping[str, Inputs]] = lambda _piece: {}
    """Ways to make the roll, to show side by side."""
    standing: bool = True
    """Whether the table's standing modifiers apply, as they do to all but reactions."""


@dataclass(frozen=True)
class SceneKind:
    key: str
    title: str
    blurb: str
    system: System | None
    """The game of the characters who act in it, if it has characters."""
    pieces: tuple[type[Piece], ...]
    """In the order that they are shown."""
    moves: tuple[Move[Any], ...]
    opening: Callable[["Stage"], Iterable[Piece]]
    """The pieces that a new scene starts with."""


class Stage:
    """Moves change its pieces and add to its entries. Nothing is stored until the move is over."""

    def __init__(
        self,
        kind: SceneKind,
        scene: Scene,
        state: State,
        character: str = "",
        random: Random | None = None,
    ) -> None:
        self.kind, self.state = kind, state
        self.actor = character
        """The key of the character who makes the move, or empty for the game master."""
        self.entries: list[Entry] = []
        self.dice = RandomDice(random, frozenset(state.settings.house))
        self.pieces = {
            key: self.piece_type(each.kind).read(key, each.values)
            for key, each in scene.pieces.items()
        }
        self._scene = scene

    @property
    def scene(self) -> Scene:
        pieces = {key: piece.stored() for key, piece in self.pieces.items()}
        return self._scene.model_copy(update={"pieces": pieces})

    @property
    def who(self) -> str:
        return self.name_of(self.actor) or GAME_MASTER

    def name_of(self, character: str) -> str:
        known = self.state.characters
        return known[character].name if character in known else ""

    def party(self, system: System) -> dict[str, Character]:
        return {key: each for key, each in self.state.characters.items() if each.system == system}

    def piece_type(self, kind: str) -> type[Piece]:
        types = {each.kind: each for each in self.kind.pieces}
        if kind not in types:
            raise unknown("kind of piece", kind, types)
        return types[kind]

    def all(self, piece_type: type[P]) -> list[P]:
        return [piece for piece in self.pieces.values() if isinstance(piece, piece_type)]

    def find(self, piece_type: type[P], key: str) -> P | None:
        """The piece with this key, unless the game master has removed it."""
        return next((piece for piece in self.all(piece_type) if piece.key == key), None)

    def put(self, piece: P, **changes: Any) -> P:
        """Add a piece, or change it. It is read back now, so that nothing unreadable is stored."""
        if piece.key not in self.pieces and len(self.pieces) >= MAX_PIECES:
            raise InputError(f"A scene holds {MAX_PIECES} pieces at most. Remove one first.")
        changed = piece.read(piece.key, replace(piece, **changes).stored().values)
        self.pieces[piece.key] = changed
        return changed

    def remove(self, piece: Piece) -> None:
        self.pieces.pop(piece.key, None)

    def say(self, who: str, says: str, tone: Tone | None = None, *, secret: bool = False) -> None:
        """Log a consequence, with any working that `self.dice` has gathered for it."""
        working = tuple(Line(text=note.text, hidden=note.rival) for note in self.dice.working)
        self.dice.working.clear()
        self.entries.append(Entry(who=who, says=says, tone=tone, secret=secret, working=working))

    def retell(self, says: str, tone: Tone | None = None, *, withhold: str | None = None) -> None:
        """Reword the last entry, where its rule's own words would mislead or give a secret away.

        Lines of working that contain `withhold` are kept from the players.
        """
        entry = self.entries.pop()
        working = tuple(
            Line(text=line.text, hidden=True) if withhold and withhold in line.text else line
            for line in entry.working
        )
        self.entries.append(
            entry.model_copy(update={"says": says, "tone": tone, "working": working})
        )

    def from_sheet(self, character: str, rule_id: str, **inputs: object) -> dict[str, int | None]:
        """What a character brings to a rule. None stands for a skill that they cannot try."""
        if character not in self.state.characters:
            return {}
        rule = find_rule(rule_id)
        read = rule.read(plain_inputs(rule) | as_texts(inputs), skip_unused=True)
        filled = fill(self.state.characters[character], rule, read)
        return {name: each.value for name, each in filled.items()}

    def roll(
        self,
        rule_id: str,
        who: str,
        inputs: Inputs,
        *,
        standing: bool = False,
        secret: bool = False,
    ) -> Play:
        """Have the book roll a rule, and log it."""
        rule, settings = find_rule(rule_id), self.state.settings
        extras = settings.modifiers if standing else ()
        read = table_inputs(rule, plain_inputs(rule) | as_texts(inputs), settings, *extras)
        play = rule.roll(as_texts(read), self.dice.random)
        self.log(play, who, secret=secret)
        return play

    def log(self, play: Play, who: str, *, secret: bool, title: str = "") -> None:
        title, known = title or play.rule.title, self._scene.open_numbers
        self.entries.append(entry_of(play, who, title, secret=secret, open_numbers=known))
