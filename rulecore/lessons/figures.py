"""The rules' fixed numbers, for prose to quote as `{name}`.

Where a rule keeps a number to itself, it is found by asking the rule.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import count

from rulecore.catalog import calc, find_rule
from rulecore.dice import D100, THREE_D6
from rulecore.epic import assault, buildings, criticals, shooting
from rulecore.genesys import explosives
from rulecore.genesys.checks import DIFFICULTIES
from rulecore.genesys.improvised import Cooking
from rulecore.genesys.setting import Job, Saboteur, Setting
from rulecore.gravedust.blasts import evasion_target
from rulecore.gravedust.sapping import Sapping, sapping_result
from rulecore.gurps.basics import opponent_skill
from rulecore.gurps.destruction.charges import Explosive, dice_needed
from rulecore.gurps.rolls import LEAST_SKILL, Grade, grade
from rulecore.gurps.security import bombs, checkpoints, watch
from rulecore.rule import Outcome
from rulecore.text import figure, signed


@cache
def figures() -> dict[str, object]:
    return _gurps() | _gravedust() | _embers() | _epic()


def _least(holds: Callable[[int], bool]) -> int:
    return next(filter(holds, count(1)))


def _gurps() -> dict[str, object]:
    poor, superb = LEAST_SKILL, THREE_D6.maximum
    return {
        "highest_3d6": THREE_D6.maximum,
        "least_skill": LEAST_SKILL,
        "always_critical": _least(lambda n: grade(n + 1, poor) is not Grade.CRITICAL_SUCCESS),
        "always_fails": _least(lambda n: not grade(n, superb).succeeded),
        "safer_skill": _least(lambda n: grade(superb - 1, n) is Grade.FAILURE),
        "fumble_margin": _least(lambda n: grade(poor + n, poor) is Grade.CRITICAL_FAILURE),
        "nameless_skill": opponent_skill(0),
        "points_per_die": _least(lambda n: dice_needed(n, 0) > 0),
        "stick_dice": Explosive.DYNAMITE.dice,
        "block_dice": Explosive.PLASTIQUE.dice,
        "reflexes_bonus": signed(watch.REFLEXES_BONUS),
        "defuse_minutes": bombs.DEFUSE_SECONDS // bombs.MINUTE,
        "last_gasp_seconds": bombs.LAST_GASP_SECONDS,
        "last_gasp_penalty": signed(bombs.defusing_time(bombs.LAST_GASP_SECONDS).value),
        "most_search_bonus": signed(checkpoints.MAX_TIME_BONUS),
        **{f"{each.key}_bonus": signed(each.modifier.value) for each in checkpoints.Device},
        **{f"{each.key}_kit": signed(each.modifier.value) for each in bombs.Kit},
    }


def _gravedust() -> dict[str, object]:
    def least_miss(result: Sapping) -> int:
        return _least(lambda miss: sapping_result(-miss, lenient=False) is result)

    target = calc("gravedust.set-charge", sapping=0, handling=100).fields["target"]
    cover = calc("gravedust.take-cover", agility=0, size=0, damage=0)
    return {
        "lowest_d100": D100.minimum,
        "highest_d100": D100.maximum,
        "setting_factor": figure(target / 100),
        "half_blast_miss": least_miss(Sapping.HALF_BLAST),
        "full_blast_miss": least_miss(Sapping.FULL_BLAST),
        "evasion_factor": evasion_target(1),
        "cover_bonus": cover.shown["evade_bonus"],
    }


def _embers() -> dict[str, object]:
    def fewest(symbols: str, outcome: Outcome, rule_id: str, **inputs: object) -> int:
        rule, given = find_rule(rule_id), {"intellect": 5, **inputs}
        return _least(lambda n: rule.enter(given, [f"{n} {symbols}"]).outcome is outcome)

    setting = partial(fewest, rule_id="embers.set-charges", mechanics=0, explosive="polymer")
    cooking = partial(fewest, rule_id="embers.improvise", science=0, recipe="shaped")
    one_charge = Job(Saboteur(1, 0), explosives.Explosive.POLYMER, 1)
    return {
        "hardest_difficulty": len(DIFFICULTIES) - 1,
        "threat_to_waste": setting("threat", Setting.WASTED, charges=5),
        "threat_if_very_volatile": setting(
            "threat", Setting.PREMATURE, charges=5, volatility="very_volatile"
        ),
        "advantage_to_clean": cooking("advantage, 1 success", Cooking.CLEAN),
        "threat_to_explode": cooking("threat", Cooking.DETONATES),
        "minutes_per_difficulty": one_charge.normal_minutes,
        "careful_minutes_per_difficulty": one_charge.careful_minutes,
        "planetary_scale": explosives.PLANETARY_SCALE,
        **{each.key: each for each in explosives.Explosive},
    }


def _epic() -> dict[str, object]:
    return {
        "firepower_per_marker": shooting.FIREPOWER_PER_MARKER,
        "most_firepower_markers": shooting.MOST_FIREPOWER_MARKERS,
        "weapons_for_one_marker": shooting.SUPER_HEAVY_STEPS[0],
        "weapons_for_two_markers": shooting.SUPER_HEAVY_STEPS[1],
        "trapped_score": criticals.TRAPPED_SCORE,
        "death_ray_score": shooting.DEATH_RAY_SCORE,
        "critical_score": criticals.CRITICAL_SCORE,
        "many_markers": assault.MANY_MARKERS,
        "units_in_a_building": buildings.UNITS_IN_A_BUILDING,
        **{each.key: each for each in buildings.Building},
    }
