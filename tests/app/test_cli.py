import json

import pytest
from click.testing import CliRunner

from rulecore.app.cli import main
from rulecore.app.lab import copy_book


def run(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_calc_as_json():
    answer = json.loads(run("calc", "gurps.quick-contest", "skill=14", "rival=12", "--json").stdout)
    assert answer["rule"] == "gurps.quick-contest"
    assert answer["inputs"]["rival"] == 12
    assert answer["odds"]["win"] == "9905/15552"
    assert answer["values"] == {"win_by_5": "4345/15552"}


def test_list_gives_each_rules_page():
    rules = {each["id"]: each for each in json.loads(run("list", "--json").stdout)}
    arson = rules["destruction.arson"]
    assert (arson["chapter"], arson["url"]) == ("Arson", "/destruction/arson")
    assert "fuel" in arson["inputs"]


def test_a_seed_repeats_a_roll():
    rolls = [
        run("roll", "dice.expression", "expression=9d", f"--seed={n}").stdout for n in (1, 1, 2)
    ]
    assert rolls[0] == rolls[1] != rolls[2]


def test_roll_takes_a_word_for_each_physical_roll():
    result = run("roll", "gurps.quick-contest", "skill=12", "rival=12", "--dice", "3+3+3", "10")
    assert "You win." in result.stdout


def test_character_reads_a_file(tmp_path):
    rank = {
        "name": "Mechanics",
        "type": "skill",
        "system": {"rank": 2, "characteristic": "intellect"},
    }
    traits = dict.fromkeys(["brawn", "agility", "intellect", "cunning", "willpower", "presence"], 3)
    actor = {
        "name": "Zoë",
        "type": "character",
        "system": {"characteristics": traits},
        "items": [rank],
    }
    file = tmp_path / "zoe.txt"
    file.write_text(json.dumps(actor | {"_stats": {"systemId": "genesys"}}), encoding="utf-8-sig")
    sheet = json.loads(run("character", str(file), "--json").stdout)
    assert (sheet["name"], sheet["attributes"], sheet["skills"]) == (
        "Zoë",
        traits,
        {"Mechanics": 2},
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["calc", "gurps.rang"], "gurps.range"),
        (["calc", "gurps.range", "yards"], "name=value"),
        (["calc", "gurps.range", "yards=1", "yards=2"], "twice"),
        (["roll", "gurps.success-roll", "skill=9", "--dice", "19"], "from 3 to 18"),
        (["roll", "gurps.quick-contest", "skill=9", "rival=9", "--dice", "9"], "3d6 for Rival"),
        (["character", "no-such-file"], "no-such-file"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(words, cause):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert run("build", str(tmp_path)).exit_code == 2
    assert (tmp_path / "index.html").read_text() == "mine"


def test_lab_keeps_the_users_edits_and_restores_what_is_missing(tmp_path):
    copy_book(tmp_path)
    (tmp_path / "index.ipynb").write_text("edited")
    (tmp_path / "contents.toml").unlink()
    copy_book(tmp_path)
    assert (tmp_path / "index.ipynb").read_text() == "edited"
    assert (tmp_path / "contents.toml").exists()
