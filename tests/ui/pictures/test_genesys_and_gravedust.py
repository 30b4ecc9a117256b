"""The pictures of Genesys, Embers and Gravedust say what their rules say."""

import re

import pytest
from htpy import fragment

from rulecore import calc, roll
from rulecore.ui.pictures import draw
from rulecore.ui.pictures.gravedust import bands


def html(subject):
    return str(fragment[draw(subject)])


def test_every_die_is_drawn_and_named():
    page = html(calc("genesys.skill-check", characteristic=3, ranks=2, difficulty=1))
    assert re.findall(r'aria-label="(\w+) die"', page) == [
        "Proficiency",
        "Proficiency",
        "Ability",
        "Difficulty",
    ]


def test_the_map_of_one_boost_die():
    # By rows: AA; then A and SA; then the two blanks and S.
    cells = re.findall(r'<td[^>]*title="([^"]+)"', html(calc("genesys.pool", boost=1)))
    assert cells == ["16.7%", "0%", "16.7%", "16.7%", "33.3%", "16.7%"]


@pytest.mark.parametrize(
    ("entry", "has_faces"), [("SA+T", True), ("success advantage threat", False)]
)
def test_a_roll_shows_faces_only_when_it_knows_them(entry, has_faces):
    page = html(roll("genesys.pool", ability=1, setback=1, entered=[entry]))
    assert ("Ability die: 1 Success, 1 Advantage" in page) == has_faces
    assert "Threat" not in page.partition("Net")[2]


def test_the_basket_cannot_go_below_nothing():
    page = html(calc("embers.loadout", polymer=3))
    assert page.count(" disabled") == 4


def test_the_d100_bands_are_the_faces_that_give_each_outcome():
    inputs = {"sapping": 30, "handling": 50}
    spans = list(bands(calc("gravedust.set-charge", **inputs)))
    assert [str(band) for band in spans] == ["1–15", "16–34", "35–44", "45–100"]
    for band in spans:
        for face in band.first, band.last:
            assert roll("gravedust.set-charge", **inputs, entered=[face]).outcome is band.outcome


@pytest.mark.parametrize(("damage", "hurt"), [(0, False), (20, False), (21, True)])
def test_only_overflow_hurts_the_far_side(damage, hurt):
    assert ("person hurt" in html(calc("gravedust.breach", damage=damage, bulkhead=20))) == hurt
