"""A calculator for the static edition: its answer, its chart, and a table to look odds up in."""

from collections.abc import Iterator, Mapping

from htpy import Node, div, figcaption, figure, p
from markupsafe import Markup

from rulecore.rule import Result, Rule
from rulecore.text import percent
from rulecore.ui.answers import details_view, named_odds, working_view
from rulecore.ui.calculator import headline, opening_result, root_classes
from rulecore.ui.charts import as_svg
from rulecore.ui.markup import data_table, field_label, fold
from rulecore.ui.plots import plot
from rulecore.ui.sweep import axis_of, sweep
from rulecore.ui.toolbox import rulings_fold

_CHART_WIDTH = 440
_TABLE_ROWS = 15


def printed_calculator(rule: Rule, inputs: Mapping[str, object]) -> Node:
    result = opening_result(rule, inputs)
    chart = plot(result)
    used = (each for each in rule.arguments if each.applies(result.inputs))
    given = [
        f"{each.spec.label}: {text}"
        for each in used
        if (text := each.shown(result.inputs[each.name]))
    ]
    return div(class_=[*root_classes(rule), "rc-panel", "rc-printed"])[
        headline(result),
        p(".rc-muted")[" · ".join(given)] if given else None,
        figure(".rc-plot")[
            figcaption[chart.title],
            div(".rc-chart", role="img", aria_label=chart.text)[
                Markup(as_svg(chart, _CHART_WIDTH))
            ],
        ],
        details_view(result),
        _look_up_tables(result),
        fold("The working", working_view(result)),
        rulings_fold(result),
    ]


def _look_up_tables(result: Result) -> Iterator[Node]:
    rule = result.rule
    if rule.presets:
        presets = rule.presets.items()
        yield _table("Preset", {name: opening_result(rule, inputs) for name, inputs in presets})
    if axis := axis_of(result):
        answers = sweep(result, axis, _TABLE_ROWS).items()
        yield _table(axis.spec.label, {axis.shown(value): answer for value, answer in answers})


def _table(heading: str, answers: Mapping[str, Result]) -> Node:
    outcomes = list(dict.fromkeys(o for each in answers.values() for o in named_odds(each)))
    outcomes.sort(key=lambda outcome: outcome.tone)
    numbers = (
        name
        for answer in answers.values()
        for name, value in answer.values.items()
        if not isinstance(value, str)
    )
    values = list(dict.fromkeys(numbers))
    return data_table(
        [heading, *(field_label(outcome.key) for outcome in outcomes), *map(field_label, values)],
        (
            [
                label,
                *(percent(answer.odds.get(outcome.key, 0)) for outcome in outcomes),
                *(answer.shown.get(name, "") for name in values),
            ]
            for label, answer in answers.items()
        ),
    )
