"""An airship's compartments, the bulkheads between them, and the people and charges inside."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rulecore.gravedust.blasts import Aim, Aimed
from rulecore.gravedust.rolls import Damage, Handling, rating, skill
from rulecore.gravedust.sapping import Disarming, Sapping, Trap
from rulecore.gravedust.thrown import Agility, Size
from rulecore.rule import Input, Play, Tone
from rulecore.table.events import MAX_NAME
from rulecore.table.scenes.pieces import KEPT, MAX_COUNT, Key, Look, Named, Piece, link, shown
from rulecore.table.scenes.stage import Deed, Inputs, Roll, SceneKind, Stage

_DODGE, _SPOT = "gravedust.dodge-blast", "gravedust.spot-trap"


@dataclass(frozen=True, kw_only=True)
class Compartment(Piece):
    kind = "compartment"
    name: Named = "A compartment"
    damage: Annotated[int, Input("Durability lost", 0, MAX_COUNT, step=5)] = 0

    def people(self, stage: Stage) -> list["Person"]:
        return [person for person in stage.all(Person) if person.place == self.key]

    def look(self, stage: Stage) -> Look:
        names = ", ".join(person.name for person in self.people(stage))
        return Look(facts=shown(names or "Empty", self.damage and f"{self.damage} Durability lost"))


def _place(stage: Stage, key: str) -> Compartment:
    return stage.find(Compartment, key) or Compartment(key="outside", name="Outside")


@dataclass(frozen=True, kw_only=True)
class Bulkhead(Piece):
    kind = "bulkhead"
    links = {"near": Compartment, "far": Compartment}  # noqa: RUF012
    name: Named = "A bulkhead"
    near: Annotated[str, link("Between")] = ""
    far: Annotated[str, link("And")] = ""
    durability: Annotated[int, rating("Durability", 20)] = 20

    def look(self, stage: Stage) -> Look:
        sides = f"{_place(stage, self.near).name} and {_place(stage, self.far).name}"
        if not self.durability:
            return Look("Breached", (sides,), tone=Tone.BAD)
        return Look(f"Durability {self.durability}", (sides,))


@dataclass(frozen=True, kw_only=True)
class Person(Piece):
    """One of the crew, or a character, whose own sheet then gives the numbers."""

    kind = "crew member"
    links = {"place": Compartment}  # noqa: RUF012
    name: Named = "A deckhand"
    place: Annotated[str, link("In")] = ""
    in_cover: Annotated[bool, Input("Taking Cover")] = False
    agility: Agility = 40
    size: Size = 10
    spot: Annotated[int, skill("Spot")] = 30
    damage: Annotated[int, Input("Damage taken", 0, MAX_COUNT, step=5)] = 0
    character: Key = ""
    blasts: Annotated[tuple[int, ...], KEPT] = ()
    """The damage of each blast that they have yet to roll against."""

    @property
    def owner(self) -> str:
        return self.character or "the crew"

    def look(self, stage: Stage) -> Look:
        facts = shown(
            _place(stage, self.place).name,
            self.in_cover and "Taking Cover",
            self.damage and f"{self.damage} damage taken",
        )
        if self.blasts:
            return Look(f"{self.blasts[0]} damage incoming", facts, tone=Tone.WORST)
        return Look(facts=facts, tone=Tone.BAD if self.damage else None)


@dataclass(frozen=True, kw_only=True)
class Explosive(Piece):
    """Ratings that the table has settled on, since the source's list is lost."""

    kind = "explosive"
    name: Named = "Example charge"
    handling: Handling = 40
    damage: Damage = 35

    def look(self, stage: Stage) -> Look:
        return Look(facts=(f"Handling {self.handling}, damage {self.damage}",))


@dataclass(frozen=True, kw_only=True)
class Charge(Piece):
    kind = "charge"
    links = {"place": Compartment, "bulkhead": Bulkhead}  # noqa: RUF012
    name: Named = "Booby trap"
    place: Annotated[str, link("In")] = ""
    aim: Aimed = Aim.PEOPLE
    bulkhead: Annotated[str, link("The bulkhead, if it is set against one")] = ""
    damage: Damage = 20
    handling: Handling = 40
    sapping: Annotated[int, skill("Sapping", label="Its sapper's Sapping")] = 50
    booby_trap: Annotated[bool, Input("It is a booby trap")] = True
    crews: Annotated[bool, Input("The crew set it, not the party")] = True
    spotted: Annotated[bool, Input("The other side has spotted it", rare=True)] = False

    def catches(self, person: Person) -> bool:
        unaware = not self.spotted and self.crews == bool(person.character)
        return self.booby_trap and unaware and self.place == person.place

    def look(self, stage: Stage) -> Look:
        target = stage.find(Bulkhead, self.bulkhead) if self.aim is Aim.BULKHEAD else None
        where = (
            f"{_place(stage, self.place).name}; against {target.name if target else self.aim.key}"
        )
        ratings = (f"Damage {self.damage}, Handling {self.handling}",)
        return Look(
            facts=(where, *(() if self.crews else ratings)),
            numbers=ratings if self.crews else (),
            tone=Tone.POOR,
            concealed=self.crews and not self.spotted,
        )


def _numbers(stage: Stage, person: Person, rule_id: str, *names: str) -> Inputs:
    sheet = stage.from_sheet(person.character, rule_id)
    return {name: sheet.get(name, getattr(person, name)) for name in names}


def _actor(stage: Stage) -> Person | None:
    return next((p for p in stage.all(Person) if stage.actor and p.character == stage.actor), None)


def _hurt(stage: Stage, person: Person | None, damage: int) -> None:
    if person:
        stage.put(person, damage=person.damage + damage)


def _evasion(_stage: Stage, person: Person) -> Inputs:
    own = {} if person.character else {"agility": person.agility, "size": person.size}
    return own | {"damage": person.blasts[0], "in_cover": person.in_cover}


def _evaded(stage: Stage, person: Person, play: Play) -> None:
    stage.put(person, blasts=person.blasts[1:], damage=person.damage + play.returned.damage_taken)


def _blast(stage: Stage, people: list[Person], damage: int) -> None:
    """The book rolls for the crew at once. Characters are left to roll for themselves."""
    for each in people:
        person = stage.put(each, blasts=(*each.blasts, damage))
        if not person.character:
            _evaded(stage, person, stage.roll(_DODGE, person.name, _evasion(stage, person)))


def _explode(stage: Stage, charge: Charge, past_evading: Person | None = None) -> None:
    stage.remove(charge)
    place, wall = _place(stage, charge.place), stage.find(Bulkhead, charge.bulkhead)
    stage.say(charge.name, f"It goes off in {place.name}: {charge.aim.effect(charge.damage)}.")
    if charge.aim is Aim.PEOPLE:
        _blast(stage, [p for p in place.people(stage) if p != past_evading], charge.damage)
    elif charge.aim is Aim.MACHINERY and place.key in stage.pieces:
        stage.put(place, damage=place.damage + charge.damage)
    elif charge.aim is Aim.BULKHEAD and wall:
        through = charge.damage
        if wall.durability:
            inputs = {"damage": charge.damage, "bulkhead": wall.durability}
            hole = stage.roll("gravedust.breach", wall.name, inputs).returned
            through = hole.overflow
            stage.put(wall, durability=hole.durability_left)
        beyond = _place(stage, wall.near if charge.place == wall.far else wall.far)
        _blast(stage, beyond.people(stage) if through else [], through)


def _arrive(stage: Stage, person: Person) -> None:
    person = stage.put(person, in_cover=False)
    stage.say(person.name, f"Enters {_place(stage, person.place).name}.")
    for trap in [charge for charge in stage.all(Charge) if charge.catches(person)]:
        hiding = {"sapping": trap.sapping, "damage": trap.damage}
        inputs = {**_numbers(stage, person, _SPOT, "spot"), **hiding}
        if stage.roll(_SPOT, person.name, inputs, standing=True).outcome is Trap.SPOTTED:
            stage.put(trap, spotted=True)
        else:
            _explode(stage, trap)


def _enter(stage: Stage, compartment: Compartment) -> None:
    person = _actor(stage) or Person(name=stage.who[:MAX_NAME], character=stage.actor)
    _arrive(stage, replace(person, place=compartment.key))


def _swap_cover(stage: Stage, person: Person) -> None:
    stage.put(person, in_cover=not person.in_cover)


def _laid(stage: Stage, target: Compartment | Bulkhead, play: Play) -> None:
    sapper, laid = _actor(stage), play.returned
    if isinstance(target, Bulkhead):
        place = target.far if sapper and sapper.place == target.far else target.near
    else:
        place = target.key
    if laid.outcome is Sapping.SET:
        carried = ("aim", "damage", "handling", "sapping", "booby_trap")
        charge = Charge(name="Charge", place=place, bulkhead=target.key, crews=not stage.actor)
        stage.put(charge, **{name: play.inputs[name] for name in carried})
    for other in _place(stage, place).people(stage):
        _hurt(stage, None if other == sapper else other, laid.damage_to_others)
    _hurt(stage, sapper, laid.damage_to_sapper)


def _disarmed(stage: Stage, charge: Charge, play: Play) -> None:
    stage.remove(charge)
    if play.returned.outcome is Disarming.EXPLODES:
        _hurt(stage, _actor(stage), charge.damage)
        _explode(stage, charge, past_evading=_actor(stage))


def _explosives(stage: Stage) -> dict[str, Inputs]:
    return {e.name: {"handling": e.handling, "damage": e.damage} for e in stage.all(Explosive)}


def _first_explosive(stage: Stage, _target: Piece) -> Inputs:
    return next(iter(_explosives(stage).values()), {"damage": Explosive.damage})


def _unfit(target: Piece, inputs: Mapping[str, Any]) -> str | None:
    if inputs["aim"] is Aim.BULKHEAD and not isinstance(target, Bulkhead):
        return "To breach a bulkhead, set the charge from that bulkhead's card."
    return "Give the explosive's damage." if inputs["damage"] is None else None


def _opening(stage: Stage) -> Iterator[Piece]:
    hold, engines, bridge = (Compartment(name=name) for name in ("Hold", "Engine room", "Bridge"))
    yield from (hold, engines, bridge)
    yield Bulkhead(name="Aft bulkhead", near=hold.key, far=engines.key)
    yield Bulkhead(name="Fore bulkhead", near=engines.key, far=bridge.key)
    for key, character in stage.party("gravedust").items():
        yield Person(name=character.name[:MAX_NAME], place=hold.key, character=key)
    yield Person(name="Stoker", place=engines.key)
    yield Person(name="Engineer", place=engines.key, in_cover=True)
    yield Charge(place=bridge.key)
    yield Explosive()


SCENE = SceneKind(
    "airship",
    "The airship",
    "Compartments, bulkheads, crew and a booby trap",
    system="gravedust",
    pieces=(Charge, Person, Compartment, Bulkhead, Explosive),
    opening=_opening,
    moves=(
        Deed("Enter", Compartment, _enter, needs_character=True),
        Roll(
            "Set a charge",
            Compartment,
            "gravedust.set-charge",
            _laid,
            suggested=lambda stage, each: {**_first_explosive(stage, each), "aim": Aim.MACHINERY},
            presets=_explosives,
            objection=_unfit,
        ),
        Roll(
            "Set a charge",
            Bulkhead,
            "gravedust.set-charge",
            _laid,
            offered=lambda wall: wall.durability > 0,
            fixed=lambda _stage, _wall: {"aim": Aim.BULKHEAD},
            suggested=_first_explosive,
            presets=_explosives,
            objection=_unfit,
        ),
        Deed("Set it off", Charge, _explode, offered=lambda charge: not charge.crews),
        Deed("Detonate", Charge, _explode, offered=lambda charge: charge.crews, players=False),
        Roll(
            "Disarm",
            Charge,
            "gravedust.disarm",
            _disarmed,
            fixed=lambda _stage, c: {"handling": c.handling, "damage": c.damage, "aim": c.aim},
        ),
        Roll(
            "Dive for cover",
            Person,
            _DODGE,
            _evaded,
            offered=lambda person: bool(person.blasts),
            fixed=_evasion,
            standing=False,
        ),
        Deed("Take Cover", Person, _swap_cover, offered=lambda person: not person.in_cover),
        Deed("Leave cover", Person, _swap_cover, offered=lambda person: person.in_cover),
        Deed("Move", Person, _arrive, asks=("place",), players=False),
    ),
)
