"""A checkpoint, and a weapon of mass destruction whose haste adds up from step to step."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from rulecore.gurps.inputs import rival_skill
from rulecore.gurps.security import bombs, wmd
from rulecore.gurps.security.checkpoints import Contraband, Device, Scanner
from rulecore.gurps.security.shapes import Finding
from rulecore.gurps.security.wmd import EXPOSURE, MAX_HASTE, Agent, Doomsday, Site, Subject, Suit
from rulecore.rule import Choice, Input, Modifier, Play, Tone
from rulecore.table.scenes.pieces import KEPT, Keys, Look, Named, Piece, shown
from rulecore.table.scenes.stage import Inputs, Roll, SceneKind, Stage
from rulecore.text import signed

_CLEANUP_SUBJECTS = {Agent.BIOLOGICAL: Subject.BIOLOGICAL, Agent.CHEMICAL: Subject.CHEMICAL}


@dataclass(frozen=True, kw_only=True)
class Gear(Piece):
    kind = "gear"
    addable = False
    name: Named = "The squad's gear"
    device: Annotated[Device, Input("For people")] = Device.HANDHELD
    scanner: Annotated[Scanner, Input("For bags")] = Scanner.X_RAY

    def look(self, stage: Stage) -> Look:
        return Look(facts=(f"For people: {self.device.label}", f"For bags: {self.scanner.label}"))


@dataclass(frozen=True, kw_only=True)
class Traveller(Piece):
    kind = "traveller"
    name: Named = "A traveller"
    carrying: Annotated[bool, Input("Has something hidden on their person")] = False
    holdout: Annotated[int, rival_skill("Holdout")] = 12
    clothing: Annotated[int, Input("Bonus for clothing", 0, 10, rare=True)] = 0
    contraband: Annotated[Contraband | None, Input("Hidden in the baggage")] = None
    smuggling: Annotated[int, rival_skill("Smuggling")] = 12
    vehicle: Annotated[bool, Input("The baggage is a vehicle", rare=True)] = False
    frisked: Annotated[bool, KEPT] = False
    searched: Annotated[bool, KEPT] = False
    caught: Annotated[bool, KEPT] = False

    def look(self, stage: Stage) -> Look:
        return Look(
            "Caught" if self.caught else "",
            shown(self.frisked and "Patted down", self.searched and "Baggage searched"),
            numbers=(f"Holdout {self.holdout}, Smuggling {self.smuggling}",),
            secrets=shown(
                self.carrying and "Has something on them",
                f"In the baggage: {self.contraband.label.lower()}" if self.contraband else None,
            ),
            tone=Tone.GOOD if self.caught else None,
        )


class Phase(Choice):
    UNSUSPECTED = "Nobody suspects it"
    MISSING = "Somewhere near"
    LOCATED = "Located"
    DISARMED = "Disarmed"
    RESIDUE = "Disarmed, but something is left"
    CLEAN = "Made safe"
    THE_END = "The End"


class Knowledge(Choice):
    UNTRIED = "Details not yet recalled (−2)"
    LACKING = "Too few details (−2)"
    KNOWN = "Details known"


@dataclass(frozen=True, kw_only=True)
class Weapon(Piece):
    kind = "weapon"
    name: Named = "The device"
    phase: Annotated[Phase, Input("State")] = Phase.MISSING
    device: Annotated[wmd.Weapon, Input("Device")] = wmd.Weapon.DISPERSAL
    agent: Annotated[Agent, Input("What it spreads")] = Agent.CHEMICAL
    counting_down: Annotated[bool, Input("It is counting down")] = True
    haste: Annotated[int, Input("Haste so far", -MAX_HASTE, 0)] = 0
    features: bombs.Features = 0
    bomber: bombs.Bomber = None
    details: Annotated[Knowledge, Input("Its details", rare=True)] = Knowledge.UNTRIED
    cleanup: Annotated[Knowledge, Input("Details for the cleanup", rare=True)] = Knowledge.UNTRIED
    exposed: Keys = ()

    @property
    def armed(self) -> bool:
        return self.phase in (Phase.MISSING, Phase.LOCATED)

    @property
    def dirty(self) -> bool:
        return self.phase in (Phase.DISARMED, Phase.RESIDUE)

    def look(self, stage: Stage) -> Look:
        exposed = ", ".join(shown(*map(stage.name_of, self.exposed)))
        tones = {Phase.CLEAN: Tone.GOOD, Phase.THE_END: Tone.WORST}
        return Look(
            f"Haste {signed(self.haste)}" if self.haste else "No haste",
            shown(
                self.phase.label,
                self.armed and self.details.label,
                exposed and f"Exposed, at {signed(EXPOSURE.value)}: {exposed}",
            ),
            numbers=shown(self.bomber is not None and f"Bomber's Explosives {self.bomber}"),
            secrets=(f"{self.device.label}; {self.agent.label.lower()}",),
            tone=tones.get(self.phase, Tone.BAD if self.armed else Tone.MIXED),
            concealed=self.phase is Phase.UNSUSPECTED,
        )


def _gear(stage: Stage) -> Gear:
    return next(iter(stage.all(Gear)), Gear(device=Device.NONE, scanner=Scanner.NONE))


def _exposure(stage: Stage) -> Iterable[Modifier]:
    return [EXPOSURE] if any(stage.actor in each.exposed for each in stage.all(Weapon)) else []


def _hindrance(stage: Stage) -> Inputs:
    """Exposure hampers the roll to work a device too."""
    return {"operator_modifier": sum(each.value for each in _exposure(stage))}


def _found(stage: Stage, play: Play, is_there: bool, withhold: str | None = None) -> bool:
    """A miss must read the same as a search with nothing to find."""
    if is_there and play.returned.succeeded:
        return True
    stage.retell("Nothing turns up.", withhold=withhold)
    return False


def _frisked(stage: Stage, traveller: Traveller, play: Play) -> None:
    found = _found(stage, play, traveller.carrying)
    stage.put(traveller, frisked=True, caught=traveller.caught or found)


def _searched(stage: Stage, traveller: Traveller, play: Play) -> None:
    # A scanner's bonus depends on what is in the bag.
    bonus = play.inputs["scanner"].modifier.name
    found = _found(stage, play, traveller.contraband is not None, withhold=bonus)
    stage.put(traveller, searched=True, caught=traveller.caught or found)


def _advance(stage: Stage, weapon: Weapon, play: Play) -> None:
    """Carry one step's haste, exposure and progress over to the weapon."""
    outcome = play.returned.outcome
    haste = max(-MAX_HASTE, weapon.haste + getattr(play.returned, "added_haste", 0))
    exposed = weapon.exposed
    if outcome in (Suit.EXPOSED, Site.EXPOSED) and stage.actor not in ("", *exposed):
        exposed = (*exposed, stage.actor)
    phases = {
        Finding.FOUND: Phase.LOCATED,
        Doomsday.DISARMED: Phase.DISARMED,
        Doomsday.THE_END: Phase.THE_END,
        Site.CLEAN: Phase.CLEAN,
        Site.RESIDUE: Phase.RESIDUE,
    }
    stage.put(weapon, haste=haste, exposed=exposed, phase=phases.get(outcome, weapon.phase))


def _learned(play: Play) -> Knowledge:
    return Knowledge.KNOWN if play.returned.outcome.succeeded else Knowledge.LACKING


def _briefed(stage: Stage, weapon: Weapon, play: Play) -> None:
    stage.put(weapon, details=_learned(play))


def _briefed_for_cleanup(stage: Stage, weapon: Weapon, play: Play) -> None:
    stage.put(weapon, cleanup=_learned(play))


def _disarming(_stage: Stage, weapon: Weapon) -> Inputs:
    carried = {name: getattr(weapon, name) for name in ("device", "haste", "features", "bomber")}
    return carried | {"informed": weapon.details is Knowledge.KNOWN, "attempts": 1}


def _hazmat(stage: Stage, weapon: Weapon) -> Inputs:
    sheet = stage.from_sheet(stage.actor, "security.wmd-cleanup", agent=weapon.agent)
    return {"hazmat": sheet.get("skill")}


SCENE = SceneKind(
    "checkpoint",
    "The checkpoint",
    "Pat-downs and bags, then a weapon to find and disarm",
    system="gurps",
    pieces=(Traveller, Weapon, Gear),
    opening=lambda _stage: [
        Traveller(name="A courier", carrying=True),
        Traveller(name="A tourist", contraband=Contraband.EXPLOSIVES),
        Weapon(),
        Gear(),
    ],
    moves=(
        Roll(
            "Pat down",
            Traveller,
            "security.pat-down",
            _frisked,
            fixed=lambda stage, each: {
                "holdout": each.holdout,
                "clothing_bonus": each.clothing,
                **_hindrance(stage),
            },
            suggested=lambda stage, _each: {"device": _gear(stage).device, "minutes": 1},
            penalties=_exposure,
        ),
        Roll(
            "Search bags",
            Traveller,
            "security.search-baggage",
            _searched,
            fixed=lambda stage, each: {
                "smuggling": each.smuggling,
                "vehicle": each.vehicle,
                "contraband": each.contraband or Contraband.OTHER,
                **_hindrance(stage),
            },
            suggested=lambda stage, _each: {"scanner": _gear(stage).scanner, "minutes": 1},
            penalties=_exposure,
        ),
        Roll(
            "Recall details",
            Weapon,
            "security.wmd-knowledge",
            _briefed,
            offered=lambda weapon: weapon.armed and weapon.details is Knowledge.UNTRIED,
            fixed=lambda _stage, _weapon: {"subject": Subject.WEAPON},
            penalties=_exposure,
            standing=False,
        ),
        Roll(
            "Detect",
            Weapon,
            "security.wmd-detect",
            _advance,
            offered=lambda weapon: weapon.phase is Phase.MISSING,
            fixed=lambda _stage, weapon: {
                "attempts": 1,
                "informed": weapon.details is Knowledge.KNOWN,
                "counting_down": weapon.counting_down,
            },
            penalties=_exposure,
        ),
        Roll(
            "Suit up",
            Weapon,
            "security.wmd-suit",
            _advance,
            offered=lambda weapon: weapon.phase is Phase.LOCATED or weapon.dirty,
            penalties=_exposure,
        ),
        Roll(
            "Disarm",
            Weapon,
            "security.wmd-disarm",
            _advance,
            offered=lambda weapon: weapon.phase is Phase.LOCATED,
            fixed=_disarming,
            suggested=_hazmat,
            penalties=_exposure,
        ),
        Roll(
            "Plan the cleanup",
            Weapon,
            "security.wmd-knowledge",
            _briefed_for_cleanup,
            offered=lambda weapon: (
                weapon.dirty
                and weapon.cleanup is Knowledge.UNTRIED
                and weapon.agent in _CLEANUP_SUBJECTS
            ),
            fixed=lambda _stage, weapon: {"subject": _CLEANUP_SUBJECTS[weapon.agent]},
            penalties=_exposure,
            standing=False,
        ),
        Roll(
            "Clean up",
            Weapon,
            "security.wmd-cleanup",
            _advance,
            offered=lambda weapon: weapon.dirty,
            fixed=lambda _stage, weapon: {
                "agent": weapon.agent,
                "informed": weapon.cleanup is Knowledge.KNOWN,
            },
            penalties=_exposure,
        ),
    ),
)
