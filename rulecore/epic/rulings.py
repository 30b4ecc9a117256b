"""Rulings for building demolition."""

from rulecore.rule import Ruling, Switch

REACHING_THE_COUNT = Ruling(
    "Does a building fall on reaching its marker count, or on passing it?",
    "On reaching it.",
    "The source says both. Its example counts turns until the total is reached.",
    Switch("fall_on_exceeding", "a building falls only past its count"),
)
SEVEN_TURNS = Ruling(
    "The example gives its burning building 7 turns. Is that right?",
    "Follow the table: 9 markers and one fire reach 12 in 3 turns.",
    "Seven turns would fit a count of 16, which is that building's assault value.",
)
COMBAT_VALUE = Ruling(
    "Does a building defend with its armour or its assault value?",
    "Its assault value, the table's AF column.",
    "The rule names armour, but the example uses 16, and the column has no other use.",
)
FIREPOWER_DICE = Ruling(
    "How many dice does a firepower of 7 or less roll?",
    "Half the firepower, rounded down, and at least one.",
    "This book lacks the firepower table. Halving fits the example's 3 dice for 7.",
    Switch("die_per_firepower", "one die for each point of firepower"),
)
ARMOUR_SEVEN = Ruling(
    "What hits a city wall's armour of 7?",
    "No die does. Only automatic markers and weapons that ignore armour count.",
    "A D6 has no 7, and the source gives no other way to roll one.",
    Switch("six_then_four", "a 6 and then a 4+ hits armour 7"),
)
DEATH_RAY_CRITICALS = Ruling(
    "How many automatic criticals do Death Rays cause?",
    "One for each marker that they place. In a mixed detachment they take the credit for the "
    "super heavy markers, one to a ray, unless they rolled to hit and all missed.",
    "The example's six Death Rays place one marker and cause one critical.",
    Switch("critical_per_ray", "each Death Ray hit is a critical"),
)
SUPER_HEAVIES = Ruling(
    "Which weapons count as super heavy?",
    "Mega Cannons, Death Rays, anti-tank shots and other heavy weapons. Pulsa Rockets do not.",
    "In the example six Pulsa Rockets place their own markers and earn no automatic one.",
)
TEMPLATES = Ruling(
    "Which weapons catch the building when you shoot at the troops in it?",
    "Barrages, heavy barrages and Mega Cannons.",
    "The source lets barrage templates through, and a Mega Cannon fires with a template.",
)
TURN_ORDER = Ruling(
    "In what order does a turn go?",
    "Fires from earlier turns add a marker each. Then shooting places its markers, each with a "
    "D6 for a critical on a 6. Assaults come last.",
    "A fire starts to count the turn after it breaks out, and the example charges last.",
)
SEVERAL_FIRES = Ruling(
    "Do several fires add up?",
    "Yes. Each adds its own marker every turn.",
    "Nothing in the table limits a result to once for each building.",
    Switch("one_fire", "a building has one fire at most"),
)
NO_CHAIN = Ruling(
    "Do markers from fires and criticals roll for more criticals?",
    "No. Only markers from shooting do.",
    "The example rolls for the markers that were shot, and treats the fire as a plain countdown.",
)
CATASTROPHIC_CRITICAL = Ruling(
    "What does a Catastrophic critical do?",
    "The building falls at once, however few markers it has.",
    "Every line of the Catastrophic Damage table is a collapse.",
)
NO_FIGHTING_BACK = Ruling(
    "What does a building do in close combat?",
    "It rolls its D6 for the result, and can win, but rolls no attacks. It counts as 4 units, so "
    "a defeat costs it 4 markers at most. Each hit on it rolls for a critical; those markers "
    "do not.",
    "The example's charge is +4 ahead and wins by only 2, so the building must have rolled.",
)
BASE_GAME_NUMBERS = Ruling(
    "What about numbers from the main Epic rules that could not be confirmed?",
    "They are inputs, marked as unofficial. Put in the ones from your rulebook.",
    "The source assumes that rulebook, and this book does not have it.",
)

STANDING_RULINGS = (REACHING_THE_COUNT, SEVERAL_FIRES, TURN_ORDER, NO_CHAIN, CATASTROPHIC_CRITICAL)
"""The rulings that decide when a building falls."""

SHOOTING_RULINGS = (FIREPOWER_DICE, ARMOUR_SEVEN, DEATH_RAY_CRITICALS, SUPER_HEAVIES)
