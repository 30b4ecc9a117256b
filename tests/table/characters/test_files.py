import json
import unicodedata
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore.errors import InputError
from rulecore.table.characters import (
    MAX_FILE_BYTES,
    Character,
    as_typed,
    read_character,
    typed_character,
)

SHEETS = Path(__file__).parent / "sheets"
NAMES = sorted(path.name for path in SHEETS.iterdir())
OTHERS_SHEETS = Path(__file__).parents[4] / "shared" / "characters"
EOD = "Explosives (Explosive Ordnance Disposal)"
REMOVED = object()


def sheet(name):
    return json.loads((SHEETS / name).read_bytes())


def read(document):
    return read_character(json.dumps(document).encode())


def changed(document, path, value):
    *parents, last = path
    holder = reduce(getitem, parents, document)
    if value is REMOVED:
        del holder[last]
    else:
        holder[last] = value
    return document


def test_gcs_5_keeps_skills_but_not_containers_techniques_or_the_player():
    assert read(sheet("gcs-5.gcs")).as_json() == {
        "name": "Zoë Brânză",
        "system": "gurps",
        "attributes": {"ST": 11, "DX": 12, "IQ": 14, "HT": 10, "Per": 13, "Will": 15},
        "skills": {
            EOD: 15,
            "Explosives (Underwater Demolition)": 12,
            "Mechanic (Automobile)": 13,
            "Traps": 14,
        },
        "combat_reflexes": True,
    }


def test_gcs_2_tells_rows_by_type_and_skips_disabled_traits():
    tom = read(sheet("gcs-2.gcs"))
    assert (tom.skills, tom.combat_reflexes) == ({"Search": 12}, False)


def test_a_sheet_may_have_no_skills():
    assert read(changed(sheet("gcs-5.gcs"), ["skills"], REMOVED)).skills == {}


def test_game_aid_reads_imported_levels_in_nested_rows():
    ines = read(sheet("game-aid.json"))
    assert ines.attributes == {"ST": 9, "DX": 13, "IQ": 12, "HT": 11, "Per": 14, "Will": 12}
    assert (ines.skills, ines.combat_reflexes) == ({EOD: 14, "Search": 15}, True)


def test_genesys_leaves_out_talents():
    kestrel = read(sheet("genesys.json"))
    assert (kestrel.attributes["cunning"], kestrel.skills) == (4, {"Mechanics": 3, "Knowledge": 1})


def test_star_wars_adds_the_active_effects_that_are_on():
    dax = read(sheet("star-wars.json"))
    assert (dax.attributes["intellect"], dax.attributes["brawn"]) == (1 + 2 + 1, 1)
    assert dax.skills == {"Mechanics": 2, "Knowledge (Science)": 2}


@pytest.mark.parametrize(
    ("members", "wounds", "rank"), [(4, 5, 3), (4, 6, 2), (9, 0, 5), (2, 50, 0)]
)
def test_minions_have_a_rank_for_each_member_after_the_first(members, wounds, rank):
    genesys, star_wars = (
        sheet(name) | {"type": "minion"} for name in ("genesys.json", "star-wars.json")
    )
    genesys["system"] |= {"groupSize": members, "wounds": {"value": wounds, "threshold": 5}}
    star_wars["system"] |= {
        "quantity": {"max": members},
        "unit_wounds": {"value": 5},
        "stats": {"wounds": {"value": wounds}},
    }
    assert read(genesys).skills == {"Mechanics": rank, "Knowledge": rank}
    assert read(star_wars).skills == {"Mechanics": rank, "Knowledge (Science)": 0}


@pytest.mark.parametrize("name", ["game-aid.json", "genesys.json", "star-wars.json"])
def test_exports_from_before_foundry_10_read_the_same(name):
    text = json.dumps(sheet(name)).replace('"system":', '"data":')
    old = json.loads(text)
    old["flags"] = {"exportSource": {"system": old.pop("_stats")["systemId"]}}
    assert read(old) == read(sheet(name))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "decomposed accents"],
)
def test_the_way_a_file_was_saved_does_not_matter(save):
    text = (SHEETS / "gcs-5.gcs").read_text(encoding="utf-8")
    assert read_character(save(text)) == read_character(text.encode())


def test_a_20_mb_portrait_is_left_behind():
    with_portrait = changed(sheet("gcs-5.gcs"), ["profile", "portrait"], "A" * 20_000_000)
    assert read(with_portrait) == read(sheet("gcs-5.gcs"))


def test_a_file_past_the_limit_is_refused():
    content = (SHEETS / "gcs-5.gcs").read_bytes().ljust(MAX_FILE_BYTES)
    assert read_character(content).name == "Zoë Brânză"
    with pytest.raises(InputError, match="32 MiB"):
        read_character(content + b" ")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b'<?xml version="1.0"?>\n<character version="5">', "XML"),
        (b'{\n"version": 5, "prof', "line 2"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        (b"IQ 12", "not JSON"),
        (b"[1, 2]", "does not hold a character"),
        (b'{"version": 5, "rows": []}', "not a character sheet"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="brackets"),
        pytest.param(b'{"version": ' + b"9" * 5000 + b"}", "not JSON", id="digits"),
    ],
)
def test_other_files_are_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_character(content)


@pytest.mark.parametrize(
    ("name", "path", "value", "cause"),
    [
        ("gcs-2.gcs", ["version"], 1, "version 1"),
        ("gcs-2.gcs", ["type"], "template", "template"),
        ("gcs-5.gcs", ["version"], 6, "versions 2 to 5"),
        ("gcs-5.gcs", ["attributes", 2, "calc"], REMOVED, "no computed attributes"),
        ("gcs-5.gcs", ["attributes", 2, "calc", "value"], False, "IQ should be a whole number"),
        ("gcs-5.gcs", ["skills", 2, "calc"], REMOVED, "Traps” has points but no level"),
        ("gcs-5.gcs", ["skills", 2, "calc", "level"], "high", "level should be a whole number"),
        ("gcs-5.gcs", ["profile", "name"], "x" * 201, "longer than 200"),
        ("game-aid.json", ["type"], "characterV2", "characterV2"),
        ("game-aid.json", ["system", "attributes", "IQ", "import"], "", "IQ.import.*not empty"),
        ("game-aid.json", ["_stats", "systemId"], "dnd5e", "dnd5e"),
        ("game-aid.json", ["_stats"], REMOVED, "names no Foundry game system"),
        ("genesys.json", ["system", "characteristics"], REMOVED, "vehicle"),
        ("genesys.json", ["system", "characteristics", "intellect"], REMOVED, "no Intellect"),
        ("genesys.json", ["items", 0, "system", "rank"], REMOVED, "has no .*rank"),
        ("genesys.json", ["items", 0, "system", "rank"], -1, "Mechanics.*from 0 to 10"),
        ("star-wars.json", ["effects", 0, "changes", 0, "value"], "1d4", "Intellect.*1d4"),
    ],
)
def test_a_sheet_that_cannot_be_trusted_is_refused_with_the_cause(name, path, value, cause):
    with pytest.raises(InputError, match=cause):
        read(changed(sheet(name), path, value))


def test_rows_nested_beyond_reason_are_refused():
    rows = reduce(lambda inner, _: [{"id": "S", "children": inner}], range(300), [])
    with pytest.raises(InputError, match="nested too deeply"):
        read(changed(sheet("gcs-5.gcs"), ["skills"], rows))


def paths_in(node, path=()):
    children = {dict: dict.items, list: enumerate}.get(type(node), lambda _: ())(node)
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("name", NAMES)
@settings(derandomize=True, deadline=None, max_examples=100)
@given(data=st.data())
def test_a_mutated_sheet_is_read_or_refused(name, data):
    document = sheet(name)
    path = data.draw(st.sampled_from(list(paths_in(document))))
    value = data.draw(st.sampled_from([REMOVED, "\ud800", 10**400]) | JSON)
    try:
        character = read(changed(document, path, value))
    except InputError as error:
        str(error).encode()
        return
    assert Character.model_validate_json(character.model_dump_json()) == character
    assert typed_character(character.name, character.system, as_typed(character)) == character


@pytest.mark.skipif(not OTHERS_SHEETS.is_dir(), reason="other people's sheets are not shipped")
def test_other_peoples_sheets_give_their_known_values():
    for name, expected in json.loads((OTHERS_SHEETS / "expected.json").read_bytes()).items():
        content = (OTHERS_SHEETS / name).read_bytes()
        if "refuse" in expected:
            with pytest.raises(InputError, match="no skill levels"):
                read_character(content)
            continue
        character = read_character(content)
        skills = {
            skill: level["rank"] if isinstance(level, dict) else level
            for skill, level in expected["skills"].items()
        }
        assert character.name == expected["name"]
        assert character.attributes == expected.get("attributes", expected.get("characteristics"))
        assert character.combat_reflexes == expected.get("combat_reflexes", False)
        assert skills.items() <= character.skills.items()
        assert character.skills.keys().isdisjoint(expected.get("not_on_sheet", ()))
