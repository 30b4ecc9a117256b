from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulecore
from rulecore.catalog import find_rule
from rulecore.errors import InputError
from rulecore.planning.job_steps import SETTINGS, Job, example_step, step_rules

JOB = find_rule("plan.job")
TOTALS = Counter(map(sum, product(range(1, 7), repeat=3)))


def job(*steps, **inputs):
    return rulecore.calc("plan.job", steps="; ".join(steps), **inputs)


def judged(total, target):
    """A success roll against 3 to 15, from the rule's text."""
    if total <= max(target, 4):
        return "comes_off"
    return "disaster" if total >= min(17, target + 10) else "fails"


def brute_force(history):
    """Every sequence of three totals, each handed to `history` as a function that rolls."""
    ways = Counter()
    for totals in product(TOTALS, repeat=3):
        rolls = iter(totals)
        ending = history(lambda target, rolls=rolls: judged(next(rolls), target))
        ways[ending] += TOTALS[totals[0]] * TOTALS[totals[1]] * TOTALS[totals[2]]
    return {ending: Fraction(count, 216**3) for ending, count in ways.items()}


def test_retries_against_brute_force():
    def history(roll):
        first = roll(11)
        first = roll(11) if first == "fails" else first
        return roll(13) if first == "comes_off" else first

    result = job("destruction.prepare skill=11 tries=2", "destruction.tamping skill=13")
    assert result.odds == brute_force(history)


@pytest.mark.parametrize(("bad", "eased_target"), [(-4, 11), (-1, 13)])
def test_a_distraction_against_brute_force(bad, eased_target):
    def history(roll):
        if (fire := roll(10)) == "disaster":
            return fire
        sneak = roll(eased_target if fire == "comes_off" else 13 + bad)
        return roll(12 - 3) if sneak == "comes_off" else sneak

    result = job(
        "destruction.arson skill=10 role=distraction eases=2",
        f"gurps.bad skill=13 bad={bad} guarded=yes",
        "gurps.bad called=Pick the lock skill=12 bad=-3",
    )
    assert result.odds == brute_force(history)


def test_a_fallback_against_brute_force():
    def history(roll):
        way_in = roll(9)
        way_in = roll(12) if way_in == "fails" else way_in
        return roll(14) if way_in == "comes_off" else way_in

    result = job(
        "gurps.bad skill=9", "destruction.prepare skill=12 role=fallback", "gurps.bad skill=14"
    )
    assert result.odds == brute_force(history)


def test_two_distractions_do_not_add_up():
    result = rulecore.roll(
        "plan.job",
        steps="gurps.bad skill=12 role=distraction eases=2; gurps.bad skill=12 role=distraction;"
        "gurps.bad skill=14 bad=-5 guarded=yes",
        entered=[10, 10, 12],
    )
    assert "Skill 14, −3 BAD: roll against 11" in [note.text for note in result.working]
    assert result.values["stopped"] == "it went wrong at step 3, “BAD”."


def test_the_weakest_step_and_the_best_boost_can_differ():
    # Step 1 stops 81/216 of jobs, and step 2 only half of the other 135/216. But a +1 multiplies
    # the odds by 160/135 at step 1, and by 135/108 at step 2.
    result = job("gurps.bad skill=11", "gurps.bad skill=10")
    assert (result.values["weakest_step"], result.values["best_step_to_boost"]) == (1, 2)
    assert result.values["chance_with_boost"] == Fraction(135, 216) ** 2


@pytest.mark.parametrize("name", JOB.presets)
def test_each_boost_matches_the_job_played_with_that_number_raised(name):
    result = JOB.calc(JOB.presets[name])
    steps, review = result.inputs["steps"].steps, result.fields["review"]
    raised = [
        job(*map(str, (*steps[:at], step.with_inputs(**{skill: level + 1}), *steps[at + 1 :])))
        for at, step in enumerate(steps)
        for skill, level in step.values
        if skill in {"skill", "search", "observation", "per_traps", "traps"}
        or skill in {"intellect", "science", "mechanics"}
    ]
    better = sorted(each.success for each in raised if each.success > result.success)
    assert [boost.success for boost in review.boosts] == better[::-1]
    assert sum(odds.stops_job for odds in review.steps) == 1 - result.success


def test_an_impossible_job_says_how_far_it_gets():
    result = job(
        "gurps.bad skill=10", "gurps.bad called=The vault skill=5 bad=-5", "gurps.bad skill=9"
    )
    assert result.success == 0
    assert "never gets past “The vault”, which it reaches 50% of the time" in result.sentence


def test_a_job_that_cannot_fail():
    assert job("gravedust.set-charge sapping=80 handling=10").sentence == "The job cannot fail."


def test_house_rules_reach_every_step():
    assert job("gurps.bad skill=2", roll_below_3=True).success == Fraction(4, 216)


@pytest.mark.parametrize("rule", step_rules(), ids=lambda rule: rule.id)
def test_any_roll_of_the_book_is_a_step(rule):
    step = example_step(rule)
    assert rule.parameters.keys().isdisjoint(SETTINGS.parameters)
    assert Job.parse(str(step)) == Job((step,))
    assert job(str(step)).success == rule.solve(step.inputs).success


def test_values_may_hold_spaces_and_commas():
    spaced = job("gurps.bad modifiers=pitch dark −3, good map +1 skill = 12 called=Étage 2")
    assert spaced.success == Fraction(1, 2)
    assert spaced.inputs["steps"].steps[0].title == "Étage 2"


def test_an_input_that_does_not_apply_is_dropped_only_if_marked():
    assert job("destruction.sabotage skill=10 traps_skill?=14").success == Fraction(1, 2)
    with pytest.raises(InputError, match="traps_skill applies only when as_trap"):
        job("destruction.sabotage skill=10 traps_skill=14")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ; ", "1 to 12 steps, not 0"),
        ("gurps.bad skill=9;" * 13, "1 to 12 steps, not 13"),
        ("gurps.bad skill=9; destruction.arsen skill=9", "step 2.*destruction.arson"),
        ("security.find-bomb search=9 concealment=12 minutes=20 tries=5;" * 7, "1,200 rolls"),
        ("gurps.bad", "skill is required"),
        ("gurps.bad 12", "name=value"),
        ("gurps.bad skil=12", "Did you mean “skill”"),
        ("gurps.bad skill=12 tries=6", "tries must be .* 1 to 5"),
        ("gurps.bad skill=12 gurps.bad skill=9", "semicolon"),
        ("gurps.bad skill=12 roll_below_3=yes", "whole job"),
        ("gurps.bad skill=12 eases=2", "only when role is distraction"),
        ("gurps.range yards=10", "not a single roll"),
        ("plan.job steps=x", "not a single roll"),
        ("destruction.prepare skill=12 guarded=yes", "takes BAD"),
        ("gurps.got-you-covered best_skill=9 trained=3 group_size=2", "step 1, trained"),
    ],
)
def test_a_bad_plan_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        job(text)


WORDS = [
    "gurps.bad skill=9",
    "role=fallback",
    "role=distraction",
    "guarded=yes",
    "bad=-2",
    ";",
    "=",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, "; gurps.bad skill=12"]), max_size=8))
def test_any_arrangement_is_answered_or_refused(words):
    with suppress(InputError):
        result = job(" ".join(["gurps.bad skill=11", *words]))
        assert {e.key: p for e, p in result.fields["review"].odds if p} == result.odds


@pytest.mark.parametrize(
    ("step", "chance"),
    [
        # The first failure puts the defuser out of action.
        ("security.dirty-trick per_traps=10 traps=10 sting=incapacitates", Fraction(1, 4)),
        # Thirty seconds is −10, and allows no second attempt.
        ("security.defuse skill=20 seconds=30", Fraction(1, 2)),
    ],
)
def test_a_step_is_not_retried_where_its_rule_forbids_it(step, chance):
    assert job(f"{step} tries=3").success == chance


def test_a_retry_pays_its_rules_penalty():
    # Against 10, 9 and then 8. Two critical failures in a row, which are rare, end it early.
    at_most = 1 - Fraction(108, 216) * Fraction(135, 216) * Fraction(160, 216)
    assert (
        at_most - Fraction(1, 500) < job("security.wmd-disarm skill=10 tries=3").success < at_most
    )
