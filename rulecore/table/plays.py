"""Between the book's rules and the log: the inputs of a roll, and the entry that it leaves."""

from collections.abc import Mapping
from typing import Any

from rulecore.rule import Outcome, Parameter, Play, Rule
from rulecore.rule.inputs import as_text
from rulecore.table.events import Entry, Line, Settings, Texts
from rulecore.text import capitalised

BAD, MODIFIERS = "bad", "modifiers"
_MOST_LINES = 200


def as_texts(values: Mapping[str, object]) -> Texts:
    return {name: as_text(value) for name, value in values.items()}


def plain_inputs(rule: Rule) -> Texts:
    """The rule's defaults, with examples only where it has none."""
    return {
        name: as_text(each.spec.example if each.required or each.spec.needed else each.default)
        for name, each in rule.parameters.items()
    }


def table_inputs(rule: Rule, given: Texts, settings: Settings, *extras: str) -> dict[str, Any]:
    """The inputs as read, under the table's house rules and with any further modifiers."""
    house = {switch.name: as_text(switch.name in settings.house) for switch in rule.switches}
    if MODIFIERS in rule.parameters:
        given = given | {MODIFIERS: ", ".join((*extras, given.get(MODIFIERS, "")))}
    return rule.read(given | house, skip_unused=True)


def hidden_inputs(rule: Rule, inputs: Mapping[str, Any]) -> list[Parameter]:
    """The inputs in play that are the game master's to know."""
    return [
        each
        for name, each in rule.parameters.items()
        if each.spec.hidden and inputs[name] is not None and each.applies(inputs)
    ]


def numbers_known(rule: Rule, inputs: Mapping[str, Any], open_numbers: bool) -> bool:
    """Whether players know all that the odds depend on. Open numbers give away no plot."""
    return all(open_numbers and each.numeric for each in hidden_inputs(rule, inputs))


def entry_of(
    play: Play, who: str, title: str, *, secret: bool, open_numbers: bool = False
) -> Entry:
    """A play as the log keeps it, in words that need no rule to be read again."""
    rule, inputs, shown = play.rule, play.inputs, play.shown
    opposed = not numbers_known(rule, inputs, open_numbers)
    veiled = opposed or not open_numbers
    # Without dice, the answer is a plain function of its inputs and would give them away.
    telltale = play.outcome is None and opposed
    texts = [text for text in play.values.values() if isinstance(text, str) and " " in text]
    numbers = " · ".join(
        f"{capitalised(name.replace('_', ' '))}: {shown[name]}"
        for name, value in play.values.items()
        if shown[name] and value not in texts and value is not False
    )
    working = [
        Line(text=note.text, hidden=note.rival and veiled) for note in play.working[:_MOST_LINES]
    ]
    if len(play.working) > _MOST_LINES:
        working.append(Line(text="The rest of the working is too long to keep"))
    if numbers:
        working.append(Line(text=numbers, hidden=opposed))
    return Entry(
        who=who,
        title=title,
        says=play.sentence,
        tone=play.tone if isinstance(play.outcome, Outcome) else None,
        secret=secret or telltale,
        details=tuple(Line(text=capitalised(text), hidden=opposed) for text in texts),
        working=tuple(working),
        rule=rule.id,
        inputs=as_texts({name: v for name, v in inputs.items() if v not in (None, ())}),
        dice=tuple(
            Line(text=rolled.throw.show(rolled.entry), hidden=rolled.rival and veiled)
            for rolled in play.rolls[:_MOST_LINES]
        ),
        outcome=play.as_json()["outcome"] or "",
    )
