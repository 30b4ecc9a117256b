"""Rulings that touch rolls all through GURPS."""

from rulecore.rule import Ruling, Switch

BELOW_THREE = Ruling(
    "What if effective skill is below 3?",
    "There is no roll, and the task simply fails, never critically. A roll that is forced on you "
    "is still made, and succeeds on a 3 or 4.",
    "GURPS forbids the attempt, so it can bring neither a lucky success nor a fumble. Where any "
    "failure is a disaster, as with rigging shells, the odds show what going ahead would do.",
    Switch("roll_below_3", "roll even below 3"),
)
CONTEST_WINNER = Ruling(
    "Who wins a Quick Contest?",
    "The better margin wins, and any success beats any failure. Criticals add nothing. A tie is "
    "not a win. A side below 3 loses outright, which counts as losing by 5; if both are, they tie.",
    "A 17 fails even at skill 20, so it has to rank below every success.",
)
BAD_OR_CONTEST = Ruling(
    "Does BAD apply in a contest?",
    "No. Roll with BAD, or against a rival's skill, but not both.",
    "BAD already stands for the opposition, so both would count it twice.",
)
HASTE = Ruling(
    "How is time rounded?",
    "Every tenth of the time saved, or part of one, is −1. Under a tenth of the normal time is an "
    "instant try at −10. Extra time counts once it reaches ×2, ×4, ×8, ×15 or ×30.",
    "The rule lists only exact steps. Rounding against the roller gives away no free time.",
)
RANGE_ROWS = Ruling(
    "What if a range falls between two rows?",
    "Use the longer row.",
    "Each row is the farthest distance that its penalty covers.",
)
