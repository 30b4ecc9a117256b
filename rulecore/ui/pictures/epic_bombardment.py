"""The worked bombardment, drawn step by step."""

from collections.abc import Mapping
from itertools import pairwise

from htpy import Node, b, div, li, ol, p, ul

from rulecore.dice import ExactDice
from rulecore.epic.bombardment import CHARGE, CRITICALS, SOURCE_DICE, SOURCE_TURNS, Stage
from rulecore.epic.buildings import Building, turns_to_burn_down
from rulecore.rule import Play, Result
from rulecore.ui.pictures import picture, play_picture
from rulecore.ui.pictures.epic_building import building_figure


@picture("epic.bombardment")
def the_example(result: Result) -> Node:
    """The source's own dice, on its own building and with no house rules."""
    play = result.rule.enter({}, SOURCE_DICE)
    return [p[b["With the example's own dice"]], _story(play, _disagreements(play))]


@play_picture("epic.bombardment")
def a_fresh_roll(play: Play) -> Node:
    return _story(play, {})


def _disagreements(play: Play) -> dict[str, str]:
    building: Building = play.inputs["building"]
    burning = dict(play.returned.stages)[CRITICALS]
    turns = turns_to_burn_down(ExactDice(), building, burning)
    return {
        CRITICALS: f"The example says that the fire needs {SOURCE_TURNS} turns. By its own table "
        f"it needs {turns}, from {burning.markers} markers to {building.count}.",
        CHARGE: f"The rule has the building defend with its armour, {building.armour}. The "
        f"example uses its assault value, {building.assault_value}, and so does this book.",
    }


def _story(play: Play, remarks: Mapping[str, str]) -> Node:
    stages: tuple[Stage, ...] = play.returned.stages
    lines = [note.text for note in play.working]
    starts = [*(lines.index(stage.title) for stage in stages), len(lines)]
    building, house = play.inputs["building"], play.rule.house(play.inputs)
    return ol(".rc-story")[
        (
            li[
                building_figure(building, stage.damage, house),
                div[
                    b[stage.title],
                    ul[(li[line] for line in lines[start + 1 : end])],
                    stage.title in remarks and p(".rc-mismatch")[remarks[stage.title]],
                ],
            ]
            for stage, (start, end) in zip(stages, pairwise(starts), strict=True)
        )
    ]
