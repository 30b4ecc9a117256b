import json
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore import InputError, all_rules
from rulecore.ui import calculator, charts
from rulecore.ui.assets import CHART_SPECS
from rulecore.ui.panel import Action, Visit
from rulecore.ui.toolbox import link


def opened(rule_id, visit=None, **inputs):
    widget = calculator(rule_id, **inputs)
    widget.start(visit or Visit())
    return widget


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_links_and_stored_inputs_bring_back_every_preset(rule):
    for preset in ({}, *rule.presets.values()):
        first = opened(rule.id)
        first.fill(preset)
        assert "rc-outdated" not in first.answer.html
        linked = Visit(query=dict(parse_qsl(link(first.result)[1:], keep_blank_values=True)))
        stored = Visit(stored={f"inputs:{rule.id}": json.dumps(first.form.typed())})
        for visit in (linked, stored):
            assert opened(rule.id, visit).result.inputs == first.result.inputs


def test_a_link_overrides_the_chapters_example_even_with_a_default():
    visit = Visit(query={"rule": "gurps.bad", "skill": "9"})
    assert opened("gurps.bad", visit, bad=-5).result.values["effective_skill"] == 9


def test_a_link_with_a_wrong_part_says_so():
    visit = Visit(query={"rule": "destruction.arson", "skill": "9", "fuel": "<b>tea"})
    widget = opened("destruction.arson", visit)
    assert widget.result.inputs["skill"] == 9
    assert "fuel must be one of" in widget.toolbox.html
    assert "<b>tea" not in widget.toolbox.html


@settings(max_examples=40)
@given(
    st.dictionaries(st.sampled_from(["skill", "fuel", "bad", "modifiers", "x"]), st.text()),
    st.text(),
)
def test_any_link_or_stored_text_opens_a_calculator(query, stored):
    for visit in (
        Visit(query={"rule": "destruction.arson", **query}),
        Visit(stored={"inputs:destruction.arson": stored}),
    ):
        assert "of the time" in opened("destruction.arson", visit).answer.html


def test_a_wrong_example_fails_in_the_notebook():
    with pytest.raises(InputError, match="skill"):
        calculator("destruction.arson", skill=99)


def test_the_chart_follows_the_input_that_was_changed():
    widget = opened("gurps.success-roll")
    widget.fill({"modifier": -2})
    labels = widget.answer.chart["labels"]
    assert [(each["name"], each["amount"]) for each in labels if each["chosen"]] == [("−2", "50%")]


def test_penalties_hang_below_bonuses_on_a_chart():
    chart = opened("gurps.time-spent", normal_seconds=60, actual_seconds=60).answer.chart
    at = {label["amount"]: label["at"] for label in chart["labels"]}
    bars = {bar["at"]: bar for bar in chart["bars"] if bar["colour"] != "none"}
    penalty, bonus = bars[at["−5"]], bars[at["+1"]]
    assert penalty["low"] < penalty["high"] == bonus["low"] < bonus["high"]


def test_a_roll_is_cleared_when_its_inputs_change():
    widget = opened("gurps.success-roll")
    widget.toolbox.act("roll", Action())
    assert "rolled" in widget.toolbox.html
    widget.fill({"skill": 5})
    assert "rolled" not in widget.toolbox.html


def test_the_compiled_charts_are_up_to_date():
    assert json.loads(CHART_SPECS.read_bytes()) == charts.compiled()
