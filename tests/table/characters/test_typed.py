from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore.errors import InputError
from rulecore.table.characters import Character, as_typed, typed_character

EOD = "Explosives (Explosive Ordnance Disposal)"


@pytest.mark.parametrize(
    "text",
    [
        "IQ 12, Per 13, EOD 14, Traps-12, Combat Reflexes",
        "combat reflexes iq12 perception 13 bomb disposal 14 traps 12",
        "IQ: 12\r\nPer = 13\r\nexplosives (eod)\t14\r\nTraps – 12\r\nCR",
        "IQ 12 [40]; Per 13 [5]. Combat Reflexes [15]. Explosives/TL8 (EOD)-14; Traps/TL8−12.",
    ],
)
def test_the_ways_of_typing_one_character(text):
    assert typed_character(" Ada ", "GURPS", text) == Character(
        name="Ada",
        system="gurps",
        attributes={"IQ": 12, "Per": 13},
        skills={EOD: 14, "Traps": 12},
        combat_reflexes=True,
    )


@pytest.mark.parametrize(
    ("system", "text", "attributes", "skills"),
    [
        ("genesys", "Intellect 3, mech 2", {"intellect": 3}, {"Mechanics": 2}),
        ("genesys", "Knowledge-Science 1", {}, {"Knowledge (Science)": 1}),
        ("genesys", "Knowledge(Lore) 2", {}, {"Knowledge (Lore)": 2}),
        ("gravedust", "Sapping 40, agility 30", {"Agility": 30}, {"Sapping": 40}),
        ("gurps", "elec ops (comms) 11", {}, {"Electronics Operation (Communications)": 11}),
        ("gurps", "Research 12, crossbow 9", {}, {"Research": 12, "Crossbow": 9}),
        ("gurps", "Area Knowledge (Pier 4, Hull) 9", {}, {"Area Knowledge (Pier 4, Hull)": 9}),
        ("gurps", '"Serch" 12', {}, {"Serch": 12}),
        ("gurps", "", {}, {}),
    ],
)
def test_names_are_understood(system, text, attributes, skills):
    character = typed_character("Ada", system, text)
    assert (character.attributes, character.skills) == (attributes, skills)


@pytest.mark.parametrize(
    ("system", "text", "cause"),
    [
        ("gurps", "IQ 12, Traps, Search 9", "“Traps” needs a name and a whole number"),
        ("gurps", "Traps 12.5", "whole number"),
        ("gurps", "Traps IQ+2", "whole number"),
        ("gurps", "Traps 12 13", "“13” needs a name"),
        ("gurps", "Demoltion 13", r"Did you mean “Explosives \(Demolition\)”"),
        ("gurps", "EOD 12, Bomb Disposal 14", "twice, as 12 and as 14"),
        ("gurps", "Intellect 3", "belongs to Genesys"),
        ("genesys", "Mechanics 40", "from 0 to 10"),
        ("gravedust", "Size -2", "negative"),
        ("grups", "IQ 12", "Did you mean “gurps”"),
        pytest.param("gurps", "x" * 40_001, "40,000", id="long"),
        pytest.param("gurps", "".join(f'"{n}" 1,' for n in range(501)), "500 skills", id="many"),
    ],
)
def test_unclear_text_is_refused_with_the_cause(system, text, cause):
    with pytest.raises(InputError, match=cause):
        typed_character("Ada", system, text)


def test_a_name_is_needed_and_stays_as_typed():
    assert typed_character('<b>Zoë</b> "O\'Neil"', "gurps", "").name == '<b>Zoë</b> "O\'Neil"'
    with pytest.raises(InputError, match="needs a name"):
        typed_character(" ", "gurps", "IQ 12")


SKILL_NAMES = st.text('aZé2 (),;-"\\/:=+.', min_size=1).filter(str.strip) | st.sampled_from(
    ["Will", "eod", "Combat Reflexes", "Guns/TL8", "Serch"]
)


@settings(derandomize=True, deadline=None)
@given(skills=st.dictionaries(SKILL_NAMES, st.integers(0, 30), max_size=5))
def test_any_skill_survives_being_edited(skills):
    character = Character(name="Ada", system="gurps", attributes={"Will": 11}, skills=skills)
    assert typed_character("Ada", "gurps", as_typed(character)) == character


@settings(derandomize=True, deadline=None)
@given(text=st.text() | st.text('IQ 12٣,(")\\-/TL\n'))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert typed_character("Ada", "gurps", text).name == "Ada"
