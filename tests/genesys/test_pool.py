"""Genesys dice against icepool, brute force and hand arithmetic."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulecore
from rulecore.errors import InputError
from rulecore.genesys.odds import Focus
from rulecore.genesys.pool import Pool, upgraded
from rulecore.genesys.symbols import Symbols, Tally

# Written out apart from the package, in the order of Pool's fields. ! is Triumph, and ? Despair.
FACES = (
    "- S S SS A A SA AA",
    "- S S SS SS A SA SA SA AA AA !",
    "- - S SA AA A",
    "- F FF T T T TT FT",
    "- F F FF FF T T FT FT TT TT ?",
    "- - F F T T",
)


def dice_of(counts):
    return [faces.split() for faces, count in zip(FACES, counts, strict=True) for _ in range(count)]


def by_icepool(counts):
    def vector(face):
        n = Counter(face)
        net = n["S"] + n["!"] - n["F"] - n["?"]
        return icepool.Vector([net, n["A"] - n["T"], n["!"], n["?"]])

    total = icepool.Die([icepool.Vector([0, 0, 0, 0])])
    for faces in dice_of(counts):
        total += icepool.Die([vector(face) for face in faces])
    chances = Counter()
    for (successes, advantage, triumphs, despairs), ways in total.items():
        tally = Tally(successes, advantage, triumphs > 0, despairs > 0)
        chances[tally] += Fraction(ways, total.denominator())
    return dict(chances)


@pytest.mark.parametrize(
    "counts", [(0,) * 6, (1,) * 6, (3, 0, 0, 0, 0, 0), (0, 0, 0, 0, 3, 2), (1, 2, 1, 2, 2, 1)]
)
def test_the_whole_distribution_agrees_with_icepool(counts):
    assert Pool(*counts).distribution().chances() == by_icepool(counts)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.tuples(*[st.integers(0, 3)] * 6),
    st.builds(Focus, *[st.integers(0, 4)] * 3, st.booleans(), st.booleans()),
)
def test_a_focus_loses_only_what_it_ignores(counts, focus):
    pool = Pool(*counts)
    assert (
        pool.watching(focus).distribution().weights == pool.distribution().map(focus.narrow).weights
    )


def test_the_largest_pool_overflows_no_cell():
    odds = Pool(*[10] * 6).watching(Focus(threat=1, despair=True)).distribution()
    assert odds.total == (6 * 8 * 12) ** 20
    assert odds.chance(lambda tally: tally.despair) == 1 - Fraction(11, 12) ** 10


def test_an_empty_pool_fails():
    assert rulecore.calc("genesys.pool").odds == {"failure": 1}
    assert rulecore.roll("genesys.pool", seed=1).outcome.key == "failure"


def test_a_triumph_against_a_failure_fails_and_is_kept():
    play = rulecore.roll("genesys.pool", proficiency=1, difficulty=1, entered=["triumph failure"])
    assert (play.outcome.key, play.values["triumph"]) == ("failure", True)


def test_triumph_and_despair_do_not_cancel():
    assert Pool(proficiency=1, challenge=1).value("triumph despair") == Tally(0, 0, True, True)


@pytest.mark.parametrize(
    ("plain", "times", "expected"),
    [
        (3, 0, (3, 0)),
        (3, 2, (1, 2)),
        (2, 3, (1, 2)),
        (2, 4, (0, 3)),
        (0, 1, (1, 0)),
        (0, 2, (0, 1)),
    ],
)
def test_upgrading_with_nothing_left_adds_a_die(plain, times, expected):
    assert upgraded(plain, times) == expected


def test_the_larger_of_ranks_and_characteristic_gives_the_dice():
    assert Pool.for_check(2, 5, 0) == Pool.for_check(5, 2, 0) == Pool(ability=3, proficiency=2)


def test_a_skill_check_uses_every_input():
    result = rulecore.calc(
        "genesys.skill-check",
        characteristic=3,
        ranks=1,
        difficulty="hard",
        upgrades=1,
        ability_upgrades=1,
        boost=2,
        setback=1,
    )
    assert result.fields["pool"] == Pool(1, 2, 2, 2, 1, 1)
    assert result.values == {"triumph": Fraction(23, 144), "despair": Fraction(1, 12)}


@pytest.mark.parametrize(
    "entry",
    [
        "SSAT",
        "2 success 1 advantage 1 threat",
        "success success advantage threat",
        "2 Successes, 1 adv and 1 threat",
        "2s1a1t",
        "SA+S+blank+T",
        " 2 × success; A / T ",
    ],
)
def test_entries_as_people_type_them(entry):
    assert Symbols.parse(entry) == Symbols(success=2, advantage=1, threat=1)


@pytest.mark.parametrize(
    "entry", ["", " , ", "7", "success 2", "2SA", "-1 threat", "succes", "<b>"]
)
def test_unclear_entries_are_refused(entry):
    with pytest.raises(InputError, match="Give the symbols"):
        Symbols.parse(entry)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("despair", "no Despair, as it is only on Challenge dice"),
        ("2 triumph", "at most 1 Triumph"),
        ("5 success", "at most 4 Success. You gave 5"),
        ("triumph 3 success", "at most 2 Success beside 1 Triumph"),
        ("SSSAA", "at most 4 Success and Advantage together"),
        ("FTT", "at most 2 Failure and Threat together"),
    ],
)
def test_symbols_that_the_pool_cannot_show_are_refused_with_the_reason(entry, reason):
    with pytest.raises(InputError, match=reason):
        Pool(ability=1, proficiency=1, difficulty=1).value(entry)


@pytest.mark.parametrize(
    ("counts", "marks", "words"),
    [
        ((1, 2, 1, 0, 0, 0), "SA!", "success advantage triumph"),
        ((0, 0, 3, 0, 0, 0), "SA!", "success advantage triumph"),
        ((0, 0, 0, 1, 1, 2), "FT?", "failure threat despair"),
    ],
)
def test_exactly_the_possible_entries_are_accepted(counts, marks, words):
    possible = {tuple(map("".join(roll).count, marks)) for roll in product(*dice_of(counts))}
    accepted = set()
    for numbers in product(range(10), range(10), range(4)):
        entry = " ".join(f"{n} {word}" for n, word in zip(numbers, words.split(), strict=True))
        try:
            Pool(*counts).value(entry)
        except InputError:
            continue
        accepted.add(numbers)
    assert accepted == possible


def test_the_keypad_offers_only_what_the_pool_can_show():
    pool = Pool(ability=2, challenge=1)
    assert pool.symbols() == ("success", "advantage", "failure", "threat", "despair", "blank")
    assert pool.value("success success blank threat") == Tally(2, -1, False, False)


def test_random_rolls_give_every_die_a_face_and_follow_the_odds():
    pool, random = Pool(ability=1, boost=1), Random(1)
    entries = [pool.random_entry(random) for _ in range(2000)]
    assert all(len(pool.faces(entry)) == 2 for entry in entries)
    # Neither die shows a Success 4/8 × 4/6 of the time.
    assert sum(pool.value(each).succeeded for each in entries) / 2000 == pytest.approx(
        2 / 3, abs=0.03
    )


def test_the_working_shows_what_cancels():
    assert Pool(2, difficulty=1).show("SSAF") == (
        "2 Success, 1 Advantage, 1 Failure (net: 1 Success, 1 Advantage)"
    )
