"""A bomb on a timer that runs in game time."""

from dataclasses import dataclass
from typing import Annotated

from rulecore.gurps.inputs import rival_skill
from rulecore.gurps.measures import duration
from rulecore.gurps.security import bombs
from rulecore.gurps.security.bombs import DEFUSE_SECONDS, LAST_GASP_SECONDS, MINUTE, Sting, Trick
from rulecore.rule import Choice, Input, Play, Tone
from rulecore.table.scenes.pieces import KEPT, Keys, Look, Named, Piece, shown
from rulecore.table.scenes.stage import Deed, Inputs, Roll, SceneKind, Stage
from rulecore.text import clock, plural

_A_DAY = 24 * 60 * MINUTE
_LENGTHS = (2 * DEFUSE_SECONDS, DEFUSE_SECONDS, 240, 180, 150, 120, 90, MINUTE, LAST_GASP_SECONDS)


class Status(Choice):
    ARMED = "Armed"
    NO_MORE_TRIES = "Armed, with no time for another attempt"
    DEFUSED = "Defused"
    GONE_OFF = "Gone off"


class TrapNews(Choice):
    UNKNOWN = "Not checked for traps"
    SPRUNG = "A trap has been sprung, and is still live"
    SPOTTED = "A trap has been spotted, and is still live"
    CLEAR = "Clear of traps"


@dataclass(frozen=True, kw_only=True)
class Bomb(Piece):
    kind = "bomb"
    name: Named = "The bomb"
    seconds: Annotated[int, duration("Timer", 420, _A_DAY, low=0)] = 420
    features: bombs.Features = 2
    bomber: bombs.Bomber = 13
    concealment: Annotated[int | None, rival_skill("Bomber's Camouflage or Smuggling")] = 12
    trap: Annotated[Sting | None, Input("It has a trap that")] = Sting.NUISANCE
    found: Annotated[bool, Input("The party has found it")] = False
    status: Annotated[Status, Input("State", rare=True)] = Status.ARMED
    news: Annotated[TrapNews, KEPT] = TrapNews.UNKNOWN
    out: Keys = ()

    @property
    def ticking(self) -> bool:
        return self.status in (Status.ARMED, Status.NO_MORE_TRIES)

    @property
    def workable(self) -> bool:
        return self.found and self.status is Status.ARMED and self.seconds > 0

    @property
    def has_a_minute(self) -> bool:
        return self.ticking and self.seconds >= MINUTE

    @property
    def live_trap(self) -> Sting | None:
        return None if self.news is TrapNews.CLEAR else self.trap

    def look(self, stage: Stage) -> Look:
        features = plural(self.features, "anti-tamper feature")
        known = (features, self.news.label) if self.found else ("Not found yet",)
        out = ", ".join(shown(*map(stage.name_of, self.out)))
        tones = {Status.DEFUSED: Tone.GOOD, Status.GONE_OFF: Tone.WORST}
        return Look(
            clock(self.seconds),
            shown(
                self.status.label, *(known if self.ticking else ()), out and f"Out of action: {out}"
            ),
            numbers=shown(
                self.bomber is not None and f"Bomber's Explosives {self.bomber}",
                self.concealment is not None and f"Concealment {self.concealment}",
            ),
            secrets=shown(
                not self.found and features,
                f"Trap: {self.live_trap.label.lower()}" if self.live_trap else None,
            ),
            tone=tones.get(self.status, Tone.BAD),
        )


def _spend(stage: Stage, bomb: Bomb, seconds: int, **changes: object) -> None:
    bomb = stage.put(bomb, seconds=max(0, bomb.seconds - seconds), **changes)
    if bomb.ticking and not bomb.seconds:
        stage.put(bomb, status=Status.GONE_OFF)
        stage.say(bomb.name, "The timer runs out, and it goes off.", Tone.WORST)


def _searched(stage: Stage, bomb: Bomb, play: Play) -> None:
    found = play.returned.outcome.succeeded
    if stage.entries[-1].secret:
        news = "finds it" if found else "turns up nothing"
        stage.say(stage.who, f"A minute's search {news}.", play.tone)
    _spend(stage, bomb, MINUTE, found=found)


def _worked_on_trap(stage: Stage, bomb: Bomb, play: Play) -> None:
    work: bombs.TrapWork = play.returned
    if bomb.trap is None:
        stage.retell("There is no trap.", Tone.GOOD)
    elif work.sprung and not work.outcome.final:
        stage.say(bomb.name, f"The trap is sprung. It {bomb.trap.label.lower()}.", Tone.POOR)
    if bomb.trap is None or work.outcome is Trick.DISARMED:
        _spend(stage, bomb, MINUTE, news=TrapNews.CLEAR)
    elif work.outcome is Trick.DETONATES:
        stage.put(bomb, status=Status.GONE_OFF)
    else:
        news = TrapNews.SPOTTED if work.seen else TrapNews.SPRUNG if work.sprung else bomb.news
        felled = shown(work.outcome is Trick.INCAPACITATED and stage.actor)
        _spend(stage, bomb, MINUTE, news=news, out=tuple(dict.fromkeys((*bomb.out, *felled))))


def _attempted(stage: Stage, bomb: Bomb, play: Play) -> None:
    if bomb.live_trap:
        reminder = f"Its trap was still live, and {bomb.live_trap.label.lower()} if you say so."
        stage.say(bomb.name, reminder, secret=True)
    endings = {bombs.Bomb.DEFUSED: Status.DEFUSED, bombs.Bomb.DETONATES: Status.GONE_OFF}
    armed = Status.NO_MORE_TRIES if play.returned.last_attempt else Status.ARMED
    _spend(stage, bomb, play.inputs["seconds"], status=endings.get(play.returned.outcome, armed))


def _lengths(bomb: Bomb) -> dict[str, Inputs]:
    longest = min(bomb.seconds, bombs.LONGEST_DEFUSAL)
    return {clock(each): {"seconds": each} for each in (longest, *_LENGTHS) if each <= longest}


SCENE = SceneKind(
    "bomb",
    "The bomb",
    "Find it, clear its trap and beat its timer",
    system="gurps",
    pieces=(Bomb,),
    opening=lambda _stage: [Bomb()],
    moves=(
        Roll(
            "Search",
            Bomb,
            "security.find-bomb",
            _searched,
            offered=lambda bomb: bomb.has_a_minute and not bomb.found,
            fixed=lambda _stage, bomb: {"concealment": bomb.concealment, "minutes": 1},
        ),
        Roll(
            "Deal with traps",
            Bomb,
            "security.dirty-trick",
            _worked_on_trap,
            offered=lambda bomb: (
                bomb.workable and bomb.has_a_minute and bomb.news is not TrapNews.CLEAR
            ),
            fixed=lambda _stage, bomb: {
                "sting": bomb.trap or Sting.NUISANCE,
                "spotted": bomb.news is TrapNews.SPOTTED,
                "attempts": 1,
            },
        ),
        Roll(
            "Defuse",
            Bomb,
            "security.defuse",
            _attempted,
            offered=lambda bomb: bomb.workable,
            fixed=lambda _stage, bomb: {"bomber": bomb.bomber, "features": bomb.features},
            suggested=lambda _stage, bomb: {"seconds": min(bomb.seconds, DEFUSE_SECONDS)},
            objection=lambda bomb, inputs: (
                f"Only {clock(bomb.seconds)} is left." if inputs["seconds"] > bomb.seconds else None
            ),
            choices=_lengths,
        ),
        Deed(
            "A minute passes",
            Bomb,
            lambda stage, bomb: _spend(stage, bomb, MINUTE),
            offered=lambda bomb: bomb.ticking,
            players=False,
        ),
    ),
)
