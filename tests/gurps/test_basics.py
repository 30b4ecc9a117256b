from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulecore import InputError, calc, roll
from rulecore.gurps.skills import level_of

THREE_D6 = 3 @ icepool.d6


def margins(skill):
    """Margins by the rulebook, written apart from the product."""
    return THREE_D6.map(
        lambda n: max(skill - n, 0) if n <= 4 else min(skill - n, -1) if n >= 17 else skill - n
    )


@pytest.mark.parametrize(
    ("skill", "modifier", "rolled", "outcome"),
    [
        (20, 0, 17, "failure"),
        (15, 0, 17, "critical_failure"),
        (16, 0, 6, "critical_success"),
        (15, 0, 5, "critical_success"),
        (14, 0, 5, "success"),
        (5, 0, 15, "critical_failure"),
        (16, -2, 6, "success"),
        (30, 0, 18, "critical_failure"),
    ],
)
def test_criticals_follow_effective_skill(skill, modifier, rolled, outcome):
    play = roll("gurps.success-roll", skill=skill, modifier=modifier, entered=[rolled])
    assert play.outcome.key == outcome


@given(st.integers(3, 25), st.integers(3, 25))
def test_contests_match_icepool(skill, rival):
    gap, result = (
        margins(skill) - margins(rival),
        calc("gurps.quick-contest", skill=skill, rival=rival),
    )
    assert result.odds.get("win", 0) == gap.probability(">", 0)
    assert result.odds.get("tie", 0) == gap.probability(0)
    assert result.values["win_by_5"] == gap.probability(">=", 5)


@pytest.mark.parametrize(
    ("rule_id", "others"),
    [
        ("gurps.success-roll", {}),
        ("gurps.quick-contest", {"rival": 14}),
        ("gurps.complementary", {"complementary_skill": 9}),
        ("destruction.arson", {"attempts": 3}),
        ("destruction.sabotage", {"as_trap": True, "traps_skill": 11}),
        ("destruction.conceal-trap", {"seeker": 13}),
        ("destruction.large-structure", {"method": "placements"}),
        ("security.defuse", {"bomber": 13}),
    ],
)
def test_more_skill_never_lowers_the_chance(rule_id, others):
    chances = [calc(rule_id, skill=skill, **others).success for skill in range(3, 31)]
    assert chances == sorted(chances)
    assert chances[0] < chances[-1]


def test_below_three_there_is_no_roll_unless_the_house_allows_it():
    assert calc("gurps.success-roll", skill=2).odds == {"failure": 1}
    assert calc("gurps.success-roll", skill=2, roll_below_3="yes").success == Fraction(4, 216)
    assert calc("gurps.quick-contest", skill=2, rival=3).odds == {"lose": 1}
    assert calc("gurps.quick-contest", skill=3, rival=2).odds == {"win": 1}
    assert calc("gurps.quick-contest", skill=2, rival=1).odds == {"tie": 1}


def test_bad_is_a_penalty_and_sets_the_opponents_skill():
    assert calc("gurps.bad", skill=14, bad=-4).values == {
        "effective_skill": 10,
        "opponent_skill": 14,
    }


def test_a_group_cannot_have_more_trained_members_than_members():
    with pytest.raises(InputError, match="trained"):
        calc("gurps.got-you-covered", best_skill=12, trained=5, group_size=4)


@pytest.mark.parametrize(
    ("rolled", "wanted", "points"),
    [
        ("critical failure", "success", 3),
        ("failure", "success", 1),
        ("failure", "critical success", 3),
    ],
)
def test_buying_success(rolled, wanted, points):
    assert calc("gurps.buying-success", rolled=rolled, wanted=wanted).values == {"points": points}


def test_no_critical_success_is_bought_in_combat():
    with pytest.raises(InputError, match="combat"):
        calc("gurps.buying-success", wanted="critical_success", in_combat=True)


def test_a_team_pools_its_rank_for_assistance():
    result = calc("gurps.assistance-roll", rank=2, other_ranks=9, earlier_requests=1, aptness=2)
    assert result.values["effective_skill"] == 9 - 1 + 2  # Rank 2 + 9 // 5 is Rank 3.


@pytest.mark.parametrize(("st_", "yards"), [(10, 3), (3, 31), (2, 31)])
def test_a_cinematic_blast_only_throws_its_victim(st_, yards):
    play = roll("gurps.cinematic-explosion", damage="9d+1", st=st_, entered=[30])
    assert play.values == {"yards": yards, "injury": yards}


@pytest.mark.parametrize(
    ("name", "skills", "level"),
    [
        ("Traps", {}, 12 - 5),
        ("Traps", {"Lockpicking": 15}, 15 - 3),
        ("Per-based Traps", {"Traps": 13}, 13 - 12 + 14),
        ("Search", {}, 14 - 5),
        ("Climbing", {}, 20 - 5),
        ("Mechanic", {"Mechanic (Automobile)": 11}, 11),
        ("Explosives (Demolition)", {"Explosives (Underwater Demolition)": 15}, 15 - 2),
        ("Explosives (Explosive Ordnance Disposal)", {"Explosives (Demolition)": 15}, 15 - 4),
        ("Computer Hacking", {}, None),
    ],
)
def test_defaults(name, skills, level):
    found = level_of(name, {"IQ": 12, "DX": 23, "Per": 14}, skills)
    assert (found and found.value) == level
