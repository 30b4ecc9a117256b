"""The log as a role may read it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rulecore.rule import Tone
from rulecore.table.access import Role
from rulecore.table.events import Amendment, Entry, Line
from rulecore.table.log import Log


class Item(NamedTuple):
    """An entry with its amendments applied, and with nothing that its reader may not know."""

    at: datetime
    who: str
    title: str
    says: str
    tone: Tone | None
    details: tuple[str, ...]
    dice: tuple[str, ...]
    working: tuple[str, ...]
    corrected: bool
    place: tuple[int, int] | None = None
    """Where the entry is. Players are not told, since a gap would betray a secret roll."""
    secret: bool = False
    numbers_hidden: bool = False
    first_said: str = ""
    """What it said before it was corrected."""


def read(log: Log, role: Role) -> Iterator[Item]:
    """The entries that stand, newest first. Take as few as you need: they are read on demand."""
    amendments: defaultdict[tuple[int, int], list[Amendment]] = defaultdict(list)
    for step in reversed(log.history.done):
        story = log.story(step.number)
        if story.amendment:
            amendments[story.amendment.event, story.amendment.entry].append(story.amendment)
        for index, entry in reversed(list(enumerate(story.entries))):
            place = step.number, index
            if item := _item(entry, story.at, place, amendments.pop(place, []), role):
                yield item


def _item(
    entry: Entry, at: datetime, place: tuple[int, int], newest: Sequence[Amendment], role: Role
) -> Item | None:
    revealed = {amendment.reveals for amendment in newest}
    correction = next((each.correction for each in newest if each.correction), None)
    secret = entry.secret and "entry" not in revealed
    numbers_hidden = "numbers" not in revealed and any(
        line.hidden for line in (*entry.details, *entry.working)
    )
    knows_all = role is Role.GAME_MASTER
    if secret and not knows_all:
        return None

    def legible(lines: Iterable[Line]) -> tuple[str, ...]:
        return tuple(
            line.text for line in lines if knows_all or not (line.hidden and numbers_hidden)
        )

    item = Item(
        at,
        entry.who,
        entry.title,
        correction or entry.says,
        None if correction else entry.tone,
        () if correction else legible(entry.details),
        legible(entry.dice),
        legible(entry.working),
        corrected=correction is not None,
    )
    if not knows_all:
        return item
    first_said = entry.says if correction else ""
    return item._replace(
        place=place, secret=secret, numbers_hidden=numbers_hidden, first_said=first_said
    )
