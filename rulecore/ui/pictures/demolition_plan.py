"""The demolition planner's twelve ways, open and shut."""

from htpy import Node, b, div, figcaption, figure, span

from rulecore.planning.demolition_ways import Supply, Technique, Way
from rulecore.rule import Result
from rulecore.text import capitalised, percent
from rulecore.ui.markup import tone_class
from rulecore.ui.pictures import picture


@picture("plan.demolition")
def ways_in(result: Result) -> Node:
    """A row for each explosive and a column for each technique."""
    ways: tuple[Way, ...] = result.fields["ways"]
    by_cell = {(way.steps.supply, way.steps.technique): way for way in ways}
    return figure(".rc-ways")[
        (
            [
                b[supply.label],
                (_cell(by_cell[supply, technique], best=ways[0]) for technique in Technique),
            ]
            for supply in Supply
        ),
        figcaption["Dashed ways are shut to you, and say what they need."],
    ]


def _cell(way: Way, best: Way) -> Node:
    chosen = way is best and not way.needs and way.chance() > 0
    name = capitalised(way.steps.technique.label)
    return div(class_={"shut": bool(way.needs), "chosen": chosen})[
        b[name, chosen and " ★"],
        span[way.load],
        span[f"Needs {', '.join(way.needs)}"] if way.needs else _odds(way),
    ]


def _odds(way: Way) -> Node:
    return [
        span[f"Works {percent(way.chance())}"],
        div(".rc-ways-bar", aria_hidden="true")[
            (
                span(class_=tone_class(blast.tone), style=f"flex: {float(chance):.4f}")
                for blast, chance in way.odds
            )
        ],
    ]
