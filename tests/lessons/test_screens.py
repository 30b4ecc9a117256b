"""The panels, driven without a browser."""

from random import Random

import pytest

from rulecore.lessons.exercises import all_chapters, exercises_in
from rulecore.lessons.paths import path
from rulecore.lessons.sources import Source
from rulecore.ui import check_yourself, practice, worksheet
from rulecore.ui.learn.mission import Missions
from rulecore.ui.learn.path import Path, Stage
from rulecore.ui.panel import Action, Visit


def opened(panel, **query):
    panel.opened(Visit(query))
    panel.redraw()
    return panel


def tap(panel, name, **fields):
    panel.act(name, Action(fields))
    return panel.html


@pytest.mark.parametrize(
    ("make", "query", "nearest"),
    [
        (lambda: Path(Source.EPIC), {"lesson": "critical"}, "criticals"),
        (practice, {"topic": "destruction/arsen"}, "destruction/arson"),
        (Missions, {"source": "ember"}, "embers"),
        (worksheet, {"sheet": "0"}, "from 1 to 9,999"),
    ],
)
def test_a_bad_link_says_so_and_still_shows_something(make, query, nearest):
    html = opened(make(), **query).html
    assert "That link leads nowhere" in html
    assert nearest in html


def test_an_answer_is_marked_once_and_shown_as_text():
    panel = opened(check_yourself("destruction/arson"))
    panel.ask("destruction/arson/target")
    assert "&lt;b&gt;" in tap(panel, "answer", answer="<b>")
    assert not panel.quiz.mark
    tap(panel, "answer", answer="99")
    tap(panel, "answer", answer=panel.quiz.question.solution)
    assert not panel.quiz.mark.right


def test_a_chapter_leaves_the_keyboard_alone_until_it_is_used():
    assert "data-focus" not in opened(check_yourself("destruction/arson")).html


@pytest.mark.parametrize("source", Source)
def test_taps_out_of_turn_change_nothing(source):
    panel = opened(Path(source, Random(1)))
    for name in ("guess", "thousand", "answer", "hint", "another", "back"):
        tap(panel, name)
    assert (panel.name, panel.stage, panel.screen) == (next(iter(path(source))), Stage.TEACH, 0)


@pytest.mark.parametrize(
    ("guess", "verdict"), [("75", "That is close"), ("50", "It is more"), ("95", "It is less")]
)
def test_a_guess_is_set_against_the_exact_chance(guess, verdict):
    panel = opened(Path(Source.DESTRUCTION, Random(1)))
    while panel.stage is Stage.TEACH:
        tap(panel, "next")
    tap(panel, "guess", guess=guess)
    assert verdict in tap(panel, "thousand")


def test_a_mission_takes_real_dice_one_throw_at_a_time():
    panel = opened(Missions(Random(1)), source="security")
    tap(panel, "next")
    tap(panel, "choose", n="0")
    assert "3d6 cannot show" in tap(panel, "enter", entry="19")
    assert "Choose again" not in tap(panel, "enter", entry="5")
    assert "A folded diagram" in tap(panel, "enter", entry="16")
    tap(panel, "roll")
    assert len(panel.run.steps) == 1


@pytest.mark.parametrize("chapter", all_chapters())
def test_every_exercise_is_drawn_with_a_link_to_its_rule(chapter):
    panel = opened(check_yourself(chapter))
    for exercise_id in exercises_in(chapter):
        panel.ask(exercise_id)
        html = tap(panel, "answer", answer=panel.quiz.question.solution)
        assert "Right: " in html
        assert f"#{panel.quiz.question.rule.id}" in html
