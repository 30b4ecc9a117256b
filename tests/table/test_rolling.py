from dataclasses import replace

import pytest

from rulecore.catalog import all_rules
from rulecore.dice import RollNeededError
from rulecore.errors import InputError
from rulecore.table.cards import Task
from rulecore.table.characters import typed_character
from rulecore.table.search import find_rules
from rulecore.table.state import MAX_OF_A_KIND
from tests.table.party import tap


def test_every_rule_can_be_rolled_and_is_secret_if_its_source_says_so(table):
    for rule in all_rules():
        assert not table.gm.preview(Task(rule=rule.id)).problem, rule.id
        item = table.roll(rule.id)
        assert item.title == rule.title
        assert item.secret or not rule.secret


@pytest.mark.parametrize(
    ("skill", "modifiers", "roll", "says"),
    [
        (20, "", 17, "A failure."),
        (15, "", 17, "A critical failure."),
        (16, "", 6, "A critical success."),
        (5, "", 15, "A critical failure."),
        (16, "−2", 6, "A success."),
        (8, "+2", 10, "A success."),
        (8, " 2 ", 10, "A success."),
    ],
)
def test_criticals_follow_effective_skill(table, skill, modifiers, roll, says):
    assert table.roll(dice=[roll], skill=skill, modifiers=modifiers).says == says


@pytest.mark.parametrize("expression", ["5dx3", "5d×3", "5D * 3"])
def test_multiplied_dice(table, expression):
    odds = table.gm.preview(Task(rule="dice.expression", typed={"expression": expression})).odds
    assert list(odds.odds) == [str(total) for total in range(15, 91, 3)]


def test_a_triumph_survives_a_failed_check(table):
    item = table.roll("genesys.pool", ["triumph failure"], ability=0, proficiency=1, difficulty=1)
    assert "fail" in item.says
    assert "Triumph" in item.dice[0]


@pytest.mark.parametrize(
    ("rule", "entry", "typed"),
    [
        ("gurps.success-roll", "19", {}),
        ("gurps.success-roll", "", {}),
        ("genesys.pool", "despair", {"ability": 2, "difficulty": 1, "challenge": 0}),
    ],
)
def test_impossible_dice_are_refused_and_nothing_is_logged(table, rule, entry, typed):
    before = table.gm.version()
    with pytest.raises(InputError) as refusal:
        table.roll(rule, [entry], **typed)
    assert not isinstance(refusal.value, RollNeededError)
    assert table.gm.version() == before


def test_a_modifier_for_one_roll_goes_and_a_standing_one_stays(table):
    table.gm.add_modifiers(tap(), "Darkness -1")
    table.gm.add_modifiers(tap(), "darkness −3")
    first, second = table.roll(skill=14, modifiers="aim +1"), table.roll(skill=14)
    assert first.working[0].endswith("−3 darkness, +1 aim: roll against 12")
    assert second.working[0].endswith("−3 darkness: roll against 11")
    assert table.seen().modifiers == ("−3 darkness",)
    left_out = table.gm.preview(Task(rule="gurps.success-roll", standing=False))
    assert "darkness" not in left_out.working[0]


def test_bad_is_set_once_and_never_joins_a_contest(table):
    table.gm.set_bad(tap(), "−2")
    assert "−2 BAD" in table.roll("security.defuse", bomber="").working[0]
    assert "BAD" not in table.roll("security.defuse", bomber=12).working[0]
    with pytest.raises(InputError, match="from −10 to 0"):
        table.gm.set_bad(tap(), "1")


def test_a_sheet_fills_a_rule_and_says_where_from(table):
    task = Task(rule="security.dirty-trick", character=table.keys["Bo"])
    preview = table.gm.preview(task)
    assert (preview.values["traps"], preview.values["per_traps"]) == ("5", "6")  # IQ − 5, Per − 5.
    assert "IQ" in preview.sources[1]
    assert "changed to 9" in table.gm.preview(task.typing({"traps": "9"})).sources[1]


def test_a_sheet_from_another_game_is_never_a_silent_number(table):
    task = Task(rule="security.defuse", character=table.keys["Dex"])
    preview = table.gm.preview(task)
    assert (preview.values["skill"], preview.wrong) == ("", "skill")
    assert "Genesys character" in preview.sources[0]
    with pytest.raises(InputError):
        table.gm.carry_out(tap(), task)


def test_asking_everyone_reaches_those_who_can_roll_it_once_each(table):
    table.gm.ask(tap(), Task(rule="security.surprise", typed={"turns": "1"}), everyone=True)
    assert [each.who for each in table.gm.view().requests] == ["Ann", "Bo"]
    task = Task(request=table.seen("Bo").requests[0].key, character=table.keys["Bo"])
    assert table.player.preview(task).odds.success == 0.5  # IQ 10 on 3d6.
    table.player.carry_out(tap(), replace(task, typed={"iq": "20"}), ["11"])
    assert table.seen().items[0].says == "You are still stunned."
    with pytest.raises(InputError, match="moved on"):
        table.player.carry_out(tap(), task)


def test_everyone_can_be_asked_for_any_entry_on_their_sheets(table):
    task = Task(rule="gurps.success-roll", typed={"skill_from_sheet": "Traps"})
    table.gm.ask(tap(), task, everyone=True)
    targets = {}
    for request in table.gm.view().requests:
        assert request.title == "Success roll: Traps"
        targets[request.who] = table.gm.preview(Task(request=request.key)).odds.inputs["skill"]
    assert targets == {"Ann": 12, "Bo": 5}  # Bo defaults to IQ − 5.
    entries = {"characteristic_from_sheet": "intellect", "ranks_from_sheet": "Mechanics"}
    check = Task(rule="genesys.skill-check", typed=entries, character=table.keys["Dex"])
    assert table.gm.preview(check).sources == (
        "Characteristic 3: Intellect",
        "Ranks in the skill 2: Mechanics",
    )


def test_a_party_has_a_limit_and_a_name_is_saved_once(table):
    table.gm.save_character(tap(), typed_character("Ann", "gurps", "IQ 15"))
    assert table.seen().characters[table.keys["Ann"]].attributes == {"IQ": 15}
    for number in range(MAX_OF_A_KIND - len(table.keys)):
        table.player.save_character(tap(), typed_character(f"Extra {number}", "gurps", ""))
    with pytest.raises(InputError, match="50 characters at most"):
        table.player.save_character(tap(), typed_character("One more", "gurps", ""))
    assert len(table.seen().characters) == MAX_OF_A_KIND


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("thermite", "destruction.arson"),
        ("tampign", "destruction.tamping"),
        ("EOD", "security.defuse"),
        ("pat down", "security.pat-down"),
    ],
)
def test_search(query, first):
    assert find_rules(query)[0].id == first
