from fractions import Fraction

import pytest

from rulecore import InputError, calc, roll
from rulecore.rule.modifiers import parse_modifiers
from rulecore.text import parse_seconds, percent


@pytest.mark.parametrize(
    ("typed", "effective"),
    [("+2", 14), (" 2 ", 14), ("−2", 10), ("- 2", 10), ("2.0", 14), (2.0, 14)],
)
def test_numbers_as_people_type_them(typed, effective):
    assert (
        calc("gurps.success-roll", skill=12, modifier=typed).values["effective_skill"] == effective
    )


@pytest.mark.parametrize("typed", ["Dynamite", " DYNAMITE ", "dynamite"])
def test_choices_and_flags_as_people_type_them(typed):
    assert (
        calc("destruction.charges", dice="43", explosive=typed, halved="Yes").values["charges"]
        == 13
    )


def test_thousands_may_have_commas():
    assert calc("gurps.range", yards="1,000").values == {"modifier": -16}


@pytest.mark.parametrize("bad", ["", "many", 2.5, True, None, 41, -1, float("nan"), [12], "1,2"])
def test_a_bad_value_is_named_with_what_is_allowed(bad):
    with pytest.raises(ValueError, match="skill must be a whole number from 0 to 40"):
        calc("gurps.success-roll", skill=bad)


def test_an_enormous_number_is_refused_like_any_other():
    with pytest.raises(InputError, match="skill must be"):
        calc("gurps.success-roll", skill=10**5000)


@pytest.mark.parametrize(
    ("rule_id", "inputs", "message"),
    [
        ("gurps.quik-contest", {}, "gurps.quick-contest"),
        ("gurps.success-roll", {"skil": 3}, "mean “skill”"),
        ("gurps.success-roll", {}, "skill is required"),
        ("destruction.arson", {"skill": 9, "fuel": "tea"}, "one of combustibles, accelerant"),
        ("destruction.sabotage", {"skill": 9, "traps_skill": 9}, "only when as_trap"),
        ("destruction.charges", {"dice": 9, "explosive": "shell"}, "shell_dice is required"),
        ("dice.expression", {"expression": "1001d"}, "expression: .*1,000 dice"),
    ],
)
def test_refusals_name_the_cause(rule_id, inputs, message):
    with pytest.raises(InputError, match=message):
        calc(rule_id, **inputs)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("darkness −3, +1 good light", [(-3, "darkness"), (1, "good light")]),
        ("fog: -2; cover 2", [(-2, "fog"), (2, "cover")]),
        ("floor 2 -1", [(-1, "floor 2")]),
        ("-12", [(-12, "extra")]),
        ("12", [(12, "extra")]),
    ],
)
def test_named_modifiers(text, expected):
    assert list(parse_modifiers(text)) == expected


@pytest.mark.parametrize("text", ["darkness", "dark -3 fog -2", "luck +101"])
def test_unclear_modifiers_are_refused(text):
    with pytest.raises(InputError):
        parse_modifiers(text)


def test_named_modifiers_show_in_the_working():
    result = calc("destruction.arson", skill=13, fuel="combustibles", modifiers="rain -2")
    assert result.working[0].text == "Explosives 13, −4 combustibles, −2 rain: roll against 7"


@pytest.mark.parametrize("text", ["3:30", "3 min 30 s", "3.5 minutes", "0:03:30"])
def test_times(text):
    assert parse_seconds(text) == 210


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    tiny = Fraction(1, 10**400)
    assert [percent(c) for c in (0, tiny, 1 - tiny, 1)] == ["0%", "<0.1%", ">99.9%", "100%"]


def test_an_entry_that_no_roll_uses_is_refused():
    with pytest.raises(InputError, match="no roll for “4 5”"):
        roll("gurps.success-roll", skill=12, entered=[3, 4, 5])
