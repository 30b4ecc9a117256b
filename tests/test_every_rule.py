"""What must hold for every registered rule."""

import json
import math
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from htpy import fragment
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore import InputError, all_rules
from rulecore.rule import Outcome
from rulecore.rule.inputs import as_text
from rulecore.ui.answers import answer_view, details_view, play_view, working_view
from rulecore.ui.calculator import opening_result
from rulecore.ui.plots import plot
from tests.strategies import inputs_for

every_rule = pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)


@every_rule
@settings(max_examples=12)
@given(data=st.data())
def test_any_allowed_inputs_give_odds_that_sum_to_one_and_can_be_shown(rule, data):
    try:
        inputs = rule.read(data.draw(inputs_for(rule)), skip_unused=True)
        result = rule.solve(inputs)
    except InputError:
        return
    assert sum(result.odds.values()) == (1 if result.odds else 0)
    assert rule.read({name: as_text(value) for name, value in inputs.items()}) == inputs
    assert json.loads(json.dumps(result.as_json()))["rule"] == rule.id
    play = rule.roll(inputs, Random(1))
    assert play.outcome is None or play.outcome in result.outcomes.weights
    views = answer_view(result), details_view(result), working_view(result), play_view(play)
    assert "rc-result" in str(fragment[views])


@every_rule
def test_the_chart_can_follow_any_input(rule):
    result = opening_result(rule, {})
    for name in (None, *rule.parameters):
        bars = plot(result, name).bars
        assert bars
        assert all(0 <= bar["low"] <= bar["high"] <= 1.001 for bar in bars)


@every_rule
def test_rolls_agree_with_the_odds(rule):
    result, random, rolls = opening_result(rule, {}), Random(7), 400
    seen = Counter(rule.roll(result.inputs, random).outcome for _ in range(rolls))
    for outcome, chance in result.outcomes.chances().items():
        if isinstance(outcome, Outcome):
            spread = math.sqrt(rolls * chance * (1 - chance))
            assert abs(seen[outcome] - rolls * chance) <= 4 * spread + 1, outcome
    assert set(seen) <= (set(result.outcomes.weights) or {None})


@every_rule
def test_entering_the_dice_of_a_roll_gives_that_roll(rule):
    inputs = opening_result(rule, {}).inputs
    for seed in range(10):
        play = rule.roll(inputs, Random(seed))
        entered = rule.enter(inputs, [rolled.entry for rolled in play.rolls])
        assert (entered.returned, entered.working) == (play.returned, play.working)


@every_rule
@settings(max_examples=15)
@given(data=st.data())
def test_any_text_gives_an_answer_or_a_clear_refusal(rule, data):
    if rule.parameters:
        name = data.draw(st.sampled_from(list(rule.parameters)))
        text = data.draw(st.text(max_size=20) | st.text("0123456789dx+-−.,:e ", max_size=8))
        with suppress(InputError):
            assert rule.calc({**opening_result(rule, {}).inputs, name: text}).sentence


def test_a_house_rule_name_means_one_thing_in_the_whole_book():
    rulings = {ruling for rule in all_rules() for ruling in rule.all_rulings if ruling.switch}
    assert len({ruling.switch.name for ruling in rulings}) == len(rulings)


def test_rules_load_no_widget_chart_or_jupyter_library():
    code = "import sys, rulecore as r; r.all_rules(); r.calc('epic.critical'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"altair", "anywidget", "ipywidgets", "IPython", "traitlets", "voila", "nbformat"}
    assert "rulecore.epic" in loaded.stdout.split()
    assert not heavy & set(loaded.stdout.split())
