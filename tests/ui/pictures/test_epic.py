"""The pictures of Epic, and of the demolition planner, say what their rules say."""

import re

import pytest
from htpy import fragment

from rulecore import calc, roll
from rulecore.epic.buildings import Building, Damage
from rulecore.ui.pictures import draw
from rulecore.ui.pictures.epic_building import building_figure


def html(subject):
    return str(fragment[draw(subject)])


def buildings(page):
    return re.findall(r'aria-label="[^:"]+: ([^"]+)"', page)


@pytest.mark.parametrize(("house", "windows"), [((), 12), (("fall_on_exceeding",), 13)])
def test_a_building_shows_its_count_markers_and_fires(house, windows):
    page = str(building_figure(Building.IMPERIAL, Damage(9, fires=2), frozenset(house)))
    drawn = [page.count(part) for part in ("<rect", 'class="marker"', 'class="flame"')]
    assert drawn == [windows, 9, 2]


def test_likely_markers_are_shaded_by_their_chance():
    page = html(calc("epic.shooting", firepower=8, pulsa_rockets=2))
    assert re.findall(r'opacity="([^"]+)"', page) == ["1.00", "0.75", "0.25"]


def test_a_fire_fills_the_building_turn_by_turn():
    inputs = {"building": "imperial", "markers": 7, "fires": 1, "markers_per_turn": 1, "turns": 9}
    assert buildings(html(calc("epic.collapse", **inputs))) == [
        "9 of 12 markers, 1 fire",
        "11 of 12 markers, 1 fire",
        "Fallen",
    ]


def test_the_example_is_replayed_whatever_the_inputs():
    page = html(calc("epic.bombardment", building="ork", die_per_firepower=True))
    assert buildings(page)[3:6] == ["9 of 12 markers", "9 of 12 markers, 1 fire", "Fallen"]
    assert "needs 7 turns. By its own table it needs 3" in page


def test_a_fresh_bombardment_is_drawn_without_the_examples_remarks():
    page = html(roll("epic.bombardment", building="ork", seed=1))
    assert buildings(page)[0] == "1 of 16 markers"
    assert "The example" not in page


def test_a_siege_is_tabled_turn_by_turn():
    page = html(calc("plan.siege", building="imperial", turns=3, markers=9, fires=1))
    assert re.findall(r"<td[^>]*>(\d+%)", page) == ["0%", "0%", "100%"]


def test_shut_ways_say_what_they_need():
    page = html(calc("plan.demolition", dr=70, hp=60, skill=13, sticks=12, blocks=5))
    assert (page.count('class="shut"'), page.count("★")) == (11, 1)
    assert "Needs 1 more stick" in page
