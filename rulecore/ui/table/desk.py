"""The HTML of the game master's screen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import segno
from htpy import (
    Node,
    a,
    b,
    button,
    details,
    div,
    form,
    h2,
    img,
    input,
    label,
    li,
    optgroup,
    option,
    p,
    select,
    small,
    span,
    summary,
    ul,
)

from rulecore.catalog import all_rules
from rulecore.rule import Rule
from rulecore.table.characters import GAME_NAMES
from rulecore.table.game_master import house_rules
from rulecore.table.journal import Item
from rulecore.table.scenes import KINDS
from rulecore.table.transfer import MAX_IMPORT_BYTES
from rulecore.table.view import SceneView, Undoable, View
from rulecore.text import capitalised, figure
from rulecore.ui.markup import action_button, fold, kept
from rulecore.ui.table import parts
from rulecore.ui.table.parts import block, line_form, switch

_HEADINGS = {"gurps": "GURPS", "plan": "Planners"}


def standing(view: View) -> Node:
    """What applies to every roll, and so is always in sight."""
    lower, higher = (
        action_button(
            "bad", "", {"aria-label": name, "disabled": view.bad == end}, repeat=True, by=by
        )[sign]
        for by, name, sign, end in ((-1, "Worsen BAD", "−", -10), (1, "Ease BAD", "+", 0))
    )
    return div("#rc-table-standing.rc-table-chips")[
        div(".rc-table-bad")[lower, b[f"BAD {figure(view.bad)}"], higher],
        (
            action_button("remove_modifier", "", {"aria-label": f"Remove {each}"}, text=each)[
                each, " ✕"
            ]
            for each in view.modifiers
        ),
        line_form("add_modifier", "Standing modifier: darkness −3", "Add"),
        div(".rc-table-steps")[_step("undo", view.undo), _step("redo", view.redo)],
    ]


def _step(kind: str, step: Undoable | None) -> Node:
    if step is None:
        return action_button(kind, "", {"disabled": True})[capitalised(kind)]
    return action_button(kind, number=step.number)[capitalised(kind), small[step.summary]]


def rules(view: View, query: str, found: list[Rule]) -> Node:
    by_id = {rule.id: rule for rule in all_rules()}
    listed = found if query else [by_id[each] for each in view.favourites if each in by_id]
    return block(
        "rules",
        "Roll",
        line_form("search", "Find a rule", "Find", value=query),
        query and not found and p(".rc-muted")["No rule has a word like that."],
        div(".rc-table-choices")[(action_button("rule", rule=r.id)[r.title] for r in listed)],
        query and action_button("search", "quiet")["Back to the favourites"],
        _every_rule(),
        (
            div(".rc-table-line")[
                action_button("request", key=each.key)[
                    each.title, small[f"Waiting for {each.who}"]
                ],
                action_button("withdraw", "quiet", key=each.key)["Withdraw"],
            ]
            for each in view.requests
        ),
    )


@kept
def _every_rule() -> Node:
    games = groupby(all_rules(), key=lambda rule: rule.id.partition(".")[0])
    groups = [
        optgroup(label=_HEADINGS.get(game, capitalised(game)))[
            [option(value=rule.id)[rule.title] for rule in of_game]
        ]
        for game, of_game in games
    ]
    return form(data_action="rule", data_submit_on_change=True)[
        select(name="rule", aria_label="Any rule")[
            option(value="")["Any rule in the book…"], groups
        ]
    ]


def scenes(view: View, *, choosing: bool = False) -> Node:
    shown = view.scene.key if view.scene else None
    tabs = (
        switch(
            "show_scene",
            [title, key == view.scene_in_play and small["in play"]],
            key == shown,
            key=key,
        )
        for key, title in view.scenes
    )
    kinds = div(".rc-table-kinds")[
        (
            div(".rc-table-line", data_kind=kind.key)[
                action_button("add_scene", kind=kind.key, start=1)[kind.title, small[kind.blurb]],
                action_button("add_scene", "quiet", kind=kind.key)["Prepare"],
            ]
            for kind in KINDS.values()
        )
    ]
    return block(
        "scene",
        None,
        div(".rc-table-chips")[tabs, view.scene and switch("choose_scene", "+ Scene", choosing)],
        (choosing or not view.scene) and [h2["Start a scene"], kinds],
        view.scene and _scene(view.scene, view.house),
    )


def _scene(scene: SceneView, house: tuple[str, ...]) -> Iterator[Node]:
    key = scene.key
    yield div(".rc-table-title")[
        h2[scene.title, not scene.in_play and small[" · the players cannot see it yet"]],
        action_button("play_scene", "quiet", key="")["Put away"]
        if scene.in_play
        else action_button("play_scene", "primary", key=key)["Start"],
    ]
    yield parts.pieces(scene, house, editable=True)
    yield div(".rc-table-chips")[
        any(piece.look.numbers for piece in scene.pieces)
        and switch(
            "open_numbers",
            "Players know the opposition's numbers",
            scene.open_numbers,
            key=key,
            known=int(not scene.open_numbers),
        ),
        (
            action_button("move", "quiet", scene=key, add=kind)[f"+ {kind}"]
            for kind in scene.addable
        ),
    ]
    yield fold(
        "Rename or delete",
        line_form("rename_scene", "The scene's name", "Rename", value=scene.title, key=key),
        action_button("remove_scene", "quiet", key=key)["Delete this scene"],
        name=f"rc-table-rename-{key}",
    )


def party(view: View, editing: str) -> Node:
    members = (
        li[
            switch(
                "edit_character",
                [each.name, small[GAME_NAMES[each.system]]],
                key == editing,
                key=key,
            )
        ]
        for key, each in view.characters.items()
    )
    editor = editing in view.characters and [
        parts.character_form(editing, view.characters[editing]),
        action_button("remove_character", "quiet", key=editing)["Remove from the party"],
    ]
    return block("party", "Party", ul(".rc-table-choices")[members], editor, parts.new_character())


def log(view: View, correcting: str) -> Node:
    note = line_form(
        "note",
        "A note for the log",
        "Say",
        button(".rc-button", name="secret", value="1")["Secret"],
    )
    tools = {item: _tools(item, correcting) for item in view.items}
    return block("log", "Log", note, parts.log_list(view, tools))


@kept
def _tools(item: Item, correcting: str) -> Node:
    place = ".".join(map(str, item.place or ()))
    if place == correcting:
        return line_form("correct", "What really happened", "Save", value=item.says, place=place)
    return div(".rc-row")[
        item.secret and action_button("reveal", "quiet", place=place)["Reveal"],
        item.numbers_hidden
        and not item.secret
        and action_button("reveal", "quiet", place=place, numbers=1)["Show the hidden numbers"],
        action_button("start_correction", "quiet", place=place)["Correct"],
    ]


def invitation(join_url: str | None, *, urgent: bool) -> Node:
    """`urgent` opens it, for a table that nobody has joined."""
    if join_url is None:
        content: Node = p[
            "Phones can join once you start with “rulecore serve --lan”. On this computer, ",
            a(href="/play/player", target="_blank")["open a player's screen"],
            ".",
        ]
    else:
        content = [
            img(".rc-table-code", src=_qr_code(join_url), alt="The QR code for joining"),
            div(".rc-row")[
                button(".rc-button", type="button", data_copy=join_url)["Copy the link"],
                action_button("renew")["Renew the link"],
            ],
            p(".rc-muted")["Renewing shuts out every player until they scan the new code."],
        ]
    return details("#rc-table-invite.rc-fold", open=urgent)[summary["Invite players"], content]


@lru_cache(maxsize=1)
def _qr_code(url: str) -> str:
    code: str = segno.make(url, error="L").svg_data_uri(light="white", omitsize=True)
    return code


@kept
def house(switched_on: tuple[str, ...]) -> Node:
    boxes = (
        label(".rc-table-box")[
            input(type="checkbox", name="on", value=name, checked=name in switched_on),
            span[capitalised(text)],
        ]
        for name, text in house_rules().items()
    )
    return fold(
        f"House rules ({len(switched_on)} on)" if switched_on else "House rules",
        form(data_action="house", data_submit_on_change=True)[boxes],
        name="rc-table-house",
    )


def tables(names: dict[str, str], in_play: str | None) -> Node:
    return [
        div(".rc-table-choices")[
            (switch("play_table", name, key == in_play, key=key) for key, name in names.items())
        ],
        line_form("new_table", "A new table's name", "Create"),
        in_play and action_button("export_table")["Export this table"],
        parts.file_form("import_table", "Import an exported table", MAX_IMPORT_BYTES),
        in_play and _table_upkeep(names, in_play),
    ]


def _table_upkeep(names: dict[str, str], in_play: str) -> Node:
    others = {key: name for key, name in names.items() if key != in_play}
    return fold(
        "Rename or delete a table",
        line_form("rename_table", "This table's name", "Rename", value=names[in_play], key=in_play),
        (action_button("remove_table", "quiet", key=k)[f"Delete {v}"] for k, v in others.items()),
        bool(others) and p(".rc-muted")["A deleted table's file stays in the data folder."],
        name=f"rc-table-upkeep-{in_play}",
    )
