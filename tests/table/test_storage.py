import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from rulecore.errors import InputError
from rulecore.rule.registry import REGISTRY
from rulecore.table.access import Access
from rulecore.table.cards import Task
from rulecore.table.files import StorageError
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.log import Log
from tests.table.party import Table, tap

WRITER = """
import sys
from pathlib import Path
from rulecore.table.access import Access
from rulecore.table.game_master import GameMasterSeat

folder, name, count = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
seat = GameMasterSeat(folder, Access(folder).gm_key)
for number in range(count):
    seat.note(f"{name}-{number}", f"{name}-{number} " + "x" * 1500)
    print(f"{name}-{number}", flush=True)
"""


def writer(folder, name, count):
    command = [sys.executable, "-c", WRITER, str(folder), name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def notes(folder):
    with closing(GameMasterSeat(folder, Access(folder).gm_key)) as seat:
        return [item.says.split()[0] for item in reversed(seat.view(items=10**6).items)]


def table_file(folder):
    return folder / "tables" / "first.sqlite3"


def test_nothing_confirmed_is_lost_when_a_writer_is_killed(tmp_path):
    confirmed = []
    for name, patience in [("a", 1), ("b", 30), ("c", 400)]:
        with writer(tmp_path, name, 10**6) as process:
            confirmed += [process.stdout.readline().strip() for _ in range(patience)]
            process.kill()
            confirmed += process.stdout.read().split()
        stored = notes(tmp_path)
        assert [each for each in stored if each in confirmed] == confirmed
    assert len(stored) - len(confirmed) <= 3  # Each may have died between saving and saying so.


def test_racing_processes_make_one_table_with_one_order(tmp_path):
    processes = [writer(tmp_path, name, 40) for name in "abc"]
    for process in processes:
        process.communicate()
    stored = notes(tmp_path)
    for name in "abc":
        assert [n for n in stored if n[0] == name] == [f"{name}-{number}" for number in range(40)]
    assert [path.name for path in tmp_path.glob("tables/*.sqlite3")] == ["first.sqlite3"]


def test_a_resent_tap_does_nothing(table):
    for _ in range(2):
        table.gm.carry_out("one tap", Task(rule="gurps.success-roll"))
    assert len(table.seen().items) == 1


def test_a_full_database_says_so_and_carries_on_afterwards(table):
    database = table.gm._log()._db
    (pages,) = database.execute("PRAGMA page_count").fetchone()
    database.execute(f"PRAGMA max_page_count = {pages}")
    with pytest.raises(StorageError, match="disk is full"):
        table.gm.note(tap(), "é" * 2000)
    assert table.seen().items == table.gm.view().items == ()
    database.execute("PRAGMA max_page_count = 100000")
    table.gm.note(tap(), "Room again")
    assert [item.says for item in table.seen().items] == ["Room again"]


def test_a_disk_that_refuses_to_grow_loses_nothing(table):
    resource = pytest.importorskip("resource")
    table.gm.note(tap(), "before")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        with pytest.raises(StorageError, match="full"):
            table.gm.note(tap(), "during")
        with pytest.raises(StorageError):
            table.gm.new_table("No room")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    table.gm.note(tap(), "after")
    assert notes(table.folder) == ["before", "after"]
    assert list(table.gm.tables().values()) == ["First table"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda _: b"Shopping list\n" * 500,
        lambda content: content[: len(content) // 2],
        lambda content: content[:8192] + b"\xff" * 4096 + content[12288:],
        lambda content: content.replace(b'"characters":', b'"characters"?'),
    ],
    ids=["empty", "another file", "cut short", "a bad page", "a bad event"],
)
def test_a_damaged_file_is_explained_and_left_alone(tmp_path, damage):
    Table(tmp_path).close()
    path = table_file(tmp_path)
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with closing(GameMasterSeat(tmp_path, Access(tmp_path).gm_key)) as seat:
        with pytest.raises(StorageError, match=r"first\.sqlite3 is damaged"):
            seat.note(tap(), "Anyone there?")
        seat.new_table("A fresh start")
        assert seat.view().table == "A fresh start"
    assert path.read_bytes() == damaged


def test_a_later_format_is_refused_by_name(tmp_path):
    Table(tmp_path).close()
    with closing(sqlite3.connect(table_file(tmp_path))) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(StorageError, match="later release"):
        Log(table_file(tmp_path))


@pytest.mark.parametrize("statement", ["DELETE FROM events", "UPDATE events SET kind = 'undo'"])
def test_the_log_is_append_only(table, statement):
    with (
        closing(sqlite3.connect(table_file(table.folder))) as database,
        pytest.raises(sqlite3.IntegrityError, match="append only"),
    ):
        database.execute(statement)


def test_a_result_outlives_its_rule_and_the_house_rules(table, monkeypatch):
    rolled = table.roll(skill=2)
    assert "no roll" in rolled.working[0]
    table.gm.set_house_rules(tap(), [REGISTRY["gurps.success-roll"].switches[0].name])
    assert "rolled" in table.roll(skill=2).working[1]
    broken = replace(REGISTRY["gurps.success-roll"], function=None, title="Changed")
    monkeypatch.setitem(REGISTRY, "gurps.success-roll", broken)
    with closing(GameMasterSeat(table.folder, table.access.gm_key)) as seat:
        assert seat.view().items[1] == rolled


def test_undo_and_redo_restore_the_scene_and_the_log(table):
    table.start("bomb")
    before = table.seen()
    table.move("The bomb", "search", "Ann")
    after = table.seen()
    assert after != before
    table.gm.step(tap(), "undo", table.gm.view().undo.number)
    assert table.seen() == before
    table.gm.step(tap(), "redo", table.gm.view().redo.number)
    assert table.seen() == after


def test_undo_never_takes_a_roll_that_slipped_in(table):
    table.roll()
    meant = table.gm.view().undo.number
    table.roll()
    with pytest.raises(InputError, match="just happened"):
        table.gm.step(tap(), "undo", meant)
    assert len(table.seen().items) == 2


def test_a_new_action_ends_redo(table):
    table.gm.step(tap(), "undo", table.gm.view().undo.number)
    table.roll()
    assert table.gm.view().redo is None


def test_a_correction_keeps_the_original_for_the_game_master(table):
    item = table.roll(dice=[11], skill=10)
    table.gm.correct(tap(), *item.place, "A success: Ann had the high ground.")
    (theirs,), (mine,) = table.seen().items, table.gm.view().items
    assert (theirs.says, theirs.corrected) == ("A success: Ann had the high ground.", True)
    assert (theirs.first_said, mine.first_said) == ("", "A failure.")
    with pytest.raises(InputError, match="no longer in the log"):
        table.gm.correct(tap(), item.place[0], 1, "No such entry")


def test_players_follow_the_table_in_play(table):
    table.gm.new_table("First table")
    assert (table.seen().table, table.seen().characters) == ("First table (2)", {})
    table.gm.play_table("first")
    assert len(table.seen().characters) == 4
    with pytest.raises(InputError, match="no longer in the data folder"):
        table.gm.play_table("../keys/join")


def test_a_table_takes_a_new_name_that_no_other_has(table):
    table.gm.rename_table("first", "First table")
    assert table.seen().table == "First table"
    table.gm.new_table("Heist")
    table.gm.play_table("first")
    table.gm.rename_table("first", " Heist ")
    assert (table.seen().table, len(table.seen().characters)) == ("Heist (2)", 4)


def test_a_deleted_table_can_be_put_back(table):
    with pytest.raises(InputError, match="in play"):
        table.gm.remove_table("first")
    table.gm.new_table("Heist")
    table.gm.remove_table("first")
    assert list(table.gm.tables().values()) == ["Heist"]
    for file in table.folder.glob("tables/deleted/*/*"):
        file.rename(table.folder / "tables" / file.name)
    table.gm.play_table("first")
    assert len(table.seen().characters) == 4


def test_a_damaged_key_admits_nobody(table):
    (table.folder / "keys" / "game-master").write_bytes(b"")
    with pytest.raises(StorageError, match="Delete it"):
        GameMasterSeat(table.folder, "").view()


@pytest.mark.skipif(os.name != "posix", reason="File modes are POSIX's.")
def test_keys_last_and_files_are_private(table):
    again = Access(table.folder)
    assert (again.gm_key, again.token) == (table.access.gm_key, table.access.token)
    assert len({again.gm_key, again.token, again.join_key}) == 3
    for path in [*table.folder.glob("keys/*"), *table.folder.glob("tables/*")]:
        assert path.stat().st_mode & 0o077 == 0
