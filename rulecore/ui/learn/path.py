"""A source's lessons, one screen at a time."""

from enum import IntEnum, auto
from itertools import count
from random import Random

from htpy import Node, button, div, li, ol, p, span

from rulecore.dice import Rolled
from rulecore.errors import unknown
from rulecore.lessons.handouts import bands
from rulecore.lessons.paths import Lesson, Screen, Tally, path
from rulecore.lessons.sources import Source
from rulecore.rule import Play
from rulecore.ui.learn.guesses import Guess, guess_form, read_guess
from rulecore.ui.learn.pieces import (
    dice_view,
    glossary,
    heading,
    link_button,
    mission_url,
    prose,
    rolled_view,
)
from rulecore.ui.learn.quiz import QuizPanel, quiz_view
from rulecore.ui.learn.tally import tally_view
from rulecore.ui.markup import action_button, data_table, problem, working_list
from rulecore.ui.panel import Action, Visit
from rulecore.ui.pictures import draw
from rulecore.ui.pictures.genesys import pool_picture


def lessons(source: str) -> "Path":
    """The lessons of one source. A link may pick one with `?lesson=`."""
    return Path(Source.named(source))


class Stage(IntEnum):
    TEACH = auto()
    PREDICT = auto()
    ROLL_ONCE = auto()
    REVEAL = auto()
    EXERCISE = auto()


class Path(QuizPanel):
    def __init__(self, source: Source, random: Random | None = None) -> None:
        super().__init__(random)
        self.source = source
        self.lessons = path(source)
        self._rolls_made = count()
        self._roll_name = ""
        self._open(next(iter(self.lessons)))

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.name]

    def begin(self, visit: Visit) -> None:
        waiting = (n for n in self.lessons if not self.progress.finished(self.source.key, n))
        self._open(visit.query.get("lesson") or next(waiting, self.name))

    def _open(self, name: str) -> None:
        if name not in self.lessons:
            raise unknown("lesson", name, self.lessons)
        self.name, self.screen, self.quiz = name, 0, None
        self._guess = Guess("", "")
        self._tallies: dict[str, Tally] = {}
        self._go(Stage.TEACH)

    def _go(self, stage: Stage) -> None:
        self.stage = stage
        self._plays: dict[str, Play] = {}

    def do_lesson(self, action: Action) -> None:
        self._open(action.fields.get("lesson", ""))

    def do_next(self, _action: Action) -> None:
        if self.stage is Stage.TEACH:
            self.screen += 1
            self._go(Stage.TEACH if self.screen < len(self.lesson.screens) else Stage.PREDICT)
        elif self.stage is Stage.REVEAL:
            self.ask(self.lesson.exercise)
            self._go(Stage.EXERCISE)

    def do_back(self, _action: Action) -> None:
        if self.stage <= Stage.PREDICT and self.screen:
            self.screen -= 1
            self._go(Stage.TEACH)

    def do_guess(self, action: Action) -> None:
        if self.stage is Stage.PREDICT:
            self._guess = read_guess(self.lesson, action.fields.get("guess", ""))
            self._go(Stage.ROLL_ONCE if self.lesson.has_dice else Stage.REVEAL)

    def do_roll(self, _action: Action) -> None:
        lesson = self.lesson
        names = [lesson.screens[self.screen].case] if self.stage is Stage.TEACH else lesson.cases
        self._roll_name = str(next(self._rolls_made))
        self._plays = {name: lesson.all_cases[name].roll(self.random) for name in names if name}

    def do_thousand(self, _action: Action) -> None:
        if self.stage in (Stage.ROLL_ONCE, Stage.REVEAL) and self.lesson.has_dice:
            lesson = self.lesson
            self._roll_name = str(next(self._rolls_made))
            self._tallies = {
                lesson.say(case.label): Tally(case, lesson.watch, self.random)
                for case in lesson.cases.values()
            }
            self._go(Stage.REVEAL)

    def do_answer(self, action: Action) -> None:
        super().do_answer(action)
        if self.quiz:
            self.progress.finish(self.source.key, self.name)

    def do_another(self, _action: Action) -> None:
        if self.quiz:
            self.ask(self.lesson.exercise)

    def view(self) -> Node:
        body = {
            Stage.TEACH: self._teach,
            Stage.PREDICT: self._predict,
            Stage.ROLL_ONCE: self._roll_once,
            Stage.REVEAL: self._reveal,
            Stage.EXERCISE: self._exercise,
        }[self.stage]
        screen = f"{self.name}-{self.stage}-{self.screen}"
        focus = self.touched and not self.quiz
        return div(".rc-learn", data_game=self.source.colour)[
            self._stepper(),
            div(".rc-card")[
                heading(self.lesson.title, screen, focus),
                None if self.quiz else problem(self.error),
                div(id=f"rc-body-{screen}")[body()],
            ],
            glossary(self._words()),
            button(".rc-button.quiet", type="button", data_copy=f"?lesson={self.name}")[
                "Copy a link to this lesson"
            ],
        ]

    def _stepper(self) -> Node:
        def step(number: int, name: str, lesson: Lesson) -> Node:
            done = self.progress.finished(self.source.key, name)
            spoken = f"Lesson {number}: {lesson.title}{', done' if done else ''}"
            return li(aria_current=name == self.name and "step", title=lesson.title)[
                action_button("lesson", lesson=name)[
                    span(role="img", aria_label=spoken)[f"{number} ✓" if done else number]
                ]
            ]

        numbered = enumerate(self.lessons.items(), start=1)
        return ol(".rc-stepper")[
            (step(number, *each) for number, each in numbered),
            li[link_button(mission_url(self.source), "Mission")],
        ]

    def _words(self) -> list[str]:
        """What the lessons before this one have explained, and this one once it has taught."""
        taught = list(self.lessons).index(self.name) + (self.stage > Stage.TEACH)
        return [word for each in list(self.lessons.values())[:taught] for word in each.words()]

    def _teach(self) -> Node:
        screen = self.lesson.screens[self.screen]
        rolls = screen.show == "dice" and not screen.roll
        return [
            p(".rc-prompt")[prose(self.lesson.say(screen.text))],
            _illustration(self.lesson, screen),
            div(".rc-row")[
                self._roll_button() if rolls else None,
                action_button("next", "" if rolls and not self._plays else "primary")["Next"],
                self._back_button(),
            ],
            self._rolled(),
        ]

    def _roll_button(self) -> Node:
        style, words = ("", "Roll again") if self._plays else ("primary", "Roll")
        return action_button("roll", style, repeat=True)[words]

    def _back_button(self) -> Node:
        return action_button("back", "quiet")["Back"] if self.screen else None

    def _rolled(self) -> Node:
        lesson, several = self.lesson, len(self._plays) > 1
        return div(aria_live="polite")[
            (
                [
                    p(".rc-title")[lesson.say(lesson.cases[name].label)] if several else None,
                    rolled_view(play, f"{name}-{self._roll_name}", brief=several),
                ]
                for name, play in self._plays.items()
            )
        ]

    def _predict(self) -> Node:
        lesson = self.lesson
        return [
            p(".rc-title")["Make a guess"],
            p(".rc-prompt")[lesson.say(lesson.question)],
            guess_form(lesson),
            self._back_button(),
        ]

    def _roll_once(self) -> Node:
        each = " each" if len(self.lesson.cases) > 1 else ""
        return [
            p(".rc-prompt")[f"{self._guess.said} Now ask the dice. Roll once{each}."],
            div(".rc-row")[
                self._roll_button(),
                action_button("thousand", "primary")["Roll a thousand"] if self._plays else None,
            ],
            self._rolled(),
        ]

    def _reveal(self) -> Node:
        lesson = self.lesson
        piles = (
            [p(".rc-title")[lesson.say(case.label)], draw(case.result), working_list(case.working)]
            for case in lesson.cases.values()
        )
        return [
            div(id=f"rc-tally-{self._roll_name}")[tally_view(self._tallies, lesson.counted)]
            if lesson.has_dice
            else piles,
            div(".rc-play.rc-moral")[
                p(".rc-sentence")[f"{self._guess.said} {self._guess.verdict}"],
                p[lesson.say(lesson.moral)],
            ],
            div(".rc-row")[
                action_button("next", "primary")["Try one yourself"],
                action_button("thousand")["Another thousand"] if lesson.has_dice else None,
            ],
        ]

    def _exercise(self) -> Node:
        names = list(self.lessons)
        later = names[names.index(self.name) + 1 :]
        onward = [
            action_button("lesson", "primary", lesson=later[0])["Next lesson"]
            if later
            else link_button(mission_url(self.source), "Play the mission", "primary"),
            action_button("another")["Another like this"],
        ]
        return quiz_view(self.quiz, self.error, onward, focus=True) if self.quiz else None


def _illustration(lesson: Lesson, screen: Screen) -> Node:
    if not screen.case:
        return None
    case = lesson.all_cases[screen.case]
    match screen.show:
        case "dice" if screen.roll:
            return dice_view([Rolled("", case.result.fields["pool"], screen.roll, False)])
        case "pool":
            return pool_picture(case.result.fields["pool"])
        case "bands":
            headings, *rows = bands(case)
            return data_table(headings, rows)
        case "picture":
            return draw(case.result)
    return None
