"""The screens without a browser: actions arrive as a page would send them, or mangled."""

import json
import re
from html import unescape

import pytest

from rulecore.table.cards import Task
from rulecore.ui.panel import Action, Visit
from rulecore.ui.table.game_master import GameMasterScreen
from rulecore.ui.table.player import PlayerScreen
from tests.table.party import tap


@pytest.fixture
def open_screen(table, monkeypatch):
    monkeypatch.setenv("RULECORE_DATA", str(table.folder))
    monkeypatch.setenv("RULECORE_LAN_ORIGIN", "http://laptop:8866")

    def open_screen(kind, **stored):
        screen = kind()
        screen.opened(Visit(stored=stored))
        screen.redraw()
        return screen

    return open_screen


@pytest.fixture
def gm(table, open_screen):
    return open_screen(GameMasterScreen, gm=table.access.gm_key)


def fields_of(panel, action):
    """What the first button for this action would send."""
    return json.loads(unescape(re.search(f'"{action}" data-fields="(.*?)"', panel.html)[1]))


def press(panel, action):
    panel.act(action, Action(fields_of(panel, action), tap()))


def actions(panel):
    return [name.removeprefix("do_") for name in dir(panel) if name.startswith("do_")]


def test_two_taps_on_one_card_roll_once_even_if_another_has_opened(table, gm):
    press(gm, "rule")
    first_card = fields_of(gm.card.foot, "go")
    gm.card.foot.act("go", Action(first_card, tap()))
    press(gm, "rule")
    gm.card.foot.act("go", Action(first_card, tap()))
    assert len(table.seen().items) == 1


def test_an_empty_box_gives_a_hint_and_no_roll(table, gm):
    press(gm, "rule")
    gm.card.fill({"skill": ""})
    press(gm.card.foot, "go")
    assert "skill must be a whole number" in gm.card.foot.html
    assert table.seen().items == ()


def test_the_form_follows_the_character_but_keeps_what_was_typed(table, gm):
    gm.act("rule", Action({"rule": "security.dirty-trick"}, tap()))
    gm.card.fill({"traps": "9"})
    for name, per_traps in ("Ann", "13"), ("Bo", "6"):
        gm.card.head.act("who", Action({"key": table.keys[name]}))
        typed = gm.card.form.typed()
        assert (typed["per_traps"], typed["traps"]) == (per_traps, "9")


def test_a_players_requests_open_one_after_another(table, open_screen):
    for rule in "gurps.success-roll", "security.surprise":
        table.gm.ask(tap(), Task(rule=rule, character=table.keys["Bo"]))
    stored = {"join": table.access.join_key, "table:character": table.keys["Bo"]}
    player = open_screen(PlayerScreen, **stored)
    for _ in range(2):
        press(player.card.foot, "go")
    assert (len(table.seen().items), player.card.hand) == (2, None)


def test_a_card_goes_away_when_its_request_is_withdrawn(table, gm, open_screen):
    stored = {"join": table.access.join_key, "table:character": table.keys["Bo"]}
    player = open_screen(PlayerScreen, **stored)
    press(gm, "rule")
    gm.card.head.act("who", Action({"key": table.keys["Bo"]}))
    press(gm.card.foot, "ask")
    player.follow()
    assert "Success roll" in player.card.head.html
    press(gm, "withdraw")
    player.follow()
    assert player.card.head.html == ""


@pytest.mark.parametrize("junk", [None, "", "-1", "9" * 5000, "\ud800", "1.1"])
def test_mangled_actions_never_crash_a_screen(table, gm, open_screen, junk):
    table.start("bomb")
    names = "key", "text", "rule", "scene", "piece", "move", "kind", "place", "number", "by", "on"
    fields = {} if junk is None else dict.fromkeys((*names, "name", "system", "levels"), junk)
    for screen in open_screen(PlayerScreen, join=table.access.join_key), gm:
        for action in actions(screen):
            screen.act(action, Action(fields, tap()))
            screen.html.encode()


def test_with_the_join_key_the_game_masters_page_shows_and_does_nothing(table, open_screen):
    table.start("bomb")
    screen = open_screen(GameMasterScreen, gm=table.access.join_key)
    before = table.gm.version(), table.access.join_key, table.gm.tables()
    fields = {"text": "x -1", "rule": "gurps.range", "kind": "bomb", "by": "-1", "key": "first"}
    for action in actions(screen):
        screen.act(action, Action(fields, tap()))
        assert "Ann" not in screen.html
    assert (table.gm.version(), table.access.join_key, table.gm.tables()) == before


def test_a_damaged_table_leaves_the_game_master_a_way_out(table, open_screen):
    table.close()
    (table.folder / "tables" / "first.sqlite3").write_bytes(b"junk" * 100)
    screen = open_screen(GameMasterScreen, gm=table.access.gm_key)
    assert "is damaged" in screen.html
    assert 'data-action="new_table"' in screen.html
    screen.act("new_table", Action({"text": "Again"}, tap()))
    assert "Tables: Again" in screen.html
