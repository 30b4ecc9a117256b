"""A night's watches, and each character's recovery if the camp is surprised."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rulecore.errors import InputError
from rulecore.gurps.inputs import MAX_SKILL, rival_skill
from rulecore.gurps.security.watch import Vigil
from rulecore.rule import Choice, Input, Play, Tone, When
from rulecore.table.events import MAX_NAME
from rulecore.table.scenes.pieces import KEPT, Key, Keys, Look, Named, Piece, link, shown
from rulecore.table.scenes.stage import Deed, Inputs, Roll, SceneKind, Stage
from rulecore.text import signed

_WATCH, _SURPRISE = "security.watch", "security.surprise"
_WATCH_NAMES = ("First watch", "Second watch", "Third watch")


@dataclass(frozen=True, kw_only=True)
class Watch(Piece):
    kind = "watch"
    name: Named = "Another watch"
    hired: Annotated[int | None, Input("A hired sentry's Perception", 0, MAX_SKILL, 10)] = None
    sentries: Keys = ()

    def look(self, stage: Stage) -> Look:
        names = shown(
            *map(stage.name_of, self.sentries), self.hired is not None and "A hired sentry"
        )
        return Look(facts=names or ("Nobody",))

    def keenest(self, stage: Stage) -> tuple[int, str] | None:
        """The best score on this watch, and whose it is."""
        scores = [
            (stage.from_sheet(key, _WATCH).get("perception"), stage.name_of(key))
            for key in self.sentries
        ]
        known = [(s, who) for s, who in (*scores, (self.hired, "A hired sentry")) if s is not None]
        return max(known, default=None)


class Hour(Choice):
    UNROLLED = "Not rolled yet"
    QUIET = "Rolled: the night is quiet"
    DETECTED = "Rolled: the intruder is located"
    ALERTED = "Rolled: the alarm wakes the camp"
    SURPRISED = "Rolled: the intruder gets through"


@dataclass(frozen=True, kw_only=True)
class Camp(Piece):
    kind = "camp"
    addable = False
    links = {"trouble_in": Watch}  # noqa: RUF012
    name: Named = "The camp"
    trouble_in: Annotated[str, link("The intruder comes in")] = ""
    stealth: Annotated[int | None, rival_skill("Intruder's Stealth")] = 13
    darkness: Annotated[int, Input("Darkness or fog", -10, 0)] = 0
    night_vision: Annotated[bool, Input("The sentries' gear sees through it")] = False
    alarm: Annotated[bool, Input("The intruder trips an alarm")] = False
    camouflage: Annotated[
        int | None, Input("The squad's Camouflage, if it hides", 0, MAX_SKILL, 12, rare=True)
    ] = None
    enemy_vision: Annotated[int, rival_skill("Intruder's Vision", when=When("camouflage"))] = 12
    edge: Annotated[int, Input("Commando edge", -2, 2, rare=True)] = 0
    hour: Annotated[Hour, KEPT] = Hour.UNROLLED
    stunned: Annotated[bool, KEPT] = False

    def look(self, stage: Stage) -> Look:
        watch = stage.find(Watch, self.trouble_in)
        stealth = "" if self.stealth is None else f", with Stealth {self.stealth}"
        return Look(
            "Surprised" if self.stunned else "",
            shown(self.darkness and f"Darkness {signed(self.darkness)}"),
            secrets=(
                f"Intruder: {watch.name}{stealth}" if watch else "No intruder",
                self.hour.label,
            ),
            tone=Tone.BAD if self.stunned else None,
        )


@dataclass(frozen=True, kw_only=True)
class Sleeper(Piece):
    kind = "sleeper"
    addable = False
    character: Key = ""
    turn: Annotated[int, Input("Next roll is for turn", 1, 100)] = 1
    recovered: Annotated[bool, Input("Recovered")] = False

    @property
    def owner(self) -> str:
        return self.character

    def look(self, stage: Stage) -> Look:
        if self.recovered:
            return Look(f"Acts on turn {self.turn}", tone=Tone.GOOD)
        return Look("Stunned", (f"Rolls for turn {self.turn}",), tone=Tone.BAD)


def _swap_sentry(stage: Stage, watch: Watch) -> None:
    others = tuple(key for key in watch.sentries if key != stage.actor and stage.name_of(key))
    stage.put(watch, sentries=others if stage.actor in watch.sentries else (*others, stage.actor))


def _roll_the_night(stage: Stage, camp: Camp) -> None:
    if not stage.all(Watch):
        raise InputError("Add a watch first.")
    hours = [_stand(stage, camp, watch) for watch in stage.all(Watch)]
    stage.put(camp, hour=next((each for each in hours if each is not Hour.QUIET), Hour.QUIET))


def _stand(stage: Stage, camp: Camp, watch: Watch) -> Hour:
    troubled, keenest = watch.key == camp.trouble_in, watch.keenest(stage)
    if keenest is None:
        stage.say(watch.name, "Nobody is awake.", secret=True)
        unseen = Hour.ALERTED if camp.alarm else Hour.SURPRISED
        return unseen if troubled else Hour.QUIET
    perception, sentry = keenest
    trouble = ("stealth", "alarm", "camouflage", "enemy_vision") if troubled else ()
    inputs = {name: getattr(camp, name) for name in ("darkness", "night_vision", "edge", *trouble)}
    who = f"{watch.name}, {sentry}"
    play = stage.roll(_WATCH, who, inputs | {"perception": perception}, standing=True, secret=True)
    if not troubled:
        stage.retell("Nothing is there.")
    return Hour[play.returned.outcome.name] if troubled else Hour.QUIET


def _tell(stage: Stage, camp: Camp) -> None:
    for sleeper in stage.all(Sleeper):
        stage.remove(sleeper)
    if camp.hour is Hour.QUIET:
        stage.say(camp.name, "The night passes quietly.")
    else:
        vigil, watch = Vigil[camp.hour.name], stage.find(Watch, camp.trouble_in) or camp
        stage.say(watch.name, f"Trouble comes: {vigil.phrase}.", vigil.tone)
    party = stage.party("gurps") if camp.hour is Hour.SURPRISED else {}
    for key, character in party.items():
        stage.put(Sleeper(name=character.name[:MAX_NAME], character=key))
    stage.put(camp, hour=Hour.UNROLLED, stunned=bool(party))


def _recovery(stage: Stage, sleeper: Sleeper) -> Inputs:
    edge = max([0, *(camp.edge for camp in stage.all(Camp))])
    return {"turns": 1, "first_turn": sleeper.turn, "edge": edge}


def _recovered(stage: Stage, sleeper: Sleeper, play: Play) -> None:
    stage.put(sleeper, turn=sleeper.turn + 1, recovered=play.returned.outcome.succeeded)
    for camp in stage.all(Camp):
        stage.put(camp, stunned=not all(each.recovered for each in stage.all(Sleeper)))


def _next_turn(stage: Stage, camp: Camp) -> None:
    """Roll for all who have not yet rolled for the earliest turn."""
    stunned = [each for each in stage.all(Sleeper) if not each.recovered]
    turn = min((each.turn for each in stunned), default=0)
    stage.put(camp, stunned=bool(stunned))
    for sleeper in (each for each in stunned if each.turn == turn):
        inputs = {**stage.from_sheet(sleeper.character, _SURPRISE), **_recovery(stage, sleeper)}
        _recovered(stage, sleeper, stage.roll(_SURPRISE, sleeper.name, inputs))


def _opening(stage: Stage) -> Iterator[Piece]:
    party, count = tuple(stage.party("gurps")), len(_WATCH_NAMES)
    watches = [
        Watch(name=name, sentries=party[number % len(party) :: count] if party else ())
        for number, name in enumerate(_WATCH_NAMES)
    ]
    yield Camp(trouble_in=watches[1].key)
    yield from watches


SCENE = SceneKind(
    "watch",
    "The night watch",
    "A rota, an intruder, and recovery from surprise",
    system="gurps",
    pieces=(Camp, Sleeper, Watch),
    opening=_opening,
    moves=(
        Deed(
            "Roll the night",
            Camp,
            _roll_the_night,
            offered=lambda camp: camp.hour is Hour.UNROLLED and not camp.stunned,
            players=False,
        ),
        Deed(
            "Tell the players",
            Camp,
            _tell,
            offered=lambda camp: camp.hour is not Hour.UNROLLED,
            players=False,
        ),
        Deed("Next turn", Camp, _next_turn, offered=lambda camp: camp.stunned, players=False),
        Roll(
            "Recover",
            Sleeper,
            _SURPRISE,
            _recovered,
            offered=lambda sleeper: not sleeper.recovered,
            fixed=_recovery,
            standing=False,
        ),
        Deed("Join or leave", Watch, _swap_sentry, needs_character=True),
    ),
)
