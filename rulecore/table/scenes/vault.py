"""An Embers job: the party's stock of charges, and what they must blow open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from rulecore.genesys.blast import blast
from rulecore.genesys.explosives import Explosive, Volatility, WhichExplosive
from rulecore.genesys.improvised import Recipe
from rulecore.genesys.inputs import Upgrades
from rulecore.genesys.setting import Setting
from rulecore.rule import Input, Play, Tone
from rulecore.table.scenes.pieces import Look, Named, Piece, shown
from rulecore.table.scenes.stage import Inputs, Roll, SceneKind, Stage
from rulecore.text import plural

_MOST_COMPARED = 6


@dataclass(frozen=True, kw_only=True)
class Target(Piece):
    kind = "target"
    name: Named = "The vault door"
    needed: Annotated[int, Input("Damage that opens it", 1, 1000, step=5, unofficial=True)] = 25
    soak: Annotated[int, Input("Soak", 0, 200, help="Both are on the personal scale", step=5)] = 0
    upgrades: Upgrades = 0
    opened: Annotated[bool, Input("It is open")] = False

    def look(self, stage: Stage) -> Look:
        return Look(
            "Blown open" if self.opened else "Shut",
            shown(self.upgrades and plural(self.upgrades, "difficulty upgrade")),
            numbers=shown(
                f"Takes {self.needed} damage in one blast", self.soak and f"Soak {self.soak}"
            ),
            tone=Tone.GOOD if self.opened else None,
        )


@dataclass(frozen=True, kw_only=True)
class Workshop(Piece):
    kind = "workshop"
    name: Named = "The workshop"
    supplies: Annotated[int, Input("Batches of supplies", 0, 99)] = 3
    upgrades: Upgrades = 0

    def look(self, stage: Stage) -> Look:
        return Look(facts=(f"Supplies for {plural(self.supplies, 'batch', 'batches')}",))


@dataclass(frozen=True, kw_only=True)
class Stock(Piece):
    kind = "stock"
    name: Named = "In stock"
    explosive: WhichExplosive = Explosive.POLYMER
    count: Annotated[int, Input("Charges", 1, 9999)] = 1
    volatility: Annotated[Volatility | None, Input("Volatility, if not as listed")] = None
    improvised: Annotated[bool, Input("Improvised")] = False

    def look(self, stage: Stage) -> Look:
        volatility = self.volatility or self.explosive.volatility
        return Look(
            self.explosive.charges(self.count),
            shown(volatility.label, self.improvised and "Improvised"),
            tone=None if volatility is Volatility.STABLE else Tone.POOR,
        )


def _target(stage: Stage) -> Target | None:
    """Charges are set against the first target that is still shut."""
    return next((each for each in stage.all(Target) if not each.opened), None)


def _use(stage: Stage, stock: Stock, count: int) -> None:
    if count < stock.count:
        stage.put(stock, count=stock.count - count)
    else:
        stage.remove(stock)


def _shelve(stage: Stage, play: Play) -> None:
    batch = play.returned
    if not batch.charges:
        return
    alike = batch.explosive, batch.volatility, True
    same = (s for s in stage.all(Stock) if (s.explosive, s.volatility, s.improvised) == alike)
    empty = Stock(explosive=batch.explosive, count=0, volatility=batch.volatility, improvised=True)
    stock = next(same, empty)
    stage.put(stock, count=stock.count + batch.charges)


def _improvised(stage: Stage, workshop: Workshop, play: Play) -> None:
    stage.put(workshop, supplies=workshop.supplies - 1)
    _shelve(stage, play)


def _converted(stage: Stage, stock: Stock, play: Play) -> None:
    _use(stage, stock, play.inputs["polymer_charges"])
    _shelve(stage, play)


def _setting(stage: Stage, stock: Stock) -> Inputs:
    upgrades = (_target(stage) or Target()).upgrades
    return {"explosive": stock.explosive, "volatility": stock.volatility, "upgrades": upgrades}


def _set(stage: Stage, stock: Stock, play: Play) -> None:
    attempt, target = play.returned, _target(stage)
    if attempt.outcome is not Setting.DUD:
        _use(stage, stock, play.inputs["charges"])
    if target and attempt.damage:
        successes = attempt.damage - attempt.listed_damage
        hit = blast(stage.dice, stock.explosive, play.inputs["charges"], successes, target.soak)
        opened = hit.wounds >= target.needed
        stage.put(target, opened=opened)
        news = ("It is blown open.", Tone.GOOD) if opened else ("It holds.", Tone.POOR)
        stage.say(target.name, *news)


def _too_many(stock: Stock, inputs: Mapping[str, Any]) -> str | None:
    count = inputs.get("charges") or inputs["polymer_charges"]
    if count is None or count > stock.count:
        return f"Use from 1 to {stock.count}: that is all there is."
    return None


SCENE = SceneKind(
    "vault",
    "The vault",
    "Improvise charges, keep stock, and set them",
    system="genesys",
    pieces=(Target, Stock, Workshop),
    opening=lambda _stage: [Target(), Workshop()],
    moves=(
        Roll(
            "Improvise",
            Workshop,
            "embers.improvise",
            _improvised,
            offered=lambda workshop: workshop.supplies > 0,
            fixed=lambda _stage, workshop: {"upgrades": workshop.upgrades, "polymer_charges": None},
            objection=lambda _workshop, inputs: (
                "Convert from a stock of Polymer Charges that were not improvised."
                if inputs["recipe"] is Recipe.CONVERT
                else None
            ),
        ),
        Roll(
            "Set charges",
            Stock,
            "embers.set-charges",
            _set,
            fixed=_setting,
            suggested=lambda _stage, stock: {"charges": min(stock.count, 2)},
            objection=_too_many,
            choices=lambda stock: {
                plural(count, "charge"): {"charges": count}
                for count in range(1, min(stock.count, _MOST_COMPARED) + 1)
            },
        ),
        Roll(
            "Convert to shaped",
            Stock,
            "embers.improvise",
            _converted,
            offered=lambda stock: stock.explosive is Explosive.POLYMER and not stock.improvised,
            fixed=lambda stage, _stock: {
                "recipe": Recipe.CONVERT,
                "upgrades": max([0, *(each.upgrades for each in stage.all(Workshop))]),
            },
            suggested=lambda _stage, _stock: {"polymer_charges": 1},
            objection=_too_many,
        ),
    ),
)
