from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore.book import the_book
from rulecore.errors import InputError
from rulecore.lessons.exercises import (
    ReadTheRoll,
    WhichIsBetter,
    all_chapters,
    exercises_in,
    find_exercise,
)
from rulecore.lessons.questions import NumberQuestion

EXERCISES = exercises_in(*all_chapters())
RULES_CHAPTERS = [
    c for c in the_book().chapters if c.part.door == "read" and c.part.folder != "reference"
]


def pinned(exercise_id, **inputs):
    """The exercise's question when it draws these inputs."""
    exercise = find_exercise(exercise_id)
    return replace(exercise, inputs={**exercise.inputs, **inputs}).ask(Random(0))


def many(exercise, count=60):
    return [exercise.ask(Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("exercise_id", EXERCISES)
@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(seed=st.integers(0, 2**32))
def test_exactly_one_answer_is_right_and_no_slip_is_it(exercise_id, seed):
    question = EXERCISES[exercise_id].ask(Random(seed))
    if isinstance(question, NumberQuestion):
        unit = "%" if question.chance else ""
        middle = round(question.number * (100 if question.chance else 1))
        answers = [f"{middle + off}{unit}" for off in range(-3, 4)]
    else:
        answers = question.options
        assert len(set(answers)) == len(answers) > 1
    assert sum(question.mark(answer).right for answer in answers) == 1
    assert question.mark(question.solution).right
    for wrong, slip in question.slips.items():
        assert question.mark(wrong)[1:] == (False, slip)
    assert question.hints
    assert question.working


@pytest.mark.parametrize(
    "exercise_id", [k for k, v in EXERCISES.items() if getattr(v, "slips", ())]
)
def test_every_slip_can_be_made(exercise_id):
    exercise = EXERCISES[exercise_id]
    named = {slip for question in many(exercise) for slip in question.slips.values()}
    assert len(named) == len(exercise.slips)


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_the_answer_is_not_always_the_same(exercise_id):
    assert len({question.solution for question in many(EXERCISES[exercise_id], 30)}) > 1


@pytest.mark.parametrize(
    "exercise_id", [k for k, v in EXERCISES.items() if isinstance(v, ReadTheRoll)]
)
def test_the_dice_on_show_settle_the_outcome(exercise_id):
    for seed in range(15):
        case, _ = EXERCISES[exercise_id].draw(Random(seed))
        question = EXERCISES[exercise_id].ask(Random(seed))
        shown = [each.entry for each in question.rolls]
        endings = {case.replay(shown, Random(rest)).sentence for rest in range(5)}
        assert endings == {f"{question.solution}."}


def test_a_door_worked_by_hand():
    # (40 + 50) ÷ 3 = 30d; 30 ÷ 9 rounds to 3; 3 × 3 = 9.
    question = pinned("destruction/blowing-stuff-up/sticks", dr=40, hp=50)
    assert question.mark("9 sticks").right
    assert "forgot to square" in question.mark("3").slip
    assert "dice of damage" in question.mark("30d").slip
    assert question.mark("10") == ("10", False, None)
    assert question.hints[-1].endswith("squared: ? sticks")
    assert question.working[-1].endswith("squared: 9 sticks")


def test_a_slip_that_happens_to_be_right_is_not_named():
    question = pinned(
        "destruction/blowing-stuff-up/sticks", dr=12, hp=23
    )  # 11d: 1 stick, and 1² = 1.
    assert question.mark("1") == ("1", True, None)
    assert "1" not in question.slips


def test_adding_bad_to_a_contest_is_named():
    exercise = replace(find_exercise("security/bomb-disposal/target"), scenery={"adventure": -4})
    inputs = {"skill": 14, "bomber": 12, "features": 3, "tools": "good"}
    question = replace(exercise, inputs=inputs).ask(Random(0))
    assert question.mark("12").right
    assert "added BAD to a contest" in question.mark("8").slip


def test_letting_triumph_cancel_despair_is_named_only_when_both_show():
    questions = many(find_exercise("embers/using-explosives/read"))
    tricky = [q for q in questions if any("Triumph cancel" in s for s in q.slips.values())]
    assert tricky
    for question in tricky:
        assert {"Triumph", "Despair"} <= set(question.rolls[0].entry.split("+"))
        assert question.solution == "The charges go off while you are setting them"


def test_a_chance_is_marked_to_the_percent():
    # 70 − 25 = 45 or more on the die, which is 56 faces.
    question = pinned("gravedust/thrown-explosives-and-cover/chance", sapping=25, handling=70)
    assert all(question.mark(each).right for each in ("56%", "56", "0.56", "14/25"))
    assert "one face short" in question.mark("55%").slip


def test_a_contest_is_explained_by_its_margins():
    question = pinned("basics/rolling-in-gurps/contest", skill=15, rival=9)
    own, rival = (sum(map(int, each.entry.split("+"))) for each in question.rolls)
    margins = question.working[-1].replace("−", "-").split("; ")
    assert [int(each.split()[-1]) for each in margins] == [15 - own, 9 - rival]


def test_options_that_never_differ_are_an_error_in_the_data():
    exercise = find_exercise("security/bomb-disposal/better")
    assert isinstance(exercise, WhichIsBetter)
    with pytest.raises(ValueError, match="too close"):
        replace(exercise, options=exercise.options[:1] * 2).ask(Random(0))


def test_an_answer_that_was_not_offered_is_refused():
    with pytest.raises(InputError, match="Pick one"):
        pinned("basics/rolling-in-gurps/read").mark("A draw")


def test_an_unknown_chapter_suggests_the_nearest():
    with pytest.raises(InputError, match="destruction/arson"):
        exercises_in("destruction/arsen")


@pytest.mark.parametrize("chapter", RULES_CHAPTERS, ids=lambda chapter: chapter.url)
def test_every_rules_chapter_ends_by_checking_the_reader(chapter):
    *_, prose, call = chapter.cells
    assert prose.source.startswith("## Check yourself")
    assert call.call == ("check_yourself", (chapter.url[1:],), {})
    assert len(exercises_in(chapter.url[1:])) >= 2
