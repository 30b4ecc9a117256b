from typing import Annotated

import pytest

from rulecore.catalog import all_rules, find_rule
from rulecore.rule import Input, Rule
from rulecore.table.characters import GAME_NAMES, Filled, fill, typed_character


def filled(system, text, rule_id, **given):
    rule = find_rule(rule_id)
    inputs = rule.starting_inputs() | {n: rule.parameters[n].read(v) for n, v in given.items()}
    return fill(typed_character("Ada", system, text), rule, inputs)


def entry(system, text, *sheet, kind=int):
    def needs(dice, number: Annotated[kind, Input("Number", 0, 50, sheet=sheet)]): ...

    character = typed_character("Ada", system, text)
    return fill(character, Rule("plan.test", "Test", needs), {"number": 1})["number"]


@pytest.mark.parametrize(
    ("text", "sheet", "expected"),
    [
        ("Traps 14", ["Traps"], (14, "Traps")),
        ("IQ 12", ["Traps"], (7, "default from IQ−5")),
        ("IQ 12, Lockpicking 15", ["Traps"], (12, "default from Lockpicking−3")),
        ("IQ 13, Per 12, Traps 13", ["Per-based Traps"], (12, "Traps, based on Per")),
        ("Artillery 11, Gunner (Cannon) 13", ["Artillery", "Gunner"], (13, "Gunner (Cannon)")),
        ("IQ 12", ["Search"], (7, "default from Per−5; Per not given, so 12")),
        ("IQ 12", ["ST"], (10, "ST not given, so 10")),
        ("ST 13, HT 11", ["FP"], (11, "full FP, taken from HT")),
        ("IQ 3", ["Traps"], (0, "default from IQ−5; −2 counts as 0")),
        ("Traps 60", ["Traps"], (50, "Traps; 60 counts as 50")),
        ("IQ 16", ["Computer Hacking"], (None, "Ada lacks Computer Hacking, and has no default")),
        ("Explosives 13", ["Explosives (Demolition)"], (13, "Explosives, with no specialty given")),
    ],
)
def test_gurps_levels_and_their_sources(text, sheet, expected):
    assert entry("gurps", text, *sheet) == expected


def test_underwater_demolition_is_another_specialty():
    skill = filled("gurps", "IQ 10, Underwater Demolition 15", "destruction.prepare")["skill"]
    assert skill == (13, "default from Explosives (Underwater Demolition)−2")


@pytest.mark.parametrize(
    ("system", "text", "sheet", "expected"),
    [
        ("genesys", "Intellect 4", "intellect", (4, "Intellect")),
        ("genesys", "Mechanics 1", "intellect", (2, "Intellect not given, so 2")),
        ("genesys", "Intellect 4", "Mechanics", (0, "no ranks in Mechanics")),
        ("genesys", "Knowledge 3", "Knowledge (Science)", (3, "Knowledge")),
        ("genesys", "Knowledge 3, Science 1", "Knowledge (Science)", (1, "Knowledge (Science)")),
        (
            "genesys",
            "Knowledge: Lore 3",
            "Knowledge (Science)",
            (0, "no ranks in Knowledge (Science)"),
        ),
        ("gravedust", "Sapping 40, Agility 30", "Agility", (30, "Agility")),
        ("gravedust", "Sapping 40", "Sabotage", (0, "Sabotage not given, so 0")),
    ],
)
def test_the_other_games(system, text, sheet, expected):
    assert entry(system, text, sheet) == expected


def test_a_character_from_another_game_brings_nothing():
    assert entry("genesys", "Agility 3", "Agility") == Filled(
        None, "Ada is a Genesys character, and this is a Gravedust rule"
    )


@pytest.mark.parametrize(("text", "has_it"), [("Combat Reflexes", True), ("IQ 12", False)])
def test_combat_reflexes_fills_a_flag(text, has_it):
    assert entry("gurps", text, "Combat Reflexes", kind=bool).value is has_it


def test_surprise_takes_combat_reflexes_from_the_sheet():
    assert filled("gurps", "Combat Reflexes", "security.surprise")["combat_reflexes"].value is True


def test_an_optional_input_is_filled_only_once_it_is_given():
    assert filled("gurps", "Traps 15", "destruction.zap").keys() == {"skill"}
    assert filled("gurps", "Traps 15", "destruction.zap", traps_skill=9)["traps_skill"].value == 15


def test_the_entry_can_depend_on_another_input():
    text = "Traps 15, Soldier 11"
    soldier = filled("gurps", text, "destruction.trap", kind="grenade", use_soldier=True)
    assert (filled("gurps", text, "destruction.trap")["skill"].value, soldier["skill"].value) == (
        15,
        11,
    )


@pytest.mark.parametrize("system", GAME_NAMES)
def test_every_rule_accepts_what_a_blank_character_fills_in(system):
    for rule in all_rules():
        for name, (value, _source) in filled(system, "", rule.id).items():
            assert value is None or rule.parameters[name].read(value) == value
