"""Playing a mission: choose, roll, and read on."""

from dataclasses import dataclass, field

from htpy import Node, a, b, dd, div, dl, dt, li, p, small, span, ul

from rulecore.dice import RollNeededError
from rulecore.lessons.missions import Mission, Move, State, mission_of
from rulecore.lessons.paths import path
from rulecore.lessons.progress import Progress
from rulecore.lessons.runs import Run, debrief
from rulecore.lessons.sources import Source
from rulecore.ui.entry import entry_form
from rulecore.ui.learn.debrief import debrief_view
from rulecore.ui.learn.pieces import (
    glossary,
    heading,
    link_button,
    mission_url,
    path_url,
    rolled_view,
)
from rulecore.ui.learn.quiz import LearnerPanel
from rulecore.ui.markup import action_button, fold, problem, working_list
from rulecore.ui.panel import Action, Visit


def missions() -> "Missions":
    """The mission that the link gives as `?source=`, or else a list of them."""
    return Missions()


def endings_found(progress: Progress, source: Source) -> str:
    endings = mission_of(source).endings
    found = sum(progress.finished(source.key, "ending", each) for each in endings)
    return f"{found} of {len(endings)} endings found"


@dataclass
class _Rolling:
    """A move that waits for its dice."""

    move: Move
    needed: RollNeededError
    entries: list[str] = field(default_factory=list)


class Missions(LearnerPanel):
    source = Source.DESTRUCTION
    run: Run | None = None
    _rolling: _Rolling | None = None
    _briefed = False
    _reading = False
    """Whether the last step's result is on the screen, and not yet the scene after it."""

    def begin(self, visit: Visit) -> None:
        self.run = None
        if "source" in visit.query:
            self.source = Source.named(visit.query["source"])
            self.run = Run.restored(mission_of(self.source), self.progress.recall(self._key))
            self._briefed = bool(self.run.steps)

    @property
    def _key(self) -> str:
        return f"{self.source.key}/run"

    def do_next(self, _action: Action) -> None:
        self._briefed, self._reading, self._rolling = True, False, None

    def do_again(self, _action: Action) -> None:
        self.run, self._briefed = Run(mission_of(self.source)), False
        self.progress.keep(self._key, self.run.saved)

    def do_choose(self, action: Action) -> None:
        if self.run and not self._reading:
            self._offer(self.run, self.run.mission.move(self.run.state, action.fields.get("n")), [])

    def do_enter(self, action: Action) -> None:
        if self.run and (rolling := self._rolling):
            self._offer(self.run, rolling.move, [*rolling.entries, action.fields.get("entry", "")])

    def do_roll(self, _action: Action) -> None:
        if self.run and (rolling := self._rolling):
            self._make(self.run, rolling.move, rolling.entries)

    def _offer(self, run: Run, move: Move, entries: list[str]) -> None:
        """Make the move if these entries are enough for it, and otherwise ask for the next."""
        try:
            if move.case.rule:
                move.case.result.rule.enter(move.case.inputs, entries)
        except RollNeededError as needed:
            self._rolling = _Rolling(move, needed, entries)
        else:
            self._make(run, move, entries)

    def _make(self, run: Run, move: Move, entries: list[str]) -> None:
        run.make(move, entries, self.random)
        self._rolling, self._reading = None, True
        self.progress.keep(self._key, run.saved)
        if run.ending:
            self.progress.finish(self.source.key, "ending", run.state.place)

    def view(self) -> Node:
        run = self.run
        if not run:
            return [problem(self.error), self._list()]
        if not self._briefed:
            stage, body = "briefing", _briefing(run.mission, self.source)
        elif self._rolling:
            stage, body = "rolling", _rolling_view(run, self._rolling, self.error)
        elif self._reading:
            stage, body = "result", _result(run)
        elif run.ending:
            stage, body = "ending", self._ending(run)
        else:
            stage, body = "scene", [problem(self.error), _scene(run)]
        screen = f"{stage}-{len(run.steps)}"
        return div(".rc-learn", data_game=self.source.colour)[
            div(".rc-card")[
                heading(run.mission.title, screen, self.touched),
                _supplies(run.mission, run.state) if self._briefed else None,
                div(id=f"rc-body-{screen}")[body],
            ],
            fold("Your character", _sheet(run.mission)) if self._briefed else None,
            glossary(word for lesson in path(self.source).values() for word in lesson.words()),
        ]

    def _list(self) -> Node:
        return ul(".rc-learn.rc-mission-list")[
            (
                li(".rc-card", data_game=source.colour)[
                    p(".rc-title")[source.title],
                    a(href=mission_url(source))[mission_of(source).title],
                    p(".rc-muted")[endings_found(self.progress, source)],
                ]
                for source in Source
            )
        ]

    def _ending(self, run: Run) -> Node:
        ending = run.mission.endings[run.state.place]
        return [
            div(class_=["rc-play rc-ending", "tone-best" if ending.won else "tone-bad"])[
                p(".rc-title")["You win" if ending.won else "You lose"],
                p(".rc-sentence")[ending.title],
                p[ending.text],
                p(".rc-muted")[endings_found(self.progress, self.source)],
            ],
            debrief_view(run.mission, debrief(run)),
            div(".rc-row")[
                action_button("again", "primary")["Play again"],
                link_button(f"/learn/practice?topic={self.source.key}", "Practise"),
                link_button("/learn/start", "Your map"),
            ],
        ]


def _sheet(mission: Mission) -> Node:
    return dl(".rc-sheet")[
        (div[dt[label], dd[str(mission.story[name])]] for name, label in mission.sheet.items())
    ]


def _supplies(mission: Mission, state: State) -> Node:
    return p(".rc-supplies")[
        (span[f"{label} left: ", b[state.story[name]]] for name, label in mission.supplies.items())
    ]


def _briefing(mission: Mission, source: Source) -> Node:
    return [
        p(".rc-prompt")[mission.say(mission.briefing, mission.start)],
        p[f"You are {mission.character}."],
        _sheet(mission),
        div(".rc-row")[
            action_button("next", "primary")["Begin"],
            link_button(path_url(source), "Take the lessons first", "quiet"),
        ],
    ]


def _scene(run: Run) -> Node:
    mission, state = run.mission, run.state

    def choice(move: Move) -> Node:
        cost = ", ".join(f"{mission.supplies[name]} −{n}" for name, n in move.cost.items())
        return action_button("choose", n=move.number)[
            mission.say(move.choice.label, state, move.case),
            small[mission.say(move.choice.note, state, move.case)],
            small(".rc-cost")[cost] if cost else None,
        ]

    return [
        p(".rc-prompt")[mission.say(mission.scenes[state.place].text, state)],
        div(".rc-choices")[map(choice, mission.moves(state))],
    ]


def _rolling_view(run: Run, rolling: _Rolling, error: str | None) -> Node:
    move, needed = rolling.move, rolling.needed
    return [
        p(".rc-prompt")[run.mission.say(move.choice.label, run.state, move.case)],
        working_list(needed.working),
        div(".rc-row")[
            action_button("roll", "primary")["Roll"],
            # Once real dice have fallen, the choice stands.
            None if rolling.entries else action_button("next", "quiet")["Choose again"],
        ],
        fold(
            "Use my own dice",
            entry_form(needed.label, needed.throw, "enter"),
            problem(error),
            name="rc-own-dice",
        ),
    ]


def _result(run: Run) -> Node:
    step = run.steps[-1]
    return [
        rolled_view(step.play, str(len(run.steps))) if step.play else None,
        p(".rc-prompt")[run.mission.tell(step)],
        action_button("next", "primary")["Go on"],
    ]
