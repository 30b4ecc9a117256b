"""Criticals, fires and the fall, against the source, icepool, and the steps played one by one."""

from collections import Counter
from fractions import Fraction
from functools import partial

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulecore import calc, roll
from rulecore.dice import EnteredDice, ExactDice, exact_odds
from rulecore.epic.assault import charge_home
from rulecore.epic.bombardment import GARGANT, HORDE, SOURCE_DICE
from rulecore.epic.buildings import Building, Damage, burn, suffer, turns_to_burn_down
from rulecore.epic.criticals import resolve_criticals
from rulecore.epic.shooting import Detachment, shoot, shot_markers

IMPERIAL = Building.IMPERIAL


@pytest.mark.parametrize(
    ("entries", "after"),
    [
        (["5"], Damage(3)),
        (["6", "6"], Damage(3)),
        (["6", "7"], Damage(3, fires=1)),
        (["6", "9"], Damage(3, fires=1)),
        (["6", "10"], Damage(4)),
        (["6", "11", "5"], Damage(8)),
        (["6", "12"], Damage(3, fallen=True)),
    ],
)
def test_each_critical(entries, after):
    assert resolve_criticals(EnteredDice(entries), IMPERIAL, Damage(3, untested=1)) == after


def test_nothing_more_is_rolled_once_it_falls():
    fallen = resolve_criticals(EnteredDice(["10"]), IMPERIAL, Damage(11, fires=1, criticals=3))
    assert fallen == Damage(12, fires=1, fallen=True)
    assert shoot(EnteredDice([]), IMPERIAL, fallen, Detachment(7)) == fallen
    assert burn(EnteredDice([]), IMPERIAL, fallen) == fallen


@pytest.mark.parametrize(
    ("entries", "outcome", "lost", "hit"),
    [
        ([2], "slow", 0, 0),
        ([3, "6+5+1"], "sudden", 1, 0),
        ([4, "6+6+6"], "sudden", 3, 0),
        ([5, "4+3+1"], "immediate", 2, 0),
        ([6, 4], "outward", 0, 3),
    ],
)
def test_the_fate_of_occupants(entries, outcome, lost, hit):
    fall = roll("epic.catastrophe", occupants=3, entered=entries).returned
    assert (fall.outcome.key, fall.occupants_lost, fall.occupants_hit) == (outcome, lost, hit)


def test_the_mean_loss_follows_the_score_to_escape():
    lost = calc("epic.catastrophe", occupants=6, escape_score=6).values["occupants_lost"]
    assert lost == Fraction(1, 3) * 1 + Fraction(1, 6) * 5


@pytest.mark.parametrize(
    ("inputs", "turns"),
    [
        ({"fires": 1}, 3),
        ({"fires": 1, "fall_on_exceeding": True}, 4),
        ({"fires": 1, "building": "ork"}, 7),
        ({"fires": 2}, 2),
        ({"fires": 2, "one_fire": True}, 3),
    ],
)
def test_how_long_nine_markers_and_fire_take(inputs, turns):
    inputs = {"building": "imperial", "markers": 9, "markers_per_turn": 0} | inputs
    assert calc("epic.collapse", turns=turns - 1, **inputs).odds == {"standing": 1}
    assert calc("epic.collapse", turns=turns, **inputs).odds == {"collapsed": 1}


def test_a_building_at_its_count_has_already_fallen():
    inputs = {"building": "imperial", "markers": 12, "markers_per_turn": 0, "turns": 1}
    assert calc("epic.collapse", **inputs).odds == {"collapsed": 1}


@pytest.mark.parametrize(("building", "count", "each"), [("imperial", 12, 1), ("city_wall", 24, 2)])
def test_ten_turns_agree_with_icepool(building, count, each):
    marker = 100  # Fires are the digits below it.
    table = {7: 1, 8: 1, 9: 1, 10: marker, 11: icepool.d6 * marker, 12: count * marker}
    critical = (2 @ icepool.d6).map(lambda total: table.get(total, 0))
    turn = each @ (marker + (icepool.d6 == 6).if_else(critical, 0))
    state = icepool.Die([0])
    for _ in range(10):
        state = (state.map(lambda s: s + s % marker * marker) + turn).clip(None, count * marker)
    result = calc("epic.collapse", building=building, markers_per_turn=each, turns=10)
    assert result.odds["collapsed"] == state.probability(count * marker)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    building=st.sampled_from(Building),
    each=st.integers(0, 3),
    turns=st.integers(1, 4),
    markers=st.integers(0, 11),
    fires=st.integers(0, 3),
    house=st.frozensets(st.sampled_from(["one_fire", "fall_on_exceeding"])),
)
def test_the_quick_odds_equal_a_walk_of_every_step(building, each, turns, markers, fires, house):
    def turn(dice, damage):
        damage = suffer(dice, building, burn(dice, building, damage), shot_markers(each))
        return resolve_criticals(dice, building, damage)

    start = suffer(ExactDice(house), building, Damage(), Damage(markers, fires))
    walked = exact_odds(lambda dice: dice.repeat(turn, start, turns, lambda d: d.fallen), house)
    inputs = {"markers_per_turn": each, "turns": turns, "markers": markers, "fires": fires}
    result = calc("epic.collapse", building=building, **inputs, **dict.fromkeys(house, True))
    assert result.success == walked.chance(lambda damage: damage.fallen)


def test_a_fire_first_burns_on_the_turn_after_it_starts():
    play = roll("epic.collapse", building="ork", markers_per_turn=1, turns=2, entered=[6, 8, 1])
    assert play.returned.history == (Damage(1, fires=1), Damage(3, fires=1))


def test_the_sources_example():
    play = roll("epic.bombardment", entered=SOURCE_DICE)
    *shots, burning, charged, _ = (stage.damage for stage in play.returned.stages)
    assert [damage.markers for damage in shots] == [1, 5, 6, 9]
    assert (shots[-1].untested, shots[-1].criticals) == (8, 1)
    assert burning == Damage(9, fires=1)
    assert turns_to_burn_down(ExactDice(), IMPERIAL, burning) == 3
    assert charged == Damage(11, fires=1, fallen=True)
    working = "\n".join(note.text for note in play.working)
    for fact in "40 against 19", "Forced Back", "Everyone gets out":
        assert fact in working


def test_the_bombardments_odds_equal_a_walk_of_every_step():
    def after(step, states):
        return states.then(lambda d: exact_odds(lambda dice: step(dice, IMPERIAL, d)))

    states = exact_odds(lambda _: Damage())
    for detachment in HORDE.values():
        states = after(partial(shoot, detachment=detachment), states)
    shot = after(resolve_criticals, states)
    charged = after(partial(charge_home, charge=GARGANT), shot)
    odds = calc("epic.bombardment").odds
    assert odds["shot_down"] == shot.chance(lambda damage: damage.fallen)
    assert odds["standing"] == charged.chance(lambda damage: not damage.fallen)


def test_fresh_bombardments_end_as_the_odds_say():
    ends = Counter(roll("epic.bombardment", seed=seed).outcome.key for seed in range(600))
    for name, chance in calc("epic.bombardment").odds.items():
        assert ends[name] / 600 == pytest.approx(chance, abs=0.04)


@pytest.mark.parametrize(
    ("rule", "more"), [("epic.collapse", {"markers_per_turn": 1}), ("plan.siege", {})]
)
def test_the_answer_says_when_it_has_already_fallen(rule, more):
    standing, fallen = (
        calc(rule, building="imperial", turns=3, markers=markers, **more).sentence
        for markers in (11, 12)
    )
    assert ("already fallen" in standing, "already fallen" in fallen) == (False, True)
