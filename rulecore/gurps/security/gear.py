"""What security tools cost and weigh."""

from typing import Annotated, NamedTuple

from rulecore.dice import Dice
from rulecore.rule import Choice, Input, Ruling, rule
from rulecore.text import figure

GEAR_WEIGHTS = Ruling(
    "What do the largest tools weigh?",
    "The CT scanner's 6 tons are 12,000 lb. The car stopper and the shielded room add no weight.",
    "GURPS uses short tons. The other two are built into a site, and the source lists no weight.",
)

MAX_COUNT = 99
MAX_ROOM_FEET = 400
SHIELDING_PENALTY = -5


class Power(Choice):
    EXTERNAL = "External power"
    TEN_HOURS = "Runs for 10 hours"
    EIGHT_HOURS = "Runs for 8 hours"
    NONE = "Needs no power"


class Tool(Choice):
    """Its name, dollars, pounds, power and effect. The shielded room goes by the square foot."""

    COUNTERSNIPER = "Countersniper system", 10_000, 30, Power.TEN_HOURS, "Locates a shooter"
    CT_SCANNER = "CT scanner", 2_000_000, 12_000, Power.EXTERNAL, "+4 Search, +6 for bombs"
    CAR_STOPPER = "Electromagnetic car stopper", 10_000, 0, Power.EXTERNAL, "Stalls a car"
    HYDROPHONE = "Hydrophone", 5_000, 200, Power.EXTERNAL, "Hears divers and small subs"
    MILLIMETER_CAMERA = "Millimeter-wave camera", 100_000, 50, Power.EXTERNAL, "+4 Search"
    POLYGRAPH = "Polygraph", 1_500, 1, Power.EIGHT_HOURS, "Modifies Interrogation"
    PORTAL_DETECTOR = "Portal metal detector", 5_000, 50, Power.EXTERNAL, "+3 Search"
    DIRECTION_FINDER = "Radio direction finder", 75_000, 100, Power.EXTERNAL, "Traces radios"
    SHIELDING = "Shielded room", 50, 0, Power.NONE, "−5 to electronic spying"
    RADAR = "Tactical radar", 50_000, 15, Power.EXTERNAL, "Spots movement"
    X_RAY = "X-ray machine", 50_000, 1_000, Power.EXTERNAL, "+3 Search, +4 for metal"

    def __init__(self, _label: str, cost: int, pounds: int, power: Power, effect: str) -> None:
        self.cost = cost
        self.pounds = pounds
        self.power = power
        self.effect = effect


def _count(tool: Tool) -> Input:
    return Input(tool.label, 0, MAX_COUNT, rare=True)


class Basket(NamedTuple):
    cost: int
    pounds: int
    needs_external_power: bool


@rule(
    "security.equipment",
    "Security tools",
    says="The basket costs ${cost} and weighs {pounds} lb.",
    sweep="portal_detector",
    rulings=(GEAR_WEIGHTS,),
    example={"portal_detector": 1, "x_ray": 1},
    keywords=("gear", "price", "weight", "shopping", *(tool.label for tool in Tool)),
)
def equipment(
    dice: Dice,
    countersniper: Annotated[int, _count(Tool.COUNTERSNIPER)] = 0,
    ct_scanner: Annotated[int, _count(Tool.CT_SCANNER)] = 0,
    car_stopper: Annotated[int, _count(Tool.CAR_STOPPER)] = 0,
    hydrophone: Annotated[int, _count(Tool.HYDROPHONE)] = 0,
    millimeter_camera: Annotated[int, _count(Tool.MILLIMETER_CAMERA)] = 0,
    polygraph: Annotated[int, _count(Tool.POLYGRAPH)] = 0,
    portal_detector: Annotated[int, _count(Tool.PORTAL_DETECTOR)] = 0,
    direction_finder: Annotated[int, _count(Tool.DIRECTION_FINDER)] = 0,
    shielding: Annotated[
        int, Input("Shielded room, in square feet", 0, 6 * MAX_ROOM_FEET**2, step=100, rare=True)
    ] = 0,
    radar: Annotated[int, _count(Tool.RADAR)] = 0,
    x_ray: Annotated[int, _count(Tool.X_RAY)] = 0,
) -> Basket:
    """Total the price and weight of the gear that a team must buy or carry."""
    counts = {
        Tool.COUNTERSNIPER: countersniper,
        Tool.CT_SCANNER: ct_scanner,
        Tool.CAR_STOPPER: car_stopper,
        Tool.HYDROPHONE: hydrophone,
        Tool.MILLIMETER_CAMERA: millimeter_camera,
        Tool.POLYGRAPH: polygraph,
        Tool.PORTAL_DETECTOR: portal_detector,
        Tool.DIRECTION_FINDER: direction_finder,
        Tool.SHIELDING: shielding,
        Tool.RADAR: radar,
        Tool.X_RAY: x_ray,
    }
    basket = {tool: count for tool, count in counts.items() if count}
    for tool, count in basket.items():
        dice.note(f"{tool.label}: {figure(count)} at ${figure(tool.cost)}")
    return Basket(
        sum(tool.cost * count for tool, count in basket.items()),
        sum(tool.pounds * count for tool, count in basket.items()),
        any(tool.power is Power.EXTERNAL for tool in basket),
    )


class Shielding(NamedTuple):
    square_feet: int
    cost: int
    spying_modifier: int


@rule(
    "security.shielded-room",
    "Shielded room",
    says="Lining its {square_feet} square feet costs ${cost}.",
    plot="cost",
    keywords=("soundproof", "secure room", "eavesdropping"),
)
def shielded_room(
    dice: Dice,
    length_feet: Annotated[int, Input("Length in feet", 1, MAX_ROOM_FEET, 20)],
    width_feet: Annotated[int, Input("Width in feet", 1, MAX_ROOM_FEET, 15)],
    height_feet: Annotated[int, Input("Height in feet", 1, MAX_ROOM_FEET, 8)],
) -> Shielding:
    """The price of proofing a room against electronic spies."""
    walls, floor = 2 * (length_feet + width_feet) * height_feet, length_feet * width_feet
    dice.note(f"In square feet: walls {figure(walls)}, floor and ceiling {figure(floor)} each")
    area = walls + 2 * floor
    return Shielding(area, equipment(dice, shielding=area).cost, SHIELDING_PENALTY)
