from fractions import Fraction
from functools import cache
from random import Random

import pytest

from rulecore.catalog import find_rule
from rulecore.errors import InputError
from rulecore.lessons.cases import Case
from rulecore.lessons.missions import mission_of
from rulecore.lessons.runs import Run, best_chance, chance_after, debrief, following
from rulecore.lessons.sources import Source

each_source = pytest.mark.parametrize("source", Source)


def played(source, random, choose=None):
    run = Run(mission_of(source))
    while not run.ending:
        moves = run.mission.moves(run.state)
        run.make(choose(run, moves) if choose else random.choice(moves), [], random)
    return run


def scripted(source, *steps):
    run = Run(mission_of(source))
    for number, *entries in steps:
        run.make(run.mission.move(run.state, number), entries, Random(0))
    return run


@cache
def reachable(source):
    mission = mission_of(source)
    states, waiting = set(), [mission.start]
    while waiting:
        if (state := waiting.pop()) not in states:
            states.add(state)
            for move in mission.moves(state):
                waiting.extend(following(mission, state, move).weights)
    return states


@each_source
def test_play_reaches_every_ending(source):
    random, endings = Random(1), mission_of(source).endings
    runs = [played(source, random) for _ in range(400)]
    assert {run.state.place for run in runs} == set(endings)
    assert all(run.mission.tell(step) for run in runs for step in run.steps)
    assert {ending.won for ending in endings.values()} == {True, False}


@each_source
def test_every_scene_and_choice_is_reached_and_can_be_worded(source):
    mission, offered = mission_of(source), set()
    for state in reachable(source):
        assert state.place in mission.endings or mission.moves(state)
        for move in mission.moves(state):
            if (state.place, move.number) not in offered:
                offered.add((state.place, move.number))
                assert mission.say(move.scene.text, state)
                assert mission.say(move.choice.label + move.choice.note, state, move.case)
    assert len(offered) == sum(len(scene.choices) for scene in mission.scenes.values())


@each_source
def test_luck_and_judgement_add_up_to_the_result(source):
    random = Random(2)
    for _ in range(15):
        run = played(source, random)
        story = debrief(run)
        assert story.start + story.judgement + story.luck == run.ending.won
        assert all(review.judgement <= 0 for review in story.reviews)
        assert all(r.planner.result.sentence for r in story.reviews if r.planner)


@each_source
def test_the_best_choices_win_as_often_as_the_debrief_says(source):
    mission, random, runs = mission_of(source), Random(3), 400

    @cache
    def best_number(state):
        return max(mission.moves(state), key=lambda m: chance_after(mission, state, m)).number

    def best(run, _moves):
        return mission.move(run.state, best_number(run.state))

    wins = sum(played(source, random, best).ending.won for _ in range(runs))
    assert wins / runs == pytest.approx(float(best_chance(mission, mission.start)), abs=0.08)


def test_a_poor_choice_is_charged_to_judgement_and_a_good_roll_to_luck():
    run = scripted(Source.DESTRUCTION, (0, "8"), (0, "8"), (1, "8"), (0, "8"))
    door, wires = debrief(run).reviews[2:]
    at_10, at_13 = Fraction(108, 216), Fraction(181, 216)
    assert run.ending.won
    assert door.judgement == (at_10 - at_13) * at_13
    assert door.luck == (1 - at_10) * at_13
    assert (wires.judgement, wires.luck) == (0, 1 - at_13)
    assert "tamped" in door.planner.result.sentence


def test_the_search_agrees_with_the_timer_planner():
    mission, agreed = mission_of(Source.SECURITY), set()
    for state in reachable(Source.SECURITY):
        if state.place == "bomb":
            planned = mission.scenes["bomb"].planner.over(Case(), state.story).amount("best_chance")
            # The planner may also cut the time into half minutes.
            assert best_chance(mission, state) <= planned + Fraction(1, 10**9)
            if best_chance(mission, state) == planned:
                agreed.add(state.story["minutes"])
    assert {5, 10} <= agreed


def test_a_choice_that_cannot_be_paid_for_is_refused():
    run = scripted(Source.EMBERS, (1,), (0, "1 success"))
    with pytest.raises(InputError, match="not open"):
        run.mission.move(run.state, 2)


@each_source
def test_a_saved_run_is_restored_roll_for_roll(source):
    run = played(source, Random(4))
    restored = Run.restored(run.mission, run.saved)
    assert restored.saved == run.saved
    assert restored.state == run.state


@pytest.mark.parametrize(
    ("saved", "steps"),
    [("", 0), ("7", 0), ("[[]]", 0), ('{"a": 1}', 0), ('[[0, "8"], [9]]', 1), ('[[0, "19"]]', 0)],
)
def test_a_damaged_save_keeps_the_steps_that_make_sense(saved, steps):
    assert len(Run.restored(mission_of(Source.DESTRUCTION), saved).steps) == steps


@each_source
def test_a_planner_accepts_every_state_that_play_can_reach(source):
    scenes = mission_of(source).scenes
    planned = {name: scene.planner for name, scene in scenes.items() if scene.planner}
    assert planned
    for state in reachable(source):
        if planner := planned.get(state.place):
            find_rule(planner.rule).read(planner.over(Case(), state.story).inputs)
