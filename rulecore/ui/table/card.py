"""The card that slides over a screen for one roll or one edit: its odds, its form, its buttons."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from secrets import randbits, token_hex

from htpy import Node, b, div, h2, li, p, small, ul

from rulecore.dice import RollNeededError
from rulecore.errors import InputError
from rulecore.rule.inputs import as_text
from rulecore.table.cards import Preview, Task
from rulecore.table.characters import Character
from rulecore.table.events import GAME_MASTER, Texts
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.seat import Seat
from rulecore.ui.answers import answer_view
from rulecore.ui.entry import entry_form
from rulecore.ui.form import RuleForm, held
from rulecore.ui.markup import action_button, problem, working_list
from rulecore.ui.panel import Action, Panel
from rulecore.ui.table.parts import switch
from rulecore.ui.widgets import Group, set_class


@dataclass
class _Hand:
    """An open card."""

    seat: Seat
    task: Task
    preview: Preview
    characters: Mapping[str, Character]
    id: str = field(default_factory=lambda: token_hex(16))
    """The ID of its event, so that however often it is tapped it is logged once."""
    seed: int = field(default_factory=lambda: randbits(128))
    entered: tuple[str, ...] = ()
    needed: RollNeededError | None = None

    @property
    def step(self) -> str:
        """Its buttons carry this, so that a late tap cannot act on what has replaced them."""
        return f"{self.id}-{len(self.entered)}"

    @property
    def game_master(self) -> GameMasterSeat | None:
        return self.seat if isinstance(self.seat, GameMasterSeat) else None


class Card(Group):
    """`on_done` gets the task whenever the card has changed the table."""

    def __init__(self, on_done: Callable[[Task], None]) -> None:
        self._on_done = on_done
        self.hand: _Hand | None = None
        self.head, self.foot = _Head(self), _Foot(self)
        self.form: RuleForm | None = None
        self._shown: Texts = {}
        self._syncing = False
        self.head.add_class("rc-table-head")
        self.foot.add_class("rc-table-foot")
        self._slot = Group([], "rc-table-form")
        super().__init__([self.head, self._slot, self.foot], "rc-table-card", "rc-hidden")

    def show(self, seat: Seat, task: Task) -> None:
        preview = seat.preview(task)
        self.hand = _Hand(seat, task, preview, seat.view(items=0).characters)
        self._set_form(RuleForm(preview.questions, self._typed, preview.values))
        self.refresh()

    def put_away(self) -> None:
        self.hand = None
        self._draw()
        self._set_form(None)

    def finish(self, hand: _Hand) -> None:
        self.put_away()
        self._on_done(hand.task)

    def change(self, task: Task) -> None:
        """Dice that were entered for other inputs no longer count."""
        if self.hand:
            self.hand.task, self.hand.entered, self.hand.needed = task, (), None
            self.foot.error = None
            self.refresh()

    def refresh(self) -> None:
        """Follow the table. A card whose roll someone else has made goes away."""
        if not (hand := self.hand):
            return
        try:
            hand.preview = hand.seat.preview(hand.task)
        except InputError:
            self.put_away()
            return
        self._sync_form(hand.preview, hand.task.typed)
        self._draw()

    def fill(self, values: Texts) -> None:
        if self.form:
            self.form.fill(values)

    def _sync_form(self, preview: Preview, typed: Texts) -> None:
        if self.form is None:
            return
        if preview.questions.parameters.keys() != self.form.rule.parameters.keys():
            self._set_form(RuleForm(preview.questions, self._typed, preview.values))
        self._syncing = True
        try:
            self.form.fill({n: text for n, text in preview.values.items() if n not in typed})
        finally:
            self._syncing = False
        self._shown = _texts(self.form)
        self.form.mark_wrong(preview.wrong)

    def _typed(self, _name: str | None) -> None:
        if self.hand and self.form and not self._syncing:
            self.change(
                self.hand.task.typing(dict(_texts(self.form).items() - self._shown.items()))
            )

    def _set_form(self, form: RuleForm | None) -> None:
        old, self.form = self.form, form
        self._slot.children = (form,) if form and form.rule.parameters else ()
        if old:
            old.close()

    def _draw(self) -> None:
        if not self.hand:
            self.head.error = self.foot.error = None
        self.head.redraw()
        self.foot.redraw()
        set_class(self, "rc-hidden", self.hand is None)


def _texts(form: RuleForm) -> Texts:
    """What a form holds, with each choice as its key."""
    parameters = form.rule.parameters
    return {name: as_text(held(parameters[name], text)) for name, text in form.typed().items()}


class _Part(Panel):
    def __init__(self, card: Card) -> None:
        super().__init__()
        self.card = card

    def view(self) -> Node:
        return list(self.content(self.card.hand)) if self.card.hand else ""

    def content(self, hand: _Hand) -> Iterator[Node]:
        raise NotImplementedError


class _Head(_Part):
    """Who does it, and its odds."""

    def content(self, hand: _Hand) -> Iterator[Node]:
        preview = hand.preview
        yield div(".rc-table-title")[
            h2[preview.title], action_button("close", "quiet", {"aria-label": "Close"})["✕"]
        ]
        if preview.picks_character and hand.characters:
            names = {"": GAME_MASTER} | {key: each.name for key, each in hand.characters.items()}
            yield div(".rc-table-chips", role="group", aria_label="Who does it")[
                (
                    switch("who", name, key == preview.character, key=key)
                    for key, name in names.items()
                )
            ]
        if preview.odds:
            yield answer_view(preview.odds)
        elif preview.working:
            yield p(".rc-muted")["The odds depend on something that only the game master knows."]
        yield working_list(preview.working) if preview.working else None
        if preview.alternatives:
            yield div(".rc-table-choices", role="group", aria_label="Choices")[
                (
                    switch(
                        "choose", [b[each.label], small[each.figures]], each.chosen, **each.typed
                    )
                    for each in preview.alternatives
                )
            ]
        yield ul(".rc-table-sources")[(li[each] for each in preview.sources)]

    def do_close(self, _action: Action) -> None:
        self.card.put_away()

    def do_who(self, action: Action) -> None:
        if (hand := self.card.hand) and hand.preview.picks_character:
            self.card.change(replace(hand.task, character=action.fields.get("key", "")))

    def do_choose(self, action: Action) -> None:
        self.card.fill(dict(action.fields))


class _Foot(_Part):
    """The buttons, which stay under the thumb."""

    def content(self, hand: _Hand) -> Iterator[Node]:
        preview, task, step = hand.preview, hand.task, hand.step
        yield problem(self.error or preview.problem)
        if hand.needed:
            yield entry_form(hand.needed.label, hand.needed.throw, "entry", step=step)
            yield div(".rc-row")[
                action_button("cancel", "quiet", step=step)["Back"],
                hand.game_master is not None
                and action_button("random", "quiet", step=step)["Roll this one for me"],
            ]
            return
        if hand.game_master and preview.rule:
            yield div(".rc-table-chips")[
                switch("secret", "Secret", preview.secret, step=step),
                preview.standing
                and switch("standing", ", ".join(preview.standing), task.standing, step=step),
                task.rule and task.character and action_button("ask", step=step)["Ask them"],
                task.rule and hand.characters and action_button("ask", step=step, all=1)["Ask all"],
                task.rule and action_button("favourite", "quiet", step=step)[self._star(hand)],
            ]
        yield div(".rc-table-go")[self._main_buttons(hand)]

    def _main_buttons(self, hand: _Hand) -> Iterator[Node]:
        preview, step = hand.preview, hand.step
        if not preview.rule:
            if hand.task.piece and not hand.task.move:
                yield action_button("remove", step=step)["Remove"]
            yield action_button("go", "primary", step=step)["Do it" if hand.task.move else "Save"]
        elif preview.odds and not preview.odds.odds:
            yield action_button("go", "primary", step=step)["Put it in the log"]
        else:
            if hand.game_master or not preview.secret:
                yield action_button("dice", step=step)["Enter dice"]
            yield action_button("go", "primary", step=step)[
                "Roll in secret" if preview.secret else "Roll"
            ]

    @staticmethod
    def _star(hand: _Hand) -> str:
        starred = hand.task.rule in hand.seat.view(items=0).favourites
        return "★ Favourite" if starred else "☆ Favourite"

    def act(self, name: str, action: Action) -> None:
        if self.card.hand and action.fields.get("step") == self.card.hand.step:
            super().act(name, action)

    @property
    def _hand(self) -> _Hand:
        assert self.card.hand
        return self.card.hand

    @property
    def _game_master(self) -> GameMasterSeat:
        if not self._hand.game_master:
            raise InputError("Only the game master may do that.")
        return self._hand.game_master

    def do_go(self, _action: Action) -> None:
        hand = self._hand
        hand.seat.carry_out(hand.id, hand.task)
        self.card.finish(hand)

    def do_dice(self, _action: Action) -> None:
        self._enter()

    def do_entry(self, action: Action) -> None:
        self._enter(*self._hand.entered, action.fields.get("entry", ""))

    def do_random(self, _action: Action) -> None:
        hand = self._hand
        if hand.needed and hand.game_master:
            self._enter(*hand.entered, hand.needed.throw.random_entry(Random()))

    def do_cancel(self, _action: Action) -> None:
        self.card.change(self._hand.task)

    def do_secret(self, _action: Action) -> None:
        self.card.change(replace(self._hand.task, secret=not self._hand.preview.secret))

    def do_standing(self, _action: Action) -> None:
        self.card.change(replace(self._hand.task, standing=not self._hand.task.standing))

    def do_ask(self, action: Action) -> None:
        hand = self._hand
        self._game_master.ask(hand.id, hand.task, everyone="all" in action.fields)
        self.card.finish(hand)

    def do_favourite(self, action: Action) -> None:
        self._game_master.swap_favourite(action.id, self._hand.task.rule)

    def do_remove(self, _action: Action) -> None:
        hand = self._hand
        self._game_master.remove_piece(hand.id, hand.task.scene, hand.task.piece)
        self.card.finish(hand)

    def _enter(self, *entries: str) -> None:
        hand = self._hand
        try:
            hand.seat.carry_out(hand.id, hand.task, entries, hand.seed)
        except RollNeededError as needed:
            hand.entered, hand.needed = entries, needed
        else:
            self.card.finish(hand)
