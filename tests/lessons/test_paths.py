import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rulecore.lessons.exercises import find_exercise
from rulecore.lessons.figures import figures
from rulecore.lessons.paths import THOUSAND, Tally, path
from rulecore.lessons.records import DATA
from rulecore.lessons.sources import Source
from rulecore.lessons.wording import NEW_WORD
from rulecore.lessons.working import explained

LESSONS = {name: lesson for source in Source for name, lesson in path(source).items()}
PROSE = {"text", "prompt", "hint", "label", "note", "question", "moral", "briefing", "lines"}
JARGON = """\
3d6, 2D6, D100, D6, BAD, DR, HP, game master, critical, modifier, effective skill, margin,
Quick Contest, haste, tamp, Holdout, Sapping, Handling Difficulty, bulkhead, compartment, fizzle,
evade, Ability, Proficiency, Challenge, Boost, Setback, Advantage, Threat, Triumph, Despair, pool,
upgrade, Volatile, Average, Formidable, Blast marker, detachment, firepower, armour, war engine"""


def ways_on_3d6(most):
    return Fraction(sum(sum(faces) <= most for faces in product(range(1, 7), repeat=3)), 216)


def what_a_roll_says(case):
    plays = [case.roll(Random(seed)) for seed in range(40)]
    return {line for play in plays for line in (play.sentence, *explained(play))}


def prose_in(node, key=""):
    if isinstance(node, dict):
        for name, value in node.items():
            yield from prose_in(value, "text" if key in ("situations", "cells") else name)
    elif isinstance(node, list):
        for value in node:
            yield from prose_in(value, key)
    elif key in PROSE:
        yield node


@pytest.mark.parametrize(
    "file", sorted(DATA.glob("*/*.toml")), ids=lambda f: f"{f.parent.name}/{f.stem}"
)
def test_no_number_is_typed_into_the_prose(file):
    texts = list(prose_in(tomllib.loads(file.read_text(encoding="utf-8"))))
    assert texts
    for text in texts:
        assert not re.search(r"\d", re.sub(r"\{.*?\}|\b\d?[dD](6|100)\b", "", text)), text


@pytest.mark.parametrize("source", Source)
def test_no_word_comes_before_it_is_explained(source):
    known = ""
    for lesson in path(source).values():
        rolled = [line for case in lesson.cases.values() for line in what_a_roll_says(case)]
        asked = [find_exercise(lesson.exercise).ask(Random(seed)) for seed in range(5)]
        later = [q for each in asked for q in (each.prompt, *each.options, *each.hints)]
        closing = [lesson.say(lesson.question), lesson.say(lesson.moral), *rolled, *later]
        taught = []
        for screen in lesson.screens:
            taught.append(lesson.say(screen.text))
            if screen.show == "dice" and not screen.roll:
                taught += what_a_roll_says(lesson.all_cases[screen.case])
        for text in (*taught, *closing):
            known += " ".join(["", *NEW_WORD.findall(text)]).lower()
            for word in re.split(r",\s", JARGON):
                if re.search(rf"\b{word}", text, 0 if word.isupper() else re.IGNORECASE):
                    assert word.lower() in known, text


def test_the_figures_are_those_of_the_sources():
    expected = {
        "always_critical": 4,
        "always_fails": 17,
        "fumble_margin": 10,
        "points_per_die": 3,
        "setting_factor": "1.5",
        "half_blast_miss": 11,
        "full_blast_miss": 30,
        "evasion_factor": 4,
        "threat_to_waste": 2,
        "threat_if_very_volatile": 4,
        "advantage_to_clean": 2,
        "threat_to_explode": 4,
    }
    assert {name: figures()[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("name", "best"),
    [
        ("one-point", "low_up"),
        ("the-checkpoint", "hand"),
        ("the-clock", "careful"),
        ("booby-traps", "big"),
        ("better-dice", "more"),
        ("let-it-burn", "burning"),
    ],
)
def test_the_rules_bear_out_each_moral(name, best):
    assert LESSONS[name].best_pick.case == best


def test_the_surprises_hold():
    assert LESSONS["roll-low"].truth == 100 * ways_on_3d6(12)
    assert LESSONS["half-the-load"].truth == 100 * ways_on_3d6(13) ** 2
    assert LESSONS["how-many-sticks"].truth == 4 * LESSONS["how-many-sticks"].cases["small"].amount(
        "charges"
    )
    assert LESSONS["even-match"].truth < 50
    assert LESSONS["symbols"].truth < 50
    assert LESSONS["the-sixth-charge"].cases["five"].amount("premature") == 0
    assert LESSONS["the-sixth-charge"].truth == Fraction(100, 12)


def test_two_tries_are_one_try_and_then_another():
    twice = LESSONS["the-clock"].cases["hurried"]
    once = replace(twice, tries=1)
    assert twice.amount("defused") == once.amount("defused") * (1 + once.amount("still_armed"))


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if lesson.has_dice])
def test_a_thousand_rolls_settle_on_the_exact_odds(name):
    lesson = LESSONS[name]
    assert lesson.picks or lesson.truth <= lesson.most
    for case in lesson.cases.values():
        tally = Tally(case, lesson.watch, Random(1))
        spread = (tally.exact * (1 - tally.exact) / THOUSAND) ** 0.5
        assert abs(tally.share() - tally.exact) <= 4 * spread
        assert tally.counts().total() == THOUSAND


def test_importing_the_widgets_reads_no_lesson_and_no_chart_library():
    script = (
        "import sys; opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        "import rulecore.ui\n"
        f"assert not [file for file in opened if file.startswith({str(DATA)!r})]\n"
        "assert 'altair' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
