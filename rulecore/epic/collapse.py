"""A building under fire, turn after turn."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

from rulecore.dice import Dice, Distribution
from rulecore.epic.buildings import (
    ALREADY_FALLEN,
    Building,
    Damage,
    Fires,
    Markers,
    Target,
    Turns,
    already_down,
    burn,
    damaged,
    falls_at,
    suffer,
)
from rulecore.epic.criticals import resolve_criticals
from rulecore.epic.forecast import Attack, Forecast, States
from rulecore.epic.rulings import SEVEN_TURNS, STANDING_RULINGS
from rulecore.epic.shooting import shot_markers
from rulecore.rule import Input, Outcome, Result, Tone, rule
from rulecore.text import percent, plural

Tactic = Callable[[Dice, Building, Damage], Damage]
"""What a force does to a building in one turn, criticals included."""


class Fate(Outcome):
    COLLAPSED = Tone.GOOD, "the building falls"
    STANDING = Tone.POOR, "the building still stands"


class Ordeal(NamedTuple):
    outcome: Fate
    history: tuple[Damage, ...] = ()
    """In one play, the building at the end of each turn."""


def ordeal_odds(chance: Fraction) -> Distribution[Ordeal]:
    """Both fates, given the chance of a fall."""
    falls, stands = chance.numerator, chance.denominator - chance.numerator
    ways = {Fate.COLLAPSED: falls, Fate.STANDING: stands}
    return Distribution({Ordeal(fate): each for fate, each in ways.items() if each})


def bombard(dice: Dice, building: Building, damage: Damage, attacks: Sequence[Attack]) -> Damage:
    """A shooting phase: each attack in turn while the building stands, and then the criticals."""
    for attack in attacks:
        if not damage.fallen:
            damage = suffer(dice, building, damage, attack(dice))
    return resolve_criticals(dice, building, damage)


def play_turns(dice: Dice, building: Building, damage: Damage, turns: Sequence[Tactic]) -> Ordeal:
    """Play a turn for each tactic, or until the building falls."""
    history = []
    for number, tactic in enumerate(turns, start=1):
        if damage.fallen:
            break
        dice.note(f"Turn {number}")
        damage = tactic(dice, building, burn(dice, building, damage))
        dice.note(describe(dice, building, damage))
        history.append(damage)
    return Ordeal(Fate.COLLAPSED if damage.fallen else Fate.STANDING, tuple(history))


def describe(dice: Dice, building: Building, damage: Damage) -> str:
    """A building's state in words."""
    markers = f"{damage.markers} of {falls_at(dice, building)} markers"
    if damage.fallen:
        return f"It falls, with {markers}"
    return f"It has {markers}" + (f" and {plural(damage.fires, 'fire')}" if damage.fires else "")


def _steady(markers: int) -> list[Attack]:
    return [lambda _dice: shot_markers(markers)]


@lru_cache(maxsize=64)
def _steady_forecast(
    building: Building, markers: int, house: frozenset[str]
) -> tuple[Forecast, States]:
    """One turn's harm is the costly part, and a chart asks for it again at every point."""
    forecast = Forecast(building, house)
    return forecast, forecast.shooting(_steady(markers))


def _describe_collapse(result: Result) -> str:
    if already_down(result):
        return ALREADY_FALLEN
    turns = plural(result.inputs["turns"], "turn")
    return f"The building falls within {turns} {percent(result.success)} of the time."


@rule(
    "epic.collapse",
    "Will it fall?",
    says=_describe_collapse,
    sweep="turns",
    rulings=(*STANDING_RULINGS, SEVEN_TURNS),
    presets={
        "The example's burning building": {
            "building": "imperial",
            "markers_per_turn": 0,
            "turns": 3,
            "markers": 9,
            "fires": 1,
        }
    },
    keywords=("collapse", "burn down", "blast markers"),
)
def collapse(
    dice: Dice,
    building: Target,
    markers_per_turn: Annotated[int, Input("Markers from shooting each turn", 0, 24, 1)],
    turns: Turns,
    markers: Markers = 0,
    fires: Fires = 0,
) -> Ordeal:
    """The chance that steady shooting, with its fires and criticals, brings a building down."""
    start = damaged(dice, building, markers, fires)
    dice.note(f"{building.label}. {describe(dice, building, start)}")
    dice.note(
        f"Each turn its fires burn, then it takes {plural(markers_per_turn, 'marker')} "
        "and rolls a D6 for each; a 6 is a critical"
    )

    def play(dice: Dice) -> Ordeal:
        shelling = partial(bombard, attacks=_steady(markers_per_turn))
        return play_turns(dice, building, start, [shelling] * turns)

    def odds() -> Distribution[Ordeal]:
        forecast, harms = _steady_forecast(building, markers_per_turn, dice.house)
        *_, chance = forecast.falling(start, harms, turns)
        return ordeal_odds(chance)

    return dice.as_one(play, odds)
