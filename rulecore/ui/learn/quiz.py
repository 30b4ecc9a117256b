"""Asking a question, marking it, and keeping the learner's progress."""

from dataclasses import dataclass
from itertools import count
from random import Random

from htpy import Node, a, b, button, div, form, input, label, p, span

from rulecore.book import the_book
from rulecore.errors import InputError
from rulecore.lessons.exercises import find_exercise
from rulecore.lessons.progress import Progress
from rulecore.lessons.questions import Mark, NumberQuestion, Question
from rulecore.rule import Tone
from rulecore.ui.learn.pieces import dice_view
from rulecore.ui.markup import action_button, fold, problem, tone_class, working_list
from rulecore.ui.panel import Action, Panel, Visit

_serials = count()


class LearnerPanel(Panel):
    """A panel that knows what its visitor has learned so far."""

    def __init__(self, random: Random | None = None) -> None:
        super().__init__()
        self.random = random or Random()
        self.progress = Progress({}, self.remember)
        self.touched = False
        """Until the visitor has done something here, the panel leaves their keyboard alone."""

    def opened(self, visit: Visit) -> None:
        self.progress = Progress(visit.stored, self.remember)
        try:
            self.begin(visit)
        except InputError as error:
            self.begin(Visit())
            self.error = f"That link leads nowhere. {error}"

    def begin(self, visit: Visit) -> None:
        """Set up what the link asks for. After an `InputError` it is called with no link."""

    def act(self, name: str, action: Action) -> None:
        self.touched = True
        super().act(name, action)


@dataclass
class Quiz:
    """One question on the screen."""

    exercise_id: str
    question: Question
    serial: int
    hints_shown: int = 0
    mark: Mark | None = None


class QuizPanel(LearnerPanel):
    quiz: Quiz | None = None

    def ask(self, exercise_id: str) -> None:
        question = find_exercise(exercise_id).ask(self.random)
        self.quiz = Quiz(exercise_id, question, next(_serials))

    def do_hint(self, _action: Action) -> None:
        if self.quiz:
            self.quiz.hints_shown += 1

    def do_answer(self, action: Action) -> None:
        quiz = self.quiz
        if quiz and not quiz.mark:
            quiz.mark = quiz.question.mark(action.fields.get("answer", ""))
            hinted = quiz.hints_shown > 0
            self.progress.answered(quiz.exercise_id, right=quiz.mark.right, hinted=hinted)


def quiz_view(quiz: Quiz, error: str | None, onward: Node, *, focus: bool) -> Node:
    """The question, and once it is marked, the feedback and the buttons in `onward`."""
    question, mark = quiz.question, quiz.mark
    return div(".rc-quiz", id=f"rc-quiz-{quiz.serial}")[
        p(".rc-prompt", tabindex=-1, data_focus=focus and not mark)[question.prompt],
        dice_view(question.rolls, unread=not mark) if question.rolls else None,
        _feedback(question, mark, onward) if mark else _asking(quiz, error),
    ]


def _asking(quiz: Quiz, error: str | None) -> Node:
    question = quiz.question
    hints = question.hints[: quiz.hints_shown]
    more = action_button("hint", "quiet", repeat=True)["Another hint" if hints else "Hint"]
    return div(id=f"rc-asking-{quiz.serial}")[
        _answer_box(question)
        if isinstance(question, NumberQuestion)
        else div(".rc-choices")[(action_button("answer", answer=o)[o] for o in question.options)],
        problem(error),
        div(".rc-hints", aria_live="polite")[working_list(hints) if hints else None],
        more if len(hints) < len(question.hints) else None,
    ]


def _answer_box(question: NumberQuestion) -> Node:
    return form(".rc-entry", data_action="answer")[
        label(".rc-field")[
            span["Your answer, in percent" if question.chance else "Your answer"],
            input(type="text", name="answer", autocomplete="off", maxlength=40),
        ],
        button(".rc-button.primary")["Check"],
    ]


def _feedback(question: Question, mark: Mark, onward: Node) -> Node:
    working = working_list(question.working)
    return [
        div(
            class_=["rc-play rc-feedback", tone_class(Tone.GOOD if mark.right else Tone.BAD)],
            id="rc-feedback",
            tabindex=-1,
            data_focus=True,
        )[
            p(".rc-sentence")[f"Right: {question.solution}." if mark.right else "Not quite."],
            p(".rc-slip")[mark.slip] if mark.slip else None,
            None
            if mark.right
            else [
                p[f"You said “{mark.given}”. The answer is “", b[question.solution], "”."],
                working,
            ],
        ],
        div(".rc-row")[
            onward,
            a(".rc-button.quiet", href=the_book().rule_url(question.rule.id))["Read the rule"],
        ],
        fold("The working", working) if mark.right else None,
    ]
