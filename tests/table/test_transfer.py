import csv
import io
import json
import shutil
from contextlib import closing, suppress
from html import unescape
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rulecore.errors import InputError
from rulecore.table.access import Access
from rulecore.table.cards import Task
from rulecore.table.characters import typed_character
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.transfer import MAX_IMPORT_BYTES
from rulecore.ui.table import desk
from tests.table.party import Table, tap

# Written by the first release. Never regenerate them: they stand for tables that people have.
FORMAT_1 = Path(__file__).parent / "format-1"
EXPORT = (FORMAT_1 / "table.json").read_bytes()


def check_the_old_table(seat):
    view = seat.view(items=100)
    assert [each.name for each in view.characters.values()] == ["Ann", "Bo", "Cog", "Dex"]
    assert (view.bad, view.modifiers, view.house) == (-2, ("−3 darkness",), ("one_fire",))
    assert [(each.who, each.title) for each in view.requests] == [("Bo", "Arson")]
    assert view.scene.pieces[0].look.headline == "6:00"
    assert [(item.says, item.secret) for item in view.items[:3]] == [
        ("Still secret", True),
        ("Revealed", False),
        ("Corrected", False),
    ]
    assert view.redo.summary == "A note"
    scenes = [seat.view(scene=key).scene for key, _title in view.scenes]
    assert [len(scene.pieces) for scene in scenes] == [6, 4, 10, 3, 4, 1]
    seat.carry_out(tap(), Task(request=view.requests[0].key))


def test_a_format_1_export_imports(table):
    table.gm.import_table(EXPORT)
    check_the_old_table(table.gm)


def test_a_format_1_file_opens(tmp_path):
    (tmp_path / "tables").mkdir()
    shutil.copy(FORMAT_1 / "table.sqlite3", tmp_path / "tables" / "first.sqlite3")
    with closing(GameMasterSeat(tmp_path, Access(tmp_path).gm_key)) as seat:
        check_the_old_table(seat)


def test_an_export_comes_back_the_same_as_a_new_table(table):
    table.start("airship")
    table.roll(secret=True)
    table.roll()
    table.gm.step(tap(), "undo", table.gm.view().undo.number)
    before, exported = table.gm.view(), table.gm.export_table()
    table.gm.import_table(b"\xef\xbb\xbf" + exported + b"\r\n")
    assert table.gm.view() == before._replace(table="First table (2)")
    assert len(table.gm.tables()) == 2
    assert table.access.gm_key.encode() not in exported


def edited(change):
    archive = json.loads(EXPORT)
    change(archive)
    return json.dumps(archive).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a whole JSON export"),
        (lambda: EXPORT[:-50], "not a whole JSON export"),
        (lambda: EXPORT.decode().encode("utf-16"), "not a whole JSON export"),
        (lambda: b"[" * 100_000, "not a whole JSON export"),
        (lambda: b" " * (MAX_IMPORT_BYTES + 1), "64 MiB at most"),
        (lambda: edited(lambda a: a.update(short_fuse_table=2)), "later release"),
        (lambda: edited(lambda a: a["events"][3].pop("story")), "events.3.story"),
        (lambda: edited(lambda a: a["events"].append(a["events"][0])), "repeats"),
        (lambda: edited(lambda a: a["events"][0].update(kind="undo")), "nothing to undo"),
        (lambda: EXPORT.replace(b'"seconds":"420"', b'"seconds":"soon"'), "seconds must be"),
    ],
)
def test_a_bad_import_names_its_cause_and_changes_nothing(table, content, cause):
    with pytest.raises(InputError, match=cause):
        table.gm.import_table(content())
    assert table.gm.tables() == {"first": "First table"}


def places(node):
    """Every value in a JSON document, as its container and its key."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


JUNK = st.sampled_from([None, -1, 10**30, 1.5, "", "0", "-5", "undo", "x" * 5000, "\0", [], {}])


@settings(
    derandomize=True, max_examples=120, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(random=st.randoms(use_true_random=True), junk=JUNK | st.text(max_size=8))
def test_any_import_is_refused_or_can_be_shown(tmp_path_factory, random, junk):
    archive = json.loads(EXPORT)
    container, key = random.choice(list(places(archive)))
    container[key] = junk
    with closing(Table(tmp_path_factory.mktemp("data"), {})) as table:
        try:
            table.gm.import_table(json.dumps(archive).encode())
        except InputError:
            return
        for key, _title in table.gm.view().scenes:
            view = table.gm.view(scene=key, items=100)
            str(desk.scenes(view)), str(desk.log(view, "")), str(desk.party(view, ""))
        for request in table.gm.view().requests:
            with suppress(InputError):
                table.gm.carry_out(tap(), Task(request=request.key))
        table.player.view(), table.player.export_markdown(), table.gm.export_csv()


@pytest.mark.parametrize(
    "name",
    ['<b>Zoë</b> "O\'Neil"', "=1+1", "*a* _b_ `c` ~~d~~", "[x](y) ![z](w) &amp; \\", "1. a | # b"],
)
def test_names_and_notes_stay_text(table, name):
    table.keys[name] = table.gm.save_character(tap(), typed_character(name, "gurps", "IQ 10"))
    table.roll(by=name, modifiers="")
    table.gm.note(tap(), name)

    html = MarkdownIt("js-default", {"html": True}).render(table.gm.export_markdown().decode())
    assert unescape(html).count(name) == 2
    assert not any(f"<{tag}" in html for tag in ("b>", "em", "code", "s>", "a ", "img", "ol"))

    roll, note = csv.DictReader(io.StringIO(table.gm.export_csv().decode("utf-8-sig")))
    assert roll["who"] == note["result"] == ("'=1+1" if name == "=1+1" else name)
