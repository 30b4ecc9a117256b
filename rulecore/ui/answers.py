"""Views of a rule's answer, and of one play of it."""

from collections.abc import Iterable
from fractions import Fraction

from htpy import Node, b, div, li, p, span, ul

from rulecore.rule import Option, Outcome, Play, Result
from rulecore.text import capitalised, percent
from rulecore.ui.markup import data_table, field_label, fold, tone_class, working_list
from rulecore.ui.pictures import draw

_LONGEST_WORKING = 30
_LONGEST_FRACTION = 10**40


def answer_view(result: Result) -> Node:
    """The answer as a sentence, then the chance of each outcome."""
    return div(".rc-result")[
        p(".rc-sentence", aria_live="polite")[result.sentence],
        outcome_list(named_odds(result).items()),
    ]


def named_odds(result: Result) -> dict[Outcome, Fraction]:
    """The chance of each outcome that can happen. Empty if the outcomes are numbers."""
    named = isinstance(next(iter(result.outcomes.weights), None), Outcome)
    return result.outcomes.chances() if named else {}


def outcome_list(odds: Iterable[tuple[Outcome, Fraction]]) -> Node:
    """Outcomes with their chances, in the colours of the charts."""
    items = [
        li(class_=tone_class(outcome.tone))[b[percent(chance)], " ", outcome.phrase]
        for outcome, chance in odds
    ]
    return ul(".rc-outcomes")[items] if items else None


def options_table(options: Iterable[Option]) -> Node:
    """A planner's choices, with what each one risks and costs."""
    options = list(options)
    risks = list(dict.fromkeys(o for each in options for o, _ in each.odds if not o.succeeded))
    facts = list(dict.fromkeys(heading for each in options for heading, _ in each.facts))
    return data_table(
        ["Choice", "Works", *(field_label(risk.key) for risk in risks), *facts],
        (
            [
                b[each.label, " ★"] if each.chosen else each.label,
                percent(each.success),
                *(percent(dict(each.odds).get(risk, 0)) for risk in risks),
                *(dict(each.facts).get(heading, "") for heading in facts),
            ]
            for each in options
        ),
    )


def details_view(result: Result) -> Node:
    """The rule's picture, and a planner's choices."""
    options = result.fields.get("options")
    return [draw(result), options_table(options) if options else None]


def working_view(result: Result) -> Node:
    """The working, the values and the exact fractions."""
    notes, cut = result.working[:_LONGEST_WORKING], len(result.working) - _LONGEST_WORKING
    rows = [(field_label(name), shown) for name, shown in result.shown.items() if shown] + [
        (field_label(outcome.key), _fraction(chance))
        for outcome, chance in named_odds(result).items()
    ]
    return [
        working_list(notes),
        p(".rc-muted")[f"There are {cut} more lines like these."] if cut > 0 else None,
        data_table(["Figure", "Exactly"], rows) if rows else None,
    ]


def _fraction(chance: Fraction) -> Node:
    if chance.denominator > _LONGEST_FRACTION:
        return f"{float(chance):.12g} (the fraction is too long to print)"
    return span(".rc-fraction")[str(chance)]


def play_view(play: Play) -> Node:
    """What happened, what the dice showed, and why."""
    texts = [value for value in play.values.values() if isinstance(value, str) and " " in value]
    numbers = [
        f"{field_label(name)}: {shown}"
        for name, shown in play.shown.items()
        if shown and shown not in texts and play.values[name] is not False
    ]
    return div(class_=["rc-play", tone_class(play.tone)], role="status")[
        p(".rc-sentence")[play.sentence],
        draw(play),
        (p[capitalised(text)] for text in texts),
        working_list(play.working)
        if len(play.working) <= _LONGEST_WORKING // 3
        else fold("Roll by roll", working_list(play.working)),
        p(".rc-muted")[" · ".join(numbers)] if numbers else None,
    ]
