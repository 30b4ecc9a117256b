"""The card that slides over a screen for one roll or one edit: its odds, its form, its buttons."""

from collections.abc import Callable

from rulecore.errors import InputError
from rulecore.rule.inputs import as_text
from rulecore.table.cards import Preview, Task
from rulecore.table.events import Texts
from rulecore.table.seat import Seat
from rulecore.ui.form import RuleForm, held
from rulecore.ui.table.card_panels import Foot, Hand, Head
from rulecore.ui.widgets import Group, set_class


class Card(Group):
    """`on_done` gets the task whenever the card has changed the table."""

    def __init__(self, on_done: Callable[[Task], None]) -> None:
        self._on_done = on_done
        self.hand: Hand | None = None
        self.head, self.foot = Head(self), Foot(self)
        self.form: RuleForm | None = None
        self._shown: Texts = {}
        self._syncing = False
        self.head.add_class("rc-table-head")
        self.foot.add_class("rc-table-foot")
        self._slot = Group([], "rc-table-form")
        super().__init__([self.head, self._slot, self.foot], "rc-table-card", "rc-hidden")

    def show(self, seat: Seat, task: Task) -> None:
        preview = seat.preview(task)
        self.hand = Hand(seat, task, preview, seat.view(items=0).characters)
        self._set_form(RuleForm(preview.questions, self._typed, preview.values))
        self.refresh()

    def put_away(self) -> None:
        self.hand = None
        self._draw()
        self._set_form(None)

    def finish(self, hand: Hand) -> None:
        """Show the result first: freeing the form takes a message for each of its widgets."""
        self.hand = None
        self._on_done(hand.task)
        if self.hand is None:  # The screen may have opened the next request.
            self.put_away()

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
