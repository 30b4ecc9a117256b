"""The things in a scene. A piece declares its fields as a rule declares its inputs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from inspect import Parameter as Signed
from secrets import token_hex
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, Self

from rulecore.epic.buildings import Building, Damage
from rulecore.rule import Input, Parameter, Tone
from rulecore.table.events import StoredPiece, Texts, written
from rulecore.table.plays import as_texts

if TYPE_CHECKING:
    from rulecore.table.scenes.stage import Stage

MAX_COUNT = 999_999

KEPT = Input("", -MAX_COUNT, MAX_COUNT, most=50)
"""Marks a field that only moves change. Having no label, it is left out of forms."""

Named = Annotated[str, Input("Name", parse=written)]
Key = Annotated[str, Input("", parse=str)]
Keys = Annotated[
    tuple[str, ...], Input("", parse=lambda text: tuple(text.replace(",", " ").split()))
]


def link(label: str) -> Input:
    """A field that holds another piece's key. `Piece.links` says of which kind."""
    return Input(label, parse=str)


class Look(NamedTuple):
    """How a piece is shown."""

    headline: str = ""
    facts: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    """The opposition's numbers, which players see only if the game master opens them."""
    secrets: tuple[str, ...] = ()
    """What players never see."""
    building: tuple[Building, Damage] | None = None
    """What to draw, if it is one."""
    tone: Tone | None = None
    concealed: bool = False
    """Whether players do not know that it is there."""


def shown(*facts: str | bool | int | tuple[()] | None) -> tuple[str, ...]:
    """The facts that apply, each written as `condition and "text"`."""
    return tuple(fact for fact in facts if fact and isinstance(fact, str))


@dataclass(frozen=True, kw_only=True)
class Piece:
    """Every field has a default, so that a release can add one and still read old scenes."""

    kind: ClassVar[str]
    """What it is called, in storage and on the screen."""
    addable: ClassVar[bool] = True
    links: ClassVar[Mapping[str, type["Piece"]]] = {}

    key: str = field(default_factory=lambda: token_hex(4))
    name: Named = ""

    def look(self, stage: "Stage") -> Look:
        return Look()

    @property
    def owner(self) -> str:
        """The key of the character whom this piece stands for, if any."""
        return ""

    @classmethod
    def read(cls, key: str, values: Texts) -> Self:
        """Raises `InputError` for a value that its field does not allow."""
        known = cls.parameters().items()
        return cls(key=key, **{name: p.read(values[name]) for name, p in known if name in values})

    def stored(self) -> StoredPiece:
        values = {name: getattr(self, name) for name in self.parameters()}
        return StoredPiece(kind=self.kind, values=as_texts(values))

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        declared = (
            Signed(each.name, Signed.KEYWORD_ONLY, default=each.default, annotation=each.type)
            for each in fields(cls)
            if each.name != "key"
        )
        return {each.name: Parameter.from_signature(each) for each in declared}
