"""The one custom widget: HTML that Python draws, and whose buttons and forms call Python."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import anywidget
from htpy import Node, fragment
from traitlets import Unicode

from rulecore.errors import InputError
from rulecore.ui import assets
from rulecore.ui.widgets import shared_layout


@dataclass(frozen=True)
class Visit:
    """What a page knows and its kernel does not, since kernels start before their visitors."""

    query: Mapping[str, str] = field(default_factory=dict)
    stored: Mapping[str, str] = field(default_factory=dict)
    """What `Panel.remember` has kept in this browser."""
    origin: str = ""

    def recall(self, key: str) -> dict[str, str]:
        """A stored JSON object. It is only a convenience, so a damaged one counts as empty."""
        try:
            return _texts(json.loads(self.stored.get(key, "{}")))
        except (ValueError, AttributeError):
            return {}


@dataclass(frozen=True)
class Action:
    """A tap on a button, or a submitted form. All of it comes from the browser, unchecked."""

    fields: Mapping[str, str] = field(default_factory=dict)
    id: str = ""
    """Unique to this tap."""
    file: bytes = b""
    """The content of the form's file input."""


class Panel(anywidget.AnyWidget):
    """Subclasses write `view`, and a `do_<name>(action)` for each `data-action="name"` in it.

    The panel is redrawn after `opened` and after each action. The browser patches the page in
    place, so focus, half-typed text and open folds survive. An `InputError` from an action is kept
    in `error` for the view to show, and the form keeps its text; after success a form is reset.

    Other attributes that the browser acts on:

    - `data-submit-on-change` on a form submits it whenever one of its fields changes.
    - `data-append="word"` on a button adds the word to its form's text box.
    - `data-copy="?query"` on a button copies that link, relative to the page.
    - `data-focus` on a newly drawn element gives it the keyboard.
    - `data-limit="bytes"` on a file input sends no more than one byte past that size.
    """

    _esm = assets.LOADER
    html = Unicode().tag(sync=True)

    def __init__(self, content: Node = None, **traits: Any) -> None:
        super().__init__(layout=shared_layout(), html=str(fragment[content]), **traits)
        self.error: str | None = None
        self.on_msg(self._receive)

    def view(self) -> Node:
        """What to show now. A panel that is only ever given content returns None."""
        return None

    def opened(self, visit: Visit) -> None:
        """Called when a page shows the panel."""

    def show(self, content: Node) -> None:
        self.html = str(fragment[content])

    def redraw(self) -> None:
        if (content := self.view()) is not None:
            self.show(content)

    def act(self, name: str, action: Action) -> None:
        """Carry out an action as if the page had sent it."""
        self.error = None
        try:
            getattr(self, f"do_{name}")(action)
        except InputError as error:
            self.error = str(error)
        self.redraw()

    def remember(self, key: str, value: str | None) -> None:
        """Keep a value in this browser, for `Visit.stored`. None forgets it."""
        self.send({"type": "remember", "key": key, "value": value})

    def download(self, filename: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send({"type": "download", "filename": filename}, [content])

    def _receive(self, _widget: object, message: Any, buffers: Sequence[memoryview]) -> None:
        """The page waits for a reply, so it gets one even if the work fails."""
        ok = False
        try:
            self._handle(message, buffers)
            ok = self.error is None
        finally:
            self.send({"type": "done", "id": message.get("id"), "ok": ok})

    def _handle(self, message: Any, buffers: Sequence[memoryview]) -> None:
        match message:
            case {"type": "script"}:
                self.send({"type": "script"}, [assets.script_with_styles().encode()])
            case {"type": "open", "query": dict(query), "stored": dict(kept), "origin": str(at)}:
                self.opened(Visit(_texts(query), _texts(kept), at))
                self.redraw()
            case {"type": "act", "name": str(name), "fields": dict(fields), "id": str(tap)}:
                self.act(name, Action(_texts(fields), tap, b"".join(buffers)))


def _texts(values: Mapping[str, Any]) -> dict[str, str]:
    return {name: v if isinstance(v, str) else json.dumps(v) for name, v in values.items()}
