"""Epic buildings under fire, turn by turn."""

from dataclasses import dataclass
from typing import Annotated

from rulecore.epic.assault import Storming
from rulecore.epic.buildings import Building, Damage, Target, burn, falls_at, suffer
from rulecore.epic.criticals import Occupants, take_critical
from rulecore.epic.pool import Pool
from rulecore.rule import Input, Play, Tone
from rulecore.table.scenes.pieces import KEPT, Look, Named, Piece, shown
from rulecore.table.scenes.stage import Deed, Inputs, Roll, SceneKind, Stage
from rulecore.text import plural

_CRITICAL, _CATASTROPHE = "epic.critical", "epic.catastrophe"


@dataclass(frozen=True, kw_only=True)
class Battle(Piece):
    kind = "battle"
    addable = False
    name: Named = "The battle"
    turn: Annotated[int, Input("Turn", 1, 999)] = 1

    def look(self, stage: Stage) -> Look:
        return Look(f"Turn {self.turn}")


@dataclass(frozen=True, kw_only=True)
class Site(Piece):
    kind = "building"
    name: Named = "A building"
    building: Target = Building.IMPERIAL
    occupants: Occupants = 0
    markers: Annotated[int, Input("Blast markers", 0, 999)] = 0
    fires: Annotated[int, Input("Fires", 0, 99)] = 0
    criticals: Annotated[int, Input("Criticals to roll", 0, 99, rare=True)] = 0
    fallen: Annotated[bool, Input("It has fallen", rare=True)] = False
    fate: Annotated[str, Input("", parse=str)] = ""
    occupant_markers: Annotated[int, KEPT] = 0

    @property
    def damage(self) -> Damage:
        return Damage(self.markers, self.fires, criticals=self.criticals, fallen=self.fallen)

    @property
    def fate_unknown(self) -> bool:
        return self.fallen and not self.fate

    def look(self, stage: Stage) -> Look:
        count = falls_at(stage.dice, self.building)
        drawn = self.building, self.damage
        if self.fallen:
            return Look("Fallen", shown(self.fate), building=drawn, tone=Tone.WORST)
        marked = (
            f", with {plural(self.occupant_markers, 'marker')}" if self.occupant_markers else ""
        )
        facts = shown(
            self.building.label,
            self.fires and f"{plural(self.fires, 'fire')} burning",
            self.criticals and f"{plural(self.criticals, 'critical')} to roll",
            self.occupants and f"{plural(self.occupants, 'unit')} inside{marked}",
        )
        tone = Tone.BAD if self.fires else None
        return Look(f"{self.markers} of {count} markers", facts, building=drawn, tone=tone)


def _record(stage: Stage, site: Site, damage: Damage, on_occupants: int = 0) -> Site:
    if damage.fallen and not site.fallen:
        stage.say(site.name, "It comes down.", Tone.WORST)
    return stage.put(
        site,
        markers=damage.markers,
        fires=damage.fires,
        criticals=damage.criticals,
        fallen=damage.fallen,
        fate="",
        occupant_markers=site.occupant_markers + (on_occupants if site.occupants else 0),
    )


def _shelled(stage: Stage, site: Site, play: Play) -> None:
    harm = Damage(play.returned.markers, criticals=play.returned.criticals)
    _record(stage, site, suffer(stage.dice, site.building, site.damage, harm))


def _stormed(stage: Stage, site: Site, play: Play) -> None:
    # The rule's last throw tests its hits for criticals, which it leaves for the table to roll.
    tests = (each for each in play.rolls if each.label == "Critical test")
    criticals = sum(r.throw.value(r.entry) for r in tests if isinstance(r.throw, Pool))
    fallen = play.returned.outcome is Storming.FALLS
    harm = Damage(max(0, play.returned.markers_added), criticals=criticals, fallen=fallen)
    _record(stage, site, suffer(stage.dice, site.building, site.damage, harm))


def _took_critical(stage: Stage, site: Site, play: Play) -> None:
    damage = take_critical(stage.dice, site.building, site.damage, play.returned.harm)
    _record(stage, site, damage, on_occupants=play.returned.extra_markers)


def _fell(stage: Stage, site: Site, play: Play) -> None:
    stage.put(site, fate=f"{play.sentence} {play.returned.fate}")


def _end_turn(stage: Stage, battle: Battle) -> None:
    """Roll whatever was left unrolled. Then the next turn starts, and the fires burn."""
    for each in stage.all(Site):
        site = each
        while site.criticals and not site.fallen:
            _took_critical(stage, site, stage.roll(_CRITICAL, site.name, {}))
            site = stage.find(Site, site.key) or site
    stage.put(battle, turn=battle.turn + 1)
    stage.say(battle.name, f"Turn {battle.turn + 1} begins.")
    for site in stage.all(Site):
        if site.fires and not site.fallen:
            damage = burn(stage.dice, site.building, site.damage)
            stage.say(site.name, f"It burns, and has {plural(damage.markers, 'marker')}.", Tone.BAD)
            _record(stage, site, damage, on_occupants=site.fires)
    for site in stage.all(Site):
        if site.fate_unknown:
            _fell(stage, site, stage.roll(_CATASTROPHE, site.name, _occupants(stage, site)))


def _building(_stage: Stage, site: Site) -> Inputs:
    return {"building": site.building}


def _occupants(_stage: Stage, site: Site) -> Inputs:
    return {"occupants": site.occupants}


def _stands(site: Site) -> bool:
    return not site.fallen


SCENE = SceneKind(
    "siege",
    "The siege",
    "Buildings, their markers and fires, and their fall",
    system=None,
    pieces=(Battle, Site),
    opening=lambda _stage: [
        Battle(),
        Site(name="The chapel", occupants=4),
        Site(name="The scrap fort", building=Building.ORK, occupants=6),
        Site(name="The depot", building=Building.LIGHT),
    ],
    moves=(
        Deed("End the turn", Battle, _end_turn, players=False),
        Roll("Roll a critical", Site, _CRITICAL, _took_critical, offered=lambda s: s.criticals > 0),
        Roll("Shoot", Site, "epic.shooting", _shelled, offered=_stands, fixed=_building),
        Roll(
            "Shoot troops",
            Site,
            "epic.collateral",
            _shelled,
            offered=lambda site: _stands(site) and site.occupants > 0,
            fixed=_building,
        ),
        Roll(
            "Assault",
            Site,
            "epic.assault",
            _stormed,
            offered=_stands,
            fixed=lambda _stage, site: {"building": site.building, "markers": site.markers},
        ),
        Roll(
            "Roll for the fall",
            Site,
            _CATASTROPHE,
            _fell,
            offered=lambda site: site.fate_unknown,
            fixed=_occupants,
        ),
    ),
)
