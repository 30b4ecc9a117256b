"""Small pieces of HTML that many views share. htpy escapes all text that it is given."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from htpy import (
    Element,
    Node,
    button,
    details,
    div,
    fragment,
    li,
    ol,
    p,
    summary,
    table,
    tbody,
    td,
    th,
    thead,
    tr,
)
from markupsafe import Markup

from rulecore.dice import Note
from rulecore.rule import Tone
from rulecore.text import capitalised


def kept(view: Callable[..., Node]) -> Callable[..., Markup]:
    """Keep a view's HTML for its latest arguments, where most of a redraw is as it was."""
    return lru_cache(maxsize=512)(lambda *args: Markup(fragment[view(*args)]))


def tone_class(tone: Tone) -> str:
    """The class that sets the CSS variable `--tone` to this tone's colour."""
    return f"tone-{tone.name.lower()}"


def action_button(
    action: str,
    style: str = "",
    attributes: Mapping[str, str | bool] | None = None,
    /,
    *,
    repeat: bool = False,
    **fields: object,
) -> Element:
    """A button that calls its panel's `do_<action>` with these fields, as text.

    `style` is a class: `primary` or `quiet`. A second tap within half a second is ignored unless
    the button is meant to `repeat`.
    """
    return button(
        {**(attributes or {})},
        type="button",
        class_=["rc-button", style],
        data_action=action,
        data_fields=json.dumps({name: str(value) for name, value in fields.items()}),
        data_repeat=repeat,
    )


def fold(title: Node, *content: Node, name: str | None = None) -> Element:
    """A section that the reader opens. It stays as they left it when its panel is redrawn."""
    return details(".rc-fold", id=name)[summary[title], content]


def working_list(notes: Iterable[Note | str]) -> Element:
    return ol(".rc-working")[(li[each if isinstance(each, str) else each.text] for each in notes)]


def problem(message: str | None) -> Node:
    """Something that the user must put right."""
    return p(".rc-problem", role="alert")[message] if message else None


def field_label(name: str) -> str:
    """The name of a value or an outcome, as a heading."""
    return capitalised(name.replace("_", " "))


def data_table(headings: Iterable[Node], rows: Iterable[Iterable[Node]]) -> Element:
    """A table whose first cell heads each row. On a phone it scrolls by itself."""
    return div(".rc-scroll", tabindex=0)[
        table[
            thead[tr[(th(scope="col")[heading] for heading in headings)]],
            tbody[
                (tr[th(scope="row")[first], (td[cell] for cell in rest)] for first, *rest in rows)
            ],
        ]
    ]
