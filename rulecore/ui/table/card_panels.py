"""The panels above and below a card's form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from secrets import randbits, token_hex
from typing import TYPE_CHECKING

from htpy import Node, b, div, h2, li, p, small, ul

from rulecore.dice import RollNeededError
from rulecore.errors import InputError
from rulecore.table.cards import Preview, Task
from rulecore.table.characters import Character
from rulecore.table.events import GAME_MASTER
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.seat import Seat
from rulecore.ui.answers import answer_view
from rulecore.ui.entry import entry_form
from rulecore.ui.markup import action_button, problem, working_list
from rulecore.ui.panel import Action, Panel
from rulecore.ui.table.parts import switch

if TYPE_CHECKING:
    from rulecore.ui.table.card import Card


@dataclass
class Hand:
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


class _Part(Panel):
    def __init__(self, card: "Card") -> None:
        super().__init__()
        self.card = card

    def view(self) -> Node:
        return list(self.content(self.card.hand)) if self.card.hand else ""

    def content(self, hand: Hand) -> Iterator[Node]:
        raise NotImplementedError


class Head(_Part):
    """Who does it, and its odds."""

    def content(self, hand: Hand) -> Iterator[Node]:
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


class Foot(_Part):
    """The buttons, which stay under the thumb."""

    def content(self, hand: Hand) -> Iterator[Node]:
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
                task.rule and task.character and action_button("ask", step=step)["Ask"],
                task.rule and hand.characters and action_button("ask", step=step, all=1)["Ask all"],
                task.rule and self._star(hand),
            ]
        yield div(".rc-table-go")[self._main_buttons(hand)]

    def _main_buttons(self, hand: Hand) -> Iterator[Node]:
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
    def _star(hand: Hand) -> Node:
        starred = hand.task.rule in hand.seat.view(items=0).favourites
        state = {"aria-label": "Remove from favourites" if starred else "Add to favourites"}
        return action_button("favourite", "quiet", state, step=hand.step)["★" if starred else "☆"]

    def act(self, name: str, action: Action) -> None:
        if self.card.hand and action.fields.get("step") == self.card.hand.step:
            super().act(name, action)

    @property
    def _hand(self) -> Hand:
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
