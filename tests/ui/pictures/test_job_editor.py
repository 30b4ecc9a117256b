import json
from html.parser import HTMLParser

import pytest
from htpy import fragment

import rulecore
from rulecore.planning.job_steps import Job, example_step, step_rules
from rulecore.ui.pictures import draw

FIRST, LAST = "gurps.bad skill=9", "destruction.prepare skill=13 tries=2"


class Editor(HTMLParser):
    """What the picture's forms and buttons would send from a browser."""

    def __init__(self, *steps):
        super().__init__()
        self.forms, self.buttons = [], []
        self.html = str(fragment[draw(rulecore.calc("plan.job", steps="; ".join(steps)))])
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "form":
            self.forms.append([])
        elif tag in ("input", "select"):
            self.forms[-1].append(attributes.get("value"))
        elif tag == "option" and (self.forms[-1][-1] is None or "selected" in attributes):
            self.forms[-1][-1] = attributes["value"]
        elif "data-fields" in attributes:
            self.buttons.append(json.loads(attributes["data-fields"])["steps"])

    def sent(self, form, **changes):
        fields = self.forms[form][:]
        for name, value in changes.items():
            fields[[each.rstrip("?=") for each in fields].index(name) + 1] = value
        return Job.parse(" ".join(fields))


@pytest.mark.parametrize("rule", step_rules(), ids=lambda rule: rule.id)
def test_an_untouched_form_sends_the_same_plan(rule):
    steps = FIRST, str(example_step(rule)), LAST
    assert Editor(*steps).sent(1) == Job.parse("; ".join(steps))


def test_a_changed_box_changes_only_its_step():
    sent = Editor(FIRST, LAST).sent(0, tries="3", called="Sneak in")
    assert str(sent) == f"{FIRST} called=Sneak in tries=3; {LAST}"


def test_a_choice_brings_in_and_drops_the_inputs_that_depend_on_it():
    plain = "security.pat-down search=12 holdout=12"
    with_device = Editor(plain).sent(0, device="portal")
    assert with_device.steps[0].inputs["operator_skill"] is not None
    assert str(Editor(str(with_device)).sent(0, device="none")) == plain


def test_steps_move_and_go():
    swapped = f"{LAST}; {FIRST}"
    assert Editor(FIRST, LAST).buttons == [swapped, LAST, swapped, FIRST]
    assert Editor(FIRST).buttons == []


def test_a_step_is_added_at_the_end_until_there_are_twelve():
    assert len(Editor(FIRST, LAST).sent(-1).steps) == 3
    assert len(Editor(*[FIRST] * 12).forms) == 12


def test_a_name_stays_text():
    assert "<i>" not in Editor(f"{FIRST} called=<i>Zoë</i>").html
