"""The pieces of HTML that both screens show. They are given views, never a table's state."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any
from zlib import crc32

from htpy import (
    Node,
    article,
    b,
    button,
    div,
    form,
    h2,
    h3,
    input,
    label,
    li,
    ol,
    option,
    p,
    section,
    select,
    span,
    textarea,
    time,
    ul,
)
from markupsafe import Markup

from rulecore.table.characters import GAME_NAMES, MAX_FILE_BYTES, Character, as_typed
from rulecore.table.events import MAX_NOTE
from rulecore.table.journal import Item
from rulecore.table.view import PieceView, SceneView, View
from rulecore.ui.markup import action_button, fold, kept, tone_class, working_list
from rulecore.ui.pictures.epic_building import building_figure

_TYPING_HINT = "IQ 12, Per 13, EOD 14, Search 13, Traps 12, Combat Reflexes"


def switch(action: str, text: Node, on: bool, /, **fields: Any) -> Node:
    """A button that shows whether it is the one chosen, or whether it is on."""
    return action_button(action, "", {"aria-pressed": str(on).lower()}, **fields)[text]


def block(name: str, title: Node, *content: Node) -> Node:
    return section(f"#rc-table-{name}.rc-table-block")[title and h2[title], content]


def line_form(action: str, prompt: str, *buttons: Node, value: str = "", **fields: object) -> Node:
    """One text box, sent as `text`, and its buttons."""
    return form(".rc-table-line", data_action=action)[
        (input(type="hidden", name=name, value=str(each)) for name, each in fields.items()),
        input(
            type="text",
            name="text",
            value=value,
            aria_label=prompt,
            placeholder=prompt,
            maxlength=MAX_NOTE,
            autocomplete="off",
        ),
        (button(".rc-button")[each] if isinstance(each, str) else each for each in buttons),
    ]


def file_form(action: str, prompt: str, limit: int) -> Node:
    return form(data_action=action, data_submit_on_change=True)[
        label(".rc-field")[prompt, input(type="file", name="file", data_limit=limit)]
    ]


def character_form(key: str = "", character: Character | None = None) -> Node:
    name, system = (character.name, character.system) if character else ("", None)
    return form(f"#rc-table-character-{key}.rc-table-stack", data_action="save_character")[
        input(type="hidden", name="key", value=key),
        div(".rc-table-line")[
            label(".rc-field")["Name", input(name="name", value=name, autocomplete="off")],
            label(".rc-field")[
                "Game",
                select(name="system")[
                    (option(value=k, selected=k == system)[game] for k, game in GAME_NAMES.items())
                ],
            ],
        ],
        label(".rc-field")[
            "Attributes and skills",
            textarea(name="levels", rows=3, placeholder=_TYPING_HINT)[
                character and as_typed(character)
            ],
        ],
        button(".rc-button")["Save character" if character else "Add character"],
    ]


def new_character() -> Node:
    return fold(
        "New character",
        character_form(),
        file_form("import_character", "Or a file from GCS or Foundry", MAX_FILE_BYTES),
        name="rc-table-new-character",
    )


def pieces(scene: SceneView, house: tuple[str, ...], *, editable: bool = False) -> Node:
    """A row for each kind of piece."""
    return [
        div(".rc-table-pieces")[[_piece(scene, each, house, editable) for each in alike]]
        for _kind, alike in groupby(scene.pieces, key=lambda piece: piece.kind)
    ]


def _piece(scene: SceneView, piece: PieceView, house: tuple[str, ...], editable: bool) -> Node:
    look = piece.look
    mover = partial(action_button, scene=scene.key, piece=piece.key)
    classes = ["rc-table-piece", look.tone is not None and tone_class(look.tone)]
    numbers = "" if scene.open_numbers else "rc-table-secret"
    return article(id=f"rc-piece-{piece.key}", class_=classes, data_kind=piece.kind)[
        div(".rc-table-title")[
            h3[piece.name, look.concealed and _mark("hidden")],
            editable and mover("move", "quiet")["Edit"],
        ],
        look.building and building_figure(*look.building, frozenset(house)),
        look.headline and p(".rc-table-headline")[look.headline],
        ul[
            (li[fact] for fact in look.facts),
            (li(class_=numbers)[fact] for fact in look.numbers),
            (li(".rc-table-secret")[fact] for fact in look.secrets),
        ],
        div(".rc-table-moves")[
            (mover("move", move=key)[text] for key, text in piece.moves.items())
        ],
    ]


def log_list(view: View, tools: Mapping[Item, Markup] | None = None) -> Iterator[Node]:
    """The latest entries, newest first, with any `tools` inside each one's fold."""
    if not view.items:
        yield p(".rc-muted")["Nothing has been rolled yet."]
    yield ol(".rc-table-log")[
        (_item(item, name, (tools or {}).get(item)) for name, item in _named(view.items))
    ]
    yield div(".rc-row")[
        view.has_earlier and action_button("earlier", "quiet")["Earlier"],
        action_button("export_markdown", "quiet")["Save as Markdown"],
        action_button("export_csv", "quiet")["Save as CSV"],
    ]


def _named(items: tuple[Item, ...]) -> list[tuple[str, Item]]:
    """IDs that follow the entries down the list, so that an open fold stays with its own."""
    seen: Counter[int] = Counter()
    named = []
    for item in reversed(items):
        code = crc32(f"{item.at}{item.who}{item.title}".encode())
        seen[code] += 1
        named.append((f"rc-entry-{code:x}-{seen[code]}", item))
    return named[::-1]


@kept
def _item(item: Item, name: str, tools: Markup | None) -> Node:
    inside = [
        item.working and working_list(item.working),
        item.first_said and p(".rc-muted")[f"Before the correction: {item.first_said}"],
        tools,
    ]
    return li(id=name, class_=item.tone is not None and tone_class(item.tone))[
        _told(item), any(inside) and fold("Why" if item.working else "More", inside)
    ]


def _told(item: Item) -> Node:
    return [
        p(".rc-table-byline")[
            time[f"{item.at.astimezone():%H:%M}"],
            b[item.who],
            item.title and span[item.title],
            item.secret and _mark("secret"),
            item.corrected and _mark("corrected"),
        ],
        p(".rc-table-says")[item.says],
        (p[detail] for detail in item.details),
        item.dice and p(".rc-table-dice")["Rolled ", "; ".join(item.dice)],
    ]


def _mark(text: str) -> Node:
    return span(".rc-table-mark")[text]
